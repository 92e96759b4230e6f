"""Roulette's released round, table and real deck: a method for each move."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from engine.deck.cards import Card
from engine.roulette.rules import Round
from pi_table.compat.facades import StandIn
from pi_table.flipping import real_deck
from pi_table.flipping.corrections import Correction
from pi_table.flipping.moves import Begin, Change, Close, Draw, FlipReal, GoVirtual
from pi_table.flipping.round import Flip
from pi_table.flipping.table import FlipTable
from pi_table.games.roulette.round import RouletteRound
from pi_table.kiosk.party import Party
from pi_table.kiosk.table import Revision
from pi_table.storage.journal import Record, Status
from pi_table.storage.store import Store
from pi_table.vision.detection import DetectedFlip

GAME = RouletteRound.GAME
from_record = RouletteRound.from_record


def to_record(shown: RouletteRound, order: Sequence[Card]) -> Record:
    return shown.to_record(order)


class PublicRound(RouletteRound, metaclass=StandIn):
    """Its last three fields could be given by position."""

    stands_for = RouletteRound

    def __init__(
        self,
        seq: int,
        started: str,
        players: tuple[str, ...],
        stake: str,
        group: int,
        real_deck: bool,
        state: Round,
        ranked: tuple[str, ...] | None = None,
        flips: tuple[Flip, ...] = (),
        status: Status = Status.OPEN,
        revision: int = 0,
        **options: Any,
    ) -> None:
        setup = seq, started, players, stake, group, real_deck, state, ranked
        super().__init__(*setup, flips=flips, status=status, revision=revision, **options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RouletteRound) and vars(self) == vars(other)

    __hash__ = RouletteRound.__hash__


class RouletteTable(FlipTable[RouletteRound]):
    def __init__(self, store: Store, luck: random.Random | None = None) -> None:
        super().__init__(RouletteRound, store, Party(store))
        self.luck = luck or self.luck

    @property
    def store(self) -> Store:
        return self._store

    @property
    def busy(self) -> bool:
        return self.saving

    @cached_property
    def listeners(self) -> list[Callable[[Change, RouletteRound], None]]:
        """They take the change first."""
        self.listen(self._tell_listeners)
        return []

    def _tell_listeners(self, shown: RouletteRound, change: Change) -> None:
        for listener in self.listeners:
            listener(change, shown)

    def begin(
        self,
        *,
        real_deck: bool = False,
        ranked: Sequence[str] | None = None,
        players: Sequence[str] | None = None,
    ) -> None:
        options = {"ranked": None if ranked is None else tuple(ranked)}
        self.apply(Begin(real_deck, players or (), options))

    def draw(self) -> None:
        self.apply(Draw())

    def play(self, card: Card, jpeg: bytes | None = None) -> None:
        self.apply(FlipReal(card, jpeg))

    def finish_virtually(self) -> None:
        self.apply(GoVirtual())

    def rename(self, old: str, new: str) -> None:
        self.party.rename(old, new)

    def close(self, status: Status) -> None:
        self.apply(Close(status))

    def correct(self, before: RouletteRound | Correction, flips: Sequence[Flip] = ()) -> bool:
        """The kiosk's own screens give a `Correction`."""
        if isinstance(before, Correction):
            return super().correct(before)
        self.apply(Correction(before, tuple(flips)))
        return True

    def erase_history(self, spared: Sequence[int] = ()) -> None:
        self.store.settle(wait=True)
        self.party.forget_names()
        self.store.erase([*spared, self.unfinished.seq] if self.unfinished else spared)
        self.forget_finished()


@dataclass
class _OwnFelt:
    has_pile: bool
    jokers_known: set[Card] = field(default_factory=set)


class RealDeck(real_deck.RealDeck):
    def __init__(self, table: RouletteTable, *, same_table: bool = True) -> None:
        was_played = table.shown and table.shown.real_deck and table.shown.flips
        super().__init__(table, _OwnFelt(same_table and bool(was_played)))

    def offer(self, seq: int, sighting: DetectedFlip) -> None:
        super().offer(seq, sighting)

    def is_asking(self, sighting: DetectedFlip) -> bool:
        return super().is_asking(sighting)

    def answer(self, sighting: DetectedFlip, card: Card | None) -> bool:
        return super().answer(sighting, card)

    def enter(self, card: Card, *, answering: Revision | None = None) -> bool:
        """The kiosk's own screens say what they are `answering`."""
        if answering is not None:
            return super().enter(card, answering=answering)
        self._table.apply(FlipReal(card))
        self.by_hand.append(card)
        return True

    def plain_card(self) -> Card:
        assert isinstance(self.round, RouletteRound)
        return self.round.missed_card()
