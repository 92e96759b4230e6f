"""A game of flips in a running kiosk, as its screens and phones get it."""

from abc import abstractmethod
from pkgutil import resolve_name
from typing import Any

from pi_table.flipping.house_rules import Changes
from pi_table.flipping.look import Look
from pi_table.flipping.moves import Begin, Draw, Shuffle
from pi_table.flipping.parts import Parts
from pi_table.flipping.real_deck import RealDeck
from pi_table.flipping.round import AnyRound, Options
from pi_table.flipping.suspense import Peel, peel_seconds, tension
from pi_table.flipping.table import FlipTable
from pi_table.kiosk.game import OpenGame
from pi_table.kiosk.services import Services
from pi_table.kiosk.table import Revision
from pi_table.storage.preferences import Preference


class FlipSession(OpenGame):
    def __init__(self, parts: Parts, services: Services) -> None:
        self.parts, self.links = parts, services.links
        self.name, self.words, self.reports = parts.round.GAME, parts.words, parts.reports
        self.navigator, self.stage, self.party = services.navigator, services.stage, services.party
        self.speaker, self.mute, self.camera = services.speaker, services.mute, services.camera
        self.table: FlipTable[AnyRound] = FlipTable(parts.round, services.journal, self.party)
        self.real_deck = RealDeck(self.table, self.camera)
        self.look: Look[Any] = resolve_name(parts.look)(self.table, self.stage.picks)
        self.mode_key = parts.mode_key
        self.mode = Preference(services.journal, parts.mode_key, parts.round.MODES[0])
        self.result_seen = Preference[int | None](services.journal, parts.seen_key, None)
        self.house_rules = Preference[Changes](services.journal, f"{self.name}_house_rules", {})
        self.peel: Peel | None = None

    @property
    def latest(self) -> int | None:
        return self.table.shown.seq if self.table.shown else None

    @property
    def playing(self) -> int | None:
        return self.latest if self.table.unfinished else None

    @property
    @abstractmethod
    def is_up(self) -> bool:
        """Whether the kiosk shows its round."""

    def switch_mode(self) -> None:
        modes, mode = self.table.kind.MODES, self.mode.get()
        self.mode.set(modes[(modes.index(mode) + 1) % len(modes) if mode in modes else 0])

    def mode_name(self, mode: int) -> str:
        return self.words.mode_name(mode, self.table.terms_for(self.table.kind.options_for(mode)))

    @property
    def next_options(self) -> Options:
        mode, is_real = self.mode.get(), self.party.real_cards
        return self.parts.options(mode, self.house_rules.get(), is_real=is_real)

    @property
    def terms(self) -> Options:
        """Of the round in play, or else of the next."""
        playing = self.table.unfinished
        return playing.terms if playing else self.table.terms_for(self.next_options)

    def goal(self) -> str:
        return self.words.goal(self.terms)

    def not_in(self, played: AnyRound) -> list[str]:
        return [name for name in self.party.players if name not in played.present]

    @property
    def waiting(self) -> list[str]:
        """Those of the party who have no seat in the round in play."""
        playing = self.table.unfinished
        return self.not_in(playing) if playing else []

    @property
    def is_crowded(self) -> bool:
        return len(self.party.players) > self.table.kind.RULES.MAX_SEATS

    def beginning(self, following: AnyRound | None = None) -> Begin | Shuffle:
        """What `following` leaves to decide, if anything, or else the party's next round."""
        if following and following.is_open and following.state.needs_shuffle:
            return Shuffle()
        if following and following.group == self.party.group and (sequel := following.sequel()):
            return Begin(self.party.real_cards, *sequel)
        is_for_seats = self.parts.orders_party and self.stage.seats_are_for()
        return Begin(self.party.real_cards, options=self.next_options, staked=not is_for_seats)

    @abstractmethod
    def begin_round(self, following: AnyRound | None = None) -> None:
        """Too large a party is asked who plays."""

    def begin_draw(self, *, answering: Revision) -> bool:
        """Peel the next card for as long as the risk deserves, and then draw it. False if stale."""
        shown = self.table.unfinished
        if self.peel or not (shown and shown.takes_flips and self.table.is_current(answering)):
            return False
        if seconds := peel_seconds(shown.risk):
            self.peel = Peel(answering, self.navigator.clock(), seconds)
            self.speaker.roll(tension(shown.risk), seconds)
            return True
        return self.table.submit(Draw(), answering=answering)

    def finish_draw(self) -> None:
        """A peel that the round has moved on from draws nothing."""
        peel, self.peel = self.peel, None
        if peel:
            self.table.submit(Draw(), answering=peel.answering)
