"""Turns frames into flips. The kiosk and `pi-table watch` share it.

A flip is a card that was not counted yet, lies where the picture has changed, and is found in
the same place by two readings. So stillness is judged card by card: a hand may already be
bringing the next one.
"""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from engine.roulette.cards import DECK, JOKERS, Card
from pi_table.vision import motion
from pi_table.vision.arrivals import STILL_FOR, Arrival, Arrivals
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.grouping import misfit_of, opposite_places
from pi_table.vision.networks import Index
from pi_table.vision.pile import Counted, Pile, alike
from pi_table.vision.reader import Reader
from pi_table.vision.search import InPlace, Search
from pi_table.vision.seen import SURE_ALONE, Reading, SeenCard, best_guesses, likely_cards, odds_of
from pi_table.vision.sighting import Cue, Doubt, Sighting

READ_EVERY = 0.06  # seconds between readings while anything moves
CALM_FOR = (
    0.35  # the whole table must lie this long before a question is asked or it counts as clear
)
_RESTLESS = 1.5  # or the card must, where something in view never stops moving
_A_HAND = 0.004  # less of the picture than this moving, a clock say, leaves the table calm
_LONGEST_WAIT = 3.5  # for a second look at a card, from a camera that may give one frame a second


def _snapshot(frame: np.ndarray, seen: SeenCard) -> bytes:
    reach = seen.height * (0.8 if seen.whole else 1.1)
    left, top = np.clip(seen.centre - reach, 0, np.array(frame.shape[1::-1]) - 1).astype(int)
    right, bottom = np.maximum(seen.centre + reach, (left + 1, top + 1)).astype(int)
    part = frame[top:bottom, left:right]
    size = [max(1, round(side * 320 / max(part.shape[:2]))) for side in part.shape[1::-1]]
    return cv2.imencode(".jpg", cv2.resize(part, size), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


class Tracker:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.reading, self.cue = reader, Reading([]), Cue.READY
        self._frame: np.ndarray | None = None
        self._thumb: np.ndarray | None = None
        self._read_at = self._moved_at = self._stirred_at = -np.inf
        self.begin()

    def begin(self, flipped: Iterable[Card] = (), *, after_clearing: bool = False) -> None:
        """Start on a round. `after_clearing` first waits for a table with no face-up card."""
        self.flipped = set(flipped)
        self._unplaced = set(self.flipped)  # flipped while nobody was looking
        self.waiting_for_clear, self.bare, self._resting = after_clearing, False, False
        self._pile, self._arrivals = Pile(), Arrivals()
        self._in_place: InPlace = []
        self._backdrop = Backdrop()
        self._search = Search(self.reader, self._backdrop)
        self._frame = self._thumb = None

    def agree(self, flipped: Iterable[Card], by_hand: Iterable[Card] = ()) -> None:
        """Take the table's word for what was flipped, after an answer or a correction."""
        self.flipped = set(flipped)
        self._unplaced.update(by_hand)

    def ignore_what_lies_there(self) -> None:
        self.waiting_for_clear = False
        for seen in self.reading.seen:
            self._pile.add(Counted(seen, None))

    @property
    def pace(self) -> float:
        """Seconds until another frame is worth fetching."""
        return READ_EVERY * 2 if self._resting else READ_EVERY

    def see(self, t: float, frame: np.ndarray) -> list[Sighting]:
        """Take the next frame, whose time is `t` seconds, and give the flips that it settles."""
        if t - self._read_at < self.pace:
            return []
        self._look(t, frame)
        if self._resting:
            return []
        calm = t - self._moved_at >= CALM_FOR
        sightings = []
        if not self.waiting_for_clear:
            self._follow(t, frame)
            self._search.passed(frame)
            sightings = self._settle(t, calm)
        faces = any(seen.card or (seen.whole and seen.indices) for seen in self.reading.seen)
        self.bare = calm and not (faces or sightings or self._in_place)
        if self.bare:
            self._pile.swept()
            self.waiting_for_clear = False
        young = any(a.seen.whole and a.dwell < CALM_FOR for a in self._arrivals.seen_at(t))
        settled = t - self._moved_at > CALM_FOR * 2 and not young
        self._resting = t - self._stirred_at > (CALM_FOR * 2 if settled else _LONGEST_WAIT)
        if self._resting:  # whatever did not ripen by now is no flip
            self._arrivals = Arrivals()
        cloth = (
            self.bare
            and not self._backdrop
            and all(a.passed_over for a in self._arrivals.seen_at(t))
        )
        if sightings or cloth or self._resting or (settled and t - self._moved_at > _RESTLESS):
            self._backdrop.settle(frame)
        self.cue = self._cue(t, frame, calm, bool(sightings))
        return sightings

    def _look(self, t: float, frame: np.ndarray) -> None:
        """Read again only if that could say something new."""
        unsettled, self._read_at = self._arrivals.seen_at(self._read_at), t
        if frame is self._frame:
            return
        thumb = motion.thumbnail(frame)
        share = 1.0 if self._thumb is None else motion.moved_share(self._thumb, thumb)
        if share > _A_HAND:
            self._moved_at = t
        else:
            self._backdrop.lay_still(frame)
        if share:
            self._stirred_at, self._resting = t, False
        if not self._resting and (t - self._stirred_at < READ_EVERY * 1.5 or unsettled):
            self._frame, self._thumb = frame, thumb
            self.reading = self.reader.read(
                frame, like=self._pile.last_outline, expected=self._expected_corners(t)
            )

    def _expected_corners(self, t: float) -> list[Index]:
        """Those of the new cards that were just seen, and the far one of each that showed one."""
        corners, pattern = [], self._pile.pattern
        for arrival in self._arrivals.all:
            seen = arrival.seen
            likely = seen.card or (seen.outline and seen.odds.max() > 0.6 and seen.best)
            if t - arrival.last < 0.3 and likely and likely not in self.flipped:
                corners += seen.indices
                if len(seen.indices) == 1 and pattern:
                    corners += opposite_places(seen.indices[0], pattern)
        return corners

    def _cue(self, t: float, frame: np.ndarray, calm: bool, counted: bool) -> Cue:
        if self.waiting_for_clear:
            return Cue.CLEAR_THE_ZONE
        if calm:
            return motion.hindrance(frame, self.reading) or Cue.READY
        waiting = any(arrival.seen.whole for arrival in self._arrivals.seen_at(t))
        return Cue.READY if counted or (self.cue is Cue.READY and not waiting) else Cue.MOVING

    def _follow(self, t: float, frame: np.ndarray) -> None:
        """Match what is seen with the counted cards, then with those arriving."""
        self._in_place = []
        views = map(self._pile.without_old_corner, self.reading.seen)
        new = [seen for seen in views if self._is_new(frame, seen)]
        like, top = self._pile.last_outline, self._pile.top
        explained = any(seen.outline and seen.card for seen in new)
        if like and self._backdrop and not explained:
            face = self._search.new_face(frame, like, self._in_place)
            if face and (face.is_joker or not (top and top.gone)) and self._is_new(frame, face):
                new = _with_face(new, face)
        for seen in new:
            self._arrivals.follow(t, frame, seen)
        self._arrivals.all = [a for a in self._arrivals.all if not self._was_a_hand(t, frame, a)]

    def _was_a_hand(self, t: float, frame: np.ndarray, arrival: Arrival) -> bool:
        """Fingers on a card can pass for another card, until the first shows again."""
        seen = arrival.seen
        if seen.outline is None or (seen.indices and seen.card) or t - arrival.last < 0.1:
            return False
        top = next((view for counted, view in self._in_place if counted is self._pile.top), None)
        clear = t > self._moved_at and not any(a.seen.whole for a in self._arrivals.seen_at(t))
        if clear and top and top.outline and (top.is_joker or top.plain_to_see):
            return bool(np.hypot(*(top.centre - seen.centre)) < top.height)
        return not seen.indices and not self._backdrop.has_new_ink(seen.outline, frame)

    def _is_new(self, frame: np.ndarray, seen: SeenCard) -> bool:
        """If it is a counted card in its place, that is noted."""
        counted = self._pile.showing(seen)
        if counted and self._is_still(counted, seen, frame):
            self._in_place.append((counted, seen))
            if seen.card:
                counted.move_to(seen)
            return False
        if not seen.plain_to_see and self._backdrop.shows(seen, frame):
            return False
        if seen.is_joker and self._backdrop and seen.odds.sum() > 0.95:
            seen.doubted = False  # less will do, for a new card with no index on it
        faint = seen.doubted and not seen.indices and seen.outline and seen.outline.found < 0.6
        return not (faint and self._pile.last_outline)  # on a pile, a search finds a real one

    def _is_still(self, counted: Counted, seen: SeenCard, frame: np.ndarray) -> bool:
        """Whether it is that card, and no other in its place. Without a name, the picture says."""
        if seen.indices and (counted.card or not seen.outline):
            return True
        if seen.card and seen.card == counted.seen.best:
            return True
        return self._backdrop.shows(replace(seen, indices=[]), frame)

    def _lies_in_place(self, counted: Counted) -> bool:
        return any(known is counted for known, _seen in self._in_place)

    def _weighed(self, odds: np.ndarray) -> np.ndarray:
        """A card flipped earlier is unlikely to come again, though the top one may be nudged."""
        odds, top = odds.copy(), self._pile.top
        for card in self.flipped.intersection(DECK):
            if not (top and top.card == card and not top.gone and not self._lies_in_place(top)):
                odds[DECK.index(card)] *= 0.03 if card in JOKERS else 0.15
        return np.asarray(odds / (odds.sum() + 1e-12))

    def _odds(self, arrival: Arrival) -> np.ndarray:
        odds, seen = arrival.mean_odds, arrival.seen
        a_joker = seen.is_joker and not seen.doubted and odds.sum() > 0.94
        return np.asarray(self._weighed(odds) * (1 if a_joker else odds.sum()))

    def _name(self, arrival: Arrival) -> Card | None:
        seen = arrival.seen
        name = seen.sure_of(self._odds(arrival))
        if name and seen.indices and self._pile.lies_near(seen):
            # The ink of the corners beside it can turn a Q into a 10, even in both corners.
            corners = (index for view in (seen, *arrival.views) for index in view.indices)
            clearest = max(self._weighed(odds_of([index]))[DECK.index(name)] for index in corners)
            return name if clearest > SURE_ALONE and not arrival.wavers(name) else None
        return name

    def _is_old(self, arrival: Arrival) -> bool:
        """Whether an arrival is a counted card in a new place. If so, the pile notes the place."""
        seen, top = arrival.seen, self._pile.top
        best = seen.best if seen.odds.max() > 0.6 else None
        known = self._pile.named(best)
        if top and not top.gone and not self._lies_in_place(top) and seen.whole:
            offered = dict(best_guesses(seen.odds)).get(top.card or "", 0) > 0.2
            vague = not (top.card and best and seen.indices) and (offered or alike(top.seen, seen))
            vague &= not seen.indices or seen.card in (None, top.seen.best, *self.flipped)
            if (known is top and seen.indices) or (vague and _looks_like(top, arrival)):
                self._pile.nudge(top, seen)
                return True
        if known and not known.gone and not self._lies_in_place(known) and seen.indices:
            # Covered, or moved along with the top card, it was only pushed. Else it is a repeat.
            moved = [s for s in self.reading.seen if s.indices and not self._pile.showing(s)]
            if not seen.outline or any(top and s.best == top.card and s.whole for s in moved):
                known.move_to(seen)
                return True
        if best in self._unplaced and not known and seen.card:
            self._pile.counted.insert(len(self._pile.counted) * seen.whole, Counted(seen, best))
            return True
        return best in self.flipped and not seen.whole

    def _buried(self, arrival: Arrival) -> bool:
        """Whether it lies under a card that was counted, or under a face-down one."""
        covers = [seen.outline for _counted, seen in self._in_place if seen.outline]
        if len(arrival.seen.indices) > 1 and arrival.seen.whole:
            covers = []  # two corners that came after the last card outweigh its outline
        return (
            not arrival.on_top
            and not arrival.seen.plain_to_see
            and any(
                np.hypot(*(arrival.seen.centre - cover.centre)) < cover.height * 1.05
                for cover in covers + self.reading.backs
            )
        )

    def _is_ripe(self, arrival: Arrival, calm: bool) -> bool:
        """A clear, whole card counts at once. The rest wait for hands to leave."""
        seen, name = arrival.seen, self._name(arrival)
        calm = calm or (arrival.dwell > _RESTLESS and arrival.on_top)
        if name and name not in self.flipped:
            if len(seen.indices) > 1 and seen.whole and not self._buried(arrival):
                return True
            if arrival.on_top:
                return True
            return calm and not self._pile.has_corner_at(seen)
        if not calm or arrival.dwell < CALM_FOR * 0.9 or self._buried(arrival):
            return False
        if seen.best in self.flipped and not arrival.on_top and len(seen.indices) == 1:
            return False
        if seen.doubted and not self._backdrop:  # with nothing to compare, it may be the cloth
            return len(seen.indices) > 1 and seen.outline is not None
        # A vague corner is worth a question only where nothing else explains it.
        alone = len(self.reading.seen) == 1 and not any(view.doubted for view in arrival.views)
        return (
            seen.outline is not None
            or (seen.whole and not self._in_place and not seen.doubted)
            or alone
        )

    def _settle(self, t: float, calm: bool) -> list[Sighting]:
        still = [arrival for arrival in self._arrivals.seen_at(t) if arrival.dwell >= STILL_FOR]
        ripe = []
        for arrival in sorted(still, key=lambda arrival: not arrival.seen.whole):
            if not self._is_old(arrival):
                ripe += [arrival] * self._is_ripe(arrival, calm)
                arrival.passed_over |= calm and arrival.dwell >= CALM_FOR
                continue
            self._arrivals.all.remove(arrival)
            if counted := self._pile.showing(arrival.seen):
                self._in_place.append((counted, arrival.seen))
        return [self._count(t, *flip) for flip in self._in_order(t, ripe)] if ripe else []

    def _covered_flip(
        self, t: float, arrival: Arrival, cover: Arrival
    ) -> tuple[bool, Doubt | None]:
        """Whether an arrival that never ripened was a flip before `cover`, and how sure that is."""
        seen, name = arrival.seen, self._name(arrival)
        earlier = arrival.since < cover.first - STILL_FOR * 1.4
        if arrival.since > cover.since or (name or seen.best) in self.flipped:
            return False, None
        if arrival.passed_over and not seen.plain_to_see:
            return False, None
        if not seen.indices and not 0.7 < seen.height / cover.seen.height < 1.45:
            return False, None
        if seen.doubted and len(seen.indices) < 2 and not self._backdrop:  # it may be the cloth
            return False, None
        if seen.is_joker and arrival.dwell < STILL_FOR:  # glimpsed well before the next card came
            return bool(seen.odds.sum() > 0.8 and arrival.last < cover.first - 0.3), Doubt.MISSED
        if not seen.odds.any():
            return earlier and arrival.lay is not None, Doubt.MISSED
        if not name:
            evident = len(seen.indices) > 1 or seen.is_joker or arrival.on_top
            lay = earlier and len(arrival.views) > 1
            return bool(seen.outline and evident and lay), Doubt.UNSURE
        still_shows = arrival.last == t and len(arrival.views) > 1 and bool(seen.indices)
        lay_open = earlier and len(arrival.views) > 1 and all(v.outline for v in arrival.views)
        if len(seen.indices) == 1 and self._pile.has_corner_at(seen):
            lasting = still_shows and earlier and seen.card is not None
            return lay_open or arrival.on_top or lasting, Doubt.MISSED
        if (
            seen.whole
            and (len(seen.indices) != 1 or arrival.on_top)
            and earlier
            and arrival.dwell >= STILL_FOR
        ):
            return True, None
        return bool(still_shows or lay_open or (earlier and seen.plain_to_see)), Doubt.MISSED

    def _is_another(self, arrival: Arrival, others: list[Arrival]) -> bool:
        """Whether it is none of the other cards. With no name, its picture must say so."""
        seen = arrival.seen
        if seen.indices or seen.outline is None:
            return not any(alike(seen, other.seen) for other in others if other.seen.odds.any())
        if seen.card:
            return not any(alike(seen, other.seen) for other in others)
        outline, frame = arrival.lay or (seen.outline, arrival.frame)
        here = [
            other.picture
            for other in others
            if not other.seen.whole
            or np.hypot(*(other.seen.centre - outline.centre)) < outline.height * 0.15
        ]
        return self._backdrop.has_new_ink(outline, frame, *here)

    def _in_order(self, t: float, ripe: list[Arrival]) -> list[tuple[Arrival, Doubt | None]]:
        """The ripe cards and any that they covered, in the order in which they came."""
        cover = max(ripe, key=lambda arrival: (arrival.since, arrival.seen.outline is not None))
        flips: list[tuple[Arrival, Doubt | None]] = []
        for arrival in sorted(
            self._arrivals.all,
            key=lambda a: (not a.seen.odds.any(), a not in ripe, not a.seen.plain_to_see, -a.dwell),
        ):
            if arrival in ripe:
                only_card = len(self.reading.seen) == 1 and arrival.seen.whole
                lone = len(arrival.seen.indices) == 1 and not (arrival.on_top or only_card)
                in_pile = self._buried(arrival) or (lone and self._pile.lies_near(arrival.seen))
                counts, doubt = True, Doubt.MISSED if in_pile else None
                if not (doubt or arrival.seen.whole or self._backdrop):  # it may be the cloth
                    doubt = Doubt.UNSURE
            else:
                counts, doubt = self._covered_flip(t, arrival, cover)
            if counts and self._is_another(arrival, [other for other, _doubt in flips]):
                flips.append((arrival, doubt))
        # A card may be glimpsed on its way, and read worse where it lies.
        unsure = [a for a, _doubt in flips if a.dwell >= STILL_FOR and not a.seen.card]
        offered = {card for a in unsure for card, _odds in best_guesses(a.mean_odds)}
        flips = [(a, d) for a, d in flips if a.dwell >= STILL_FOR or a.seen.best not in offered]
        flips.sort(key=lambda flip: (flip[0].since, flip[0].seen.outline is not None))
        times = [arrival.since for arrival, _doubt in flips]
        self._arrivals.all = [a for a in self._arrivals.seen_at(t) if a.since > cover.since]
        return [(a, Doubt.TOGETHER if times.count(a.since) > 1 else doubt) for a, doubt in flips]

    def _count(self, t: float, arrival: Arrival, doubt: Doubt | None) -> Sighting:
        seen, name, odds = arrival.seen, self._name(arrival), self._odds(arrival)
        if seen.card in self.flipped and name in (None, seen.card):
            name, odds, doubt = seen.card, seen.odds, Doubt.REPEATED
        elif name in self.flipped:
            doubt = Doubt.REPEATED
        elif name is None:
            doubt = doubt or Doubt.UNSURE
        self._pile.add(
            Counted(seen, name, seen.outline.cut(arrival.frame) if seen.outline else None)
        )
        self._unplaced.clear()
        if name:
            self.flipped.add(name)
        guesses = tuple(card for card, _odds in best_guesses(odds))
        likely = () if seen.doubted else likely_cards(odds)
        return Sighting(
            t, None if doubt else name, guesses, doubt, likely, _snapshot(arrival.frame, seen)
        )


def _with_face(new: list[SeenCard], face: SeenCard) -> list[SeenCard]:
    """A face that was searched for joins the new corner that fits it. That is worth a question."""
    outline = face.outline
    assert outline
    for seen in () if face.is_joker else new:
        if seen.indices and all(misfit_of(index, outline) < 1 for index in seen.indices):
            doubted = seen.doubted or not seen.whole
            joined = replace(seen, outline=seen.outline or outline, doubted=doubted)
            return [joined if other is seen else other for other in new]
        if not seen.indices and np.hypot(*(seen.centre - face.centre)) < face.height * 0.3:
            return new
    return [*new, face]


def _looks_like(top: Counted, arrival: Arrival) -> bool:
    """For a card that has no sure name."""
    seen = arrival.seen
    if top.face is None or seen.outline is None:
        return bool(top.seen.odds.any() and seen.odds.any())
    if seen.is_joker and top.seen.is_joker and seen.best == top.seen.best:
        return True
    return top.looks_like(seen.outline.cut(arrival.frame))
