"""Carries out what `rules` decides, puts the flips in order, and only then names them."""

from dataclasses import dataclass

import cv2
import numpy as np

from engine.deck.cards import JOKERS, SUITS, Card
from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival, Arrivals
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.decks import Decks, Naming
from pi_table.vision.detection import DetectedFlip, Doubt
from pi_table.vision.evidence import CoveredEvidence, Evidence, Scene
from pi_table.vision.pile import Counted, Pile, alike
from pi_table.vision.reading import FOREIGN, DetectedCard, Reading, best_guesses, likely_cards
from pi_table.vision.rules import COVERED, HIDDEN, IN_VIEW, Verdict, decide
from pi_table.vision.thresholds import CALM_FOR as CALM_FOR
from pi_table.vision.thresholds import RESTLESS as RESTLESS

_SNAPSHOT_SIDE = 320


@dataclass
class _Flip:
    arrival: Arrival
    doubt: Doubt | None  # of its being a flip just then, whatever its name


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


class FlipCounter:
    def __init__(
        self, pile: Pile, arrivals: Arrivals, backdrop: Backdrop, decks: Decks | None = None
    ) -> None:
        self._pile, self._arrivals, self._backdrop = pile, arrivals, backdrop
        self._decks = decks or Decks(None)

    def count(self, t: float, reading: Reading, *, calm: bool) -> list[DetectedFlip]:
        """The flips among the arrivals that were seen at `t`, and those that lie hidden."""
        in_view = self._arrivals.seen_at(t)
        scene, ripe = Scene(t, reading, self._pile, self._backdrop, calm, in_view), []
        still = [a for a in in_view if a.dwell >= limit.STILL_FOR]
        for arrival in sorted(still, key=lambda arrival: not arrival.seen.whole):
            evidence = Evidence(arrival, scene)
            verdict = decide(IN_VIEW, evidence).verdict
            if verdict is Verdict.FLIP:
                ripe.append(arrival)
                for under in evidence.stuck_under:  # it cannot have come later
                    under.since = min(under.since, arrival.since)
            elif verdict is Verdict.NOT_YET:
                arrival.passed_over |= calm and arrival.dwell >= CALM_FOR
            else:
                self._account_for(evidence, verdict)
        for arrival in [] if still else self._arrivals.hidden_at(t):
            if decide(HIDDEN, Evidence(arrival, scene)).verdict is Verdict.FLIP:
                ripe.append(arrival)
        flips = self._in_order(scene, ripe) if ripe else []
        named = [named for flip in flips if (named := self._named(scene, flip))]
        if flips:
            self._settle(max(ripe, key=lambda arrival: arrival.since))
        return named

    def _settle(self, top: Arrival) -> None:
        """If it has lost its outline, whatever lies on it by now must stay new."""
        if top.on_top and top.uncovered is not None and top.uncovered is not top.latest:
            self._backdrop.settle_as_of(top.uncovered)
        else:
            self._backdrop.settle(top.last_frame)

    def _account_for(self, evidence: Evidence, verdict: Verdict) -> None:
        """The arrival is a card that was counted, so the pile notes its new place."""
        pile, seen = self._pile, evidence.seen
        if verdict is Verdict.NUDGED and evidence.nudged:
            pile.nudge(evidence.nudged, seen)
        elif verdict is Verdict.JOLTED and evidence.jolted:
            pile.nudge(evidence.jolted, seen)
        elif verdict is Verdict.PUSHED and evidence.pushed:
            evidence.pushed.move_to(seen)
        elif verdict is Verdict.BY_HAND:
            pile.counted.insert(len(pile.counted) if seen.whole else 0, Counted(seen, seen.card))
        self._arrivals.all.remove(evidence.arrival)
        if counted := pile.showing(seen):
            pile.in_place.append((counted, seen))

    def _is_another(self, arrival: Arrival, others: list[Arrival]) -> bool:
        """Whether it is none of the other cards. With no name, its picture must say so."""
        seen = arrival.seen
        if any(arrival.is_read_twice_as(other) for other in others):
            return False
        others = [other for other in others if not arrival.lay_otherwise_than(other)]
        if seen.indices or seen.outline is None:
            return not any(alike(seen, other.seen) for other in others if other.seen.odds.any())
        if seen.card:
            return not any(alike(seen, other.seen) for other in others)
        if not others and self._pile.has_another_face(seen, arrival.portraits[0]):
            return True
        outline, frame = arrival.lay or (seen.outline, arrival.frame)
        here = [
            other.picture
            for other in others
            if not other.seen.whole
            or np.hypot(*(other.seen.centre - outline.centre)) < outline.height * limit.SAME_MIDDLE
        ]
        if arrival.was_new:
            return motion.new_ink(outline, frame, here) > limit.ANOTHER_DRAWING
        return self._backdrop.has_new_ink(outline, frame, *here)

    def _flips_up_to(self, cover: Arrival, scene: Scene, ripe: list[Arrival]) -> list[_Flip]:
        """The clearest arrivals come first, so that a worse view of the same card is left out."""
        flips: list[_Flip] = []

        def clarity(arrival: Arrival) -> tuple[bool, bool, bool, int, float]:
            seen, corners = arrival.seen, min(2, len(arrival.seen.indices))
            return bool(seen.odds.any()), arrival in ripe, seen.plain_to_see, corners, arrival.dwell

        for arrival in sorted(self._arrivals.all, key=clarity, reverse=True):
            evidence = CoveredEvidence(arrival, scene, cover)
            if arrival in ripe:
                hidden = evidence.is_buried or (evidence.is_partial and not evidence.is_new_face)
                verdict = Verdict.HALF_SEEN if hidden else Verdict.FLIP
            else:
                verdict = decide(COVERED, evidence).verdict
            others = [flip.arrival for flip in flips]
            if verdict is not Verdict.NO_FLIP and self._is_another(arrival, others):
                flips.append(_Flip(arrival, Doubt.MISSED if verdict is Verdict.HALF_SEEN else None))
        return flips

    def _may_be(self, arrival: Arrival, card: Card | None) -> bool:
        """Whether it has no name of its own, and its corners, pips or learnt deck offer that one."""
        if arrival.seen.card or card is None:
            return False
        odds = arrival.mean_odds
        if card in (*dict(best_guesses(odds)), *arrival.seen.hints[:1]):
            return True
        if card not in JOKERS and odds[FOREIGN + SUITS.index(card[-1])] > limit.LIKELY:
            return True  # other lettering, smeared, reads as any rank of its suit
        return self._decks.name(arrival.portraits, None, odds, self._pile.flipped).card == card

    def _in_order(self, scene: Scene, ripe: list[Arrival]) -> list[_Flip]:
        """The ripe cards and any that they covered, in the order in which they came."""

        def when(arrival: Arrival) -> tuple[float, bool]:
            return arrival.since, arrival.seen.outline is not None

        cover = max(ripe, key=when)
        flips = self._flips_up_to(cover, scene, ripe)
        # A card may be glimpsed on its way, and read worse where it lies.
        rested = [flip.arrival for flip in flips if flip.arrival.dwell >= limit.STILL_FOR]
        flips = [
            flip
            for flip in flips
            if flip.arrival in rested
            or not any(self._may_be(arrival, flip.arrival.seen.best) for arrival in rested)
        ]
        times = [flip.arrival.since for flip in flips]
        for flip in flips:
            flip.doubt = Doubt.TOGETHER if times.count(flip.arrival.since) > 1 else flip.doubt
        later = (a for a in self._arrivals.all if a.since > cover.since)
        self._arrivals.all = [a for a in later if a.last == scene.t or a.on_top or a.lay]
        for arrival in self._arrivals.all:
            arrival.was_new |= bool(arrival.lay and self._backdrop.has_new_ink(*arrival.lay))
        return sorted(flips, key=lambda flip: when(flip.arrival))

    def _may_be_in_question(self, card: Card) -> bool:
        """Whether an open question may be about this very card, which a nudge made legible since."""
        latest = self._pile.counted[-limit.LATEST_CARDS :]
        unnamed = (c for c in latest if not (c.card or self._decks.played_as(c.number)))
        return card in self._pile.asked_about or any(card in c.seen.hints for c in unnamed)

    def _named(self, scene: Scene, flip: _Flip) -> DetectedFlip | None:
        """None if a learnt deck shows it to be the top card, which was only nudged."""
        arrival, seen, pile = flip.arrival, flip.arrival.seen, self._pile
        evidence = Evidence(arrival, scene)
        read, odds = _as_read(evidence)
        naming = self._decks.name(arrival.portraits, read, odds, pile.flipped)
        a_joker = evidence.is_borne_out_as_a_joker if naming.learnt else evidence.is_surely_a_joker
        if naming.card in JOKERS and not (naming.deck or a_joker):
            naming = Naming(None, naming.face)
        name, top = naming.card, pile.top
        known = top and not top.gone and (self._decks.played_as(top.number) or top.card)
        if naming.deck and top and known == name:
            pile.nudge(top, seen)
            return None
        seen_whole = flip.doubt is Doubt.MISSED and naming.learnt and arrival.on_top
        doubt = Doubt.REPEATED if name in pile.flipped else None if seen_whole else flip.doubt
        if name is None or (not naming.deck and self._may_be_in_question(name)):
            doubt = doubt or Doubt.UNSURE
        number = self._decks.note(naming, read, asked=doubt is not None)
        cut = seen.outline.cut(arrival.frame) if seen.outline else None
        pile.add(Counted(seen, name, cut, number=number, portrait=naming.face))
        pile.unplaced.clear()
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
            is_like_a_joker and not naming.guesses and not evidence.has_a_jokers_word,
        )
