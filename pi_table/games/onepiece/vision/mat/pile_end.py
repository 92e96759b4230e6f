"""Tells that cards have left a pile: the top card's art moves inwards, or a strip of mat shows."""

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import CARD_MM
from pi_table.games.onepiece.vision.mat.bare import levels
from pi_table.games.onepiece.vision.mat.counting import Fan, Line
from pi_table.games.onepiece.vision.mat.field import Look
from pi_table.games.onepiece.vision.mat.strips import NARROWEST

_INSET, _FURTHEST = 5, 70  # millimetres
_IN_PLACE = _INSET + int(NARROWEST)
_PLAIN = 6  # levels of spread in every colour of a back with no art
_THE_SAME, _CLEARLY = 0.62, 0.2  # a correlation, and its lead
_OUTSIDE, _ROUGH_END = 20, 16  # millimetres of mat that are watched too, and that an end may be off
_FAINTEST, _STANDS_OUT = 0.04, 2.5  # of the logarithm of a colour, and times the usual change
_LONGEST_STRIP = 45


def _picture(look: Look, line: Line, near: int, far: int, width: int) -> np.ndarray:
    """A pixel for each millimetre."""
    cut = look.plane.cut(look.view, line.band(near, far, width), (far - near, width))
    return cv2.GaussianBlur(cut, (0, 0), 1.2)


def _surroundings(look: Look, line: Line) -> np.ndarray:
    """The logarithms of the colours from the mat to well inside, a column for each millimetre."""
    band = line.band(-_OUTSIDE, _FURTHEST + _OUTSIDE, CARD_MM[1] - 4 * _INSET)
    cut = look.plane.cut(look.view, band, (_FURTHEST + 2 * _OUTSIDE, 60))
    return cv2.blur(levels(cut), (3, 5))


class PileEnd:
    """Either end of a pile may be its top. `line` goes inwards from it."""

    def __init__(self, look: Look, line: Line) -> None:
        self.line = line
        short, long = CARD_MM.astype(int).tolist()
        self._card = _picture(look, line, _INSET, short - _INSET, long - 2 * _INSET)
        self._around = _surroundings(look, line)

    def receded(self, look: Look) -> int:
        """By how many millimetres, if that shows."""
        return self._by_art(look) or self._by_strip(look)

    def _by_strip(self, look: Look) -> int:
        """One strip at the very end has changed, and nothing on either side of it."""
        change = _surroundings(look, self.line) - self._around
        change -= np.median(change[::4, ::4], (0, 1))  # the light's
        columns = np.median(np.abs(change).max(2), 0)
        least = max(_FAINTEST, _STANDS_OUT * np.median(columns), columns.max() / 4)
        changed = np.flatnonzero(columns > least)
        runs = np.split(changed, np.flatnonzero(np.diff(changed) > 2) + 1)
        strips = [run - _OUTSIDE for run in runs if len(run) > NARROWEST + 2]  # a seam is thinner
        if len(strips) != 1 or len(strips[0]) > _LONGEST_STRIP:
            return 0
        return int(strips[0][-1]) if -NARROWEST <= strips[0][0] < _ROUGH_END else 0

    def _fits(self, look: Look, line: Line) -> np.ndarray:
        """How well the top card's art fits at each millimetre inwards. Plain sleeves fit nowhere."""
        if self._card.std((0, 1)).max() < _PLAIN:
            return np.zeros(_FURTHEST)
        short, long = CARD_MM.astype(int).tolist()
        band = _picture(look, line, 0, short + _FURTHEST, long)
        return np.asarray(cv2.matchTemplate(band, self._card, cv2.TM_CCOEFF_NORMED).max(0))

    def _by_art(self, look: Look) -> int:
        fits = self._fits(look, self.line)
        is_clear = fits.max() > max(_THE_SAME, fits[:_IN_PLACE].max() + _CLEARLY)
        return int(fits.argmax()) - _INSET if is_clear else 0

    def slid_by(self, look: Look, slide: np.ndarray) -> "PileEnd | None":
        """The same end, if its art shows that it has only slid with the mat."""
        line = Line(self.line.start + slide, self.line.way)
        fits = self._fits(look, line)
        has_slid = fits.argmax() < _IN_PLACE and fits.max() > _THE_SAME
        return PileEnd(look, line) if has_slid else None


def ends_of(look: Look, fan: Fan) -> list[PileEnd]:
    lowest = Line(fan.line.at(fan.reach).start, -fan.line.way)
    return [PileEnd(look, fan.line.at(-CARD_MM[0])), PileEnd(look, lowest)]
