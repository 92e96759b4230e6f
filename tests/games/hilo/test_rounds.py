from string import ascii_uppercase as LETTERS

import pytest

from engine.deck.cards import DECK
from pi_table.flipping.moves import Begin, Call, Draw
from pi_table.inputs import Key, Tap
from tests.rig import running


def test_calls_are_made_with_the_small_buttons_or_by_touch_and_survive_a_restart(data, cli):
    with running(data, game="hilo", deck="9H KS 3C 4D") as rig:
        rig.party.seat(["A", "B"])
        rig.game.mode.set(1)
        rig.choose("HIGHER OR LOWER")
        rig.press(then=2)
        assert (rig.shows("◀ Lower 57% safe"), rig.shows("Higher ▶ 42% safe")) == (True, True)
        rig.press(Key.PREVIOUS)
        rig.give(Tap(rig.frames.painter.pixel((1300, 430)), rig.now))
        rig.reboot()
        assert rig.shown.called == "higher"
        for call in (None, Key.PREVIOUS, Key.PREVIOUS):
            if call:
                rig.press(call)
            rig.press()
            rig.wait(2)
        rig.wait(3)
        assert (rig.screen, rig.shows("PICKED! B")) == ("Result", True)
    (stored,) = cli("history", "--game", "hilo", "--json").records
    assert (stored["calls"], stored["picked"]) == ([None, "higher", "lower", "lower"], "B")


def test_the_big_button_alone_makes_the_likelier_call_and_then_flips():
    with running(game="hilo", deck="3H KS") as rig:
        rig.choose("HIGHER OR LOWER")
        for _press in range(3):
            rig.press(then=2)
        assert [(flip.call, flip.card) for flip in rig.shown.flips] == [
            (None, "3H"),
            ("higher", "KS"),
        ]


def test_a_real_card_waits_for_its_call_and_a_correction_keeps_the_calls():
    with running(game="hilo") as rig:
        rig.choose("Deck", "HIGHER OR LOWER")
        rig.sight("9H")
        rig.sight("6S")
        rig.wait(2)
        assert (rig.cards, rig.shows("before the call")) == ("9H", True)
        rig.press(Key.NEXT, then=3)
        assert sorted(rig.shown.state.lives) == [1, 2, 2, 2]
        rig.press(Key.BACK)
        rig.choose("Correct a flip")
        rig.press()
        rig.choose("It was another card", "K", "♠K")
        assert (rig.cards, rig.shown.flips[1].call, set(rig.shown.state.lives)) == (
            "9H KS",
            "higher",
            {2},
        )


def test_a_virtual_deck_is_shuffled_again_in_the_same_commit(data):
    with running(data, game="hilo", deck=" ".join(DECK)) as rig:
        rig.table.apply(Begin(options={"lives": 3}))
        for place, card in enumerate([*DECK, "AS"]):
            if place:
                rig.table.apply(Call("lower" if card[0] == "2" else "higher"))
            rig.table.apply(Draw())
        rig.step()
        rig.reboot()
        assert (len(rig.shown.flips), rig.cards, rig.screen) == (55, "KC AS", "Play")


def test_the_referee_takes_calls(cli):
    flags = "referee", "--game", "hilo", "--players", "A,B", "--cards", "9H KS 3C", "--json"
    done = cli(*flags, "--calls", "H, higher")
    assert [(r["player"], r["call"], r["lives"]) for r in done.records] == [
        ("A", None, 2),
        ("B", "higher", 2),
        ("A", "higher", 1),
    ]
    wrong = cli(*flags, "--calls", "H up")
    assert (wrong.status, "card 3: --calls" in wrong.err) == (2, True)


def test_a_reward_goes_to_the_last_one_in_and_whoever_is_out_is_passed_over(data, cli):
    with running(data, game="hilo", deck="9H 2S 5C 3D 4D") as rig:
        rig.party.seat(list("ABC"))
        rig.party.set_stake("Wins the prize")
        rig.table.apply(Begin(options={"lives": 1}))
        rig.table.apply(Draw())
        for call in ("higher", "higher", "lower", "lower"):
            rig.step()
            rig.reboot()
            assert rig.shown.is_open
            rig.table.apply(Call(call))
            rig.table.apply(Draw())
        rig.step()
        assert [flip.seat for flip in rig.shown.flips] == [0, 1, 2, 0, 2]
        rig.wait(3)
        assert rig.shows("WINNER! A Wins the prize 🏆 The last one in!")
        assert [pick.name for pick in rig.app.lineup.picks()] == ["A"]
    assert [r["picked"] for r in cli("history", "--game", "hilo", "--json").records] == ["A"]


@pytest.mark.parametrize(("leaver", "winner"), [("A", "C"), ("C", "A"), ("B", None)])
def test_a_leaver_may_leave_one_in_who_wins_the_reward(leaver, winner):
    with running(game="hilo", deck="9H 2S") as rig:
        rig.party.seat(list("ABC"))
        rig.party.set_stake("Picks the menu")
        for move in (Begin(options={"lives": 1}), Draw(), Call("higher"), Draw()):
            rig.table.apply(move)
        rig.party.remove(leaver)
        rig.wait(3)
        assert (rig.shown.result, rig.screen) == (winner, "Result" if winner else "Play")


@pytest.mark.parametrize("count", [2, 8, 16])
def test_every_tile_shows_how_its_name_begins_and_ends(count):
    names = [
        f"{letter}aximiliana Smith {number:02}" for number, letter in enumerate(LETTERS[:count])
    ]
    with running(game="hilo") as rig:
        rig.party.seat(names)
        rig.choose("HIGHER OR LOWER")
        tiles = [w for w in rig.frames.painter.written if 340 < w.rect.top < 420]
        assert not any(written.cut for written in tiles)
        for name in names:
            assert any(w.text.startswith(name[:3]) for w in tiles)
            assert any(w.text.endswith(name[-2:]) for w in tiles)
