"""Renders every screen: python -m tests.gallery DIR

Each is drawn in both languages, at two sizes, with two short names and with eight of the longest.
"""

import itertools
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import pygame
from PIL import Image

from models.scenes.faces import load_deck
from models.scenes.film import Film
from pi_table.hardware.camera_protocol import FlipReport, Link
from pi_table.inputs import Key, Typed
from pi_table.locale import _, set_language, tables_language
from pi_table.storage.writer import not_saved
from pi_table.vision.detection import Cue, DetectedFlip, Doubt
from tests.kiosk.gallery import operator_tour
from tests.rig import WITH_PHONES, Stacked, running

LONGEST = {
    "ko": [
        "황금독수리온세상을놀라게하다별님달님"[n:] + "가나다라마바사아자차"[: n + 2]
        for n in range(6)
    ],
    "en": [
        f"{name:W<20}" for name in ("Wolfgang A", "Maximiliana ", "Bartholomew ", "MMM", "Z", "Y")
    ],
}
SHORT = {"ko": ["민수", "지원"], "en": ["Mina", "Joe"]}
OTHER_SCRIPTS = ["José 🎉 Жанна", "さくら 🦊 น้ำ"]
STAKES = {
    "ko": "오늘 저녁 커피와 케이크를 모두에게 사고 " * 2 + "다음 발표도 처음에 하기",
    "en": "Buys coffee and cake for everybody, and presents first too!!",
}
DECK = "7H KS QD JC AH 2H 3H BJ AS 9D 4C 5C 6C 8C 9C 10C 4D 5D 6D 7D 8D 10D 4H 5H 6H 8H 9H 10H "
DECK += "4S 5S 6S 7S 8S 9S 10S 7C 3C 3D 3S KH KD KC QH QS QC JH JS JD CJ"
VARIANTS = list(itertools.product(("ko", "en"), ((800, 480), (1920, 1080)), (2, 8)))


def _photo():
    deck = load_deck()
    film = Film(np.random.default_rng(11), deck, (480, 270))
    frames = [frame for code in ("4D", "9C") for _t, frame in (*film.toss(code), *film.rest(0.5))]
    return cv2.imencode(".jpg", frames[-1])[1].tobytes()


def _virtual_round(rig):
    rig.press(then=0.8)
    yield "spin"
    rig.wait(2)
    yield "order"
    names = {1: "flip", 2: "again", 3: "reverse", 4: "skip", 5: "attack", 6: "counter", 7: "block"}
    names |= {8: "black-joker", len(DECK.split()): "colour-joker"}
    for number in range(1, len(DECK.split()) + 1):
        rig.press(then=0)
        if rig.game.peel:
            rig.wait(rig.game.peel.seconds * 0.9)
            if number in (34, 48):
                yield "animation-peel"
            rig.game.finish_draw()
            rig.step()
        rig.wait(0.2 if number == 1 else 0.4)
        rig.until(lambda: not rig.loop._working)
        if number in names:
            yield f"animation-{names[number]}"
        rig.wait(1.3)
        if name := {5: "attacked", 12: "penalty", 48: "thin-deck"}.get(number):
            yield name
    rig.wait(0.5)
    yield "finale"
    rig.wait(3)
    yield "result"
    rig.press(Key.NEXT)
    yield "tonight"
    rig.press()
    rig.press(Key.BACK)


def _setting_up(rig):
    yield "home"
    rig.choose(_("Players"))
    yield "players"
    rig.choose(rig.party.players[0])
    yield "player"
    rig.choose(_("Rename"))
    yield "names"
    rig.choose(_("Type a name"))
    yield "keyboard"
    rig.give(Typed("alstn" * 12))
    yield "keyboard-full"
    rig.app.lineup.go_home()
    rig.choose(_("Stake"))
    yield "stake"
    rig.choose(_("Type your own"))
    rig.give(Typed("42"))
    rig.press()
    yield "stake-kind"
    rig.press(Key.BACK)
    stake = rig.party.stake
    rig.choose(_("Spin the wheel"))
    rig.wait(4)
    yield "wheel"
    rig.party.set_stake(stake)
    rig.app.lineup.go_home()
    rig.choose(_("Players"), _("Head count"))
    yield "how-many"
    rig.app.lineup.go_home()
    rig.choose(_("Mode"))
    yield "modes"
    rig.choose(_("House rules"))
    yield "house-rules"
    rig.choose(_("Your own rules"))
    yield "each-rule"
    rig.app.lineup.go_home()
    rig.choose(_("Rules"))
    yield "whose-rules"
    rig.press()
    for page in range(4):
        yield f"rules-{page + 1}"
        rig.press()


def _real_round(rig, photo):
    rig.party.real_cards = True
    rig.press(then=3)
    yield "real-no-camera"
    camera = rig.app.camera
    camera.tend = lambda *_orders: None
    camera.link, camera.preview = Link.LIVE, photo
    for card in ("4D", "2C"):
        rig.sight(card, jpeg=photo)
    rig.until(lambda: not rig.loop._working)
    yield "real"
    rig.sight(None, "9C", "9S", "6C", doubt=Doubt.UNSURE, jpeg=photo)
    rig.sight(None, "4D", doubt=Doubt.REPEATED, jpeg=photo)
    yield "question"
    rig.choose(_("Another card"))
    yield "picker-rank"
    rig.choose("9")
    yield "picker-suit"
    rig.choose("♣9")
    rig.wait(1)
    yield "question-repeated"
    rig.press()
    rig.press(Key.BACK)
    yield "options"
    rig.press()
    rig.sight("CJ", jpeg=photo)
    yield "question-joker"
    rig.press(then=5)
    rig.wait(5)
    rig.press(Key.NEXT)
    rig.press(Key.BACK)
    yield "correction"
    rig.press(Key.PREVIOUS)
    rig.press()
    yield "correction-how"
    rig.choose(_("Remove it"))
    yield "correction-result"
    rig.choose(_("Change the result"))
    rig.app.lineup.current.show(fresh=False)
    rig.game.begin_round()
    rig.wait(3)
    rig.wait(3)
    camera.cue = Cue.CLEAR_THE_ZONE
    yield "real-clear-first"
    camera.cue, rig.party.real_cards = Cue.READY, False
    rig.app.lineup.current.show(fresh=False)
    rig.store.trouble = not_saved()
    yield "resumed-disk-full"
    rig.store.trouble = ""
    rig.navigator.toast(_("Counted as a plain card. If it was anything else, choose Fix a card."))
    yield "toast-in-play"
    rig.navigator.toasts.clear()


def _turn_order(rig):
    rig.table.luck.cards = ["5H", "CJ"]
    rig.game.switch_mode()
    rig.game.begin_round()
    rig.step()
    while rig.screen != "Result" or rig.shown.ranking_goes_on:
        rig.press(then=4)
        if len(rig.shown.state.playing) == 3 and not rig.shown.state.flipped[2:]:
            rig.wait(4)
            yield f"turn-order-{rig.screen.lower()}"
    rig.wait(4)
    yield "turn-order"


def _high_card(rig, photo):
    game, party = rig.app.lineup.open("highcard"), rig.party.named
    stake = rig.party.stake
    game.table.luck = Stacked("7H KS 2D BJ AH QS 10C 3S")
    crowd = [f"{name} {number}" for name in ("김민수", "Alexandra") for number in range(1, 9)]
    for mode, names in ((0, party), (2, party), (3, crowd), (0, crowd[:5]), (0, crowd)):
        rig.party.seat(names)
        game.mode.set(mode)
        rig.app.lineup.go_home()
        rig.party.set_stake("" if len(names) == 5 else stake)
        if names is not party and not mode:
            yield "home-party"
        rig.choose(_("HIGH CARD"))
        rig.press()
        if not mode:
            yield "high-card"
        while rig.screen != "Result":
            rig.press(then=2)
        rig.wait(4)
        yield "high-card-result"
    rig.app.lineup.go_home()
    rig.choose(_("Players"))
    yield "players-many"
    rig.app.lineup.go_home()
    rig.press()
    yield "too-many"
    rig.press()
    rig.wait(3)
    rig.party.remove(rig.shown.players[2])
    rig.press()
    yield "lowest-eight"
    rig.table.abandon()
    rig.step()
    rig.app.lineup.go_home()
    rig.choose(_("History"), _("HIGH CARD"))
    yield "high-card-history"
    rig.app.lineup.go_home()
    rig.choose(_("Rules"), _("HIGH CARD"))
    yield "high-card-rules"
    rig.app.lineup.go_home()
    rig.choose(_("Deck"), _("HIGH CARD"))
    rig.give(FlipReport(game.playing, DetectedFlip(0, "4D", ("4D",), None, (), photo)))
    rig.wait(1)
    yield "high-card-real"
    game.set_aside()
    rig.party.seat(party)
    rig.party.switch_deck()
    rig.step()


def _higher_or_lower(rig, longest):
    game = rig.app.lineup.open("hilo")
    game.table.luck = Stacked("8H 8S" + " JD 3C KH 4D QS 2C AH 5S")
    game.mode.set(1)
    rig.app.lineup.go_home()
    rig.choose(_("Rules"), _("HIGHER OR LOWER"))
    yield "hilo-rules"
    rig.press()
    rig.choose(_("HIGHER OR LOWER"))
    yield "hilo-first"
    rig.press(then=2)
    yield "hilo"
    rig.press(Key.NEXT)
    rig.press(then=2)
    yield "animation-hilo-peel"
    game.finish_draw()
    rig.step()
    rig.wait(0.5)
    yield "close-up"
    rig.wait(0.5)
    yield "animation-hilo-wrong"
    rig.wait(3)
    rig.wait(4)
    yield "hilo-result"
    party, stake = rig.party.named, rig.party.stake
    rig.party.seat([f"{name[:17]} {number}" for name in longest for number in range(3)][:16])
    rig.party.set_stake(_("Wins the prize"))
    game.table.luck = Stacked("8H 8S")
    game.begin_round()
    rig.step()
    for _press in range(4):
        rig.press(then=2)
    rig.wait(6)
    yield "hilo-many"
    for name in rig.party.players[3:] + rig.party.players[:1]:
        rig.party.remove(name)
    rig.wait(4)
    yield "hilo-reward"
    rig.party.seat(party)
    rig.party.set_stake(stake)


def _prizes(rig):
    stake, high_card = rig.party.stake, rig.app.lineup.open("highcard")
    rig.party.set_stake(stake if len(rig.party.players) > 2 else _("Wins the prize"), True)
    rig.game.mode.set(False)
    rig.table.luck, high_card.table.luck = Stacked("AH 9C 4D 5D CJ"), Stacked("10D 10C")
    rig.app.lineup.go_home()
    yield "home-prize"
    for game in (rig.game, high_card):
        game.begin_round()
        rig.wait(3)
        while rig.screen != "Result":
            rig.press(then=3)
            if game is rig.game and game.playing and len(rig.shown.flips) < 5:
                yield f"prize-flip-{len(rig.shown.flips)}"
            if game is high_card and len(game.table.shown.flips) == 2 and game.playing:
                yield "high-card-tie"
        rig.until(lambda: not rig.loop._working)
        rig.wait(5)
        yield f"{game.name}-prize"
    rig.press(Key.NEXT)
    yield "tonight-prizes"
    rig.press()
    rig.party.set_stake(STAKES[tables_language()], False)
    yield "result-next-stake"
    rig.app.lineup.go_home()
    rig.choose(_("Stake"))
    yield "stake-typed"
    rig.party.set_stake(_("Wins the prize"))
    rig.app.lineup.go_home()
    rig.choose(_("Rules"), _("ONE CARD ROULETTE"))
    for page in range(4):
        yield f"prize-rules-{page + 1}"
        rig.press()
    rig.party.set_stake(stake)


def tour(language, size, seats):
    """Yields a name and the rig, at each screen."""
    set_language(language)
    with (
        tempfile.TemporaryDirectory() as data,
        running(Path(data), deck=DECK, size=size, settings=WITH_PHONES) as rig,
    ):
        rig.party.seat(SHORT[language] if seats == 2 else LONGEST[language] + OTHER_SCRIPTS)
        rig.party.set_stake(_("Buys the coffee") if seats == 2 else STAKES[language])
        rig.until(lambda: rig.app.links.guest_link)
        photo = _photo()
        parts = (
            _setting_up(rig),
            _virtual_round(rig),
            _real_round(rig, photo),
            _turn_order(rig),
            _high_card(rig, photo),
            _higher_or_lower(rig, LONGEST[language]),
            _prizes(rig),
            operator_tour(rig),
        )
        for name in itertools.chain(*parts):
            rig.frames.compose(rig.now)
            rig.frames.painter.finish()
            yield name, rig


def animation(file):
    """A round with a short deck, for the README."""
    set_language("en")
    with running(deck="7H AH 2H 3H BJ 9D CJ", size=(800, 450)) as rig:
        rig.game.house_rules.set({"cards": 16})
        rig.party.seat(["Mina", "민수", "Joe", "지우", "Sam"])
        rig.party.set_stake(_("Buys the coffee"))
        frames = []
        for seconds in (3, 1.8, 2.2, 2.2, 2.2, 3.2, 2, 8):
            rig.press(then=0)
            for _frame in range(int(seconds * 10)):
                rig.wait(0.1)
                frames.append(
                    Image.frombytes(
                        "RGB", (800, 450), pygame.image.tobytes(rig.frames.painter.surface, "RGB")
                    )
                )
    frames[0].save(
        file, save_all=True, append_images=frames[1:], duration=100, loop=0, quality=70, method=2
    )


def main(folder, variants=VARIANTS):
    folder.mkdir(parents=True, exist_ok=True)
    for language, size, seats in variants:
        for number, (name, rig) in enumerate(tour(language, size, seats), 1):
            file = folder / f"{language}-{size[1]}-{seats}-{number:03}-{name}.png"
            pygame.image.save(rig.frames.painter.surface, file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    animation(Path(sys.argv[1]) / "round.webp")
