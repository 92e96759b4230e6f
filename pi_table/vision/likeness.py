"""Tells whether two pictures are of the very same card, down to one small pip."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from pi_table.vision.crops import CARD_SIZE, cut_card
from pi_table.vision.networks import Outline

FACE_SIZE = (128, 176)
SAME_CARD = 0.16  # the most that two pictures of one card differ by
_ANOTHER_CARD = 0.22
_INNER = (slice(16, -16), slice(13, -13))  # clear of the card's edge, and of what lies around it
_TAKEN_FOR_NONE = 9.0
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 2e-3)
_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_ROUGHLY_ALIKE = 0.7
_ASTRAY = 5  # pixels
_SPOT, _WHOLE_SPOTS = (9, 9), np.s_[4:-4, 4:-4]
_BODY = np.s_[6:-6, 14:-14]  # where pips lie, and no index
_Part = tuple[slice, slice]
_FAINTEST, _MOSTLY_OUTSIDE = 0.35, 0.3
_PALEST_INK = 0.15
_DARK_PAPER = 2.2  # how much paler its ink is
_OTHER_PAPER = 0.25
_MOVED, _MOVING_COUNTS = 0.1, 3  # a step in the logarithm of its light, and the weight of its share
_PATCH, _DRAWN, _PATCH_ALIKE = (15, 15), 0.08, 0.7


def _runs(straight: int, slanting: int) -> list[np.ndarray]:
    row, diagonal = np.ones((1, straight), np.uint8), np.eye(slanting, dtype=np.uint8)
    return [row, row.T.copy(), diagonal, diagonal[::-1].copy()]


_RUNS, _SMALL_RUNS = _runs(41, 31), _runs(11, 9)


class FacePicture:
    """A straightened card, either way up. `moment_apart` is the same place in the next or last frame."""

    def __init__(self, picture: np.ndarray, moment_apart: np.ndarray | None = None) -> None:
        self.picture, self._moment_apart = picture, moment_apart

    @classmethod
    def decode(cls, jpeg: bytes) -> "FacePicture | None":
        try:
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        except cv2.error:  # it is empty, or claims an absurd size
            return None
        return cls(picture) if picture is not None and picture.shape[1::-1] == FACE_SIZE else None

    def encode(self) -> bytes:
        return cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()

    @cached_property
    def ink(self) -> np.ndarray:
        """How much darker than the paper each channel is, or how much paler on a dark card.

        What runs straight for longer than a pip counts as paper: a lamp's bands, a shadow, the edge
        of a card, or a finger.
        """
        soft = cv2.GaussianBlur(self.picture, (0, 0), 1)
        usual, palest = np.percentile(soft[_INNER][::3, ::3].max(2), (60, 99))
        if palest > usual * _DARK_PAPER:
            soft = cv2.subtract(np.full_like(soft, palest), soft)
        paper = np.min([cv2.morphologyEx(soft, cv2.MORPH_CLOSE, run) for run in _RUNS], axis=0)
        return np.asarray(1 - (soft + np.float32(6)) / (paper + np.float32(6)))

    @cached_property
    def own_ink(self) -> np.ndarray:
        """Without the marks that lie mostly outside the card, which those under it may have."""
        depth = cv2.cvtColor(self.ink, cv2.COLOR_BGR2GRAY)
        inked = (depth > depth[_INNER].max() * _FAINTEST).astype(np.uint8)
        count, marks = cv2.connectedComponents(inked)
        inside, area = (np.bincount(m.ravel(), minlength=count) for m in (marks[_INNER], marks))
        foreign = (inside < area * _MOSTLY_OUTSIDE)[marks].astype(np.uint8) & inked
        return np.asarray(
            self.ink * (1 - cv2.dilate(foreign, np.ones((3, 3), np.uint8)))[..., None]
        )

    @cached_property
    def grey(self) -> np.ndarray:
        return cv2.cvtColor(self.own_ink, cv2.COLOR_BGR2GRAY)

    @property
    def small(self) -> np.ndarray:
        """In grey, at the size of any other cut-out card."""
        grey = cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)
        return cv2.resize(grey, CARD_SIZE, interpolation=cv2.INTER_AREA)

    @property
    def is_blank(self) -> bool:
        """As a cloth's check is, whatever bands and shadows lie across it."""
        return bool(self.ink[_INNER].max() < _PALEST_INK)

    @cached_property
    def clutter(self) -> float:
        """What lies across its rim. Among views of one card, a finger or a poor outline has more."""
        grey = cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)
        sides = (
            grey[12:22, 10:-10],
            grey[-22:-12, 10:-10],
            grey[12:-12, 10:18],
            grey[12:-12, -18:-10],
        )
        return float(np.mean([side.std() / (side.mean() + 8) for side in sides]))

    @cached_property
    def flaws(self) -> float:
        """How uneven its paper is, with a finger or the table on it, and how much of it moves."""
        small = _quartered(self.picture)
        closed = [cv2.morphologyEx(small, cv2.MORPH_CLOSE, run) for run in _SMALL_RUNS]
        paper = np.min(closed, axis=0)[3:-3, 3:-3].reshape(-1, 3) + np.float32(8)
        unlike = np.abs(paper / np.median(paper, axis=0) - 1).max(1)
        return float(unlike.mean() + (unlike > _OTHER_PAPER).mean()) + self._moving * _MOVING_COUNTS

    @property
    def _moving(self) -> float:
        """The share of it that does. A card that passes over a court leaves its paper the evener."""
        if self._moment_apart is None:
            return 0
        now, then = (
            cv2.log(cv2.cvtColor(_quartered(picture), cv2.COLOR_BGR2GRAY) + np.float32(24))
            for picture in (self.picture, self._moment_apart)
        )
        change = now - then
        return float(np.mean(np.abs(change - cv2.blur(change, (5, 5))) > _MOVED))

    @property
    def sketch(self) -> np.ndarray:
        """A few numbers, whose product with another's is near 1 if the cards may be alike."""
        small = cv2.resize(self.own_ink[_INNER], (10, 14), interpolation=cv2.INTER_AREA)
        small = cv2.GaussianBlur(small + small[::-1, ::-1], (0, 0), 0.6).ravel()
        small -= small.mean()
        return np.asarray(small / (np.linalg.norm(small) + 1e-6))


def _quartered(picture: np.ndarray) -> np.ndarray:
    return cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)


def face_picture(
    frame: np.ndarray, outline: Outline, moment_apart: np.ndarray | None = None
) -> FacePicture:
    """`moment_apart` is the frame before or after, which shows what was moving."""
    place = outline.centre, outline.width, outline.height, outline.angle, FACE_SIZE
    other = None if moment_apart is None else cut_card(moment_apart, *place)
    return FacePicture(cut_card(frame, *place), other)


def _middle(grey: np.ndarray) -> np.ndarray:
    moments = cv2.moments((grey > grey.max() * _FAINTEST).astype(np.uint8))
    return np.array([moments[name] / max(1, moments["m00"]) for name in ("m10", "m01")])


def _rough_fit(known: np.ndarray, grey: np.ndarray) -> tuple[float, np.ndarray]:
    """From where the outline puts it, or else from where its ink is: two pips may miss their likes."""
    fit, shift = _fit_from(known, grey, np.zeros(2)), _middle(grey[_INNER]) - _middle(known)
    astray = fit[0] < _ROUGHLY_ALIKE and np.hypot(*shift) > _ASTRAY
    return _fit_from(known, grey, shift) if astray else fit


def _fit_from(known: np.ndarray, grey: np.ndarray, shift: np.ndarray) -> tuple[float, np.ndarray]:
    """From a quarter of the size up, since an outline on a pile may be well off."""
    x, y = (shift + np.array([_INNER[1].start, _INNER[0].start])) / 4
    warp = np.array([[1, 0, x], [0, 1, y]], np.float32)
    likeness = 0.0
    for scale in (0.25, 0.5):
        small = [
            cv2.resize(p, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            for p in (known, grey)
        ]
        try:
            likeness, fit = cv2.findTransformECC(
                small[0], small[1], warp, cv2.MOTION_AFFINE, _STEPS
            )
        except cv2.error:  # it gives up on pictures that have nothing in common
            return 0, warp
        warp = np.asarray(fit * [1, 1, 2], np.float32)
    return likeness, warp


def _worst_spot(known: np.ndarray, ink: np.ndarray, warp: np.ndarray, part: _Part) -> float:
    one = known[_INNER]
    other = cv2.warpPerspective(ink, warp, one.shape[1::-1], flags=_BACKWARDS)
    other *= one.std() / (other.std() + 1e-6)
    apart = one - other
    apart -= cv2.blur(apart, (41, 41))  # shadows and sheen
    spots = cv2.blur(np.abs(apart), _SPOT)[part].max()
    return float(spots / (np.percentile(one[::2, ::2], 99.5) + 0.05))


def _fits(known: FacePicture, face: FacePicture) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each way up that roughly fits: 1 or -1, and the warp with perspective and without."""
    template = np.ascontiguousarray(known.grey[_INNER])
    for step in (1, -1):
        grey = _turned(face.grey, step)
        likeness, rough = _rough_fit(template, grey)
        if likeness < _ROUGHLY_ALIKE:
            continue
        start = np.vstack([rough, [0, 0, 1]]).astype(np.float32)
        try:
            warp = cv2.findTransformECC(template, grey, start, cv2.MOTION_HOMOGRAPHY, _STEPS)[1]
        except cv2.error:
            continue
        yield step, warp, start


def _turned(picture: np.ndarray, step: int) -> np.ndarray:
    return np.ascontiguousarray(picture[::step, ::step])


def difference(known: FacePicture, face: FacePicture, *, rim: bool = True) -> float:
    """How much the ink differs at the spot where it differs most, once the two are aligned.

    The `rim` has the indices, and in too wide an outline, the pips of the cards underneath.
    """
    least, part = _TAKEN_FOR_NONE, _WHOLE_SPOTS if rim else _BODY
    for step, warp, start in _fits(known, face):
        ink, own_ink = _turned(face.ink, step), _turned(face.own_ink, step)
        # With little ink to hold it, the freer fit can be the worse one.
        spots = [_worst_spot(known.own_ink, own_ink, fit, part) for fit in (warp, start)]
        # In an outline that was drawn too small, its own index lies mostly outside.
        least = min(least, *spots, _worst_spot(known.ink, ink, warp, part))
    return least


def _alike_share(one: np.ndarray, other: np.ndarray) -> float:
    one, other = (grey - cv2.blur(grey, _SPOT) for grey in (one, other))
    mine, its, both = (cv2.blur(p, _PATCH) for p in (one * one, other * other, one * other))
    drawn = np.maximum(mine, its) >= mine.max() * _DRAWN
    return float((both > _PATCH_ALIKE * np.sqrt(np.abs(mine * its)))[drawn].mean())


def shared_drawing(known: FacePicture, face: FacePicture) -> float:
    """The share of their drawings that is the same. Fingers take little from a court's."""
    one = known.grey[_INNER]
    aligned = (
        cv2.warpPerspective(_turned(face.grey, step), warp, one.shape[1::-1], flags=_BACKWARDS)
        for step, *warps in _fits(known, face)
        for warp in warps
    )
    return max((_alike_share(one, other) for other in aligned), default=0)


def is_the_same(known: FacePicture, face: FacePicture) -> bool:
    return difference(known, face) < SAME_CARD


def share_nothing(known: FacePicture, face: FacePicture) -> bool:
    return difference(known, face) >= _TAKEN_FOR_NONE


def is_another(known: FacePicture, face: FacePicture) -> bool:
    """Not if one has more across its rim, since a finger would explain the difference."""
    less, more = sorted((known.clutter, face.clutter))
    return more < less * 1.5 + 0.03 and difference(known, face) > _ANOTHER_CARD
