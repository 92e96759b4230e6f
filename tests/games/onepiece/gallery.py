"""Renders every ONE PIECE screen: python -m tests.games.onepiece.gallery DIR [DATA_DIR]

With a data directory, its imported cards and pictures are used, and the first two saved decks.
"""

import itertools
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
import pygame

from engine.onepiece.bot.player import decide
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS
from pi_table.games.onepiece.cards.progress import Progress, Step
from pi_table.games.onepiece.cards.sources import Sources
from pi_table.games.onepiece.choices.spots import card_spot
from pi_table.games.onepiece.screens.download import Download
from pi_table.games.onepiece.screens.play import GLIDE, SPOTLIGHT
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Close, Play, Toss
from pi_table.hardware.camera_protocol import Link, ShownCard
from pi_table.inputs import Key, Typed
from pi_table.locale import _, set_language
from pi_table.storage.journal import Status
from pi_table.storage.settings import Settings
from tests.gallery import LONGEST, SHORT
from tests.games.onepiece.duel import Buttons
from tests.games.onepiece.fingers import Fingers
from tests.games.onepiece.watching.players import AgainstTheScreen, Watched
from tests.games.onepiece.watching.scene import Scene
from tests.rig import WITH_PHONES, running

VARIANTS = list(itertools.product(("ko", "en"), ((800, 480), (1920, 1080))))


def _photo(size):
    noise = np.random.default_rng(0).integers(40, 220, (5, 4, 3), np.uint8)
    return cv2.imencode(".jpg", cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC))[1].tobytes()


def _leave(b):
    if b.game.playing:
        b.game.table.apply(Close(Status.ABANDONED))
        b.pause()
    b.rig.app.lineup.go_home()


def _lesson(b):
    rig, met = b.rig, set()
    yield "home"
    rig.choose(_("ONE PIECE"))
    yield "modes"
    rig.choose(_("Learn to play"))
    while rig.screen != "Verdict":
        top = rig.navigator.top
        name = (
            f"page-{top.name}"
            if rig.screen == "LessonPage"
            else f"lesson-{b.match.asks}-{b.match.deciding}"
        )
        early = name.startswith("lesson-main") and b.match.position.turn < 5
        if name not in met and not early:
            met.add(name)
            b.pause(SPOTLIGHT + 0.05)
            if rig.navigator.top is top:
                yield "animation-" * bool(getattr(top, "_spotlight", None)) + name.replace(
                    " ", "-"
                ).replace(":", "")
            if name == "lesson-main-0":
                b.choose(_("More…"), _("Hint"))
                b.think()
                yield "lesson-hint"
                b.chooser.restart()
        b.step()
    rig.wait(3)
    yield "verdict"
    b.press(Key.NEXT)
    b.choose(_("Replay"), *[_("Next turn")] * 5, _("Next move"))
    yield "replay"
    b.press(Key.BACK)
    b.choose(_("Game log"))
    yield "log"
    for _level in range(2):
        b.press(Key.BACK)
    b.press()
    b.pause()
    yield "puzzle"
    b.choose(_("End the turn"))
    yield "puzzle-result"


def _bot(b):
    b.set_up(Mode.BOT)
    yield "bot-lobby"
    b.rig.choose(_("pile::Deck"))
    yield "decks"
    b.press(Key.BACK)
    b.rig.choose(_("START"))
    yield "toss"
    b.play_until(
        lambda: b.match.position.turn > 6 and (b.match.asks, b.match.deciding) == ("main", 0)
    )
    for name, labels in {
        "play": [_("Play a card")],
        "give": [_("Give DON!!")],
        "attack": [_("Attack")],
        "more": [_("More…")],
        "hint": [_("More…"), _("Hint")],
        "look": [_("More…"), _("Look at the cards"), _("Your hand")],
        "glossary": [_("More…"), _("Glossary"), _("Basics")],
        "concede": [_("More…"), _("Concede")],
    }.items():
        b.choose(*labels)
        b.think()
        yield name
        b.chooser.restart()
    for name, seen in {"held": b.side(0).leader, "hand-card": b.match.view(0).hand[0]}.items():
        b.chooser.touch(card_spot(seen.uid))
        yield name
    b.chooser.restart()
    b.pause()
    Fingers(b.rig, seed=3).drag(
        card_spot(b.side(0).leader.uid), card_spot(b.side(1).characters[0].uid)
    )
    yield "refused-drag"
    b.chooser.restart()
    b.choose(_("End the turn"))
    yield "end-early"
    b.chooser.restart()
    b.choose(_("More…"), _("Why can't I…?"), _("Attack"), "")
    while b.labels[0] != _("Back"):
        b.press()
    yield "refusal"
    b.chooser.restart()
    b.choose(_("Play a card"), "")
    yield "animation-played"
    b.play_until(lambda: b.match.asks == "counter" and b.match.deciding == 0)
    b.pause(2)
    yield "counter"
    b.choose(_("More…"), _("Go on later"))
    yield "modes-waiting"


def _real(b, decks):
    rig, shelf, lobby = b.rig, b.game.collection.shelf, b.game.lobby
    camera, photo = rig.app.camera, _photo((240, 336))
    camera.tend, camera.link, camera.preview = lambda *_orders: None, Link.LIVE, _photo((480, 270))
    b.set_up(Mode.REAL)
    yield "real-lobby"
    red, blue = map(shelf.read, decks)
    rig.give(ShownCard(red.leader, (red.leader,), photo))
    yield "leader-shown"
    b.pause()
    b.press()
    lobby.choose_deck(1, blue)
    lobby.switch_timer()
    lobby.seats.claim("a phone", lobby.seats.code(0), (0, 1))
    yield "real-lobby-ready"
    rig.choose(_("START"))
    b.choose(_("Rock-paper-scissors"))
    yield "throw"
    b.press()
    for _answer in range(3):
        b.press()
    b.pause(2)
    yield "real-first-turn"
    for _turn in range(4):
        b.choose(_("End the turn"))
    library = b.game.collection.library
    cheap = sorted((n for n in red.cards if library[n].power), key=lambda n: library[n].cost)
    b.choose(_("Play a card"))
    yield "picker"
    b.choose(_("By colour and cost"))
    yield "picker-cost"
    rig.give(Typed(cheap[0][:4]))
    yield "picker-typed"
    b.chooser.restart()
    rig.give(ShownCard(None, tuple(cheap[:3]), photo))
    yield "unsure"
    dear = (n for n, card in library.printed.items() if (card.cost, card.colors) == (7, ("red",)))
    rig.give(ShownCard(next(dear), (), photo))
    yield "too-dear"
    b.pause()
    b.press()
    yield "override"
    b.choose(_("Judge: allow it"))
    while b.match.asks != "main":
        b.choose(b.labels[-2])
    b.choose(_("Attack"), "")
    b.pause(2)
    yield "real-counter"
    b.press()
    yield "real-trigger"
    b.press(Key.BACK)
    yield "sealed-undo"
    b.press()
    b.press()
    b.choose(_("More…"), _("Put the board right"), "")
    yield "judge"
    b.chooser.restart()
    b.choose(_("More…"), _("Apply by hand"), "", _("A card on the field"), "")
    yield "by-hand"
    b.chooser.restart()
    b.choose(_("More…"), _("Phones"))
    yield "seat-codes"


def _watched(b):
    w = Watched(b.rig, seed=3)
    w.begin()
    mats = Scene(w.lay)
    yield "watched-opening"
    mats.next_turn(3).put(0, "005").pay(0, 2).show().rest(0, "005").show()
    w.think()
    yield "watched-call"
    mats.rest(0, "005", False).show().next_turn().put(1, "?", ("018", 0.5), ("021", 0.4))
    mats.pay(1, 3).show()
    w.think()
    yield "watched-which-card"
    w.press()
    mats.rest(1, "015").show()
    w.pause(2)
    yield "watched-attack"
    mats.lose_life(0).show().next_turn().give(0, "001", 1).rest(0, "001").show()
    w.press(Key.BACK)
    yield "watched-behind"
    _leave(b)
    w.begin()
    mats = Scene(w.lay).next_turn(7)
    mats.change(0, active_don=None).alter(0, "001", don=None, rested=True).show()
    w.think()
    yield "watched-how-many-don"
    w.press()
    mats.lose_life(1).show().next_turn().change(1, active_don=5)
    mats.alter(1, "015", don=2, rested=True).show().lose_life(0).show().next_turn()
    w.pause(3)
    yield "watched-turns-end"
    w.press()
    mats.give(0, "001", 2).rest(0, "001").show().lose_life(1).show()
    yield "watched-life-card"
    w.press()
    mats.alter(0, "001", don=1).show().next_turn().put(1, "016").pay(1, 1).show()
    w.think()
    yield "watched-doubt"
    _leave(b)
    w.begin(Mode.REAL_AND_BOT, start=False)
    yield "mixed-lobby"
    b.rig.choose(_("START"))
    player = AgainstTheScreen.at_first_turn(w, seed=2)
    player.show_an_attack_with_a_choice()
    yield "mixed-target"


def _others(b, decks):
    rig, lobby = b.rig, b.game.lobby
    b.set_up(Mode.PHONES)
    yield "phones-lobby"
    rig.app.links.hotspot._login, rig.app.links.hotspot.is_on = ["pi-table-1", "word"], True
    yield "phones-lobby-hotspot"
    rig.app.links.hotspot.is_on = False
    lobby.seats.claim("another", lobby.seats.code(1), (0, 1))
    for seat, name in enumerate(decks):
        lobby.choose_deck(seat, b.game.collection.shelf.read(name))
    rig.choose(_("START"))
    b.game.table.apply(Toss())
    b.pause()
    while b.match.position.turn < 9 or b.match.asks != "counter":
        b.game.table.apply(Play(decide(b.match.view(b.match.deciding))))
        b.pause(2)
    yield "phones-battle"
    _leave(b)
    b.set_up(Mode.SCORE)
    yield "score-lobby"
    rig.choose(_("Match"), _("START"))
    b.press()
    b.press()
    yield "score-life"
    for _answer in range(8):
        b.press()
    b.choose(_("Spend or give DON!!"), _("{count} DON!!", count=3), _("Hit the Leader"))
    yield "score"
    b.choose(_("More…"), _("The judge's decision"), _("A drawn game"), _("A drawn game"))
    rig.wait(6)
    yield "score-verdict"
    b.press(Key.BACK)
    for name, label in {
        "history": _("History"),
        "card-data": _("Card data"),
        "register": _("Register a deck"),
    }.items():
        rig.choose(label)
        yield name
        if name == "history":
            b.press(Key.NEXT)
            yield "history-with-cards"
            b.choose(_("Tally"), _("By player"))
            yield "tally"
            b.chooser.restart()
        if name != "register":
            b.press(Key.BACK)
    listed = b.game.collection.shelf.read(decks[0])
    for number in (listed.leader, *listed.cards):
        rig.give(ShownCard(number, (), _photo((240, 336))))
    yield "register-cards"


def _cards(b):
    rig, collection = b.rig, b.game.collection
    rig.choose(_("ONE PIECE"), _("Decks and cards"))
    yield "decks"
    b.choose(_("Browse the cards"), _("By colour and cost"))
    while not b.chooser.focused.card:
        b.press()
    yield "browse"
    b.chooser.restart()
    b.press()
    b.take(3)
    yield "deck-copies"
    b.choose(_("Leave it out"))
    b.press(Key.NEXT)
    b.press(Key.NEXT)
    yield "deck-editor"
    b.game.enter()
    # Only the screens are drawn: nothing here may agree to a download.
    with mock.patch.object(type(b.game), "sources", Sources.of(Settings())):
        rig.navigator.open(Download(b.game))
        yield "download"
    for progress in (Progress(Step.LISTS, 31, 98), Progress(Step.PICTURES, 1204, 6480)):
        with mock.patch.object(type(collection), "progress", progress):
            yield f"download-{progress.step}"
    b.press(Key.BACK)


def tour(language, size, names=SHORT, imported=None):
    """Yields a name and the rig, at each screen."""
    set_language(language)
    with tempfile.TemporaryDirectory() as data:
        if imported:
            shutil.copytree(imported / "onepiece", Path(data, "onepiece"))
        with running(Path(data), size=size, settings=WITH_PHONES) as rig:
            b = Buttons(rig, seed=3)
            b.game.collection.remember = lambda *_picture: None
            decks = (b.game.collection.shelf.saved or PRACTICE_DECKS)[:2]
            for seat in (0, 1):
                b.game.lobby.rename(seat, names[language][seat])
            rig.until(lambda: rig.app.links.guest_link)
            parts = _lesson(b), _bot(b), _real(b, decks), _others(b, decks), _watched(b), _cards(b)
            for part in parts:
                for name in part:
                    rig.now += 0 if name.startswith("animation") else GLIDE
                    rig.frames.compose(rig.now)
                    rig.until(lambda: not b.game.art.loading)
                    rig.frames.compose(rig.now)
                    rig.frames.painter.finish()
                    yield name, rig
                _leave(b)


def main(folder, imported=None):
    folder.mkdir(parents=True, exist_ok=True)
    for language, size in VARIANTS:
        names = LONGEST if size[1] < 1000 else SHORT
        for number, (name, rig) in enumerate(tour(language, size, names, imported), 1):
            file = folder / f"onepiece-{language}-{size[1]}-{number:02}-{name}.jpg"
            pygame.image.save(rig.frames.painter.surface, file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
