"""Decides which call or question is up, so that the table neither interrupts nor nags."""

import math
from collections.abc import Container, Sequence

from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.watching.differences import Difference
from pi_table.games.onepiece.watching.questions import LastBlow, Question, WhichCard, WhichWay

Concern = Call | Question

_BOARDS_OF_PATIENCE = 3  # after which it speaks up, if the players never pause
_BOARDS_DISMISSED = 15  # without a miscount, before it may be asked about again


def _is_pressing(concern: Concern) -> bool:
    return isinstance(concern, LastBlow) or (isinstance(concern, Call) and bool(concern.rule))


def _doubt_of(concern: Concern | None) -> Difference | None:
    """The difference of a call that breaks no rule."""
    return concern.difference if isinstance(concern, Call) and not concern.rule else None


def _is_overdue(concern: Concern, boards: int, is_new_turn: bool) -> bool:
    """Nothing can be followed past a card with no guess, and a last blow needs stillness.

    A doubt is not carried into the next turn, when nobody would remember what was done.
    """
    if isinstance(concern, LastBlow):
        return False
    if isinstance(concern, WhichCard) and not concern.numbers:
        return True
    if isinstance(concern, WhichWay) and is_new_turn:
        return True
    is_last_chance = is_new_turn and boards > 1 and not _is_pressing(concern)
    return boards >= _BOARDS_OF_PATIENCE or is_last_chance


class Agenda:
    def __init__(self) -> None:
        self._waiting: dict[Concern, int] = {}  # with the boards for which each has stood
        self._spoken: dict[Concern, float] = {}  # with the time of the board at which it was said
        self._dismissed: dict[Difference, int] = {}  # with the boards since each last showed

    def dismiss(self, doubt: Difference) -> None:
        """A miscount comes and goes as cards move. Once it has been dismissed, it is no news."""
        self._dismissed[doubt] = 0

    def review(
        self,
        found: Sequence[Concern],
        up: Concern | None,
        showing: Container[Difference],
        new_boards: int,
    ) -> None:
        """Take what there is to say now, the most pressing first. `up` was on the screen."""
        gone = {one: 0 if one in showing else n + new_boards for one, n in self._dismissed.items()}
        self._dismissed = {one: n for one, n in gone.items() if n <= _BOARDS_DISMISSED}
        if new_boards and up in found and (doubt := _doubt_of(up)):
            self.dismiss(doubt)  # the players have moved something else
        news = (one for one in found if one == up or _doubt_of(one) not in self._dismissed)
        self._waiting = {one: self._waiting.get(one, 0) + new_boards for one in news}
        self._spoken = {one: at for one, at in self._spoken.items() if one in self._waiting}

    def due(self, time: float, is_still: bool, is_new_turn: bool) -> Concern | None:
        """At the board of that time. What was said stays up, unless it was played past."""

        def freshness(concern: Concern) -> float:
            if _is_pressing(concern) or self._spoken.get(concern) == time:
                return math.inf
            return self._spoken.get(concern, time)

        ready = (
            concern
            for concern, boards in self._waiting.items()
            if is_still or _is_overdue(concern, boards, is_new_turn) or concern in self._spoken
        )
        return max(ready, key=freshness, default=None)

    def say(self, concern: Concern, time: float) -> bool:
        """True the first time."""
        is_first = concern not in self._spoken
        self._spoken.setdefault(concern, time)
        return is_first
