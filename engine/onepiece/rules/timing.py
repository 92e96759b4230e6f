"""Sets off auto effects, puts them in order, and takes each effect from its cost to its end."""

from engine.onepiece.actions import May
from engine.onepiece.cards import UNKNOWN
from engine.onepiece.effects import REMEMBERED, Ability, Step, When
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind
from engine.onepiece.moves import Event, Move
from engine.onepiece.rules.board import (
    BY_RULE,
    Origin,
    caused,
    holds,
    is_member,
    is_negated,
    negated_timings,
    seats,
)
from engine.onepiece.rules.choosing import can_pay
from engine.onepiece.rules.machine import Do, ask, ask_word, do, end_game, procedure
from engine.onepiece.state import FIELD, Frame, Game, Past, Piece

RESOLVE = Do("resolve")
URGENT = -1  # the batch of "deals damage" effects, which do not wait for the damage to end (R55)
ENDLESS = 300  # effects in a row that nobody could decline (R100)
_BEGIN, _PAID, _FINISH = do("begin"), Do("paid"), Do("finish_effect")
# Events whose card is not "that card": the other one in the battle is.
_BATTLES = ("battles", "battle ends", "wins battle")


def frame_for(piece: Piece, index: int, declared: bool = False) -> Frame:
    """A frame that will run one of a card's abilities."""
    steps = (Do("begin", (1,)),) if declared else _BEGIN
    return Frame(piece.owner, piece.uid, piece.card, index, piece.card.abilities[index], steps)


def is_ready(game: Game, frame: Frame, ability: Ability) -> bool:
    if ability.once and (frame.source, frame.index) in game.used:
        return False
    negated = negated_timings(game, frame)
    if negated and negated >= {when.label for when in ability.timings}:
        return False
    return all(holds(game, frame, condition) for condition in ability.conditions)


def _answers_to(
    game: Game, scope: Frame, when: When, seat: int, piece: Piece | None, other: Piece | None
) -> bool:
    return (
        seat in seats(scope, when.player)
        and (
            not when.subject or (piece is not None and is_member(game, scope, piece, when.subject))
        )
        and (not when.other or (other is not None and is_member(game, scope, other, when.other)))
        and when.label not in negated_timings(game, scope)
    )


def fire(
    game: Game,
    event: str,
    seat: int,
    piece: Piece | None = None,
    origin: Origin = BY_RULE,
    *,
    other: Piece | None = None,
    count: int = 1,
    area: str = "",
) -> None:
    """Queue every effect on the field that answers to an event of this player or card."""
    if event in REMEMBERED:
        was, source = (
            p and Piece(0, p.owner, p.card, p.area, p.rested) for p in (piece, origin.piece)
        )
        game.past.append(Past(event, seat, was, origin.means, origin.seat, source, area))
    for side in game.sides:
        for listener in side.on_field():
            timings = listener.card.listeners.get(event)
            if not timings or is_negated(game, listener):
                continue
            heard = -1
            for index, when in timings:
                if when.label and when.subject and (piece is None or piece.uid != listener.uid):
                    continue  # such a keyword is about the card that bears it (R62)
                frame = frame_for(listener, index)
                if (
                    index != heard
                    and count >= when.least
                    and when.origin in ("", area)
                    and _answers_to(game, frame, when, seat, piece, other)
                    and caused(game, frame, when.cause, origin)
                    and is_ready(game, frame, listener.card.abilities[index])
                ):
                    heard = index
                    frame.batch = URGENT if event == "deals damage" else game.batch
                    frame.bindings = {"event count": [count], "it": [piece.uid] if piece else []}
                    if other and event in _BATTLES:
                        frame.bindings["battled"] = frame.bindings["it"] = [other.uid]
                    _queue(game, frame)


def _queue(game: Game, frame: Frame) -> None:
    """A K.O. is a removal too, but one text that names both happens once for it."""
    ability = frame.effect
    assert ability
    twice = len(ability.timings) > 1 and frame in game.waiting
    if not (twice and any(when.event == "removed" for when in ability.timings)):
        game.waiting.append(frame)


def release(game: Game, due: str) -> None:
    """Queue the actions that were put off until now."""
    for frame in [frame for frame in game.later if frame.due == due]:
        game.later.remove(frame)
        frame.batch = game.batch
        game.waiting.append(frame)


def _is_live(game: Game, frame: Frame) -> bool:
    """R84, and R64 for a second copy of one effect. What was put off outlives its card (R86)."""
    if frame.due:
        return True
    piece, ability = game.pieces.get(frame.source), frame.effect
    if piece is None or ability is None:
        return False
    if piece.area not in FIELD:  # its conditions were checked on the field (R94)
        return True
    return not is_negated(game, piece) and is_ready(game, frame, ability)


@procedure
def resolve(game: Game, frame: Frame, only_urgent: int = 0) -> None:
    """Resolve waiting effects one by one: by batch, the turn player's first (R83)."""
    if not game.waiting:
        return
    live = [waiting for waiting in game.waiting if _is_live(game, waiting)]
    ready = [waiting for waiting in live if waiting.batch == URGENT or not only_urgent]
    if not ready:
        game.waiting = live
        return
    first = min((waiting.batch, waiting.seat != game.active) for waiting in ready)
    group = [waiting for waiting in ready if (waiting.batch, waiting.seat != game.active) == first]
    chosen = group[0]
    if any((w.source, w.index) != (chosen.source, chosen.index) for w in group):
        options = [
            Move(w.seat, MoveKind.RESOLVE, w.source, amount=at) for at, w in enumerate(group)
        ]
        choices = tuple((w.card.number, w.index) for w in group)
        chosen = group[
            ask(game, frame, chosen.seat, PromptKind.ORDER, options, choices=choices).amount
        ]
    game.waiting = [waiting for waiting in live if waiting is not chosen]
    game.batch = max(game.batch, chosen.batch + 1)
    game.unasked += 1
    if game.unasked > ENDLESS:
        end_game(game, None, "loop")
    frame.then(frame.steps[frame.step])
    game.stack.append(chosen)


def _announce(game: Game, frame: Frame, kind: EventKind) -> None:
    game.events.append(Event(kind, frame.seat, frame.source, frame.card.number, amount=frame.index))


def paying(cost: tuple[Step, ...]) -> list[Step]:
    return [step for part in cost for step in (part, _PAID)]


@procedure
def begin(game: Game, frame: Frame, declared: int = 0) -> None:
    ability = frame.effect
    assert ability
    if ability.gate and not declared and not holds(game, frame, ability.gate):
        return
    if not declared and (ability.cost or ability.optional):
        if not can_pay(game, frame, ability.cost, as_seen=True):
            return
        words = (
            (MoveKind.YES, MoveKind.NO) if can_pay(game, frame, ability.cost) else (MoveKind.NO,)
        )
        offer = May(ability.cost + ability.steps)
        if ask_word(game, frame, frame.seat, PromptKind.USE, *words, step=offer) == MoveKind.NO:
            return
        game.unasked = 0
    if ability.once:
        game.used.append((frame.source, frame.index))
    _announce(game, frame, EventKind.EFFECT)
    frame.paying = bool(ability.cost)
    payment = (*paying(ability.cost), Do("after_colon")) if ability.cost else ()
    frame.then(*payment, *ability.steps, _FINISH)


def _abandon(frame: Frame) -> None:
    frame.steps, frame.step = (frame.steps[frame.step], _FINISH), 0


@procedure
def paid(game: Game, frame: Frame) -> None:
    if not frame.did:  # R72
        _abandon(frame)


@procedure
def after_colon(game: Game, frame: Frame) -> None:
    frame.paying = frame.acted = False
    piece, ability = game.pieces.get(frame.source), frame.effect
    assert ability
    on_field = piece is not None and piece.area in FIELD
    if on_field and not all(holds(game, frame, condition) for condition in ability.conditions):
        _abandon(frame)  # R63


@procedure
def finish_effect(game: Game, frame: Frame) -> None:
    ability, mark = frame.effect, (frame.source, frame.index)
    if ability and not frame.due:
        if frame.acted and mark not in game.used:
            game.used.append(mark)
        elif frame.declined and not frame.acted and not ability.cost and mark in game.used:
            game.used.remove(mark)  # R64
    if frame.acted and (not frame.paying or (ability and ability.kind == "replacement")):
        _announce(game, frame, EventKind.RESOLVED)
    if not any(other.effect for other in game.stack[:-1]):
        hide_again(game)


def hide_again(game: Game) -> None:
    """What an effect showed is hidden when it ends (R14). Real cards are then unknown again."""
    game.shown = []
    for side in game.sides:
        for area in ("hand", "deck", "life") if side.real else ():
            for piece in side.areas[area]:
                if piece.hidden:
                    piece.card = UNKNOWN
