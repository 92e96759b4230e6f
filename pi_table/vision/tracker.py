"""Turns frames into flips. The kiosk and `pi-table watch` share it.

A flip is a card that was not counted yet, and that two readings find in the same place. So
stillness is judged card by card: a hand may already be bringing the next one.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from engine.roulette.cards import DECK, JOKERS, Card
from pi_table.vision import motion
from pi_table.vision.pile import Counted, Pile, alike, drift
from pi_table.vision.reader import Reader
from pi_table.vision.seen import Reading, SeenCard, best_guesses
from pi_table.vision.sighting import Cue, Doubt, Sighting
from pi_table.vision.taught import compare

READ_EVERY = 0.06  # seconds between readings while anything moves
STILL_FOR = 0.1  # a clearly read card must lie this long
CALM_FOR = 0.35  # the whole table must, before a question is asked or it counts as clear
_MEMORY = 2.5  # a card that was only glimpsed is forgotten after this


@dataclass(eq=False)
class _Arrival:
    """A card that is not counted yet."""

    seen: SeenCard
    frame: np.ndarray
    first: float  # when it was first seen anywhere
    since: float  # when it was first seen where it is now
    last: float
    odds: np.ndarray  # summed over its readings here
    whole: bool
    readings: int = 1

    @property
    def dwell(self) -> float:
        return self.last - self.since + 1e-3


def _snapshot(frame: np.ndarray, seen: SeenCard) -> bytes:
    reach = seen.height * (0.8 if seen.whole else 1.1)
    left, top = np.maximum(seen.centre - reach, 0).astype(int)
    right, bottom = np.maximum(seen.centre + reach, 1).astype(int)
    part = (
        frame[top:bottom, left:right] if top < frame.shape[0] and left < frame.shape[1] else frame
    )
    scale = 320 / max(part.shape)
    size = max(1, round(part.shape[1] * scale)), max(1, round(part.shape[0] * scale))
    return cv2.imencode(".jpg", cv2.resize(part, size), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


class Tracker:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.reading, self.cue = reader, Reading([]), Cue.READY
        self._frame: np.ndarray | None = None
        self._thumb: np.ndarray | None = None
        self._read_at = self._moved_at = -np.inf
        self._resting = False
        self.begin()

    def begin(self, flipped: Iterable[Card] = (), *, after_clearing: bool = False) -> None:
        """Start on a round. `after_clearing` first waits for a table with no face-up card."""
        self.flipped = set(flipped)
        self._unplaced = set(self.flipped)  # flipped while nobody was looking
        self.waiting_for_clear = after_clearing
        self.bare = False
        self._pile, self._resting = Pile(), False
        self._arrivals: list[_Arrival] = []

    def agree(self, flipped: Iterable[Card], by_hand: Iterable[Card] = ()) -> None:
        """Take the table's word for what was flipped, after an answer or a correction."""
        self.flipped = set(flipped)
        self._unplaced.update(by_hand)

    @property
    def pace(self) -> float:
        """Seconds until another frame is worth fetching."""
        return READ_EVERY * 2 if self._resting else READ_EVERY

    def ignore_what_lies_there(self) -> None:
        self.waiting_for_clear, self._resting = False, False
        for seen in self.reading.seen:
            self._pile.add(Counted(seen, None))

    def see(self, t: float, frame: np.ndarray) -> list[Sighting]:
        """Take the next frame, whose time is `t` seconds, and give the flips that it settles."""
        if t - self._read_at < self.pace:
            return []
        if frame is not self._frame:
            thumb = motion.thumbnail(frame)
            if self._thumb is None or motion.moved(self._thumb, thumb):
                self._moved_at, self._resting = t, False
            if not self._resting:
                self._frame, self._thumb, self.reading = frame, thumb, self.reader.read(frame)
        self._read_at = t
        if self._resting:
            return []
        calm = t - self._moved_at >= CALM_FOR
        self.bare = calm and not any(seen.whole or seen.card for seen in self.reading.seen)
        if self.bare:
            self._pile.swept()
            self.waiting_for_clear = False
        sightings = []
        if not self.waiting_for_clear:
            self._follow(t, frame)
            sightings = self._settle(t, calm)
        self._resting = calm and t - self._moved_at > CALM_FOR * 2
        self.cue = self._cue(frame, calm, bool(sightings))
        return sightings

    def _cue(self, frame: np.ndarray, calm: bool, counted: bool) -> Cue:
        if self.waiting_for_clear:
            return Cue.CLEAR_THE_ZONE
        if calm:
            return motion.hindrance(frame, self.reading) or Cue.READY
        waiting = any(arrival.last == self._read_at for arrival in self._arrivals)
        return Cue.READY if counted or (self.cue is Cue.READY and not waiting) else Cue.MOVING

    def _follow(self, t: float, frame: np.ndarray) -> None:
        """Match what is seen with the counted cards, then with those arriving."""
        self._in_place: list[tuple[Counted, SeenCard]] = []
        for seen in self.reading.seen:
            if counted := self._pile.showing(seen):
                self._in_place.append((counted, seen))
                if seen.card:
                    counted.move_to(seen)
                continue
            earlier = [a for a in self._arrivals if a.last < t and alike(a.seen, seen)]
            here = next((a for a in earlier if drift(a.seen, seen) < 0.3), None)
            if here:
                here.last, here.readings, here.odds = t, here.readings + 1, here.odds + seen.odds
                here.whole |= seen.whole
                if (seen.whole, seen.odds.max()) >= (here.seen.whole, here.seen.odds.max()):
                    here.seen, here.frame = seen, frame
                continue
            # A card on its way, seen again further on. A blur says nothing of which it is.
            same = [
                a for a in earlier if seen.odds.any() and a.odds.any() and a.seen.best == seen.best
            ]
            self._arrivals = [a for a in self._arrivals if a not in same]
            first = min((a.first for a in same), default=t)
            self._arrivals.append(_Arrival(seen, frame, first, t, t, seen.odds, seen.whole))
        self._arrivals = [a for a in self._arrivals if t - a.last < _MEMORY][-60:]

    def _odds(self, arrival: _Arrival) -> np.ndarray:
        """A card flipped earlier is unlikely to come again, though the top one may be nudged."""
        odds = (arrival.odds / arrival.readings + arrival.seen.odds) / 2
        total, top = odds.sum(), self._pile.top
        for card in self.flipped & set(DECK):
            if not (top and top.card == card and not top.gone and not self._lies_in_place(top)):
                odds[DECK.index(card)] *= 0.05 if card in JOKERS else 0.15
        return np.asarray(odds * total / (odds.sum() + 1e-12))

    def _lies_in_place(self, counted: Counted) -> bool:
        return any(known is counted for known, _seen in self._in_place)

    def _is_old(self, arrival: _Arrival) -> bool:
        """Whether an arrival is a counted card in a new place. If so, the pile notes the place."""
        seen, top = arrival.seen, self._pile.top
        best = seen.best if seen.odds.max() > 0.6 else None
        known = self._pile.named(best)
        if top and not top.gone and not self._lies_in_place(top) and seen.whole:
            unread = not (top.card and best) and alike(top.seen, seen)
            if known is top or (unread and self._looks_like(top, arrival)):
                self._pile.nudge(top, seen)
                return True
        if known and not known.gone and not self._lies_in_place(known):
            # Under the top card, or beside it, it was only pushed. On it, it is a repeat.
            top_shows = any(
                s.outline and top and alike(top.seen, s) and s is not seen
                for s in self.reading.seen
            )
            if not seen.outline or top_shows:
                known.move_to(seen)
                return True
        if (
            best in self._unplaced and not known and seen.card
        ):  # entered by hand, or before a restart
            self._pile.counted.insert(len(self._pile.counted) * seen.whole, Counted(seen, best))
            return True
        return best in self.flipped and not seen.whole

    @staticmethod
    def _looks_like(top: Counted, arrival: _Arrival) -> bool:
        if top.face is None or arrival.seen.outline is None:
            return bool(top.seen.odds.any() and arrival.seen.odds.any())
        return compare(top.face, arrival.seen.outline.cut(arrival.frame))[0] > 0.9

    def _buried(self, arrival: _Arrival) -> bool:
        """Whether it lies under a card that was counted, or under a face-down one."""
        covers = [seen.outline for _counted, seen in self._in_place if seen.outline]
        return not arrival.seen.outline and any(
            np.hypot(*(arrival.seen.centre - cover.centre)) < cover.height * 1.05
            for cover in covers + self.reading.backs
        )

    def _settle(self, t: float, calm: bool) -> list[Sighting]:
        still = [a for a in self._arrivals if a.last == t and a.dwell >= STILL_FOR]
        for arrival in sorted(still, key=lambda arrival: not arrival.seen.whole):
            if self._is_old(arrival):
                self._arrivals.remove(arrival)
                if counted := self._pile.showing(arrival.seen):
                    self._in_place.append((counted, arrival.seen))
        ripe = [a for a in still if a in self._arrivals and self._is_ripe(a, calm)]
        if not ripe:
            return []
        return [self._count(t, arrival, doubt) for arrival, doubt in self._in_order(t, ripe)]

    def _name(self, arrival: _Arrival) -> Card | None:
        return arrival.seen.sure_of(self._odds(arrival))

    def _is_ripe(self, arrival: _Arrival, calm: bool) -> bool:
        """A clear, whole card counts at once. The rest wait for hands to leave."""
        seen, name = arrival.seen, self._name(arrival)
        if name and name not in self.flipped:
            if seen.whole and not self._buried(arrival):
                return name not in JOKERS or arrival.dwell >= STILL_FOR * 1.9
            covered_corner = self._buried(arrival) and self._pile.has_corner_at(seen)
            return calm and not covered_corner
        if not calm or arrival.dwell < CALM_FOR or self._buried(arrival):
            return False
        # A vague corner is worth a question only where nothing else explains it.
        alone = len(self.reading.seen) == 1 and not seen.doubted
        return seen.outline is not None or (seen.whole and not self._in_place) or alone

    def _in_order(self, t: float, ripe: list[_Arrival]) -> list[tuple[_Arrival, Doubt | None]]:
        """The ripe cards and any that they covered, in the order in which they came."""
        newest = max(arrival.since for arrival in ripe)
        names = {self._name(arrival) for arrival in ripe} | self.flipped
        flips: list[tuple[_Arrival, Doubt | None]] = []
        for arrival in self._arrivals:
            seen, name = arrival.seen, self._name(arrival)
            if arrival in ripe:
                flips.append((arrival, Doubt.MISSED if self._buried(arrival) else None))
            elif name and name not in names and arrival.since <= newest:
                if not arrival.whole and self._pile.has_corner_at(seen):
                    continue
                lay_on_top = arrival.whole and arrival.dwell >= STILL_FOR and arrival.since < newest
                if lay_on_top or arrival.last == t or (seen.indices and seen.whole):
                    flips.append((arrival, None if lay_on_top else Doubt.MISSED))
                    names.add(name)
            elif not name and seen.outline and seen.odds.any() and arrival.last < newest:
                lay = arrival.dwell >= STILL_FOR * 1.5 and seen.best not in names
                if lay and not any(alike(seen, other.seen) for other in ripe):
                    flips.append((arrival, Doubt.UNSURE))
        flips.sort(key=lambda flip: (flip[0].since, flip[0].seen.outline is not None))
        times = [arrival.since for arrival, _doubt in flips]
        self._arrivals = [a for a in self._arrivals if a.since > newest and a.last == t]
        return [(a, Doubt.TOGETHER if times.count(a.since) > 1 else doubt) for a, doubt in flips]

    def _count(self, t: float, arrival: _Arrival, doubt: Doubt | None) -> Sighting:
        seen, name, odds = arrival.seen, self._name(arrival), self._odds(arrival)
        if seen.card in self.flipped and name in (None, seen.card):
            name, odds, doubt = seen.card, seen.odds, Doubt.REPEATED
        elif name in self.flipped:
            doubt = Doubt.REPEATED
        elif name is None:
            doubt = doubt or Doubt.UNSURE
        guesses, likely = best_guesses(odds, 8), []
        for card, _odds in guesses if not seen.doubted else ():
            likely.append(card)
            if sum(share for _card, share in guesses[: len(likely)]) > 0.99:
                break
        else:
            likely = []
        face = seen.outline.cut(arrival.frame) if seen.outline else None
        self._pile.add(Counted(seen, name, face))
        self._unplaced.clear()
        if name:
            self.flipped.add(name)
        names = tuple(card for card, _odds in guesses[:4])
        jpeg = _snapshot(arrival.frame, seen)
        return Sighting(t, None if doubt else name, names, doubt, tuple(likely), jpeg)
