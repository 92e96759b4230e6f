"""The guided game and its puzzles."""

from itertools import pairwise

import pytest

from engine.onepiece.effects import KEYWORDS
from engine.onepiece.game import play
from pi_table.games.onepiece.puzzles import PUZZLES, TURN, lay_out
from pi_table.games.onepiece.screens.puzzles import begin_puzzle
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.words.glossary import COLOURS
from pi_table.games.onepiece.words.terms import PHASES, keyword
from pi_table.inputs import Key, Press
from pi_table.locale import _, set_language
from tests.engine.onepiece.table import rested
from tests.games.onepiece.duel import Buttons
from tests.games.onepiece.positions import lay_out as lay_out_for
from tests.games.onepiece.positions import practice
from tests.rig import running

NEEDS = {"paid": "active", "attacked": "battle", "damage": "Trigger", "effect": "timings"}


def mash(b):
    """A burst on the big button, whatever is on the screen."""
    for _press in range(3):
        b.rig.app.inputs.put(Press(Key.CONFIRM, b.rig.now))
        b.rig.now += 0.05
    b.pause(0)
    b.pause(1.6)


def test_mashing_the_big_button_gets_through_the_lesson_its_puzzles_and_a_bot_game():
    set_language("ko")
    with running(size=(320, 180)) as rig:
        b, taught, puzzles = Buttons(rig).unseen(), set(), []
        b.set_up(Mode.LESSON)
        for _burst in range(900):
            if rig.screen == "Verdict" and b.match.setup.mode is Mode.BOT:
                break
            if rig.screen == "LessonPage":
                taught.update(rig.words)
            if rig.screen == "PuzzleResult":
                puzzles.append(rig.navigator.top.number)
            mash(b)
        assert (rig.screen, b.match.setup.mode) == ("Verdict", Mode.BOT)
    assert sorted(set(puzzles)) == list(range(len(PUZZLES)))
    topics = ["Leader", "Character", "Event", "Stage", "Deck building", "Set-up", "Battle"]
    topics += ["Counter value", "Give DON!!", "Active and rested", "Cost area", "Two colours"]
    topics += ["[DON!! x1]", "DON!! −1", "The sixth Character", *PHASES.values(), *COLOURS]
    assert {*map(_, topics), *map(keyword, (*KEYWORDS, "Trigger"))} <= taught


def begin(b, order):
    b.set_up(Mode.LESSON)
    b.play_until(lambda: b.rig.screen == "Duel")
    b.pause()
    b.choose(order)


def follow_hint(b):
    """Gives its reason."""
    revision = b.match.revision
    assert not any("★" in label for label in b.labels)
    b.choose("More…", "Hint")
    b.think()
    reason = b.chooser.question.advice
    while b.match.revision == revision:
        assert "★" in b.chooser.focused.label
        b.press()
    return reason


@pytest.mark.parametrize("order", ["Go first", "Go second"])
def test_each_page_comes_before_its_need_and_few_come_together(order):
    with running(size=(320, 180)) as rig:
        b, early, counts = Buttons(rig).unseen(), [], [0]

        def note(match, events):
            read = b.game.lesson_pages.get()[1]
            counts.append(len(read))
            for event in events:
                needs = [NEEDS.get(event.kind)]
                if event.kind == "played" and event.seat == 0:
                    needs += match.cards[event.number].keywords
                if event.kind == "attacked" and event.seat == 1:
                    needs += ["counters", "marks"]
                early.extend(page for page in needs if page and page not in read)

        b.game.table.listen(note)
        begin(b, order)
        while b.match.is_open:
            b.pause(1.5)  # a page waits for the card that was just played
            b.step()
        b.play_out()
        read = b.game.lesson_pages.get()[1]
    assert early == [] and read.index("Rush") < read.index("keywords 0")
    assert max(after - before for before, after in pairwise(counts)) <= 4


def test_three_pages_come_before_the_first_card_is_played():
    with running(size=(320, 180)) as rig:
        b = Buttons(rig).unseen()
        begin(b, "Go first")
        b.play_until(lambda: b.side(0).characters)
        assert len(b.game.lesson_pages.get()[1]) == 3


def test_a_hint_gives_the_searchs_reason_and_keeps_the_don_that_the_lesson_says_to():
    with running(size=(320, 180)) as rig:
        b = Buttons(rig).unseen()
        lay_out_for(rig, {"hand": practice(13, 5, 2), "don": 3}, mode=Mode.LESSON)
        b.play_until(lambda: rig.screen == "Duel")
        b.pause()
        assert "Keep 1 active for Brace Yourselves!" in b.chooser.question.advice
        reasons = []
        while b.match.position.active == 0:
            b.pause(1.5)
            if rig.screen == "Duel" and b.match.deciding == 0:
                b.pause()
                reasons.append(follow_hint(b))
            else:
                b.step()
        assert "Chance to win" in reasons[0] and b.side(0).active_don


@pytest.mark.parametrize(("don", "task"), [(1, "end the turn"), (2, "can reach 5000?")])
def test_the_coach_asks_for_an_attack_only_if_one_can_hit(don, task):
    with running(size=(320, 180)) as rig:
        b = Buttons(rig).unseen()
        own = {"leader": rested(*practice(1)), "field": practice(2), "don": don}
        lay_out_for(rig, own, mode=Mode.LESSON)
        b.play_until(lambda: rig.screen == "Duel")
        assert task in b.chooser.question.advice


@pytest.mark.long
@pytest.mark.parametrize("order", ["Go first", "Go second"])
def test_the_hints_win_it(order):
    with running(size=(320, 180)) as rig:
        b = Buttons(rig).unseen()
        begin(b, order)
        while b.pause(1.5) or b.pause() or b.match.is_open:
            if rig.screen == "Duel" and b.match.deciding == 0:
                follow_hint(b)
            else:
                b.step()
        b.play_out()
        assert b.match.outcome.winner == 0


def test_the_guided_game_shows_no_page_twice_after_a_restart(data):
    with running(data) as rig:
        b = Buttons(rig)
        b.set_up(Mode.LESSON)
        b.play_until(lambda: rig.screen == "LessonPage" and rig.navigator.top.name == "card")
        rig.reboot()
        assert rig.shows("How to read a card")


def winning_move(game):
    """True or False once it is decided. Else a move that wins against any defence, if one does."""
    if game.outcome or game.turn > TURN:
        return bool(game.outcome) and game.outcome.winner == 0
    moves = game.prompt.options
    if game.prompt.seat == 1:
        return all(winning_move(play(game, move)[0]) for move in moves)
    return next((move for move in moves if winning_move(play(game, move)[0])), None)


@pytest.mark.parametrize("number", range(len(PUZZLES)))
def test_a_puzzle_has_a_win_against_any_defence_and_mashing_misses_it(number):
    assert winning_move(lay_out(PUZZLES[number]))
    with running(size=(320, 180)) as rig:
        b = Buttons(rig).unseen()
        begin_puzzle(b.game, number)
        while b.pause() or rig.screen != "PuzzleResult":
            mash(b)
        assert rig.shows("Not this time") and rig.shows(PUZZLES[number].tip)
        b.pause(1)
        b.press()
        while b.pause(2) or rig.screen != "PuzzleResult":
            if b.match.deciding == 0:
                b.pause()
                b.make(winning_move(b.match.position))
        assert rig.shows("Solved!")


def test_a_page_can_be_read_again_and_the_puzzles_are_on_the_menu():
    with running() as rig:
        b = Buttons(rig).unseen()
        begin(b, "Go first")
        b.play_until(lambda: rig.screen == "LessonPage" and rig.navigator.top.name == "types")
        first = rig.navigator.top.name
        b.pause(1)
        rig.press()
        assert rig.navigator.top.name != first
        rig.press(Key.PREVIOUS)
        assert rig.navigator.top.name == first
        rig.press(Key.BACK)
        rig.choose("Puzzles", "New game")
        assert Buttons(rig).match.setup.puzzle == 0
