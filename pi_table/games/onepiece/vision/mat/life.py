"""Counts Life, whose backs are all alike. In plain sleeves only the pile's length may show."""

import numpy as np

from pi_table.games.onepiece.vision.layout import CARD_MM
from pi_table.games.onepiece.vision.mat.bare import levels
from pi_table.games.onepiece.vision.mat.counting import Counter, Fan, Line
from pi_table.games.onepiece.vision.mat.field import Look
from pi_table.games.onepiece.vision.mat.heaps import HeapMap, HeapMapper
from pi_table.games.onepiece.vision.mat.side import Area, Side
from pi_table.games.onepiece.vision.mat.strips import COUNTS, Habit, sure

_AS_DEALT = 30  # the odds that it is whole before play
_BY_ONE = 8  # and that it has lost at most one card since the last look
_UNLIKE = 0.13  # of the logarithm of a colour


def _habit() -> Habit:
    return Habit(17, 0.95, 0.4, is_across_the_rows=True)


def _colours(look: Look, line: Line, near: float, far: float) -> np.ndarray:
    """In five places across a strip of the pile, against the light on the whole table."""
    cut = levels(look.plane.cut(look.view, line.band(near, far, CARD_MM[1] - 8), (12, 40)))
    light = levels(look.plan[::16, ::16]).mean((0, 1))
    return np.asarray(cut.reshape(5, -1, 3).mean(1) - light)


def _are_alike(one: np.ndarray, other: np.ndarray) -> bool:
    return bool(np.abs(one - other).max(1).mean() < _UNLIKE)


class LifePile:
    def __init__(self, side: Side, mapper: HeapMapper, counter: Counter, dealt: int) -> None:
        self._side, self._mapper, self._counter = side, mapper, counter
        self._habit, self._last, self._back = _habit(), dealt, np.empty(0)
        self._is_whole = True

    def _drop_the_mat(self, look: Look, fan: Fan, strips: int) -> bool:
        """Whether the lowest card is only the mat, which could not be learnt under the pile."""
        step = fan.reach / strips
        last, before = (
            _colours(look, fan.line, out - step, out) for out in (fan.reach, fan.reach - step)
        )
        if is_mat := not _are_alike(last, before):
            self._mapper.keep_as_bare(fan.line.band(fan.reach - step, fan.reach + step, 110))
        return is_mat

    def _expected(self, is_whole: bool) -> np.ndarray:
        """The odds of each number of strips."""
        lost = self._last - 1 - COUNTS
        if is_whole:
            return np.where(lost == 0, _AS_DEALT, 1)
        return np.where(np.isin(lost, (0, 1)), _BY_ONE, 1)

    def _cards(self, look: Look, fan: Fan, expected: np.ndarray | int) -> int | None:
        if (strips := sure(fan.likely * expected)) is None:
            return None
        back = _colours(look, fan.line, -CARD_MM[0] + 4, -4).mean(0, keepdims=True)
        if not strips and self._last <= 1 and self._back.size and not _are_alike(back, self._back):
            return 0
        self._back = back
        if strips >= max(self._last, 1) and self._drop_the_mat(look, fan, strips):
            return strips
        self._habit.note(fan.reach, strips)
        return strips + 1

    def count(self, look: Look, heaps: HeapMap, is_before_play: bool) -> int | None:
        """Its length is measured while it is known to be whole: at the first look, or before play."""
        side = self._side
        if Area.LIFE not in side.piles:
            if not (piles := heaps.heaps(side.life_area)):
                return None
            side.note_life([pile.mean(0) for pile in piles])
        is_whole, self._is_whole = self._is_whole or is_before_play, False
        if is_whole:
            self._habit, self._back = _habit(), np.empty(0)
        piles = heaps.heaps(side.life_area)
        fans = [self._counter.fan(look, heaps, pile, True, self._habit) for pile in piles]
        expected = self._expected(is_whole) if len(fans) == 1 else 1
        counts = [self._cards(look, fan, expected) for fan in fans]
        if None in counts:
            return None
        life = sum(filter(None, counts))
        self._last = self._last if is_whole else life
        return life
