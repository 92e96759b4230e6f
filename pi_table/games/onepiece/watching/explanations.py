"""An explanation is a line of moves that accounts for the boards so far, more or less well."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from engine.onepiece.cards import DON_CARD
from engine.onepiece.game import play
from engine.onepiece.kinds import EventKind, MoveKind
from engine.onepiece.moves import Event, Move
from engine.onepiece.state import Frame, Game
from pi_table.games.onepiece.watching.board import Board
from pi_table.games.onepiece.watching.differences import Difference, Kind, Pairing, compare

# What a player would say that they did. The other moves answer the rules' smaller questions.
TOLD = (
    MoveKind.PLAY,
    MoveKind.GIVE,
    MoveKind.ATTACK,
    MoveKind.BLOCK,
    MoveKind.COUNTER,
    MoveKind.ACTIVATE,
    MoveKind.TRIGGER,
    MoveKind.END,
)
_HALF_REFRESHED = 0.35  # of a difference's weight
_LIFE_BEFORE_ITS_HIT = 4.0  # nats for a hit whose Life card had gone long before
_IN_COST_AREA, _OF_A_CARD = (Kind.COST_AREA, Kind.RESTED_DON), (Kind.GIVEN, Kind.RESTED)


class Inferred(NamedTuple):
    move: Move
    time: float  # of the board that showed it
    turn: int
    card: str  # the numbers of the move's cards, or ""
    target: str
    events: tuple[Event, ...]

    @property
    def has_refresh(self) -> bool:
        return any(event.kind == EventKind.REFRESHED for event in self.events)


@dataclass(frozen=True)
class Explanation:
    game: Game  # where the line leads; it is never changed
    line: tuple[Inferred, ...] = ()
    surprise: float = 0.0  # of its moves and of every board's differences, in nats
    pairing: Pairing = field(default_factory=lambda: Pairing({}))
    ages: Mapping[Difference, int] = field(default_factory=dict)  # boards that each has lasted
    owed: frozenset[Difference] = frozenset()  # the mat has yet to catch up with these
    overlooked: frozenset[Difference] = frozenset()  # the players have let these stand
    repeated: float = 0.0  # the part of `surprise` that is from given DON!!, seen as before

    def after(self, move: Move, time: float, surprise: float = 0.0) -> "Explanation":
        """Raises `Refused` for a move that the rules forbid."""
        game, events = play(self.game, move)
        card, target = (self.game.pieces.get(uid) for uid in (move.card, move.target))
        numbers = move.number or (card.card.number if card else ""), target and target.card.number
        inferred = Inferred(move, time, self.game.turn, numbers[0], numbers[1] or "", tuple(events))
        return replace(
            self, game=game, line=(*self.line, inferred), surprise=self.surprise + surprise
        )

    def after_all(self, moves: Iterable[Move], time: float) -> "Explanation":
        explanation = self
        for move in moves:
            explanation = explanation.after(move, time)
        return explanation

    def shown_at(self, time: float) -> list[Inferred]:
        """The last moves, as far back as the board of that time showed them."""
        return list(takewhile(lambda one: one.time == time, reversed(self.line)))

    def _is_half_refreshed(self, found: Difference, time: float) -> bool:
        """A refresh moves every card and DON!! of its player, and may well be seen half done."""
        if not (self.line and self.line[-1].has_refresh and found.seat == self.game.active):
            return False
        is_left_over = found in self.ages or self.line[-1].time == time
        return found.kind in _IN_COST_AREA or (is_left_over and found.kind in _OF_A_CARD)

    def _weight(self, found: Difference, time: float) -> float:
        weight = found.weight(self.ages.get(found), self.game.active)
        return weight * _HALF_REFRESHED if self._is_half_refreshed(found, time) else weight

    def _was_hit(self, seat: int, time: float) -> bool:
        events = (event for one in self.shown_at(time) for event in one.events)
        return any(event.kind == EventKind.DAMAGE and event.seat == seat for event in events)

    def _lives_made_up_for(self, found: Sequence[Difference], time: float) -> int:
        """Life cards that the mat has lacked for some boards, and this board's moves take."""
        lacked = (one for one, age in self.ages.items() if one.is_lost_life and age > 1)
        return sum(self._was_hit(one.seat, time) for one in lacked if one not in found)

    def held_against(self, board: Board) -> "Explanation":
        """With one more board taken into account."""
        found, pairing = compare(self.game, board, self.pairing)
        owed, overlooked = self.owed.intersection(found), self.overlooked.intersection(found)
        counted = (one for one in found if one not in owed and one not in overlooked)
        weights = {one: self._weight(one, board.time) for one in counted}
        surprise = self.surprise + sum(weights.values())
        again = (one for one in weights if one.kind is Kind.GIVEN and one in self.ages)
        repeated = self.repeated + sum(weights[one] for one in again)
        surprise += _LIFE_BEFORE_ITS_HIT * self._lives_made_up_for(found, board.time)
        ages = {one: self.ages.get(one, 0) + 1 for one in found}
        return Explanation(
            self.game, self.line, surprise, pairing, ages, owed, overlooked, repeated
        )

    def repeated_beyond(self, other: "Explanation") -> float:
        """A count stands until its cards are moved, so these nats may be one miscount's alone."""
        return max(0.0, self.repeated - other.repeated)

    @property
    def unexplained(self) -> list[Difference]:
        excused = self.owed | self.overlooked
        return [one for one in self.ages if one not in excused and not one.is_slight]

    def _label(self, uid: int) -> int:
        """A card by its id on the mat, as uids depend on the way that led here."""
        piece = self.game.pieces.get(uid)
        if piece and piece.card is DON_CARD:
            return hash((piece.owner, piece.rested, self._label(piece.host)))
        is_virtual = piece is not None and not self.game.sides[piece.owner].real
        return -uid if is_virtual else self.pairing.ids.get(uid, 0)

    def _frame(self, frame: Frame) -> Hashable:
        answers = sorted((m.kind, self._label(m.card), m.amount, m.number) for m in frame.answers)
        chosen = tuple(map(self._label, frame.bindings.get("it", ())))
        left = len(frame.steps) - frame.step
        return frame.card.number, frame.index, left, frame.did, chosen, tuple(answers)

    @property
    def position(self) -> Hashable:
        """What anybody can see of the game."""
        sides = tuple(
            (
                frozenset(
                    (self._label(piece.uid), piece.card.number, piece.rested, piece.don)
                    for piece in side.on_field()
                ),
                tuple(sorted(don.rested for don in side.areas["cost"])),
                len(side.areas["life"]),
            )
            for side in self.game.sides
        )
        return self.game.turn, self.game.active, sides

    @property
    def key(self) -> Hashable:
        """Equal for explanations that no later board, nor a doubt about a count, tells apart."""
        game, label, battle = self.game, self._label, self.game.battle
        unexplained = self.unexplained
        naming = takewhile(lambda one: one.move.kind == MoveKind.REVEAL, reversed(self.line))
        return (
            self.position,
            tuple(one.card for one in naming),  # a name goes on its card, and not into the frame
            game.prompt and (game.prompt.seat, game.prompt.kind),
            battle and (label(battle.attacker), label(battle.target)),
            tuple(sorted((label(m.target), m.change.kind, m.value, m.ends) for m in game.lasting)),
            tuple(map(self._frame, (*game.stack, *game.waiting, *game.later))),
            tuple(not side.areas["hand"] for side in game.sides),
            frozenset((one.kind, one.seat, one.id) for one in unexplained),
            any(one.kind is Kind.GIVEN and self.ages[one] > 1 for one in unexplained),
        )


def shared_length(one: tuple[Inferred, ...], other: tuple[Inferred, ...]) -> int:
    """For how many moves two lines are the same."""
    both = range(min(len(one), len(other)))
    # Lines grow from one another, so up to where they part they hold the very same objects.
    parted = bisect_left(both, True, key=lambda at: one[at] is not other[at])
    return next((at for at in both[parted:] if one[at].move != other[at].move), len(both))
