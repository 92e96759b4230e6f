"""Where things are printed on a card, and how to cut them out of a picture.

A card's `corners` are a 4 x 2 array, clockwise from the top left of the card as it is read.
"""

from typing import NamedTuple

import cv2
import numpy as np

WIDTH, HEIGHT = 420, 586  # the units of a place on a card
CORNERS = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32)
_NEXT = np.array([1, 2, 3, 0])  # for each corner or side
CARD_MM = np.array([63.0, 88.0])
PLAN_SCALE = 64 / 88  # pixels for each millimetre of a mat, as the surveyor sees it
# The band beside a card in which others may stick out from under it: pixels for each millimetre
# outwards, millimetres across and the rows that they make, and how far within the card it begins.
BAND_SCALE, BAND_WIDTH, BAND_ROWS, BAND_LEAD = 1.4, 104, 32, 14
CELL, FOUND_HEIGHT = 16, 48  # pixels: the finder's step, and the card that it sees best
OFFSET_UNIT = 40  # the outliner says how far a corner is off in this many units


class Part(NamedTuple):
    """A rectangle of a card, and the pixels for each unit that it is cut out with."""

    left: float
    top: float
    width: float
    height: float
    scale: float

    @property
    def size(self) -> tuple[int, int]:
        return round(self.width * self.scale), round(self.height * self.scale)

    @property
    def to_card(self) -> np.ndarray:
        step = 1 / self.scale
        return np.array(
            [(step, 0, self.left + step / 2), (0, step, self.top + step / 2), (0, 0, 1)]
        )

    def grown(self, pixels: int) -> "Part":
        by = pixels / self.scale
        return Part(
            self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by, self.scale
        )


WHOLE = Part(0, 0, WIDTH, HEIGHT, 1)
# Below the cost and power, which cards share, and above a publisher's watermark and the text.
ART = Part(36, 64, 352, 176, 0.25)
SURROUNDINGS = Part(-74.5, -98, 569, 782, 0.1125)
NUMBER = Part(307, 551.1, 73.1, 13.7, 1.75)


def to_picture(corners: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.getPerspectiveTransform(CORNERS, corners.astype(np.float32)))


def mapped(points: np.ndarray, transform: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float32), transform)[0])


def rectangle(at: np.ndarray, size: np.ndarray, degrees: float) -> np.ndarray:
    """Its corners, clockwise from its top left, when it is turned clockwise about its middle."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    upright = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    return np.asarray(upright @ np.array([(cos, sin), (-sin, cos)]) + at)


def both_ways(corners: np.ndarray) -> list[np.ndarray]:
    return [corners, corners[_NEXT][_NEXT]]


def middle_of(corners: np.ndarray) -> np.ndarray:
    return np.asarray(corners.sum(0) / 4)  # several times as quick as `mean`


def grown(corners: np.ndarray, times: float) -> np.ndarray:
    middle = middle_of(corners)
    return np.asarray(middle + (corners - middle) * times)


def area(corners: np.ndarray) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def height_of(corners: np.ndarray) -> float:
    return float(np.sqrt(area(corners) * HEIGHT / WIDTH))


def overlap(one: np.ndarray, other: np.ndarray) -> float:
    """The share of the smaller card that the other covers."""
    shared = cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0]
    return float(shared / max(1, min(area(one), area(other))))


def is_card_shaped(corners: np.ndarray) -> bool:
    """Whether a card, tilted by up to about 45 degrees, could have this outline."""
    if not np.isfinite(corners).all():
        return False
    sides = corners[_NEXT] - corners
    top, right, bottom, left = lengths = np.hypot(*sides.T) + 1e-6
    (x, y), (next_x, next_y) = sides.T / lengths, (sides.T / lengths)[:, _NEXT]
    return bool(
        (x * next_y - y * next_x).min() > 0.8
        and 0.48 < (top + bottom) / (left + right) < 1.05
        and 0.62 < top / bottom < 1.6
        and 0.62 < left / right < 1.6
    )


def filling(picture: np.ndarray) -> np.ndarray:
    """The corners of a card that is the whole picture."""
    height, width = picture.shape[:2]
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5


def is_cropped_to_a_card(picture: np.ndarray) -> bool:
    return bool(abs(picture.shape[1] / picture.shape[0] - WIDTH / HEIGHT) < 0.025)


class View:
    """A BGR picture with its halvings, so that a cut of any size is neither slow nor aliased."""

    def __init__(self, picture: np.ndarray) -> None:
        self.picture = picture
        self._levels = [picture]

    def level(self, shrink: float) -> tuple[np.ndarray, int]:
        """The halving to take a picture from that is so many times smaller, and its own shrink."""
        wanted = max(0, int(np.log2(max(shrink, 1e-3)) + 0.25))
        while len(self._levels) <= wanted and min(self._levels[-1].shape[:2]) >= 8:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        level = min(wanted, len(self._levels) - 1)
        return self._levels[level], 2**level

    def cut(self, corners: np.ndarray, part: Part) -> np.ndarray:
        source, shrink = self.level(height_of(corners) / HEIGHT / part.scale)
        return cv2.warpPerspective(
            source,
            to_picture(corners / shrink) @ part.to_card,
            part.size,
            flags=cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if part.scale >= 1 else cv2.INTER_LINEAR),
            borderMode=cv2.BORDER_REPLICATE,
        )

    def shrunk(self, pixels: int) -> tuple[np.ndarray, float]:
        """The picture with at most about so many pixels, and its scale."""
        height, width = self.picture.shape[:2]
        scale = min(1, (pixels / (height * width)) ** 0.5)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        source = self.level(0.5 / scale)[0]
        return cv2.resize(source, size, interpolation=cv2.INTER_AREA), scale


def grey(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def standardised(pieces: np.ndarray) -> np.ndarray:
    """A network's input, from pictures of shape (count, height, width, channels)."""
    planes = pieces.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes -= planes.mean((2, 3), keepdims=True)
    planes /= np.sqrt(np.square(planes).mean((1, 2, 3), keepdims=True)) + 2
    return planes
