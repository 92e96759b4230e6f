"""Counts the cards that land by the picture's change alone, as a check on the reader.

From one rest of the pile to the next, a card that lands changes the picture within a card's outline
and nowhere else. So does one that is nudged or taken off, but that leaves a picture seen before.
"""

import logging
from dataclasses import replace

import numpy as np

from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrival
from pi_table.vision.footprints import Footprint
from pi_table.vision.networks import Outline
from pi_table.vision.past_rests import PastRests
from pi_table.vision.pile import Pile
from pi_table.vision.reader import Reader
from pi_table.vision.recognising import Surroundings
from pi_table.vision.rests import Rest, Rests
from pi_table.vision.stills import Still

log = logging.getLogger(__name__)


def _likeness(flip: Arrival, outline: Outline, frame: np.ndarray) -> float:
    """Of the flip's pictures to this frame, within the outline."""
    return max(motion.likeness_within(outline, frame, p) for p in (flip.frame, flip.last_frame))


def _lies_there(flip: Arrival, rest: Rest, top: Outline) -> bool:
    at_once = rest.since - flip.last < limit.JUST_SEEN
    return at_once or _likeness(flip, flip.seen.outline or top, rest.frames[1]) > limit.UNLIKE


def _is_its_landing(flip: Arrival, face: Arrival) -> bool:
    """Whether it lay there at that rest, or has that picture and was moved before it counted."""
    outline = face.seen.outline
    assert outline
    needed = limit.SIMILAR if outline.edged else limit.UNLIKE  # fingers may have lain on it
    if flip.since <= face.last and _likeness(flip, outline, face.frame) > needed:
        return True
    there = Surroundings(Still(flip.last_frame), flip.seen.outline or outline)
    return there.show([Still(face.frame).cut(outline)])


class Landings:
    def __init__(self, reader: Reader, pile: Pile) -> None:
        self.uncounted: list[Arrival] = []  # faces that landed, and that no flip accounts for yet
        self.nothing_new_at = -np.inf  # when the latest rest began that showed a known picture
        self.rests, self._past = Rests(), PastRests()
        self._reader, self._pile = reader, pile
        self._last_flip: Arrival | None = None  # until its landing is found

    def see(self, t: float, frame: np.ndarray, moved: np.ndarray) -> None:
        """Take the next frame, and the points of its thumbnail that have moved."""
        top = self._pile.top_outline
        rest = self.rests.see(t, frame, moved, top)
        if rest and top:
            reason = self._judge(rest, Still(*rest.frames), top)
            log.debug("%.2f s, at rest: %s", rest.last, reason)
        elif rest:
            self._past.cloth = Still(*rest.frames)

    def _judge(self, rest: Rest, still: Still, top: Outline) -> str:
        """Note what has happened to the pile since the rests before, and say what it was."""
        past, changes = self._past, self._past.changes_to(still, top)
        card = next((change for change in changes or () if change.is_a_cards), None)
        if changes is None:
            reason = "the pile is as it was"
        elif self._last_flip and card and card.lies_within(limit.ON_TOP_OF, top):
            past.land(still, card)
            self._last_flip = None
            return "the last flip has landed"
        elif self._last_flip and _lies_there(self._last_flip, rest, top):
            reason = "the last flip lies there, and more has changed"
        elif view := self._uncovered_top(rest, card):
            past.know(still.cut(view))
            reason = "the reader sees the top card"
        elif past.show_a_known_picture(still, card, top):
            if self.uncounted and past.had_fingers_on_an_older_face(still):
                self.uncounted.pop()
            reason, self.nothing_new_at = "a known picture has moved, or is laid bare", rest.since
        elif card is None:
            return "the change is no card's"
        elif past.show_the_cloth(still, card.outline):
            reason = "a card was taken off the cloth"
        elif self._is_only_fingers(still, card):
            reason = "fingers have come or gone"
        elif face := self._face_of(rest, card):
            past.land(still, card)
            self.uncounted.append(face)
            return "a face has landed"
        else:
            reason = "what has landed is no face"
        if not rest.is_a_lull:  # which has too much in motion to measure later changes against
            past.keep(still)
        return reason

    def _uncovered_top(self, rest: Rest, card: Footprint | None) -> Outline | None:
        """Its outline, if it is known beyond doubt, and no card has plainly landed beside it."""
        view = self._pile.top_view
        if not (view and view.outline and self._pile.is_plainly_on_top(view, rest.frames[1])):
            return None
        plain = card and card.is_untouched and card.edged > limit.MOSTLY_EDGED
        beside = card and not card.lies_within(limit.ON_TOP_OF, view.outline)
        return None if plain and beside else view.outline

    def _is_only_fingers(self, still: Still, card: Footprint) -> bool:
        """The change lacks a card's edges, and most of the last face still shows."""
        return (
            card.edged < limit.HALF_EDGED
            and self._past.likeness_to_the_last_face(still) > limit.ROUGHLY_THE_SAME
        )

    def _face_of(self, rest: Rest, card: Footprint) -> Arrival | None:
        (before, frame), outline = rest.frames, replace(card.outline, edged=card.is_untouched)
        face = self._reader.unread_face(frame, outline, back=self._pile.odds_for_a_back)
        if face is None:
            return None
        times = rest.since, rest.since, rest.last
        return Arrival(face, frame, *times, [face], on_top=True, next_to_frame=before)

    def account_for(self, flips: list[Arrival]) -> None:
        """Each flip stands for one landing. The last may be counted before its rest is judged."""
        *earlier, last = flips
        self._last_flip = None if self._strike_off(last) else last
        for flip in reversed(earlier):
            if not self._strike_off(flip):
                self.uncounted = self.uncounted[:-1]
        for flip in flips:
            if flip.seen.outline:
                self._past.know(Still(flip.frame).cut(flip.seen.outline))

    def withdraw(self, flip: Arrival) -> None:
        """The last flip was an old card after all, so it stands for no landing that is to come."""
        if flip is self._last_flip:
            self._last_flip = None
            if flip.seen.outline:
                self._past.forget_the_last_face()

    def _strike_off(self, flip: Arrival) -> bool:
        own = next((face for face in self.uncounted[::-1] if _is_its_landing(flip, face)), None)
        self.uncounted = [face for face in self.uncounted if face is not own]
        return own is not None

    def take(self, *, before: float) -> list[Arrival]:
        """Give up waiting for the reader to count the faces that landed before then."""
        taken = [face for face in self.uncounted if face.since < before]
        self.uncounted = self.uncounted[len(taken) :]
        return taken
