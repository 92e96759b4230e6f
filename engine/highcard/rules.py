"""A round, and the moves that change it.

>>> state = new_round(seats=3, first=0)
>>> for card in ("KH", "BJ", "KS"):
...     state, events = flip(state, card)
>>> state.standings, events
((1, 2, 0), [Placed(seat=2, card='KS', place=2)])
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER, DECK, RANKS, Card, is_unknown
from engine.deck.flips import Ambiguous, check_flip, next_seat

MIN_SEATS, MAX_SEATS = 2, 16
_RANKS = ("A", *reversed(RANKS[1:]))
BEST_FIRST = (COLOUR_JOKER, BLACK_JOKER, *(rank + suit for rank in _RANKS for suit in "SDHC"))
Player = TypeVar("Player")


@dataclass(frozen=True)
class Placed:
    """`place` counts from 1, among the cards flipped so far."""

    seat: int
    card: Card
    place: int


@dataclass(frozen=True)
class Round:
    seats: int
    first: int
    turn: int
    flipped: tuple[Card, ...] = ()
    flipped_by: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()
    picked: int | None = None  # the lowest card's seat, once it is over
    picks_highest: bool = False  # or the highest card's

    needs_shuffle = False

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in (*self.flipped_by, *self.gone)]

    @property
    def cards_left(self) -> int:
        return len(DECK) - len(self.flipped)

    @property
    def is_over(self) -> bool:
        return not self.playing

    @property
    def standings(self) -> tuple[int, ...]:
        """The seats that have flipped, best first."""
        ranked = sorted(zip(map(BEST_FIRST.index, self.flipped), self.flipped_by, strict=True))
        return tuple(seat for _rank, seat in ranked if seat not in self.gone)

    def card_of(self, seat: int) -> Card | None:
        return dict(zip(self.flipped_by, self.flipped, strict=True)).get(seat)


def new_round(seats: int, first: int) -> Round:
    if not MIN_SEATS <= seats <= MAX_SEATS or not 0 <= first < seats:
        raise ValueError(f"no round has {seats} seats with seat {first} first")
    return Round(seats, first, turn=first)


def _passed_on(state: Round) -> Round:
    if state.is_over:
        place = 0 if state.picks_highest else -1
        return replace(state, picked=state.standings[place] if state.standings else None)
    if state.turn in state.playing:
        return state
    return replace(state, turn=next_seat(state.turn, state.playing, state.seats))


def flip(state: Round, card: Card) -> tuple[Round, list[Placed]]:
    check_flip(state, card)
    if is_unknown(card):  # no two cards rank alike
        raise Ambiguous(card, len(state.flipped) + 1)
    seat = state.turn
    after = replace(state, flipped=(*state.flipped, card), flipped_by=(*state.flipped_by, seat))
    return _passed_on(after), [Placed(seat, card, after.standings.index(seat) + 1)]


def leave(state: Round, seat: int) -> Round:
    """A leaver gets no place, even with a card."""
    return _passed_on(replace(state, gone=(*state.gone, seat)))


def teams(ranking: Sequence[Player], count: int) -> list[list[Player]]:
    """Cut an order into teams as equal as can be. The highest cards make the first.

    >>> teams("ABCDE", 2), teams("AB", 3)
    ([['A', 'B', 'C'], ['D', 'E']], [['A'], ['B']])
    """
    size, extra = divmod(len(ranking), count)
    starts = [team * size + min(team, extra) for team in range(count + 1)]
    return [list(ranking[starts[n] : starts[n + 1]]) for n in range(min(count, len(ranking)))]
