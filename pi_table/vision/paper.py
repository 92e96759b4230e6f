"""Finds cards by the edge of their paper, which is exact where one lies alone on a darker table."""

from dataclasses import replace

import cv2
import numpy as np

from pi_table.vision import crops
from pi_table.vision.networks import Outline

_SEARCH_AREA = 480 * 270
_AREA = (0.005, 0.6)  # of the picture
_ASPECT = (0.55, 0.85)
_SQUARE_CORNERS = 0.9  # a hull's share of the box around it. An ellipse has 0.79.
_PAPER_RIM = 0.7
_RIM, _COLOUR_STEP = 14, 16
# Where the picture is cut between its darkest and its palest, and which side is kept.
_LEVELS = ((0.75, cv2.THRESH_BINARY), (0.5, cv2.THRESH_BINARY), (0.4, cv2.THRESH_BINARY_INV))


def pale_oblongs(picture: np.ndarray) -> list[Outline]:
    """The largest first."""
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    pale = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1]
    shapes, oblongs = cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], []
    for shape in sorted(shapes, key=cv2.contourArea, reverse=True)[:3]:
        centre, sides, degrees = cv2.minAreaRect(shape)
        width, height = sorted(sides)
        sized = _AREA[0] < width * height / grey.size < _AREA[1]
        shaped = sized and _ASPECT[0] < width / height < _ASPECT[1]
        if shaped and cv2.contourArea(shape) > width * height * 0.92:
            angle = np.radians(degrees + 90 if sides[1] > sides[0] else degrees)
            oblongs.append(Outline(np.array(centre), width, height, angle, 1))
    return oblongs


def is_paper_of(paper: Outline, outline: Outline) -> bool:
    near = np.hypot(*(paper.centre - outline.centre)) < paper.height * 0.15
    return bool(near and 0.8 < paper.height / outline.height < 1.5)


def _oblongs_unlike_the_rim(picture: np.ndarray) -> list[Outline]:
    """By the colours that the picture's rim lacks, for a card that is no paler than its table."""
    soft = cv2.blur(picture, (3, 3))
    rim = np.full(soft.shape[:2], 255, np.uint8)
    rim[_RIM:-_RIM, _RIM:-_RIM] = 0
    bins: np.ndarray = (soft // _COLOUR_STEP) @ (256 // _COLOUR_STEP) ** np.arange(3)
    of_the_table = np.bincount(bins[rim > 0], minlength=bins.max() + 1) > 1
    mask = cv2.medianBlur((~of_the_table[bins]).astype(np.uint8), 5)
    shapes = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    oblong = _oblong_of(max(shapes, key=cv2.contourArea), mask) if shapes else None
    return [replace(oblong, width=oblong.width - 2, height=oblong.height - 2)] if oblong else []


def snapped(picture: np.ndarray, outline: Outline) -> Outline:
    """The paper's own outline if there is one where the finder says, and else the finder's."""
    left, top = np.maximum(outline.centre - outline.height, 0).astype(int)
    right, bottom = np.maximum(outline.centre + outline.height, 0).astype(int)
    part, step = picture[top:bottom, left:right], max(1, int(outline.height / 120))
    part = np.ascontiguousarray(part[::step, ::step])
    for search in (pale_oblongs, _oblongs_unlike_the_rim) if part.size else ():
        for o in search(part):
            paper = Outline(
                o.centre * step + (left, top), o.width * step, o.height * step, o.angle, 1, True
            )
            if is_paper_of(paper, outline):
                return paper
    return outline


def _oblong_of(shape: np.ndarray, mask: np.ndarray) -> Outline | None:
    """Ink may run into a card's edge, so its hull gives the shape, and most of its rim is paper."""
    hull = cv2.convexHull(shape)
    centre, sides, degrees = cv2.minAreaRect(hull)
    width, height = sorted(sides)
    if not _AREA[0] < width * height / mask.size < _AREA[1]:
        return None
    if not _ASPECT[0] < width / height < _ASPECT[1]:
        return None
    if cv2.contourArea(hull) < width * height * _SQUARE_CORNERS:
        return None
    angle = np.radians(degrees + 90 if sides[1] > sides[0] else degrees)
    corners = Outline(np.array(centre), width * 0.92, height * 0.94, angle, 1).corners
    rim = np.linspace(corners, np.roll(corners, 1, axis=0), 20).reshape(-1, 2)
    x, y = np.rint(rim).astype(int).clip(0, np.array(mask.shape[::-1]) - 1).T
    if np.count_nonzero(mask[y, x]) < len(rim) * _PAPER_RIM:
        return None
    return Outline(np.array(centre), width + 1, height + 1, angle, 1)


def _oblong_in(shape: np.ndarray, mask: np.ndarray) -> Outline | None:
    """Failing the whole shape, what is left without its limbs: lettering that the card touches."""
    area, (left, top, width, height) = cv2.contourArea(shape), cv2.boundingRect(shape)
    if (whole := _oblong_of(shape, mask)) or not width * height / 6 < area < mask.size / 6:
        return whole
    solid: np.ndarray = np.zeros((height, width), np.uint8)
    cv2.drawContours(solid, [shape], 0, (1,), cv2.FILLED, offset=(-left, -top))
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    limb = np.ones((int(area**0.5 / 12) * 2 + 1,) * 2, np.uint8)
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, limb, borderValue=(0,))
    parts = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[
        0
    ]
    return _oblong_of(max(parts, key=cv2.contourArea), mask) if parts else None


def _reduced(picture: np.ndarray) -> tuple[np.ndarray, float]:
    scale = min(1, (_SEARCH_AREA / (picture.shape[0] * picture.shape[1])) ** 0.5)
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return crops.shrunk(picture, size), scale


def _enlarged(o: Outline, scale: float) -> Outline:
    centre = (o.centre + 0.5) / scale - 0.5
    return Outline(centre, o.width / scale, o.height / scale, o.angle, 1, edged=True)


def coloured_oblongs(picture: np.ndarray) -> list[Outline]:
    """A lone card that only its colour sets off from the table."""
    small, scale = _reduced(picture)
    return [_enlarged(oblong, scale) for oblong in _oblongs_unlike_the_rim(small)]


def oblongs(picture: np.ndarray) -> list[Outline]:
    """Whatever has a card's shape and is paler or darker than the table, the largest first.

    No network has a say, so it holds for any deck. It does not find the top of an untidy pile.
    """
    small, scale = _reduced(picture)
    blue, green, red = cv2.split(small)
    whiteness = cv2.min(cv2.min(blue, green), red)
    darkest, palest = np.percentile(whiteness[::4, ::4], (0.5, 99.5))
    found = []
    for share, side in _LEVELS:
        mask = cv2.threshold(whiteness, darkest + (palest - darkest) * share, 255, side)[1]
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))  # printed lines
        shapes = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        large = (shape for shape in shapes if cv2.contourArea(shape) > mask.size * _AREA[0] / 2)
        found += [oblong for shape in large if (oblong := _oblong_in(shape, mask))]
    kept: list[Outline] = []
    for oblong in sorted(found, key=lambda oblong: -oblong.width * oblong.height):
        if not any(other.holds(oblong.centre) for other in kept):
            kept.append(oblong)
    return [_enlarged(oblong, scale) for oblong in kept]
