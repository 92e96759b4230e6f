"""Holds what the watching referee made of a game against what was played."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from engine.onepiece.kinds import MoveKind
from models.onepiece.simulator.performance import Foul, Performance, TrueMove
from models.onepiece.simulator.script import physical
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.transcript import Followed, Raised, Report, Transcript

MARKED = (MoveKind.PLAY, MoveKind.ATTACK, MoveKind.BLOCK, MoveKind.COUNTER)
LATE = 1.0  # seconds by which a board that was read from a film may trail the true one


@dataclass
class Marks:
    """Of any number of games."""

    games: int = 0
    right_winners: int = 0
    moves: int = 0  # of the `MARKED` kinds
    followed: int = 0  # unasked
    made_up: int = 0
    questions: list[int] = field(default_factory=list)  # in each game
    wrong_turns: int = 0  # a wrong position outlived them, and nothing was said
    unanswered_turns: int = 0  # it outlived them too, but had been asked about in its own
    planted: Counter[str] = field(default_factory=Counter)
    called: Counter[str] = field(default_factory=Counter)  # with the right rule
    false_calls: int = 0
    faults: list[str] = field(default_factory=list)  # each of them, to look into

    def rows(self) -> list[tuple[str, str]]:
        share = self.followed / max(self.moves, 1)
        asked = f"{sum(self.questions) / self.games:.1f} ({max(self.questions)})"
        rows = [
            ("followed unasked", f"{self.followed} of {self.moves} ({share:.1%})"),
            ("made up", str(self.made_up)),
            ("questions a game (most)", asked),
            ("right winner", f"{self.right_winners} of {self.games}"),
            ("wrong positions that outlived their turn unasked", str(self.wrong_turns)),
            ("later turns that one lasted, asked and unanswered", str(self.unanswered_turns)),
            ("false calls", str(self.false_calls)),
        ]
        if self.planted:
            rows.append(("called", f"{self.called.total()} of {self.planted.total()}"))
        return rows + [(f"  {k}", f"{self.called[k]} of {n}") for k, n in self.planted.items()]


def _errors(believed: Board, true: Board) -> frozenset[Hashable]:
    """Each card that only one of them has, and by how much each count is off."""
    errors: set[Hashable] = set()
    for seat, mats in enumerate(zip(believed.mats, true.mats, strict=True)):
        ours, theirs = (Counter((c.number, c.rested, c.don) for c in mat.cards) for mat in mats)
        errors |= {(seat, card) for card in (ours - theirs) + (theirs - ours)}
        for count in ("active_don", "rested_don", "life"):
            if off := getattr(mats[0], count) - getattr(mats[1], count):
                errors.add((seat, count, off))
    return frozenset(errors)


class Marking:
    """Give it the boards that were read of a performance, on the same clock, and then `finish`."""

    def __init__(self, played: Performance, transcript: Transcript, name: str = "") -> None:
        self._played, self._transcript, self._name = played, transcript, name
        self.reports: list[Report] = []
        self._beliefs: list[tuple[float, Board]] = []

    def see(self, board: Board, stirred: float | None = None) -> None:
        self.reports += self._transcript.see(board, stirred)
        believed = physical(self._transcript.follower.likeliest.game)
        self._beliefs.append((board.time, believed))

    def _fault(self, marks: Marks, what: str, which: object) -> None:
        marks.faults.append(f"{self._name}: {what}: {which}")

    def _mark_moves(self, marks: Marks) -> None:
        """A move counts in its turn with its card. A counter that never lay on top needs no card."""
        shown = {id for board in self._played.boards for id in board.cards()}
        left = [r for r in self.reports if isinstance(r, Followed) and r.kind in MARKED]

        def fits(true: TrueMove, told: Followed) -> bool:
            is_covered = true.kind == MoveKind.COUNTER and true.uid not in shown
            return true[1:4] == told[1:4] and told.card in (true.card, "" if is_covered else None)

        marked = (move for move in self._played.moves if move.kind in MARKED)
        for true in sorted(marked, key=lambda move: move.uid not in shown):
            fitting = sorted((told for told in left if fits(true, told)), key=lambda t: not t.card)
            marks.moves += 1
            if fitting:
                left.remove(fitting[0])
            if fitting and not fitting[0].asked:
                marks.followed += 1
            else:
                self._fault(marks, "asked" if fitting else "missed", true)
        marks.made_up += len(left)
        for told in left:
            self._fault(marks, "made up", told)

    def _errors_at(self, at: int) -> frozenset[Hashable]:
        """Of the best that was believed while it lay there, or `LATE` seconds after it came."""
        moments = self._played.moments
        since = moments[at].board.time
        until = moments[at + 1].board.time if at + 1 < len(moments) else float("inf")
        believed = [one for one in self._beliefs if one[0] < max(until, since + LATE)]
        meanwhile = [one for one in believed if one[0] >= since] or believed[-1:]
        errors = (_errors(board, moments[at].board) for _time, board in meanwhile)
        return min(errors, key=len, default=frozenset(["nothing was seen"]))

    def _mark_turns(self, marks: Marks, raised: Sequence[Raised]) -> None:
        """Wrong on a turn's last whole board and still on the next turn's first, and none asked.

        Nobody answers here, so an error may last. It is counted apart if its own turn had a question.
        """
        moments, asked = self._played.moments, frozenset[Hashable]()
        whole = [at for at, moment in enumerate(moments) if moment.is_whole]
        for last, first in pairwise(whole):
            turn = moments[last].turn
            if moments[first].turn == turn:
                continue
            errors = self._errors_at(last) if self._errors_at(first) else frozenset()
            began = min(moment.board.time for moment in moments if moment.turn == turn)
            ended = moments[min(first + 1, len(moments) - 1)].board.time
            if any(began <= one.time <= ended for one in raised):
                asked = errors
            elif errors - asked:
                marks.wrong_turns += 1
                self._fault(marks, "wrong position", f"turn {turn}, until {ended}")
            elif errors:
                marks.unanswered_turns += 1
                self._fault(marks, "still wrong", f"turn {turn}, until {ended}")
            asked &= errors

    def _mark_calls(self, marks: Marks, calls: Sequence[Raised]) -> None:
        def during(foul: Foul, some: Iterable[Raised]) -> list[Raised]:
            return [call for call in some if foul.start <= call.time <= foul.end + LATE]

        for foul in self._played.fouls:
            marks.planted[foul.kind] += 1
            if foul.rule in [call.rule for call in during(foul, calls)][:1]:
                marks.called[foul.kind] += 1
            else:
                self._fault(marks, "not called", (foul, during(foul, calls)))
        for call in calls:
            if not any(during(foul, [call]) for foul in self._played.fouls):
                marks.false_calls += 1
                self._fault(marks, "false call", call)

    def finish(self, marks: Marks) -> None:
        """Add this game to the marks."""
        self.reports += self._transcript.finish()
        raised = [report for report in self.reports if isinstance(report, Raised)]
        marks.games += 1
        marks.questions.append(sum(not one.rule for one in raised))
        told, true = self._transcript.outcome, self._played.outcome
        if told and true and told.winner == true.winner:
            marks.right_winners += 1
        else:
            self._fault(marks, "wrong winner", told)
        self._mark_moves(marks)
        self._mark_turns(marks, raised)
        self._mark_calls(marks, [one for one in raised if one.rule])
