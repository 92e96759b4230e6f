"""What the table asks about a flip, on its own screen and on the host's phone."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.deck.cards import JOKERS, Card
from pi_table.flipping.round import AnyRound
from pi_table.flipping.words import card_name
from pi_table.locale import _
from pi_table.vision.detection import DetectedFlip, Doubt

_MOST_OFFERED = 4


class FlipQuestion(NamedTuple):
    shown: AnyRound
    flip: DetectedFlip
    together: Sequence[DetectedFlip] = ()  # it and those that landed with it, if any did

    @property
    def repeated(self) -> Card | None:
        first = next(iter(self.flip.guesses), None)
        return first if first in self.shown.state.flipped else None

    @property
    def title(self) -> str:
        flip = self.flip
        if self.repeated:
            return _("{card} was already flipped", card=card_name(self.repeated))
        if flip.card:
            return _("{card}?", card=card_name(flip.card))
        if flip.doubt is Doubt.MISSED:
            return _("Was one missed?")
        return _("Two cards landed together") if self.together else _("Which card is this?")

    @property
    def subtitle(self) -> str:
        return _("Choose the card that {name} flipped.", name=self.shown.in_turn)

    @property
    def picture(self) -> bytes | None:
        """Of cards that landed together, the top one's shows them all."""
        return (self.together[-1] if self.together else self.flip).jpeg

    @property
    def offered(self) -> list[Card]:
        """Any of the cards that landed together may be the first."""
        guesses = list(self.flip.guesses)
        if self.together:
            firsts = [card for flip in self.together for card in flip.guesses[:1]]
            guesses = firsts + [c for flip in self.together for c in flip.likely or flip.guesses]
        if set(guesses[:1]) & set(JOKERS):
            guesses += JOKERS
        free = [card for card in dict.fromkeys(guesses) if card not in self.shown.state.flipped]
        return free[:_MOST_OFFERED] if self.shown.cards_left else []
