"""Whole games with real cards, and the presses that a turn takes."""

import time
from random import Random

import pytest

from pi_table.games.onepiece.cards.library import practice
from pi_table.games.onepiece.table.match import Mode
from pi_table.hardware.camera_protocol import Link
from tests.games.onepiece import camera_cards, real_game
from tests.games.onepiece.duel import Buttons
from tests.rig import running

ORDINARY_TURN = 15


@pytest.mark.long
def test_a_whole_game_of_real_cards_from_camera_frames_and_buttons(world, cli, data):
    camera_cards.import_pictures(data, practice().cards)
    world.look_at(camera_cards.frame(None))
    with running(data, camera="picamera", size=(320, 180)) as rig:
        b, shown = Buttons(rig), []

        def wait_for(condition):
            rig.until(lambda: time.sleep(0.02) or condition())

        def show(number):
            b.pause(3)
            shown.append(number)
            world.look_at(camera_cards.frame(number, len(shown)))
            wait_for(lambda: getattr(rig.navigator.top, "chooser", None) and b.chooser.photo)
            world.look_at(camera_cards.frame(None))
            b.pause()
            b.take(
                [option.card and option.card.number for option in b.chooser.question.options].index(
                    number
                )
            )
            cleared = time.monotonic() + 1  # the camera must see the bare table
            wait_for(lambda: time.monotonic() > cleared)

        b.set_up(Mode.REAL)
        wait_for(lambda: rig.app.camera.link is Link.LIVE)
        show("PT01-001")
        show("PT01-015")
        rig.choose("START")
        b.choose("Rock-paper-scissors", "Player 1 won", "Go first", "Keep it", "Keep it")
        held = real_game.dealt(Random(5))
        real_game.play(
            b,
            held,
            lambda move, card: (
                b.choose(f"+{card.counter}")
                if move.kind == "counter" and len(shown) % 3
                else show(card.number)
            ),
        )
        rig.wait(6)
        winner = f"Player {held.outcome.winner + 1}"
        assert rig.shows(f"{winner} wins!") and len(set(shown)) > 10
    assert cli("history", "--game", "onepiece", "--json").records[0]["winner"] == winner


def test_a_whole_game_of_real_cards_with_no_camera():
    presses, turns = real_game.count(real_game.by_decklist, 0)
    assert presses > turns > 8


def finish_turn(b):
    """Give DON!!, attack, and end. The defender's presses are not the turn player's."""
    b.choose("Give DON!!", "Captain Ember")
    if b.chooser.depth:
        b.choose("2 DON!!")
    b.choose("Attack", "Captain Ember")
    if b.chooser.depth:
        b.choose("Keeper Marina")
    own = b.presses
    while b.match.asks != "main":
        if b.match.kiosk_seat == b.match.deciding:
            b.press()
        else:
            b.step()
    b.pause()
    defence, b.presses = b.presses - own, own
    b.end_turn()
    assert b.match.position.active == 1
    return defence


@pytest.mark.parametrize("card", ["PT01-002", "PT01-004", "PT01-007"])
@pytest.mark.parametrize(
    "way", [real_game.by_camera, real_game.by_decklist], ids=lambda way: way.__name__
)
def test_an_ordinary_turn_with_real_cards(way, card):
    with running() as rig:
        b = Buttons(rig)
        b.start_real(turn=5)
        b.presses = 0
        way(b, b.match.position.prompt.options[0], b.game.collection.library[card])
        defence = finish_turn(b)
        assert [seen.card.number for seen in b.side(0).characters] == [card]
        assert b.presses + defence * (way is real_game.by_camera) <= ORDINARY_TURN


def test_an_ordinary_turn_with_an_open_hand():
    with running() as rig:
        b = Buttons(rig)
        b.start(Mode.BOT)
        b.play_until(
            lambda: b.match.position.turn > 4 and (b.match.asks, b.match.deciding) == ("main", 0)
        )
        b.pause(2)
        plain = (
            seen
            for seen in b.match.view(0).hand
            if seen.power and "[On Play]" not in seen.card.text
        )
        b.presses = 0
        b.choose("Play a card", min(plain, key=lambda seen: seen.cost).card.name)
        finish_turn(b)
        assert b.presses <= ORDINARY_TURN
