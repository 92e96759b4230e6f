"""What a deck is, and the rules for building one (R3 to R6)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.onepiece.actions import DeckRule
from engine.onepiece.cards import LEADER, Card
from engine.onepiece.rules.board import fits
from engine.onepiece.state import Frame, Game, Piece

DECK_SIZE, DON_DECK_SIZE, COPIES = 50, 10, 4


class Deck(NamedTuple):
    leader: Card
    cards: tuple[Card, ...] = ()


class Problem(NamedTuple):
    """One of "size", "copies", "color", "forbidden", "Leader in deck", "banned",
    "restricted" and "pair"."""

    kind: str
    number: str = ""
    found: int = 0
    limit: int = 0
    other: str = ""


@dataclass(frozen=True)
class BanList:
    limits: Mapping[str, int] = field(default_factory=dict)  # 0 for a banned card
    pairs: tuple[tuple[str, str], ...] = ()  # that may not be in one deck


def _rules(card: Card) -> list[DeckRule]:
    return [s for ability in card.abilities for s in ability.steps if isinstance(s, DeckRule)]


def copy_limit(card: Card) -> int:
    return DECK_SIZE if any(rule.kind == "any number" for rule in _rules(card)) else COPIES


def don_deck_size(leader: Card) -> int:
    return next((rule.size for rule in _rules(leader) if rule.size), DON_DECK_SIZE)


def card_problem(leader: Card, card: Card) -> str | None:
    """Why this Leader's deck may not hold the card at all."""
    if card.category == LEADER:
        return "Leader in deck"
    if not set(card.colors) <= set(leader.colors):
        return "color"
    for rule in _rules(leader):
        described = fits(Game([]), Frame(0), Piece(0, 0, card, "deck"), rule.traits)
        if rule.kind == ("never" if described else "only"):
            return "forbidden"
    return None


def problems(
    leader: Card | None, cards: Mapping[Card, int], bans: BanList | None = None, unknown: int = 0
) -> list[Problem]:
    """Everything that is wrong. `unknown` further cards count only towards the size."""
    found = []
    if (total := sum(cards.values()) + unknown) != DECK_SIZE:
        found.append(Problem("size", found=total, limit=DECK_SIZE))
    for card, count in cards.items():
        if count > copy_limit(card):
            found.append(Problem("copies", card.number, count, copy_limit(card)))
        if leader and (kind := card_problem(leader, card)):
            found.append(Problem(kind, card.number))
    counts = Counter({card.number: count for card, count in cards.items()})
    counts.update([leader.number] if leader else [])
    for number, limit in bans.limits.items() if bans else ():
        if counts[number] > limit:
            found.append(
                Problem("restricted" if limit else "banned", number, counts[number], limit)
            )
    for number, other in bans.pairs if bans else ():
        if counts[number] and counts[other]:
            found.append(Problem("pair", number, other=other))
    return found
