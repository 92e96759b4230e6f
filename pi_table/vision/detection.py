"""What the camera tells the table. These values cross between processes, and need no OpenCV."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.deck.cards import Card


class Doubt(Enum):
    UNSURE = auto()
    TOGETHER = auto()  # it landed with another card
    REPEATED = auto()  # it was flipped before in this round
    MISSED = auto()  # it was covered before it lay still


@dataclass(frozen=True)
class DetectedFlip:
    """One flip. With a doubt, `card` is None."""

    t: float
    card: Card | None
    guesses: tuple[Card, ...]
    doubt: Doubt | None = None
    likely: tuple[Card, ...] = ()  # guesses that together are all but certain, if any are
    jpeg: bytes | None = field(default=None, repr=False, compare=False)
    face: int | None = field(default=None, compare=False)  # its picture's number, to teach it by
    learnt: bool = field(default=False, compare=False)  # a learnt deck vouches for its name
    # Its guesses are the jokers only for want of an index, as a court's or an ace's may be.
    may_be_any_picture: bool = field(default=False, compare=False)


class Cue(Enum):
    READY = auto()
    MOVING = auto()
    CLEAR_THE_ZONE = auto()
    DARK = auto()
    BLURRED = auto()
    FAR = auto()


class Zone(NamedTuple):
    """The part of the camera's picture where cards are flipped, in fractions of it."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1
