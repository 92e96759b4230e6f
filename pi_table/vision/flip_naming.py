"""Names a flip that has been counted, or makes a question of it, and adds it to the pile."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from engine.deck.cards import JOKERS, Card
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival
from pi_table.vision.decks import Decks, Naming
from pi_table.vision.detection import DetectedFlip, Doubt
from pi_table.vision.evidence import Evidence, Scene
from pi_table.vision.pile import Counted, Pile
from pi_table.vision.reading import DetectedCard, Support, best_guesses, likely_cards

_SNAPSHOT_SIDE = 320


@dataclass
class Flip:
    arrival: Arrival
    doubt: Doubt | None  # of its being a flip just then, whatever its name
    has_a_look_alike: bool = False  # among the cards already counted
    other_names: set[Card] = field(default_factory=set)  # that its corners gave

    @property
    def is_suspect(self) -> bool:
        """Its corners alone must not name it."""
        return self.has_a_look_alike or bool(self.other_names)


def _snapshot(frame: np.ndarray, seen: DetectedCard) -> bytes:
    reach = seen.height * (0.8 if seen.whole else 1.1)
    left, top = np.clip(seen.centre - reach, 0, np.array(frame.shape[1::-1]) - 1).astype(int)
    right, bottom = np.maximum(seen.centre + reach, (left + 1, top + 1)).astype(int)
    part = frame[top:bottom, left:right]
    scale = _SNAPSHOT_SIDE / max(part.shape[:2])
    size = [max(1, round(side * scale)) for side in part.shape[1::-1]]
    return cv2.imencode(".jpg", cv2.resize(part, size), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def _as_read(evidence: Evidence) -> tuple[Card | None, np.ndarray]:
    """Its name by its corners, though that be a flipped card's, and the odds to guess from."""
    seen, name, arrival = evidence.seen, evidence.name, evidence.arrival
    wavers = bool(seen.card and seen.indices and arrival.wavers(seen.card))
    if seen.card in evidence.pile.flipped and name in (None, seen.card) and not wavers:
        return seen.card, seen.odds
    if name is None and seen.indices and (wavers or seen.sure_of(evidence.odds)):
        return None, evidence.scene.weighed(np.mean(arrival.corner_odds, axis=0))  # they differ
    return name, evidence.odds


class FlipNamer:
    def __init__(self, pile: Pile, decks: Decks) -> None:
        self._pile, self._decks = pile, decks

    def _may_be_in_question(self, card: Card) -> bool:
        """Whether an open question may be about this very card, which a nudge made legible since."""
        latest = self._pile.counted[-limit.LATEST_CARDS :]
        unnamed = (c for c in latest if not (c.card or self._decks.played_as(c.number)))
        return card in self._pile.asked_about or any(card in c.seen.hints for c in unnamed)

    def named(self, scene: Scene, flip: Flip) -> DetectedFlip | None:
        """None if a learnt deck shows it to be the top card, which was only nudged."""
        arrival, seen, pile = flip.arrival, flip.arrival.seen, self._pile
        evidence = Evidence(arrival, scene)
        read, odds = _as_read(evidence)
        naming = self._decks.name(arrival.portraits, read, odds, pile.flipped)
        a_joker = (
            evidence.jokers_support > Support.NONE if naming.learnt else evidence.is_surely_a_joker
        )
        if naming.card in JOKERS and not (naming.deck or a_joker):
            naming = Naming(None, naming.face)
        name, top = naming.card, pile.top
        known = top and not top.gone and (self._decks.played_as(top.number) or top.card)
        if naming.deck and top and known == name:
            pile.nudge(top, seen)
            return None
        seen_whole = flip.doubt is Doubt.MISSED and naming.learnt and arrival.on_top
        doubt = Doubt.REPEATED if name in pile.flipped else None if seen_whole else flip.doubt
        if name is None or (
            not naming.deck and (flip.is_suspect or self._may_be_in_question(name))
        ):
            doubt = doubt or Doubt.UNSURE
        number = self._decks.note(naming, read, asked=doubt is not None)
        cut = seen.outline.cut(arrival.frame) if seen.outline else None
        pile.add(Counted(seen, name, cut, number=number, portrait=naming.face))
        pile.unplaced.clear()
        pile.asked_about |= flip.other_names
        guesses = [*naming.guesses, *(card for card, _odds in best_guesses(odds)), *seen.hints]
        is_like_a_joker = name is None and bool(guesses) and guesses[0] in JOKERS
        if name:
            (pile.asked_about if doubt else pile.flipped).add(name)
        return DetectedFlip(
            scene.t,
            None if doubt else name,
            tuple(dict.fromkeys(guesses))[:4],
            doubt,
            () if seen.doubted or naming.guesses else likely_cards(odds),
            _snapshot(arrival.frame, seen),
            number,
            naming.learnt,
            is_like_a_joker and not naming.guesses and evidence.jokers_support < Support.ITS_WORD,
        )
