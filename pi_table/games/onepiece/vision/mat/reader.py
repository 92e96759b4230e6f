"""Turns a still frame of the table into a board."""

from itertools import count

import numpy as np

from pi_table.games.onepiece.vision.identifier import portrait
from pi_table.games.onepiece.vision.layout import View, both_ways, overlap
from pi_table.games.onepiece.vision.mat.changes import Changes
from pi_table.games.onepiece.vision.mat.counting import Counter
from pi_table.games.onepiece.vision.mat.field import Field, Look, Lying
from pi_table.games.onepiece.vision.mat.heaps import HeapMapper
from pi_table.games.onepiece.vision.mat.leaders import Found, find_faces, find_leaders
from pi_table.games.onepiece.vision.mat.naming import Namer
from pi_table.games.onepiece.vision.mat.plane import Plane
from pi_table.games.onepiece.vision.mat.players import Players
from pi_table.games.onepiece.vision.mat.playmat import Playmat
from pi_table.games.onepiece.vision.mat.side import sides_of
from pi_table.games.onepiece.vision.mat.survey import LIKELY, Shape, Surveyor
from pi_table.games.onepiece.vision.outlines import Outline, Outliner
from pi_table.games.onepiece.vision.references import Index
from pi_table.games.onepiece.watching.board import Board, Mat
from pi_table.vision.networks import network

_ENOUGH_FACES = 6


class MatReader:
    def __init__(self, players: Players, index: Index, outliner: Outliner) -> None:
        self._players = {seat: player for seat, player in enumerate(players) if player}
        self._outliner, self._surveyor, ids = outliner, Surveyor(), count(1)
        self._fields = {seat: Field(one, outliner, ids) for seat, one in self._players.items()}
        self._mapper, self._counter = network("onepiece/mapper"), network("onepiece/counter")
        self._playmats: dict[int, Playmat] = {}
        self._new_leaders: list[Lying] = []
        self._look: Look | None = None
        self.learn(index)

    def learn(self, index: Index) -> None:
        """Take these references from now on, and try them on the cards that have no name."""
        self._leaders = Namer(index, {player.leader for player in self._players.values()})
        self._namers = {seat: Namer(index, one.categories) for seat, one in self._players.items()}
        numbers = {number for one in self._players.values() for number in one.categories}
        self._anyones = Namer(index, numbers)
        for seat, field in self._fields.items() if self._look else ():
            assert self._look
            field.rename(self._look, self._namers[seat])

    def _survey(self, look: Look) -> list[Shape]:
        shapes = self._surveyor.survey(look.plan)
        look.changes.look(look.plan, [s.corners for s in shapes if s.is_plainly_a_card])
        return [shape for shape in shapes if look.changes.is_in_view(shape.middle)]

    def _backs(self, look: Look, shapes: list[Shape]) -> list[Shape]:
        """The uncovered cards that have just come, and are not face up."""
        changes = look.changes
        come = [
            (shape, both_ways(look.plane.in_frame(shape.corners)))
            for shape in shapes
            if shape.chance > LIKELY
            and changes.changed(shape.corners)
            and not changes.hides(shape.corners)
        ]
        outlines = self._outliner.tighten(look.view, [way for _shape, ways in come for way in ways])
        faces = [outline.corners for outline in outlines if outline.is_clear]
        return [
            shape
            for shape, ways in come
            if all(overlap(ways[0], face) < 0.5 for face in faces)
            and not self._anyones.name(look.view, ways).is_sure
        ]

    def _own(self, seat: int, shapes: list[Shape]) -> list[Shape]:
        def owner(shape: Shape) -> int | None:
            away = {seat: mat.side.distance(shape.middle) for seat, mat in self._playmats.items()}
            return min(away, key=away.__getitem__) if min(away.values()) < np.inf else None

        return [shape for shape in shapes if owner(shape) == seat]

    def _follow(self, look: Look, shapes: list[Shape], backs: list[Shape]) -> bool:
        """Bring the face-up cards up to date, unless a Leader is lost."""
        before = [field.cards for field in self._fields.values()]
        for seat, playmat in self._playmats.items():
            playmat.follow(
                look, self._own(seat, shapes), self._namers[seat], self._own(seat, backs)
            )
        if any(field.leader_is_lost for field in self._fields.values()):
            for field, cards in zip(self._fields.values(), before, strict=True):
                field.cards = cards  # whatever hides it may hide them too
            look.changes.leave_unread()
            return False
        return True

    @property
    def _face_up(self) -> list[np.ndarray]:
        return [card.corners for field in self._fields.values() for card in field.cards]

    def _board(self, look: Look, t: float) -> Board:
        mats = {seat: mat.count(look, self._face_up) for seat, mat in self._playmats.items()}
        return Board((mats.get(0, Mat()), mats.get(1, Mat())), t)

    def _has_a_stand_in(self, view: View, found: list[Found]) -> bool:
        """While a Leader is covered, the only other face would pass for it."""
        return any(
            one.is_new and not field.is_like_the_leader(view, one.corners)
            for field, one in zip(self._fields.values(), found, strict=True)
        )

    def _take_up(self, look: Look, found: list[Found]) -> bool:
        """Leaders that were lost, if they lie as before. What was learnt of the mats then holds."""
        pairs = list(zip(self._fields.values(), (one.corners for one in found), strict=True))
        if any(overlap(look.plane.on_table(at), f.cards[0].corners) < 0.6 for f, at in pairs):
            return False
        for field, corners in pairs:
            field.begin(look, corners)
        return True

    def _plane(self, view: View, leaders: list[np.ndarray], faces: list[Outline]) -> Plane:
        """The Leaders alone leave it askew. Other faces mend that, or else the piles."""
        cards = [face.corners for face in faces if face.is_certain]
        if len(cards) < _ENOUGH_FACES:
            rough = Plane(leaders, view.picture)
            shapes = self._surveyor.survey(rough.plan(view))
            cards = [rough.in_frame(shape.corners) for shape in shapes if shape.chance > LIKELY]
        return Plane(leaders, view.picture, cards)

    def _begin(
        self, view: View, found: list[Found], faces: list[Outline], t: float
    ) -> Board | None:
        leaders = [one.corners for one in found]
        plane = self._plane(view, leaders, faces)
        self._look = look = Look(view, plane, plane.plan(view), Changes(plane.in_view))
        shapes, places = self._survey(look), [plane.on_table(corners) for corners in leaders]
        others = [s for s in shapes if all(overlap(s.corners, one) < 0.5 for one in places)]
        facings = [sides_of(at, [other for other in places if other is not at]) for at in places]
        sides = [side for some in facings for side in some]
        backs = self._backs(look, [s for s in others if any(one.may_be_a_pile(s) for one in sides)])
        for (seat, field), corners, some in zip(
            self._fields.items(), leaders, facings, strict=True
        ):
            field.begin(look, corners)
            side = max(some, key=lambda one: len(one.with_piles(backs).piles))
            mapper = HeapMapper(self._mapper, side.with_piles(backs).outline, plane.in_view)
            counter = Counter(self._counter, side)
            self._playmats[seat] = Playmat(field, side, mapper, counter, self._players[seat].life)
        self._new_leaders = [
            field.cards[0]
            for field, one in zip(self._fields.values(), found, strict=True)
            if one.is_new
        ]
        if not self._follow(look, shapes, backs):
            return None
        for playmat in self._playmats.values():
            playmat.begin(look, shapes, self._face_up)
        return self._board(look, t)

    def read(self, frame: np.ndarray, t: float = 0) -> Board | None:
        """None while a Leader cannot be found."""
        view, look, shapes, backs = View(frame), None, list[Shape](), list[Shape]()
        if self._look and self._look.plane.frame_shape == frame.shape:
            self._look = look = self._look._replace(view=view, plan=self._look.plane.plan(view))
            shapes, mats = self._survey(look), self._playmats.values()
            backs = self._backs(
                look, [s for s in shapes if any(m.may_begin_a_pile(s) for m in mats)]
            )
            if self._follow(look, shapes, backs):
                return self._board(look, t)
        players, faces = list(self._players.values()), find_faces(view, self._outliner)
        found = find_leaders(view, faces, players, self._leaders, self._surveyor)
        if not found or (look and self._has_a_stand_in(view, found)):
            return None
        if look and self._take_up(look, found) and self._follow(look, shapes, backs):
            return self._board(look, t)
        return self._begin(view, found, faces, t)

    @property
    def is_under_a_hand(self) -> bool:
        """Whether one lay among the cards of the last board."""
        look = self._look
        return bool(look and any(look.changes.hides(m.side.field) for m in self._playmats.values()))

    def portraits(self) -> dict[int, bytes]:
        """By id, JPEGs of the cards that have no name, and once of a Leader with no reference."""
        if not (look := self._look):
            return {}
        unnamed = [c for field in self._fields.values() for c in field.cards if not c.number]
        cards, self._new_leaders = unnamed + self._new_leaders, []
        return {
            card.id: portrait(look.view, look.plane.in_frame(card.corners))
            for card in cards
            if not look.changes.hides(card.corners)
        }
