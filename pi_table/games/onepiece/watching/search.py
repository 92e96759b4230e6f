"""Looks for the short sequences of legal moves that carry explanations on to a new board.

The search is best-first. It stops at the first move that brings a line nearer to the board, and at
each later one that does, but never in between: what has not shown yet, such as an attack's result,
is left open for the next board to decide.

Many wrong moves can each explain a little of a board that one right move explains whole, once its
effect has been played out. So every other try goes to the shortest line, however far it is.
"""

import heapq
import math
from collections.abc import Generator, Hashable, Iterator, Mapping, Sequence
from itertools import count, cycle
from typing import NamedTuple

from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Move, Refused
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.explanations import TOLD, Explanation
from pi_table.games.onepiece.watching.suggestions import Evidence, suggest

MOST_KEPT = 40
MOST_TRIED = 800  # moves for one board
_TRIED_FOR_RIVALS = 200  # of those, once a line explains all of it
MARGIN = 11.0  # nats by which an explanation may trail the likeliest, and be kept
_REACH = 5.0  # nats by which it may, and still be carried on
_HOPE = 0.7  # how much a line's distance from the board counts against trying it next
_SLACK = 1.0  # nats by which a longer line may trail a part of itself
_UNSEEN_TURN = 2.0  # nats for a whole turn that no board shows
_FURTHEST = 8.0  # nats by which a line may stray from the board on its way


class Sight(NamedTuple):
    """A board, and what else is known as it comes."""

    board: Board
    decklists: Sequence[Sequence[str]]
    rested_since: Mapping[int, float]  # by id, for the cards that lie sideways


class _Node(NamedTuple):
    line: Explanation  # without this board's differences
    least_distance: float  # from the board, of any part of the line
    least_surprise: float  # of any part of the line, with the board


class _Try(NamedTuple):
    rank: float
    order: int
    node: _Node
    move: Move
    surprise: float


class _Tries:
    """Gives in turn the most promising try, and the most promising one of the fewest moves."""

    def __init__(self) -> None:
        self._heaps: tuple[list[tuple[int, _Try]], ...] = ([], [])
        self._given: set[int] = set()

    def add(self, one: _Try, moves: int) -> None:
        heapq.heappush(self._heaps[0], (0, one))
        heapq.heappush(self._heaps[1], (moves, one))

    def __iter__(self) -> Iterator[_Try]:
        for heap in cycle(self._heaps):
            while heap and heap[0][1].order in self._given:
                heapq.heappop(heap)
            if not heap:
                return
            _moves, one = heapq.heappop(heap)
            self._given.add(one.order)
            yield one


def _left_rested(line: Explanation, sight: Sight) -> frozenset[int]:
    """The cards that have lain sideways since before the last refresh."""
    refreshed = next((one.time for one in reversed(line.line) if one.has_refresh), -math.inf)
    return frozenset(id for id, since in sight.rested_since.items() if since < refreshed)


class _Search:
    def __init__(self, sight: Sight, best: Explanation) -> None:
        self.found: dict[Hashable, Explanation] = {}
        self._sight, self._best = sight, best
        self._least = math.inf
        self._reached: dict[Hashable, float] = {}
        self._tries = _Tries()
        self._order = count()
        self._tries_left = MOST_TRIED

    def visit(self, line: Explanation, parent: _Node | None = None) -> None:
        sight = self._sight
        held = line.held_against(sight.board)
        distance, key = held.surprise - line.surprise, held.key
        if self._reached.get(key, math.inf) <= held.surprise:
            return
        self._reached[key] = held.surprise
        if parent is None or distance < parent.least_distance:
            if held.surprise < self._least and not held.unexplained:
                self._tries_left = min(self._tries_left, _TRIED_FOR_RIVALS)
            self.found[key], self._least = held, min(self._least, held.surprise)
        node = _Node(line, distance, held.surprise)
        if parent:
            node = _Node(line, *map(min, node[1:], parent[1:]))
        if not held.unexplained or distance > node.least_distance + _FURTHEST:
            return
        seen = Evidence(
            line.game,
            sight.board,
            {found: held.ages[found] for found in held.unexplained},
            held.pairing.ids,
            sight.decklists,
            _left_rested(held, sight),
        )
        fresh = line.shown_at(sight.board.time)
        ended = any(one.has_refresh for one in fresh)
        told = sum(one.move.kind in TOLD for one in fresh)
        for move, surprise in suggest(seen):
            surprise += _UNSEEN_TURN if ended and move.kind == MoveKind.END else 0
            if line.surprise + surprise < node.least_surprise + _SLACK:
                rank = line.surprise + surprise + _HOPE * distance
                one = _Try(rank, next(self._order), node, move, surprise)
                self._tries.add(one, told + (move.kind in TOLD))

    def run(self) -> Iterator[None]:
        for _rank, _order, node, move, surprise in self._tries:
            if not self._tries_left:
                return
            reach = _REACH + node.line.repeated_beyond(self._best)
            if node.line.surprise + surprise > self._least + reach:
                continue
            self._tries_left -= 1
            yield
            try:
                line = node.line.after(move, self._sight.board.time, surprise)
            except Refused:
                continue
            # The last blow leaves no mark on the mat, so the players are asked about it.
            if not (line.game.outcome and line.game.outcome.reason == "damage"):
                self.visit(line, node)


def likeliest(explanations: Sequence[Explanation]) -> list[Explanation]:
    ranked = sorted(explanations, key=lambda explanation: explanation.surprise)[:MOST_KEPT]
    return [one for one in ranked if one.surprise <= ranked[0].surprise + MARGIN]


def explain(
    explanations: Sequence[Explanation], sight: Sight
) -> Generator[None, None, list[Explanation]]:
    """Pauses before each move that it tries, and returns explanations with the likeliest first.

    There is always one, though it may leave differences unexplained.
    """
    search = _Search(sight, explanations[0])
    for explanation in explanations:
        search.visit(explanation)
    yield from search.run()
    return likeliest(list(search.found.values()))
