"""All the parts of one table, and the things that screens and phones can ask of it."""

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.roulette.cards import Card
from pi_table.doctor import Check
from pi_table.errors import BadInput
from pi_table.hardware import system
from pi_table.hardware.buttons import Buttons, pin_factory
from pi_table.hardware.camera import Camera
from pi_table.hardware.camera_messages import DEMO, Orders, Setup, Study
from pi_table.inputs import Inputs, Key
from pi_table.kiosk import health
from pi_table.locale import _, set_language
from pi_table.phone.desk import Desk
from pi_table.screens.operator.menu import open_operator_menu
from pi_table.screens.roulette.home import Home
from pi_table.screens.roulette.play import Play
from pi_table.screens.roulette.result import Result
from pi_table.screens.screen import Hint
from pi_table.screens.stack import Stack
from pi_table.storage.files import write_whole
from pi_table.storage.jokers import save_jokers
from pi_table.storage.settings import Settings, save_settings
from pi_table.storage.store import Store
from pi_table.tables.live_odds import LiveOdds
from pi_table.tables.real_deck import RealDeck
from pi_table.tables.roulette import Change, RouletteTable
from pi_table.tables.roulette_round import PublicRound
from pi_table.vision.sighting import Zone
from pi_table.voice import phrases
from pi_table.voice.speaker import Speaker

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Opening:
    """How the kiosk was started. With no `data_dir`, nothing is stored."""

    data_dir: Path | None = None
    config: Path | None = None
    settings: Settings = field(default_factory=Settings)
    camera: str | None = None
    players: list[str] | None = None
    service: bool = False
    problem: str = ""
    clock: Callable[[], float] = time.monotonic
    pins: Callable[[], Any | None] = pin_factory


class Venue:
    def __init__(self, opening: Opening) -> None:
        self.data_dir, self.config, self.settings = (
            opening.data_dir,
            opening.config,
            opening.settings,
        )
        self.clock, self.service = opening.clock, opening.service
        self.inputs, self.screens, self.recent_log = Inputs(), Stack(), health.RecentLog()
        self.store = Store(self.data_dir, self.inputs.wake)
        self.table = RouletteTable(self.store)
        source = opening.camera or self.settings.camera
        self.party = self.table.party
        self.real_deck = RealDeck(self.table, same_table=not Path(source).exists())
        self.odds = LiveOdds()
        self.buttons = Buttons(self.settings.pins, self.inputs, self.clock, opening.pins)
        self.camera = Camera(self._camera_setup(source), self.inputs)
        self.speaker, self.phones = Speaker(self.data_dir), Desk(self)
        self.demo = source == DEMO
        self.real = source not in ("auto", "none") or self.real_deck.round is not None
        self.screen_size: tuple[int, int] | None = None
        self.running = True
        self.study: Study | None = None
        self.wrong_pins: deque[float] = deque(maxlen=10)
        self.toasts: deque[str] = deque(maxlen=4)
        self._lessons = self._studies = 0
        self._set_volume()
        self.table.listeners.append(self._announce)

    def _camera_setup(self, source: str) -> Setup:
        return Setup(source, self.data_dir, self.settings.camera_rotation, self.settings.mains_hz)

    def camera_orders(self) -> Orders:
        real = self.real_deck.round
        return Orders(
            self.zone,
            real.seq if real else None,
            real.state.flipped if real else (),
            tuple(self.real_deck.by_hand),
            self.real_deck.clear_first,
            self.screens.top.wants_camera,
            self._lessons,
            self._studies,
        )

    def _announce(self, change: Change, shown: PublicRound) -> None:
        if change is not Change.RENAMED:
            self.speaker.announce(
                phrases.sound_of(change, shown), phrases.announcement(change, shown)
            )
        if change in (Change.BEGAN, Change.RENAMED):
            self.speaker.prepare(phrases.likely_phrases(shown))

    def show_table(self, *, fresh: bool = True) -> None:
        """Go to the screen that fits the latest round."""
        shown = self.table.shown
        if shown and shown.is_open:
            self.screens.start_at(Play(self, resumed=not fresh))
        elif shown and shown.picked and (fresh or self.store.kept.get("result_seen") != shown.seq):
            self.screens.start_at(Result(self, shown, fresh=fresh))
        else:
            self.go_home()

    def go_home(self) -> None:
        self.screens.start_at(Home(self))

    def begin_round(self, following: PublicRound | None = None) -> None:
        """`following` is the last round of a turn order that is not complete."""
        if self.table.busy:
            return
        if following:
            self.table.begin(
                real_deck=self.real, ranked=following.ranking, players=following.staying
            )
        else:
            self.table.begin(real_deck=self.real, ranked=[] if self.ranking else None)

    @property
    def ranking(self) -> bool:
        return bool(self.store.kept.get("ranking"))

    def switch_mode(self) -> None:
        self.store.keep(ranking=not self.ranking)

    def switch_deck(self) -> None:
        self.real = not self.real

    def new_group(self) -> None:
        self.party.new_group()
        self.store.keep(guests={})
        self.phones.renew()

    def rename(self, old: str, new: str) -> None:
        self.store.keep(
            guests={
                phone: new if name == old else name for phone, name in self.phones.guests.items()
            }
        )
        self.table.rename(old, new)

    @property
    def muted(self) -> bool:
        return bool(self.store.kept.get("muted"))

    def toggle_mute(self) -> None:
        self.store.keep(muted=not self.muted)
        self._set_volume()
        self.speaker.announce("flip")

    def _set_volume(self) -> None:
        self.speaker.volume = 0 if self.muted else self.settings.volume / 100

    def change_settings(self, **changes: Any) -> None:
        """They hold from now on, even if they cannot be saved."""
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            set_language(changes["language"])
        if "volume" in changes:
            self.store.keep(muted=False)
            self._set_volume()
        if changes.keys() & {"camera", "camera_rotation"}:
            self.camera.switch_to(
                self._camera_setup(changes.get("camera", self.camera.setup.source))
            )
        try:
            if self.config:
                save_settings(self.config, **changes)
        except (BadInput, OSError) as error:
            self.toast(_("Not saved: {cause}", cause=error))

    @property
    def zone(self) -> Zone:
        return Zone(*self.store.kept.get("zone", ()))

    def ask_for_study(self) -> None:
        self.study, self._studies = None, self._studies + 1

    def take_study(self) -> Study | None:
        study, self.study = self.study, None
        return study

    def teach_jokers(self, lessons: dict[Card, tuple[bytes, Card | None]]) -> None:
        try:
            if self.data_dir:
                save_jokers(self.data_dir, lessons)
        except OSError as error:
            self.toast(_("Not saved: {cause}", cause=error.strerror))
        else:
            self._lessons += 1
            self.toast(
                _("The jokers are remembered.")
                if lessons
                else _("The taught jokers are forgotten.")
            )

    def toast(self, words: str) -> None:
        if words not in self.toasts:
            self.toasts.append(words)

    def menu_hint(self) -> Hint:
        return Hint(Key.MENU, _("Menu"), lambda: open_operator_menu(self))

    def checks(self) -> list[Check]:
        return health.live_checks(self)

    def write_report(self) -> None:
        file = (self.data_dir or Path.cwd()) / "problem-report.txt"
        try:
            write_whole(file, health.report(self).encode(errors="replace"))
        except OSError as error:
            self.toast(_("Not saved: {cause}", cause=error.strerror))
        else:
            self.toast(_("The report is in {file}", file=file))

    def shut_down(self) -> None:
        self.store.settle(wait=True)
        worked, said = system.power_off()
        if not worked:
            log.error("cannot shut down: %s", said)
        self.toast(_("Shutting down…") if worked else _("Cannot shut down: {cause}", cause=said))

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        for part in (self.camera, self.phones, self.speaker, self.buttons, self.store):
            part.close()
