"""The arithmetic of a fight: what an all-out attack takes to stop, and what a hand can stop."""

from math import exp
from typing import NamedTuple

from engine.onepiece.actions import Draw, Grant, If, Send, Steps
from engine.onepiece.cards import CHARACTER, Card
from engine.onepiece.effects import (
    BLOCKER,
    DOUBLE_ATTACK,
    UNBLOCKABLE,
    Ability,
    Condition,
    Fits,
    Measures,
    Top,
)
from engine.onepiece.moves import Move
from engine.onepiece.rules.board import bound, changes, counter_value, has_keyword, power
from engine.onepiece.state import Game, Piece
from engine.onepiece.tree import find

Line = tuple[Move, ...]
DIG = 0.35  # a card off the deck, in cards of the hand, to a player who wins by emptying it
LIFE_COUNTER = 600  # what a Life card adds to the Counters of the hand, on average
_PLAYS = ("On Play", "Main", "Counter")


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(min(x, 30), -30)))


class Habits(NamedTuple):
    """What a card's text comes to, whatever the position."""

    boost: int  # the power that it is sure to swing as a Counter Event
    wants: int  # the most DON!! that a [DON!! xN] of its asks for
    engines: int  # its effects that go on working while it stays on the field
    digs: int  # the cards that playing it is sure to let its player draw or trash from the deck
    ifs: tuple[Condition, ...]  # on which its [On Play] or [Main] effects depend from the start


# By number, with the card that they are of: hashing a card's effects would be too slow.
_HABITS: dict[str, tuple[Card, Habits]] = {}


def habits(card: Card) -> Habits:
    kept = _HABITS.get(card.number)
    if kept is None or kept[0] is not card:
        kept = _HABITS[card.number] = card, _habits(card.abilities)
    return kept[1]


def _dug(steps: Steps) -> int:
    steps = tuple(step for step in steps if not isinstance(step, If))
    counts = [draw.count for draw in find(steps, Draw) if draw.by == "you"]
    for send in find(steps, Send):
        top = send.target
        if isinstance(top, Top) and (top.area, top.owner) == ("deck", "you") and send.to != "deck":
            counts.append(top.count)
    return sum(count if isinstance(count, int) else 1 for count in counts)


def _habits(abilities: tuple[Ability, ...]) -> Habits:
    counters = tuple(a.steps for a in abilities if any(w.event == "counter" for w in a.timings))
    amounts = [c.amount for g in find(counters, Grant)[:1] for c in g.changes if c.kind == "power"]
    given = [
        trait.amount
        for ability in abilities
        for condition in ability.conditions
        if isinstance(condition, Fits)
        for trait in condition.traits
        if isinstance(trait, Measures) and isinstance(trait.amount, int)
    ]
    spent = ("On Play", "Trigger")
    engines = [a for a in abilities if not a.timings or a.timings[-1].label not in spent]
    return Habits(
        sum(abs(amount) for amount in amounts if isinstance(amount, int)),
        max(given, default=0),
        sum(ability.kind not in ("held", "rule") for ability in engines),
        sum(
            _dug(a.cost + a.steps) for a in abilities if a.timings and a.timings[-1].label in _PLAYS
        ),
        tuple(
            a.steps[0].condition
            for a in abilities
            if any(when.label in ("On Play", "Main") for when in a.timings)
            and a.steps
            and isinstance(a.steps[0], If)
        ),
    )


class Assault(NamedTuple):
    """`toll` is the counter power that stops it. Below 0, it is 1000 for each attack too few."""

    toll: int
    gifts: list[tuple[Piece, int]]  # the attackers in order, each with the DON!! that it gets


def blockers(game: Game, seat: int) -> list[Piece]:
    return [
        piece
        for piece in game.sides[seat].areas["character"]
        if not piece.rested
        and has_keyword(game, piece, BLOCKER)
        and not changes(game, piece.uid, "no block")
    ]


def _levelled(leads: list[int], funds: int) -> list[int]:
    """The leads, once each DON!! has gone to the smallest."""
    leads = list(leads)
    for _ in range(funds):
        leads[leads.index(min(leads))] += 1000
    return leads


def assault(
    game: Game, attackers: list[Piece], funds: int, walls: int, life: int | None = None
) -> Assault:
    """The all-out attack on the Leader that is dearest to survive, past `walls` Blockers.

    The defender can take a hit for each Life card, blocks the biggest of the other attacks, and
    must counter the rest, of which they choose the smallest.
    """
    if not attackers:
        return Assault(-10_000, [])
    side = game.sides[1 - attackers[0].owner]
    life, guard = len(side.areas["life"]) if life is None else life, power(game, side.leader)
    ranked = sorted(((power(game, p) - guard, p.uid) for p in attackers), reverse=True)
    best = Assault(-10_000, [])
    for size in range(len(ranked), 0, -1):
        team = [game.pieces[uid] for _, uid in ranked[:size]]
        before = [lead for lead, _ in ranked[:size]]
        after = _levelled(before, funds)
        if min(after) < 0:
            continue
        slippery = sum(has_keyword(game, piece, UNBLOCKABLE) for piece in team)
        doubles = [piece for piece in team if has_keyword(game, piece, DOUBLE_ATTACK)]
        blocked = min(walls, size - slippery)
        taken = life - min(max(len(doubles) - blocked, 0), life // 2)  # R54
        countered = size - taken - blocked
        toll = sum(sorted(after)[:countered]) + 1000 * countered if countered > 0 else 0
        toll = toll or 1000 * (countered - 1)
        if toll > best.toll:
            gifts = [(p, (a - b) // 1000) for p, a, b in zip(team, after, before, strict=True)]
            gifts.sort(key=lambda gift: (gift[0] not in doubles, after[team.index(gift[0])]))
            best = Assault(toll, gifts)
        if countered <= 1:
            break
    return best


def mills(game: Game, seat: int) -> bool:
    """Whether the seat wins by emptying its own deck."""
    return bool(bound(game, seat, "empty deck wins"))


def ready_events(game: Game, seat: int, funds: int) -> list[Card]:
    """The Counter Events in a hand that these DON!! can pay for, the best for their cost first."""
    cards = [piece.card for piece in game.sides[seat].areas["hand"] if habits(piece.card).boost]
    ready = []
    for card in sorted(cards, key=lambda card: -habits(card).boost / (card.cost + 0.5)):
        if card.cost <= funds:
            ready.append(card)
            funds -= card.cost
    return ready


def shields(game: Game, seat: int, funds: int) -> tuple[int, int]:
    """The power in a hand's Counters, and in the Counter Events that these DON!! can pay for."""
    counters = sum(
        piece.card.counter or counter_value(game, piece)
        for piece in game.sides[seat].areas["hand"]
        if piece.card.category == CHARACTER
    )
    return counters, sum(habits(card).boost for card in ready_events(game, seat, funds))


def attacks_to_come(game: Game, seat: int) -> int:
    """How many of the seat's fighters are within one DON!! of hitting the other Leader."""
    side, guard = game.sides[seat], power(game, game.sides[1 - seat].leader)
    return 1 + sum(power(game, piece) + 1000 >= guard for piece in side.areas["character"])
