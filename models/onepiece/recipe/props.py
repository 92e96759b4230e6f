"""The cards and tables in the lessons. No publisher's card is among them."""

from functools import cache
from importlib import resources
from pathlib import Path

import cv2
import numpy as np

from models.onepiece import faces, scenes
from models.onepiece.faces import BLACK, WHITE, Rng, lettering, stamp
from models.scenes.tables import patch_of, table
from pi_table.vision.onepiece.layout import (
    HEIGHT,
    WIDTH,
    grey,
)

_FONTS = """
NimbusSans-Regular NimbusSans-Bold NimbusSansNarrow-Regular NimbusSansNarrow-Bold
LiberationSans-Regular LiberationSans-Bold FreeSans
FreeSansBold Roboto-Regular Roboto-Medium RobotoCondensed-Regular NanumGothic NanumGothicBold
NanumBarunGothic NanumBarunGothicBold NanumSquareR NanumSquareB Mplus1-Regular Mplus2-Medium
DejaVuSans DejaVuSans-Bold DejaVuSansCondensed PTS55F Cabin-Regular URWGothic-Demi Go-Medium
"""
MAT = 400, 300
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
    return _small(card)


def _mat(rng: Rng, photos: list[np.ndarray], strays: list[np.ndarray]) -> np.ndarray:
    kind = rng.random()
    if kind < 0.25:
        mat = patch_of(rng, photos[rng.integers(len(photos))], MAT)
    elif kind < 0.5:
        mat = patch_of(rng, table(rng, (640, 480)), MAT)
    elif kind < 0.6:
        mat = cv2.resize(drawing(rng), MAT, interpolation=cv2.INTER_AREA)
    else:
        mat = scenes.playmat(rng, MAT)
    height = rng.uniform(50, 260)
    for _ in range(rng.choice([0, 0, 0, 2, 6])):
        scenes.lay(mat, strays[rng.integers(len(strays))], scenes.pose(rng, MAT, height))
    return mat


class Props:
    """Enough for so many pictures."""

    def __init__(self, rng: Rng, count: int) -> None:
        self._rng = rng
        self._faces = [_face(rng) for _ in range(count // 50 + 2)]
        deck = sorted(Path(str(resources.files("pi_table") / "assets" / "deck")).glob("*.png"))
        playing_cards = [_small(cv2.imread(str(path))) for path in deck]
        self._others = [_small(faces.back(rng)) for _ in range(count // 200 + 2)] + playing_cards
        photos = [
            cv2.resize(cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_2), (640, 400))
            for path in sorted(Path("/usr/share/backgrounds/mate").rglob("*.jpg"))
        ]
        self._mats = [_mat(rng, photos, playing_cards) for _ in range(count // 70 + 2)]

    def face(self) -> np.ndarray:
        """At times with anything at all in its middle, or with a lamp mirrored in it."""
        rng = self._rng
        card = self._faces[rng.integers(len(self._faces))].copy()
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            top, bottom, side = (
                int(rng.integers(*ends)) for ends in ((54, 90), (92, 138), (1, 14))
            )
            size = 105 - 2 * side, bottom - top
            card[top:bottom, side:-side] = faces.clouds(rng, size, int(rng.choice([1, 1, 3, 60])))
        if rng.random() < 0.2:
            y, x = np.ogrid[:146, :105]
            away = np.hypot(x - rng.uniform(0, 105), y - rng.uniform(0, 146)) / rng.uniform(12, 40)
            lamp = np.exp(-(away**2))[..., None] * rng.uniform(100, 320)
            card = (card + lamp).clip(0, 255).astype(np.uint8)
        return card

    def other_card(self) -> np.ndarray:
        return self._others[self._rng.integers(len(self._others))]

    def table(self, size: tuple[int, int]) -> np.ndarray:
        rng, zoom = self._rng, self._rng.uniform(0.6, (MAT[1] - 1) / max(size))
        width, height = int(size[0] * zoom), int(size[1] * zoom)
        top, left = rng.integers(MAT[1] - height), rng.integers(MAT[0] - width)
        mat = self._mats[rng.integers(len(self._mats))]
        return cv2.resize(mat[top : top + height, left : left + width], size)
