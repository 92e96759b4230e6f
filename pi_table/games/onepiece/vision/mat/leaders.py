"""Finds the Leaders in a frame, at any turn and size. All else is measured from them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import (
    CARD_MM,
    PLAN_SCALE,
    Part,
    View,
    both_ways,
    height_of,
    overlap,
)
from pi_table.games.onepiece.vision.mat.naming import Namer
from pi_table.games.onepiece.vision.mat.players import Player
from pi_table.games.onepiece.vision.mat.survey import LIKELY, STEP, Surveyor
from pi_table.games.onepiece.vision.outlines import Outline, Outliner

_FINDER_SIDES = (400, 220)  # pixels of the frame's shorter side
_CARDS_HIGH = (8.3, 6.5, 5, 3.9)  # that may fit into it
_TALLEST = 0.3  # of that side: no mat would fit round a larger Leader
_MOST_FACES = 30
_BORDERED = Part(4, 80, 412, 400, 0.12)  # its first and last columns lie on the border
_HUES = {"red": 178, "yellow": 27, "green": 78, "blue": 102, "purple": 145}
_GREY, _PLAINLY = 60, 0.7


class Found(NamedTuple):
    corners: np.ndarray
    is_new: bool  # it is surely this player's, and no reference is like it


def _area_with_side(view: View, side: float) -> int:
    shorter, longer = sorted(view.picture.shape[:2])
    return int(side * side * longer / shorter)


def _shapes(view: View, surveyor: Surveyor) -> Iterator[np.ndarray]:
    """For a Leader whose layout is not the usual one."""
    for cards in _CARDS_HIGH:
        small, scale = view.shrunk(_area_with_side(view, cards * CARD_MM[1] * PLAN_SCALE))
        height, width = np.array(small.shape[:2]) // STEP * STEP
        for shape in surveyor.survey(small[:height, :width]) if height and width else ():
            if shape.chance > LIKELY:
                yield shape.corners * PLAN_SCALE / scale


def _from_the_bottom(cards: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Or from the left, if the players sit at the picture's sides."""
    across, down = np.ptp([card.mean(0) for card in cards], axis=0)
    return sorted(cards, key=lambda card: card.mean(0) @ ((1, 0) if across > down else (0, -1)))


def _unnamed(faces: Sequence[Outline], named: Sequence[np.ndarray], count: int) -> list[np.ndarray]:
    """Before the first turn, the only faces on the table are the Leaders."""
    clear = [f for f in faces if f.is_clear and all(overlap(f.corners, c) < 0.3 for c in named)]
    if len(clear) < count or any(face.is_certain for face in clear[count:]):
        return []
    return _from_the_bottom([face.corners for face in clear[:count]])


def _wears(view: View, corners: np.ndarray, colours: Sequence[str]) -> float:
    """The share of a Leader's border that is in one of these colours."""
    card = cv2.cvtColor(view.cut(corners, _BORDERED), cv2.COLOR_BGR2HSV)
    hue, vividness, _light = np.vstack([card[:, 0], card[:, -1]]).astype(int).T
    off = abs((hue[:, None] - list(_HUES.values()) + 90) % 180 - 90)
    seen = np.where(vividness < _GREY, "black", np.array(list(_HUES))[off.argmin(1)])
    return float(np.isin(seen, colours).mean())


def _by_colour(view: View, cards: list[np.ndarray], players: Sequence[Player]) -> list[Found]:
    """Two that their art does not name. Where colour does not tell either, they keep their order."""
    kept, swapped = (
        sum(_wears(view, card, one.colours) for card, one in zip(order, players, strict=True))
        for order in (cards, cards[::-1])
    )
    is_plain = abs(kept - swapped) > _PLAINLY
    return [
        Found(card, is_plain) for card in (cards[::-1] if is_plain and swapped > kept else cards)
    ]


def find_faces(view: View, outliner: Outliner) -> list[Outline]:
    areas = [_area_with_side(view, side) for side in _FINDER_SIDES]
    return outliner.outlines(view, areas, _MOST_FACES)


def find_leaders(
    view: View,
    faces: Sequence[Outline],
    players: Sequence[Player],
    namer: Namer,
    surveyor: Surveyor,
) -> list[Found] | None:
    """Each player's Leader. Where nothing tells them apart, the first one's lies at the bottom."""
    leaders = [player.leader for player in players]
    found: dict[str, list[np.ndarray]] = {number: [] for number in leaders}

    def candidates() -> Iterator[list[np.ndarray]]:
        yield from ([face.corners] for face in faces)
        yield from map(both_ways, _shapes(view, surveyor))

    def taken() -> list[np.ndarray]:
        return [corners for cards in found.values() for corners in cards]

    pictured = [number for number in leaders if number in namer.numbers]
    for ways in candidates() if pictured else ():
        if all(overlap(ways[0], corners) < 0.3 for corners in taken()):
            named = namer.name(view, ways)
            cards = found[named.guesses[0].number] if named.is_sure else None
            if cards is not None and len(cards) < leaders.count(named.guesses[0].number):
                cards.append(named.corners)
        if len(taken()) == len(pictured):
            break
    missing = len(leaders) - len(taken())
    others = _unnamed(faces, taken(), missing) if missing else []
    if len(others) < missing:
        return None
    if any(height_of(card) > _TALLEST * min(view.picture.shape[:2]) for card in taken() + others):
        return None
    if missing == 2:
        return _by_colour(view, others, players)
    found = {number: _from_the_bottom(cards) for number, cards in found.items() if cards}
    return [
        Found(found[number].pop(0), False) if found.get(number) else Found(others[0], True)
        for number in leaders
    ]
