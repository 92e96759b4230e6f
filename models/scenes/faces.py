"""Card faces as pictures, with the places of their corner indices."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

BACK = "back"
JOKERS = ("BJ", "CJ")
PRINTED_DECK = Path(__file__).with_name("deck")  # a real deck's design, which the demo films


@dataclass
class Face:
    """One side of a card. `indices[i]` holds the centres of a rank and of the suit under it."""

    code: str
    image: np.ndarray
    indices: np.ndarray = field(default_factory=lambda: np.zeros((0, 2, 2), np.float32))
    foreign: bool = False  # lettered other than A, J, Q, K
    colour_odds: float | None = None  # for a joker that people could take for either
    _shrunk: dict[int, np.ndarray] = field(default_factory=dict, repr=False)
    hull: np.ndarray | None = None  # around all that is not clear, if that is far less than all

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    def shrunk(self, steps: int) -> np.ndarray:
        """The picture, smaller by √2 a step, so that warping it does not alias."""
        if steps <= 0:
            return self.image
        if steps not in self._shrunk:
            scale = 0.5 ** (steps / 2)
            size = [max(2, round(side * scale)) for side in self.size]
            self._shrunk[steps] = cv2.resize(self.image, size, interpolation=cv2.INTER_AREA)
        return self._shrunk[steps]


def cut_out(code: str, picture: np.ndarray) -> Face:
    """A scan or a straightened photo as a card of 5:7, with round corners."""
    width, height, radius = 300, 420, 12
    solid = np.zeros((height, width), np.uint8)
    solid[radius:-radius, radius:-radius] = 255
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    colours = cv2.resize(picture, (width, height), interpolation=cv2.INTER_CUBIC)
    return Face(code, np.dstack([colours, cv2.dilate(solid, disc)]))


def ink_mask(image: np.ndarray) -> np.ndarray:
    """Where a face differs from its paper."""
    solid = cv2.erode(image[..., 3], np.ones((9, 9), np.uint8), borderValue=(0,)) > 200
    paper = np.median(image[solid][::7, :3], axis=0)
    far = np.abs(image[..., :3] - paper).max(axis=2) > 70
    return np.asarray(far & solid, np.uint8)


def _top_left_index(ink: np.ndarray) -> np.ndarray | None:
    height, width = ink.shape
    _, _, stats, _ = cv2.connectedComponentsWithStats(ink)
    boxes = [b for b in stats[1:] if b[4] > 40 and b[2] < width * 0.4 and b[3] < height * 0.35]
    if not boxes:
        return None
    x, y, w, h, _ = min(boxes, key=lambda b: b[0] + b[1])
    if x > width * 0.16 or y > height * 0.14:
        return None
    under = [
        b
        for b in boxes
        if abs(b[0] + b[2] / 2 - x - w / 2) < w * 0.6 and -3 < b[1] - y - h < h * 0.9
    ]
    if not under:
        return None
    sx, sy, sw, sh, _ = min(under, key=lambda b: b[1])
    return np.array([[x + w / 2, y + h / 2], [sx + sw / 2, sy + sh / 2]], np.float32) - 0.5


def find_indices(three: np.ndarray) -> np.ndarray:
    """Locate a deck's indices on one of its threes, whose pips keep clear of the corners."""
    ink = ink_mask(three)
    last = np.array(ink.shape[::-1], np.float32) - 1
    found = []
    for flip_x, flip_y in ((False, False), (True, True), (True, False), (False, True)):
        view = ink[:: -1 if flip_y else 1, :: -1 if flip_x else 1]
        index = _top_left_index(np.ascontiguousarray(view))
        if index is not None:
            found.append(np.where([flip_x, flip_y], last - index, index))
    return np.array(found, np.float32).reshape(-1, 2, 2)


def load_deck(folder: Path = PRINTED_DECK) -> dict[str, Face]:
    """Read a folder of pictures named by card code, and `back.png`."""
    images = {}
    for file in sorted(folder.glob("*.png")):
        image = cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_UNCHANGED)
        if image.ndim == 2:
            image = cv2.cvtColor(image, cv2.COLOR_GRAY2BGRA)
        images[file.stem] = (
            image if image.shape[2] == 4 else cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
        )
    indices = {suit: find_indices(images[f"3{suit}"]) for suit in "SHDC"}
    return {
        code: Face(code, image) if code in (BACK, *JOKERS) else Face(code, image, indices[code[-1]])
        for code, image in images.items()
    }
