"""Renders what the networks learn from. No publisher's card is among it."""

from functools import cache
from importlib import resources
from pathlib import Path

import cv2
import numpy as np

from models.onepiece import faces, scenes
from models.onepiece.faces import BLACK, WHITE, Rng, lettering, near, stamp
from pi_table.vision.onepiece.layout import (
    CORNERS,
    HEIGHT,
    NUMBER,
    OFFSET_UNIT,
    SURROUNDINGS,
    WIDTH,
    filling,
    grey,
    mapped,
)
from pi_table.vision.onepiece.numbers import LONGEST, spelled

_FONTS = """
NimbusSans-Regular NimbusSans-Bold NimbusSansNarrow-Regular NimbusSansNarrow-Bold
LiberationSans-Regular LiberationSans-Bold FreeSans
FreeSansBold Roboto-Regular Roboto-Medium RobotoCondensed-Regular NanumGothic NanumGothicBold
NanumBarunGothic NanumBarunGothicBold NanumSquareR NanumSquareB Mplus1-Regular Mplus2-Medium
DejaVuSans DejaVuSans-Bold DejaVuSansCondensed PTS55F Cabin-Regular URWGothic-Demi Go-Medium
"""
FINDER_SIDE = 96
_SETS = ["OP"] * 6 + ["ST"] * 4 + ["EB", "EB", "PRB", "PT", "P", "P"]


@cache
def fonts() -> list[str]:
    found = {path.stem: str(path) for path in sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))}
    if missing := set(_FONTS.split()) - set(found):
        raise SystemExit(f"Run .ci/packages training. Fonts missing: {sorted(missing)}")
    return [found[name] for name in _FONTS.split()]


@cache
def _clip_art() -> list[Path]:
    return sorted(Path("/usr/share/tuxpaint/stamps").rglob("*.png"))


def drawing(rng: Rng) -> np.ndarray:
    """Abstract shapes with clip art on them, at times pale, dark or in one hue."""
    picture = faces.art(rng, (WIDTH, HEIGHT), int(rng.integers(10, 400)))
    if rng.random() < 0.4:  # larger shapes
        zoom = rng.uniform(0.25, 0.7)
        picture = cv2.resize(picture[: int(HEIGHT * zoom), : int(WIDTH * zoom)], (WIDTH, HEIGHT))
    for index in rng.integers(len(_clip_art()), size=rng.integers(5)):
        figure = cv2.imread(str(_clip_art()[index]), cv2.IMREAD_UNCHANGED)
        if figure.ndim == 3 and figure.shape[2] == 4 and figure.dtype == np.uint8:
            move = cv2.getRotationMatrix2D(
                (0, 0), rng.uniform(-30, 30), rng.uniform(250, 700) / max(figure.shape)
            )
            move[:, 2] = rng.uniform(-120, 200), rng.uniform(-80, 300)
            layer = cv2.warpAffine(figure, move, (WIDTH, HEIGHT))
            np.copyto(picture, layer[..., :3], where=layer[..., 3:] > 127)
    drab = cv2.cvtColor(grey(picture), cv2.COLOR_GRAY2BGR)
    colourful = rng.uniform(0.2, 1) * (rng.random() < 0.9)
    picture = cv2.addWeighted(picture, colourful, drab, 1 - colourful, 0)
    wash = np.full_like(picture, (WHITE, BLACK, faces.any_colour(rng))[rng.integers(3)])
    cover = rng.uniform(0, 0.7) * (rng.random() < 0.5)
    return cv2.addWeighted(picture, 1 - cover, wash, cover, 0)


def any_number(rng: Rng) -> str:
    code = _SETS[rng.integers(len(_SETS))]
    series = "" if code == "P" else f"{rng.integers(100 if rng.random() < 0.5 else 30):02}"
    return f"{code}{series}-{rng.integers(1000 if rng.random() < 0.6 else 130):03}"


def _small(card: np.ndarray) -> np.ndarray:
    return cv2.resize(card, (105, 146), interpolation=cv2.INTER_AREA)


def _face(rng: Rng) -> np.ndarray:
    card = faces.face(rng, any_number(rng), drawing(rng), fonts()[rng.integers(len(fonts()))])
    if rng.random() < 0.3:  # a watermark
        word = lettering("".join(rng.choice(list("ABDEGHKMNPRS"), 6)), faces.PLAIN)
        stamp(card, word, (rng.uniform(110, 180), rng.uniform(490, 530), 560, 150), WHITE)
    card = _small(card)
    if rng.random() < 0.2:  # anything at all in the middle
        top, bottom, side = (int(rng.integers(*ends)) for ends in ((56, 90), (92, 128), (1, 14)))
        patch = faces.clouds(rng, (105 - 2 * side, bottom - top), int(rng.choice([1, 1, 3, 20])))
        card[top:bottom, side:-side] = patch
    return card


def _props(rng: Rng, count: int) -> tuple[list[np.ndarray], list[np.ndarray], list[np.ndarray]]:
    """Faces, other cards, and tables, enough for so many pictures."""
    cards = [_face(rng) for _ in range(count // 45 + 2)]
    others = [_small(faces.back(rng)) for _ in range(count // 200 + 2)]
    deck = sorted(Path(str(resources.files("pi_table") / "assets" / "deck")).glob("*.png"))
    others += [_small(cv2.imread(str(path))) for path in deck]
    return cards, others, [scenes.playmat(rng, (400, 300)) for _ in range(count // 150 + 2)]


def _cut_off(scene: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """As if the picture ended there, and its edge were drawn out."""
    for axis in (0, 1):
        length = scene.shape[1 - axis]
        kept = np.arange(length).clip(low[axis], high[axis]).clip(0, length - 1)
        scene = scene.take(kept.astype(int), 1 - axis)
    return scene


def finder_lessons(rng: Rng, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Tables. A label has two faces' middles and the ways to their tops, or zeros."""
    (cards, others, mats), side = _props(rng, count), 144
    pictures = np.empty((count, FINDER_SIDE, FINDER_SIDE, 3), np.uint8)
    labels = np.zeros((count, 2, 4), np.float32)
    for n in range(count):
        reach = int(rng.integers(side, 300))
        top, left = rng.integers(300 - reach), rng.integers(400 - reach)
        mat = mats[rng.integers(len(mats))][top : top + reach, left : left + reach]
        scene = cv2.resize(mat, (side, side))
        height = 44 * 2.7 ** rng.random()
        middle = rng.uniform(20, side - 20, 2)
        for place in range(rng.choice([1, 1, 2])):
            corners = scenes.pose(rng, (400, 400), height * rng.uniform(0.9, 1.1), 38)
            if rng.random() < 0.15:
                upright = np.roll(CORNERS, 2 * rng.integers(2), 0) * height / HEIGHT
                corners = upright[:, ::-1] * (1, -1) if rng.random() < 0.3 else upright
            corners = corners - corners.mean(0) + middle
            if rng.random() < 0.87:
                scenes.place(rng, scene, cards[rng.integers(len(cards))], corners)
                labels[n, place] = *middle, *(corners[:2].mean(0) - middle)
            else:
                scenes.place(rng, scene, others[rng.integers(len(others))], corners)
            turn = rng.uniform(0, 2 * np.pi)
            middle = middle + np.array([np.cos(turn), np.sin(turn)]) * height * rng.uniform(
                0.7, 1.2
            )
        if rng.random() < 0.2 and not place:
            inset = rng.uniform(-0.3, 0.2, (2, 2)) * height * (rng.random() < 0.7)
            scene = _cut_off(scene, corners.min(0) + inset[0], corners.max(0) - inset[1])
        small = cv2.resize(scene, (FINDER_SIDE, FINDER_SIDE), interpolation=cv2.INTER_AREA)
        pictures[n] = scenes.photograph(rng, small, 0.4)
    return pictures, labels * (FINDER_SIDE / side)


def _astray(rng: Rng, spread: float) -> np.ndarray:
    """Corners that a guess at an outline might have: sides moved, turned, and each corner off."""
    left, top, right, bottom = rng.normal(0, spread, 4) * (1, 1.3, 1, 1.3)
    points = CORNERS + np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), rng.normal(0, spread / 9), 1)
    return np.asarray(points @ turn[:, :2].T + turn[:, 2] + rng.normal(0, spread / 3, (4, 2)))


def outline_lessons(rng: Rng, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Cuts round a guess. A label is 1 for an upright face, then its corners' offsets."""
    cards, others, mats = _props(rng, count)
    double = SURROUNDINGS._replace(scale=SURROUNDINGS.scale * 2)
    to_scene, (width, height) = np.linalg.inv(double.to_card), double.size
    pictures = np.empty((count, *SURROUNDINGS.size[::-1], 3), np.uint8)
    labels = np.zeros((count, 9), np.float32)
    for n in range(count):
        top, left = rng.integers(300 - height), rng.integers(400 - width)
        scene = mats[rng.integers(len(mats))][top : top + height, left : left + width].copy()
        for _ in range(rng.choice([0, 0, 0, 1, 2])):  # neighbours, and cards underneath
            beside = _astray(rng, 25) + rng.choice([-1, 1], 2) * rng.permutation(
                [rng.uniform(330, 640), rng.uniform(0, 300)]
            )
            scenes.lay(scene, cards[rng.integers(len(cards))], mapped(beside, to_scene))
        kind, card = rng.random(), cards[rng.integers(len(cards))]
        corners = _astray(rng, rng.choice([5, 10, 22, 36]))
        if kind < 0.68:
            labels[n] = 1, *((corners - CORNERS) / OFFSET_UNIT).ravel()
        elif kind < 0.78:
            corners = np.roll(corners, 2, 0)
        elif kind < 0.83:  # on its side, or a part of one
            corners = (
                (corners - CORNERS.mean(0))[:, ::-1]
                * (1, -1)
                * rng.choice([-1, 1])
                * rng.uniform(0.7, 2)
            )
            corners += CORNERS.mean(0) + rng.normal(0, 120, 2)
        elif kind < 0.87:
            corners = (corners - CORNERS.mean(0)) * rng.uniform(1.7, 2.6) + rng.random(2) * (
                WIDTH,
                HEIGHT,
            )
        else:
            card = others[rng.integers(len(others))]
        placed = mapped(corners, to_scene)
        if kind < 0.96:
            scenes.place(rng, scene, card, placed)
        elif kind < 0.98:
            scenes.fingers(rng, scene, placed)
        if rng.random() < 0.2:
            inset = rng.uniform(-40, 24, (2, 2)) * (rng.random() < 0.7)
            scene = _cut_off(scene, placed.min(0) + inset[0], placed.max(0) - inset[1])
        small = cv2.resize(scene, SURROUNDINGS.size, interpolation=cv2.INTER_AREA)
        pictures[n] = scenes.photograph(rng, small, 0.5)
    return pictures, labels


@cache
def _glyph(character: str, font: str) -> np.ndarray:
    """Ink 28 high for a capital, with its side bearings."""
    line = lettering(f"H {character} H", font)
    capital = lettering("H", font)
    space = round(faces.advance(" ", font))
    return cv2.resize(
        line[:, capital.shape[1] + space + 2 : -capital.shape[1] - space - 2],
        None,
        fx=28 / line.shape[0],
        fy=28 / line.shape[0],
    )[:28]


def _number_ink(rng: Rng, number: str) -> np.ndarray:
    font = fonts()[rng.integers(8 if rng.random() < 0.35 else len(fonts()))]
    gap, proportional = int(rng.integers(0, 4)), rng.random() < 0.4
    glyphs = []
    for character in number:
        glyph = _glyph(character, font)
        if proportional and character == "1":
            inked = np.flatnonzero(glyph.max(0) > 60)
            glyph = glyph[:, max(0, inked[0] - 3) : inked[-1] + 4]
        glyphs += [glyph, np.zeros((28, gap), np.uint8)]
    ink = np.hstack(glyphs)
    return cv2.dilate(ink, np.ones((2, 2), np.uint8)) if rng.random() < 0.2 else ink


def _corner(rng: Rng, number: str, mats: list[np.ndarray]) -> np.ndarray:
    """Units 280 to 420 across and 526 to 586 down of a card, at two pixels each."""
    ground = faces.card_colour(rng) if rng.random() < 0.85 else near(rng, (220, 220, 220))
    ink = near(rng, BLACK if ground[1] > 175 else WHITE, 8)
    if ground[1] < 175 and rng.random() < 0.2:  # foil
        ink = near(rng, (185, 180, 180) if rng.random() < 0.6 else (50, 170, 205))
    top, left = rng.integers(180), rng.integers(120)
    mat = mats[rng.integers(len(mats))][top : top + 120, left : left + 280]
    cover = rng.uniform(0, 0.55) * (rng.random() < 0.25)
    piece = cv2.addWeighted(mat, cover, np.full_like(mat, ground), 1 - cover, 0)
    piece[84:], piece[:, 246:] = (mat[84:], mat[:, 246:]) if rng.random() < 0.4 else (240, 240)
    width = len(number) * rng.uniform(9.8, 12.4)
    height, end = rng.uniform(12.5, 16), int(min(rng.uniform(40, 84), 170 - width))
    cv2.line(piece, (0, 56), (end - 18, 56), [value * 0.8 for value in ground], 36)
    if rng.random() < 0.5:
        faces.write(rng, piece, (end - 100, 44, 96, 24), ink, rng.random() < 0.4)
    if rng.random() < 0.4:
        faces.write(rng, piece, (rng.uniform(0, 160), rng.uniform(0, 12), 70, 20), ink)
    letters = _number_ink(rng, number)
    if rng.random() < 0.15:
        stamp(
            piece,
            cv2.dilate(letters, np.ones((7, 7), np.uint8)),
            (173 - width, 62 - height / 2, width + 2, height + 4),
            [255 - value for value in ink],
        )
    stamp(piece, letters, (174 - width, 64 - height / 2, width, height), ink)
    cv2.rectangle(piece, (int(rng.integers(176, 180)), 58), (200, 70), ink, -1)
    rarity = _glyph("CRLPSU"[rng.integers(6)], fonts()[1])
    for start in (185,) if rng.random() < 0.6 else (181, 190):
        stamp(piece, rarity, (start, 60, 8, 9), ground)
    cv2.circle(piece, (218, 62), 13, ink, -1, cv2.LINE_AA)
    stamp(piece, _glyph(str(rng.integers(1, 5)), fonts()[1]), (212, 55, 12, 15), ground)
    return piece


def number_lessons(rng: Rng, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Grey strips, each with its characters as places in ALPHABET. One that misses has none."""
    mats = [scenes.playmat(rng, (400, 300)) for _ in range(60)]
    pictures = np.empty((count, *NUMBER.size[::-1], 1), np.uint8)
    labels = np.zeros((count, LONGEST), np.int64)
    for n in range(count):
        if n % 2 == 0:
            number = any_number(rng)
            piece = _corner(rng, number, mats)
        scale = rng.uniform(0.6, 1.25) if rng.random() < 0.75 else rng.uniform(1.2, 2)
        size = round(140 * scale), round(60 * scale)
        shot = cv2.resize(piece, size, interpolation=cv2.INTER_AREA)
        if rng.random() < 0.4:
            veil = cv2.resize(rng.random((2, 3, 1), np.float32) * 0.65, size)[..., None]
            shot = (shot + (255 - shot) * veil).astype(np.uint8)
        if rng.random() < 0.06:  # a fingertip: what it hides must stay in doubt
            at = (
                (np.array([rng.uniform(20, 110), rng.uniform(40, 60)]) * scale).astype(int).tolist()
            )
            cv2.circle(shot, at, int(25 * scale), near(rng, (120, 155, 210), 30), -1, cv2.LINE_AA)
        shot = cv2.cvtColor(scenes.photograph(rng, shot, rng.uniform(0.2, 0.7)), cv2.COLOR_BGR2GRAY)
        if rng.random() < 0.2:  # a camera's sharpening
            shot = cv2.addWeighted(shot, 1.8, cv2.GaussianBlur(shot, (0, 0), 1.2), -0.8, 0)
        misses = rng.random() < 0.05
        down = rng.choice([-1, 1]) * rng.uniform(8, 20) if misses else rng.uniform(-2.8, 2.8)
        move = cv2.getRotationMatrix2D((345, 558), rng.normal(0, 1.6), rng.uniform(0.93, 1.07))
        move[:, 2] += np.array([rng.uniform(-8, 8), down])
        corner = np.array([(280, 526), (420, 526), (420, 586), (280, 586)], np.float32)
        to_shot = cv2.getPerspectiveTransform(corner, filling(shot))
        transform = to_shot @ np.vstack([move, (0, 0, 1)]) @ NUMBER.to_card
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
        pictures[n, ..., 0] = cv2.warpPerspective(
            shot, transform, NUMBER.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        if not misses:
            labels[n] = spelled(number)
    return pictures, labels
