"""Finds the cards in a plan by their shape alone: the uncovered ones, and each side that shows."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import (
    CARD_MM,
    PLAN_SCALE,
    middle_of,
    rectangle,
    standardised,
)
from pi_table.vision.networks import network, sigmoid

WAYS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])  # up, right, down and left
LIKELY = 0.5
STEP = 16  # pixels: a plan's sides are multiples of it
_FAINT_CARD, _FAINT_EDGE = 0.15, 0.4
_ROUND = np.array([-1, 0, 1])
_SAME_LINE, _SAME_MIDDLE = 3.5, 14  # across an edge, and along it
_ON_ITS_EDGE = 4.5  # as far as a rough side may be from it


class Edge(NamedTuple):
    """A side of a card, which may be all that shows of it."""

    at: np.ndarray  # its middle
    facing: int  # the nearest of WAYS
    slant: float  # degrees clockwise from that
    is_long: bool
    chance: float

    @property
    def outward(self) -> np.ndarray:
        turn = math.radians(self.facing * 90 + self.slant)
        return np.array([math.sin(turn), -math.cos(turn)])

    @property
    def middle(self) -> np.ndarray:
        """That of its card."""
        return np.asarray(self.at - self.outward * CARD_MM[0 if self.is_long else 1] / 2)

    @property
    def is_of_wide_card(self) -> bool:
        return self.is_long == (self.facing % 2 == 0)


class Shape(NamedTuple):
    """A card whose corners are known, though not which way up it is."""

    corners: np.ndarray  # clockwise, from one end of a short side
    is_wide: bool  # in the plan
    chance: float
    edges: tuple[Edge, ...]

    @property
    def middle(self) -> np.ndarray:
        return middle_of(self.corners)

    @property
    def is_plainly_a_card(self) -> bool:
        """A piece of an arm may be likely too, but it has few edges."""
        return self.chance > LIKELY and len(self.edges) >= 3


def _peaks(odds: np.ndarray, room: tuple[int, int], least: float) -> np.ndarray:
    """Their rows and their columns, the highest first."""
    is_peak = odds >= cv2.dilate(odds, np.ones(room, np.uint8)).clip(np.log(least / (1 - least)))
    peaks = np.argwhere(is_peak[1:-1, 1:-1]).T + 1
    return np.asarray(peaks[:, np.argsort(-odds[tuple(peaks)], kind="stable")])


def _within(places: np.ndarray, distance: float) -> np.ndarray:
    """For each two of them."""
    return np.asarray(np.square(places[:, None] - places).sum(2) < distance**2)


def _edges(planes: np.ndarray) -> Iterator[Edge]:
    _count, height, width = planes.shape
    fine = planes[:16].reshape(4, 2, 2, height, width).transpose(0, 3, 1, 4, 2)
    for facing, odds in enumerate(fine.reshape(4, height * 2, width * 2)):
        rows, columns = _peaks(odds, (3, 9) if facing % 2 == 0 else (9, 3), _FAINT_EDGE)
        near = sigmoid(odds[rows[:, None, None] + _ROUND[:, None], columns[:, None, None] + _ROUND])
        leans = np.c_[near.sum(1) @ _ROUND, near.sum(2) @ _ROUND] / near.sum((1, 2))[:, None]
        places = ((np.c_[columns, rows] + leans) * 2 + 0.5) / PLAN_SCALE
        long, slants = planes[[22 + facing, 26 + facing]][:, rows // 2, columns // 2]
        found: list[Edge] = []
        for n, at in enumerate(places.tolist()):
            if all(abs(_beyond(one, at)) >= _SAME_LINE for one in found):
                slant, chance = math.degrees(slants[n] / 4), float(near[n, 1, 1])
                found.append(Edge(places[n], facing, slant, bool(long[n] > 0), chance))
        yield from found


def _beyond(edge: Edge, place: list[float]) -> float:
    """How far a place is outside an edge, or infinity if it is not near. Arrays would be slow."""
    (x, y), turn = edge.at.tolist(), math.radians(edge.facing * 90 + edge.slant)
    right, down = place[0] - x, place[1] - y
    is_near = math.hypot(right, down) < _SAME_MIDDLE
    return right * math.sin(turn) - down * math.cos(turn) if is_near else math.inf


def _shape(
    at: np.ndarray, size: np.ndarray, slant: float, chance: float, edges: list[Edge]
) -> Shape:
    """A rough card, with each side moved on to the edge that was found there."""
    corners, own = rectangle(at, size, slant), []
    for facing in range(4):
        first, second = corners[facing], corners[(facing + 1) % 4]
        middle = ((first + second) / 2).tolist()
        offs = [(_beyond(one, middle), one) for one in edges if one.facing == facing]
        off, edge = min(offs, key=lambda pair: abs(pair[0]), default=(math.inf, None))
        if edge and abs(off) < _ON_ITS_EDGE:
            own.append(edge)
            first -= (shift := edge.outward * off)
            second -= shift
    is_wide = bool(size[0] > size[1])
    return Shape(corners[[1, 2, 3, 0]] if is_wide else corners, is_wide, chance, tuple(own))


def _uncovered(planes: np.ndarray, edges: list[Edge]) -> Iterator[Shape]:
    for row, column in _peaks(planes[16], (7, 7), _FAINT_CARD).T:
        odds, right, down, across, along, slant = planes[16:22, row, column]
        at = (np.array([column, row]) * 4 + 1.5 + np.array([right, down]) * 8) / PLAN_SCALE
        size = np.exp(np.array([across, along]) / 4) * np.sqrt(CARD_MM.prod())
        yield _shape(at, size, np.degrees(slant / 4), float(sigmoid(odds)), edges)


def _overlapped(edges: list[Edge]) -> Iterator[Shape]:
    """Where two sides agree on a card that lies partly under another."""
    middles, taken = np.array([edge.middle for edge in edges]).reshape(-1, 2), set[int]()
    for first, second in np.argwhere(np.triu(_within(middles, 7), 1)).tolist():
        one, other = edges[first], edges[second]
        if (
            one.facing != other.facing
            and one.is_of_wide_card == other.is_of_wide_card
            and taken.isdisjoint((first, second))
        ):
            taken |= {first, second}
            size = CARD_MM[::-1] if one.is_of_wide_card else CARD_MM
            at = (middles[first] + middles[second]) / 2
            yield _shape(at, size, (one.slant + other.slant) / 2, 0, edges)


def _without(edges: list[Edge], taken: list[Edge]) -> list[Edge]:
    gone = set(map(id, taken))
    return [edge for edge in edges if id(edge) not in gone]


class Surveyor:
    def __init__(self) -> None:
        self._network = network("onepiece/surveyor")

    def survey(self, plan: np.ndarray) -> list[Shape]:
        """The likeliest come first."""
        planes = self._network.run(None, {"pictures": standardised(plan[None])})[0][0]
        edges = list(_edges(planes))
        shapes = list(_uncovered(planes, edges))
        spare = _without(edges, [edge for shape in shapes for edge in shape.edges])
        return [*shapes, *_overlapped(spare)]
