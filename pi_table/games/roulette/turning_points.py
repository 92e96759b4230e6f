"""The flips that swung a round most, for whoever was picked in the end."""

from collections.abc import Sequence
from typing import NamedTuple

_LEAST_SWING = 0.025  # the chances are sampled, and a smaller swing may be the sampling's own


class TurningPoint(NamedTuple):
    flip: int  # from 0
    before: float
    after: float

    @property
    def swing(self) -> float:
        return abs(self.after - self.before)


def turning_points(chances: Sequence[float], count: int = 3) -> list[TurningPoint]:
    """In the order of play. `chances` are the picked player's, before each flip.

    >>> turning_points([0.25, 0.26, 0.5, 0.49, 0.3], count=2)
    [TurningPoint(flip=1, before=0.26, after=0.5), TurningPoint(flip=3, before=0.49, after=0.3)]
    >>> turning_points([0.128, 0.137, 0.131])
    []
    """
    points = [TurningPoint(flip, *chances[flip : flip + 2]) for flip in range(len(chances) - 1)]
    swings = sorted(points, key=lambda point: -point.swing)[:count]
    return sorted(point for point in swings if point.swing >= _LEAST_SWING)
