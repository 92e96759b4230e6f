"""Letters and suit signs as masks, from fonts and from outlines with random proportions."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from models.scenes.tables import Rng, noise

FONT_FOLDERS = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts/opentype"))
# These map letters to other signs, or are too slanted or thin to be an index.
_UNFIT = ("d050", "symbols", "math", "italic", "oblique", "thin", "hairline", "z003", "chorus")
_UNFIT_ENDINGS = ("_i", "_k", "i", "it", "o", "sl")
SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


@cache
def _fonts() -> dict[Path, frozenset[int]]:
    files = sorted(f for folder in FONT_FOLDERS for f in folder.rglob("*.[ot]tf"))
    return {
        file: frozenset(TTFont(file, lazy=True).getBestCmap() or ())
        for file in files
        if not any(word in file.stem.lower() for word in _UNFIT)
        and not (
            file.stem.startswith(("cmun", "Lin")) and file.stem.lower().endswith(_UNFIT_ENDINGS)
        )
    }


@cache
def _families(text: str) -> list[list[Path]]:
    families: dict[str, list[Path]] = {}
    for file, known in _fonts().items():
        if all(ord(letter) in known for letter in text):
            families.setdefault(file.parent.name + file.stem[:3], []).append(file)
    return list(families.values())


def font_with(rng: Rng, text: str) -> Path:
    """A font that has these letters. Each family is as likely, however many weights it has."""
    families = _families(text)
    family = families[rng.integers(len(families))]
    return family[rng.integers(len(family))]


def _trimmed(mask: np.ndarray) -> np.ndarray:
    x, y, w, h = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + h, x : x + w].copy() if w else np.zeros((8, 8), np.uint8)


@cache
def _sized(font: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(font), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def lettering(font: Path, text: str, size: int = 110) -> np.ndarray:
    sheet = Image.new("L", (size * (len(text) + 1), size * 2))
    ImageDraw.Draw(sheet).text((size // 3, size // 4), text, 255, _sized(font, size))
    return _trimmed(np.asarray(sheet))


def _rounded(points: np.ndarray, cut: float, closed: bool = False) -> np.ndarray:
    """Round a path's corners by cutting them, three times over."""
    for share in (cut, 0.25, 0.25):
        a, b = (points, np.roll(points, -1, 0)) if closed else (points[:-1], points[1:])
        cuts = np.stack([a + (b - a) * share, b + (a - b) * share], 1).reshape(-1, 2)
        points = cuts if closed else np.vstack([points[:1], cuts, points[-1:]])
    return points


# Card makers draw their own letters. Each string is one way to draw a rank, on a 10 by 10 grid:
# strokes are split by "|"; "~" marks a curved one, "o" a closed curve, and "_" a serif.
_STROKES = {
    "A": ["0,10 5,0 10,10|2,7 8,7|_-1.5,10 2.5,10|_7.5,10 11.5,10"],
    "2": [
        "~0,3 0,0 10,0 10,4.5 0,6.5 0,10|0,10 10,10|_10,10 10,8",
        "~0,3 0,0 10,0 10,4 0,10|0,10 10,10",
    ],
    "3": [
        "0,0 10,0 4,4|~4,4 10,4 10,10 0,10 0,7.5|_0,0 0,2",
        "~0,2 0,0 9.5,0 9.5,4.7 4,4.7|~4,4.7 10,4.7 10,10 0,10 0,7.5",
    ],
    "4": ["7.5,10 7.5,0 0,7 10,7|_5,10 10,10"],
    "5": ["9.5,0 1,0 0.5,4.6|~0.5,4.6 4,3.5 10,3.5 10,10 0,10 0,7.8"],
    "6": ["~9,1 7,0 0,0 0,7|o0,4 10,4 10,10 0,10", "~7.5,0 0,1.5 0,7|o0,4 10,4 10,10 0,10"],
    "7": ["~10,0 5,5 4,10|0,0 10,0|_0,0 0,2", "0,0 10,0 3.5,10|_0,0 0,2"],
    "8": ["o0.8,0 9.2,0 9.2,4.5 0.8,4.5|o0,4.5 10,4.5 10,10 0,10"],
    "9": ["~1,9 3,10 10,10 10,3|o0,0 10,0 10,6 0,6", "~2.5,10 10,8.5 10,3|o0,0 10,0 10,6 0,6"],
    "10": ["0,0 0,10|o4,0 12,0 12,10 4,10", "-1.5,1.5 0.5,0 0.5,10|o4.5,0 12,0 12,10 4.5,10"],
    "J": ["~8,0 8,6 8,10 0,10 0,6.8|_5,0 11,0"],
    "Q": [
        "o0,0 10,0 10,10 0,10|5.5,7 11,10.6",
        "o0,0 10,0 10,9.5 0,9.5|~-1,7 5,6 7,10.6 11.5,10.3",
        "o0,0 10,0 10,9.3 0,9.3|~5,7.5 6,11 10.5,11",
        "o0,0 10,0 10,10 0,10|~2,7.5 6,6.5 9,10 12,10",
        "o1,0 9,0 9,10 1,10|~-2,7.2 3,6.2 6,8.6 12,9.4",
        "o1,0 9,0 9,9.4 1,9.4|~-2,10.2 1,8.4 7,10.6 12,9.6",
        "o1,0 9,0 9,10 1,10|~-1.5,7.6 5,7 9,10.4 12,9",
        "o0,0 10,0 10,10 0,10|~4,7 8,8 10,10 13,10",
    ],
    "K": ["1,0 1,10|9,0 1,6.3|4,4 9.5,10|_-1,0 3.3,0|_-1,10 3.3,10|_6.5,0 11,0|_7,10 11.5,10"],
}


def drawn_rank(rng: Rng, rank: str) -> np.ndarray:
    mask = np.zeros((150, 150), np.uint8)
    ways, serifs, cut = _STROKES[rank], rng.random() < 0.75, rng.uniform(0.14, 0.3)
    weight = int(rng.integers(7, 16))
    for stroke in ways[rng.integers(len(ways))].split("|"):
        if stroke[0] == "_" and not serifs:
            continue
        points = np.array([p.split(",") for p in stroke.lstrip("~o_").split()], np.float64)
        if stroke[0] in "~o":
            points = _rounded(points, cut, stroke[0] == "o")
        pixels = (points * (5.2, 8.5) + 30).astype(np.int32)
        cv2.polylines(mask, [pixels], stroke[0] == "o", (255,), weight, cv2.LINE_AA)
    return _trimmed(mask)


def drawn_suit(rng: Rng, suit: str) -> np.ndarray:
    mask = np.zeros((140, 140), np.uint8)
    between = rng.uniform

    def fill(half: np.ndarray) -> None:
        outline = np.vstack([half, half[::-1] * (-1, 1)]) * 50 + (70, 65)
        cv2.fillPoly(mask, [outline.astype(np.int32)], (255,), cv2.LINE_AA)

    if suit == "D":
        waist = between(0.36, 0.52)
        upper = _rounded(np.array([(0, -1), (waist, -waist), (1, 0)]), 0.25)
        fill(np.vstack([upper, upper[::-1] * (1, -1)]))
    elif suit == "C":
        radius, reach, low = between(0.39, 0.48), between(0.5, 0.6), between(0.1, 0.28)
        for x, y, r in (
            (0, -0.58, radius),
            (reach, low, radius),
            (-reach, low, radius),
            (0, 0, 0.25),
        ):
            cv2.circle(
                mask, (int(70 + x * 50), int(65 + y * 50)), int(r * 50), (255,), -1, cv2.LINE_AA
            )
    else:
        lobe = [(0, -between(0.4, 0.7)), (between(0.1, 0.3), -1.05), (between(0.9, 1.1), -1.05)]
        flank = [(1.08, between(-0.3, 0)), (between(0.25, 0.55), between(0.4, 0.55)), (0, 1)]
        half = _rounded(np.array(lobe + flank), 0.25)
        fill(half if suit == "H" else half * (1, -between(0.78, 0.9)) - (0, 0.16))
    if suit in "SC":
        foot = between(0.95, 1.15)
        stem = [(0.04, 0), (between(0.04, 0.14), 0.75), (between(0.18, 0.48), foot)]
        fill(_rounded(np.array(stem), 0.25))
    return _trimmed(mask)


def reshaped(rng: Rng, mask: np.ndarray, bolder: int, wobble: float) -> np.ndarray:
    """The same sign with another weight, and bent a little."""
    mask = cv2.copyMakeBorder(mask, 12, 12, 12, 12, cv2.BORDER_CONSTANT)
    if bolder > 0:
        kernel = np.ones((1 + int(rng.integers(bolder + 1)), 1 + bolder), np.uint8)
        mask = cv2.dilate(mask, kernel)
    size = mask.shape[1], mask.shape[0]
    y, x = np.indices(mask.shape, np.float32)
    x, y = x + noise(rng, size, (1, 1)) * wobble, y + noise(rng, size, (1, 1)) * wobble * 1.4
    return _trimmed(cv2.remap(mask, x, y, cv2.INTER_LINEAR))
