"""Remembers where the cards already counted lie, so that none is counted twice."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from engine.deck.cards import JOKERS, Card
from pi_table.vision import thresholds as limit
from pi_table.vision.grouping import card_of
from pi_table.vision.likeness import (
    FacePicture,
    face_picture,
    is_another,
    is_the_same,
    share_nothing,
)
from pi_table.vision.networks import Outline
from pi_table.vision.reading import DetectedCard
from pi_table.vision.taught import compare


def distance(one: DetectedCard, other: DetectedCard) -> float:
    """Between their middles, in heights of the first."""
    return float(np.hypot(*(one.centre - other.centre))) / one.height


def drift(one: DetectedCard, other: DetectedCard) -> float:
    """How far apart two views of a card lie, in lengths of an index."""
    gaps = [
        float(np.abs(a.points - b.points).max()) / a.length
        for a in one.indices
        for b in other.indices
    ]
    if not gaps and one.outline and other.outline:
        # On a pile, an outline is found far less exactly than an index, and its angle hardly.
        gaps.append(distance(one, other) * limit.OUTLINE_DRIFT)
    return min(gaps, default=np.inf)


def alike(one: DetectedCard, other: DetectedCard) -> bool:
    """Whether both views could be of one card. An unreadable face could be any."""
    if not one.odds.any() or not other.odds.any():
        return True
    return float(np.sqrt(one.odds * other.odds).sum()) > limit.COULD_BE_ONE_CARD


@dataclass(eq=False)
class Counted:
    seen: DetectedCard
    card: Card | None
    face: np.ndarray | None = None  # its cut-out picture, to know it again if it cannot be read
    slack: float = 0  # how far nudges may have moved it while it was hidden
    gone: bool = False  # the table was bare at some time since
    number: int | None = None  # under which `Decks` keeps its picture
    portrait: FacePicture | None = None  # finer than `face`, for a card that has no corners

    def shows_as(self, seen: DetectedCard) -> bool:
        comparable = bool(self.seen.indices) == bool(seen.indices)
        if self.seen.is_joker and seen.is_joker:  # the two land in much the same place
            comparable = self.seen.best == seen.best
        return (
            comparable
            and alike(self.seen, seen)
            and drift(self.seen, seen) < limit.NEAR_ITS_PLACE + self.slack
        )

    @property
    def is_named_as_read(self) -> bool:
        """A learnt name is no help in knowing it again: other lettering reads alike in a suit."""
        return self.card is not None and self.card == self.seen.best

    def needs_a_picture_against(self, seen: DetectedCard) -> bool:
        """Whether the view is of a face with no name, or of a joker that seems this one's twin."""
        twins = self.seen.is_joker and seen.is_joker and self.seen.best != seen.best
        return twins or seen.best is None

    def has_the_face(self, frame: np.ndarray, outline: Outline | None) -> bool:
        """Whether the picture within the outline is its own, down to one small pip."""
        known = self.portrait
        return bool(known and outline and is_the_same(known, face_picture(frame, outline)))

    def _compared(self, face: np.ndarray) -> tuple[float, float]:
        return (0, 1) if self.face is None else compare(self.face, face)

    def looks_like(self, face: np.ndarray) -> bool:
        """Two jokers may share a drawing, so the inks count too."""
        likeness, apart = self._compared(face)
        return likeness > limit.SAME_DRAWING and apart < limit.OTHER_INKS

    def resembles(self, face: np.ndarray) -> bool:
        return self._compared(face)[0] > limit.SIMILAR

    def is_recoloured_as(self, face: np.ndarray, *, buried: bool = False) -> bool:
        """It takes more of the top card, which a finger alone would recolour."""
        likeness, apart = self._compared(face)
        needed = limit.SIMILAR if buried else limit.SAME_DRAWING
        return likeness > needed and apart > limit.RECOLOURED

    def is_unlike(self, face: np.ndarray) -> bool:
        return self.face is not None and self._compared(face)[0] < limit.UNLIKE

    def move_to(self, seen: DetectedCard) -> None:
        """Keep the name that it was counted under, and the corners that are hidden now."""
        still = drift(self.seen, seen) < limit.NEAR_ITS_PLACE
        if still and len(seen.indices) <= len(self.seen.indices):
            return
        odds = self.seen.odds if self.seen.odds.any() else seen.odds
        self.seen = DetectedCard(odds, seen.indices, seen.outline)
        self.slack, self.gone = 0, False


class Pile:
    def __init__(self, flipped: Iterable[Card] = ()) -> None:
        self.counted: list[Counted] = []
        self.in_place: list[tuple[Counted, DetectedCard]] = []  # those in view, each as it is seen
        self.flipped = set(flipped)
        self.unplaced = set(self.flipped)  # flipped while nobody was looking
        self.asked_about: set[Card] = set()  # the names in questions that may still be open

    @property
    def top(self) -> Counted | None:
        return self.counted[-1] if self.counted else None

    @property
    def top_view(self) -> DetectedCard | None:
        return next((seen for counted, seen in self.in_place if counted is self.top), None)

    @property
    def lost_top(self) -> Counted | None:
        """The top card, if it is not seen in its place. It may have been nudged."""
        return None if self.top is None or self.top.gone or self.top_view else self.top

    def is_plainly_on_top(self, view: DetectedCard, frame: np.ndarray) -> bool:
        """Whether two corners within its outline name the top card, or else its picture does."""
        top, outline = self.top, view.outline
        if not (top and outline):
            return False
        if view.indices and view.best:
            named = view.plain_to_see and view.card == top.card
            return named and view.reach_on(outline) < limit.CORNER_AT_THE_EDGE
        return top.has_the_face(frame, outline)

    def lies_open(self, counted: Counted) -> bool:
        """Whether no card was laid on it, as when cards are dealt side by side."""
        later = self.counted[self.counted.index(counted) + 1 :]
        covered = any(distance(counted.seen, other.seen) < limit.OVERLAPPING for other in later)
        return not (counted.gone or covered or (later and not counted.seen.whole))

    @property
    def lost_open_cards(self) -> list[Counted]:
        """The uncovered cards that are not seen in their places, the latest first."""
        return [c for c in self.counted[::-1] if not self.lies_in_place(c) and self.lies_open(c)]

    def lies_in_place(self, counted: Counted) -> bool:
        return any(known is counted for known, _seen in self.in_place)

    @property
    def pattern(self) -> DetectedCard | None:
        """The latest card whose corners vouched for its outline. It gives the deck's measures."""
        views = (counted.seen for counted in reversed(self.counted))
        return next((seen for seen in views if seen.outline and len(seen.indices) > 1), None)

    @property
    def last_outline(self) -> Outline | None:
        """That of a card which gives the deck's size. With no indices, a firm outline must do."""
        if self.pattern:
            return self.pattern.outline
        outlines = [counted.seen.outline for counted in self.counted if counted.seen.outline]
        firm = [outline for outline in outlines if outline.found > limit.FIRM_OUTLINE]
        if not firm:
            return None
        first = next(
            (outline for outline in firm if outline.edged), firm[-1]
        )  # later it is a stack
        return replace(firm[-1], width=first.width, height=first.height)

    @property
    def top_outline(self) -> Outline | None:
        """That of the latest card which had one, at the size that most have had."""
        outlines = [counted.seen.outline for counted in self.counted if counted.seen.outline]
        if not outlines:
            return None
        width, height = np.median([(o.width, o.height) for o in outlines], axis=0).tolist()
        return replace(outlines[-1], width=width, height=height)

    @property
    def is_indexed_alike(self) -> bool:
        """Whether the faces so far were read by their corners, in one size of type.

        One in several may have been under a finger.
        """
        faces = [counted for counted in self.counted if counted.card not in JOKERS]
        corners = (face.seen.indices[0] for face in faces if face.seen.indices)
        lengths = [corner.length for corner in corners if not corner.is_inferred]
        usual = np.median(lengths) if lengths else 0
        alike = sum(abs(length - usual) < usual * limit.SAME_TYPE for length in lengths)
        return alike >= len(faces) * limit.MOST_OF_THE_DECK

    @property
    def odds_for_a_back(self) -> float:
        """What the sorter must give one. Among odd faces, one that is printed all over may pass."""
        return limit.PLAIN_BACK if self.is_indexed_alike else limit.CERTAIN_BACK

    def at_the_decks_size(self, seen: DetectedCard) -> Outline | None:
        """Its outline, put right, if that is of another size than a pile with no indices is."""
        outline = seen.outline
        bare = [c.seen.outline for c in self.counted if c.seen.outline and not c.seen.indices]
        if (
            not outline
            or len(bare) < max(limit.LATEST_CARDS, len(self.counted) / 2)
            or not self.lies_near(seen)
        ):
            return None
        width, height = np.median([(other.width, other.height) for other in bare], axis=0)
        measured = seen.indices and not seen.is_inferred
        if measured or abs(outline.height / height - 1) < limit.MISMEASURED:
            return None
        return replace(outline, width=float(width), height=float(height))

    def keep_in_place(self, counted: Counted, seen: DetectedCard) -> None:
        self.in_place.append((counted, seen))
        if seen.card:
            counted.move_to(seen)

    def add(self, counted: Counted) -> None:
        self.counted = [*self.counted, counted][-limit.MOST_COUNTED :]

    def showing(self, seen: DetectedCard) -> Counted | None:
        """The counted card that this is a view of, in its place."""
        fitting = (counted for counted in reversed(self.counted) if counted.shows_as(seen))
        return next((counted for counted in fitting if not self._twin_of(counted, seen)), None)

    def _twin_of(self, counted: Counted, seen: DetectedCard) -> bool:
        """A joker seen whole over a buried one is the other, unless it lies exactly as that did."""
        if not (seen.is_joker and seen.outline and counted.seen.outline):
            return False
        above = self.counted[self.counted.index(counted) + 1 :]
        buried = any(distance(seen, c.seen) < limit.ON_TOP_OF for c in above)
        return buried and not seen.outline.lies_as(counted.seen.outline)

    def has_another_face(self, seen: DetectedCard, picture: FacePicture) -> bool:
        """Whether a face that only its picture can tell from the top card lies on it, and differs.

        A 5 that lands squarely on a 9 brings no new ink at all, nor does a joker on its twin.
        """
        top, outline = self.top, seen.outline
        if not (top and top.portrait and outline and top.needs_a_picture_against(seen)):
            return False
        gap, plain = distance(top.seen, seen), outline.found > limit.PLAIN_OUTLINE
        if seen.indices:  # a B on a D of its suit, say
            return plain and gap < limit.SAME_MIDDLE and share_nothing(top.portrait, picture)
        if gap < limit.SAME_MIDDLE:
            return plain and is_another(top.portrait, picture)
        if gap >= limit.OVERLAPPING or outline.found <= limit.FIRM_OUTLINE:
            return False
        # A finger would not explain an uncovered card elsewhere that has none of the top's drawing.
        return is_another(top.portrait, picture) or (plain and share_nothing(top.portrait, picture))

    @property
    def has_an_unnamed_joker(self) -> bool:
        return any(counted.seen.is_joker and not counted.card for counted in self.counted)

    def without_old_corner(self, seen: DetectedCard) -> DetectedCard:
        """If a card's corners disagree because one is that of a counted card, the other is right.

        Not so where that card had both: then the other is half covered, and misread.
        """
        if len(seen.indices) > 2 and not seen.card:
            own = [index for index in seen.indices if not self._is_old(card_of([index]))]
            return card_of(own, seen.outline) if len(own) > 1 else seen
        if seen.doubted and len(seen.indices) == 2:
            corners = [card_of([index], seen.outline) for index in seen.indices]
            new = [
                corner
                for corner in corners
                if not (self.showing(corner) or self.named(corner.best))
            ]
            if len(new) == 1:
                old = next(corner for corner in corners if corner is not new[0])
                counted = self.showing(old)
                return old if counted and drift(counted.seen, new[0]) < limit.SAME_PLACE else new[0]
        return seen

    def _is_old(self, corner: DetectedCard) -> bool:
        counted = self.showing(corner)
        return counted is not None and corner.best in (counted.card, counted.seen.best)

    def named(self, card: Card | None) -> Counted | None:
        return next((c for c in reversed(self.counted) if card and c.card == card), None)

    def has_corner_at(self, seen: DetectedCard) -> bool:
        """One that may be misread as this. What half hides it changes its rank or its suit, not both."""
        name = seen.card

        def is_unlike(old: Card | None) -> bool:
            return bool(name and old and old[:-1] != name[:-1] and old[-1] != name[-1])

        corners = (c.seen for c in self.counted if c.seen.indices and not is_unlike(c.card))
        return bool(seen.indices) and any(drift(c, seen) < limit.NEAR_ITS_PLACE for c in corners)

    def is_half_covered(self, seen: DetectedCard) -> bool:
        """Whether these are the corners of a counted card, whatever they read as now."""
        corners = [card_of([index]) for index in seen.indices]
        old = (
            counted.seen for counted in self.counted if counted.seen.indices and not counted.gone
        )
        return (
            len(corners) > 1
            and seen.outline is None
            and any(
                all(drift(other, corner) < limit.SAME_PLACE for corner in corners) for other in old
            )
        )

    def lies_near(self, seen: DetectedCard, reach: float = limit.SAME_PILE) -> bool:
        here = (counted.seen for counted in self.counted if not counted.gone)
        return any(distance(other, seen) < reach for other in here)

    def nudge(self, counted: Counted, seen: DetectedCard) -> None:
        """A counted card has moved, and those under it may have moved as far."""
        slack = drift(counted.seen, seen) * limit.SLACK_PER_NUDGE
        for other in self.counted:
            other.slack = min(other.slack + slack, limit.MOST_SLACK) if not other.gone else 0
        counted.slack = 0
        counted.move_to(seen)

    def show_again(self, counted: Counted, seen: DetectedCard) -> None:
        """A counted card is known by its picture. Any other name for it is suspect from now on."""
        if seen.card and seen.card not in self.flipped:
            self.asked_about.add(seen.card)
        if distance(counted.seen, seen) > limit.SLID:
            self.nudge(counted, seen)

    def swept(self) -> None:
        for counted in self.counted:
            counted.gone, counted.slack = True, 0
