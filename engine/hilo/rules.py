"""A round, and the moves that change it.

>>> state, _events = flip(new_round(seats=2, first=0, lives=1), "9H")
>>> state, events = flip(call(state, Call.HIGHER), "9S")
>>> state.picked, events
(1, [Wrong(seat=1, card='9S', against='9H', lives=0)])
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.deck.cards import DECK, JOKERS, RANKS, Card, is_unknown, rank_of
from engine.deck.flips import Ambiguous, Refused, check_flip, next_seat, unseen

MIN_SEATS, MAX_SEATS = 2, 16
MOST_LIVES = 3
_LOWEST_FIRST = (*RANKS[1:], "A")


class Call(StrEnum):
    LOWER = "lower"
    HIGHER = "higher"


class NotCalled(Refused):
    pass


@dataclass(frozen=True)
class Opened:
    """The first card to call against. It needs no call itself."""

    seat: int
    card: Card


@dataclass(frozen=True)
class FreePass:
    seat: int
    card: Card


@dataclass(frozen=True)
class Right:
    seat: int
    card: Card
    against: Card


@dataclass(frozen=True)
class Wrong:
    seat: int
    card: Card
    against: Card
    lives: int  # that are left


Event = Opened | FreePass | Right | Wrong


@dataclass(frozen=True)
class Round:
    seats: int
    first: int
    turn: int
    lives: tuple[int, ...]
    standing: Card | None = None  # the card to beat
    called: str | None = None
    flipped: tuple[Card, ...] = ()
    gone: tuple[int, ...] = ()
    picked: int | None = None  # the first one out
    picks_survivor: bool = False  # or the last one in

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(self.seats) if self.lives[seat] and seat not in self.gone]

    @property
    def cards_left(self) -> int:
        return len(DECK) - len(self.flipped)

    @property
    def is_over(self) -> bool:
        return self.picked is not None

    @property
    def needs_shuffle(self) -> bool:
        return not (self.cards_left or self.is_over)


def new_round(seats: int, first: int, lives: int = 2) -> Round:
    if not MIN_SEATS <= seats <= MAX_SEATS or not 0 <= first < seats:
        raise ValueError(f"no round has {seats} seats with seat {first} first")
    if not 1 <= lives <= MOST_LIVES:
        raise ValueError(f"nobody has {lives} lives")
    return Round(seats, first, turn=first, lives=(lives,) * seats)


def call(state: Round, called: str) -> Round:
    """It may be changed until the card is flipped."""
    return replace(state, called=Call(called).value)


def is_safe(called: str, card: Card, against: Card) -> bool:
    """Aces are high, an equal rank is wrong, and a joker is a free pass."""
    if card in JOKERS:
        return True
    rise = _LOWEST_FIRST.index(rank_of(card)) - _LOWEST_FIRST.index(rank_of(against))
    return rise > 0 if called == Call.HIGHER else rise < 0


def chance(state: Round, called: str) -> float:
    """That this call would cost no life. It is exact."""
    cards, against = unseen(state), state.standing
    if not (against and cards):
        return 1.0
    return len([card for card in cards if is_safe(called, card, against)]) / len(cards)


def _judged(state: Round, card: Card) -> Event:
    seat, against = state.turn, state.standing
    if against and not state.called:
        raise NotCalled(card, len(state.flipped) + 1)
    if card in JOKERS:
        return FreePass(seat, card)
    if not (against and state.called):
        return Opened(seat, card)
    if is_safe(state.called, card, against):
        return Right(seat, card, against)
    return Wrong(seat, card, against, state.lives[seat] - 1)


def _passed_on(state: Round) -> Round:
    return replace(state, turn=next_seat(state.turn, state.playing, state.seats), called=None)


def _with_survivor(state: Round) -> Round:
    is_won = state.picks_survivor and len(state.playing) == 1
    return replace(state, picked=state.turn) if is_won else state


def flip(state: Round, card: Card) -> tuple[Round, list[Event]]:
    check_flip(state, card)
    if is_unknown(card):  # the next call is made against it
        raise Ambiguous(card, len(state.flipped) + 1)
    event, lives = _judged(state, card), list(state.lives)
    if isinstance(event, Wrong):
        lives[state.turn] = event.lives
    standing = state.standing if card in JOKERS else card
    after = replace(state, lives=tuple(lives), standing=standing, flipped=(*state.flipped, card))
    if lives[state.turn] or state.picks_survivor:
        return _with_survivor(_passed_on(after)), [event]
    return replace(after, picked=state.turn), [event]


def leave(state: Round, seat: int) -> Round:
    after = replace(state, gone=(*state.gone, seat))
    return _with_survivor(_passed_on(after) if seat == state.turn else after)


def shuffle(state: Round) -> Round:
    """All but the standing card go back into the deck."""
    return replace(state, flipped=(state.standing,) if state.standing else ())
