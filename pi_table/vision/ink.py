"""Parts a card's ink from its paper, whatever their colours, and finds the marks in its corners."""

import weakref
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pi_table.vision import crops
from pi_table.vision.networks import Outline

WIDTH, HEIGHT = 180, 252  # of the straightened card, without a margin
_FAINTEST = 0.14  # of the paper's brightness: less contrast than this is grain
_SMALLEST_MARK = 7
_SPARSEST = 0.12  # of its box: less is a line round a corner
_LARGEST_MARK = (WIDTH * 0.55, HEIGHT * 0.42)
_CORNER = (WIDTH * 0.2, HEIGHT * 0.16)  # where a corner's first mark begins
_VIVID = 0.3  # between a pixel's strongest and weakest channel, with the paper at 1
_FLESH = 0.55
_PALER = 1.25


@dataclass(frozen=True)
class Mark:
    """A letter, a pip or another patch of ink, in a `Corner`'s pixels."""

    left: int
    top: int
    right: int
    bottom: int
    labels: tuple[int, ...]

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> np.ndarray:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    def joined(self, other: "Mark") -> "Mark":
        starts = min(self.left, other.left), min(self.top, other.top)
        ends = max(self.right, other.right), max(self.bottom, other.bottom)
        return Mark(*starts, *ends, self.labels + other.labels)


class Print:
    """What is printed on one card."""

    def __init__(self, picture: np.ndarray, outline: Outline) -> None:
        self.outline, self._picture, whole = outline, picture, 1 + 2 * crops.CARD_MARGIN
        sides = outline.width / whole, outline.height / whole
        card = crops.cut_card(picture, outline.centre, *sides, outline.angle, (WIDTH, HEIGHT))
        rim = np.ones((HEIGHT, WIDTH), bool)
        rim[22:-22, 18:-18] = False
        self.paper = np.median(card[rim][::5], axis=0).astype(np.float32)
        self.card = card
        blue, green, red = cv2.split(cv2.absdiff(card, np.array([*self.paper, 0.0])))
        self.strength = cv2.max(cv2.max(blue, green), red)

    @cached_property
    def _parts(self) -> tuple[np.ndarray, np.ndarray]:
        level = cv2.threshold(self.strength, 0, 255, cv2.THRESH_OTSU)[0]
        inked = (self.strength > max(level, self.paper.max() * _FAINTEST)).astype(np.uint8)
        inked &= _within_the_paper(inked)
        _count, labels, boxes, _middles = cv2.connectedComponentsWithStats(inked)
        return labels, boxes

    @property
    def inked(self) -> np.ndarray:
        return (self._parts[0] > 0).astype(np.uint8)

    def ink_of(self, pixels: np.ndarray) -> np.ndarray:
        """Their blue, green and red, with white at 1. Paper darker than its ink is not white."""
        colour, paper = np.median(pixels, axis=0) + 8, self.paper + 8
        is_white = (colour < paper * _PALER).all()
        return np.asarray(colour / (paper if is_white else max(colour.max(), paper.max())))

    @property
    def inked_share(self) -> float:
        return float((self._parts[0][12:-12, 10:-10] > 0).mean())

    @property
    def is_stencilled(self) -> bool:
        """Whether its ink is only the table showing through, as in a letter printed on the cloth."""
        wide = self.outline.cut(self._picture)
        around = np.concatenate([wide[0], wide[-1], wide[:, 0], wide[:, -1]]).astype(int)
        ink = self.card[12:-12, 10:-10][self._parts[0][12:-12, 10:-10] > 0]
        if not ink.size:
            return False
        gaps = np.abs(around - np.median(ink[::7], axis=0)).max(1)
        return bool(np.median(gaps) < self.paper.max() * _FAINTEST)

    @cached_property
    def vivid(self) -> np.ndarray:
        """Where the ink has a colour, once the light's own is divided out. Flesh has none."""
        tint = (cv2.blur(self.card, (3, 3)) + np.float32(8)) / (self.paper + 8)
        blue, green, red = cv2.split(tint)
        spread = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
        warmth = red - blue
        flesh = (spread < _FLESH) & (green - blue > warmth * 0.2) & (red - green > warmth * 0.3)
        return np.asarray((spread > _VIVID) & ~(flesh & (warmth > 0)))

    @cached_property
    def corners(self) -> list["Corner"]:
        """Top left and its opposite, then top right and its opposite."""
        return [Corner(self, turned, right) for right in (False, True) for turned in (False, True)]


class Corner:
    """The card, turned and mirrored so that one corner is at the top left."""

    def __init__(self, card: Print, turned: bool, on_the_right: bool) -> None:
        self.card = weakref.proxy(card)  # or the two would keep each other, and a whole frame
        self.on_the_right = on_the_right
        self._steps = -1 if turned != on_the_right else 1, -1 if turned else 1
        self.marks = []
        for label, (x, y, width, height, area) in enumerate(card._parts[1].tolist()):
            x = x if self._steps[0] > 0 else WIDTH - x - width
            y = y if self._steps[1] > 0 else HEIGHT - y - height
            sized = _SMALLEST_MARK <= height < _LARGEST_MARK[1] and width < _LARGEST_MARK[0]
            if label and sized and area > width * height * _SPARSEST:
                self.marks.append(Mark(x, y, x + width, y + height, (label,)))

    @cached_property
    def first(self) -> Mark | None:
        near = [m for m in self.marks if m.left < _CORNER[0] and m.top < _CORNER[1]]
        return min(near, key=lambda mark: mark.left + mark.top, default=None)

    def under(self, mark: Mark, gap: float = 1.2) -> Mark | None:
        """The next mark down, no more than `gap` of this one's heights away."""
        below = [
            other
            for other in self.marks
            if other.top > mark.top
            and -0.2 < (other.top - mark.bottom) / min(mark.height, mark.width * 1.6) < gap
            and abs(other.middle[0] - mark.middle[0]) < max(mark.width, other.width) * 0.6
        ]
        return min(below, key=lambda other: other.top, default=None)

    def beside(self, mark: Mark) -> Mark | None:
        """The next mark along the row."""
        row = [
            other
            for other in self.marks
            if other.middle[0] > mark.right
            and abs(other.middle[1] - mark.middle[1]) < mark.height * 0.35
        ]
        return min(row, key=lambda other: other.left, default=None)

    def piece(self, plane: np.ndarray, mark: Mark) -> np.ndarray:
        """A mark's box of one of the card's planes, as it reads when this corner is uppermost."""
        part = plane[:: self._steps[1], :: self._steps[0]]
        part = part[mark.top : mark.bottom, mark.left : mark.right]
        return np.ascontiguousarray(part[:, ::-1] if self.on_the_right else part)

    def shape(self, mark: Mark) -> np.ndarray:
        return np.isin(self.piece(self.card._parts[0], mark), mark.labels)

    def cover(self, mark: Mark) -> np.ndarray:
        """How fully each pixel of a mark is inked, which keeps a small letter's shape."""
        shape, strength = self.shape(mark), self.piece(self.card.strength, mark)
        around = cv2.dilate(shape.astype(np.uint8), np.ones((3, 3), np.uint8))
        return np.asarray((strength / np.percentile(strength[shape], 70)).clip(0, 1) * around)

    def ink(self, mark: Mark) -> np.ndarray:
        return np.asarray(self.card.ink_of(self.piece(self.card.card, mark)[self.shape(mark)]))

    def in_picture(self, points: np.ndarray) -> np.ndarray:
        outline = self.card.outline
        places = (points / (WIDTH, HEIGHT) - 0.5) * self._steps * (outline.width, outline.height)
        return np.asarray(outline.centre + places @ outline.axes)


def _within_the_paper(inked: np.ndarray) -> np.ndarray:
    """An outline takes in slivers of the table, which would join the ink that lies near them."""
    blanks = cv2.findContours(1 - inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    large = [blank for blank in blanks if cv2.contourArea(blank) > inked.size * 0.02]
    paper = np.zeros_like(inked)
    if large:
        cv2.fillConvexPoly(paper, cv2.convexHull(np.concatenate(large)), (1,))
    return cv2.erode(paper, np.ones((5, 5), np.uint8), borderValue=(0,))
