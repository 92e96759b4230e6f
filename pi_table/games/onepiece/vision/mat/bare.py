"""Learns how a mat looks with no card on it, so that its art is not taken for cards."""

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import grey

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 24)
_PIXEL = np.ones((3, 3), np.uint8)
_MOST_UNLIKE = 0.5  # of the logarithm of a colour
_UNLIKE, _MOST_COVERED = 140, 0.5  # of the mat: if more looks unlike it, it is learnt anew
_LEARNING = 0.35  # the share that each look at a bare place has
_FEWEST_POINTS, _LEAST_SLIDE = 12, 0.5  # to follow a jolt by, and pixels


def levels(picture: np.ndarray) -> np.ndarray:
    """The logarithms of its colours, to which a change of light only adds."""
    return np.asarray(cv2.LUT(picture, _LOGARITHMS))


def strongest(planes: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(planes)
    return np.asarray(cv2.max(cv2.max(blue, green), red))


def unlikeness(now: np.ndarray, bare: np.ndarray, known: np.ndarray) -> np.ndarray:
    """From 1 to 255, give or take a pixel's shift, and 0 where the bare mat is not known."""
    beyond = strongest(cv2.max(now - cv2.dilate(bare, _PIXEL), cv2.erode(bare, _PIXEL) - now))
    unlike = cv2.convertScaleAbs(np.sqrt(beyond.clip(0) / _MOST_UNLIKE), alpha=254, beta=1)
    return np.asarray(unlike * cv2.erode(known, _PIXEL))


def _slide(before: np.ndarray, after: np.ndarray) -> np.ndarray | None:
    """How most of a grey picture has shifted and turned, if it has."""
    points = cv2.goodFeaturesToTrack(cv2.pyrDown(before), 80, 0.01, 7)
    if points is None or len(points) < _FEWEST_POINTS:
        return None
    points *= 2
    moved = cv2.calcOpticalFlowPyrLK(before, after, points, points.copy(), winSize=(15, 15))[0]
    move = cv2.estimateAffinePartial2D(points, moved, ransacReprojThreshold=0.7)[0]
    if move is None or np.abs(cv2.transform(points, move) - points).max() < _LEAST_SLIDE:
        return None
    return move


def _relighting(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The transform of each colour that most of these pixels have had."""
    change = after - before
    unusual = np.abs(change - np.median(change, 0)).max(1)
    alike = unusual <= 2 * np.median(unusual)
    before, after = before[alike], after[alike]
    gains = (after.std(0) + 0.05) / (before.std(0) + 0.05)
    return np.column_stack([np.diag(gains), after.mean(0) - gains * before.mean(0)])


class BareMat:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._levels: np.ndarray = np.zeros(shape, np.float32)
        self.known: np.ndarray = np.zeros(shape[:2], np.uint8)
        self._now, self._grey = self._levels, self.known

    def compare(self, picture: np.ndarray) -> np.ndarray:
        """Its `unlikeness`. What was learnt goes with a jolt, and with the light."""
        before, self._grey, self._now = self._grey, grey(picture), levels(picture)
        if not self.known.any():
            return np.zeros_like(self.known)
        if (slide := _slide(before, self._grey)) is not None:
            size = before.shape[::-1]
            self._levels = cv2.warpAffine(self._levels, slide, size, flags=cv2.INTER_CUBIC)
            self.known = cv2.erode(cv2.warpAffine(self.known, slide, size), _PIXEL)
        if (known := self.known[::6, ::6] > 0).any():
            light = _relighting(self._levels[::6, ::6][known], self._now[::6, ::6][known])
            self._levels = cv2.transform(self._levels, light)
        unlike = unlikeness(self._now, self._levels, self.known)
        if np.count_nonzero(unlike > _UNLIKE) > _MOST_COVERED * np.count_nonzero(self.known):
            self.known, unlike = np.zeros_like(unlike), np.zeros_like(unlike)
        return unlike

    def learn(self, uncovered: np.ndarray) -> None:
        """These pixels of the picture that was last compared have nothing on them."""
        cv2.copyTo(self._now, uncovered & (1 - self.known), self._levels)
        cv2.accumulateWeighted(self._now, self._levels, _LEARNING, uncovered)
        self.known = self.known | uncovered
