"""The only place that joins the parts into a kiosk."""

import logging
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from pi_table.games import all_games, most_seats
from pi_table.hardware.buttons import Buttons, pin_factory
from pi_table.hardware.camera_protocol import Setup
from pi_table.inputs import Inputs
from pi_table.kiosk.attract import Attract
from pi_table.kiosk.checks import Health
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.crashes import FatalErrors
from pi_table.kiosk.display import Display
from pi_table.kiosk.frames import Frames
from pi_table.kiosk.guests import Guests
from pi_table.kiosk.home import Home
from pi_table.kiosk.lineup import Lineup
from pi_table.kiosk.main_loop import Loop
from pi_table.kiosk.mute import Mute
from pi_table.kiosk.notices import Notices
from pi_table.kiosk.operator.controls import Controls
from pi_table.kiosk.operator.guide import Guide, was_guided
from pi_table.kiosk.operator.menu import OperatorMenu
from pi_table.kiosk.operator.pin import PinGuard
from pi_table.kiosk.party import Party
from pi_table.kiosk.phone_router import PhoneRouter
from pi_table.kiosk.power import Power
from pi_table.kiosk.services import Services
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.phone.links import Links
from pi_table.phone.service import PhoneService
from pi_table.storage.settings import Settings, despite_a_mistake
from pi_table.storage.store import Store
from pi_table.ui.screen import Navigator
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
    demo: str = ""  # the game to show at work, if it has a film of its own


class App:
    """Each part is handed the few others that it needs. None is handed this."""

    def __init__(self, opening: Opening) -> None:
        self.opening, games = opening, all_games()
        data_dir, settings, clock = opening.data_dir, opening.settings, opening.clock
        source = opening.camera or settings.camera
        self._fatal: FatalErrors | None = None

        self.inputs = inputs = Inputs()
        self.store = store = Store(data_dir, inputs.wake)
        self.buttons = Buttons(settings.pins, inputs, clock, opening.pins)
        self.navigator = navigator = Navigator(clock, inputs, self.buttons.seat_count)
        self.configuration = config = Configuration(settings, opening.config, navigator.toast)
        setup = Setup(source, data_dir, settings.camera_rotation, settings.mains_hz)
        self.camera = camera = TableCamera(setup, inputs, store, config, navigator.toast)
        self.speaker = speaker = Speaker(data_dir)
        speaker.output.choose(settings.sound_device)
        self.mute = Mute(store, speaker, config)
        self.links = links = Links(store, lambda: config.settings)
        self.pin = PinGuard(navigator, config, is_service=opening.service)
        self.power = Power(store, is_service=opening.service)
        self.health = Health(
            data_dir, config, store, self.buttons, camera, speaker, links, opening.service
        )

        self.party = party = Party(store, most_seats())
        party.real_cards = source not in ("auto", "none")
        self.lineup = lineup = Lineup(
            games,
            store,
            navigator,
            lambda game: game.open(self.services),
            self._home,
            self._attract,
        )
        self.guests = Guests(store, party, lineup.party_in_play)
        party.on_new_group += [
            links.renew,
            self.mute.reset,
            config.take_back_language,
            camera.forget_the_deck,
            camera.forget_the_clip,
            lineup.new_group,
        ]
        config.on_change.append(lambda _keys: party.translate())
        self.services = Services(
            navigator=navigator,
            stage=lineup,
            journal=store,
            party=party,
            guests=self.guests,
            speaker=speaker,
            mute=self.mute,
            camera=camera,
            links=links,
            configuration=config,
            pin=self.pin,
            data_dir=data_dir,
            wake=inputs.wake,
        )
        self.controls = Controls(
            config,
            speaker,
            camera,
            links,
            self.health,
            self.power,
            party,
            lineup,
            was_guided(store),
            self.pin,
        )
        uploads = data_dir / "uploads" if data_dir else None
        self.router = PhoneRouter(lineup, self.guests, links, store, config, uploads, inputs)
        self.phones = PhoneService(links, self.router.board, inputs, clock)
        lineup.open_light_games()
        party.translate()

    def _home(self) -> Home:
        return Home(
            self.navigator,
            self.lineup,
            self.party,
            self.links,
            self.mute,
            self.health,
            self.configuration,
        )

    def _attract(self) -> Attract:
        lineup, party = self.lineup, self.party
        is_used = (
            party.named
            or party.stake
            or lineup.has_a_round_waiting
            or party.played(self.store.last_seq)
        )
        return Attract(
            self.navigator,
            party,
            self.links,
            title=lineup.games[lineup.first].title,
            demo=lineup.open(lineup.first).attract_screen(),
            is_used=bool(is_used),
            has_a_round_waiting=lineup.has_a_round_waiting,
        )

    def open_menu(self) -> None:
        self.pin.open(partial(OperatorMenu, self.navigator, self.controls))

    def _turn_screen(self, display: Display, changed: Collection[str]) -> None:
        if "rotation" in changed:
            display.turn(self.configuration.settings.rotation)

    def start(self, display: Display) -> Loop:
        """Put the first screen up, and give the loop that runs from there."""
        frames = Frames(
            display, self.navigator, lambda: self.store.trouble, has_buttons=self.buttons.present
        )
        self.configuration.on_change.append(partial(self._turn_screen, display))
        frames.is_muted = lambda: self.mute.is_on
        loop = Loop(
            inputs=self.inputs,
            frames=frames,
            navigator=self.navigator,
            lineup=self.lineup,
            store=self.store,
            configuration=self.configuration,
            buttons=self.buttons,
            camera=self.camera,
            speaker=self.speaker,
            mute=self.mute,
            phones=self.phones,
            router=self.router,
            health=self.health,
            power=self.power,
            notices=Notices(self.navigator, self.lineup, self.store),
            open_menu=self.open_menu,
        )
        logging.getLogger().addHandler(self.health.recent_log)
        self._fatal = FatalErrors(self.opening.data_dir)
        if self._fatal.last:
            log.error("the last run crashed or hung:\n%s", self._fatal.last)
            loop.count_crash()
        self.lineup.start(self.opening.players)
        if self.opening.demo:
            self.lineup.open(self.opening.demo).demonstrate()
        is_new = not self.controls.guided.get() and self.lineup.current.latest is None
        if self.opening.service and is_new:
            self.navigator.open(Guide(self.navigator, self.controls))
        self.pin.forget_if_asked()
        if self.opening.problem:
            log.error("%s", self.opening.problem)
            outcome = despite_a_mistake(self.opening.settings)
            loop.notices.tell(
                _("The settings file has a mistake"), f"{self.opening.problem} {outcome}"
            )
        return loop

    def close(self) -> None:
        logging.getLogger().removeHandler(self.health.recent_log)
        if self._fatal:
            self._fatal.close()
        for part in (self.camera, self.phones, self.speaker, self.buttons, self.store, self.lineup):
            part.close()
