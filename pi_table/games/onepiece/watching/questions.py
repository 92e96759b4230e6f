"""What is worth asking the players: where likely explanations differ in a way that matters."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.onepiece.cards import LEADER
from pi_table.games.onepiece.watching.board import Board, MatCard, Place
from pi_table.games.onepiece.watching.defaults import played_out
from pi_table.games.onepiece.watching.differences import OF_DON, Difference, Kind, life_on_mat
from pi_table.games.onepiece.watching.explanations import TOLD, Explanation, shared_length
from pi_table.games.onepiece.watching.mending import mended
from pi_table.games.onepiece.watching.suggestions import is_on_the_mat

_OTHER_NAME = 2.5  # nats within which another name for a card is worth asking about
_OTHER_WAY = 1.0  # and another course of the game
_OTHER_POSITION = 3.0  # and another position, before its turn is forgotten
_OTHER_COUNT = 4.0  # or so many, if it takes given DON!! to be miscounted
_LAST_COUNT = 5.0  # and such a miscount, if the game turns on it
_OTHER_MOVE = 4.5  # and another move, before a virtual seat answers it
_WORTH_OFFERING = 2.0  # nats within which a way is an answer, once there is a question
_HALF_SURE = 0.5
_MOST_ANSWERS = 6
_MOST_WAYS = 11  # one for each number of DON!!


class WhichCard(NamedTuple):
    seat: int
    id: int  # on the board
    numbers: tuple[str, ...]  # the likeliest first; it may be none of them
    stray: Difference | None  # if no move has put it there, so that it may be no card at all


@dataclass(frozen=True)
class LastBlow:
    """Does this attack end the game? Nothing on the mat would show it."""

    seat: int  # who would lose
    attack: float  # when it was seen
    ending: Explanation = field(compare=False, repr=False)


@dataclass(frozen=True)
class WhichWay:
    """What was done? The ways are the same for their first `shared` moves."""

    seat: int
    shared: int
    ways: tuple[Explanation, ...] = field(compare=False, repr=False)  # the likeliest first

    def answered(self, ways: Sequence[int]) -> list[Explanation]:
        """Where a count of the camera's spoke against those ways alone, the players overrule it."""
        chosen = [self.ways[at] for at in ways]
        overruled = {
            one
            for one in chosen[0].unexplained
            if one.kind in (*OF_DON, Kind.LIFE)
            and all(one in way.ages for way in chosen)
            and any(one not in way.ages for way in self.ways)
        }
        return [replace(way, overlooked=way.overlooked | overruled) for way in chosen]


Question = WhichCard | LastBlow | WhichWay


def _near(explanations: Sequence[Explanation], nats: float) -> list[Explanation]:
    return [one for one in explanations if one.surprise <= explanations[0].surprise + nats]


def _near_or_miscounted(
    explanations: Sequence[Explanation], nats: float, for_a_count: float
) -> list[Explanation]:
    """With those that only the DON!! seen under cards speak against, which is the weakest count."""
    best = explanations[0]

    def may_be_miscounted(line: Explanation) -> bool:
        against = {one.kind for one in line.unexplained if one not in best.ages}
        behind = line.surprise - best.surprise - line.repeated_beyond(best)
        return against == {Kind.GIVEN} and behind <= for_a_count

    return [
        one
        for one in explanations
        if one.surprise <= best.surprise + nats or may_be_miscounted(one)
    ]


def _number_in(line: Explanation, card: MatCard) -> str:
    pieces = (line.game.pieces.get(uid) for uid, id in line.pairing.ids.items() if id == card.id)
    return next((piece.card.number for piece in pieces if piece), "")


def which_card(explanations: Sequence[Explanation], board: Board) -> WhichCard | None:
    """A card on the field, or one on the trash that must have been an Event."""
    best = explanations[0]
    strays = {one.id: one for one in best.unexplained if one.kind in (Kind.EXTRA, Kind.TRASHED)}
    for seat, mat in enumerate(board.mats):
        on_trash = [mat.trash] if mat.trash and mat.trash.id in strays else []
        for card in (*mat.cards, *on_trash) if best.game.sides[seat].real else ():
            if card.number or card.place == Place.LEADER:
                continue
            named = (_number_in(one, card) for one in _near(explanations, _OTHER_NAME))
            rivals = list(dict.fromkeys(filter(None, named)))
            is_faint = rivals and all(guess.likelihood < _HALF_SURE for guess in card.guesses)
            if card.id in strays or len(rivals) > 1 or is_faint:
                numbers = dict.fromkeys([*rivals, *(guess.number for guess in card.guesses)])
                library = best.game.library
                known = (n for n in numbers if n in library and library[n].category != LEADER)
                return WhichCard(seat, card.id, tuple(known)[:_MOST_ANSWERS], strays.get(card.id))
    return None


def _with_life_as_seen(line: Explanation, board: Board) -> Explanation:
    """A Life card that the mat has long lacked is not there to save the game."""
    lacked = (one for one in line.unexplained if one.is_lost_life and line.ages[one] > 1)
    found = next((one for one in lacked if one.seat != line.game.active), None)
    return (found and mended(line, found, board)) or line


def last_blow(explanations: Sequence[Explanation], board: Board, nats: float) -> LastBlow | None:
    for line in _near_or_miscounted(explanations, nats, _LAST_COUNT):
        seat = 1 - line.game.active
        if line.game.battle and 0 in (
            len(line.game.sides[seat].areas["life"]),
            board.mats[seat].life,
        ):
            ending = played_out(_with_life_as_seen(line, board), board.time)
            attacks = (inferred.time for inferred in reversed(line.line) if inferred.target)
            if ending.game.outcome:
                return LastBlow(seat, next(attacks, 0.0), ending)
    return None


def _stakes(line: Explanation) -> Hashable:
    """What a mistake about would not wear off by itself, and the DON!! that an attack has."""
    game = line.game
    sizes = (len(side.on_field()) for side in game.sides)
    attacker = game.pieces.get(game.battle.attacker) if game.battle else None
    lives = (life_on_mat(game, seat) for seat in (0, 1))
    return game.turn, *lives, *sizes, attacker.don if attacker else 0


def _ways(ways: Sequence[Explanation]) -> WhichWay | None:
    if len(ways) < 2:
        return None
    shared = min(shared_length(ways[0].line, way.line) for way in ways[1:])
    seat = next(way.line[shared].move.seat for way in ways if len(way.line) > shared)
    return WhichWay(seat, shared, tuple(ways[:_MOST_WAYS]))


def _to_virtual_seat(line: Explanation) -> Hashable:
    """What the line does to a seat with virtual cards, or all of it once that seat must answer."""
    game = line.game
    uids = frozenset(p.uid for side in game.sides if not side.real for p in side.on_field())
    rested = frozenset(uid for uid in uids if game.pieces[uid].rested)
    changed = frozenset((m.target, m.value) for m in game.lasting if m.target in uids)
    target = game.battle.target if game.battle and game.battle.target in uids else 0
    return uids, rested, changed, target, None if is_on_the_mat(game) else line.key


def awaited_way(explanations: Sequence[Explanation]) -> WhichWay | None:
    """Virtual cards are not on the mat, so no later board would show what was done to them."""
    best, ways = explanations[0], dict[Hashable, Explanation]()
    if all(side.real for side in best.game.sides):
        return None
    for line in _near(explanations, _OTHER_MOVE):
        if len(line.unexplained) <= len(best.unexplained):
            ways.setdefault(_to_virtual_seat(line), line)
    return _ways(list(ways.values()))


def which_way(explanations: Sequence[Explanation]) -> WhichWay | None:
    ways: dict[Hashable, Explanation] = {}
    for line in _near(explanations, _WORTH_OFFERING):
        if not line.unexplained:
            ways.setdefault(_stakes(line), line)
    close = [way for way in ways.values() if way.surprise <= explanations[0].surprise + _OTHER_WAY]
    return _ways(list(ways.values())) if len(close) > 1 else None


def last_turns_way(explanations: Sequence[Explanation], time: float) -> WhichWay | None:
    """How did the turn that has just ended leave the mats? The next move answers that too."""
    best = explanations[0]
    ended = max((at for at, one in enumerate(best.line) if one.has_refresh), default=0)
    if any(one.move.kind in TOLD and one.time < time for one in best.line[ended + 1 :]):
        return None
    ways = {best.position: best}
    for line in _near_or_miscounted(explanations, _OTHER_POSITION, _OTHER_COUNT):
        if line.game.turn == best.game.turn and shared_length(best.line, line.line) < ended:
            ways.setdefault(line.position, line)
    return _ways(list(ways.values()))
