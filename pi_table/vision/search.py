"""Looks for a new card where the pile has changed, for when the reading does not say how.

The finder may overlook a card's corners, or give its outline to the corners that show under it.
"""

import numpy as np

from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.networks import Outline
from pi_table.vision.pile import Counted, Pile
from pi_table.vision.reader import Reader
from pi_table.vision.reading import ODDS_SIZE, DetectedCard, Reading


def _is_counted(face: Outline, frame: np.ndarray, pile: Pile) -> bool:
    """Whether it is that of a counted card which shows a corner, under a hand or laid bare."""

    def is_its_own(counted: Counted, seen: DetectedCard) -> bool:
        reach, both = seen.reach_on(face), len(seen.indices) > 1 and seen.whole
        # Nothing shows through a card, but its edge is found only roughly.
        inside = reach < (limit.BOTH_CORNERS_WITHIN if both else limit.CORNER_WITHIN)
        inside &= both or counted is pile.top
        return inside or (reach < limit.CORNER_AT_THE_EDGE and counted.looks_like(face.cut(frame)))

    return any(is_its_own(counted, seen) for counted, seen in pile.in_place if seen.indices)


class Search:
    def __init__(self, reader: Reader, pile: Pile, backdrop: Backdrop) -> None:
        self._reader, self._pile, self._backdrop = reader, pile, backdrop
        self._before: np.ndarray | None = None
        self._in_vain: np.ndarray | None = None  # the latest frame that was searched so
        self._was_still = False

    def look_again_if(self, *, still: bool) -> None:
        """What a hand spoilt the search for may be found once it has gone."""
        if still and not self._was_still:
            self._in_vain = None
        self._was_still = still

    def passed(self, frame: np.ndarray) -> None:
        self._before = frame

    def new_face(self, frame: np.ndarray, reading: Reading | None = None) -> DetectedCard | None:
        """A joker or an unreadable face, as large as the cards before it."""
        top, like = self._pile.top, self._pile.last_outline
        if not (top and like and self._backdrop):
            return None
        if (
            self._in_vain is not None
            and motion.changed_share(frame, self._in_vain, like) < limit.UNCHANGED
        ):
            return None
        if (
            self._before is not None
            and motion.changed_share(frame, self._before, like) > limit.ASTIR
        ):
            return None
        spots = self._changed_spots(frame, like)
        for middle in spots:
            found = self._reader.search(frame, middle, like)
            if not (found and found.outline) or self._backdrop.shows(found, frame):
                continue
            if found.is_joker or not (top.gone or _is_counted(found.outline, frame, self._pile)):
                return found
        if spots and reading:
            face = self._new_shape(frame, like, reading) or self._new_top(frame, like, reading)
            if face:
                return face
        self._in_vain = frame
        return None

    def _new_shape(self, frame: np.ndarray, like: Outline, reading: Reading) -> DetectedCard | None:
        """A change of a card's size and shape, where the networks see no uncovered card."""
        outlines = [seen.outline for seen in reading.seen if seen.outline]
        tops = [outline for outline in outlines if outline.found > limit.FIRM_OUTLINE]
        if any(like.holds(top.centre, limit.SAME_PILE) for top in tops + reading.backs):
            return None
        outline = self._backdrop.changed_oblong(frame, like)
        if outline is None or _is_counted(outline, frame, self._pile):
            return None
        return self._reader.identify(frame, outline)

    def _new_top(self, frame: np.ndarray, like: Outline, reading: Reading) -> DetectedCard | None:
        """An outline round a new drawing, whatever the sorter or an old corner makes of it.

        A faint one may be a hand's, unless nothing has changed beyond it.
        """
        for outline in reading.outlines:
            plain = outline.found > limit.PLAIN_OUTLINE
            sized = limit.SAME_SIZE[0] < outline.height / like.height < limit.SAME_SIZE[1]
            if not (sized and (plain or self._backdrop.changed_only_within(outline, frame))):
                continue
            firm = (
                outline
                if plain
                else Outline(outline.centre, like.width, like.height, outline.angle, 1)
            )
            face = DetectedCard(np.zeros(ODDS_SIZE), outline=firm, doubted=True)
            if self._backdrop.shows(face, frame) or _is_counted(outline, frame, self._pile):
                continue
            faint_among_likes = not plain and self._pile.is_indexed_alike
            back = limit.LIKELY if faint_among_likes else self._pile.odds_for_a_back
            if self._reader.odds_of_a_back(frame, outline) < back:
                return face
        return None

    def _changed_spots(self, frame: np.ndarray, like: Outline) -> list[np.ndarray]:
        """Where a new card may lie: amid the new ink, or on a counted card whose face is gone."""
        middle = self._backdrop.changed_middle(frame, like)
        if middle is None:
            return []
        return [middle] + [
            seen.outline.centre
            for _counted, seen in self._pile.in_place
            if seen.outline
            and np.hypot(*(seen.outline.centre - middle)) > like.height * limit.SAME_MIDDLE
            and self._backdrop.has_new_ink(seen.outline, frame)
        ]
