"""Runs the three shipped networks, each on one core, and turns their outputs into plain values."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import cv2
import numpy as np

from pi_table.vision import crops

INDEX_FLOOR = 0.12
OUTLINE_FLOOR = 0.2
_MOST_INDICES, _MOST_OUTLINES, _MOST_LOOKS = 96, 40, 4
CLUTTER, BACK, FACE, BLACK, COLOUR = range(5)


@cache
def _runtime() -> ModuleType:
    """ONNX Runtime, with one pool of memory for all networks, since they take turns."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; otherwise it reports to its makers
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    pool = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(pool, onnxruntime.OrtArenaCfg({}))
    return cast(ModuleType, onnxruntime)


def session(model: bytes | Path) -> Any:
    onnxruntime = _runtime()
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every input size
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def weights(name: str) -> bytes:
    return resources.files("models").joinpath(f"{name}.onnx").read_bytes()


def network(name: str) -> Any:
    """A shipped one. A session that was given the bytes would keep a copy of them."""
    with resources.as_file(resources.files("models").joinpath(f"{name}.onnx")) as path:
        return session(path)


@dataclass
class Index:
    """A corner index. `points` are the middles of its rank and its suit."""

    points: np.ndarray
    found: float  # the finder's belief that it is one
    real: float  # the namer's
    ranks: np.ndarray  # log odds of A to K, then of other lettering
    suits: np.ndarray

    @property
    def centre(self) -> np.ndarray:
        return np.asarray((self.points[0] + self.points[1]) / 2)

    @property
    def down(self) -> np.ndarray:
        return np.asarray(self.points[1] - self.points[0])

    @property
    def is_inferred(self) -> bool:
        """It was sought within an outline or told by the pips, since the finder saw none."""
        return self.found >= 1

    @cached_property
    def length(self) -> float:
        return float(np.hypot(*self.down))


@dataclass
class Outline:
    """A card that no other card covers. `angle` is that of its long side."""

    centre: np.ndarray
    width: float
    height: float
    angle: float
    found: float
    edged: bool = False  # it was found by the edges of its paper, so it is exact

    @property
    def axes(self) -> np.ndarray:
        down = np.array([np.cos(self.angle), np.sin(self.angle)])
        return np.array([[down[1], -down[0]], down])

    @property
    def corners(self) -> np.ndarray:
        steps = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (self.width / 2, self.height / 2)
        return np.asarray(self.centre + steps @ self.axes)

    def place_of(self, point: np.ndarray) -> np.ndarray:
        """Across and along the card, each from -0.5 to 0.5 within it."""
        return np.asarray(self.axes @ (point - self.centre) / (self.width, self.height))

    def holds(self, point: np.ndarray, reach: float = 0.5) -> bool:
        """Whether a point lies on the card, or within `reach` of its middle. The edge is at 0.5."""
        return bool(np.abs(self.place_of(point)).max() < reach)

    def lies_as(self, other: "Outline") -> bool:
        near = np.hypot(*(self.centre - other.centre)) < self.height * 0.06
        return bool(near and abs(np.sin(self.angle - other.angle)) < 0.15)

    def cut(self, picture: np.ndarray) -> np.ndarray:
        return crops.cut_card(picture, self.centre, self.width, self.height, self.angle)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))


def _peaks(planes: np.ndarray, stride: int, floor: float, most: int) -> np.ndarray:
    """Rows of: heat, x, y and the remaining planes' values, the hottest first."""
    heat = sigmoid(planes[0])
    y, x = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > floor))
    rows = planes[:, y, x].T
    rows[:, 0] = heat[y, x]
    rows[:, 1:3] = (rows[:, 1:3] + np.column_stack([x, y]) + 0.5) * stride
    return np.asarray(rows[np.argsort(-rows[:, 0])[:most]])


class Networks:
    """Each is loaded at its first use, which never comes in a game with other cards."""

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` holds other weights than the shipped ones."""
        self._folder = folder
        self._sessions: dict[str, Any] = {}

    def _run(self, name: str, pictures: np.ndarray) -> list[np.ndarray]:
        if name not in self._sessions:
            folder = self._folder
            self._sessions[name] = session(folder / f"{name}.onnx") if folder else network(name)
        return list(self._sessions[name].run(None, {"pictures": pictures}))

    def find(
        self, picture: np.ndarray, scale: float, origin: tuple[int, int] = (0, 0)
    ) -> tuple[list[tuple[np.ndarray, float]], list[Outline]]:
        """Likely indices and outlines in a part of a picture that starts at `origin`."""
        width, height = (max(1, round(side * scale)) for side in picture.shape[1::-1])
        small = cv2.copyMakeBorder(
            crops.shrunk(picture, (width, height)),
            0,
            -height % 32,
            0,
            -width % 32,
            cv2.BORDER_REPLICATE,
        )
        gain = float(np.clip(190 / (np.percentile(small[::8, ::8], 99.5) + 1), 1, 5))
        planes = np.stack(cv2.split(small))[None].astype(np.float32)
        planes *= gain / 128
        planes -= 1
        fine, coarse = self._run("finder", np.minimum(planes, 1, out=planes))
        start = np.array(origin) - 0.5
        indices = []
        for heat, x, y, dx, dy, size in _peaks(fine[0], 8, INDEX_FLOOR, _MOST_INDICES):
            half = np.array([dx, dy]) / (np.hypot(dx, dy) + 1e-6) * 6 * np.exp(min(size, 3))
            indices.append(
                ((np.array([-half, half]) + np.array([x, y])) / scale + start, float(heat))
            )
        outlines = [
            Outline(
                np.array([x, y]) / scale + start,
                float(90 * np.exp(min(wide, 3)) / scale),
                float(130 * np.exp(min(tall, 3)) / scale),
                float(np.arctan2(sin, cos) / 2),
                float(heat),
            )
            for heat, x, y, cos, sin, wide, tall in _peaks(
                coarse[0], 16, OUTLINE_FLOOR, _MOST_OUTLINES
            )
        ]
        return indices, outlines

    def name(self, picture: np.ndarray, aims: list[tuple[np.ndarray, float]]) -> list[Index]:
        """Read each likely index, and say more exactly where it is."""
        if not aims:
            return []
        pieces = crops.normalised([crops.cut_index(picture, points) for points, _found in aims])
        (said,) = self._run("namer", pieces)
        real, ranks, suits = (
            sigmoid(said[:, 0]),
            log_softmax(said[:, 1:15]),
            log_softmax(said[:, 15:19]),
        )
        shifts = said[:, 19:].reshape(-1, 2, 2).clip(-0.45, 0.45)
        return [
            Index(
                points + shifts[n] @ np.stack(crops.index_axes(points)),
                found,
                float(real[n]),
                ranks[n],
                suits[n],
            )
            for n, (points, found) in enumerate(aims)
        ]

    def _both_ways_up(self, card: np.ndarray) -> np.ndarray:
        """Five kinds, then the card's shift, its turn (as a doubled angle) and its log growth."""
        (said,) = self._run("sorter", crops.normalised([card, card[::-1, ::-1]]))
        said[1, 5:7] *= -1
        return np.asarray(said.mean(0))

    def sort(self, card: np.ndarray) -> np.ndarray:
        """The odds of CLUTTER, BACK, FACE, BLACK and COLOUR."""
        return np.asarray(np.exp(log_softmax(self._both_ways_up(card)[:5])))

    def square_up(self, picture: np.ndarray, outline: Outline) -> tuple[np.ndarray, Outline]:
        """Move a rough outline onto the card that lies uppermost there, and sort that card."""
        for _ in range(_MOST_LOOKS):
            said = self._both_ways_up(outline.cut(picture))
            shift, grow = said[5:7], said[9:].clip(-0.3, 0.3)
            turn = np.arctan2(said[8], said[7]) / 2
            size = np.array([outline.width, outline.height])
            width, height = (size * np.exp(grow)).tolist()
            centre = outline.centre + (shift * size) @ outline.axes
            outline = Outline(centre, width, height, outline.angle + float(turn), outline.found)
            if np.abs(shift).max() < 0.04 and abs(turn) < 0.08 and np.abs(grow).max() < 0.06:
                break
        return np.exp(log_softmax(said[:5])), outline
