"""Remembers how the table looked when all on it was accounted for, to tell what is new."""

import numpy as np

from pi_table.vision import motion
from pi_table.vision import thresholds as limit
from pi_table.vision.likeness import FacePicture, face_picture, is_the_same
from pi_table.vision.networks import Outline
from pi_table.vision.reading import DetectedCard


class Backdrop:
    """It keeps several frames, since a hand may hide any part of one."""

    def __init__(self) -> None:
        self._settled: list[np.ndarray] = []  # the latest two
        self._cloth: list[np.ndarray] = []  # the latest with no card in it
        self._still: list[np.ndarray] = []  # the last before `settle` in which nothing moved
        self._pending: list[np.ndarray] = []
        self._opening: list[np.ndarray] = []  # the round's first
        self.pile_at: Outline | None = None

    def for_next_round(self) -> "Backdrop":
        following = Backdrop()
        following._cloth, following.pile_at = self._cloth, self.pile_at
        return following

    def __bool__(self) -> bool:
        return bool(self._settled)

    def open_with(self, frame: np.ndarray) -> None:
        self._opening = self._opening or [frame]

    def lay_still(self, frame: np.ndarray) -> None:
        """Such a frame seldom has a hand in it. It counts from the next `settle`."""
        self._pending = [frame]

    def settle(self, frame: np.ndarray, *, bare: bool = False) -> None:
        self._settled = [*self._settled[-1:], frame]
        self._still, self._pending = self._pending or self._still, []
        self._cloth = [frame] if bare else self._cloth

    def settle_as_of(self, earlier: np.ndarray) -> None:
        self._pending = []
        self.settle(earlier)

    def hides_the_cloth(self, frame: np.ndarray) -> bool:
        """Whether something lies where the pile did, such as a hand that covers all of it."""
        place = self.pile_at
        return bool(
            place
            and any(motion.changed_share(frame, c, place) > limit.CLOTH_HIDDEN for c in self._cloth)
        )

    def shows(self, seen: DetectedCard, frame: np.ndarray) -> bool:
        """Whether what was read in `frame` was there already."""
        needed = limit.ANOTHER_DRAWING if seen.odds.sum() > limit.CERTAIN_JOKER else limit.NEW_FACE
        if not seen.indices and seen.outline and self._new_ink(seen.outline, frame) <= needed:
            return True
        return any(motion.was_there(seen, frame, earlier) for earlier in self._settled)

    def had_the_face(self, outline: Outline, face: FacePicture) -> bool:
        """Whether the latest frame had this very face within the outline, down to one small pip."""
        return any(is_the_same(face_picture(e, outline), face) for e in self._settled[-1:])

    def cloth_shows(self, seen: DetectedCard, frame: np.ndarray) -> bool:
        """Whether it was there as the round began or on a bare table, where it is or a jolt away."""
        return any(
            motion.was_there(seen, frame, earlier)
            or motion.was_there(seen, frame, motion.jolted_onto(earlier, frame))
            for earlier in (*self._opening, *self._cloth)
        )

    def changed_oblong(self, frame: np.ndarray, near: Outline) -> Outline | None:
        """The card that would account for all the change around another, by any frame kept."""
        found = (motion.changed_oblong(frame, e, near) for e in (*self._still, *self._settled[-1:]))
        return next((oblong for oblong in found if oblong), None)

    def changed_only_within(self, outline: Outline, frame: np.ndarray) -> bool:
        """A card that lands changes nothing beyond its edge, whereas a hand has an arm."""
        earlier = [*self._settled, *self._still]
        return motion.changed_beyond(frame, earlier, outline) < limit.AN_ARM

    def has_new_ink(self, outline: Outline, frame: np.ndarray, *others: np.ndarray) -> bool:
        return self._new_ink(outline, frame, *others) > limit.ANOTHER_DRAWING

    def _new_ink(self, outline: Outline, frame: np.ndarray, *others: np.ndarray) -> float:
        return motion.new_ink(outline, frame, [*self._settled, *self._still, *self._cloth, *others])

    def changed_middle(self, frame: np.ndarray, near: Outline) -> np.ndarray | None:
        return motion.changed_middle(frame, self._settled[-1], near, *self._settled[:-1])
