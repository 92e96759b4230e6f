"""Reads the board as effects see it: current numbers, descriptions, amounts and conditions."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from engine.onepiece.actions import Bind, Grant, If, Steps
from engine.onepiece.cards import EVENT, EVERY_TAG, UNKNOWN, fold
from engine.onepiece.effects import (
    AllOf,
    Amount,
    Cause,
    Compare,
    Condition,
    Count,
    Either,
    Every,
    Fact,
    Fits,
    Happened,
    Is,
    Lacks,
    Measures,
    Not,
    Noted,
    Per,
    Pool,
    Ref,
    Shares,
    Sum,
    Total,
    Trait,
    When,
    Who,
)
from engine.onepiece.state import AREAS, Frame, Game, Modifier, Past, Piece, player_key
from engine.onepiece.tree import find

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le, ">=": operator.ge, "==": operator.eq, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_NONE: frozenset[str] = frozenset()


class Origin(NamedTuple):
    """What really did something, to be matched against a `Cause`."""

    means: str  # "battle", "effect" or "rule"
    seat: int = -1
    piece: Piece | None = None


BY_RULE = Origin("rule")


def seats(scope: Frame, who: Who) -> tuple[int, ...]:
    seat = scope.seat
    return (seat,) if who == "you" else (1 - seat,) if who == "opponent" else (seat, 1 - seat)


def seat_of(scope: Frame, who: Who) -> int:
    return 1 - scope.seat if who == "opponent" else scope.seat


def origin_of(game: Game, frame: Frame) -> Origin:
    if frame.card is UNKNOWN and frame.effect is None:
        return BY_RULE
    if frame.effect and any(when.event == "trigger" for when in frame.effect.timings):
        return Origin("effect", frame.seat, Piece(0, frame.seat, frame.card, "trigger"))
    gone = Piece(0, frame.seat, frame.card, "trash")
    return Origin("effect", frame.seat, game.pieces.get(frame.source, gone))


def changes(game: Game, key: int, kind: str) -> list[Modifier]:
    found = game.modifiers.get(key)
    return [modifier for modifier in found if modifier.change.kind == kind] if found else []


def bound(game: Game, seat: int, kind: str, piece: Piece | None = None) -> list[Modifier]:
    """The changes of this kind to what a player may do, and that are about this card."""
    found = changes(game, player_key(seat), kind)
    if not found or piece is None:
        return found
    return [m for m in found if fits(game, Frame(m.seat, m.source), piece, m.change.traits)]


def is_negated(game: Game, piece: Piece) -> bool:
    return piece.uid in game.modifiers and bool(changes(game, piece.uid, "negated"))


def negated_timings(game: Game, frame: Frame) -> set[str]:
    """The keywords of the timings that are negated for an effect's player or for its card."""
    keys = (player_key(frame.seat), frame.source)
    return {m.change.word for key in keys for m in changes(game, key, "timing negated")}


def has_keyword(game: Game, piece: Piece, keyword: str) -> bool:
    printed, gained = keyword in piece.card.keywords, False
    for modifier in game.modifiers.get(piece.uid, ()):
        change = modifier.change
        if change.kind == "negated":
            printed = False
        elif change.word == keyword and change.kind == "lost keyword":
            return False
        elif change.word == keyword and change.kind == "keyword":
            gained = True
    return printed or gained


def _base(game: Game, piece: Piece, kind: str, printed: int) -> int:
    found = changes(game, piece.uid, kind)
    return max(m.value for m in found) if found else printed


def power(game: Game, piece: Piece) -> int:
    given = 1000 * piece.don if piece.owner == game.active else 0
    base, bonus = piece.card.power, 0
    for modifier in game.modifiers.get(piece.uid, ()):
        if modifier.change.kind == "power":
            bonus += modifier.value
        elif modifier.change.kind == "base power":
            base = _base(game, piece, "base power", base)
    return base + given + bonus


def in_force(game: Game, scope: Frame, steps: Steps) -> list[Grant | Bind]:
    """The changes of a permanent effect whose conditions hold."""
    found: list[Grant | Bind] = []
    for step in steps:
        if isinstance(step, If):
            found += in_force(game, scope, step.then) if holds(game, scope, step.condition) else []
        elif isinstance(step, Grant | Bind):
            found.append(step)
    return found


def held_changes(game: Game, piece: Piece, kind: str) -> list[int]:
    """The values of what a card in the hand says about itself."""
    if not piece.card.held:
        return []
    scope = Frame(piece.owner, piece.uid)
    return [
        value(game, scope, change.amount)
        for ability in piece.card.held
        if all(holds(game, scope, condition) for condition in ability.conditions)
        for step in in_force(game, scope, ability.steps)
        if isinstance(step, Grant)
        for change in step.changes
        if change.kind == kind
    ]


def _is_as_printed(game: Game, piece: Piece) -> bool:
    """Whether no effect could be changing a card that is off the field."""
    return not piece.card.held and player_key(piece.owner) not in game.modifiers


def cost(game: Game, piece: Piece) -> int:
    if piece.area == "hand":
        if _is_as_printed(game, piece):
            return piece.card.cost
        total = piece.card.cost + sum(held_changes(game, piece, "cost"))
        if player_key(piece.owner) in game.modifiers:
            printed = Piece(0, piece.owner, piece.card, "trash")
            total += sum(m.value for m in bound(game, piece.owner, "cost in hand", printed))
        return max(total, 0)
    if piece.uid not in game.modifiers:
        return piece.card.cost
    total = _base(game, piece, "base cost", piece.card.cost)
    modifiers = game.modifiers[piece.uid]
    zeroed = [at for at, m in enumerate(modifiers) if m.change.kind == "zero cost"]
    if zeroed:  # only what was resolved afterwards counts (R90)
        total, modifiers = 0, [m for m in modifiers[zeroed[-1] :] if m.ends]
    return max(total + sum(m.value for m in modifiers if m.change.kind == "cost"), 0)


def counter_value(game: Game, piece: Piece) -> int:
    if _is_as_printed(game, piece):
        return piece.card.counter
    printed = Piece(0, piece.owner, piece.card, "trigger")
    granted = bound(game, piece.owner, "counter", printed) if piece.area != "trigger" else []
    own = held_changes(game, piece, "own counter") if piece.area == "hand" else []
    return max([piece.card.counter, *own, *(m.value for m in granted)])


def stat(game: Game, piece: Piece, name: str) -> int:
    if name == "cost":
        return cost(game, piece)
    if name == "power":
        return power(game, piece)
    if name == "DON!!":
        return piece.don
    if name == "Counter":
        return counter_value(game, piece)
    return _base(game, piece, name, piece.card.cost if name == "base cost" else piece.card.power)


def tags(game: Game, piece: Piece, key: str) -> frozenset[str]:
    card = piece.card
    found = card.tags[key]
    if card.extra_tags and not is_negated(game, piece):
        found |= card.extra_tags.get(key, _NONE)
    if key == "attribute":
        found |= {fold(m.change.word) for m in changes(game, piece.uid, key)}
    return found


_STATES: dict[str, Callable[[Game, Frame, Piece], bool]] = {
    "this card": lambda game, scope, piece: piece.uid == scope.source,
    "active": lambda game, scope, piece: not piece.rested and piece.area != "given",
    "rested": lambda game, scope, piece: piece.rested,
    "face-up": lambda game, scope, piece: piece.face_up,
    "face-down": lambda game, scope, piece: not piece.face_up,
    "multicolored": lambda game, scope, piece: len(piece.card.colors) > 1,
    "without a base effect": lambda game, scope, piece: not piece.card.has_text,
    "played this turn": lambda game, scope, piece: piece.arrived == game.turn,
    "that battled a Character this turn": lambda game, scope, piece: piece.battled == game.turn,
    "attacking": lambda game, scope, piece: bool(game.battle and game.battle.attacker == piece.uid),
}
STATES = tuple(_STATES)
_WITHOUT = {"cost": ("Leader", "DON!!"), "power": ("Event", "Stage", "DON!!")}


def _is_missing(game: Game, scope: Frame, amount: Amount) -> bool:
    about = amount.target if isinstance(amount, Total) else None
    return isinstance(about, Ref) and not referred(game, scope, about)


def has_trait(game: Game, scope: Frame, piece: Piece, trait: Trait) -> bool:
    if isinstance(trait, Is):
        key = trait.key
        if key == "state":
            return _STATES[trait.values[0]](game, scope, piece)
        if key == "keyword":
            return any(has_keyword(game, piece, keyword) for keyword in trait.values)
        own = tags(game, piece, key.removesuffix(" part"))
        if EVERY_TAG in own:
            return True
        if key.endswith(" part"):
            return any(fold(part) in whole for part in trait.values for whole in own)
        return not own.isdisjoint(map(fold, trait.values))
    if isinstance(trait, Measures):
        if piece.card.category in _WITHOUT.get(trait.stat.removeprefix("base "), ()):
            return False
        if _is_missing(game, scope, trait.amount):
            return False  # there is no card to measure it against
        return COMPARE[trait.op](stat(game, piece, trait.stat), value(game, scope, trait.amount))
    if isinstance(trait, Lacks):
        if isinstance(trait.trait, Shares) and not referred(game, scope, trait.trait.ref):
            return False  # nothing differs from a card that is not there
        return not has_trait(game, scope, piece, trait.trait)
    if isinstance(trait, Either):
        return any(has_trait(game, scope, piece, one) for one in trait.traits)
    own = tags(game, piece, trait.key)
    return any(own & tags(game, other, trait.key) for other in referred(game, scope, trait.ref))


def fits(game: Game, scope: Frame, piece: Piece, traits: tuple[Trait, ...]) -> bool:
    for trait in traits:  # noqa: SIM110 (a loop is much faster here)
        if not has_trait(game, scope, piece, trait):
            return False
    return True


def referred(game: Game, scope: Frame, ref: Ref) -> list[Piece]:
    if ref.name in ("self", "held"):
        uids = [scope.source]
    elif ref.name == "attacker":
        uids = [game.battle.attacker] if game.battle else []
    elif ref.name == "defender":
        uids = [game.battle.target] if game.battle else []
    else:
        uids = scope.bindings.get(ref.name, [])
    return [game.pieces[uid] for uid in uids if uid in game.pieces]


def in_areas(game: Game, scope: Frame, pool: Pool) -> list[Piece]:
    found: list[Piece] = []
    for area in pool.areas:
        if area in AREAS:
            for seat in seats(scope, pool.owner):
                found += game.sides[seat].areas[area]
        else:
            found += referred(game, scope, Ref(area))
    return found


def members(game: Game, scope: Frame, pools: tuple[Pool, ...]) -> list[Piece]:
    found = {
        piece.uid: piece
        for pool in pools
        for piece in in_areas(game, scope, pool)
        if not pool.traits or fits(game, scope, piece, pool.traits)
    }
    return list(found.values())


def is_member(game: Game, scope: Frame, piece: Piece, pools: tuple[Pool, ...]) -> bool:
    for pool in pools:
        is_there = piece.area in pool.areas and piece.owner in seats(scope, pool.owner)
        if is_there and fits(game, scope, piece, pool.traits):
            return True
    return False


def settled(game: Game, scope: Frame, target: Ref | Every) -> list[Piece]:
    if isinstance(target, Ref):
        return referred(game, scope, target)
    return members(game, scope, target.pools)


def value(game: Game, scope: Frame, amount: Amount) -> int:
    if isinstance(amount, int):
        return amount
    if isinstance(amount, Count):
        if isinstance(amount.target, Ref):
            return len(scope.bindings.get(amount.target.name, ()))
        pieces = members(game, scope, amount.target.pools)
        return len({piece.card.name for piece in pieces} if amount.names else pieces)
    if isinstance(amount, Sum):
        plus, minus = (
            sum(value(game, scope, a) for a in part) for part in (amount.plus, amount.minus)
        )
        return plus - minus
    if isinstance(amount, Per):
        return amount.each * (value(game, scope, amount.of) // amount.every)
    if isinstance(amount, Noted):
        return scope.bindings.get(amount.name, [0])[0]
    return sum(stat(game, piece, amount.stat) for piece in settled(game, scope, amount.target))


def holds(game: Game, scope: Frame, condition: Condition) -> bool:
    if isinstance(condition, Fits):
        pieces = settled(game, scope, condition.target)
        return bool(pieces) and all(fits(game, scope, piece, condition.traits) for piece in pieces)
    if isinstance(condition, Compare):
        left, right = value(game, scope, condition.left), value(game, scope, condition.right)
        return COMPARE[condition.op](left, right)
    if isinstance(condition, Fact):
        if condition.name == "did":
            return scope.did
        if condition.name == "unused":
            return (scope.source, scope.index) not in game.used
        if condition.name == "past first turn":
            return game.sides[scope.seat].turns > 1
        return (game.active == scope.seat) == (condition.name == "your turn")
    if isinstance(condition, Happened):
        return any(
            _was(game, scope, when, past) for when in condition.timings for past in game.past
        )
    if isinstance(condition, Not):
        return not holds(game, scope, condition.condition)
    results = (holds(game, scope, part) for part in condition.conditions)
    return all(results) if isinstance(condition, AllOf) else any(results)


def _was(game: Game, scope: Frame, when: When, past: Past) -> bool:
    return (
        when.event == past.event
        and past.seat in seats(scope, when.player)
        and when.origin in ("", past.area)
        and (
            not when.subject
            or bool(past.piece and is_member(game, scope, past.piece, when.subject))
        )
        and caused(game, scope, when.cause, Origin(past.means, past.by, past.source))
    )


def caused(game: Game, scope: Frame, cause: Cause | None, origin: Origin) -> bool:
    if cause is None:
        return True
    return (
        origin.piece is not None
        and cause.means in ("any", origin.means)
        and origin.seat in seats(scope, cause.side)
        and fits(game, scope, origin.piece, cause.traits)
        and not (_is_off_field_trigger(origin.piece) and _names_a_category(cause))
    )


def _is_off_field_trigger(source: Piece) -> bool:
    """The Trigger of a Character card is that card's effect, but no Character's (R9, R50)."""
    return source.area == "trigger" and source.card.category != EVENT


def _names_a_category(cause: Cause) -> bool:
    return any(trait.key == "category" for trait in find(cause.traits, Is))


def forbidden(game: Game, key: int, kind: str, origin: Origin) -> bool:
    """Whether a "cannot" on this card or player stops what `origin` would do."""
    return key in game.modifiers and any(
        caused(game, Frame(m.seat, m.source), m.change.cause, origin)
        for m in changes(game, key, kind)
    )
