"""Follows a game of real cards from board to board."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.onepiece.state import Game
from pi_table.games.onepiece.watching import questions
from pi_table.games.onepiece.watching.agenda import Agenda, Concern
from pi_table.games.onepiece.watching.board import Board, Guess, Mat, MatCard
from pi_table.games.onepiece.watching.calls import Call, calls
from pi_table.games.onepiece.watching.differences import IN_TRASH, Difference, Kind, Pairing
from pi_table.games.onepiece.watching.explanations import Explanation, Inferred, shared_length
from pi_table.games.onepiece.watching.mending import mended, overlooking
from pi_table.games.onepiece.watching.questions import WhichWay
from pi_table.games.onepiece.watching.search import MARGIN, Sight, explain

PATIENCE = 4.0  # seconds of stillness before the table speaks up
MOST_REVISED = 30  # how many of its latest moves it may still think better of
_PLAYED_ON = 7.0  # nats that the mat must go on gaining on a call, to be taken as allowed
_PLAYED_ON_TRASH = 4.0  # or for a card on the trash, to be taken as no move at all
_BOARDS_KEPT = 10  # to go through again, when a card on them is named


class Follower:
    """Boards go in. `line` is the likeliest moves so far, and `concern` a call or a question.

    The last moves of `line` can change when a later board shows more. Its first `settled` cannot.
    """

    def __init__(self, game: Game, decklists: Sequence[Sequence[str]] = ((), ())) -> None:
        self.concern: Concern | None = None
        self.board: Board | None = None
        self._decklists = decklists
        self._explanations = [Explanation(game)]
        self._recent: deque[tuple[list[Explanation], Sight]] = deque(maxlen=_BOARDS_KEPT)
        self._names: dict[int, str] = {}  # by id, as the players gave them
        self._life_changed = {0: -math.inf, 1: -math.inf}
        self._life: list[int | None] = [None, None]
        self._agenda = Agenda()
        self._awaited: WhichWay | None = None
        self._still_since = math.inf

    @property
    def likeliest(self) -> Explanation:
        return self._explanations[0]

    @property
    def line(self) -> tuple[Inferred, ...]:
        awaited, line = self._awaited, self.likeliest.line
        return line[: awaited.shared] if awaited else line

    @property
    def settled(self) -> int:
        earlier = [line for lines, _sight in self._recent for line in lines]
        line = self.likeliest.line
        return min(shared_length(line, one.line) for one in (*self._explanations, *earlier))

    def _as_named(self, board: Board) -> Board:
        def card(seen: MatCard) -> MatCard:
            number = self._names.get(seen.id)
            return replace(seen, guesses=(Guess(number, 1.0),)) if number else seen

        def mat(seen: Mat) -> Mat:
            trash = seen.trash and card(seen.trash)
            return replace(seen, cards=tuple(map(card, seen.cards)), trash=trash)

        return replace(board, mats=(mat(board.mats[0]), mat(board.mats[1])))

    def _sight(self, board: Board) -> Sight:
        cards = board.cards()
        since = self._recent[-1][1].rested_since if self._recent else {}
        unseen = {id: time for id, time in since.items() if id not in cards}
        rested = {id: since.get(id, board.time) for id, card in cards.items() if card.rested}
        return Sight(board, self._decklists, unseen | rested)

    def _note_life(self, board: Board) -> None:
        for seat, mat in enumerate(board.mats):
            if mat.life not in (None, self._life[seat]):
                self._life[seat], self._life_changed[seat] = mat.life, board.time

    def _explaining(self, sight: Sight) -> Iterator[None]:
        board = self._as_named(sight.board)
        found = yield from explain(self._explanations, sight._replace(board=board))
        self._recent.append((self._explanations, sight))
        self.board, line = board, found[0].line
        fixed = len(line) - MOST_REVISED
        self._explanations = [one for one in found if shared_length(line, one.line) >= fixed]

    def _explain(self, sight: Sight) -> None:
        for _pause in self._explaining(sight):
            pass

    def _concerns(self, board: Board) -> Iterator[Concern | None]:
        """The most pressing first."""
        lines = self._explanations
        found = calls(lines[0], board, self._life_changed)
        yield from (call for call in found if call.rule)
        yield questions.last_blow(lines, board, 0.0)
        yield questions.which_card(lines, board)
        yield from (call for call in found if not call.rule)
        yield questions.last_turns_way(lines, board.time) or questions.which_way(lines)

    def _review(self, new_boards: int = 0) -> None:
        found = list(filter(None, self._concerns(self.board))) if self.board else []
        self._agenda.review(found, self.concern, self.likeliest.ages, new_boards)
        self.concern = self._awaited = questions.awaited_way(self._explanations)
        self._speak(is_still=False)

    def _speak(self, is_still: bool) -> None:
        if self._awaited or not self.board:
            return
        turn, time = self.likeliest.game.turn, self.board.time
        is_new_turn = bool(self._recent) and self._recent[-1][0][0].game.turn < turn
        self.concern = concern = self._agenda.due(time, is_still, is_new_turn)
        if concern and self._agenda.say(concern, time) and isinstance(concern, Call):
            self._keep_in_mind(concern)

    def _keep_in_mind(self, call: Call) -> None:
        """Players who go on playing as the mat has it have allowed it. A bare miscount never is."""
        likeliest, kind = self.likeliest, call.difference.kind
        ways = []
        if call.allowed and (call.rule or kind is not Kind.LIFE):
            ways.append((call.allowed, _PLAYED_ON))
        if kind in IN_TRASH:
            ways.append((overlooking(likeliest, call.difference), _PLAYED_ON_TRASH))
        kept = [replace(way, surprise=likeliest.surprise + nats) for way, nats in ways]
        self._explanations = [*self._explanations, *kept]

    def seeing(self, board: Board) -> Iterator[None]:
        """As `see`, with many pauses. Nothing changes before the last, so it can be dropped."""
        if not self._recent or self._recent[-1][1].board.mats != board.mats:
            yield from self._explaining(self._sight(board))
            self._note_life(board)
            self._review(new_boards=1)
        self._still_since = board.time

    def see(self, board: Board) -> None:
        """The hands have left this board."""
        for _pause in self.seeing(board):
            pass

    def is_still(self, now: float) -> bool:
        return now - self._still_since >= PATIENCE

    def wait(self, now: float) -> None:
        """Nothing has moved since the last board."""
        if self.is_still(now):
            self._speak(is_still=True)

    def finish(self) -> None:
        """No more boards will come, so an attack that could have been the last one was."""
        if self.board:
            self.concern = questions.last_blow(self._explanations, self.board, MARGIN)

    def choose(self, *chosen: Explanation) -> None:
        """Answer with some of a question's ways, its ending, or what a judge has `allowed`.

        That stays so, and the present board is read again, as it may show more on top of it.
        """
        self._explanations = [
            replace(line, ages={found: age - 1 for found, age in line.ages.items()})
            for line in chosen
        ]
        sights = [sight for _explanations, sight in self._recent][-1:]
        self._recent.clear()
        for sight in sights:
            self._explain(sight)
        self._review()

    def overlook(self, difference: Difference) -> None:
        """The table is right, whatever the camera sees."""
        self._agenda.dismiss(difference)
        self.choose(overlooking(self.likeliest, difference))

    def name(self, id: int, number: str) -> None:
        """Say what a card on the board is. The boards that it lay on are gone through again."""
        self._names[id] = number
        again = [entry for entry in self._recent if id in entry[1].board.cards()]
        while again and self._recent.pop() is not again[0]:
            pass
        self._explanations = again[0][0] if again else self._explanations
        for _explanations, sight in again:
            self._explain(sight)
        for found in self.likeliest.ages:
            if found.kind is Kind.MISNAMED and found.id == id and self.board:
                self._explanations = [mended(self.likeliest, found, self.board) or self.likeliest]
        self._review()

    def take_over(self, game: Game) -> None:
        """The game has changed by other means: a button, a phone, the bot, or an undo.

        `line` starts anew. Where the mat is now behind, that is no move of the players'.
        """
        before = self.likeliest
        # An undo gives uids out again.
        marks = tuple(m._replace(uid=min(m.uid, game.last_uid)) for m in before.pairing.trash)
        ids = {uid: id for uid, id in before.pairing.ids.items() if uid <= game.last_uid}
        line = replace(before, game=game, line=(), surprise=0.0, pairing=Pairing(ids, marks))
        if self.board:
            known = {one[:3] for one in before.ages if one not in before.owed}
            found = line.held_against(self.board).ages
            line = replace(line, owed=frozenset(one for one in found if one[:3] not in known))
        self.choose(line)

    def begin_behind(self, board: Board) -> None:
        """Take a first board, on which nothing is a move: it shows what the players have yet to do."""
        self.board = board
        self._recent.append((self._explanations, self._sight(board)))
        self.take_over(self.likeliest.game)
