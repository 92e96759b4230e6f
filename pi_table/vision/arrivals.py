"""Cards that are in view and not counted yet, followed from reading to reading."""

from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from engine.deck.cards import DECK, Card
from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.likeness import FacePicture, face_picture, is_another, share_nothing
from pi_table.vision.networks import Outline
from pi_table.vision.pile import alike, distance, drift
from pi_table.vision.reading import DetectedCard, odds_of
from pi_table.vision.thresholds import STILL_FOR as STILL_FOR


@dataclass(eq=False)
class Arrival:
    seen: DetectedCard  # the best view of it in this place
    frame: np.ndarray
    first: float  # when it was first seen anywhere
    since: float  # when it was first seen where it is now
    last: float
    views: list[DetectedCard]  # the latest, in this place

    on_top: bool = False  # it kept being seen with an outline; once may be a passing card's
    passed_over: bool = False  # it lay on a calm table, and was judged to be no flip
    latest: np.ndarray | None = None  # the frame of the last view
    lay: tuple[Outline, np.ndarray] | None = None  # its last view at rest, while it had no name
    clearest: list[FacePicture] = field(default_factory=list)  # where its corners do not name it
    rests_since: float = np.inf  # when `lay` was first seen
    pictures: int = 1  # that it was seen in. A slow camera gives each one many times.
    uncovered: np.ndarray | None = None  # the last frame in which its outline was firm
    was_new: bool = False  # its drawing was, when the card under it was counted late
    landed_in: np.ndarray | None = None  # the first frame by which it had lain still
    next_to_frame: np.ndarray | None = None  # in time, to tell what was moving in `frame`
    slid_in: bool = False  # its name was read elsewhere just before, as no buried corner's is

    @property
    def mean_odds(self) -> np.ndarray:
        """The best view counts for half, and views with fewer corners not at all."""
        corners = min(2, len(self.seen.indices))
        peers = [
            view.odds for view in self.views if len(view.indices) >= corners and view.odds.any()
        ]
        if not corners and len(peers) < len(self.views) / 3:  # only once or twice like a joker
            return np.zeros_like(self.seen.odds)
        return np.asarray((np.mean(peers or [self.seen.odds], axis=0) + self.seen.odds) / 2)

    @property
    def corner_odds(self) -> list[np.ndarray]:
        """What each corner said by itself, in each view."""
        return [odds_of([index]) for view in (self.seen, *self.views) for index in view.indices]

    @property
    def dwell(self) -> float:
        return self.last - self.since + 1e-3

    @property
    def last_frame(self) -> np.ndarray:
        return self.frame if self.latest is None else self.latest

    @property
    def picture(self) -> np.ndarray:
        return self.lay[1] if self.lay and not self.seen.card else self.frame

    @property
    def portraits(self) -> list[FacePicture]:
        """Its straightened pictures, the clearest first."""
        outline = self.seen.outline
        best = [face_picture(self.frame, outline, self.next_to_frame)] if outline else []
        return _clearest(self.clearest + best)

    @property
    def rested(self) -> bool:
        """It lay still on top, as its picture or its corners vouch."""
        return self.on_top and bool(self.lay or (self.seen.card and self.seen.indices))

    def is_remembered(self, t: float) -> bool:
        longest = limit.RESTED_REMEMBERED_FOR if self.rested else limit.REMEMBERED_FOR
        return t - self.last < longest

    def wavers(self, card: Card) -> bool:
        """Whether one of the last three views with a corner was clearly of another card."""
        cornered = [view for view in self.views if view.indices]
        return any(
            view.odds[DECK.index(card)] < limit.RULED_OUT
            for view in cornered[-limit.LATEST_VIEWS :]
        )

    def shows_as(self, t: float, frame: np.ndarray, seen: DetectedCard) -> bool:
        """A face with no index could be any card, so its picture must be the same too."""
        if drift(self.seen, seen) >= (limit.SAME_PLACE if seen.indices else limit.OUTLINE_WANDERS):
            return False
        if seen.indices and self.seen.indices:
            return not _slid(self.seen, seen)
        if self._may_be_sliding(seen) and t - self.last < limit.IN_PASSING:
            return True
        outline, before = self.lay or (self.seen.outline, self.frame)
        assert outline
        # Two cards' pips can overlap a good deal, so less will do for one that lies another way.
        turned = seen.outline and abs(np.sin(seen.outline.angle - outline.angle)) > limit.TURNED
        needed = limit.AT_REST if turned and self.lay else limit.ANOTHER_DRAWING
        return motion.new_ink(outline, frame, [before]) < needed

    def _may_be_sliding(self, seen: DetectedCard) -> bool:
        """Or under the hand that brought it. With no corner, only its picture shows it at rest."""
        at_rest = self.lay or (self.on_top and self.seen.card)
        return not (at_rest or seen.indices or self.seen.indices)

    def reads_otherwise(self, frame: np.ndarray, seen: DetectedCard) -> bool:
        """Whether its very corners, unchanged, were given another name this time."""
        there = seen.indices and self.seen.indices and drift(self.seen, seen) < limit.SAME_PLACE
        return bool(
            there and not _slid(self.seen, seen) and motion.was_there(seen, frame, self.frame)
        )

    def had_the_corners_of(self, frame: np.ndarray, seen: DetectedCard) -> bool:
        """Whether the view has its outline, and other corners that showed when it first lay there."""
        if not (self.seen.outline and seen.outline and seen.indices):
            return False
        before = self.last_frame if self.landed_in is None else self.landed_in
        there = distance(self.seen, seen) < limit.SAME_MIDDLE
        return there and motion.was_there(seen, frame, before)

    def has_the_corner(self, frame: np.ndarray, seen: DetectedCard) -> bool:
        """Whether the view is one of its own two corners, read apart from the other."""
        lone = self.on_top and len(self.seen.indices) > 1 and not seen.whole
        return lone and self.reads_otherwise(frame, seen)

    def may_have_moved_to(self, t: float, seen: DetectedCard) -> bool:
        """One that lay on top and was then covered is another card, which reads the same."""
        covered = self.on_top and t - self.last > limit.JUST_SEEN
        return bool(seen.whole and seen.best and self.seen.best == seen.best and not covered)

    def was_just_elsewhere(self, t: float, seen: DetectedCard) -> bool:
        same = seen.card and self.seen.card == seen.card and t - self.last < limit.IN_PASSING
        return bool(same and drift(self.seen, seen) > limit.NEAR_ITS_PLACE)

    def dates(self, seen: DetectedCard) -> bool:
        """Whether it was that card on its way: no stray mark, nor a face that passed for a joker."""
        stray = not self.seen.whole and self.seen.odds.max() <= limit.LIKELY
        return not (stray or (seen.is_joker and self.lay))

    def gives_way_to(self, seen: DetectedCard) -> bool:
        """Not if it lay on top, which one stray view must not undo. Any joker's view may be stray."""
        return not (self.on_top or seen.is_joker)

    def is_read_twice_as(self, other: "Arrival") -> bool:
        """Whether both show uncovered in one place at once, or by turns, which two cards cannot."""
        one, two = self.views[-1], other.views[-1]
        if distance(one, two) >= limit.SAME_MIDDLE:
            return False
        if self.last != other.last:
            by_turns = max(self.since, other.since) < min(self.last, other.last)
            return by_turns and self.seen.is_inferred and other.seen.is_inferred
        together = self.since == other.since and one.whole and two.whole
        return together or bool(one.outline and two.outline and not (one.card and two.card))

    def lay_otherwise_than(self, other: "Arrival") -> bool:
        """Whether two faces, which read alike, each lay on top with its own picture."""
        uncovered = self.on_top and (other.on_top or other.seen.plain_to_see)
        if not (uncovered and self.portraits and other.portraits):
            return False
        pictures = self.portraits[0], other.portraits[0]
        if self.seen.card or other.seen.card or not (self.lay and other.lay):
            gap = max(self.since - other.last, other.since - self.last)
            return gap > limit.JUST_SEEN and share_nothing(*pictures)
        moved = not self.lay[0].lies_as(other.lay[0])
        return share_nothing(*pictures) or (moved and is_another(*pictures))

    def add(self, t: float, frame: np.ndarray, seen: DetectedCard) -> None:
        """Take another view of it, in the same place."""
        if seen.outline and not seen.card and self._lies_at_rest(t, frame, seen.outline, seen):
            self.lay, self.rests_since = (seen.outline, frame), min(self.rests_since, self.last)
        if seen.outline and not seen.plain_to_see:
            picture = face_picture(frame, seen.outline, self.last_frame)
            self.clearest = _clearest([*self.clearest, picture])
        if seen.outline and seen.outline.found > limit.FIRM_OUTLINE:
            self.uncovered = frame
        self.pictures += frame is not self.last_frame
        if self._is_the_best_view(seen):
            self.seen, self.frame, self.next_to_frame = seen, frame, self.last_frame
        elif self.next_to_frame is None:
            self.next_to_frame = frame
        self.last, self.latest, self.views = t, frame, [*self.views, seen][-limit.MOST_VIEWS :]
        if self.landed_in is None and self.dwell > STILL_FOR:
            self.landed_in = frame
        self.on_top |= self._keeps_its_outline
        if self.on_top and self.lay and self.seen.outline is None:  # its other views have one
            self.seen = replace(self.seen, outline=self.lay[0])

    def _is_the_best_view(self, seen: DetectedCard) -> bool:
        """Hiding one of two corners that disagree makes a view surer, and no better."""
        best_was_in_the_air = self._may_be_sliding(seen) and distance(self.seen, seen) > limit.SLID
        lay_with_both = self.on_top and self.seen.outline and len(self.seen.indices) > 1
        hides_a_corner = lay_with_both and len(seen.indices) == 1
        return best_was_in_the_air or (not hides_a_corner and _quality(seen) >= _quality(self.seen))

    def _lies_at_rest(
        self, t: float, frame: np.ndarray, outline: Outline, seen: DetectedCard
    ) -> bool:
        """Its drawing is the last view's. An unread face may be found only twice, so two will do."""
        unread = not (seen.odds.any() or self.seen.odds.any())
        settled = t - self.since > STILL_FOR or (unread and frame is not self.last_frame)
        return settled and motion.new_ink(outline, frame, [self.last_frame]) < limit.AT_REST

    @property
    def _keeps_its_outline(self) -> bool:
        """In most views, and for a while. With no corner to bear it out, it takes one view more."""
        fewest = 2 if self.views[-1].indices else 3
        needed = max(fewest, len(self.views) * limit.MOSTLY_OUTLINED)
        return sum(map(_uncovered, self.views)) >= needed and self.dwell > limit.OUTLINED_FOR


def _clearest(pictures: list[FacePicture]) -> list[FacePicture]:
    return sorted(pictures, key=lambda picture: picture.flaws)[:2]


def _slid(before: DetectedCard, now: DetectedCard) -> bool:
    """A card in the air may be grouped with a corner on the pile, and only that one lies still."""
    if not (before.outline and now.outline) or min(len(before.indices), len(now.indices)) < 2:
        return False
    if len(now.indices) > 2 and distance(now, before) > limit.ON_TOP_OF:
        return True  # with a card's own two, it may be grouped with two on the pile
    drifts = [drift(before, replace(now, indices=[index])) for index in now.indices]
    still = [gap for gap in drifts if gap < limit.NEAR_ITS_PLACE]
    return len(still) < 2 and distance(now, before) > limit.SLID


def _quality(seen: DetectedCard) -> tuple[bool, bool, bool, bool, float]:
    """Two corners that agree outweigh an outline, which the card underneath may claim.

    An outline with no corner outweighs one with a stray mark for a corner.
    """
    agreed, outlined = len(seen.indices) > 1 and seen.card is not None, seen.outline is not None
    odds = float(seen.odds.max())
    stray = len(seen.indices) == 1 and seen.doubted and odds < limit.LIKELY
    return seen.whole, not seen.doubted, agreed, outlined, -1 if stray else odds


def _uncovered(seen: DetectedCard) -> bool:
    """A card that is partly covered still gets a faint outline, and its cut corner may misread."""
    return seen.outline is not None and (
        len(seen.indices) != 1 or seen.outline.found > limit.UNCOVERED_OUTLINE
    )


class Arrivals:
    def __init__(self) -> None:
        self.all: list[Arrival] = []

    def follow(self, t: float, frame: np.ndarray, seen: DetectedCard) -> None:
        """Add a view to the arrival that lies there, or begin another with it."""
        recent = [a for a in self.all if a.last < t and t - a.last < limit.REMEMBERED_FOR]
        named_alike = [a for a in recent if _same(a.seen, seen)]
        lying_there = chain(
            (a for a in recent if a.on_top and a.had_the_corners_of(frame, seen)),
            (a for a in named_alike if a.shows_as(t, frame, seen)),
            (a for a in recent if a.reads_otherwise(frame, seen)),
            (a for a in recent if a.had_the_corners_of(frame, seen)),
        )
        if here := next(lying_there, None):
            here.add(t, frame, seen)
            return
        if any(a.has_the_corner(frame, seen) for a in self.seen_at(t)):
            return
        on_its_way = [a for a in named_alike if a.may_have_moved_to(t, seen)]
        first = min((a.first for a in on_its_way if a.dates(seen)), default=t)
        left = [a for a in on_its_way if a.gives_way_to(seen)]
        kept = [a for a in self.all if a not in left and a.is_remembered(t)]
        arrival = Arrival(seen, frame, first, t, t, [seen])
        arrival.slid_in = any(a.was_just_elsewhere(t, seen) for a in named_alike)
        self.all = [*kept, arrival][-limit.MOST_ARRIVALS :]

    def forget_glimpses(self, *, before: float) -> None:
        """Those that were gone by then. One that lay for a while may be a card that was taken off."""
        self.all = [a for a in self.all if a.last >= before or a.dwell >= limit.UNREAD_FOR]

    def seen_at(self, t: float) -> list[Arrival]:
        return [arrival for arrival in self.all if arrival.last == t]

    def hidden_at(self, t: float) -> list[Arrival]:
        """The faces that lay on top, and were covered before they could be judged."""
        waiting = (a for a in self.all if a.rested and not a.passed_over)
        return [a for a in waiting if t - a.last > limit.JUST_SEEN and a.is_remembered(t)]


def _same(one: DetectedCard, other: DetectedCard) -> bool:
    """The colour of a joker may waver from frame to frame."""
    return (one.is_joker and other.is_joker) or alike(one, other)
