"""Carries out what `rules` decides, puts the flips in order, and only then names them."""

from dataclasses import replace

import numpy as np

from engine.deck.cards import JOKERS, SUITS, Card
from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival, Arrivals
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.decks import Decks
from pi_table.vision.detection import DetectedFlip, Doubt
from pi_table.vision.evidence import CoveredEvidence, Evidence, Scene
from pi_table.vision.flip_naming import Flip, FlipNamer
from pi_table.vision.landings import Landings
from pi_table.vision.pile import Counted, Pile, alike
from pi_table.vision.reader import Reader
from pi_table.vision.reading import FOREIGN, Reading, best_guesses
from pi_table.vision.rules import COVERED, HIDDEN, IN_VIEW, Verdict, decide
from pi_table.vision.second_names import look_alikes, other_names
from pi_table.vision.thresholds import CALM_FOR as CALM_FOR
from pi_table.vision.thresholds import RESTLESS as RESTLESS


class FlipCounter:
    def __init__(
        self,
        pile: Pile,
        arrivals: Arrivals,
        backdrop: Backdrop,
        decks: Decks | None = None,
        landings: Landings | None = None,
    ) -> None:
        self._pile, self._arrivals, self._backdrop = pile, arrivals, backdrop
        self._decks, self._landings = decks or Decks(None), landings or Landings(Reader(), pile)
        self._namer = FlipNamer(pile, self._decks)

    def count(self, t: float, reading: Reading, *, calm: bool) -> list[DetectedFlip]:
        """The flips among the arrivals that were seen at `t`, and those that lie hidden."""
        in_view = self._arrivals.seen_at(t)
        scene = Scene(t, reading, self._pile, self._backdrop, calm, in_view)
        self._arrivals.forget_glimpses(before=self._landings.nothing_new_at)
        ripe, arrivals = self._ripe(scene), list(self._arrivals.all)
        flips = self._in_order(scene, ripe) if ripe else []
        if flips:
            self._settle(max(ripe, key=lambda arrival: arrival.since))
        flips = self._without_those_counted(flips)
        for flip in flips:
            flip.other_names = other_names(flip.arrival, arrivals, self._pile)
        flips = self._with_those_under(flips) if flips else self._overlooked(scene)
        named = [self._namer.named(scene, flip) for flip in flips]
        if named and named[-1] is None:
            self._landings.withdraw(flips[-1].arrival)
        return [flip for flip in named if flip]

    def _ripe(self, scene: Scene) -> list[Arrival]:
        """The arrivals that are flips by now. The pile takes note of those that are old cards."""
        ripe, still = [], [a for a in scene.arrivals if a.dwell >= limit.STILL_FOR]
        for arrival in sorted(still, key=lambda arrival: not arrival.seen.whole):
            evidence = Evidence(arrival, scene)
            verdict = decide(IN_VIEW, evidence).verdict
            if verdict is Verdict.FLIP:
                ripe.append(arrival)
                for under in evidence.stuck_under:  # it cannot have come later
                    under.since = min(under.since, arrival.since)
            elif verdict is Verdict.NOT_YET:
                arrival.passed_over |= scene.calm and arrival.dwell >= CALM_FOR
            else:
                self._account_for(evidence, verdict)
        for arrival in [] if still else self._arrivals.hidden_at(scene.t):
            if decide(HIDDEN, Evidence(arrival, scene)).verdict is Verdict.FLIP:
                ripe.append(arrival)
        return ripe

    def _without_those_counted(self, flips: list[Flip]) -> list[Flip]:
        """Leave out any that has a counted card's picture down to one pip, whatever it reads as."""
        new = []
        for flip in flips:
            arrival, similar = flip.arrival, look_alikes(flip.arrival, self._pile)
            if same := next((c for c, at in similar if c.has_the_face(arrival.frame, at)), None):
                self._pile.show_again(same, arrival.seen)
            else:
                new.append(replace(flip, has_a_look_alike=bool(similar)))
        return new

    def _with_those_under(self, flips: list[Flip]) -> list[Flip]:
        """Add the faces that landed before the last of these flips, and are none of them."""
        self._landings.account_for([flip.arrival for flip in flips])
        *earlier, cover = flips
        on_top_at = cover.arrival.last if cover.arrival.views[-1].outline else cover.arrival.since
        earlier += [Flip(face, Doubt.MISSED) for face in self._landings.take(before=on_top_at)]
        return [*sorted(earlier, key=lambda flip: flip.arrival.since), cover]

    def _overlooked(self, scene: Scene) -> list[Flip]:
        """The faces that landed, once the reader has had its time to count them."""
        hidden = any(scene.t - a.last < RESTLESS for a in self._arrivals.hidden_at(scene.t))
        waited = scene.calm and not (hidden or self._landings.rests.is_one_under_way)
        faces = self._landings.take(before=scene.t - (0 if waited else limit.REMEMBERED_FOR))
        if faces:
            self._arrivals.all = [a for a in self._arrivals.all if a.since > faces[-1].last]
            self._backdrop.settle_as_of(faces[-1].frame)
        return [Flip(face, None) for face in faces]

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
            self._landings.account_for([evidence.arrival])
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

    def _flips_up_to(self, cover: Arrival, scene: Scene, ripe: list[Arrival]) -> list[Flip]:
        """The clearest arrivals come first, so that a worse view of the same card is left out."""
        flips: list[Flip] = []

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
                flips.append(Flip(arrival, Doubt.MISSED if verdict is Verdict.HALF_SEEN else None))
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

    def _in_order(self, scene: Scene, ripe: list[Arrival]) -> list[Flip]:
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
