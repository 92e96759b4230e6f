"""Tells that cards have left a pile whose backs have art: the top card's picture moves inwards."""

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import CARD_MM, grey
from pi_table.games.onepiece.vision.mat.counting import Fan, Line
from pi_table.games.onepiece.vision.mat.field import Look
from pi_table.games.onepiece.vision.mat.strips import NARROWEST

_INSET, _FURTHEST = 5, 70  # millimetres
_PLAIN = 6  # grey levels of spread in a back with no art
_THE_SAME, _CLEARLY = 0.62, 0.2  # a correlation, and its lead


def _picture(look: Look, line: Line, near: int, far: int, width: int) -> np.ndarray:
    """A pixel for each millimetre."""
    cut = look.plane.cut(look.view, line.band(near, far, width), (far - near, width))
    return cv2.GaussianBlur(grey(cut), (0, 0), 1.2)


class PileEnd:
    """Either end of a pile may be its top. `line` goes inwards from it."""

    def __init__(self, look: Look, line: Line) -> None:
        self.line = line
        short, long = CARD_MM.astype(int).tolist()
        self._card = _picture(look, line, _INSET, short - _INSET, long - 2 * _INSET)

    def receded(self, look: Look) -> int:
        """By how many millimetres, if that shows."""
        if self._card.std() < _PLAIN:
            return 0
        short, long = CARD_MM.astype(int).tolist()
        band = _picture(look, self.line, 0, short + _FURTHEST, long)
        fits = cv2.matchTemplate(band, self._card, cv2.TM_CCOEFF_NORMED).max(0)
        in_place = fits[: _INSET + int(NARROWEST)].max()
        is_clear = fits.max() > max(_THE_SAME, in_place + _CLEARLY)
        return int(fits.argmax()) - _INSET if is_clear else 0


def ends_of(look: Look, fan: Fan) -> list[PileEnd]:
    lowest = Line(fan.line.at(fan.reach).start, -fan.line.way)
    return [PileEnd(look, fan.line.at(-CARD_MM[0])), PileEnd(look, lowest)]
