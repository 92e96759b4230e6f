"""Lays cards and hands on a table, and keeps track of what covers what."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.scenes.faces import Face
from models.scenes.tables import Rng

HAND = 255
_UNPAD = np.array([[1, 0, -1], [0, 1, -1], [0, 0, 1]])


def pose(
    face: Face,
    centre: tuple[float, float] | np.ndarray,
    height: float,
    degrees: float,
    *,
    about: np.ndarray | None = None,
    widen: float = 1.0,
) -> np.ndarray:
    """The matrix that puts the face's middle, or its point `about`, at `centre`."""
    width_px, height_px = face.size
    origin = (width_px / 2, height_px / 2) if about is None else about
    scale, angle = height / height_px, np.radians(degrees)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    matrix = np.eye(3)
    matrix[:2, :2] = turn * [scale * widen, scale]
    matrix[:2, 2] = np.asarray(centre) - matrix[:2, :2] @ np.asarray(origin)
    return matrix


def slant(rng: Rng, centre: tuple[float, float], reach: float, most: float) -> np.ndarray:
    """A camera that looks up to `most` degrees off the vertical, from any side."""
    tilt, side = np.radians(most) * rng.random() ** 1.5, rng.uniform(0, 2 * np.pi)
    turn = np.array([[np.cos(side), -np.sin(side), 0], [np.sin(side), np.cos(side), 0], [0, 0, 1]])
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, np.sin(tilt) / (reach * 2.5), 1]])
    shift = np.array([[1, 0, centre[0]], [0, 1, centre[1]], [0, 0, 1]])
    return np.asarray(shift @ turn @ lean @ turn.T @ np.linalg.inv(shift))


def project(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    flat = np.asarray(points, np.float64).reshape(-1, 2) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(flat[:, :2] / flat[:, 2:], np.float32).reshape(np.shape(points))


@dataclass
class Laid:
    face: Face
    matrix: np.ndarray
    number: int

    @property
    def corners(self) -> np.ndarray:
        width, height = self.face.size
        return project(self.matrix, np.array([[0, 0], [width, 0], [width, height], [0, height]]))

    @property
    def indices(self) -> np.ndarray:
        return project(self.matrix, self.face.indices)


class Stage:
    """A picture under construction. `owner` numbers the card that each pixel shows."""

    def __init__(self, ground: np.ndarray) -> None:
        self.image = ground.copy()
        self.owner = np.zeros(ground.shape[:2], np.uint8)
        self.cards: list[Laid] = []

    def lay(
        self, face: Face, matrix: np.ndarray, shadow: float = 0.3, lift: float = 1, tone: float = 1
    ) -> Laid:
        """Put a card on top. It casts a shadow of that strength, about `lift` pixels wide."""
        laid = Laid(face, matrix, len(self.cards) % (HAND - 1) + 1)
        self.cards.append(laid)
        corners, margin = laid.corners, 3 + lift * 3
        solid = corners if face.hull is None else self._in_view(project(matrix, face.hull), margin)
        left, top = np.maximum(solid.min(0) - margin, 0).astype(int)
        right, bottom = np.minimum(solid.max(0) + margin, self.owner.shape[::-1]).astype(int)
        if right - left < 2 or bottom - top < 2:
            return laid
        scale = np.sqrt(cv2.contourArea(corners) / (face.size[0] * face.size[1])) + 1e-6
        source = face.shrunk(int(-2 * np.log2(scale) - 0.3))
        x, y = face.size[0] / source.shape[1], face.size[1] / source.shape[0]
        grow = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
        warp = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix @ grow
        size = (int(right - left), int(bottom - top))
        padded = cv2.copyMakeBorder(source, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        padded[[0, -1], :, 3] = padded[:, [0, -1], 3] = 0  # clear, but in the edge's colour
        card = cv2.warpPerspective(padded, warp @ _UNPAD, size)
        alpha = cv2.extractChannel(card, 3)
        colour = cv2.convertScaleAbs(cv2.cvtColor(card, cv2.COLOR_BGRA2BGR), alpha=tone)
        self._cover((slice(top, bottom), slice(left, right)), colour, alpha, shadow, lift)
        self.owner[top:bottom, left:right][alpha > 127] = laid.number
        return laid

    def _in_view(self, hull: np.ndarray, margin: float) -> np.ndarray:
        """The part of a convex shape within `margin` of the picture, or a point outside it."""
        reach = np.array(self.owner.shape[::-1]) + 2 * margin
        view = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * reach - margin).astype(np.float32)
        area, part = cv2.intersectConvexConvex(hull, view)
        return np.asarray(part).reshape(-1, 2) if area > 0 else view[:1]

    def _cover(
        self,
        region: tuple[slice, slice],
        colour: np.ndarray,
        alpha: np.ndarray,
        shadow: float,
        lift: float,
    ) -> None:
        cover = alpha.astype(np.float32) / 255
        width, offset = 2 * round(lift) + 1, int(lift / 2 + 0.3)
        shade = cv2.blur(cover, (width, width), anchor=(width // 2 + offset, width // 2))
        light = cv2.convertScaleAbs(1 - shade * shadow, alpha=255)
        under = cv2.multiply(
            self.image[region], cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255
        )
        self.image[region] = cv2.blendLinear(colour, under, cover, 1 - cover)

    def reach_in(self, rng: Rng, tip: np.ndarray, degrees: float, finger: float) -> None:
        """Draw a hand whose first fingertip is at `tip`, with its arm towards `degrees`."""
        along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        across = np.array([-along[1], along[0]]) * rng.choice([-1, 1])

        def at(back: float, side: float) -> tuple[int, int]:
            x, y = tip + (along * back + across * side) * finger
            return int(x), int(y)

        alpha = np.zeros(self.owner.shape, np.uint8)
        shade = np.full(self.owner.shape, 150, np.uint8)
        limbs = [(at(6.2, 1.5), at(30, rng.uniform(-3, 6)), 3.4), (at(5.2, 1.5), at(7, 1.5), 4.3)]
        limbs += [(at(rng.uniform(2, 4), -rng.uniform(1.3, 2.4)), at(6.5, 0.2), 1.15)]
        spread = rng.uniform(0.95, 1.4)
        limbs += [(at(rng.uniform(0, 3), n * spread), at(4.5, n), 1) for n in (3, 2, 1)]
        for start, end, width in [*limbs, (at(0.5, 0), at(4.5, 0), 1)]:
            cv2.line(alpha, start, end, (255,), max(1, int(width * finger)), cv2.LINE_AA)
            for share, level in ((1, 165), (0.75, 215), (0.4, 240)):
                cv2.line(shade, start, end, (level,), max(1, int(width * finger * share)))
        soft = max(1, int(finger / 4))
        skin = np.array([rng.uniform(0.5, 0.72), rng.uniform(0.7, 0.8), 1]) * rng.uniform(0.4, 1.05)
        shaded = cv2.blur(shade, (soft, soft))
        colour = cv2.merge([cv2.convertScaleAbs(shaded, alpha=float(part)) for part in skin])
        self._cover((slice(None), slice(None)), colour, alpha, 0.35, finger / 3)
        self.owner[alpha > 127] = HAND

    def showing(self, laid: Laid, points: np.ndarray) -> np.ndarray:
        """For each point, whether the picture shows that card there."""
        places = np.rint(points).astype(int).reshape(-1, 2)
        x, y = places[:, 0], places[:, 1]
        height, width = self.image.shape[:2]
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        owners = self.owner[y.clip(0, height - 1), x.clip(0, width - 1)]
        return np.asarray(inside & (owners == laid.number))

    def legible(self, laid: Laid, index: np.ndarray) -> float:
        """The share of an index's ink that shows."""
        rank, suit = index
        down = suit - rank
        side = np.array([-down[1], down[0]])
        rows = np.array([-0.45, -0.15, 0.15, 0.45, 0.8, 1.05, 1.3])[:, None, None]
        columns = np.array([-0.25, 0, 0.25])[None, :, None]
        return float(self.showing(laid, rank + rows * down + columns * side).mean())
