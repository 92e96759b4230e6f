"""Finds the face-up cards in a picture by their layout, without knowing which they are."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pi_table.games.onepiece.vision.layout import (
    CELL,
    CORNERS,
    FOUND_HEIGHT,
    HEIGHT,
    OFFSET_UNIT,
    SURROUNDINGS,
    View,
    both_ways,
    filling,
    height_of,
    is_card_shaped,
    mapped,
    overlap,
    standardised,
    to_picture,
)
from pi_table.vision.networks import network

_AREAS = (320 * 180, 200 * 112, 128 * 72, 80 * 45)  # the sizes that a picture is searched at
_HEAT_FLOOR = -2.0
_MOST_GUESSES, _LONG_SHOTS = 12, 8
_LEAST_HEIGHT = 60
_CLEAR, _CERTAIN = 4, 6
_FACE_FLOORS = (-5, -3.5, -3, -2)  # log odds under which an outline is dropped, step by step


class Outline(NamedTuple):
    corners: np.ndarray
    face: float  # the log odds that it is a card's face, upright

    @property
    def is_clear(self) -> bool:
        return self.face > _CLEAR

    @property
    def is_certain(self) -> bool:
        return self.face > _CERTAIN

    def is_at(self, other: "Outline") -> bool:
        return overlap(self.corners, other.corners) > 0.7

    def lies_on(self, other: "Outline") -> bool:
        return self.is_clear and not other.is_clear and overlap(self.corners, other.corners) > 0.2


def _is_among(corners: np.ndarray, others: Sequence[np.ndarray], share: float) -> bool:
    """Whether one of the others lies within that share of its height."""
    apart = np.hypot(*(np.reshape(others, (-1, 4, 2)) - corners).T).sum(0) / 4
    return bool((apart < height_of(corners) * share).any())


class Outliner:
    def __init__(self) -> None:
        self._finder, self._outliner = (
            network(f"onepiece/{name}") for name in ("finder", "outliner")
        )

    def _guesses(self, view: View, areas: Sequence[int], most: int) -> list[np.ndarray]:
        """Rough corners, the likeliest first, each both ways up."""
        heated = []
        for pixels in areas:
            small, scale = view.shrunk(pixels)
            if min(small.shape[:2]) < CELL:
                continue
            room = [max(CELL // 2, (96 - side) // 2) for side in small.shape[:2]]
            small = cv2.copyMakeBorder(
                small, room[0], room[0], room[1], room[1], cv2.BORDER_REPLICATE
            )
            planes = self._finder.run(None, {"pictures": standardised(small[None])})[0][0]
            peaks = planes[0] >= cv2.dilate(planes[0], np.ones((3, 3), np.uint8))
            for row, column in np.argwhere(peaks & (planes[0] > _HEAT_FLOOR)):
                heat, right, down, cos, sin, size = planes[:6, row, column]
                middle = np.array([column + right, row + down]) * CELL - room[::-1]
                turn = np.arctan2(sin, cos) / 2
                axes = np.array([(np.sin(turn), -np.cos(turn)), (np.cos(turn), np.sin(turn))])
                height = FOUND_HEIGHT * np.exp(np.clip(size, -2, 2) / 2)
                corners = (CORNERS - CORNERS.mean(0)) @ axes * height / HEIGHT + middle
                heated.append((heat, corners / scale))
        guesses: list[np.ndarray] = []
        for _heat, corners in sorted(heated, key=lambda pair: -pair[0]):
            if len(guesses) < 2 * most and not _is_among(corners, guesses, 0.07):
                guesses += both_ways(corners)
        whole = filling(view.picture)
        return guesses + [np.roll(whole, turns, 0) for turns in range(4)]

    def tighten(
        self, view: View, guesses: list[np.ndarray], lenient: bool = False
    ) -> list[Outline]:
        """Move each guess on to the card that it is near. The likeliest comes first."""
        outlines = [Outline(corners, 0) for corners in guesses if _could_be_a_card(corners)]
        for floor in _FACE_FLOORS:
            if not outlines:
                break
            cuts = np.stack([view.cut(corners, SURROUNDINGS) for corners, _face in outlines])
            (said,) = self._outliner.run(None, {"pictures": standardised(cuts)})
            before, outlines = outlines, []
            for n in np.argsort(-said[:, 0]):
                moved = CORNERS + said[n, 1:].reshape(4, 2) * OFFSET_UNIT
                corners = mapped(moved, to_picture(before[n].corners))
                if (
                    (lenient or said[n, 0] > floor)
                    and _could_be_a_card(corners)
                    and not _is_among(corners, [other.corners for other in outlines], 0.03)
                ):
                    outlines.append(Outline(corners, float(said[n, 0])))
        return outlines

    def upright_first(self, view: View, corners: np.ndarray) -> list[np.ndarray]:
        """A card's corners both ways up, with the likelier first."""
        ways = both_ways(corners)
        cuts = np.stack([view.cut(way, SURROUNDINGS) for way in ways])
        faces = self._outliner.run(None, {"pictures": standardised(cuts)})[0][:, 0]
        return ways if faces[0] >= faces[1] else ways[::-1]

    def long_shots(self, view: View) -> list[Outline]:
        """The first few guesses, however unlike a card's face they look."""
        return self.tighten(
            view, self._guesses(view, _AREAS, _MOST_GUESSES)[:_LONG_SHOTS], lenient=True
        )

    def outlines(
        self, view: View, areas: Sequence[int] = _AREAS, most: int = _MOST_GUESSES
    ) -> list[Outline]:
        """One for each card that may be there, the likeliest first."""
        kept: list[Outline] = []
        for outline in self.tighten(view, self._guesses(view, areas, most)):
            if not any(map(outline.is_at, kept)):
                kept.append(outline)
        return kept


def _could_be_a_card(corners: np.ndarray) -> bool:
    return is_card_shaped(corners) and height_of(corners) >= _LEAST_HEIGHT
