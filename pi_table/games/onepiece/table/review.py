"""The moves that cost a player most in a finished game, as the strong bot judges them."""

from statistics import fmean
from typing import NamedTuple

from engine.onepiece.bot.search import Thought
from engine.onepiece.bot.tactics import Line
from pi_table.games.onepiece.table.replay import Decision, Replay
from pi_table.games.onepiece.table.thinker import Thinker

SLIPS = 3
_LEAST = 0.05  # of the chance to win; the tries differ by about this much among themselves


class Slip(NamedTuple):
    decision: Decision
    better: Line
    cost: float  # of the chance to win


def _slip(decision: Decision, thought: Thought) -> Slip | None:
    """The move that was made is the thought's last line, if it was weighed at all."""
    best, made = thought.lines[0], thought.lines[-1]
    if not made.endings or best.line[0] == decision.move:
        return None
    cost = fmean(b.chance - m.chance for b, m in zip(best.endings, made.endings, strict=True))
    return Slip(decision, best.line, cost) if cost >= _LEAST else None


class Review:
    """It gets one decision further each time that `is_done` is asked after the thinker answers."""

    def __init__(self, replay: Replay, seat: int, thinker: Thinker) -> None:
        self.replay, self._seat, self._thinker = replay, seat, thinker
        self._decisions = replay.decisions(seat)
        self._open = next(self._decisions, None)
        self._slips: list[Slip] = []

    @property
    def turn(self) -> int:
        """The one that it has come to."""
        return self._open.before.position.turn if self._open else 0

    def is_done(self) -> bool:
        while decision := self._open:
            thought = self._thinker.thought(decision.before, self._seat, decision.move)
            if thought is None:
                return False
            self._slips += filter(None, [_slip(decision, thought)])
            self._open = next(self._decisions, None)
        return True

    @property
    def slips(self) -> list[Slip]:
        """The costliest so far, in the order of play."""
        worst = sorted(self._slips, key=lambda slip: -slip.cost)[:SLIPS]
        return sorted(worst, key=lambda slip: slip.decision.place)
