"""The places on a board that can be touched, on the kiosk and on a phone alike."""

from enum import StrEnum
from typing import NamedTuple


class SpotKind(StrEnum):
    CARD = "card"
    DON = "don"
    FIELD = "field"
    LIFE_UP = "life-up"
    LIFE_DOWN = "life-down"
    END = "end"


class Spot(NamedTuple):
    """
    >>> Spot(SpotKind.DON, 1, 3).name
    'don:1:3'
    >>> Spot.named("don:1:3").place
    3
    """

    kind: SpotKind
    of: int = 0  # a card's uid, or else a seat
    place: int = 0  # of a DON!! in its row, from 1

    @classmethod
    def named(cls, name: str) -> "Spot":
        kind, of, place = name.split(":")
        return cls(SpotKind(kind), int(of), int(place))

    @property
    def name(self) -> str:
        """How a page knows it."""
        return f"{self.kind}:{self.of}:{self.place}"


TABLE = Spot(SpotKind.FIELD)  # where a card is dropped to be played


def card_spot(uid: int) -> Spot:
    return Spot(SpotKind.CARD, uid)
