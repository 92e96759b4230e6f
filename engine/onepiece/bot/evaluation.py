"""The chance to win from the start of a Main Phase, as a logistic sum of what any deck has.

No feature names a card, so the weights hold for cards that the fit never saw.
"""

from collections.abc import Mapping
from dataclasses import replace

from engine.onepiece.bot.chains import prospects
from engine.onepiece.bot.tactics import (
    LIFE_COUNTER,
    assault,
    attacks_to_come,
    blockers,
    habits,
    logistic,
    mills,
    ready_events,
    shields,
)
from engine.onepiece.cards import CHARACTER, Card
from engine.onepiece.effects import BLOCKER
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.board import changes, has_keyword, holds, power
from engine.onepiece.state import Frame, Game

Features = dict[str, float]
_ALL_DON = 10


def _is_body(card: Card) -> bool:
    return card.category == CHARACTER and (card.power >= 3000 or bool(card.keywords))


def _live_effects(game: Game, seat: int, dons: int) -> float:
    """Of the hand's cards whose effect has an "if", those that would work less those that would not.

    The DON!! that the seat is about to get are counted.
    """
    side = game.sides[seat]
    cards = {p.card.number: p for p in side.areas["hand"] if habits(p.card).ifs}
    if not cards:
        return 0
    coming = side.areas["DON!! deck"][: dons - len(side.areas["cost"]) - len(side.areas["given"])]
    sides = list(game.sides)
    sides[seat] = replace(side, areas=side.areas | {"cost": side.areas["cost"] + coming})
    then = replace(game, sides=sides, active=seat)
    return sum(
        0.5 if holds(then, Frame(seat, piece.uid, piece.card), habits(piece.card).ifs[0]) else -0.5
        for piece in cards.values()
        if piece.card.cost <= dons
    )


def _holdings(game: Game, seat: int, dons: int) -> Features:
    """What a side has. `dons` is how many DON!! it will have in its coming Main Phase."""
    areas = game.sides[seat].areas
    life, hand, deck, field = (
        len(areas["life"]),
        areas["hand"],
        len(areas["deck"]),
        areas["character"],
    )
    powers = [max(power(game, piece), 0) / 1000 for piece in field]
    costs = [p.card.cost for p in hand if p.card.category == CHARACTER and p.card.cost <= dons]
    then = min(dons + 2, _ALL_DON)
    to_come = sum(p.card.cost for p in hand if _is_body(p.card) and p.card.cost <= then)
    fighters, chains = sum(might >= 5 for might in powers), prospects(game, seat)
    foes = game.sides[1 - seat].areas
    miller = int(mills(game, seat))
    counters, events = shields(game, seat, _ALL_DON)
    return {
        "Life": life,
        "first Life": min(life, 1),
        "first two Life": min(life, 2),
        "first three Life": min(life, 3),
        "Life, by their Characters": life * len(foes["character"]) / 3,
        "hand": len(hand),
        "first four in hand": min(len(hand), 4),
        "Counters": counters / 1000,
        "Counter Events": events / 1000,
        "dearest play": 0 if miller else max(costs, default=0),
        "plays to come": 0 if miller else min(to_come, dons + then),
        "free plays": chains.plays,
        "recalls": chains.recalls,
        "live effects": _live_effects(game, seat, dons),
        "Characters": len(field),
        "power": sum(powers),
        "fighters": fighters,
        "fighters, by Life": fighters * min(life, len(foes["life"])) / 3,
        "cost": sum(piece.card.cost for piece in field),
        "Blockers": sum(has_keyword(game, piece, BLOCKER) for piece in field),
        "engines": sum(habits(piece.card).engines for piece in field),
        "Stage": len(areas["stage"]),
        "DON!!": dons,
        "early DON!!": dons * max(10 - game.turn, 0) / 5,
        "Leader power": power(game, areas["leader"][0]) / 1000,
        "short deck": 0 if miller else max(6 - deck, 0),
        "milling": miller,
        "deck to mill": miller * deck,
        "last cards to mill": miller * min(deck, 10),
        "mill in hand": miller * min(sum(habits(piece.card).digs for piece in hand), deck),
        "miller's power": miller * sum(powers),
        "miller's foe's Life": miller * len(foes["life"]),
    }


def _threat(game: Game, seat: int, dons: int, their_dons: int) -> float:
    """From 0 to 1: how near an all-out attack in the seat's coming Main Phase is to winning."""
    mine, theirs = game.sides[seat], game.sides[1 - seat].areas
    fighters = [
        piece
        for piece in (mine.leader, *mine.areas["character"])
        if not (piece.rested and seat == game.active) and not changes(game, piece.uid, "no attack")
    ]
    if len(fighters) < len(theirs["life"]):
        return 0
    toll = assault(game, fighters, dons, len(blockers(game, 1 - seat))).toll
    if toll < 0:
        return 0.1 if toll == -1000 else 0
    guard = sum(shields(game, 1 - seat, their_dons)) + LIFE_COUNTER * len(theirs["life"])
    return 0.1 + 0.9 * logistic((toll - guard - 500) / 1200)


def _open_hits(game: Game, kept: int) -> float:
    """How many of the turn player's attacks the other has no Blocker, Event or Counters for."""
    waiter = 1 - game.active
    answers = len(blockers(game, waiter)) + len(ready_events(game, waiter, kept))
    counters = shields(game, waiter, 0)[0] / 2500
    return max(attacks_to_come(game, game.active) - answers - counters, 0)


def features(game: Game) -> Features:
    """As the turn player sees it: their holdings less the other's, and who threatens what."""
    mover, waiter = game.active, 1 - game.active
    own, other = game.sides[mover].areas, game.sides[waiter].areas
    dons = len(own["cost"]) + len(own["given"])
    next_dons = len(other["cost"]) + len(other["given"]) + min(len(other["DON!! deck"]), 2)
    kept = len(active_don(game, waiter))
    theirs = _holdings(game, waiter, next_dons)
    found = {name: size - theirs[name] for name, size in _holdings(game, mover, dons).items()}
    held = [
        p for p in game.sides[mover].on_field() if p.rested or changes(game, p.uid, "no attack")
    ]
    return found | {
        "the move": 1,
        "the move, by DON!!": dons,
        "held back": sum(piece.area != "stage" for piece in held),
        "their rested cost": sum(p.card.cost for p in other["character"] if p.rested),
        "their ready Blockers": len(blockers(game, waiter)),
        "their ready Events": shields(game, waiter, kept)[1] / 1000,
        "open hits": _open_hits(game, kept),
        "threat": _threat(game, mover, len(active_don(game, mover)), kept),
        "their threat": _threat(game, waiter, next_dons, 2),
    }


def chance(game: Game, seat: int, weights: Mapping[str, float]) -> float:
    if game.outcome:
        return {seat: 1.0, None: 0.5}.get(game.outcome.winner, 0.0)
    odds = sum(weights[name] * size for name, size in features(game).items())
    return logistic(odds if seat == game.active else -odds)
