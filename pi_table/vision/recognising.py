"""Finds a card that was seen before by its drawing, where it lay or a nudge away."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from pi_table.vision import crops
from pi_table.vision import thresholds as limit
from pi_table.vision.motion import WITHIN, drawing_of
from pi_table.vision.networks import Outline
from pi_table.vision.stills import Still

_WIDER = 1.5  # than the card, to search in
_SIZE = round(crops.CARD_SIZE[0] * _WIDER), round(crops.CARD_SIZE[1] * _WIDER)
_TURNS = [np.radians(way + off) for way in (0, 180) for off in (-16, -8, 0, 8, 16)]
_BLANK, _ROUGHLY_ALIKE = 0.003, 0.6
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 2e-3)


class Match(NamedTuple):
    likeness: float  # once aligned. It is 1 for the very same picture.
    outline: Outline


class Surroundings:
    """The picture around a place, turned a little each way."""

    def __init__(self, still: Still, place: Outline) -> None:
        self._places = [replace(place, angle=place.angle + turn) for turn in _TURNS]
        wide = (replace(p, width=p.width * _WIDER, height=p.height * _WIDER) for p in self._places)
        self._views = [drawing_of(still.cut(outline, _SIZE)) for outline in wide]

    def show(self, cards: Iterable[np.ndarray]) -> bool:
        return any(self.find(card).likeness > limit.SAME_PICTURE for card in cards)

    def find(self, card: np.ndarray) -> Match:
        """`card` is cut out, and grey."""
        drawing = drawing_of(card)[WITHIN]
        if drawing.std() < _BLANK:  # OpenCV finds a blank like anything
            return Match(0, self._places[0])
        scores = (cv2.matchTemplate(view, drawing, cv2.TM_CCOEFF_NORMED) for view in self._views)
        peaks = [cv2.minMaxLoc(score) for score in scores]
        best = int(np.argmax([likeness for _, likeness, _, _ in peaks]))
        (_, likeness, _, (x, y)), view, place = peaks[best], self._views[best], self._places[best]
        if likeness > _ROUGHLY_ALIKE:
            likeness = _aligned(drawing, view, x, y) or likeness
        off = (x, y) - (np.array(_SIZE) - drawing.shape[::-1]) / 2
        step = np.array([place.width, place.height]) * (1 + 2 * crops.CARD_MARGIN) / crops.CARD_SIZE
        return Match(likeness, replace(place, centre=place.centre + (off * step) @ place.axes))


def _aligned(drawing: np.ndarray, view: np.ndarray, x: int, y: int) -> float | None:
    warp = np.array([[1, 0, x], [0, 1, y]], np.float32)
    whole = np.ones(view.shape, np.uint8)
    try:
        return cv2.findTransformECC(drawing, view, warp, cv2.MOTION_AFFINE, _STEPS, whole, 1)[0]
    except cv2.error:  # it gives up on pictures that have nothing in common
        return None
