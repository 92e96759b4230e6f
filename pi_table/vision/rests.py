"""The moments at which the pile lies still, though hands may be moving all around it."""

from dataclasses import dataclass

import numpy as np

from pi_table.vision import thresholds as limit
from pi_table.vision.networks import Outline

_STRAY_POINTS = 3


@dataclass
class Rest:
    since: float
    last: float
    frames: tuple[np.ndarray, np.ndarray]  # the two in a row with the least motion around the pile
    stir: int  # how much motion that is
    is_a_lull: bool  # something still moved over the top card, beside which the next may have lain


class Rests:
    def __init__(self) -> None:
        self._before: tuple[float, np.ndarray] | None = None
        self._rest: Rest | None = None
        self._given = False  # the pile lies as it did in the last rest that was given
        self._most_stir = 0  # since that rest

    @property
    def is_one_under_way(self) -> bool:
        """Whether one has begun that was not given yet."""
        return self._rest is not None

    def see(
        self, t: float, frame: np.ndarray, moved: np.ndarray, top: Outline | None
    ) -> Rest | None:
        """Gives each rest once: as it ends, or when it has lasted long enough to judge.

        `moved` marks the points of the frame's thumbnail. With no `top` card, all of them count.
        """
        points = np.argwhere(moved)[:, ::-1] * (frame.shape[0] / moved.shape[0])
        gaps = np.hypot(*(points - top.centre).T) / top.height if top else np.zeros(len(points))
        stir = int(np.count_nonzero(gaps < limit.AROUND_THE_PILE))
        astir = bool(np.count_nonzero(gaps < limit.ON_THE_TOP_CARD) >= _STRAY_POINTS)
        if self._given and not astir:
            self._before = None  # a table may lie so for hours, and a frame is large
            return None
        before, self._before, self._given = self._before, (t, frame), False
        if before is None:
            self._most_stir = stir
            return None
        now = Rest(before[0], t, (before[1], frame), stir, is_a_lull=astir)
        return self._stirred(now) if astir else self._lay_still(now)

    def _lay_still(self, now: Rest) -> Rest | None:
        rest = self._rest = self._rest if self._rest and not self._rest.is_a_lull else now
        rest.last, self._most_stir = now.last, 0
        if now.stir <= rest.stir:
            rest.frames, rest.stir = now.frames, now.stir
        if rest.last - rest.since < limit.LONG_REST:
            return None
        self._rest, self._given = None, True
        return rest

    def _stirred(self, now: Rest) -> Rest | None:
        """One hand may come before the other has left. The lull between them must then do."""
        rest = self._rest
        if rest and (not rest.is_a_lull or rest.stir < now.stir * limit.LULL):
            self._rest, self._most_stir = None, now.stir
            return rest
        self._most_stir = max(self._most_stir, now.stir)
        if now.stir < (rest.stir if rest else self._most_stir * limit.LULL):
            self._rest = now
        return None
