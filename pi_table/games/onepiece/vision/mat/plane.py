"""The table's plane, worked out from the Leaders, and the plan that shows it from straight above."""

from collections.abc import Sequence

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import (
    CARD_MM,
    PLAN_SCALE,
    View,
    filling,
    height_of,
    mapped,
    rectangle,
)
from pi_table.games.onepiece.vision.mat.survey import STEP

_REACH = 420  # from the middle of the table, as far as a mat can lie
_CORNER_ERROR, _ROUGH_ERROR = 0.6, 1.2
_USUAL_SKEW = np.array([0.03, 0.03, 1 / 4000, 1 / 4000])  # stretch, shear, and taper a millimetre


def _heading(corners: np.ndarray) -> float:
    """Radians by which a card is turned clockwise."""
    down = corners[2:].mean(0) - corners[:2].mean(0)
    return float(np.arctan2(-down[0], down[1]))


def _unskewing(values: np.ndarray) -> np.ndarray:
    stretch, shear, across, down, zoom = values
    return np.array([(1 + stretch, shear, 0), (shear, 1 - stretch, 0), (across, down, 1 + zoom)])


def _misfit(values: np.ndarray, cards: np.ndarray) -> np.ndarray:
    """How far each card's corners are from a card's shape."""
    points = np.dstack([cards, np.ones(cards.shape[:2])]) @ _unskewing(values).T
    flat = points[..., :2] / points[..., 2:]
    flat = flat @ (1, 1j)
    flat -= flat.mean(1, keepdims=True)
    true = rectangle(np.zeros(2), CARD_MM, 0) @ (1, 1j)
    turns = flat @ true.conj()
    off = flat - true * (turns / abs(turns))[:, None]
    return np.hstack([off.real, off.imag])


def _fitted(cards: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """By Gauss-Newton, for a camera that is nearly straight above. A misfit counts less and less."""
    values, usual = np.zeros(5), np.eye(4, 5) / _USUAL_SKEW[:, None]
    for round in range(5):
        off = _misfit(values, cards)
        slopes = (
            np.dstack([_misfit(values + step, cards) - off for step in np.eye(5) * 1e-7]) / 1e-7
        )
        weights = 1 / np.hypot(errors, off.std(1) if round else 0)[:, None]
        rows = np.vstack([usual, (slopes * weights[..., None]).reshape(-1, 5)])
        wanted = np.r_[usual @ values, (off * weights).ravel()]
        values -= np.linalg.lstsq(rows, wanted, rcond=None)[0]
    return values


def _to_table(cards: Sequence[np.ndarray], others: Sequence[np.ndarray]) -> np.ndarray:
    """The homography that makes the cards true to size, and square to the axes."""
    scale = CARD_MM[1] / np.mean([height_of(card) for card in cards])
    rough = np.diag([scale, scale, 1])
    rough[:2, 2] = -np.mean(cards, (0, 1)) * scale
    points = np.array([mapped(card, rough) for card in (*cards, *others)], float)
    values = _fitted(points, np.repeat([_CORNER_ERROR, _ROUGH_ERROR], [len(cards), len(others)]))
    flat = _unskewing(values) @ rough
    quartered = np.mean([np.exp(4j * _heading(mapped(card, flat))) for card in (*cards, *others)])
    turn = cv2.getRotationMatrix2D((0, 0), float(np.degrees(np.angle(quartered) / 4)), 1)
    return np.asarray(np.vstack([turn, (0, 0, 1)]) @ flat)


class Plane:
    """Places are measured from the plan's top left."""

    def __init__(
        self, leaders: Sequence[np.ndarray], frame: np.ndarray, others: Sequence[np.ndarray] = ()
    ) -> None:
        """From the corners of cards in a frame. The `others` need not be exact."""
        to_table = _to_table(leaders, others)
        in_view = mapped(filling(frame), to_table).clip(-_REACH, _REACH)
        low, high = in_view.min(0), in_view.max(0)
        self._to_table = np.array([(1, 0, -low[0]), (0, 1, -low[1]), (0, 0, 1)]) @ to_table
        self._to_frame = np.linalg.inv(self._to_table)
        self._size = (np.ceil((high - low) * PLAN_SCALE / STEP).astype(int) * STEP).tolist()
        self._card_height = height_of(leaders[0])
        self.frame_shape = frame.shape
        self.in_view = self._warped(np.ones(frame.shape[:2], np.uint8), 1, cv2.BORDER_CONSTANT)

    def on_table(self, points: np.ndarray) -> np.ndarray:
        return mapped(points, self._to_table)

    def in_frame(self, places: np.ndarray) -> np.ndarray:
        return mapped(places, self._to_frame)

    def cut(self, view: View, corners: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        """A rectangle of the table, straightened."""
        in_frame = self.in_frame(corners)
        source, shrink = view.level(float(np.hypot(*(in_frame[1] - in_frame[0]))) / size[0])
        whole = filling(np.empty(size[::-1]))
        move = cv2.getPerspectiveTransform(in_frame / np.float32(shrink), whole)
        return cv2.warpPerspective(source, move, size, borderMode=cv2.BORDER_REPLICATE)

    def _warped(self, picture: np.ndarray, shrink: int, border: int) -> np.ndarray:
        to_picture = np.diag([1, 1, shrink]) @ self._to_frame @ np.diag([1, 1, PLAN_SCALE])
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        return cv2.warpPerspective(picture, to_picture, self._size, flags=flags, borderMode=border)

    def plan(self, view: View) -> np.ndarray:
        source, shrink = view.level(self._card_height / CARD_MM[1] / PLAN_SCALE)
        return self._warped(source, shrink, cv2.BORDER_REPLICATE)
