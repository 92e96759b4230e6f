"""Tells what has changed in the plan since it was last read, and what an arm hides."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import PLAN_SCALE
from pi_table.games.onepiece.vision.mat.bare import levels, strongest

_SHRINK = 2
_SCALE = PLAN_SCALE / _SHRINK  # pixels a millimetre
_CHANGE = 0.17  # of the logarithm of a colour
_LEAST_ARM, _MOST_ARM = 1500 * _SCALE**2, 0.4  # pixels, and a share of the plan
_JOLT, _THE_SAME = 10, 0.65  # pixels, and a correlation
_TOUCH = 90 * _SCALE**2  # pixels: less than a strip of a card
_A_CARD_AWAY = round(2 * 90 * _SCALE)  # the side of a square that reaches so far
_SHARPER, _SMOOTHER = 1.25, 0.7
_AS_BEFORE = 0.55  # the share of a change that must look so, for it to be no arm
_AS_AT_FIRST = 0.7  # and of a shape, for it to be no card
_SMALL_ARM = 9000 * _SCALE**2  # pixels: a card and a half
_UNMOVED, _MOST_LOOKS_UNMOVED = 0.8, 2  # the share of it that stays in place, and for how long


def _disc(millimetres: float) -> np.ndarray:
    side = round(millimetres * _SCALE) // 2 * 2 + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _small(picture: np.ndarray) -> np.ndarray:
    return cv2.resize(picture, None, fx=1 / _SHRINK, fy=1 / _SHRINK, interpolation=cv2.INTER_AREA)


def _sharpness(picture: np.ndarray, where: np.ndarray) -> float:
    return float(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _disc(8))[where].sum()) + 1


def _has_only_slid(now: np.ndarray, known: np.ndarray, blob: np.ndarray) -> bool:
    """Whether what shows there is what lay there, after a jolt."""
    left, top, width, height = cv2.boundingRect(blob)
    part = np.s_[top : top + height, left : left + width]
    if not blob.any() or not np.ptp(now[..., 1][blob > 0]):  # one flat colour fits anywhere
        return False
    around = np.pad(known[..., 1], _JOLT, "edge")
    around = around[top : top + height + 2 * _JOLT, left : left + width + 2 * _JOLT]
    fits = cv2.matchTemplate(around, now[..., 1][part], cv2.TM_CCOEFF_NORMED, mask=blob[part])
    return bool((np.isfinite(fits) & (fits > _THE_SAME)).any())


def _within(shape: tuple[int, ...], corners: np.ndarray) -> tuple[tuple[slice, slice], np.ndarray]:
    """The part of a picture round an outline, and the outline's mask in that part."""
    points = np.rint(corners * _SCALE).astype(np.int32)
    x, y, width, height = cv2.boundingRect(points)
    left, right = (min(max(end, 0), shape[1]) for end in (x, x + width))
    top, bottom = (min(max(end, 0), shape[0]) for end in (y, y + height))
    mask = np.zeros((bottom - top, right - left), np.uint8)
    if mask.size:
        cv2.fillConvexPoly(mask, points - np.array([left, top], np.int32), (1,))
    return (slice(top, bottom), slice(left, right)), mask


def _share(mask: np.ndarray, corners: np.ndarray) -> float:
    part, within = _within(mask.shape, corners)
    return cv2.mean(mask[part], within)[0] if within.size else 0


class Changes:
    def __init__(self, in_view: np.ndarray) -> None:
        self._in_view = cv2.erode(_small(in_view), _disc(8), borderValue=(0,))
        self._rim = self._in_view > cv2.erode(self._in_view, _disc(14))
        self._known: np.ndarray | None = None  # the table as it was last seen, with no arm on it
        self._earlier = list[np.ndarray]()  # at the first look, and before each place's last change
        self._looks = 0
        self._changed, self._hidden = self._in_view, np.zeros_like(self._in_view)
        self._unread = self._hidden  # what changed earlier, and could not be read
        self._small_arms = list[tuple[np.ndarray, int]]()  # each with the looks that it has lasted

    def _is_back(self, now: np.ndarray, blob: np.ndarray) -> bool:
        """Whether it shows the table as it once was, so that something has left and not come."""
        unlike = [np.abs(now[blob > 0] - one[blob > 0]).max(1) for one in self._earlier]
        return bool(np.mean(np.min(unlike, 0) < _CHANGE) > _AS_BEFORE)

    def _find_arms(
        self, now: np.ndarray, known: np.ndarray, cards: Iterable[np.ndarray]
    ) -> np.ndarray:
        """What has come in over the picture's edge, and is no card."""
        rest, found = self._changed.copy(), list[np.ndarray]()
        for corners in cards:
            cv2.fillConvexPoly(rest, np.round(corners * _SCALE).astype(np.int32), (0,))
        rest = cv2.morphologyEx(cv2.medianBlur(rest, 5), cv2.MORPH_OPEN, _disc(12))
        _count, blobs, sizes, _middles = cv2.connectedComponentsWithStats(rest)
        for n in np.unique(blobs[self._rim]).tolist():
            if n and _LEAST_ARM < sizes[n, cv2.CC_STAT_AREA] < _MOST_ARM * rest.size:
                blob = (blobs == n).astype(np.uint8)
                outline = (cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, _disc(8)) > 0) & ~self._rim
                within = cv2.erode(blob, _disc(10)) > 0
                edge, texture = (
                    _sharpness(now, where) / _sharpness(known, where) for where in (outline, within)
                )
                # Where an arm or a card has left, the outline is in the earlier picture. A mat's
                # art has edges everywhere, and there an arm stands out by having few.
                stands_out = edge > _SHARPER or (edge > _SMOOTHER and texture < _SMOOTHER)
                if stands_out and not (
                    self._is_back(now, blob) or _has_only_slid(now, known, blob)
                ):
                    found.append(blob)
        arms = sum(self._without_fixtures(found), np.zeros_like(rest))
        return np.asarray(cv2.dilate(arms, _disc(22)))

    def _without_fixtures(self, arms: list[np.ndarray]) -> Iterator[np.ndarray]:
        """One of a card's size that never stirs is the mat, where a pile at the edge has gone."""
        before, self._small_arms = self._small_arms, []
        for arm in arms:
            same = (
                looks for old, looks in before if (arm & old).sum() > _UNMOVED * (arm | old).sum()
            )
            looks = next(same, 0) + 1
            if looks <= _MOST_LOOKS_UNMOVED:
                self._small_arms += [(arm, looks)] if arm.sum() < _SMALL_ARM else []
                yield arm

    def look(self, plan: np.ndarray, cards: Iterable[np.ndarray]) -> None:
        """`cards` are the corners of those that lie in the plan."""
        now = levels(_small(plan))
        self._looks += 1
        if self._known is None:
            self._earlier = [now.copy(), now.copy()]
        else:
            light = np.median((now - self._known)[::8, ::8][self._in_view[::8, ::8] > 0], 0)
            relit = np.column_stack([np.eye(3), light])
            known, *self._earlier = (
                cv2.transform(one, relit) for one in (self._known, *self._earlier)
            )
            differs = strongest(cv2.absdiff(now, known)) > _CHANGE
            self._changed = np.where(differs, self._in_view, np.uint8(0))
            self._hidden = self._find_arms(now, known, cards)
            cv2.copyTo(known, self._hidden, now)
            cv2.copyTo(known, cv2.subtract(self._changed, self._hidden), self._earlier[1])
            self._changed = np.maximum(self._changed, self._unread)
        self._known, self._unread = now, self._beside_an_arm()

    def _beside_an_arm(self) -> np.ndarray:
        """A change there is not read, since the arm hides some of its card."""
        if not self._hidden.any():
            return self._hidden
        near = cv2.dilate(self._hidden, np.ones((_A_CARD_AWAY, _A_CARD_AWAY), np.uint8))
        return np.where(near > self._hidden, self._changed, np.uint8(0))

    def leave_unread(self) -> None:
        """No board came of this look, so what it found changed is still so at the next."""
        self._unread = self._changed

    @property
    def arms(self) -> np.ndarray:
        """The pixels of the plan that they hide."""
        return cv2.resize(
            self._hidden, None, fx=_SHRINK, fy=_SHRINK, interpolation=cv2.INTER_NEAREST
        )

    def is_in_view(self, place: np.ndarray) -> bool:
        return _share(self._in_view, place + np.array([(-9, -9), (9, -9), (9, 9), (-9, 9)])) > 0.5

    def changed(self, corners: np.ndarray) -> bool:
        return self.share(corners) > 0.015

    def touched(self, corners: np.ndarray) -> bool:
        """Whether anything but an arm has changed within an outline, however large that is."""
        part, within = _within(self._changed.shape, corners)
        return bool(np.count_nonzero((self._changed[part] > self._hidden[part]) & within) > _TOUCH)

    def share(self, corners: np.ndarray) -> float:
        """Of an outline, that has changed."""
        return _share(self._changed, corners)

    def renewed(self, corners: np.ndarray) -> bool:
        return self.share(corners) > 0.4

    def is_as_at_first(self, corners: np.ndarray) -> bool:
        """Whether an outline shows what lay there at an earlier first look, give or take a jolt."""
        if self._known is None or self._looks == 1:
            return False
        part, within = _within(self._changed.shape, corners)
        unlike = np.abs(self._known[part] - self._earlier[0][part]).max(2)[within > 0]
        if not unlike.size:
            return False
        if np.mean(unlike < _CHANGE) > _AS_AT_FIRST:
            return True
        blob = np.zeros_like(self._changed)
        blob[part] = cv2.erode(within, _disc(10), borderValue=(0,))  # any card fits a box's rim
        return _has_only_slid(self._known, self._earlier[0], blob)

    def hides(self, corners: np.ndarray) -> bool:
        return bool(self._hidden.any()) and _share(self._hidden, corners) > 0.03
