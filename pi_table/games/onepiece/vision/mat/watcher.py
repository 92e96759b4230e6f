"""Waits for the table to go still, and then has it read."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from pi_table.games.onepiece.vision.mat.reader import MatReader
from pi_table.games.onepiece.watching.board import Board
from pi_table.vision.recordings import Shots

_THUMB_AREA = 320 * 180
_STIRRED, _FEWEST = 0.15, 14  # of the logarithm of a grey, in so many pixels
_STILL = 0.19  # seconds
_RESTLESS = 2.0  # seconds after which it is read anyway, since someone may fidget all game
_LINGERING = 1.2  # seconds for which a hand among the cards may yet leave
_SLIDE = 0.45  # seconds between two frames, from which they are taken for photos
_PACE, _RESTING_PACE = 0.095, 0.19


class Sighting(NamedTuple):
    board: Board
    stirred: float  # when hands came over the board before it


def _thumbnail(frame: np.ndarray) -> np.ndarray:
    scale = (_THUMB_AREA / (frame.shape[0] * frame.shape[1])) ** 0.5
    size = [max(2, round(side * scale)) for side in frame.shape[1::-1]]
    sampled = cv2.resize(frame, (size[0] * 2, size[1] * 2))
    return cv2.log(cv2.resize(sampled, size, interpolation=cv2.INTER_AREA).astype(np.float32) + 32)


def _differ(before: np.ndarray, after: np.ndarray) -> bool:
    if before.shape != after.shape:
        return True
    change = after - before
    change -= cv2.reduce(change, 1, cv2.REDUCE_AVG)  # a lamp's flicker makes bands along the rows
    return bool(np.count_nonzero(np.abs(change) > _STIRRED) >= _FEWEST * 3)


class MatWatcher:
    def __init__(self, reader: MatReader) -> None:
        self.reader = reader
        self._stirred = np.empty(0)  # the thumbnail of the last frame that differed
        self._stirred_at = self._seen_at = -np.inf
        self._unread_since: float | None = None
        self._frame: np.ndarray | None = None
        self._held: Sighting | None = None  # it was read under a hand
        self.lacks_leaders = False  # at the latest look

    @property
    def pace(self) -> float:
        """The seconds until the next frame is wanted."""
        return _RESTING_PACE if self.is_still else _PACE

    @property
    def is_still(self) -> bool:
        return self._unread_since is None and not self._held

    def wants(self, t: float) -> bool:
        return t - self._seen_at >= self.pace

    def look_again(self) -> None:
        self._stirred, self._frame = np.empty(0), None

    def _read(self, t: float, frame: np.ndarray, stirred: float, is_slide: bool) -> Sighting | None:
        is_still = t - self._stirred_at >= _STILL
        is_restless = t - stirred >= _RESTLESS
        if not (is_still or is_slide or is_restless):
            return None
        self._unread_since = None if is_still else t
        board = self.reader.read(frame, self._stirred_at)
        self.lacks_leaders = board is None
        sighting = Sighting(board, stirred) if board else None
        if self.reader.is_under_a_hand and not (is_slide or is_restless):
            self._held, sighting = sighting, None
        return sighting

    def see(self, t: float, frame: np.ndarray) -> Sighting | None:
        """Take the frame of `t` seconds. Returns the board, each time that one is read."""
        is_slide, self._seen_at, held = _SLIDE < t - self._seen_at < np.inf, t, self._held
        if frame is not self._frame and _differ(self._stirred, small := _thumbnail(frame)):
            self._stirred, self._stirred_at, self._held = small, t, None
            if self._unread_since is None:
                self._unread_since = held.stirred if held else t
        self._frame = frame
        if self._unread_since is not None:
            return self._read(t, frame, self._unread_since, is_slide)
        if held and (is_slide or t - self._stirred_at >= _LINGERING):
            self._held = None
            return held
        return None

    def watch(self, shots: Shots) -> Iterator[Sighting]:
        """A whole recording. Its last frame is taken to stay."""
        for t, fetch in shots:
            if self.wants(t) and (sighting := self.see(t, fetch())):
                yield sighting
        if self._frame is not None and (last := self.see(self._seen_at + _LINGERING, self._frame)):
            yield last
