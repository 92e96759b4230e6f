"""Counts the cards of one side's heaps."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import (
    BAND_LEAD,
    BAND_ROWS,
    BAND_SCALE,
    BAND_WIDTH,
    CARD_MM,
    standardised,
)
from pi_table.games.onepiece.vision.mat.don_ledger import DonLedger
from pi_table.games.onepiece.vision.mat.field import Look, Lying
from pi_table.games.onepiece.vision.mat.heaps import MOST_TUCKED, HeapMap
from pi_table.games.onepiece.vision.mat.side import Side
from pi_table.games.onepiece.vision.mat.strips import NARROWEST, Habit, exact_reach, sure
from pi_table.vision.networks import sigmoid

_RIM = 1.3  # of a sleeve, as a rule
_BEYOND = 12  # from a heap's rough end, within which the exact one is looked for
_ASKEW = 9  # by which an untidy heap is broader than a card
_FURTHEST_TUCKED, _THINNEST = 90, 4.5
_GAP = 9  # a narrower one between two cards passes for a strip
_CROSSWISE = np.ptp(CARD_MM) / 2  # that an upright card shows beside a rested one
_NONE_UNDER = 0.6  # the mapper's chance of that, which is trusted where no strip can be measured
_SOME_UNDER = 0.2  # and under this it overrules a count of none


class Line(NamedTuple):
    start: np.ndarray
    way: np.ndarray

    def at(self, out: float) -> "Line":
        return Line(self.start + self.way * out, self.way)

    def band(self, near: float, far: float, width: float) -> np.ndarray:
        across = self.way[::-1] * (-1, 1) * width / 2
        near_end, far_end = self.at(near).start, self.at(far).start
        return np.array([near_end - across, far_end - across, far_end + across, near_end + across])


class Fan(NamedTuple):
    """A heap whose cards all lie the same way."""

    line: Line  # from its top card's side, over the others
    reach: float
    likely: np.ndarray  # for each number of cards under the top one


class _Spread(NamedTuple):
    """What covers the mat beside a face-up card."""

    line: Line
    reach: float
    is_open: bool  # it ends on the bare mat, and not at another card


def _sides(corners: np.ndarray) -> Iterator[Line]:
    """From the middle of each, outwards."""
    for middle in (corners + np.roll(corners, -1, 0)) / 2:
        way = middle - corners.mean(0)
        yield Line(middle, way / np.hypot(*way))


def _first_fall(shares: np.ndarray) -> float:
    """Where they first drop under a half."""
    at = int(np.argmax(np.r_[shares, 0] < 0.5))
    if at in (0, len(shares)):
        return at
    return at - float((0.5 - shares[at]) / (shares[at - 1] - shares[at]))


def _exact_end(heaps: HeapMap, rough: Line) -> Line:
    cover, face_up, _loose = heaps.along(*rough.at(-_BEYOND), 2 * _BEYOND)
    fall = _first_fall(cover - face_up)
    return rough.at(fall - _BEYOND if 0 < fall < 2 * _BEYOND else _RIM)


def _spread(heaps: HeapMap, side: Line) -> _Spread:
    cover, face_up, loose = heaps.along(*side.at(_THINNEST), _FURTHEST_TUCKED)
    loose[: int(_THINNEST)] = 0
    reach = _first_fall(cover - face_up - loose)
    is_open = cover[int(reach) : int(reach + NARROWEST) + 1].min(initial=1) < 0.5
    return _Spread(side.at(_RIM), reach + _THINNEST - _RIM if reach else 0, bool(is_open))


def _spreads(heaps: HeapMap, corners: np.ndarray) -> list[_Spread]:
    """Art that is like the mat can cut an outline short. The rest of the card is no DON!!."""
    sides = list(_sides(corners))
    spreads = [_spread(heaps, side) for side in sides]
    for n, true in enumerate(CARD_MM[::-1]):
        lacking = true - np.hypot(*(sides[n].start - sides[n + 2].start))
        if lacking > NARROWEST:
            cut = max((n, n + 2), key=lambda one: spreads[one].reach)
            spreads[cut] = _spread(heaps, sides[cut].at(lacking))
    return spreads


def _is_where_it_stood(spreads: Sequence[_Spread]) -> bool:
    """The mat under a Leader is not known until it rests, and may pass for a card."""
    long_sides = [abs(spread.reach - _CROSSWISE) < NARROWEST for spread in spreads[1::2]]
    return all(long_sides) and all(spread.reach < NARROWEST for spread in spreads[::2])


class Counter:
    def __init__(self, network: Any, side: Side) -> None:
        self._network, self._side = network, side
        self._tucking, self._fanning = Habit(12, 0.6, 0.01), Habit(17, 0.7, 0.01)

    def _edges(self, look: Look, line: Line, reach: float) -> np.ndarray:
        """For each millimetre beyond a card's side, the chance that one under it ends there."""
        columns = round((reach + 3 * BAND_LEAD) * BAND_SCALE / 2) * 2
        band = line.band(-BAND_LEAD, columns / BAND_SCALE - BAND_LEAD, BAND_WIDTH)
        cut = look.plane.cut(look.view, band, (columns, BAND_ROWS * 3))
        cut = cv2.resize(cut, (columns, BAND_ROWS), interpolation=cv2.INTER_AREA)
        odds = self._network.run(None, {"pictures": standardised(cut[None])})[0][0].T.ravel()
        places = (np.arange(max(reach, 0) + BAND_LEAD / 2) + BAND_LEAD) * BAND_SCALE
        return np.asarray(np.interp(places, np.arange(columns), sigmoid(odds)))

    def fan(
        self, look: Look, heaps: HeapMap, corners: np.ndarray, rested: bool, habit: Habit
    ) -> Fan:
        """Either end may be on top. As a rule it runs along the row, unless it is Life."""
        is_wide, sides = self._side.is_wide(rested), list(_sides(corners))
        card = (CARD_MM[::-1] if is_wide else CARD_MM) + 2 * _RIM

        def spare(n: int) -> float:
            way = sides[n].way
            is_usual = self._side.is_along_the_row(way) != habit.is_across_the_rows
            length = (sides[n].start - sides[n + 2].start) @ way
            return float(length - card[abs(way).argmax()] + (_ASKEW if is_usual else 0))

        ends = [_exact_end(heaps, rough) for rough in sides[max((0, 1), key=spare) :: 2]]
        reach = float((ends[0].start - ends[1].start) @ ends[0].way)
        reach -= card[abs(ends[0].way).argmax()]
        lines = [end.at(-reach) for end in ends]
        likely = [habit.weigh(reach, self._edges(look, line, reach)) for line in lines]
        return Fan(lines[int(likely[1].sum() > likely[0].sum())], reach, likely[0] + likely[1])

    def dons(self, look: Look, heaps: HeapMap, rested: bool) -> int | None:
        """In the cost area."""
        side, counts = self._side, []
        for corners in heaps.fans(side.cost_area, side.is_wide(rested)):
            fan = self.fan(look, heaps, corners, rested, self._fanning)
            if (strips := sure(fan.likely)) is None:
                return None
            self._fanning.note(fan.reach, strips)
            counts.append(strips + 1)
        return sum(counts)

    def given(self, look: Look, heaps: HeapMap, card: Lying, ledger: DonLedger) -> int | None:
        spreads = _spreads(heaps, card.corners)
        line, reach, is_open = max(
            spreads, key=lambda one: one.reach - (0 if one.is_open else _GAP)
        )
        guess, is_rested = heaps.tucked(card.middle), self._side.is_sideways(card.is_wide)
        expected = ledger.expected(card.id)
        if reach < (NARROWEST if is_open else _GAP) or (is_rested and _is_where_it_stood(spreads)):
            is_bare = guess[0] > _SOME_UNDER and expected[0] == 1
            return 0 if is_bare else ledger.unchanged(card.id)
        if not is_open:
            is_bare = guess[0] > _NONE_UNDER and expected[0] == 1
            count = 0 if is_bare else ledger.unchanged(card.id)
            return None if count == 0 and guess[0] < _SOME_UNDER else count
        edges = self._edges(look, line, reach)
        reach = exact_reach(reach, edges)
        likely = self._tucking.weigh(reach, edges)
        if is_rested and reach > _CROSSWISE + NARROWEST:
            likely += self._tucking.weigh(reach - _CROSSWISE, edges[int(_CROSSWISE) :])
        some, ends = (likely[: MOST_TUCKED + 1] * guess**0.5)[1:], edges[round(reach)]
        likely = np.r_[
            guess[0] * (1 - ends), (1 - guess[0]) * (ends + 0.02) ** 0.7 * some / some.sum()
        ]
        if (count := sure(likely * expected)) and not is_rested:
            self._tucking.note(reach, count)
        return count
