"""All that is known of one arrival at one moment. Asking changes nothing; `rules` decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.deck.cards import DECK, JOKERS, Card
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.likeness import is_the_same
from pi_table.vision.motion import sharpness
from pi_table.vision.pile import Counted, Pile, alike, distance
from pi_table.vision.reading import (
    FOREIGN,
    SURE_AGREED,
    SURE_ALONE,
    DetectedCard,
    Reading,
    Support,
    best_guesses,
)


@dataclass(frozen=True)
class Scene:
    t: float
    reading: Reading
    pile: Pile
    backdrop: Backdrop
    calm: bool  # nothing in view has moved for a while
    arrivals: Sequence[Arrival] = ()  # those in view

    def weighed(self, odds: np.ndarray) -> np.ndarray:
        """A card flipped earlier is unlikely to come again, though the top one may be nudged."""
        odds, top = odds.copy(), self.pile.lost_top
        for card in self.pile.flipped.intersection(DECK):
            if not (top and top.card == card):
                odds[DECK.index(card)] *= limit.JOKER_AGAIN if card in JOKERS else limit.AGAIN
        return np.asarray(odds / (odds.sum() + 1e-12))

    @cached_property
    def shifts(self) -> list[tuple[Counted, np.ndarray]]:
        """The uncovered cards that are seen by name away from their places, and how far."""
        known = ((self.pile.named(seen.card), seen) for seen in self.reading.seen)
        return [
            (counted, seen.centre - counted.seen.centre)
            for counted, seen in known
            if counted
            and self.pile.lies_open(counted)
            and distance(counted.seen, seen) > limit.SHIFTED
        ]


class Evidence:
    def __init__(self, arrival: Arrival, scene: Scene) -> None:
        self.arrival, self.scene, self.seen, self.pile = arrival, scene, arrival.seen, scene.pile
        self.corners, self.outlined = len(self.seen.indices), self.seen.outline is not None

    # What it is called.

    @cached_property
    def odds(self) -> np.ndarray:
        odds, seen = self.arrival.mean_odds, self.seen
        a_joker = seen.is_joker and not seen.doubted and odds.sum() > limit.CERTAIN_JOKER
        return np.asarray(self.scene.weighed(odds) * (1 if a_joker else odds.sum()))

    @cached_property
    def name(self) -> Card | None:
        """The card, if the views of it leave no doubt."""
        name = self.seen.sure_of(self.odds)
        if name and self.seen.is_inferred and self.on_the_pile:
            agreeing = sum(view.best == name for view in self.arrival.views)
            name = name if agreeing > max(1, len(self.arrival.views) / 2) else None
        if name and self.corners and self.on_the_pile:
            if name[0] in "69" and self.corners == 1 and not self.pile.is_indexed_alike:
                return None  # one design's 6 is another's 9
            # The ink of the corners beside it can turn a Q into a 10, even in both corners.
            alone = (
                self.scene.weighed(odds)[DECK.index(name)] for odds in self.arrival.corner_odds
            )
            return name if max(alone) > SURE_ALONE and not self.arrival.wavers(name) else None
        if name in JOKERS and self.pile.counted and self.odds.max() < limit.SURE_COLOUR:
            return None
        return name

    @property
    def is_surely_a_joker(self) -> bool:
        """Among other designs a court may pass for one, and one that was asked about may show again."""
        if not self.pile.is_indexed_alike or self.pile.has_an_unnamed_joker:
            return False
        return self.jokers_support > Support.NONE

    @property
    def jokers_support(self) -> Support:
        """The best that any view of it as a joker had."""
        views = (self.seen, *self.arrival.views)
        return max((view.support for view in views if view.is_joker), default=Support.NONE)

    @property
    def has_new_name(self) -> bool:
        return self.name is not None and self.name not in self.pile.flipped

    @property
    def likeliest(self) -> Card | None:
        return self.seen.best if self.seen.odds.max() > limit.LIKELY else None

    @property
    def is_unread(self) -> bool:
        return not self.seen.odds.any()

    # Where it lies.

    @cached_property
    def on_the_pile(self) -> bool:
        return self.pile.lies_near(self.seen)

    @property
    def is_partial(self) -> bool:
        """It lacks a corner or an outline, on a pile, where it may be a buried card."""
        lacking = self.corners == 1 or not self.outlined
        return lacking and self.pile.lies_near(self.seen, self._reach)

    @property
    def _reach(self) -> float:
        """From its middle to that of a card that may cover it. Only an outline gives its middle."""
        return limit.OVERLAPPING if self.outlined else limit.SAME_PILE

    @cached_property
    def is_buried(self) -> bool:
        """It lies under a card that was counted, or under a face-down one."""
        if self.arrival.on_top or self.seen.plain_to_see:
            return False
        covers = list(self.scene.reading.backs)
        if not (self.corners > 1 and self.seen.whole):  # two new corners outweigh an old outline
            covers += [seen.outline for _counted, seen in self.pile.in_place if seen.outline]
        gaps = (np.hypot(*(self.seen.centre - cover.centre)) / cover.height for cover in covers)
        return any(gap < self._reach for gap in gaps)

    @property
    def lies_on_top(self) -> bool:
        both_corners = self.corners > 1 and self.seen.whole and not self.is_buried
        return both_corners or self.arrival.on_top

    def _sticks_out_from(self, cover: DetectedCard) -> bool:
        if self.seen.whole or not (self.has_new_name and cover.outline):
            return False
        is_beside = self.seen.reach_on(cover.outline) > limit.BEYOND_THE_EDGE
        return is_beside and distance(cover, self.seen) < limit.SAME_PILE

    @cached_property
    def stuck_under(self) -> list[Arrival]:
        """New names in corners just beyond its edge, where no counted card has one."""
        others = (Evidence(other, self.scene) for other in self.scene.arrivals)
        return [
            other.arrival
            for other in others
            if other._sticks_out_from(self.seen) and not self.pile.has_corner_at(other.seen)
        ]

    @property
    def is_alone(self) -> bool:
        return len(self.scene.reading.seen) == 1

    @property
    def hands_have_left(self) -> bool:
        uncovered = self.arrival.on_top and self.arrival.views[-1].whole
        return self.scene.calm or (self.arrival.dwell > limit.RESTLESS and uncovered)

    @property
    def hidden_for(self) -> float:
        return self.scene.t - self.arrival.last

    @property
    def has_settled(self) -> bool:
        return self.arrival.dwell >= limit.CALM_FOR * 0.9

    # Whether it is a new card, whatever it is called.

    @cached_property
    def is_new_face(self) -> bool:
        """It has a card's outline, and a drawing that neither the table nor the top card had."""
        outline, frame, top = self.seen.outline, self.arrival.frame, self.pile.top
        return bool(
            outline
            and (self.arrival.on_top or self.is_alone)
            and self.scene.backdrop.has_new_ink(outline, frame)
            and not (top and top.looks_like(outline.cut(frame)))
        )

    @property
    def rests_with_its_edges(self) -> bool:
        """Its paper's edge has shown all round for a while, so it is no hand."""
        edged = [view for view in self.arrival.views if view.outline and view.outline.edged]
        return len(edged) > limit.LATEST_VIEWS and self.arrival.dwell >= limit.EDGED_FOR

    @property
    def rests_like_the_last_cards(self) -> bool:
        """One of those had no legible corner either, so waiting for the hands would tell no more."""
        outline, arrival = self.seen.outline, self.arrival
        latest = self.pile.counted[-limit.LATEST_CARDS :]
        legible = all(c.seen.card and not c.seen.is_inferred for c in latest)
        unread = not (legible or self.seen.card)
        plain = outline is not None and outline.found > limit.FIRM_OUTLINE and arrival.on_top
        return unread and plain and arrival.last - arrival.rests_since >= limit.UNREAD_FOR

    @property
    def rests_with_other_lettering(self) -> bool:
        """Two corners agree on that, so waiting for the hands would tell no more."""
        foreign = self.corners > 1 and self.odds[FOREIGN:].max() > SURE_AGREED
        uncovered = self.arrival.on_top and self.arrival.views[-1].outline
        return bool(foreign and uncovered and self.arrival.dwell >= limit.UNREAD_FOR)

    @property
    def is_in_the_air(self) -> bool:
        """It is too smeared to name, in the one picture that a slow camera shows for a second."""
        outline = self.seen.outline
        if outline is None or self.arrival.pictures > 1 or self.name:
            return False
        faces = (counted.face for counted in self.pile.counted[-limit.LATEST_CARDS :])
        sharpest = max((sharpness(face) for face in faces if face is not None), default=0)
        return sharpness(outline.cut(self.arrival.frame)) < sharpest * limit.SMEARED

    @property
    def is_plainly_a_card(self) -> bool:
        seen = self.seen
        found = seen.outline.found if seen.outline else 0
        if self.corners > 1:
            return seen.whole
        if self.corners and seen.card:
            return found > limit.FIRM_OUTLINE
        return found > limit.PLAIN_OUTLINE and not (seen.is_joker and seen.doubted)

    @cached_property
    def is_part_of_the_cloth(self) -> bool:
        """It is not plainly a card, and was there before the round, even if the picture has jolted."""
        if self.is_plainly_a_card or self.on_the_pile:
            return False
        return self.scene.backdrop.cloth_shows(self.seen, self.arrival.frame)

    # Which counted card it may be.

    @property
    def namesake(self) -> Counted | None:
        return self.pile.named(self.likeliest)

    def _looks_like(self, counted: Counted) -> bool:
        seen = self.seen
        if counted.face is None or seen.outline is None:
            return bool(counted.seen.odds.any() and seen.odds.any())
        if seen.is_joker and counted.seen.is_joker and seen.best == counted.seen.best:
            # A court with no index can pass for a joker.
            return counted.resembles(seen.outline.cut(self.arrival.frame))
        if counted.portrait and self.is_unread:
            # With no corners, only the shape of the pips tells a ♠10 from a ♣10.
            return any(is_the_same(counted.portrait, view) for view in self.arrival.portraits)
        return counted.looks_like(seen.outline.cut(self.arrival.frame))

    def _could_be(self, counted: Counted) -> bool:
        """For when one of the two has no sure name from its corners."""
        seen = self.seen
        if counted.card and self.likeliest and self.corners:
            return False
        if self.corners and seen.card not in (None, counted.seen.best, *self.pile.flipped):
            return False
        if seen.plain_to_see and not counted.seen.whole:
            return False
        offered = dict(best_guesses(seen.odds)).get(counted.card or "", 0) > limit.OFFERED
        return (offered or alike(counted.seen, seen)) and self._looks_like(counted)

    def _is(self, counted: Counted) -> bool:
        if not counted.seen.indices and counted.has_the_face(self.arrival.frame, self.seen.outline):
            return True  # whatever corners have come out
        outline = self.seen.outline if self.seen.doubted and self.corners == 1 else None
        if outline and not counted.resembles(outline.cut(self.arrival.frame)):
            return False  # a stray mark is no witness against its picture
        return (counted is self.namesake and self.corners > 0) or self._could_be(counted)

    @cached_property
    def nudged(self) -> Counted | None:
        """The uncovered card that has left its place, and is this one."""
        left = self.pile.lost_open_cards if self.seen.whole else []
        return next((counted for counted in left if self._is(counted)), None)

    @cached_property
    def jolted(self) -> Counted | None:
        """The uncovered card that would be here, had it moved as another did. A jolt blurs names."""
        outline = self.seen.outline
        if outline is None:
            return None
        for counted in self.pile.lost_open_cards:
            way = outline.centre - counted.seen.centre
            others = (shift for other, shift in self.scene.shifts if other is not counted)
            along = any(np.hypot(*(way - shift)) < outline.height * limit.SLID for shift in others)
            if along and not counted.is_unlike(outline.cut(self.arrival.frame)):
                return counted
        return None

    @cached_property
    def pushed(self) -> Counted | None:
        """Its namesake, if this view is covered or moved along with the top card."""
        known, top = self.namesake, self.pile.top
        if not (known and self.corners) or known.gone or self.pile.lies_in_place(known):
            return None
        moved = [s for s in self.scene.reading.seen if s.indices and not self.pile.showing(s)]
        along = any(top and s.best == top.card and s.whole for s in moved)
        return known if along or not self.outlined else None

    @property
    def was_entered_by_hand(self) -> bool:
        return self.likeliest in self.pile.unplaced and not self.namesake and bool(self.seen.card)


class CoveredEvidence(Evidence):
    """For an arrival that was still not counted when `cover` was."""

    def __init__(self, arrival: Arrival, scene: Scene, cover: Arrival) -> None:
        super().__init__(arrival, scene)
        self.cover = cover
        # The cover was not yet on its way while this lay at rest, whatever was read like it.
        came = cover.since if arrival.lay and arrival.on_top else cover.first
        self.came_before = arrival.since < came - limit.STILL_FOR * 1.4
        self.lay_before = self.came_before and len(arrival.views) > 1

    @property
    def repeats_a_name(self) -> bool:
        return (self.name or self.seen.best) in self.pile.flipped

    @property
    def is_the_top_card(self) -> bool:
        """It has no corner, and that card's picture, both as it was counted and at its clearest."""
        top, outline, frame = self.pile.top, self.seen.outline, self.arrival.frame
        if self.corners or not (top and outline and self.is_unread):
            return False
        return top.looks_like(outline.cut(frame)) and top.has_the_face(frame, outline)

    @property
    def has_the_decks_size(self) -> bool:
        return limit.SAME_SIZE[0] < self.seen.height / self.cover.seen.height < limit.SAME_SIZE[1]

    @property
    def is_glimpsed_joker(self) -> bool:
        return self.seen.is_joker and self.arrival.dwell < limit.STILL_FOR

    @property
    def vanished_before(self) -> bool:
        return self.arrival.last < self.cover.first - limit.JUST_SEEN

    @property
    def still_shows(self) -> bool:
        return (
            self.arrival.last == self.scene.t and len(self.arrival.views) > 1 and self.corners > 0
        )

    @property
    def lay_open(self) -> bool:
        return self.lay_before and all(view.outline for view in self.arrival.views)

    @property
    def lay_as_a_new_drawing(self) -> bool:
        lay = self.arrival.lay
        return bool(lay and self.has_the_decks_size and self.scene.backdrop.has_new_ink(*lay))

    @property
    def is_at_an_old_corner(self) -> bool:
        return self.corners == 1 and self.pile.has_corner_at(self.seen)

    @property
    def lay_whole(self) -> bool:
        rested = self.came_before and self.arrival.dwell >= limit.STILL_FOR
        return rested and self.seen.whole and (self.corners != 1 or self.is_new_face)
