"""DON!! that are given come from the cost area, so its count says what to expect under a card."""

import numpy as np

from pi_table.games.onepiece.vision.mat.heaps import MOST_TUCKED

# The odds of a card's DON!! against their staying as they were, or its getting those just spent.
_SOME_OF_THEM, _FROM_NOWHERE, _TO_NOWHERE = 0.05, 0.02, 0.15
_WITH_EARLIER_ONES = 0.1  # which are more likely under a card that was miscounted
_PLAUSIBLE = 0.5  # of the odds of the count that a heap looks most like


class DonLedger:
    def __init__(self) -> None:
        self._in_cost_area: int | None = None  # at its last count
        self._given: dict[int, int] = {}  # by a card's id, at its last count
        self._spent = 0  # they have left the cost area this turn, and no card was seen to get them
        self._just_spent = 0  # since the count before
        self._is_counted = self._has_grown = False
        self._uncounted: set[int] = set()  # the cards that may have got some while nothing was seen

    def note_cost_area(self, active: int | None, rested: int | None) -> None:
        """At each look, before the cards are counted."""
        before, self._is_counted = self._in_cost_area, False
        if active is not None and rested is not None:
            self._in_cost_area = now = active + rested
            if before is not None:
                self._is_counted, self._has_grown = True, now > before
                self._spent = 0 if self._has_grown else self._spent + before - now
                self._just_spent = max(0, before - now)
                self._uncounted = self._uncounted if self._spent else set()

    def note_given(self, counts: dict[int, int | None]) -> None:
        """For every card on the field, by id."""
        before = {id: self._given.get(id, 0) for id in counts}
        self._given = before | {id: count for id, count in counts.items() if count is not None}
        gained = sum(max(0, self._given[id] - before[id]) for id in counts)
        self._spent = max(0, self._spent - gained)
        unknown = {id for id, count in counts.items() if count is None}
        self._uncounted = unknown & self._uncounted if self._is_counted else unknown

    def give_strays(self, id: int, looks_like: np.ndarray) -> int | None:
        """To the one card that can have those that have just gone. Returns its count.

        It `looks_like` each count with those odds, which must bear that one out.
        Those that went earlier are more likely back in the DON!! deck.
        """
        strays = min(self._spent, self._just_spent)
        if not (self._is_counted and strays) or self._uncounted - {id}:
            return None
        count = self._given[id] + strays
        if count > MOST_TUCKED or looks_like[count] < looks_like.max() * _PLAUSIBLE:
            return None
        self._given[id], self._spent = count, self._spent - strays
        return count

    def unchanged(self, id: int) -> int | None:
        """A card's last count, if no DON!! can have come or gone since."""
        is_same = self._is_counted and not self._spent and not self._has_grown
        return self._given.get(id, 0) if is_same else None

    def expected(self, id: int) -> np.ndarray:
        """The odds of each count for a card."""
        odds, before = np.ones(MOST_TUCKED + 1), self._given.get(id, 0)
        if self._is_counted:
            odds[:before] = 1 if self._has_grown else _TO_NOWHERE
            odds[before + 1 : before + self._spent] = 1 if self._uncounted else _SOME_OF_THEM
            odds[before + self._spent + 1 :] = _SOME_OF_THEM if self._has_grown else _FROM_NOWHERE
            if 0 < self._just_spent < self._spent and not self._uncounted:
                odds[before + self._spent :][:1] = _WITH_EARLIER_ONES
                odds[before + self._just_spent :][:1] = 1
        return odds
