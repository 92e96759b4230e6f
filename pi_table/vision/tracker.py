"""Turns frames into flips. The kiosk and `pi-table watch` share it.

A flip is a card that was not counted yet, lies where the picture has changed, and is found in
the same place by two readings. So stillness is judged card by card: a hand may already be
bringing the next one.

`following` sorts each reading into counted cards and arrivals, `evidence` and `rules` judge the
arrivals, and `counting` names the flips. Log `pi_table.vision.rules` at DEBUG for the reasons.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from engine.deck.cards import COLOUR_JOKER, Card
from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.arrivals import Arrivals
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.counting import FlipCounter
from pi_table.vision.decks import Decks
from pi_table.vision.detection import Cue, DetectedFlip
from pi_table.vision.following import Follower
from pi_table.vision.landings import Landings
from pi_table.vision.likeness import face_picture
from pi_table.vision.pile import Counted, Pile
from pi_table.vision.reader import Reader
from pi_table.vision.reading import Reading
from pi_table.vision.thresholds import CALM_FOR, RESTLESS
from pi_table.vision.thresholds import READ_EVERY as READ_EVERY
from pi_table.vision.thresholds import STILL_FOR as STILL_FOR


class Tracker:
    def __init__(self, reader: Reader, decks: Decks | None = None) -> None:
        self.decks = decks or Decks(None)
        self.reader, self.reading, self.cue = reader, Reading([]), Cue.READY
        self._frame: np.ndarray | None = None
        self._frame_before: np.ndarray | None = None
        self._thumb: np.ndarray | None = None
        self._read_at = self._moved_at = self._stirred_at = -np.inf
        self._frames_repeat = False  # as photos do, each of which is read only once
        self._backdrop = Backdrop()
        self.begin()

    def begin(self, flipped: Iterable[Card] = (), *, after_clearing: bool = False) -> None:
        """Start on a round. `after_clearing` first waits for a table with no face-up card."""
        self.waiting_for_clear, self.bare, self._resting = after_clearing, False, False
        self._pile, self._arrivals = Pile(flipped), Arrivals()
        self._backdrop = self._backdrop.for_next_round()
        self._follower = Follower(self.reader, self._pile, self._arrivals, self._backdrop)
        self._landings = Landings(self.reader, self._pile)
        self._counter = FlipCounter(
            self._pile, self._arrivals, self._backdrop, self.decks, self._landings
        )
        self._frame = self._thumb = None

    @property
    def flipped(self) -> set[Card]:
        return self._pile.flipped

    def agree(self, flipped: Iterable[Card], by_hand: Iterable[Card] = ()) -> None:
        """Take the table's word for what was flipped, after an answer or a correction."""
        agreed = set(flipped)
        if agreed != self._pile.flipped:
            self._pile.flipped, self._pile.asked_about = agreed, set()
        self._pile.unplaced.update(by_hand)

    def ignore_what_lies_there(self) -> None:
        self.waiting_for_clear = False
        for seen in self.reading.seen:
            self._pile.add(Counted(seen, None))
        if self._frame is not None:
            self._backdrop.settle(self._frame)

    @property
    def pace(self) -> float:
        """Seconds until another frame is worth fetching."""
        return READ_EVERY * 2 if self._resting else READ_EVERY

    def see(self, t: float, frame: np.ndarray) -> list[DetectedFlip]:
        """Take the next frame, whose time is `t` seconds, and give the flips that it settles."""
        if t - self._read_at < self.pace:
            return []
        self._look(t, frame)
        if self._resting:
            return []
        calm = t - self._moved_at >= CALM_FOR
        sightings = []
        if not self.waiting_for_clear:
            self._backdrop.open_with(frame)
            self._follower.follow(t, frame, self.reading, still=t > self._moved_at)
            sightings = self._counter.count(t, self.reading, calm=calm)
        self._take_stock(t, frame, calm, bool(sightings))
        self.cue = self._cue(t, frame, calm, bool(sightings))
        return sightings

    def _take_stock(self, t: float, frame: np.ndarray, calm: bool, counted: bool) -> None:
        """Note whether the table is bare, and whether all on it is accounted for."""
        whole = [arrival for arrival in self._arrivals.seen_at(t) if arrival.seen.whole]
        quiet = t - self._moved_at
        self._backdrop.pile_at = self._pile.last_outline or self._backdrop.pile_at
        faces = any(seen.card or (seen.whole and seen.indices) for seen in self.reading.seen)
        empty = calm and not (faces or counted or self._pile.in_place or self._top_shows(frame))
        hidden = empty and quiet < RESTLESS and self._backdrop.hides_the_cloth(frame)
        self.bare = empty and not hidden
        if self.bare:
            self._pile.swept()
            self.waiting_for_clear = False
        settled = quiet > CALM_FOR * 2 and not hidden and all(a.dwell >= CALM_FOR for a in whole)
        under_a_hand = [] if self.bare else self._arrivals.hidden_at(t)
        wait = CALM_FOR * 2 if settled and not under_a_hand else limit.LONGEST_WAIT
        self._resting = t - self._stirred_at > wait and not self._landings.uncounted
        if self._resting:  # whatever else did not ripen by now is no flip
            self._arrivals.all = under_a_hand
        if not counted:
            self._retake_the_top(frame)
        cloth = self.bare and not self._pile.counted and all(a.passed_over for a in whole)
        at_peace = self._resting or (settled and quiet > RESTLESS)
        if not counted and (cloth or (at_peace and not under_a_hand)):
            self._backdrop.settle(frame, bare=cloth)

    def _retake_the_top(self, frame: np.ndarray) -> None:
        """A card is counted before the hand has left it, and the next may come before any rest."""
        top, view = self._pile.top, self._pile.top_view
        if not (top and top.portrait and top.number is not None and view and view.outline):
            return
        unmoved = top.seen.outline and view.outline.lies_as(top.seen.outline)
        if not (self._resting or unmoved):
            return
        face = face_picture(frame, view.outline, self._frame_before)
        if self._resting or face.flaws < top.portrait.flaws:
            top.portrait = face
            self.decks.retake(top.number, face)

    def _top_shows(self, frame: np.ndarray) -> bool:
        """Whether the top card is in its place by its picture, for one that no network can see."""
        top = self._pile.top
        outline = top.seen.outline if top and not top.gone else None
        return bool(top and outline and top.looks_like(outline.cut(frame)))

    def watch(self, frames: Iterable[tuple[float, np.ndarray]]) -> Iterator[DetectedFlip]:
        """The flips of one round after another. A round is over when its pile is swept away."""
        for t, frame in frames:
            yield from self.see(t, frame)
            if self.bare and (COLOUR_JOKER in self.flipped or self._pile.named(COLOUR_JOKER)):
                self.begin()
                self.decks.begin()

    def _look(self, t: float, frame: np.ndarray) -> None:
        """Read again only if that could say something new."""
        unsettled, self._read_at = self._arrivals.seen_at(self._read_at), t
        if frame is self._frame:
            self._frames_repeat = True
            return
        thumb = motion.thumbnail(frame)
        moved = motion.moved_points(self._thumb, thumb)
        share = motion.share_of(moved)
        if not self.waiting_for_clear:
            self._landings.see(t, frame, moved)
        if share > limit.A_HAND:
            self._moved_at = t
        else:
            self._backdrop.lay_still(frame)
        if share:
            self._stirred_at, self._resting = t, False
        if not self._resting and (t - self._stirred_at < READ_EVERY * 1.5 or unsettled):
            self._frame_before, self._frame, self._thumb = self._frame, frame, thumb
            self.reading = self.reader.read(
                frame,
                like=self._pile.last_outline,
                expected=self._follower.expected_corners(t),
                at_rest=t > self._moved_at or self._frames_repeat,
            )
            if self._frames_repeat and share > limit.ANOTHER_SCENE and not self._shows_the_pile():
                self._pile.swept()

    def _shows_the_pile(self) -> bool:
        return any(self._pile.named(seen.best) for seen in self.reading.seen)

    def _cue(self, t: float, frame: np.ndarray, calm: bool, counted: bool) -> Cue:
        if self.waiting_for_clear:
            return Cue.CLEAR_THE_ZONE
        if calm:
            return motion.hindrance(frame, self.reading) or Cue.READY
        waiting = any(arrival.seen.whole for arrival in self._arrivals.seen_at(t))
        return Cue.READY if counted or (self.cue is Cue.READY and not waiting) else Cue.MOVING
