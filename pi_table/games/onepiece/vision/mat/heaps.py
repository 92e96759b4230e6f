"""Maps the heaps of cards that are not face up on the field: DON!!, given or not, and Life."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import CARD_MM, PLAN_SCALE
from pi_table.games.onepiece.vision.mat.bare import BareMat, levels
from pi_table.games.onepiece.vision.mat.survey import STEP
from pi_table.vision.networks import sigmoid

MOST_TUCKED = 10
# The mapper's planes. The first two sets each unfold into one that is twice as fine. The rims and
# the density are there only to help it learn.
COVER, RIMS, KINDS, DENSITY = slice(0, 4), slice(4, 8), slice(8, 11), slice(11, 14)
UNDER = slice(14, 15 + MOST_TUCKED)
_CELL, _FINE = 4, 2  # pixels of the plan, for each of those planes' own
_UNLIKE = np.r_[-1, np.linspace(0, 2, 255)].astype(np.float32)
_UNCOVERED, _SHADOW = 0.2, np.ones((5, 5), np.uint8)
_LEAST_HEAP = 0.5 * CARD_MM.prod() * (PLAN_SCALE / _FINE) ** 2
_SLACK = 9  # by which a heap may differ from its cards' size
_NECK = np.ones((9, 9), np.uint8)  # what is thinner than this is no part of a heap


def stacked(plan: np.ndarray, unlike: np.ndarray, face_up: np.ndarray) -> np.ndarray:
    return cv2.merge([plan, unlike, face_up])


def for_mapping(pictures: np.ndarray) -> np.ndarray:
    """The mapper's input, from `stacked` pictures. It is not shown the faces."""
    planes = np.empty((len(pictures), 5, *pictures.shape[1:3]), np.float32)
    for picture, into in zip(pictures, planes, strict=True):
        *colours, unlike, face_up = cv2.split(picture)
        shown = 1 - face_up.astype(np.float32)
        for n, colour in enumerate(map(levels, colours)):
            into[n] = (colour - colour.mean()) * 2 * shown
        into[3], into[4] = cv2.LUT(unlike, _UNLIKE) * shown, face_up
    return planes


def _unfolded(planes: np.ndarray) -> np.ndarray:
    _count, height, width = planes.shape
    return planes.reshape(2, 2, height, width).transpose(2, 0, 3, 1).reshape(height * 2, width * 2)


class HeapMap:
    """What the mapper makes of one part of the plan. Places are on the table."""

    def __init__(self, planes: np.ndarray, origin: np.ndarray, face_up: np.ndarray) -> None:
        self._origin, self._under = origin, planes[UNDER]
        self.cover = sigmoid(_unfolded(planes[COVER]))
        size = self.cover.shape[::-1]
        self._tall, self._wide, tucked = (cv2.resize(one, size) for one in sigmoid(planes[KINDS]))
        self._face_up = cv2.resize(face_up.astype(np.float32), size, interpolation=cv2.INTER_AREA)
        self._is_loose = (self._tall + self._wide > tucked) & (self.cover - self._face_up > 0.5)

    def _cells(self, places: np.ndarray, size: int = _FINE) -> np.ndarray:
        return np.asarray((places * PLAN_SCALE - self._origin + 0.5) / size - 0.5, np.float32)

    def tucked(self, middle: np.ndarray) -> np.ndarray:
        """The chance of each number of cards under the face-up one that lies there."""
        at = self._cells(middle, _CELL).tolist()
        odds = np.array([cv2.getRectSubPix(plane, (3, 3), at).mean() for plane in self._under])
        return np.asarray(np.exp(odds - odds.max()) / np.exp(odds - odds.max()).sum())

    def _loose(self, outline: np.ndarray) -> np.ndarray:
        within = np.zeros(self.cover.shape, np.uint8)
        cv2.fillConvexPoly(within, np.round(self._cells(outline)).astype(np.int32), (1,))
        return np.asarray(within & self._is_loose)

    def _outlines(self, cells: np.ndarray) -> list[np.ndarray]:
        cells = cv2.morphologyEx(cells, cv2.MORPH_OPEN, _NECK)
        rims = cv2.findContours(cells, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = (cv2.minAreaRect(rim) for rim in rims if cv2.contourArea(rim) > _LEAST_HEAP)
        return [
            ((cv2.boxPoints(box) + 0.5) * _FINE - 0.5 + self._origin) / PLAN_SCALE for box in boxes
        ]

    def heaps(self, outline: np.ndarray) -> list[np.ndarray]:
        """The corners of each heap within an outline."""
        return self._outlines(self._loose(outline))

    def fans(self, row: np.ndarray, is_wide: bool) -> list[np.ndarray]:
        """The heaps in a row whose cards are wide in the plan, or else those whose cards are tall.

        Where the mapper cannot tell, a heap's depth across the row does.
        """
        loose, across = self._loose(row), int(np.ptp(row, axis=0).argmax())
        depths = loose.sum(across, keepdims=True) * _FINE / PLAN_SCALE
        as_long, as_short = (abs(depths - side - 2) < _SLACK for side in CARD_MM[::-1])
        wide_by_depth = np.subtract(as_short, as_long, dtype=float) * (-1 if across else 1)
        wide = cv2.blur((self._wide - self._tall + wide_by_depth) * loose, (31, 31)) > 0
        return self._outlines(loose & (wide == is_wide))

    def along(self, start: np.ndarray, way: np.ndarray, length: int) -> np.ndarray:
        """For each millimetre of a line, the shares across it that are: covered, face up, loose."""
        aside = np.linspace(-20, 20, 7)[:, None] * way[::-1] * (-1, 1)
        x, y = cv2.split(self._cells(start + np.arange(length)[:, None, None] * way + aside))
        planes = self.cover, self._face_up, self._is_loose.astype(np.float32)
        return np.array([cv2.remap(one, x, y, cv2.INTER_LINEAR).mean(1) for one in planes])


class HeapMapper:
    """Looks at the part of the plan round one outline."""

    def __init__(self, network: Any, corners: np.ndarray, in_view: np.ndarray) -> None:
        steps = corners * PLAN_SCALE / STEP
        low, high = (
            (end * STEP).clip(0, in_view.shape[::-1]).astype(int)
            for end in (np.floor(steps.min(0)), np.ceil(steps.max(0)))
        )
        self._network, self._origin = network, low
        self._part = np.s_[low[1] : high[1], low[0] : high[0]]
        self._in_view = np.ascontiguousarray(in_view[self._part])
        self._bare = BareMat((*self._in_view.shape, 3))

    def _mask(self, outlines: Iterable[np.ndarray]) -> np.ndarray:
        mask = np.zeros_like(self._in_view)
        for corners in outlines:
            points = np.round((corners * PLAN_SCALE - self._origin) * 16).astype(np.int32)
            cv2.fillConvexPoly(mask, points, (1,), cv2.LINE_8, 4)
        return mask

    def keep_as_bare(self, outline: np.ndarray, but: Iterable[np.ndarray] = ()) -> None:
        """No card lay within this outline, when it was last mapped."""
        self._bare.learn(self._mask([outline]) & (1 - self._mask(but)) & (1 - self._bare.known))

    def map(self, plan: np.ndarray, face_up: Iterable[np.ndarray], arms: np.ndarray) -> HeapMap:
        """`face_up` are the corners of cards, and `arms` the pixels that they hide."""
        picture, faces = np.ascontiguousarray(plan[self._part]), self._mask(face_up)
        unlike = self._bare.compare(picture) * self._in_view + (1 - self._in_view)
        shown = for_mapping(stacked(picture, unlike, faces)[None])
        found = HeapMap(self._network.run(None, {"pictures": shown})[0][0], self._origin, faces)
        uncovered = cv2.erode((found.cover < _UNCOVERED).astype(np.uint8), _SHADOW)
        uncovered = cv2.resize(uncovered, faces.shape[::-1], interpolation=cv2.INTER_NEAREST)
        self._bare.learn(uncovered & (1 - arms[self._part]))
        return found
