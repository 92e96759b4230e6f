"""What the reader saw: cards, each with its odds and the evidence for them."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property

import numpy as np

from engine.deck.cards import DECK, JOKERS, RANKS, SUITS, Card
from pi_table.vision.networks import Index, Outline, log_softmax

# Odds are a vector over DECK, then one entry per suit for lettering that is not A, J, Q, K.
FOREIGN = len(DECK)
ODDS_SIZE = FOREIGN + len(SUITS)
SURE_ALONE = 0.96  # for a card known by one index
SURE_AGREED = 0.9  # for one known by several
SURE_JOKER = 0.85  # the kiosk has a person confirm it in any case


def odds_of(indices: list[Index]) -> np.ndarray:
    """A card's corners share a design and a light, so two are not twice the evidence of one."""
    weight = (1.5 if len(indices) > 1 else 1) / len(indices)
    ranks = np.exp(log_softmax(np.sum([index.ranks for index in indices], axis=0) * weight))
    suits = np.exp(log_softmax(np.sum([index.suits for index in indices], axis=0) * weight))
    return np.concatenate([np.outer(suits, ranks[:-1]).ravel(), [0, 0], suits * ranks[-1]])


def best_guesses(odds: np.ndarray, most: int = 4) -> list[tuple[Card, float]]:
    """Other lettering is shared out among its suit's ace and courts."""
    spread = odds[:FOREIGN].copy()
    for suit, share in enumerate(odds[FOREIGN:]):
        for rank, part in (("J", 0.33), ("Q", 0.32), ("K", 0.2), ("A", 0.15)):
            spread[suit * len(RANKS) + RANKS.index(rank)] += share * part
    order = np.argsort(-spread, kind="stable")[:most]
    return [(DECK[n], float(spread[n])) for n in order if spread[n] > 1e-4]


def likely_cards(odds: np.ndarray) -> tuple[Card, ...]:
    """The fewest guesses that together are all but certain, or none if a handful is not."""
    guesses = best_guesses(odds, 8)
    enough = int(np.searchsorted(np.cumsum([share for _card, share in guesses]), 0.99))
    return tuple(card for card, _share in guesses[: enough + 1]) if enough < len(guesses) else ()


class Support(IntEnum):
    """What bears out the sorter when it sees a joker. Any picture with no index may pass for one."""

    NONE = auto()
    ITS_PICTURE = auto()  # the sorter is surer of it than it is of other cards' pictures
    ITS_WORD = auto()


@dataclass
class DetectedCard:
    """A face-up card. With no indices it is a joker, or a face that could not be read."""

    odds: np.ndarray
    indices: list[Index] = field(default_factory=list)
    outline: Outline | None = None
    doubted: bool = False  # its corners disagree, or it may be no card at all
    hints: tuple[Card, ...] = ()  # guesses too weak to follow it by, for a face with no odds
    support: Support = Support.ITS_WORD  # of a joker

    @cached_property
    def best(self) -> Card | None:
        place = int(self.odds.argmax())
        return DECK[place] if place < FOREIGN and self.odds[place] > 0 else None

    def sure_of(self, odds: np.ndarray) -> Card | None:
        """The card, if these odds are good enough for this much evidence."""
        place, needed = (
            int(odds.argmax()),
            {0: SURE_JOKER, 1: SURE_ALONE}.get(len(self.indices), SURE_AGREED),
        )
        return (
            DECK[place] if place < FOREIGN and odds[place] >= needed and not self.doubted else None
        )

    @property
    def card(self) -> Card | None:
        return self.sure_of(self.odds)

    @property
    def is_joker(self) -> bool:
        return self.best in JOKERS

    @property
    def is_inferred(self) -> bool:
        """Whether it was read from its outline, which takes a guess at where its corners are."""
        return any(index.is_inferred for index in self.indices)

    @property
    def centre(self) -> np.ndarray:
        if self.outline:
            return self.outline.centre
        return np.asarray(np.mean([index.centre for index in self.indices], axis=0))

    @property
    def height(self) -> float:
        return self.outline.height if self.outline else self.indices[0].length * 9

    @property
    def whole(self) -> bool:
        """Whether it seems to lie on top: its outline shows, or two opposite corners do."""
        return self.outline is not None or any(
            float(self.indices[0].down @ other.down) < 0 for other in self.indices[1:]
        )

    def unread(self, outline: Outline | None) -> "DetectedCard":
        """As a face with no name, of whose odds only hints are left."""
        hints = tuple(card for card, _odds in best_guesses(self.odds)) or self.hints
        return DetectedCard(np.zeros(ODDS_SIZE), [], outline, doubted=True, hints=hints)

    def reach_on(self, outline: Outline) -> float:
        """How far out on that card its indices lie. The card's edge is at 0.5."""
        return max(float(np.abs(outline.place_of(index.centre)).max()) for index in self.indices)

    @property
    def plain_to_see(self) -> bool:
        """Named by two corners, with nothing on top of it."""
        return len(self.indices) > 1 and self.outline is not None and self.card is not None


@dataclass
class Reading:
    seen: list[DetectedCard]
    backs: list[Outline] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)  # the finder's, whatever became of them

    @property
    def cards(self) -> list[Card]:
        """All that the reader is sure of, each once."""
        return list(dict.fromkeys(seen.card for seen in self.seen if seen.card))

    @property
    def uncovered(self) -> list[DetectedCard]:
        firm = [
            seen
            for seen in self.seen
            if (seen.outline and seen.outline.found > 0.7)
            or (not seen.doubted and (seen.whole or seen.odds.max() > 0.6))
        ]
        tops = [seen for seen in firm if seen.outline]
        if not tops:
            whole = [seen for seen in firm if seen.whole]
            tops = whole if len(whole) == 1 else firm
        covers = [top.outline for top in tops if top.outline] + self.backs
        # A corner far from every uncovered card belongs to another, cut off by the frame.
        return [
            seen
            for seen in firm
            if seen.outline
            or not (covers or len(tops) == 1)
            or (any(seen is top for top in tops) and not self._under(seen, self.backs))
            or (covers and not self._under(seen, covers))
        ]

    @staticmethod
    def _under(seen: DetectedCard, covers: list[Outline]) -> bool:
        reach = 0.75 if seen.whole else 1.25
        return any(np.hypot(*(seen.centre - c.centre)) < c.height * reach for c in covers)

    @property
    def card(self) -> Card | None:
        """The card, if exactly one lies uncovered and the reader is sure of it."""
        uncovered = self.uncovered
        return uncovered[0].card if len(uncovered) == 1 else None

    @property
    def guesses(self) -> list[Card]:
        """Best first: the likeliest name of each card, uncovered ones leading, then the rest."""
        tops = self.uncovered
        ranked = [
            (place > 0, not any(seen is top for top in tops), -odds, place, card)
            for seen in self.seen
            for place, (card, odds) in enumerate(
                best_guesses(seen.odds) or [(c, 0) for c in seen.hints]
            )
        ]
        return list(dict.fromkeys(card for *_order, card in sorted(ranked)))[: len(self.seen) + 3]
