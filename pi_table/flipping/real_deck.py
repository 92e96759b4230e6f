"""Takes the camera's flips in order: plays the clear ones, and holds the rest as questions."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import Any, Protocol

from engine.deck.cards import DECK, JOKERS, Card, unknown
from pi_table.flipping.moves import Change, FlipReal
from pi_table.flipping.questions import FlipQuestion
from pi_table.flipping.round import AnyRound, Flip
from pi_table.flipping.table import FlipTable
from pi_table.kiosk.table import Revision
from pi_table.vision.detection import DetectedFlip, Doubt

_QUEUE_LIMIT = 60


class Felt(Protocol):
    """The place under the camera, which all the games share."""

    has_pile: bool
    jokers_known: set[Card]  # those of this deck that the camera was taught, or has named rightly


def _lesson(seen: DetectedFlip, played: Card | None) -> Card | None:
    """An answer about two cards that landed together may name the other one."""
    is_its_own = seen.doubt is not Doubt.TOGETHER or played in (seen.likely or seen.guesses)
    return played if is_its_own else None


def _most_like(card: Card, flips: Sequence[DetectedFlip]) -> DetectedFlip:
    return min(flips, key=lambda flip: flip.guesses.index(card) if card in flip.guesses else inf)


class RealDeck:
    def __init__(self, table: FlipTable[Any], felt: Felt) -> None:
        self._table, self._felt = table, felt
        self._queue: deque[DetectedFlip] = deque()
        self._last_joker: Flip | None = (
            None  # once it is corrected away, jokers are asked about again
        )
        self.flips_settled = 0  # tells one question from the next
        self.by_hand: list[Card] = []
        self.clear_first = False  # the last round's cards may still lie under the camera
        self.answers: tuple[tuple[int, Card | None], ...] = ()  # what the camera learns from
        self._seen: dict[int | None, DetectedFlip] = {}  # by the flip's picture
        self._in_play: DetectedFlip | None = None
        table.listen(self._changed)

    def _changed(self, shown: AnyRound, change: Change) -> None:
        if change in (Change.BEGAN, Change.SHUFFLED):
            self.by_hand, self.clear_first = [], self._felt.has_pile
        elif change is Change.FLIPPED and shown.real_deck:
            self.clear_first, self._felt.has_pile = False, True
        elif change is Change.CORRECTED:
            if self._last_joker and self._last_joker.card not in shown.state.flipped:
                self._felt.jokers_known.clear()
            self.by_hand = [card for card in self.by_hand if card in shown.state.flipped]
        self._note_answers(shown, change)
        self._last_joker = next((f for f in shown.flips[::-1] if f.card in JOKERS), None)
        if change is Change.BEGAN or not (shown.takes_flips and shown.real_deck):
            self._queue.clear()

    def _note_answers(self, shown: AnyRound, change: Change) -> None:
        if change is Change.BEGAN:
            self._seen = {}
        elif change is Change.FLIPPED and self._in_play:
            self._seen[shown.flips[-1].picture] = self._in_play
            self._seen.pop(None, None)  # a flip that was entered by hand
        played = {flip.picture: flip.card for flip in shown.flips if flip.card in DECK}
        self.answers = tuple(
            (seen.face, _lesson(seen, played.get(picture)))
            for picture, seen in self._seen.items()
            if seen.face is not None
        )

    @property
    def round(self) -> AnyRound | None:
        """The round that takes real cards now."""
        shown: AnyRound | None = self._table.unfinished
        return shown if shown and shown.real_deck and shown.takes_flips else None

    def offer(self, seq: int, flip: DetectedFlip) -> None:
        if self.round and self.round.seq == seq and len(self._queue) < _QUEUE_LIMIT:
            self._queue.append(flip)
            if flip.learnt and flip.card in JOKERS:
                self._felt.jokers_known.update(JOKERS)

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def _unasked(self, shown: AnyRound, flip: DetectedFlip) -> Card | None:
        card, flipped = flip.card, shown.state.flipped
        if card:
            is_sure = card not in JOKERS or self._felt.jokers_known >= set(JOKERS)
            return card if is_sure and card not in flipped else None
        free = [card for card in flip.likely if card not in flipped]
        harmless = flip.doubt is Doubt.UNSURE and not set(flip.likely) & set(JOKERS)
        fresh = bool(free) and flip.likely[0] == free[0]  # or it may be the last card, nudged
        return unknown(free) if harmless and fresh and shown.plays_alike(free) else None

    def advance(self) -> DetectedFlip | None:
        """Play the next flip, or return it if a person must answer."""
        while self._queue and self._queue[0].card in self.by_hand:
            self._queue.popleft()
        if not self._queue or not self.round or self._table.saving or self.round.awaits_call:
            return None
        card = self._unasked(self.round, self._queue[0])
        if card is None or not self.round.cards_left:
            return self._queue[0]
        self.answer(self._queue[0], card)
        return None

    def is_asking(self, flip: DetectedFlip) -> bool:
        return bool(self._queue) and self._queue[0] is flip

    def landed_with(self, flip: DetectedFlip) -> list[DetectedFlip]:
        """It and the others that wait, if it did not land alone."""
        if flip.doubt is not Doubt.TOGETHER:
            return []
        return [one for one in self._queue if (one.doubt, one.t) == (flip.doubt, flip.t)]

    @property
    def question(self) -> FlipQuestion | None:
        """The one that holds up the round."""
        shown, flip = self.round, next(iter(self._queue), None)
        if not (shown and flip) or shown.awaits_call or self._table.saving:
            return None
        is_clear = flip.card in self.by_hand or (shown.cards_left and self._unasked(shown, flip))
        return None if is_clear else FlipQuestion(shown, flip, self.landed_with(flip))

    def answer(self, flip: DetectedFlip, card: Card | None) -> bool:
        """None says that no card was flipped. An answer that comes too soon leaves it asking."""
        table = self._table
        if not self.is_asking(flip):
            return False
        if card:
            flip = _most_like(card, self.landed_with(flip) or [flip])
            self._in_play = self._in_play if table.saving else flip
            if not table.submit(FlipReal(card, flip.jpeg), answering=table.revision):
                return False
        self._queue = deque(one for one in self._queue if one is not flip)
        self.flips_settled += 1
        if flip.card in JOKERS and card == flip.card:
            self._felt.jokers_known.add(card)
        elif flip.card in JOKERS:
            self._felt.jokers_known.clear()
        return True

    def enter(self, card: Card, *, answering: Revision) -> bool:
        """A card that a person names. The camera will not count it again."""
        taken = self.round is not None and self._table.submit(FlipReal(card), answering=answering)
        if taken:
            self.by_hand.append(card)
        return taken

    @property
    def has_run_out(self) -> bool:
        """Whether a deck that lacks its jokers would be empty by now."""
        if not self.round or self.round.SHUFFLES_UNASKED:
            return False
        flipped = self.round.state.flipped
        return self.round.cards_left <= sum(joker not in flipped for joker in JOKERS)
