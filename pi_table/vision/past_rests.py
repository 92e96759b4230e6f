"""How the pile looked at its latest rests, and which pictures have lain on it."""

from collections import deque

import numpy as np

from pi_table.vision import thresholds as limit
from pi_table.vision.footprints import Footprint
from pi_table.vision.networks import Outline
from pi_table.vision.recognising import Surroundings
from pi_table.vision.stills import Still


class PastRests:
    def __init__(self) -> None:
        self.cloth: Still | None = None  # the last before any card
        self._stills: list[Still] = []  # that of the last landing, and the latest two since
        self._landed: Footprint | None = None  # the last landing
        self._known = deque[np.ndarray](maxlen=limit.KNOWN_PICTURES)  # faces, and what they covered

    def changes_to(self, still: Still, top: Outline) -> list[Footprint] | None:
        """Since each rest that a card may have landed on. None if the pile has lain just so."""

        def since(*earlier: Still | None) -> list[Footprint]:
            return [Footprint(e, still, top) for e in earlier if e and e.shape == still.shape]

        def is_unchanged(changes: list[Footprint]) -> bool:
            return any(footprint.change < limit.LEAST_FOOTPRINT for footprint in changes)

        recent = since(*self._stills) if self._stills else since(self.cloth)
        older = (self._landed.before if self._landed else None, self.cloth) if self._stills else ()
        return None if is_unchanged(recent) or is_unchanged(since(*older)) else recent

    def show_the_cloth(self, still: Still, place: Outline) -> bool:
        cloth = self.cloth if self.cloth and self.cloth.shape == still.shape else None
        return bool(cloth and Footprint(cloth, still, place).change_on_near < limit.UNCHANGED)

    def keep(self, still: Still) -> None:
        self._stills = [*self._stills[:1], *self._stills[1:][-1:], still]

    def land(self, still: Still, card: Footprint) -> None:
        self._stills, self._landed = [still], card
        self._known.extend([card.before.cut(card.outline), still.cut(card.outline)])

    def know(self, face: np.ndarray) -> None:
        self._known.append(face)

    def forget_the_last_face(self) -> None:
        self._known.pop()

    def show_a_known_picture(self, still: Still, card: Footprint | None, top: Outline) -> bool:
        """Where the change is, or in the top card's place if a card there would have covered it."""
        if card is None:
            return Surroundings(still, top).show(self._known)
        return Surroundings(still, card.outline).show(self._known) or (
            card.lies_within(limit.OVERLAPPING, top)
            and Surroundings(still, top).show(list(self._known)[-1:])
        )

    def likeness_to_the_last_face(self, still: Still) -> float:
        there = Surroundings(still, self._landed.outline) if self._landed else None
        return there.find(self._known[-1]).likeness if there else 0

    def had_fingers_on_an_older_face(self, still: Still) -> bool:
        """Whether the last landing was only that, as this rest shows now that they have gone."""
        likeness, older = self.likeness_to_the_last_face(still), list(self._known)[:-2]
        if not (self._landed and limit.ROUGHLY_THE_SAME < likeness < limit.SAME_PICTURE):
            return False
        return Surroundings(still, self._landed.outline).show(older)
