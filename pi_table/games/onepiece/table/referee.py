"""Keeps the table's match in step with the real cards on the mat."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import Move
from engine.onepiece.state import Game
from pi_table.games.onepiece.table.match import Match
from pi_table.games.onepiece.table.moves import Follow
from pi_table.games.onepiece.table.table import OnePieceTable
from pi_table.games.onepiece.watching.agenda import Concern
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.calls import Call, owed
from pi_table.games.onepiece.watching.differences import Difference
from pi_table.games.onepiece.watching.explanations import Inferred, shared_length
from pi_table.games.onepiece.watching.follower import Follower
from pi_table.games.onepiece.watching.questions import LastBlow, WhichCard, WhichWay
from pi_table.games.onepiece.watching.suggestions import is_on_the_mat, would_hit
from pi_table.kiosk.table import revision_of

_TRIES_A_SLICE = 8  # between two turns of the kiosk's loop
_BOARDS_WAITING = 16


class Referee:
    """The table always holds the likeliest line, so that buttons, phones and a restart go on from it.

    A move from anywhere else is taken as it is, and the mat is followed on from there.
    """

    def __init__(
        self, table: OnePieceTable, clock: Callable[[], float], on_named: Callable[[int, str], None]
    ) -> None:
        self._table, self._clock, self._on_named = table, clock, on_named
        self._follower: Follower | None = None
        self._boards: deque[Board] = deque(maxlen=_BOARDS_WAITING)
        self._seeing: Iterator[None] | None = None
        self._is_stirred = False
        self._known = revision_of(None)  # the table's, as the follower knows it
        self._began_at = 0  # the rules' count of moves, where the follower's line starts
        self._on_table: tuple[Inferred, ...] = ()  # the line, as the table has it
        self._follows: list[int] = []  # where in that line each `Follow` starts

    @property
    def _match(self) -> Match | None:
        """The match to follow, unless a move is still being written."""
        match = self._table.unfinished
        return match if match and match.setup.mode.real_seats and not self._table.saving else None

    @property
    def _current(self) -> Follower | None:
        """The follower, if it knows of every move on the table."""
        return self._follower if self._match and self._known == self._table.revision else None

    @property
    def is_watching(self) -> bool:
        match = self._table.unfinished
        return bool(self._follower and match and match.seq == self._known.round)

    @property
    def concern(self) -> Concern | None:
        return self._follower.concern if self._follower and self.is_watching else None

    @property
    def owed(self) -> list[Call]:
        """What the players have yet to do with their cards."""
        follower = self._follower if self.is_watching else None
        return owed(follower.likeliest, follower.board) if follower and follower.board else []

    @property
    def state(self) -> Hashable:
        """It changes whenever there is something else to ask or to show."""
        concern = self.concern
        ways = concern.ways if isinstance(concern, WhichWay) else ()
        return self.is_watching, concern, tuple(way.line[-1:] for way in ways)

    def see(self, board: Board) -> None:
        self._boards.append(replace(board, time=self._clock()))
        self._is_stirred = False

    def stir(self) -> None:
        self._is_stirred = True

    def lose_sight(self) -> None:
        """The camera has stopped, and will know the cards by other ids when it is back."""
        self._follower = self._seeing = None
        self._boards.clear()

    def _position(self, match: Match) -> Game:
        assert isinstance(match.position, Game)
        game = match.position.copy()
        game.library = self._table.library_for(match)
        self._known, self._began_at = revision_of(match), game.revision
        self._on_table, self._follows, self._seeing = (), [], None
        return game

    def _catch_up(self, match: Match) -> Follower | None:
        if not self.is_watching and self._boards:
            # With no decklists, or it would put a guess from one on the shared screen.
            self._follower = Follower(self._position(match))
            if match.setup.mode.is_mixed:  # the screen's last instructions may be undone yet
                self._follower.begin_behind(self._boards.popleft())
        elif not self.is_watching:
            return None
        elif self._follower and self._is_overtaken(match):
            self._follower.take_over(self._position(match))
        return self._follower

    def _is_overtaken(self, match: Match) -> bool:
        """By another move, by luck, or by a look at a virtual card, which cannot be taken back."""
        assert isinstance(match.position, Game)
        earlier = self._table.undoable(None)
        is_sealed = bool(self._follows and earlier and earlier.sealed)
        moves = match.position.revision - self._began_at
        return self._known != revision_of(match) or moves != len(self._on_table) or is_sealed

    def _submit(self, follower: Follower) -> None:
        line = follower.line
        shared = shared_length(self._on_table, line)
        if shared == len(line) == len(self._on_table):
            return
        ends = [*self._follows[1:], len(self._on_table)]
        kept = sum(end <= shared for end in ends) if self._follows else 0
        start = self._follows[kept] if kept < len(self._follows) else shared
        follow = Follow(
            [one.move for one in line[start:]], len(self._follows) - kept, shared - start
        )
        if self._table.submit(follow, answering=self._known):
            self._known = self._known._replace(number=self._known.number + 1)
            self._on_table = line
            self._follows[kept:] = [start] if follow.moves else []

    def work(self) -> bool:
        """Do a slice of the search. True while there is more."""
        match = self._match
        if not self._table.unfinished:
            self._boards.clear()
        if not (match and (follower := self._catch_up(match))):
            return False
        if self._boards:
            self._seeing = self._seeing or follower.seeing(self._boards[0])
            if len(list(islice(self._seeing, _TRIES_A_SLICE))) == _TRIES_A_SLICE:
                return True
            self._seeing = None
            self._boards.popleft()
        self._submit(follower)
        return bool(self._boards)

    def wait(self) -> None:
        """Call this often, while the table may speak up."""
        follower, now = self._current, self._clock()
        if follower and not self._boards and not self._is_stirred:
            follower.wait(now)
            if follower.is_still(now):
                self._let_attack_fail(follower)

    def _let_attack_fail(self, follower: Follower) -> None:
        """A virtual seat's next move would show that the counters are over, but it waits for that."""
        line, game = follower.likeliest, follower.likeliest.game
        is_countering = game.prompt and game.prompt.kind == PromptKind.COUNTER
        against_virtual = is_on_the_mat(game) and not game.sides[game.active].real
        if is_countering and against_virtual and not (would_hit(game) or follower.concern):
            follower.choose(line.after(Move(1 - game.active, MoveKind.PASS), self._clock()))

    def _deciding(self, decide: Callable[[Follower], None]) -> None:
        if follower := self._current:
            self._seeing = None
            decide(follower)
            self._submit(follower)

    def name(self, id: int, number: str) -> None:
        self._on_named(id, number)
        self._deciding(lambda follower: follower.name(id, number))

    def answer(self, ways: Sequence[int] = (0,)) -> None:
        """Take some of a question's ways, the last blow, or what a call is about."""
        match self.concern:
            case WhichWay() as asked:
                chosen = asked.answered(ways)
            case LastBlow(ending=ending):
                chosen = [ending]
            case Call(allowed=allowed) if allowed:
                chosen = [allowed]
            case _:
                return
        self._deciding(lambda follower: follower.choose(*chosen))

    def overlook(self) -> None:
        """The camera is wrong about what it is calling, or asking about."""
        match self.concern:
            case Call(difference=found) | WhichCard(stray=Difference() as found):
                self._deciding(lambda follower: follower.overlook(found))
