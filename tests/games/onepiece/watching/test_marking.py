"""The marks that a followed game gets."""

from dataclasses import replace

from models.onepiece.simulator.marking import Marking, Marks
from models.onepiece.simulator.performance import Moment, Performance
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.watching.transcript import Transcript
from tests.games.onepiece.watching.scene import BLUE, RED, Scene


def _wrong_turns(is_seen):
    """Of a game whose boards come 0.4 s apart."""
    boards = []
    scene = Scene(lambda board: boards.append(replace(board, time=0.4 * len(boards))))
    scene.next_turn().put(0, "002").pay(0, 1).show().next_turn().put(1, "019").pay(1, 2).show()
    moments = [Moment(*one, True) for one in zip(boards, (0, 1, 1, 2, 2), strict=True)]
    marking, marks = Marking(Performance(moments), Transcript([RED, BLUE], Library())), Marks()
    for at, board in enumerate(boards):
        if is_seen(at):
            marking.see(board)
    marking.finish(marks)
    return marks.wrong_turns


def test_a_position_that_was_right_until_the_next_came_is_not_wrong():
    assert _wrong_turns(lambda at: True) == 0


def test_a_position_that_stays_behind_over_the_end_of_a_turn_is_wrong():
    assert _wrong_turns(lambda at: at < 2) == 1
