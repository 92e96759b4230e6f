"""Follows a game with nobody to press a button, and reports each move once it is settled.

>>> from pi_table.games.onepiece.cards.library import Library
>>> from pi_table.games.onepiece.watching.board import Mat, MatCard, Place
>>> red = MatCard.named(1, Place.LEADER, "PT01-001")
>>> blue = Mat((MatCard.named(2, Place.LEADER, "PT01-015"),), life=5)
>>> pip = MatCard.named(3, Place.CHARACTER, "PT01-002")
>>> played = Mat((red, pip), active_don=0, rested_don=1, life=5)
>>> transcript = Transcript(["PT01-001", "PT01-015"], Library())
>>> transcript.see(Board((played, blue), time=3.0)) + transcript.finish()
[Followed(time=3.0, turn=1, seat=0, kind='play', card='PT01-002', target='', asked=False)]
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.onepiece.cards import Card
from engine.onepiece.decks import Deck
from engine.onepiece.game import new_game
from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Outcome
from pi_table.games.onepiece.watching.agenda import Concern
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.watching.explanations import TOLD, Inferred
from pi_table.games.onepiece.watching.follower import PATIENCE, Follower
from pi_table.games.onepiece.watching.questions import LastBlow, WhichCard, WhichWay


def is_told(one: Inferred) -> bool:
    """A correction is told too, unless it only makes up for a draw that could not be seen."""
    return one.move.kind in TOLD or (
        one.move.kind == MoveKind.CORRECT and one.move.action != "hand"
    )


class Followed(NamedTuple):
    time: float  # of the board that showed it
    turn: int
    seat: int
    kind: MoveKind  # one of `TOLD`, or a judge's `CORRECT`
    card: str  # "" for none, or for a counter that was covered before it could be seen
    target: str
    asked: bool  # the table would have asked about it


class Raised(NamedTuple):
    """The table would have spoken up."""

    time: float
    concern: Concern

    @property
    def rule(self) -> str:
        """The rule that is called, or "" for a question."""
        return self.concern.rule if isinstance(self.concern, Call) else ""


Report = Followed | Raised


class Transcript:
    """Where the table would ask, the likeliest answer stands, unless playing on shows another."""

    def __init__(
        self,
        leaders: Sequence[str],
        library: Mapping[str, Card],
        decklists: Sequence[Sequence[str]] = ((), ()),
    ) -> None:
        game = new_game([Deck(library[number]) for number in leaders], library)
        self.follower = Follower(game, decklists)
        self._told = 0
        self._raised: Concern | None = None
        self._first_seen: dict[int, float] = {}  # by id
        self._asked: set[tuple[float, str]] = set()  # moves in question, by their time and card

    @property
    def outcome(self) -> Outcome | None:
        return self.follower.likeliest.game.outcome

    def _newly_raised(self, time: float) -> list[Report]:
        concern, before = self.follower.concern, self._raised
        self._raised = concern
        if concern is None or concern == before:
            return []
        if isinstance(concern, WhichCard):
            self._asked |= {(self._first_seen[concern.id], number) for number in concern.numbers}
        elif isinstance(concern, WhichWay):
            lines = (way.line[concern.shared :] for way in concern.ways)
            ways = [{(one.time, one.card) for one in line} for line in lines]
            self._asked |= set.union(*ways) - set.intersection(*ways)
        return [Raised(time, concern)]

    def _moves(self, settled: int) -> list[Report]:
        line = self.follower.line[self._told : settled]
        self._told += len(line)
        return [self._followed(one) for one in line if is_told(one)]

    def _followed(self, one: Inferred) -> Followed:
        asked = (one.time, one.card) in self._asked
        return Followed(
            one.time, one.turn, one.move.seat, one.move.kind, one.card, one.target, asked
        )

    def _still_until(self, time: float) -> list[Report]:
        board = self.follower.board
        self.follower.wait(time)
        return self._newly_raised(board.time + PATIENCE) if board else []

    def see(self, board: Board, stirred: float | None = None) -> list[Report]:
        """`stirred` is when hands came over the board before this one, if that is known."""
        reports = self._still_until(board.time if stirred is None else stirred)
        self._first_seen = dict.fromkeys(board.cards(), board.time) | self._first_seen
        self.follower.see(board)
        return reports + self._newly_raised(board.time) + self._moves(self.follower.settled)

    def finish(self) -> list[Report]:
        """The film has ended."""
        follower = self.follower
        follower.finish()
        reports = self._newly_raised(follower.board.time + PATIENCE) if follower.board else []
        if isinstance(follower.concern, LastBlow):
            follower.choose(follower.concern.ending)
        return reports + self._moves(len(follower.line))
