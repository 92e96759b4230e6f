"""Matches each reading with the cards already counted, and then with those arriving."""

from dataclasses import replace

import numpy as np

from engine.deck.cards import JOKERS
from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival, Arrivals
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.grouping import misfit_of, opposite_places
from pi_table.vision.likeness import face_picture, is_the_same, share_nothing
from pi_table.vision.networks import Index, Outline
from pi_table.vision.pile import Counted, Pile, distance, drift
from pi_table.vision.reader import Reader
from pi_table.vision.reading import DetectedCard, Reading, Support
from pi_table.vision.search import Search


def _with_face(new: list[DetectedCard], face: DetectedCard) -> list[DetectedCard]:
    """A face that was searched for joins the new corner that fits it. That is worth a question."""
    outline = face.outline
    assert outline
    if face.is_joker:  # the reading may have it too, and the surer view will do
        twins = [s for s in new if s.is_joker and distance(face, s) < limit.SAME_MIDDLE]
        surest = max([face, *twins], key=lambda seen: seen.odds.sum())
        return [*(seen for seen in new if not any(seen is twin for twin in twins)), surest]
    for seen in new:
        fitting = sum(misfit_of(index, outline) < 1 for index in seen.indices)
        if seen.indices and fitting >= min(2, len(seen.indices)):  # a third may be a buried card's
            doubted = seen.doubted or not seen.whole
            joined = replace(seen, outline=seen.outline or outline, doubted=doubted)
            return [joined if other is seen else other for other in new]
        if not seen.indices and distance(face, seen) < limit.ON_TOP_OF:
            return new
    return [*new, face]


def _needs_no_search(seen: DetectedCard) -> bool:
    if seen.outline is None:
        return False
    return seen.card is not None or (
        not seen.odds.any() and seen.outline.found > limit.PLAIN_OUTLINE
    )


class Follower:
    def __init__(self, reader: Reader, pile: Pile, arrivals: Arrivals, backdrop: Backdrop) -> None:
        self._pile, self._arrivals, self._backdrop = pile, arrivals, backdrop
        self._search = Search(reader, pile, backdrop)

    def expected_corners(self, t: float) -> list[Index]:
        """Those of the new cards that were just seen, and the far one of each that showed one."""
        corners, pattern = [], self._pile.pattern
        for arrival in self._arrivals.all:
            seen = arrival.seen
            likely = seen.card or (seen.outline and seen.odds.max() > limit.LIKELY and seen.best)
            if t - arrival.last < limit.JUST_SEEN and likely and likely not in self._pile.flipped:
                corners += seen.indices
                if len(seen.indices) == 1 and pattern:
                    corners += opposite_places(seen.indices[0], pattern)
        return corners

    def follow(self, t: float, frame: np.ndarray, reading: Reading, *, still: bool) -> None:
        """`still` says that nothing has moved since the frame before."""
        self._pile.in_place = []
        views = (self._believed(self._pile.without_old_corner(seen)) for seen in reading.seen)
        new = []
        for seen in views:
            if self._is_another_face(frame, seen):
                new.append(seen)
            elif counted := self._counted_as(frame, seen):
                self._pile.keep_in_place(counted, seen)
            elif self._is_new(frame, seen):
                new.append(seen)
        self._search.look_again_if(still=still)
        if not any(map(_needs_no_search, new)):
            found = self._search.new_face(frame, reading)
            face = self._believed(found) if found else None
            if face and (counted := self._counted_as(frame, face)):
                self._pile.keep_in_place(counted, face)
            elif face and self._is_new(frame, face):
                new = _with_face(new, face)
        self._search.passed(frame)
        covered = still and any(self._covers_the_top(a, frame) for a in self._arrivals.all)
        if still and not covered and self._was_only_pushed(frame, new):
            self._backdrop.settle(frame)
            new = [seen for seen in new if seen.indices]
        for seen in new:
            self._arrivals.follow(t, frame, self._trusted(seen))
        for arrival in self._arrivals.all if still and not any(s.whole for s in new) else ():
            if self._is_overlooked(t, frame, arrival):
                arrival.add(t, frame, arrival.views[-1])
        clear = still and not any(seen.whole for seen in new)
        self._arrivals.all = [
            a
            for a in self._arrivals.all
            if t - a.last < limit.STILL_FOR or not self._was_a_hand(a, frame, clear)
        ]

    def _believed(self, seen: DetectedCard) -> DetectedCard:
        """As an unread face, if the cards so far speak against the way it was read.

        A picture with no word stands out as a joker only among cards with one kind of index. With
        no indices to measure a card by, a court's frame may pass for its edge, and its suits for a 2.
        """
        resized = self._pile.at_the_decks_size(seen)
        wordless = seen.is_joker and seen.support is not Support.ITS_WORD
        if resized and not seen.is_joker:
            return seen.unread(resized)
        if wordless and not self._pile.is_indexed_alike:
            return seen.unread(resized or seen.outline)
        return seen

    def _is_overlooked(self, t: float, frame: np.ndarray, arrival: Arrival) -> bool:
        """Whether a card that lay on top is there still, though this reading has lost it."""
        seen, top = arrival.views[-1], self._pile.top_view
        if not (
            (arrival.on_top or arrival.lay)
            and seen.outline
            and 0 < t - arrival.last < limit.JUST_SEEN
        ):
            return False
        if top and top.outline and distance(top, seen) < limit.SAME_PILE:
            return self._covers_the_top(arrival, frame)
        return motion.was_there(replace(seen, indices=[]), frame, arrival.last_frame)

    def _covers_the_top(self, arrival: Arrival, frame: np.ndarray) -> bool:
        """Whether it lies as it lay, and the top card's picture is gone, though its corners show."""
        top = self._pile.top
        if not (arrival.lay and top and top.seen.outline) or arrival.seen.indices:
            return False
        outline, before = arrival.lay
        unchanged = motion.was_there(DetectedCard(arrival.seen.odds, [], outline), frame, before)
        return unchanged and not top.looks_like(top.seen.outline.cut(frame))

    def _was_only_pushed(self, frame: np.ndarray, new: list[DetectedCard]) -> bool:
        """Whether the top card has moved and still shows. The cards under it then look new."""
        top = self._pile.top_view
        if not (top and top.card and top.whole and len(top.indices) > 1):
            return False
        if not top.outline and any(s.outline and s.outline.found > limit.FIRM_OUTLINE for s in new):
            return False  # a card lies across it
        named = {seen.best for seen in new if seen.best and (seen.whole or seen.card)}
        return named <= self._pile.flipped and not self._backdrop.shows(top, frame)

    def _was_a_hand(self, arrival: Arrival, frame: np.ndarray, clear: bool) -> bool:
        """Fingers on a card can pass for another card, until the first shows again."""
        seen, top = arrival.seen, self._pile.top_view
        if (
            seen.outline is None
            or (seen.indices and seen.card)
            or self._lay_across_the_top(arrival)
        ):
            return False
        if clear and top and self._is_plainly_the_top(top, frame):
            near = distance(top, seen) < limit.SAME_PILE
            return near and not self._covers_the_top(arrival, frame)
        if seen.indices or self._backdrop.has_new_ink(seen.outline, frame):
            return False
        # The card that covers a face may have its pips where the counted one had.
        rested = arrival.lay and arrival.on_top
        return not rested or self._shows(self._pile.top, seen.outline, frame)

    def _lay_across_the_top(self, arrival: Arrival) -> bool:
        """With a plain outline of its own, which fingers lack. It may have been taken off since."""
        top, outline = self._pile.top, arrival.lay[0] if arrival.lay else None
        if not (arrival.on_top and outline and top and top.portrait and top.seen.outline):
            return False
        own = outline.found > limit.PLAIN_OUTLINE and not outline.lies_as(top.seen.outline)
        return own and share_nothing(top.portrait, arrival.portraits[0])

    def _is_plainly_the_top(self, view: DetectedCard, frame: np.ndarray) -> bool:
        top = self._pile.top
        if view.outline is None or top is None:
            return False
        if view.is_joker or len(view.indices) > 1:
            return True
        return top.has_the_face(frame, view.outline)

    def _shows(self, counted: Counted | None, outline: Outline, frame: np.ndarray) -> bool:
        """Whether the face within the outline is that card's, or was there when it was counted."""
        face, known = face_picture(frame, outline), counted and counted.portrait
        return bool(known and is_the_same(known, face)) or self._backdrop.had_the_face(
            outline, face
        )

    def _is_another_face(self, frame: np.ndarray, seen: DetectedCard) -> bool:
        if seen.outline is None or (seen.indices and seen.best):
            return False
        face = face_picture(frame, seen.outline)
        another = self._pile.has_another_face(seen, face)
        return another and not self._backdrop.had_the_face(seen.outline, face)

    def _counted_as(self, frame: np.ndarray, seen: DetectedCard) -> Counted | None:
        """The counted card that this is, in its place."""
        counted = self._pile.showing(seen)
        return counted if counted and self._is_still(counted, seen, frame) else None

    def _trusted(self, seen: DetectedCard) -> DetectedCard:
        """Less evidence will do for a joker that is known to be new."""
        certain = seen.is_joker and self._backdrop and seen.odds.sum() > limit.CERTAIN_JOKER
        return replace(seen, doubted=False) if certain else seen

    def _is_new(self, frame: np.ndarray, seen: DetectedCard) -> bool:
        if self._is_read_late(seen, frame):
            return False
        evident = seen.plain_to_see or self._is_other_joker(seen, frame)
        if not evident and (self._pile.is_half_covered(seen) or self._backdrop.shows(seen, frame)):
            return False
        seen = self._trusted(seen)
        faint = (
            seen.doubted
            and not seen.indices
            and seen.outline
            and seen.outline.found < limit.FIRM_OUTLINE
        )
        return not (faint and self._pile.last_outline)  # on a pile, a search finds a real one

    def _is_still(self, counted: Counted, seen: DetectedCard, frame: np.ndarray) -> bool:
        """Whether it is that card, and no other in its place. Without a name, the picture says."""
        on_top = counted is self._pile.top
        whole = seen.outline if len(seen.indices) > 1 else None
        if whole and not on_top and not self._backdrop.shows(seen, frame):
            return self._is_laid_bare(counted, seen, whole, frame)
        if seen.indices and (counted.is_named_as_read or not seen.outline):
            return True
        return (
            self._is_its_best_guess(counted, seen, frame)
            or self._backdrop.shows(replace(seen, indices=[]), frame)
            or (on_top and counted.has_the_face(frame, seen.outline))
        )

    def _is_laid_bare(
        self, counted: Counted, seen: DetectedCard, outline: Outline, frame: np.ndarray
    ) -> bool:
        """Whether it is that buried card, and no other that reads like it."""
        if counted.portrait and seen.card not in (None, *self._pile.flipped):
            return counted.has_the_face(frame, outline)
        named_so = seen.card and seen.card == counted.card
        if named_so or drift(counted.seen, seen) < limit.SAME_PLACE / 2:
            return not counted.is_unlike(outline.cut(frame))
        return counted.looks_like(outline.cut(frame))

    def _is_its_best_guess(self, counted: Counted, seen: DetectedCard, frame: np.ndarray) -> bool:
        """Whether it has that card's likeliest name, and its picture: two may pass for one joker."""
        if not (seen.card and seen.card == counted.seen.best and counted.seen.whole):
            return False
        if seen.outline is None:
            return True
        if counted.resembles(seen.outline.cut(frame)):
            return True
        on_top = counted.portrait if counted is self._pile.top else None  # a finger may lie on it
        return bool(on_top and not share_nothing(on_top, face_picture(frame, seen.outline)))

    def _is_read_late(self, seen: DetectedCard, frame: np.ndarray) -> bool:
        """A change of light may bring out the corners of a card that was counted without them."""
        if not (seen.outline and seen.indices):
            return False
        return any(
            distance(counted.seen, seen) < limit.SAME_MIDDLE
            and self._shows(counted, seen.outline, frame)
            for counted in self._pile.counted[-limit.LATEST_CARDS :]
            if not (counted.seen.indices or counted.gone)
        )

    def _is_other_joker(self, seen: DetectedCard, frame: np.ndarray) -> bool:
        """A deck's jokers may be one drawing in two inks, and one may land just where the other did."""
        if not (seen.is_joker and seen.card and seen.outline):
            return False
        return any(
            counted.is_recoloured_as(seen.outline.cut(frame), buried=counted is not self._pile.top)
            for counted in self._pile.counted[-limit.LATEST_CARDS :]
            if counted.card in JOKERS and counted.card != seen.card
        )
