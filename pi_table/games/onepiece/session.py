"""The ONE PIECE Card Game in a running kiosk, as its screens and phones get it."""

import math
from abc import abstractmethod
from collections import Counter
from typing import Protocol

from pi_table.games.onepiece.cards.collection import Collection
from pi_table.games.onepiece.cards.sources import Sources
from pi_table.games.onepiece.screens.art import Art
from pi_table.games.onepiece.table.bot import Bot
from pi_table.games.onepiece.table.lobby import Lobby
from pi_table.games.onepiece.table.match import GAME
from pi_table.games.onepiece.table.naming import Naming
from pi_table.games.onepiece.table.referee import Referee
from pi_table.games.onepiece.table.table import OnePieceTable
from pi_table.hardware.camera_protocol import ShownCard
from pi_table.kiosk.game import OpenGame
from pi_table.kiosk.services import Services
from pi_table.phone.messages import GamePhones
from pi_table.storage.preferences import Preference


class SeatPhones(GamePhones, Protocol):
    @property
    def host_link(self) -> str | None: ...

    def seat_link(self, seat: int) -> str | None: ...

    def see(self, shown: ShownCard) -> None:
        """Offer a card from the camera to the phone that is asked for one."""


class OnePieceSession(OpenGame):
    phones: SeatPhones

    def __init__(self, services: Services) -> None:
        self.navigator, self.stage, self.party = services.navigator, services.stage, services.party
        self.speaker, self.mute, self.camera = services.speaker, services.mute, services.camera
        self.links, self.pin, self.guests = services.links, services.pin, services.guests
        self._configuration = services.configuration
        store, clock = services.journal, self.navigator.clock
        self.collection = Collection(services.data_dir, self.navigator.toast)
        self.table = OnePieceTable(store, lambda: self.collection.library, clock)
        self.lobby = Lobby(store, self.table, self.collection)
        self.naming = Naming(self.table, self.collection, clock)
        self.bot = Bot(store, self.table.thinker)
        self.referee = Referee(self.table, clock, self.naming.named_on_mat)
        self.art = Art(self.collection, services.wake)
        self.changed_at = -math.inf
        self.verdict_seen = Preference[int | None](store, "verdict_seen", None)
        self.far_half_turned = Preference[bool](store, "onepiece_far_half_turned", True)
        self.puzzle_tries = Counter[int]()
        self.lesson_pages = Preference[tuple[int, list[str]]](store, "lesson_pages", (0, []))

    def turn_far_half(self) -> None:
        """A screen that lies between the players wants it turned, and one on a wall does not."""
        self.far_half_turned.set(not self.far_half_turned.get())

    @property
    def sources(self) -> Sources:
        return Sources.of(self._configuration.settings)

    @property
    def latest(self) -> int | None:
        return self.table.shown.seq if self.table.shown else None

    @property
    def playing(self) -> int | None:
        return self.latest if self.table.unfinished else None

    @property
    def is_on_table(self) -> bool:
        return self.stage.on_table == GAME

    @property
    @abstractmethod
    def is_up(self) -> bool:
        """Whether the kiosk shows the game in play."""

    @property
    @abstractmethod
    def shows_result(self) -> bool:
        """Whether the kiosk is still on the game that has just ended."""
