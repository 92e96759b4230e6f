"""Says which rule a difference breaks, when no legal moves explain it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine.onepiece.cards import EVENT, UNKNOWN
from engine.onepiece.game import OVERRIDE, can_override, play
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind
from engine.onepiece.moves import Event, Move, Refusal, Refused
from engine.onepiece.rules.battle import why_not_block
from engine.onepiece.state import MAX_CHARACTERS, Game
from pi_table.games.onepiece.watching.board import Board, Place
from pi_table.games.onepiece.watching.defaults import played_out
from pi_table.games.onepiece.watching.differences import IN_TRASH, OF_DON, Difference, Kind
from pi_table.games.onepiece.watching.explanations import Explanation, Inferred
from pi_table.games.onepiece.watching.mending import mended, number_on_mat

_BOARDS_FOR_A_DOUBT = 3  # that a difference must last, if it breaks no rule
_BOARDS_FOR_A_MISCOUNT = 6  # or so many, if it is a single DON!! under a card, in its own turn
_RECENT = 25  # moves among which the cause of a difference is looked for


@dataclass(frozen=True)
class Call:
    """The mat is not as the rules would have it.

    Without a `rule` it is only a doubt: the table or its camera may be the one at fault.
    """

    difference: Difference
    card: str = ""  # the number of the card that it is about
    rule: str = ""
    reason: str = ""  # in English, if the rules refused a move
    cause: str = ""  # the number of the card whose effect was not carried out
    allowed: Explanation | None = field(default=None, compare=False, repr=False)  # by a judge

    @property
    def seat(self) -> int:
        return self.difference.seat


def _refusal(game: Game, move: Move) -> Refusal | None:
    try:
        play(game, move)
    except Refused as refused:
        return Refusal(refused.rule, refused.reason)
    return None


def _refused(call: Call, line: Explanation, move: Move, time: float) -> Call | None:
    if not (refusal := _refusal(line.game, move)):
        return None
    if can_override(line.game, move):
        call = replace(call, allowed=line.after(move._replace(action=OVERRIDE), time))
    return replace(call, rule=refusal.rule, reason=refusal.reason)


def _from_hand(call: Call, line: Explanation, time: float) -> Call | None:
    """A new card was played, or used as a counter."""
    seat, card = call.seat, line.game.library.get(call.card)
    is_trashed, is_defending = call.difference.kind is Kind.TRASHED, seat != line.game.active
    until = (PromptKind.MAIN, PromptKind.COUNTER) if is_defending else (PromptKind.MAIN,)
    line = played_out(line, time, until)
    if is_defending and not line.game.battle and line.game.sides[1 - seat].real:
        with suppress(Refused):  # the new turn may not have shown yet
            line = played_out(line.after(Move(1 - seat, MoveKind.END), time), time)
    game = line.game
    held = next((p for p in game.sides[seat].areas["hand"] if p.card is UNKNOWN), None)
    if not (card and held and game.prompt and game.prompt.seat == seat):
        return None
    move = Move(seat, MoveKind.PLAY, held.uid, number=card.number)
    if is_trashed and game.battle and card.category != EVENT:
        move = move._replace(kind=MoveKind.COUNTER, target=game.battle.target)
    elif is_trashed != (card.category == EVENT):
        return None
    return _refused(call, line, move, time)


def _turned(call: Call, line: Explanation, board: Board) -> Call | None:
    """A card that was rested attacks in its player's turn, and blocks in the other's."""
    game, seat, uid, time = line.game, call.seat, call.difference.uid, board.time
    if seat == game.active:
        attack = Move(seat, MoveKind.ATTACK, uid, game.sides[1 - seat].leader.uid)
        line = played_out(line, time)
        at_main = line.game.prompt and line.game.prompt.kind == PromptKind.MAIN
        return _refused(call, line, attack, time) if at_main else None
    if not (game.battle and game.battle.attacker in game.pieces):
        return None
    refusal = why_not_block(game, game.pieces[uid])
    if refusal and (rested := mended(line, call.difference, board)):
        with suppress(Refused):
            redirect = Move(seat, MoveKind.MANUAL, uid, action="change target")
            call = replace(call, allowed=rested.after(redirect, time))
    return refusal and replace(call, rule=refusal.rule, reason=refusal.reason)


def _attacked_active(call: Call, line: Explanation, board: Board) -> Call | None:
    piece, top = line.game.pieces[call.difference.uid], board.mats[call.seat].trash
    is_trashed = top is not None and top.number == piece.card.number
    if line.game.battle and is_trashed and call.seat != line.game.active and not piece.rested:
        reason = "Only the Leader or a rested Character can be attacked."
        return replace(call, rule="R39", reason=reason)
    return None


def _backwards(line: Explanation) -> Iterator[tuple[Inferred, Event]]:
    for inferred in line.line[: -_RECENT - 1 : -1]:
        yield from ((inferred, event) for event in reversed(inferred.events))


def _made(found: Difference, event: Event) -> bool:
    """Whether this is the event that the mat has not followed."""
    if event.seat != found.seat:
        return False
    match found.kind, event.kind:
        case Kind.LINGERING, EventKind.MOVED:
            return event.target == found.uid
        case Kind.NOT_TRASHED, EventKind.MOVED:
            return event.card == found.uid
        case (Kind.RESTED, EventKind.SET_ACTIVE) | (Kind.ACTIVE, EventKind.RESTED):
            return event.card == found.uid
        case Kind.LIFE, EventKind.MOVED:
            return (event.origin if found.amount > 0 else event.to) == "life"
    return False


def _left_undone(call: Call, line: Explanation, life_changed: float) -> Call | None:
    """The rules did something that the players have not. It was a battle's doing, or an effect's."""
    found, events = call.difference, _backwards(line)
    if not any(_made(found, event) for _inferred, event in events):
        return None
    causes = (EventKind.EFFECT, EventKind.ATTACKED, EventKind.HIT, EventKind.PAID)
    for inferred, event in events:
        if event.kind == EventKind.HIT and found.kind is Kind.LIFE:
            attacks = (one for one, event in events if event.kind == EventKind.ATTACKED)
            is_untouched = life_changed < next(attacks, inferred).time
            return replace(call, rule="R44") if is_untouched else None
        if event.kind == EventKind.HIT and found.kind is Kind.LINGERING:
            return replace(call, rule="R44")
        if event.kind == EventKind.EFFECT:
            is_untouched = found.kind is not Kind.LIFE or life_changed < inferred.time
            return replace(call, rule="R65", cause=event.number) if is_untouched else None
        if event.kind in causes:
            break
    return None


def _has_given_since_paying(line: Explanation, seat: int) -> bool:
    """Rested DON!! that are missing may then be the gift, by an effect that was not followed."""
    for inferred, event in _backwards(line):
        if event.seat == seat and (
            inferred.move.kind == MoveKind.GIVE or event.kind == EventKind.PAID
        ):
            return inferred.move.kind == MoveKind.GIVE
    return False


def _of_don(call: Call, line: Explanation) -> Call | None:
    """A miscount by one is as likely the camera's, and so is any while DON!! lie under cards.

    A card may be put down before it is paid.
    """
    found = call.difference
    if abs(found.amount) < 2 or line.ages[found] < _BOARDS_FOR_A_DOUBT:
        return None
    if found.kind is Kind.RESTED_DON and found.amount < 0:
        return None if _has_given_since_paying(line, found.seat) else replace(call, rule="R28")
    has_given = bool(line.game.sides[found.seat].areas["given"])
    are_too_many = found.kind is Kind.COST_AREA and found.amount > 0 and not has_given
    return replace(call, rule="R24") if are_too_many else None


def _against_a_rule(
    call: Call, line: Explanation, board: Board, life_changed: float
) -> Call | None:
    kind, time = call.difference.kind, board.time
    if kind in (Kind.EXTRA, Kind.TRASHED):
        return _from_hand(call, line, time) if board.cards()[call.difference.id].number else None
    if kind is Kind.MISSING:
        return _attacked_active(call, line, board)
    if kind in OF_DON:
        return _of_don(call, line)
    undone = _left_undone(call, line, life_changed)
    return undone or (_turned(call, line, board) if kind is Kind.RESTED else None)


def _sixth_character(line: Explanation, board: Board) -> Iterator[Call]:
    prompt = line.game.prompt
    if prompt and prompt.kind == PromptKind.MAKE_ROOM:
        characters = board.mats[prompt.seat].at(Place.CHARACTER)
        if len(characters) > MAX_CHARACTERS:
            newest = max(card.id for card in characters)
            yield Call(Difference(Kind.EXTRA, prompt.seat, newest), rule="R30")


def _number(found: Difference, line: Explanation, board: Board) -> str:
    piece = line.game.pieces.get(found.uid)
    is_known = found.kind is not Kind.MISNAMED
    return piece.card.number if piece and is_known else number_on_mat(found, board)


def _in_order(found: Iterable[Difference], game: Game) -> list[Difference]:
    """Those that are worth a word. Life need not be laid out before the first turn."""
    due = (one for one in found if not one.is_slight and (game.turn or one.kind is not Kind.LIFE))
    return sorted(due, key=lambda one: one.kind.value)


def owed(line: Explanation, board: Board) -> list[Call]:
    """What the players have yet to do to the mat, after a move that was not made on it."""
    behind = _in_order(line.owed, line.game)
    return [Call(found, _number(found, line, board)) for found in behind]


def _patience(found: Difference, game: Game) -> int:
    """The boards that a difference must last, if it breaks no rule."""
    if found.is_lost_life and game.battle:
        return 1  # an attack that the table has stopped seems to have hit
    is_likely_a_miscount = found.kind is Kind.GIVEN and abs(found.amount) < 2
    can_wait = is_likely_a_miscount and found.seat == game.active
    return _BOARDS_FOR_A_MISCOUNT if can_wait else _BOARDS_FOR_A_DOUBT


def calls(line: Explanation, board: Board, life_changed: Mapping[int, float]) -> list[Call]:
    """`life_changed` is when each seat's Life last did."""
    found = list(_sixth_character(line, board))
    for one in _in_order(line.unexplained, line.game):
        doubt = Call(one, _number(one, line, board))
        matters = one.kind not in IN_TRASH or one.kind is Kind.TRASHED
        is_lasting = matters and line.ages[one] >= _patience(one, line.game)
        call = _against_a_rule(doubt, line, board, life_changed[one.seat])
        if call := call or (doubt if is_lasting else None):
            found.append(replace(call, allowed=call.allowed or mended(line, one, board)))
    return found
