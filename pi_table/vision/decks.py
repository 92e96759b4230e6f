"""The decks that were learnt in play, or shown by the host: a picture of each card.

The table's word on each flip is the lesson. All that a round taught is worked out anew whenever
that word changes, so a correction unteaches.
"""

import logging
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.deck.cards import DECK, JOKERS, RANKS, SUITS, Card
from pi_table.storage import decks as stored
from pi_table.storage.decks import StoredFace
from pi_table.vision.likeness import SAME_CARD, FacePicture, difference, shared_drawing
from pi_table.vision.reading import FOREIGN
from pi_table.vision.thresholds import CERTAIN_JOKER

log = logging.getLogger(__name__)
_CLEARER = 0.85
_MAYBE, _HALF_HIDDEN, _ANOTHER_DESIGN = 0.3, 0.45, 0.5
_SAME_DRAWING = 0.8  # a finger may be far darker than the lines of a joker
_TWINS = {
    rank + one: rank + other for rank in RANKS for one, other in zip("SCHD", "CSDH", strict=True)
}
_TWINS |= dict(zip(JOKERS, JOKERS[::-1], strict=True))
# Of the next card's difference over the best one's, where that is under _MAYBE and over it.
_CLEAR_LEAD, _WIDE_LEAD = 1.3, 2
# The share of a court's drawing: what its own lesson has of it, and the most that another's may.
_MOST_OF_IT, _SOME_OF_IT = 0.7, 0.5
_COMPARED, _MOST_FLIPS = 5, 300
_MAY_BE_EITHER = 0.35
_SUIT_RULED_OUT = 0.003
Deck = dict[Card, StoredFace]


@dataclass(frozen=True)
class Naming:
    card: Card | None
    face: FacePicture | None = None
    guesses: tuple[Card, ...] = ()
    learnt: bool = False  # a learnt deck vouches for the name
    deck: int | None = None  # the one whose picture of that card matched


class _Match(NamedTuple):
    apart: float  # the difference from that card's lesson
    card: Card
    deck: int


@dataclass
class _Flipped:
    face: StoredFace
    naming: Naming
    read_as: Card | None
    asked: bool
    flaws: float
    votes: dict[Card, Counter[int]] = field(default_factory=dict)  # for each name that it has had


def _may_be(card: Card, odds: np.ndarray) -> bool:
    """A corner with other lettering still tells its suit."""
    suits = odds[: len(DECK) - len(JOKERS)].reshape(len(SUITS), -1).sum(1) + odds[FOREIGN:]
    return card in JOKERS or suits.max() < 0.9 or suits[SUITS.index(card[-1])] > _SUIT_RULED_OUT


def _write(job: Callable[[], None]) -> None:
    try:
        job()
    except OSError as error:
        log.warning("a learnt deck was not saved: %s", error)


class Decks:
    """With no `data_dir`, nothing is kept on disk."""

    def __init__(self, data_dir: Path | None) -> None:
        self._data_dir = data_dir
        self._writer = ThreadPoolExecutor(1)  # an SD card can stall
        self._sketches: dict[bytes, np.ndarray | None] = {}
        self.decks: dict[int, Deck] = {}
        self.reload()

    def reload(self) -> None:
        """After the operator has shown a deck, or forgotten one."""
        self.wait_until_saved()
        if folder := self._data_dir:
            self.decks = {n: stored.load_deck(folder, n) for n in stored.deck_numbers(folder)}
        self.begin()

    def wait_until_saved(self) -> None:
        if self._data_dir:
            self._writer.submit(lambda: None).result()

    def begin(self) -> None:
        """A new round, which may be played with another deck."""
        self._before = {number: dict(deck) for number, deck in self.decks.items()}
        self._flipped: dict[int, _Flipped] = {}
        self._answers: Mapping[int, Card | None] = {}
        self.in_play: int | None = None
        faces = (face for deck in self.decks.values() for face in deck.values())
        self._sketches = {face.jpeg: self._sketch(face) for face in faces}

    def _sketch(self, face: StoredFace) -> np.ndarray | None:
        if face.jpeg not in self._sketches:
            picture = FacePicture.decode(face.jpeg)
            self._sketches[face.jpeg] = picture.sketch if picture else None
        return self._sketches[face.jpeg]

    def _matches(
        self, face: FacePicture, wanted: Callable[[Card, StoredFace], bool]
    ) -> list[_Match]:
        """The likest first."""
        sketch = face.sketch
        rough = sorted(
            (-float(known @ sketch), number, card)
            for number, deck in self.decks.items()
            for card, lesson in deck.items()
            if wanted(card, lesson) and (known := self._sketch(lesson)) is not None
        )
        return sorted(
            _Match(_difference(self.decks[number][card].jpeg, face), card, number)
            for _likeness, number, card in rough[:_COMPARED]
        )

    def name(
        self,
        faces: list[FacePicture],
        read: Card | None,
        odds: np.ndarray,
        flipped: Collection[Card],
    ) -> Naming:
        """What to call a flip. `faces` are views of it, and `read` is the reader's name, if sure."""

        def wanted(card: Card, lesson: StoredFace) -> bool:
            if read is None or read in JOKERS or read in flipped:
                return _may_be(card, odds) or lesson.misread_as is not None
            return lesson.misread_as == read or (card == read and misread)

        misread = any(f.misread_as == read for deck in self.decks.values() for f in deck.values())
        guesses: list[Card] = []
        for face in faces:
            matches = self._matches(face, wanted)
            guesses += [card for apart, card, _deck in matches if apart < _MAYBE]
            if found := (
                self._by_its_body(face, matches, odds)
                or self._by_every_spot(matches, read, odds)
                or self._by_its_drawing(face, matches, odds)
            ):
                return Naming(found.card, face, (found.card,), learnt=True, deck=found.deck)
        guesses = [card for card in guesses if card not in flipped]
        return self._unmatched(faces[0] if faces else None, read, odds, tuple(guesses))

    def _by_every_spot(
        self, matches: list[_Match], read: Card | None, odds: np.ndarray
    ) -> _Match | None:
        """The likest, if it differs little anywhere, and every other card clearly more."""
        best = next(iter(matches), None)
        if best is None or best.apart >= self._tolerance(best.card, best.deck, read, odds):
            return None
        lead = _CLEAR_LEAD if best.apart < _MAYBE else _WIDE_LEAD
        leads = all(m.card == best.card or m.apart > best.apart * lead for m in matches)
        return best if leads else None

    def _by_its_drawing(
        self, face: FacePicture, matches: list[_Match], odds: np.ndarray
    ) -> _Match | None:
        """The one court that has most of its drawing, though a part of either picture is hidden.

        An ace will do where its corner gives the suit. Pips are too much like one another.
        """
        ranks = ("A", "J", "Q", "K") if odds[FOREIGN:].any() else ("J", "Q", "K")
        if not any(match.card[:-1] in ranks for match in matches[:2]):
            return None
        shares = [
            (shared_drawing(known, face), match)
            for match in matches
            if (known := FacePicture.decode(self.decks[match.deck][match.card].jpeg))
        ]
        share, best = max(shares, default=(0, None))
        if best is None or share < _MOST_OF_IT or best.card[:-1] not in ranks:
            return None
        leads = all(match.card == best.card or other < _SOME_OF_IT for other, match in shares)
        return best if leads and self._knows_its_likes(best.card, best.deck, odds) else None

    def _by_its_body(
        self, face: FacePicture, matches: list[_Match], odds: np.ndarray
    ) -> _Match | None:
        """For a face with no corner to read, among learnt likes: whatever lies across its rim."""
        if odds.any() or not matches or matches[0].apart > _SAME_DRAWING:
            return None
        bodies = sorted(
            _Match(_difference(self.decks[deck][card].jpeg, face, rim=False), card, deck)
            for _apart, card, deck in matches
        )
        best = bodies[0]
        leads = all(m.card == best.card or m.apart > best.apart * _WIDE_LEAD for m in bodies)
        same = best.apart < SAME_CARD and self._knows_its_likes(best.card, best.deck, odds)
        return best if same and leads else None

    def _knows_its_likes(self, card: Card, deck: int, odds: np.ndarray) -> bool:
        """Whether the deck has its twin, and the cards that may differ from it in a letter alone."""
        lettered = all(rank + card[-1] in self.decks[deck] for rank in "AJQK")
        return _TWINS[card] in self.decks[deck] and (lettered or not odds[FOREIGN:].any())

    def _tolerance(self, card: Card, deck: int, read: Card | None, odds: np.ndarray) -> float:
        """It is tight where the flip may be a twin in the other suit that was never learnt.

        Nor is it wide where it may differ from a card that was never learnt in one letter alone.
        """
        twin = _TWINS[card]
        if card in JOKERS and (card == read or twin in self.decks[deck]):
            return _SAME_DRAWING
        if self._knows_its_likes(card, deck, odds):
            return _HALF_HIDDEN
        return _MAYBE if twin in self.decks[deck] or not _may_be(twin, odds) else SAME_CARD

    def _unmatched(
        self,
        face: FacePicture | None,
        read: Card | None,
        odds: np.ndarray,
        guesses: tuple[Card, ...],
    ) -> Naming:
        """A joker's colour is relative to its deck: one that is unlike the known one is the other."""
        shares = {joker: odds[DECK.index(joker)] for joker in JOKERS}
        deck = self.decks.get(self.in_play, {}) if self.in_play else {}
        unknown = [joker for joker in JOKERS if joker not in deck]
        other = unknown[0] if len(unknown) == 1 and sum(shares.values()) > CERTAIN_JOKER else None
        if other and (read == other or (shares[other] > _MAY_BE_EITHER and not guesses)):
            return Naming(other, face, (other,), learnt=True)
        doubted = read in JOKERS and guesses and guesses[0] != read
        return Naming(None if doubted else read, face, guesses if doubted or not read else ())

    def note(self, naming: Naming, read_as: Card | None, *, asked: bool) -> int | None:
        """Keep a flip's picture until the table says what it was. Returns the number to say it by."""
        if naming.face is None:
            return None
        jpeg = naming.face.encode()
        number = zlib.crc32(jpeg, len(self._flipped))
        without_picture = replace(naming, face=None)
        self._flipped[number] = _Flipped(
            StoredFace(jpeg), without_picture, read_as, asked, naming.face.flaws
        )
        if len(self._flipped) > _MOST_FLIPS:
            del self._flipped[next(iter(self._flipped))]
        return number

    def played_as(self, number: int | None) -> Card | None:
        """The table's word on a flip of this round, if it has given one."""
        return None if number is None else self._answers.get(number)

    def retake(self, number: int, face: FacePicture) -> None:
        """A flip's picture with the hands gone, which is kept if it is clearly the better one."""
        flip = self._flipped.get(number)
        if flip and face.flaws < flip.flaws * _CLEARER:
            flip.face, flip.flaws, flip.votes = StoredFace(face.encode()), face.flaws, {}
            self.learn(self._answers)

    def _votes(self, flip: _Flipped, card: Card) -> Counter[int]:
        """For each deck that has this very card, and against each that has another by its name."""
        if card not in flip.votes:
            face, votes = FacePicture.decode(flip.face.jpeg), Counter[int]()
            for number, deck in self._before.items():
                if flip.naming.deck == number:
                    votes[number] = 1
                elif face and card in deck:
                    apart = _difference(deck[card].jpeg, face)  # a finger leaves it between the two
                    votes[number] = 1 if apart < SAME_CARD else -1 if apart > _ANOTHER_DESIGN else 0
            flip.votes[card] = votes
        return flip.votes[card]

    def _wrong_lessons(self, flip: _Flipped, card: Card) -> list[tuple[int, Card]]:
        """By deck and name. Two plain cards may be much alike, but none is like a joker."""
        naming = flip.naming
        if naming.deck and naming.card:
            return [] if naming.card == card else [(naming.deck, naming.card)]
        unlike = [guess for guess in naming.guesses if (guess in JOKERS) != (card in JOKERS)]
        face = FacePicture.decode(flip.face.jpeg) if unlike else None
        return [
            (number, guess)
            for number, deck in self._before.items()
            for guess in unlike
            if face and guess in deck and _difference(deck[guess].jpeg, face) < _MAYBE
        ]

    def learn(self, answers: Mapping[int, Card | None]) -> None:
        """Take the table's word on this round's flips, by their numbers. None was no flip."""
        self._answers = answers
        flips = [(self._flipped[n], card) for n, card in answers.items() if n in self._flipped]
        decks = {number: dict(deck) for number, deck in self._before.items()}
        votes = Counter[int]()
        for flip, card in flips:
            if card:
                votes.update(self._votes(flip, card))
                for number, wrong in self._wrong_lessons(flip, card):
                    decks.get(number, {}).pop(wrong, None)
        self.in_play = next((number for number, count in votes.most_common(1) if count > 0), None)
        if self.in_play is None and any(card and _teaches(flip, card) for flip, card in flips):
            self.in_play = max(self._before, default=0) + 1
        for flip, card in flips:
            if card and self.in_play:
                deck = decks.setdefault(self.in_play, {})
                if card not in deck or _teaches(flip, card):
                    misread_as = flip.read_as if flip.read_as != card else None
                    deck[card] = flip.face._replace(misread_as=misread_as)
        self._become({number: deck for number, deck in decks.items() if deck})

    def _become(self, decks: dict[int, Deck]) -> None:
        was, self.decks, folder = self.decks, decks, self._data_dir
        if folder is None:
            return
        jobs = [partial(stored.forget_deck, folder, number) for number in was.keys() - decks.keys()]
        for number, deck in decks.items():
            if number not in was:
                jobs.append(partial(stored.save_new_deck, folder, number, deck))
                continue
            changed = (card for card in DECK if deck.get(card) != was[number].get(card))
            jobs += [partial(stored.save_face, folder, number, c, deck.get(c)) for c in changed]
        for job in jobs:
            self._writer.submit(_write, job)


def _teaches(flip: _Flipped, card: Card) -> bool:
    """Whether a person gave the name. The table has a joker confirmed until its deck is known."""
    return flip.asked or card != flip.naming.card or (card in JOKERS and not flip.naming.learnt)


def _difference(jpeg: bytes, face: FacePicture, *, rim: bool = True) -> float:
    known = FacePicture.decode(jpeg)
    return difference(known, face, rim=rim) if known else np.inf
