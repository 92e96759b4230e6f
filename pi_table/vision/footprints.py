"""Finds a card by the change that it made to the picture, which needs nothing of its design."""

from functools import cached_property

import cv2
import numpy as np

from pi_table.vision import thresholds as limit
from pi_table.vision.networks import Outline
from pi_table.vision.stills import Still, change_around

# In the pixels of the search.
_HEIGHT, _SIDE = 48, 128  # of a card, and of the square around it
_EDGE, _BEYOND, _SLACK = 3, 8, 13  # added to a card's width and height
_BESIDE_MOTION = np.ones((17, 17), np.uint8)
_MIDDLE = (_SIDE - 1) / 2
_STEP = 5  # degrees


class Footprint:
    """The place for a card like `near` that takes in most of the change. Areas are in cards."""

    def __init__(self, before: Still, after: Still, near: Outline) -> None:
        self.before, self._near, self._pixel = before, near, near.height / _HEIGHT
        self._width = round(near.width / self._pixel)
        self._changed, self._moved, self._moving = (
            cv2.resize(marks.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
            for marks in change_around(near.centre, _SIDE * self._pixel, _SIDE * 2, before, after)
        )

    @property
    def change(self) -> float:
        return self._area(self._changed)

    @property
    def change_on_near(self) -> float:
        """Its edge included, which may be all that shows of a pale card."""
        return self._area(self._changed * self._mask(self._near, _EDGE))

    @cached_property
    def outline(self) -> Outline:
        fits = (self._fit(degrees) for degrees in range(0, 180, _STEP))
        return max(fits, key=lambda fit: fit[0])[1]

    @cached_property
    def moving(self) -> float:
        """The motion within its outline."""
        return self._area(self._moving * self._mask(self.outline, 0))

    @cached_property
    def outside(self) -> float:
        """The change beyond its outline. What lies close to motion may be the middle of a hand."""
        clear = cv2.dilate(self._moved + self._moving, _BESIDE_MOTION) == 0
        return self._area(self._changed * clear * (1 - self._mask(self.outline, _SLACK)))

    @property
    def edged(self) -> float:
        """The share of its outline along which a line has come or gone."""
        corners = self._corners(self.outline, 0)
        rim = np.linspace(corners, np.roll(corners, 1, axis=0), 20)
        x, y = np.rint(rim).astype(int).clip(0, _SIDE - 1).T
        return float((cv2.dilate(self._changed, np.ones((3, 3), np.uint8))[y, x] > 0.4).mean())

    @property
    def is_a_cards(self) -> bool:
        """Its edges must bear out one that motion touches, or that is larger than the others.

        Fingers may lie still while their arm sways.
        """
        if self.moving > limit.UNCHANGED:
            fits = self.outside < limit.BEYOND_A_FOOTPRINT and self.moving < limit.PARTLY_MOVING
            return fits and self.edged > limit.MOSTLY_EDGED
        edged = self.edged > limit.EDGED_ALL_ROUND
        return self.outside < (limit.AN_ARM if edged else limit.BEYOND_A_FOOTPRINT)

    @property
    def is_untouched(self) -> bool:
        return self.moving + self.outside < limit.NO_HAND

    def lies_within(self, reach: float, other: Outline) -> bool:
        """Of that card's middle, in heights of a card."""
        return bool(np.hypot(*(self.outline.centre - other.centre)) < self.outline.height * reach)

    def _area(self, marks: np.ndarray) -> float:
        return float(marks.sum()) / (self._width * _HEIGHT)

    def _corners(self, card: Outline, margin: int) -> np.ndarray:
        centre = (card.centre - self._near.centre) / self._pixel + _MIDDLE
        sides = self._width + margin, _HEIGHT + margin
        return Outline(centre, *sides, card.angle, 1).corners

    def _mask(self, card: Outline, margin: int) -> np.ndarray:
        corners = np.rint(self._corners(card, margin)).astype(np.int32)
        return cv2.fillConvexPoly(np.zeros_like(self._changed), corners, (1,))

    def _fit(self, degrees: float) -> tuple[float, Outline]:
        """Change counts most along the card's edge, and against it just beyond."""
        turn = cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), degrees - 90, 1)
        upright, near = cv2.warpAffine(self._changed, turn, (_SIDE, _SIDE)), self._near

        def held(margin: int) -> np.ndarray:
            box = (self._width + margin) | 1, (_HEIGHT + margin) | 1
            return cv2.boxFilter(upright, -1, box, normalize=False, borderType=cv2.BORDER_CONSTANT)

        _, score, _, (x, y) = cv2.minMaxLoc(2 * held(_EDGE) - (held(-_EDGE) + held(_BEYOND)) / 2)
        centre = near.centre + (cv2.invertAffineTransform(turn) @ (x, y, 1) - _MIDDLE) * self._pixel
        return score, Outline(centre, near.width, near.height, np.radians(degrees), 1)
