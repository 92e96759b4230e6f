"""A game as people would play it on two mats: the boards that it leaves, and the truth beside them.

>>> from pi_table.games.onepiece.cards.checking import legal_deck
>>> from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library
>>> played = perform([legal_deck(name, Library()) for name in PRACTICE_DECKS], seed=1, mistakes=2)
>>> [(mat.life, len(mat.cards)) for mat in played.boards[0].mats], len(played.fouls)
([(5, 1), (5, 1)], 2)
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from engine.onepiece.decks import Deck
from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Outcome
from models.onepiece.simulator.fouls import Mistake, plant
from models.onepiece.simulator.gestures import halfway_boards
from models.onepiece.simulator.script import Step, opening, physical, script, with_mat
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.explanations import TOLD

HALFWAY_SEEN = 0.35  # how often the hands leave in the middle of a move
RUN_TOGETHER, RUN_INTO_REPLY = 0.3, 0.1  # a move with its player's next, and with the other's
MOST_RUN_TOGETHER = 3
WITHIN_A_MOVE, BETWEEN_MOVES = 1.2, 3.0  # median seconds
LEFT_WRONG = 8.0  # seconds for which a mistake lies there


class TrueMove(NamedTuple):
    time: float  # of the first board that comes after it
    turn: int
    seat: int
    kind: MoveKind  # one of `TOLD`
    card: str
    target: str
    uid: int  # the id that the card has on the boards once it has moved


class Foul(NamedTuple):
    kind: str
    rule: str
    seat: int
    start: float
    end: float  # when it is put right


class Moment(NamedTuple):
    board: Board
    turn: int
    is_whole: bool  # it is the game's position: no move is half made, and nothing is wrong


@dataclass
class Performance:
    """The boards are true in every detail, and each lies still from its `time` to the next one's."""

    moments: list[Moment] = field(default_factory=list)
    moves: list[TrueMove] = field(default_factory=list)
    fouls: list[Foul] = field(default_factory=list)
    outcome: Outcome | None = None

    @property
    def boards(self) -> list[Board]:
        return [moment.board for moment in self.moments]


class _Players:
    def __init__(self, luck: Random) -> None:
        self.performance, self._luck = Performance(), luck
        self.time = 0.0
        self._unseen: list[TrueMove] = []

    def _pause(self, median: float) -> float:
        return max(0.6, self._luck.lognormvariate(math.log(median), 0.5))

    def leave(self, board: Board, turn: int, seconds: float, *, is_whole: bool = False) -> None:
        """The hands go away for so long."""
        moments = self.performance.moments
        self.performance.moves += [move._replace(time=self.time) for move in self._unseen]
        self._unseen = []
        if not moments or moments[-1].board.mats != board.mats:
            moments.append(Moment(replace(board, time=self.time), turn, is_whole))
            self.time = round(self.time + seconds, 1)
        elif seconds == LEFT_WRONG:
            self.time = round(moments[-1].board.time + seconds, 1)

    def rest(self, board: Board, turn: int, *, is_whole: bool = True) -> None:
        self.leave(board, turn, self._pause(BETWEEN_MOVES), is_whole=is_whole)

    def go_through(self, boards: Sequence[Board], turn: int) -> None:
        for board in boards:
            if self._luck.random() < HALFWAY_SEEN:
                self.leave(board, turn, self._pause(WITHIN_A_MOVE))

    def make(self, step: Step) -> None:
        move, pieces = step.move, step.before.pieces
        if move.kind in TOLD:
            card, target = (pieces[uid].card.number if uid else "" for uid in move[2:4])
            moved = (e.card for e in step.events if e.number == card and e.to and e.card)
            uid = move.card if move.card in step.after.pieces else next(moved, 0)
            self._unseen.append(TrueMove(0, step.before.turn, *move[:2], card, target, uid))

    def foul(self, mistake: Mistake, board: Board, turn: int, since: float | None = None) -> None:
        start = self.time if since is None else since
        self.leave(_spoilt(board, mistake), turn, LEFT_WRONG)
        self.performance.fouls.append(Foul(*mistake[:3], start, self.time))
        self.rest(board, turn)


def _spoilt(board: Board, mistake: Mistake | None) -> Board:
    if mistake is None:
        return board
    return with_mat(board, mistake.seat, mistake.spoil(board.mats[mistake.seat]))


def _next_to_touch(steps: Sequence[Step], at: int) -> Step | None:
    later = steps[at + 1 :]
    return next((step for step in later if physical(step.before) != physical(step.after)), None)


def perform(decks: Sequence[Deck], seed: int, mistakes: int = 0) -> Performance:
    """The same seed gives the same game, whatever the number of `mistakes` that are planted."""
    luck = Random(seed)
    steps = script(decks, luck)
    planted = {mistake.first: mistake for mistake in plant(steps, mistakes, Random(-seed))}
    players, board = _Players(luck), physical(steps[0].before)
    players.rest(opening(steps[0].before), 0, is_whole=False)
    players.rest(board, 1)
    undone, since, run = None, 0.0, 0
    for at, step in enumerate(steps):
        if (mistake := planted.get(at)) and mistake.last is None:
            players.rest(board, step.before.turn)
            players.foul(mistake, board, step.before.turn)
        elif mistake:
            undone, since = mistake, players.time
        before, board, turn = board, physical(step.after), step.after.turn
        if not undone:
            players.go_through(halfway_boards(before, board, luck), turn)
        players.make(step)
        if undone and undone.last == at:
            players.foul(undone, board, turn, since)
            undone = None
        elif board != before:
            following = _next_to_touch(steps, at)
            own = following and following.move.seat == step.move.seat
            run += 1
            hurried = luck.random() < (RUN_TOGETHER if own else RUN_INTO_REPLY)
            if not (following and hurried and run < MOST_RUN_TOGETHER):
                players.rest(_spoilt(board, undone), turn, is_whole=not undone)
                run = 0
    players.rest(board, steps[-1].after.turn)
    players.performance.outcome = steps[-1].after.outcome
    return players.performance
