"""Follows one player's face-up cards from look to look, and names only those that are new."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.onepiece.cards import CHARACTER, EVENT, STAGE
from pi_table.games.onepiece.vision.art import Fit, cut_art, fit, gist, gists
from pi_table.games.onepiece.vision.layout import (
    CARD_MM,
    View,
    both_ways,
    grown,
    middle_of,
    overlap,
    rectangle,
)
from pi_table.games.onepiece.vision.mat.changes import Changes
from pi_table.games.onepiece.vision.mat.naming import EVEN, Named, Namer
from pi_table.games.onepiece.vision.mat.plane import Plane
from pi_table.games.onepiece.vision.mat.players import Player
from pi_table.games.onepiece.vision.mat.side import Area, Side
from pi_table.games.onepiece.vision.mat.survey import Shape
from pi_table.games.onepiece.vision.outlines import Outliner
from pi_table.games.onepiece.watching.board import SURE, Guess, Place

_ALIKE = 0.62  # the product of two gists of the same card
_BLANK = 4  # grey levels of spread in the art of a plain back
_SAME_SPOT, _SAME_SPOT_IN_A_JOLT = 0.9, 4.0  # a second copy lands further off than this
_SLIP = 3.5  # millimetres, and degrees
_TOUCHING, _SURELY_A_CARD = 1.2, 0.8  # times a shape's size, and its chance
_PLACES = {Area.CHARACTERS: Place.CHARACTER, Area.MIDDLE: Place.STAGE, Area.TRASH: Place.TRASH}
_PLACE_OF = {CHARACTER: Place.CHARACTER, STAGE: Place.STAGE}

Jolt = np.ndarray | None  # how far most of a side's cards have shifted, if they have


class Look(NamedTuple):
    """One still frame, and what is known of it."""

    view: View
    plane: Plane
    plan: np.ndarray
    changes: Changes


@dataclass(eq=False)
class Lying:
    """A face-up card. Its corners are on the table."""

    id: int
    place: Place
    guesses: tuple[Guess, ...]
    corners: np.ndarray
    art: np.ndarray
    gist: np.ndarray

    @property
    def middle(self) -> np.ndarray:
        return middle_of(self.corners)

    @property
    def is_wide(self) -> bool:
        across, down = np.abs(self.corners[3] - self.corners[0])
        return bool(across > down)

    @property
    def number(self) -> str:
        sure = self.guesses and self.guesses[0].likelihood >= SURE
        return self.guesses[0].number if sure else ""


def lying(look: Look, in_frame: np.ndarray, place: Place, guesses: tuple[Guess, ...]) -> Lying:
    art = cut_art(look.view, in_frame)
    return Lying(0, place, guesses, look.plane.on_table(in_frame), art, gist(art))


def _has_stayed(before: np.ndarray, now: np.ndarray, jolt: Jolt) -> bool:
    """By a card's corners at the art's end."""
    shift, limit = (0, _SAME_SPOT) if jolt is None else (jolt, _SAME_SPOT_IN_A_JOLT)
    return bool(np.hypot(*(now - before - shift)[:2].T).mean() < limit)


def _may_be_dons(shape: Shape, cards: Sequence[Lying]) -> bool:
    """Five that stick out from under a card are as long as another, but end at its edge."""
    around = grown(shape.corners, _TOUCHING)
    is_beside = any(overlap(around, card.corners) for card in cards)
    return is_beside and len(shape.edges) < 4 and shape.chance < _SURELY_A_CARD


def _named_askew(look: Look, shape: Shape, namer: Namer) -> Named | None:
    """An outline may have taken a side, or its turn, from a card under it."""
    down = shape.corners[3] - shape.corners[0]
    degrees, way = np.degrees(np.arctan2(-down[0], down[1])), down / np.hypot(*down)
    outlines = [
        corners
        for shift, turn in product((-_SLIP, 0, _SLIP), (-_SLIP, 0, _SLIP))
        for corners in both_ways(
            look.plane.in_frame(rectangle(shape.middle + way * shift, CARD_MM, degrees + turn))
        )
    ]
    named = namer.name(look.view, outlines)
    return named if named.is_sure else None


class Field:
    def __init__(self, player: Player, outliner: Outliner, ids: Iterator[int]) -> None:
        self._player, self._outliner, self._ids = player, outliner, ids
        self.cards: list[Lying] = []
        self._furniture: list[np.ndarray] = []  # the gists of backs, and of boxes on the mat
        self._covered: Lying | None = None  # the trash's top before this one
        self.leader_is_lost = False

    def begin(self, look: Look, leader: np.ndarray) -> None:
        """Start from the Leader's corners in the frame. Cards that are found again keep their ids."""
        card = lying(look, leader, Place.LEADER, (Guess(self._player.leader, 1.0),))
        card.id = self.cards[0].id if self.cards else next(self._ids)
        self.cards[:1] = [card]

    def is_like_the_leader(self, view: View, corners: np.ndarray) -> bool:
        return fit(view, corners, self.cards[0].art).likeness > EVEN

    def note_furniture(self, look: Look, shape: Shape) -> None:
        ways = both_ways(look.plane.in_frame(shape.corners))
        self._furniture += [gist(cut_art(look.view, corners)) for corners in ways]

    def _is_furniture(self, art: np.ndarray, seen: Sequence[np.ndarray]) -> bool:
        return art.std() < _BLANK or any((seen[0] @ one).max() > _ALIKE for one in self._furniture)

    def _read(
        self, look: Look, shape: Shape, area: Area, namer: Namer, known: Sequence[Lying]
    ) -> tuple[Lying, list[Lying]] | None:
        """The face-up card in a shape, and the `known` cards that look like it."""
        view, ways = look.view, both_ways(look.plane.in_frame(shape.corners))
        seen = [gists(view, corners) for corners in ways]
        near = np.array([[(one @ card.gist).max() for card in known] for one in seen])
        alike = [card for card, one in zip(known, near.max(0), strict=True) if one > _ALIKE]
        if alike:
            way, n = divmod(int(near.argmax()), len(known))
            if known[n].number and near.max() > _ALIKE + 0.1:
                copies = (one for one in known if one.number == known[n].number)
                return lying(look, ways[way], _PLACES[area], known[n].guesses), [*alike, *copies]
        named = namer.name(view, ways, seen)
        if not named.is_sure and shape.is_plainly_a_card:
            named = _named_askew(look, shape, namer) or named
        card = lying(look, named.corners, _PLACES[area], named.guesses)
        if named.is_sure:
            return card, [*alike, *(one for one in known if one.number == card.number)]
        if alike:
            guesses = max(
                named.guesses, known[n].guesses, key=lambda some: some[:1] and some[0][1:]
            )
            return lying(look, ways[way], _PLACES[area], guesses), alike
        is_the_mat = self._is_furniture(card.art, seen) or look.changes.is_as_at_first(
            shape.corners
        )
        if is_the_mat or not shape.is_plainly_a_card:
            return None
        if not named.guesses and _may_be_dons(shape, known):
            return None
        faces = [face for face in self._outliner.tighten(view, ways) if face.face > 0]
        if faces and overlap(faces[0].corners, ways[0]) > 0.8:
            return lying(look, faces[0].corners, card.place, named.guesses), []
        # Players put down their hands in the middle row, and a mat's art can pass for a card.
        if not named.guesses and (area is Area.MIDDLE or not look.changes.renewed(shape.corners)):
            return None
        return lying(
            look, self._outliner.upright_first(view, ways[0])[0], card.place, named.guesses
        ), []

    def _refit(self, look: Look, card: Lying) -> Fit:
        return fit(look.view, look.plane.in_frame(card.corners), card.art)

    def _still_on_top(self, look: Look, old: Lying, top: Lying | None, jolt: Jolt) -> Lying | None:
        """A card of the trash, if it shows where it lay."""
        if (fitted := self._refit(look, old)).likeness <= EVEN + 0.1:
            return None
        corners = look.plane.on_table(fitted.corners)
        is_under = top and top.number and old.number and top.number != old.number
        if is_under or (top and not _has_stayed(old.corners, corners, jolt)):
            return None
        return replace(
            old, corners=corners, guesses=top.guesses if top and not old.number else old.guesses
        )

    def _follow_trash(self, look: Look, top: Lying | None, jolt: Jolt) -> Lying | None:
        """Given the card now on top, if one was found."""
        old = next((card for card in self.cards if card.place is Place.TRASH), None)
        if old and (same := self._still_on_top(look, old, top, jolt)):
            return same
        is_copy = old and top and top.number and top.number == old.number
        if (
            old
            and top
            and is_copy
            and jolt is not None
            and _has_stayed(old.corners, top.corners, jolt)
        ):
            return replace(top, id=old.id)
        covered, self._covered = self._covered, old
        if top and covered and (same := self._still_on_top(look, covered, top, jolt=None)):
            return same  # the card on it was taken back
        return top and replace(top, id=next(self._ids))

    def _placed(self, card: Lying) -> Lying | None:
        """A card's kind says more than its row. An Event counts once it is on the trash."""
        category = self._player.categories.get(card.number, "")
        if category == EVENT:
            return None
        return replace(card, place=_PLACE_OF.get(category, card.place))

    def _follow(
        self, look: Look, loose: list[Lying], found: list[tuple[Lying, list[Lying]]]
    ) -> Iterator[Lying]:
        """Each card that has stirred is the nearest of those that look like it."""
        pairs = [(new, old) for new, alike in found for old in alike if old in loose]
        pairs.sort(key=lambda pair: float(np.hypot(*(pair[0].middle - pair[1].middle))))
        arrived = [new for new, _alike in found]
        # Glare can leave a card unlike itself, but then it has not gone far.
        pairs += [
            (new, old)
            for new in arrived
            for old in loose
            if overlap(new.corners, old.corners) > 0.55
            and (old.place is Place.LEADER or (not new.number and self._may_be(new, old)))
        ]
        for new, old in pairs:
            if new in arrived and old in loose:
                arrived.remove(new)
                loose.remove(old)
                if new.number and not old.number:
                    yield replace(self._placed(new) or new, id=old.id)
                else:
                    yield replace(old, corners=new.corners)
        for old in loose:
            if self._refit(look, old).likeness > EVEN:  # still there, with no outline to be seen
                yield old
            elif old.place is Place.LEADER:
                self.leader_is_lost = True
                yield old
        for card in filter(None, map(self._placed, arrived)):
            if card.number != self._player.leader:
                yield replace(card, id=next(self._ids))

    @staticmethod
    def _may_be(new: Lying, old: Lying) -> bool:
        return bool({guess.number for guess in new.guesses} & {g.number for g in old.guesses})

    def update(
        self, look: Look, side: Side, shapes: Sequence[Shape], namer: Namer, jolt: Jolt
    ) -> None:
        changes, self.leader_is_lost = look.changes, False
        kept = [c for c in self.cards if changes.hides(c.corners) or not changes.changed(c.corners)]
        taken = [card.corners for card in kept]
        trash_is_kept = any(card.place is Place.TRASH for card in kept)
        found, top = list[tuple[Lying, list[Lying]]](), None
        for shape in shapes:
            area = side.area(shape.middle, shape.is_wide)
            if (
                area in _PLACES
                and not (area is Area.TRASH and (top or trash_is_kept))
                and changes.changed(shape.corners)
                and not changes.hides(shape.corners)
                and all(overlap(shape.corners, corners) < 0.5 for corners in taken)
                and (read := self._read(look, shape, area, namer, self.cards))
            ):
                taken.append(shape.corners)
                if area is Area.TRASH:
                    top = read[0]
                else:
                    found.append(read)
        loose = [card for card in self.cards if card not in kept and card.place is not Place.TRASH]
        cards = [*kept, *self._follow(look, loose, found)]
        if not trash_is_kept and (top := self._follow_trash(look, top, jolt)):
            cards.append(top)
        order = list(Place)
        self.cards = sorted(cards, key=lambda c: (order.index(c.place), side.own(c.middle)[0]))

    def rename(self, look: Look, namer: Namer) -> None:
        """Try the unnamed cards again, as after a picture was added."""
        for n, card in enumerate(self.cards):
            if not card.number and not look.changes.hides(card.corners):
                named = namer.name(look.view, both_ways(look.plane.in_frame(card.corners)))
                card = replace(card, guesses=named.guesses) if named.is_sure else card
                self.cards[n] = (card.place is not Place.TRASH and self._placed(card)) or card
