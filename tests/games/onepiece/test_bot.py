"""ONE PIECE against the bot, and the guided game, at the buttons."""

from gpiozero.pins.mock import MockFactory

from pi_table.games.onepiece.speech import announcement, likely_phrases
from pi_table.games.onepiece.table.match import Mode
from pi_table.inputs import Key, Press, Tap
from pi_table.storage.settings import Pins
from tests.games.onepiece.duel import Buttons
from tests.rig import running

PINS = {Key.CONFIRM: Pins().draw, Key.NEXT: Pins().next, Key.PREVIOUS: Pins().previous}


class Wired(Buttons):
    """Presses close the pins' switches."""

    def press(self, key=Key.CONFIRM):
        pin = self.board.pin(PINS[key])
        for drive in (pin.drive_low, pin.drive_high):
            drive()
            self.pause(0.2)


def own_main_phase(b, turn):
    b.play_until(
        lambda: b.match.position.turn >= turn and (b.match.asks, b.match.deciding) == ("main", 0)
    )
    b.pause(2)


def test_a_whole_game_with_the_buttons_alone(cli, data):
    board = MockFactory()
    with running(data, pins=lambda: board) as rig:
        b, said = Wired(rig), []
        b.board = board
        b.game.table.listen(lambda *news: said.extend(announcement(*news)[1]))
        for key in (*[Key.NEXT] * 3, Key.CONFIRM, Key.NEXT, Key.CONFIRM, Key.CONFIRM):
            b.press(key)
        prepared = likely_phrases(b.match)
        b.play_out()
        players, turns = b.match.setup.players, b.match.position.turn
        first, winner = b.match.position.first, players[b.match.outcome.winner]
        assert rig.shows(f"{winner} wins!")
    assert said[1:3] == [f"{players[first]} goes first.", f"{players[1 - first]} goes second."]
    assert said[3:] == [
        *(f"{players[(first + n) % 2]}'s turn." for n in range(turns)),
        f"{winner} wins!",
    ]
    assert set(said) <= set(prepared)
    (told,) = cli("history", "--game", "onepiece", "--json").records
    assert (told["winner"], told["reason"], told["turns"]) == (winner, "damage", turns)
    assert (told["leaders"], told["first"]) == (["PT01-001", "PT01-015"], players[first])
    assert f"{winner},damage,{turns},0" in cli("history", "--game", "onepiece", "--csv").out
    assert cli("history", "--json").records == []


def test_rock_paper_scissors_is_thrown_again_until_somebody_wins():
    beats = {(0, 2), (1, 0), (2, 1)}
    results = set()
    with running() as rig:
        for seed in range(8):
            b = Buttons(rig, seed)
            b.game.lobby.set_mode(Mode.BOT)
            b.game.lobby.start()
            b.pause()
            while b.match.asks == "toss":
                b.choose(("Rock", "Paper", "Scissors")[seed % 3])
                b.pause(2)
                mine, bots = (event.amount for event in b.match.news if event.kind == "threw")
                assert (mine, b.match.asks == "toss") == (seed % 3, mine == bots)
                results.add((mine - bots) % 3)
            assert b.match.deciding == ((mine, bots) not in beats)
    assert results == {0, 1, 2}


def test_a_hint_names_the_bots_move_with_a_reason_and_makes_it():
    with running() as rig:
        b = Buttons(rig)
        b.start(Mode.BOT)
        own_main_phase(b, 3)
        b.choose("More…", "Hint")
        assert rig.shows("Thinking…")
        b.think()
        # The Leader's effect has no rested DON!! to give yet, so it is not used up first.
        assert rig.shows("Attack →") and rig.shows("Characters +1")
        b.choose("Do that")
        assert b.side(0).leader.rested


def test_undo_stops_at_a_draw_and_at_the_bots_answer():
    with running() as rig:
        b = Buttons(rig)
        b.start(Mode.BOT)
        own_main_phase(b, 3)
        start = b.match.view(0)
        assert not rig.shows("Undo")
        b.choose("Give DON!!", "Captain Ember", "1 DON!!", "Attack", "Captain Ember")
        for _move in range(2):
            b.press(Key.BACK)
        assert b.match.view(0) == start
        assert not rig.shows("Undo")
        b.pause()
        b.choose("Attack", "Captain Ember")
        b.play_until(lambda: b.match.deciding == 0)
        assert not rig.shows("Undo")


def test_a_move_that_is_not_offered_gives_its_rule_and_no_override():
    with running() as rig:
        b = Buttons(rig)
        b.start(Mode.BOT)
        own_main_phase(b, 1)
        revision = b.match.revision
        b.choose("More…", "Why can't I…?", "Attack", "Captain Ember")
        while b.labels != ["Back"]:
            b.press()
        assert rig.shows("Nobody attacks on their first turn.")
        assert b.match.revision == revision


def test_mashing_makes_one_choice_and_a_tap_chooses_directly():
    with running() as rig:
        b = Buttons(rig)
        b.start(Mode.BOT)
        own_main_phase(b, 3)
        revision = b.match.revision
        for _press in range(6):
            rig.give(Press(Key.CONFIRM, rig.now))
            rig.wait(0.1)
        assert (b.match.revision, b.chooser.depth) == (revision, 1)
        b.press(Key.BACK)
        rig.frames.compose(rig.now)
        (label,) = (w for w in rig.frames.painter.written if w.text == "Give DON!!")
        rig.give(Tap(label.rect.center, rig.now))
        assert b.chooser.question.title == "Give DON!! to which card?"


def test_a_game_put_aside_waits_through_a_round_of_roulette_and_an_erased_history(cli, data):
    with running(data, deck="CJ") as rig:
        b = Buttons(rig)
        b.start(Mode.BOT)
        own_main_phase(b, 3)
        position = b.match.view(0)
        b.choose("More…", "Go on later")
        rig.press(Key.BACK)
        rig.press(then=3)
        rig.press(then=9)
        assert rig.screen == "Result"
        rig.press(Key.MENU)
        rig.choose("Erase the history", "Erase")
        rig.reboot()
        assert rig.screen == "Home"
        rig.choose("ONE PIECE", "Go on")
        assert (rig.screen, b.match.view(0)) == ("Duel", position)
    assert cli("history", "--json").records == []
