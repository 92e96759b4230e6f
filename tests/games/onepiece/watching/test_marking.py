"""The marks that a followed game gets."""

from dataclasses import replace

import pytest

from models.onepiece.simulator.marking import Marking, Marks
from models.onepiece.simulator.performance import Moment, Performance
from models.onepiece.simulator.script import with_mat
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.watching.transcript import Raised, Transcript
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


@pytest.mark.parametrize(("second_error", "wrong"), [(False, 0), (True, 1)])
def test_an_error_that_was_asked_about_is_counted_apart_and_hides_no_other(second_error, wrong):
    """The table takes the third turn's attack to have hit, and asks."""
    true = []
    scene = Scene(lambda board: true.append(replace(board, time=10 * len(true))))
    scene.next_turn(3).rest(0, "001").show().next_turn(3)
    turns = (0, 1, 2, 3, 3, 4, 5, 6)
    played = Performance([Moment(*one, True) for one in zip(true, turns, strict=True)])
    marking, marks = Marking(played, Transcript([RED, BLUE], Library())), Marks()
    for at, board in enumerate(true):
        believed = with_mat(board, 1, replace(board.mats[1], life=4)) if at >= 4 else board
        if second_error and at >= 6:
            believed = with_mat(believed, 0, replace(board.mats[0], life=3))
        marking._beliefs.append((board.time, believed))
    marking._mark_turns(marks, [Raised(44, None)])
    assert (marks.wrong_turns, marks.unanswered_turns) == (wrong, 2 - wrong)
