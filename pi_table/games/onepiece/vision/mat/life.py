"""Counts Life, whose backs are all alike. In plain sleeves only the pile's length may show."""

from typing import NamedTuple

import numpy as np

from pi_table.games.onepiece.vision.layout import CARD_MM
from pi_table.games.onepiece.vision.mat.bare import levels
from pi_table.games.onepiece.vision.mat.counting import Counter, Fan, Line
from pi_table.games.onepiece.vision.mat.field import Jolt, Look
from pi_table.games.onepiece.vision.mat.heaps import HeapMap, HeapMapper
from pi_table.games.onepiece.vision.mat.pile_end import PileEnd, ends_of
from pi_table.games.onepiece.vision.mat.side import Area, Side
from pi_table.games.onepiece.vision.mat.strips import COUNTS, NARROWEST, Habit, sure

# The odds that a first look finds what the table holds, and at the opening if its length fits.
_AS_DEALT, _PLAINLY_AS_DEALT = 30, 3000
_BY_ONE = 8  # and that it has lost at most one card since the last look
_MOST_AT_ONCE = 2  # a pile of more that cannot be found has not gone
_BARE_BEYOND = 15  # millimetres past a pile's end
_NOTHING, _A_STRIP = 0.04, 0.08  # shares of a pile that change
_SHORTER, _WIDEST_STEP = 9, 28  # millimetres that a pile loses with a card
_NEARLY_ANOTHER = 0.3  # of a card's step: two seldom go at once, and steps are uneven
_UNLIKE, _FAINT = 0.13, 0.22  # of the logarithm of a colour


def _habit() -> Habit:
    return Habit(17, 0.95, 0.4, is_across_the_rows=True)


def _colours(look: Look, line: Line, near: float, far: float) -> np.ndarray:
    """In five places across a strip of the pile, against the light on the whole table."""
    cut = levels(look.plane.cut(look.view, line.band(near, far, CARD_MM[1] - 8), (12, 40)))
    light = levels(look.plan[::16, ::16]).mean((0, 1))
    return np.asarray(cut.reshape(5, -1, 3).mean(1) - light)


def _top_back(look: Look, inwards: Line) -> np.ndarray:
    return np.asarray(_colours(look, inwards, 4, CARD_MM[0] - 4).mean(0, keepdims=True))


def _are_alike(one: np.ndarray, other: np.ndarray, within: float = _UNLIKE) -> bool:
    return bool(np.abs(one - other).max(1).mean() < within)


class Moment(NamedTuple):
    is_opening: bool  # nothing lies on the mat but the Leader, and at most the first DON!!
    is_before_play: bool  # and no more ever has
    jolt: Jolt

    @property
    def is_jolted(self) -> bool:
        return self.jolt is not None


def _ends_on_the_mat(look: Look, fan: Fan, strips: int) -> bool:
    """Whether the lowest card is only the mat, which could not be learnt under the pile."""
    step = fan.reach / strips
    last, before = (
        _colours(look, fan.line, out - step, out) for out in (fan.reach, fan.reach - step)
    )
    return not _are_alike(last, before)


def _is_like_the_mat(look: Look, fan: Fan) -> bool:
    edge = -CARD_MM[0]
    back, mat = (_colours(look, fan.line, near, near + 10) for near in (edge + 6, edge - 18))
    return bool(np.abs(back - mat).max() < _FAINT)


def cards_in(receded: float, one_card: float, step: float) -> int:
    """How many cards have gone from a pile's end.

    `one_card` is what an earlier loss showed. The `step` is only the pile's length over its strips,
    which can be far out, so a first loss is one card if it can be.
    """
    if not one_card and receded < _WIDEST_STEP:
        return 1
    return max(1, int(receded / (max(one_card, step) or receded) + _NEARLY_ANOTHER))


def taken_by_length(last: int, count: int | None, longer: float, was_by_change: bool) -> int | None:
    """How many cards a pile has lost, where its change of length is surer than a new `count`.

    It had `last` cards, and has grown `longer` millimetres.
    """
    if last <= 1:
        return None
    if was_by_change:
        return 0 if abs(longer) < NARROWEST else None
    is_a_card_shorter = -_WIDEST_STEP < longer < -_SHORTER
    return 1 if is_a_card_shorter and count and count >= last else None


class LifePile:
    def __init__(self, side: Side, mapper: HeapMapper, counter: Counter, dealt: int) -> None:
        self._side, self._mapper, self._counter = side, mapper, counter
        self._dealt = self._last = dealt
        self._habit, self._back = _habit(), np.empty(0)
        self._piles: list[np.ndarray] | None = None  # at the last look
        self._ends: list[PileEnd] = []
        self._reach = 0.0
        self._one_card = 0.0  # by how much the pile receded for each card that it has lost, of late
        self._has_been_counted = False  # until then its length is no measure
        self._is_in_doubt = False
        self._is_by_change = False  # it was counted down, since its whole length may mislead
        self._changed = 0.0  # the most of its picture that has, at any look since its last count
        self.is_faint = False  # it is so like the mat that taking a card hardly changes the picture

    def _fans(self, look: Look, heaps: HeapMap, piles: list[np.ndarray]) -> list[Fan]:
        return [self._counter.fan(look, heaps, pile, True, self._habit) for pile in piles]

    def _has_shrunk(self, look: Look, heaps: HeapMap, receded: int) -> bool:
        fans = self._fans(look, heaps, heaps.heaps(self._side.life_area))
        shorter = self._reach - sum(fan.reach for fan in fans)
        return bool(fans) and shorter > max(NARROWEST, receded / 2)

    def _taken(self, look: Look, heaps: HeapMap, changed: float) -> int:
        """How many cards an end of the pile shows to have gone. The mat that they lay on is learnt.

        On a mat of its colour the picture hardly changes, and then its length must agree.
        """
        for end in self._ends if self._last > 1 else ():
            receded = end.receded(look)
            if receded and (changed > _NOTHING or self._has_shrunk(look, heaps, receded)):
                self._mapper.keep_as_bare(end.line.band(-_BARE_BEYOND, receded - 2, 110))
                self._ends = [PileEnd(look, end.line.at(receded))]
                self._back = _top_back(look, self._ends[0].line)  # glare varies by place
                self._reach -= receded
                taken = cards_in(receded, self._one_card, self._habit.step)
                self._one_card = (receded / taken + (self._one_card or receded / taken)) / 2
                return taken
        return 0

    def _is_as_it_was(self, look: Look, jolt: Jolt, changed: float) -> bool:
        """Unless its picture is plainly unchanged, its art must tell. Its place goes with a jolt."""
        if jolt is None and not self.is_faint and (changed <= _A_STRIP or self._last <= 1):
            return changed <= _A_STRIP  # glare can pass for the art of a last card that has gone
        slide = np.zeros(2) if jolt is None else jolt
        ends = [slid for end in self._ends if (slid := end.slid_by(look, slide))]
        if not ends or len(ends) < len(self._ends):
            return False
        self._ends, self._piles = ends, [pile + slide for pile in self._piles or ()]
        return True

    def _expected(self, look: Look, fan: Fan, moment: Moment, is_whole: bool) -> np.ndarray:
        """The odds of each number of strips."""
        dealt = self._last - 1
        if not is_whole:
            return np.where(np.isin(dealt - COUNTS, (0, 1)), _BY_ONE, 1)
        is_plain = moment.is_opening and dealt > 1 and NARROWEST < fan.reach / dealt < _WIDEST_STEP
        is_plain = is_plain and not _ends_on_the_mat(look, fan, dealt)
        return np.where(dealt == COUNTS, _PLAINLY_AS_DEALT if is_plain else _AS_DEALT, 1)

    def _cards(self, look: Look, fan: Fan, expected: np.ndarray | int) -> int | None:
        if (strips := sure(fan.likely * expected)) is None:
            return None
        back = _top_back(look, fan.line.at(-CARD_MM[0]))
        is_no_back = self._back.size and not _are_alike(back, self._back, _FAINT)
        if not strips and self._last <= 1 and is_no_back:
            return 0
        self._back = back
        if strips >= max(self._last, 1) and _ends_on_the_mat(look, fan, strips):
            step = fan.reach / strips
            self._mapper.keep_as_bare(fan.line.band(fan.reach - step, fan.reach + step, 110))
            self._reach -= step
            return strips
        self._habit.note(fan.reach, strips)
        if fan.likely.argmax() != strips:
            self._habit.distrust_edges()
        return strips + 1

    def _counted(self, look: Look, heaps: HeapMap, moment: Moment, is_whole: bool) -> int | None:
        piles = heaps.heaps(self._side.life_area)
        fans = self._fans(look, heaps, piles)
        expected = self._expected(look, fans[0], moment, is_whole) if len(fans) == 1 else 1
        self._is_by_change, self._reach = False, sum(fan.reach for fan in fans)
        counts = [self._cards(look, fan, expected) for fan in fans]
        self._piles, self._ends = piles, ends_of(look, fans[0]) if len(fans) == 1 else []
        self.is_faint |= any(_is_like_the_mat(look, fan) for fan in fans)
        self._has_been_counted |= None not in counts
        return None if None in counts else sum(filter(None, counts))

    def _counted_down(self, taken: int) -> int:
        self._last, self._is_in_doubt, self._is_by_change = max(1, self._last - taken), False, True
        return self._last

    def _remeasured(self, look: Look, heaps: HeapMap, moment: Moment, changed: float) -> int | None:
        """`changed` is the share of the pile's picture that has."""
        before, reach, was_by_change = self._piles, self._reach, self._is_by_change
        is_comparable = self._has_been_counted and changed > _A_STRIP
        life = self._counted(look, heaps, moment, is_whole=False)
        longer = self._reach - reach if is_comparable else 0
        taken = taken_by_length(self._last, life, longer, was_by_change)
        if taken is not None and self._piles:
            return self._counted_down(taken)
        has_vanished = not self._piles and self._last > _MOST_AT_ONCE
        if life is None or has_vanished or life > max(self._dealt, self._last + 1):
            self._reach = reach  # what could not be counted is no measure for the next look
            return None
        if changed < _NOTHING and life < self._last and not moment.is_jolted:
            life, self._piles = self._last, before
        slack = _SHORTER if was_by_change else NARROWEST  # a length that was counted down is rough
        is_resized = abs(longer) > slack and not moment.is_jolted
        self._is_in_doubt = life == self._last and (self._is_in_doubt or is_resized)
        self._last = life
        return None if self._is_in_doubt else life

    def _followed(self, look: Look, heaps: HeapMap, moment: Moment, changed: float) -> int | None:
        """Its picture says whether it has lost a card, where its length may mislead."""
        if not moment.is_jolted and (taken := self._taken(look, heaps, changed)):
            return self._counted_down(taken)
        was_counted = self._has_been_counted and not self._changed
        is_followed = self._is_by_change or (moment.is_jolted and was_counted)
        if is_followed and self._is_as_it_was(look, moment.jolt, changed):
            return self._last
        return self._remeasured(look, heaps, moment, changed)

    def _counted_whole(self, look: Look, heaps: HeapMap, moment: Moment) -> int | None:
        self._habit, self._back = _habit(), np.empty(0)
        life = self._counted(look, heaps, moment, is_whole=True)
        if life == 0 and self._last > _MOST_AT_ONCE:
            self._piles = None  # it may look like the mat, or not be laid out yet
            return None
        self._last = self._last if moment.is_opening or life is None else life
        return life

    def count(self, look: Look, heaps: HeapMap, moment: Moment) -> int | None:
        """Its length is measured while it is known to be whole: at the first look, or before play."""
        side = self._side
        if Area.LIFE not in side.piles:
            if not (piles := heaps.heaps(side.life_area)):
                return None
            side.note_life([pile.mean(0) for pile in piles])
        if self._piles is None or moment.is_before_play:
            return self._counted_whole(look, heaps, moment)
        share = 1 if self.is_faint else max(map(look.changes.share, self._piles), default=1)
        changed = max(share, self._changed)
        life = self._followed(look, heaps, moment, changed)
        self._changed = changed if life is None else 0
        return life
