"""Reads one player's mat: the face-up cards, the DON!! under and below them, and Life."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache

import numpy as np

from pi_table.games.onepiece.vision.layout import grown, overlap
from pi_table.games.onepiece.vision.mat.counting import Counter
from pi_table.games.onepiece.vision.mat.don_ledger import DonLedger
from pi_table.games.onepiece.vision.mat.field import Field, Jolt, Look, Lying
from pi_table.games.onepiece.vision.mat.heaps import HeapMap, HeapMapper
from pi_table.games.onepiece.vision.mat.life import LifePile, Moment
from pi_table.games.onepiece.vision.mat.naming import Namer
from pi_table.games.onepiece.vision.mat.side import Area, Side
from pi_table.games.onepiece.vision.mat.survey import LIKELY, Shape
from pi_table.games.onepiece.watching.board import Mat, MatCard, Place

_FURTHEST_JOLT, _LEAST_JOLT = 45, 1.2
_ROUND_A_CARD = 2.2  # times its size: as far as DON!! may stick out from under it
_SLEEVED = 1.12
_BESIDE_A_CARD = 1.5  # an arm there hides them

Count = Callable[[], int | None]
Heaps = Callable[[], HeapMap]  # mapping is dear, and waits until a count needs it


class Playmat:
    def __init__(
        self, field: Field, side: Side, mapper: HeapMapper, counter: Counter, life: int
    ) -> None:
        self.field, self.side, self._mapper, self._counter = field, side, mapper, counter
        self._life, self._ledger = LifePile(side, mapper, counter, life), DonLedger()
        self._middles, self._is_before_play = np.empty((0, 2)), True
        self._jolt: Jolt = None
        self._counts: dict[Hashable, int | None] = {}  # each stands until its place is touched

    def _follow_jolt(self, shapes: Sequence[Shape]) -> Jolt:
        """The side goes with its cards."""
        before = self._middles
        self._middles = np.array([s.middle for s in shapes if s.chance > LIKELY]).reshape(-1, 2)
        if not len(before) or not len(self._middles):
            return None
        ways = self._middles[:, None] - before
        ways = ways[np.arange(len(ways)), np.linalg.norm(ways, axis=2).argmin(1)]
        lengths = np.hypot(*ways.T)
        ways, lengths = ways[lengths < _FURTHEST_JOLT], lengths[lengths < _FURTHEST_JOLT]
        if len(ways) < 2 or np.percentile(lengths, 25) < _LEAST_JOLT:
            return None
        jolt = np.asarray(np.median(ways, 0))
        self.side.origin = self.side.origin + jolt
        return jolt

    def follow(
        self, look: Look, shapes: Sequence[Shape], namer: Namer, backs: Sequence[Shape]
    ) -> None:
        """Take this side's shapes. The `backs` among them may be the first sign of a pile."""
        jolt, known = self._follow_jolt(shapes), set(self.side.piles)
        self._jolt = jolt
        self.side.find_piles(backs)
        for back in backs:
            if self.side.area(back.middle, back.is_wide) in self.side.piles.keys() - known:
                self.field.note_furniture(look, back)
        self.field.update(look, self.side, shapes, namer, jolt)

    def _area(self, shape: Shape) -> Area | None:
        is_own = self.side.distance(shape.middle) < np.inf
        return self.side.area(shape.middle, shape.is_wide) if is_own else None

    def begin(self, look: Look, shapes: Sequence[Shape], face_up: Sequence[np.ndarray]) -> None:
        """Learn the mat wherever no card can lie. The `shapes` are those of both sides."""
        cards = [shape for shape in shapes if shape.chance > LIKELY]
        has_dons = any(map(self._is_don, cards))
        cards = [one for one in cards if has_dons or self._area(one) is not Area.COST]
        if not has_dons and not any(card.number for card in self.field.cards[1:]):
            printed = [shape for shape in cards if self._is_printed(shape)]
            cards = [shape for shape in cards if not self._is_printed(shape)]
            del self.field.cards[1:]
            for shape in printed:
                self.field.note_furniture(look, shape)
        times = _ROUND_A_CARD if has_dons and len(self.field.cards) > 1 else _SLEEVED
        heaps = self._mapper.map(look.plan, face_up, look.changes.arms)
        loose = [card.corners for card in cards] + heaps.heaps(self.side.life_area)
        loose += heaps.heaps(self.side.cost_area) if has_dons else []
        taken = [grown(card.corners, times) for card in self.field.cards]
        taken += [grown(corners, _SLEEVED) for corners in loose]
        self._mapper.keep_as_bare(self.side.outline, but=taken)

    def _is_don(self, shape: Shape) -> bool:
        """The end of a printed box has three sides, and a tile of the cloth lies further out.

        None is rested before a card has been paid for.
        """
        if self.side.is_sideways(shape.is_wide) and len(self.field.cards) == 1:
            return False
        return len(shape.edges) == 4 and overlap(shape.corners, self.side.cost_area) > 0.6

    def _is_printed(self, shape: Shape) -> bool:
        """Before play, a shape beside the Leader or on the trash is a box on the mat."""
        is_leader = overlap(shape.corners, self.field.cards[0].corners) > 0.5
        return self._area(shape) in (Area.MIDDLE, Area.TRASH) and not is_leader

    def _given(self, look: Look, heaps: HeapMap, card: Lying) -> int | None:
        count = self._counter.given(look, heaps, card, self._ledger)
        if card.place is Place.LEADER and count == 0 == self._ledger.unchanged(card.id):
            around, sleeve = (grown(card.corners, by) for by in (_BESIDE_A_CARD, _SLEEVED))
            self._mapper.keep_as_bare(around, but=[sleeve])
        return count

    def _counted(
        self, look: Look, what: Hashable, within: np.ndarray, needed: np.ndarray, count: Count
    ) -> int | None:
        """A count stands until something is touched `within`, and no arm may hide what is `needed`."""
        known = None if look.changes.touched(within) else self._counts.get(what)
        self._counts[what] = count() if known is None and not look.changes.hides(needed) else known
        return self._counts[what]

    def _count_cost_area(self, look: Look, heaps: Heaps, rested: bool) -> int | None:
        area = self.side.cost_area
        return self._counted(
            look, (Area.COST, rested), area, area, lambda: self._counter.dons(look, heaps(), rested)
        )

    def _count_given(self, look: Look, heaps: Heaps) -> None:
        def given(card: Lying) -> int | None:
            within, needed = (grown(card.corners, by) for by in (_ROUND_A_CARD, _BESIDE_A_CARD))
            return self._counted(
                look, card.id, within, needed, lambda: self._given(look, heaps(), card)
            )

        bearers = [c for c in self.field.cards if c.place in (Place.LEADER, Place.CHARACTER)]
        self._ledger.note_given({card.id: given(card) for card in bearers})
        unknown = [card for card in bearers if self._counts[card.id] is None]
        touched = [c for c in unknown if look.changes.touched(grown(c.corners, _BESIDE_A_CARD))]
        if len(touched) == 1 and not any(look.changes.hides(card.corners) for card in bearers):
            id, looks_like = touched[0].id, heaps().tucked(touched[0].middle)
            self._counts[id] = self._ledger.give_strays(id, looks_like)

    def _count_life(self, look: Look, heaps: Heaps, dons: int) -> int | None:
        """Taking a card hardly changes the picture of a faint pile, so its count never stands."""
        if self._life.is_faint:
            self._counts[Area.LIFE] = None
        leader, *others = self.field.cards
        is_opening = not others and dons + (self._counts.get(leader.id) or 0) <= 1
        self._is_before_play &= is_opening
        moment = Moment(is_opening, self._is_before_play, self._jolt)
        area = self.side.life_area
        return self._counted(
            look, Area.LIFE, area, area, lambda: self._life.count(look, heaps(), moment)
        )

    def _seen(self, card: Lying) -> MatCard:
        rested = card.place is not Place.TRASH and self.side.is_sideways(card.is_wide)
        return MatCard(card.id, card.place, card.guesses, rested, self._counts.get(card.id, 0))

    def count(self, look: Look, face_up: Sequence[np.ndarray]) -> Mat:
        """`face_up` are the corners of every such card on the table."""
        heaps = cache(lambda: self._mapper.map(look.plan, face_up, look.changes.arms))
        active, rested = (self._count_cost_area(look, heaps, rested) for rested in (False, True))
        self._ledger.note_cost_area(active, rested)
        self._count_given(look, heaps)
        life = self._count_life(look, heaps, (active or 0) + (rested or 0))
        cards = list(map(self._seen, self.field.cards))
        trash = cards.pop() if cards[-1].place is Place.TRASH else None
        return Mat(tuple(cards), trash, active, rested, life)

    def may_begin_a_pile(self, shape: Shape) -> bool:
        side = self.side
        return side.may_be_a_pile(shape) and len(side.with_piles([shape]).piles) > len(side.piles)
