"""Cards that are in view and not counted yet, followed from reading to reading."""

from dataclasses import dataclass

import numpy as np

from pi_table.vision.pile import alike, drift
from pi_table.vision.seen import SeenCard

_MEMORY = 2.5  # seconds until a card that was only glimpsed is forgotten


@dataclass(eq=False)
class Arrival:
    seen: SeenCard  # the best view of it in this place
    frame: np.ndarray
    first: float  # when it was first seen anywhere
    since: float  # when it was first seen where it is now
    last: float
    views: list[SeenCard]  # the latest, in this place

    on_top: bool = False  # it kept being seen with an outline; once may be a passing card's
    passed_over: bool = False  # it lay on a calm table, and was judged to be no flip

    @property
    def mean_odds(self) -> np.ndarray:
        """The best view counts for half, and views with fewer corners not at all."""
        corners = min(2, len(self.seen.indices))
        peers = [
            view.odds for view in self.views if len(view.indices) >= corners and view.odds.any()
        ]
        return np.asarray((np.mean(peers or [self.seen.odds], axis=0) + self.seen.odds) / 2)

    @property
    def dwell(self) -> float:
        return self.last - self.since + 1e-3


def _quality(seen: SeenCard) -> tuple[bool, bool, bool, bool, float]:
    """Two corners that agree outweigh an outline, which the card underneath may claim."""
    agreed, outlined = len(seen.indices) > 1 and seen.card is not None, seen.outline is not None
    return seen.whole, not seen.doubted, agreed, outlined, float(seen.odds.max())


def _uncovered(seen: SeenCard) -> bool:
    """A card that is partly covered still gets a faint outline, and its cut corner may misread."""
    return seen.outline is not None and (len(seen.indices) != 1 or seen.outline.found > 0.45)


class Arrivals:
    def __init__(self) -> None:
        self.all: list[Arrival] = []

    def follow(self, t: float, frame: np.ndarray, seen: SeenCard) -> None:
        earlier = [
            a for a in self.all if a.last < t and t - a.last < _MEMORY and _same(a.seen, seen)
        ]
        reach = 0.3 if seen.indices else 1.0
        if here := next((a for a in earlier if drift(a.seen, seen) < reach), None):
            here.last, here.views = t, [*here.views[-5:], seen]
            outlined = sum(map(_uncovered, here.views))
            fewest = 2 if seen.indices else 3
            here.on_top |= outlined >= max(fewest, len(here.views) * 0.6) and here.dwell > 0.19
            if _quality(seen) >= _quality(here.seen):
                here.seen, here.frame = seen, frame
            return
        on_its_way = [a for a in earlier if seen.whole and seen.best and a.seen.best == seen.best]
        first = min((a.first for a in on_its_way), default=t)
        # A joker's place is less sure than an index's, so a stray view must not wipe out good ones.
        left = [] if seen.is_joker else on_its_way
        kept = [a for a in self.all if a not in left and t - a.last < _MEMORY]
        self.all = [*kept[-59:], Arrival(seen, frame, first, t, t, [seen])]

    def gone_from(self, t: float, card: SeenCard) -> list[Arrival]:
        """Those with no index that were seen over a card a while ago, and not since."""
        return [
            a
            for a in self.all
            if not a.seen.indices
            and t - a.last > 0.25
            and np.hypot(*(a.seen.centre - card.centre)) < card.height
        ]

    def seen_at(self, t: float) -> list[Arrival]:
        return [arrival for arrival in self.all if arrival.last == t]


def _same(one: SeenCard, other: SeenCard) -> bool:
    """The colour of a joker may waver from frame to frame."""
    return (one.is_joker and other.is_joker) or alike(one, other)
