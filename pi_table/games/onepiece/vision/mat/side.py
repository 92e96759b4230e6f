"""One player's side of the table: which way it faces, and where its piles lie."""

import copy
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from pi_table.games.onepiece.vision.mat.survey import WAYS, Shape

_HALF_ROW, _DEEPEST, _WIDEST = 50, 200, 420
_ON_A_PILE = 42  # from its middle
_PAST_A_PILE = 90  # as far as its mat goes, even after a jolt
_CLEAR_OF, _FAR_LEFT, _FURTHEST_PILE, _ACROSS = 70, -190, 325, 500
_PAST_A_STAGE, _NO_PRINTED_BOX = 140, 0.85  # a nearer deck needs that chance of being a card


class Area(Enum):
    CHARACTERS = auto()
    MIDDLE = auto()  # the Leader and a Stage
    COST = auto()
    TRASH = auto()
    LIFE = auto()
    DECK = auto()
    DON_DECK = auto()


class Side:
    """Its own places go from the Leader's, to its player's right and towards them."""

    def __init__(self, origin: np.ndarray, facing: int) -> None:
        self.origin, self.facing = origin, facing
        self._axes = np.array([WAYS[(facing + 1) % 4], -WAYS[facing]])
        self.piles: dict[Area, np.ndarray] = {}

    def own(self, place: np.ndarray) -> np.ndarray:
        return np.asarray(self._axes @ (place - self.origin))

    def is_sideways(self, is_wide: bool) -> bool:
        return is_wide == (self.facing % 2 == 0)

    def is_wide(self, rested: bool) -> bool:
        """Whether such a card of this side is wide in the plan."""
        return rested == (self.facing % 2 == 0)

    def is_along_the_row(self, way: np.ndarray) -> bool:
        right, near = np.abs(self._axes @ way)
        return bool(right > near)

    def distance(self, place: np.ndarray) -> float:
        """For telling whose a card is. It is infinite beyond the mat."""
        right, near = np.abs(self.own(place))
        return float(near + right / 10) if right < _WIDEST and near < _DEEPEST else np.inf

    def is_opposite(self, leader: np.ndarray) -> bool:
        right, near = self.own(leader.mean(0))
        return bool(near < -max(_DEEPEST, abs(right)))

    def may_be_a_pile(self, shape: Shape) -> bool:
        """By its place and turn alone, whichever other piles there are."""
        right, near = self.own(shape.middle)
        if not _CLEAR_OF < abs(right) < _FURTHEST_PILE or abs(near) > _DEEPEST:
            return False
        if self.is_sideways(shape.is_wide):
            return bool(right < 0 and near < _HALF_ROW * 1.3)
        return bool(near > _HALF_ROW if right < 0 else abs(near) < _HALF_ROW)

    def with_piles(self, backs: Sequence[Shape]) -> "Side":
        """A copy that has looked for its piles."""
        trial = copy.deepcopy(self)
        trial.find_piles(backs)
        return trial

    def find_piles(self, backs: Sequence[Shape]) -> None:
        """Note each pile that is not known yet, from the cards that are not face up.

        A hand of cards or a tile of the cloth is like one, so the nearest to the usual place wins.
        """
        backs = sorted(
            filter(self.may_be_a_pile, backs),
            key=lambda back: abs(abs(self.own(back.middle)[0]) - _ACROSS / 2),
        )
        lying = [(back, self.own(back.middle), self.is_sideways(back.is_wide)) for back in backs]
        for _back, at, sideways in lying:
            if sideways:
                self.piles.setdefault(Area.LIFE, at)
        life = self.piles.get(Area.LIFE)
        upright = [(back, at) for back, at, sideways in lying if not sideways]
        for back, at in upright:
            if at[0] < (_FAR_LEFT if life is None else life[0] + _CLEAR_OF):
                self.piles.setdefault(Area.DON_DECK, at)
            elif at[0] > 0 and (at[0] > _PAST_A_STAGE or back.chance > _NO_PRINTED_BOX):
                self.piles.setdefault(Area.DECK, at)

    def note_life(self, places: Sequence[np.ndarray]) -> None:
        """It is the heap that is most in line with the DON!! deck, or else a mat's width from the deck."""
        deck = self.piles.get(Area.DECK, [_ACROSS / 2])[0]
        left = self.piles.get(Area.DON_DECK, [deck - _ACROSS])[0]
        self.piles[Area.LIFE] = min(map(self.own, places), key=lambda at: abs(at[0] - left))

    def on_table(self, own: np.ndarray) -> np.ndarray:
        return np.asarray(own @ self._axes + self.origin)

    def _box(self, left: float, right: float, far: float, near: float) -> np.ndarray:
        return self.on_table(np.array([(left, far), (right, far), (right, near), (left, near)]))

    @property
    def outline(self) -> np.ndarray:
        """All of the side, with room for DON!! that stick out beyond the Characters."""
        left = self.piles[Area.LIFE][0] - _PAST_A_PILE if Area.LIFE in self.piles else -_WIDEST
        right = self.piles[Area.DECK][0] + _PAST_A_PILE if Area.DECK in self.piles else _WIDEST
        return self._box(left, right, -_DEEPEST - _HALF_ROW / 2, _DEEPEST - _HALF_ROW / 2)

    @property
    def field(self) -> np.ndarray:
        """The three rows between the piles."""
        left, right = (self.own(corner)[0] for corner in self.cost_area[:2])
        return self._box(left, right, -_DEEPEST + _HALF_ROW, _DEEPEST - _HALF_ROW)

    @property
    def _right_column(self) -> float:
        """Of the deck and the trash. If no deck was found, it is a mat's width from the left one."""
        if Area.DECK in self.piles:
            return float(self.piles[Area.DECK][0])
        left = self.piles.get(Area.DON_DECK, self.piles.get(Area.LIFE))
        return _WIDEST if left is None else float(left[0] + _ACROSS)

    @property
    def cost_area(self) -> np.ndarray:
        """Between the DON!! deck, which is in line with Life, and the trash, below the deck."""
        left = self.piles.get(Area.DON_DECK, self.piles.get(Area.LIFE, [-_WIDEST]))[0]
        return self._box(left + _ON_A_PILE, self._right_column - _ON_A_PILE, _HALF_ROW, _DEEPEST)

    @property
    def life_area(self) -> np.ndarray:
        """Where Life lies, or else where it may."""
        life = self.piles.get(Area.LIFE)
        across = (-_WIDEST, -_CLEAR_OF) if life is None else life[0] + np.array([-1, 1]) * _HALF_ROW
        return self._box(across[0], across[1], -_DEEPEST, _HALF_ROW * 1.3)

    def area(self, place: np.ndarray, is_wide: bool) -> Area:
        right, near = at = self.own(place)
        for area in (Area.DECK, Area.DON_DECK):
            if area in self.piles and abs(at - self.piles[area]).max() < _ON_A_PILE:
                return area
        life = self.piles.get(Area.LIFE, self.piles.get(Area.DON_DECK))  # they are in line
        deck = self.piles.get(Area.DECK)
        reach = _ON_A_PILE if self.is_sideways(is_wide) else _ON_A_PILE / 2
        if life is not None and right < life[0] + reach and near < _HALF_ROW * 1.3:
            return Area.LIFE
        if near < -_HALF_ROW:
            return Area.CHARACTERS
        if near > _HALF_ROW:
            return Area.TRASH if right > self._right_column - _ON_A_PILE else Area.COST
        return Area.TRASH if deck is not None and right > deck[0] else Area.MIDDLE


def sides_of(leader: np.ndarray, rivals: Sequence[np.ndarray]) -> list[Side]:
    """The ways that a Leader with these corners may face, since it may be rested."""
    origin = leader.mean(0)
    up = int(np.argmax(WAYS @ (leader[:2].mean(0) - origin)))
    sides = [Side(origin, (up + turn) % 4) for turn in (0, 1, 3)]
    return [side for side in sides if any(side.is_opposite(one) for one in rivals)] or sides
