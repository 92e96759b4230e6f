"""Small copies of the picture at a rest, and the lines in which two of them differ."""

from typing import NamedTuple

import cv2
import numpy as np

from pi_table.vision import crops
from pi_table.vision.networks import Outline

_AREA = 480 * 270
_FAINTEST_LINE, _ABOVE_THE_GRAIN = 0.03, 6
_NEAR_MOTION = np.ones((9, 9), np.uint8)


class Still:
    """Given two frames in a row, it can tell what lay still from what moved."""

    def __init__(self, *frames: np.ndarray) -> None:
        height, width = self.shape = frames[0].shape[:2]
        self._scale = min(1, (_AREA / (width * height)) ** 0.5)
        size = max(1, round(width * self._scale)), max(1, round(height * self._scale))
        greys = (cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) for frame in frames)
        self._greys = [cv2.resize(grey, size, interpolation=cv2.INTER_AREA) for grey in greys]

    def cut(
        self, place: Outline, size: tuple[int, int] = crops.CARD_SIZE, frame: int = -1
    ) -> np.ndarray:
        """In grey. `place` is in the pixels of a whole frame."""
        centre = (place.centre + 0.5) * self._scale - 0.5
        sides = place.width * self._scale, place.height * self._scale
        return crops.cut_card(self._greys[frame], centre, *sides, place.angle, size)


class Change(NamedTuple):
    lines: np.ndarray  # those that have come or gone for good, clear of any motion
    moved: np.ndarray  # in the earlier still
    moving: np.ndarray  # in the later one


def change_around(centre: np.ndarray, reach: float, side: int, *stills: Still) -> Change:
    """From one still to another, in a square `reach` pixels across, which is scaled to `side`."""
    across = reach / (1 + 2 * crops.CARD_MARGIN)
    square = Outline(centre, across, across, np.pi / 2, 1)
    then, now = ([s.cut(square, (side, side), n) + np.float32(1) for n in (0, 1)] for s in stills)
    stirs = [_lines(*pair) / 2 for pair in (then, now)]
    moved, moving = (cv2.dilate(_above(_grain(stir), stir), _NEAR_MOTION) for stir in stirs)
    lines = np.minimum(_lines(then[0], now[0]), _lines(then[1], now[1]))
    # After a jolt most of a patterned cloth has changed, which is no grain.
    most_grain = 4 * max(map(_grain, stirs)) + _FAINTEST_LINE / _ABOVE_THE_GRAIN
    changed = _above(min(_grain(lines), most_grain), lines)
    x, y = ((np.arange(side) / side - 0.5) * reach + middle for middle in centre)
    height, width = stills[0].shape
    beyond_the_frame = np.logical_or.outer((y < 0) | (y > height), (x < 0) | (x > width))
    clear = np.max([moved, moving, beyond_the_frame], axis=0) == 0
    return Change(changed * clear, moved, moving)


def _lines(then: np.ndarray, now: np.ndarray) -> np.ndarray:
    """How strong a line has come or gone at each point, once each row is lit alike."""
    relit = then * np.median(now[:, ::4] / then[:, ::4], axis=1, keepdims=True)
    change = cv2.log(now + 16) - cv2.log(relit + 16)
    return np.asarray(np.abs(cv2.blur(change, (3, 3)) - cv2.blur(change, (7, 7))))


def _grain(lines: np.ndarray) -> float:
    return float(np.median(lines[::3, ::3]))


def _above(grain: float, lines: np.ndarray) -> np.ndarray:
    return (lines > max(_FAINTEST_LINE, grain * _ABOVE_THE_GRAIN)).astype(np.uint8)
