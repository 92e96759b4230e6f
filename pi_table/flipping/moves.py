"""What can be done to a round, and the changes that come of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from engine.deck.cards import Card
from pi_table.flipping.corrections import Correction
from pi_table.storage.journal import Status


@dataclass(frozen=True)
class Begin:
    """Draw the starter and shuffle, in one commit. An unfinished round is abandoned."""

    real_deck: bool = False
    players: Sequence[str] = ()  # the whole party, if none are given
    options: Mapping[str, Any] = field(default_factory=dict)
    staked: bool = True  # or it only decides who plays another game for the stake


@dataclass(frozen=True)
class Draw:
    """Flip the virtual deck's next card."""


@dataclass(frozen=True)
class FlipReal:
    """The rules may refuse it."""

    card: Card
    jpeg: bytes | None = None


@dataclass(frozen=True)
class Call:
    """The decision of the player in turn, before their flip."""

    call: str


@dataclass(frozen=True)
class Shuffle:
    """Gather the cards and go on, where the rules ask for that."""


@dataclass(frozen=True)
class Leave:
    """A round that would have one player left is abandoned."""

    seat: int


@dataclass(frozen=True)
class Return:
    """Take back a `Leave`, if no card has been flipped since."""

    seat: int


@dataclass(frozen=True)
class GoVirtual:
    """Shuffle the cards that a real deck should still hold, and go on with those."""


@dataclass(frozen=True)
class Rename:
    old: str
    new: str


@dataclass(frozen=True)
class Close:
    """End the round with no result."""

    status: Status


Move = (
    Begin
    | Draw
    | FlipReal
    | Call
    | Shuffle
    | Leave
    | Return
    | GoVirtual
    | Rename
    | Close
    | Correction
)


class Change(Enum):
    BEGAN = auto()
    FLIPPED = auto()
    CORRECTED = auto()
    WENT_VIRTUAL = auto()
    RENAMED = auto()
    CLOSED = auto()
    CALLED = auto()
    SHUFFLED = auto()
    LEFT = auto()
    RETURNED = auto()
