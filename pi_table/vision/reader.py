"""Reads the cards in one picture."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.deck.cards import DECK
from pi_table.vision.corners import read_pips
from pi_table.vision.faces import FaceReader, is_back
from pi_table.vision.grouping import agreement, group
from pi_table.vision.ink import Print
from pi_table.vision.networks import BACK, BLACK, CLUTTER, FACE, Index, Networks, Outline
from pi_table.vision.paper import coloured_oblongs, is_paper_of, oblongs, pale_oblongs, snapped
from pi_table.vision.reading import ODDS_SIZE, DetectedCard, Reading
from pi_table.vision.second_looks import looked_at_again
from pi_table.vision.taught import TaughtJokers

FINDER_AREA = 640 * 360
_SMALL_CARD = 75  # a card's height in the finder's pixels, below which it looks again, closer
_OUTLINE, _PLAIN, _CERTAIN = 0.35, 0.7, 0.99
_OF_THE_DECK = (0.76, 1.45)  # an oblong's height against the last card's
Aims = list[tuple[np.ndarray, float]]


def _is_apart(index: Index, others: list[Index]) -> bool:
    return all(
        np.hypot(*(index.centre - other.centre)) > min(index.length, other.length) * 0.55
        for other in others
    )


def _distinct_indices(indices: list[Index]) -> list[Index]:
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.real - index.found):
        if _is_apart(index, kept):
            kept.append(index)
    return kept


def _distinct_outlines(outlines: list[Outline]) -> list[Outline]:
    """Uncovered cards cannot overlap."""
    kept: list[Outline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.found):
        if all(np.abs(k.place_of(outline.centre)).max() > 0.62 for k in kept):
            kept.append(outline)
    return kept


def _of_one_deck(seen: list[DetectedCard]) -> list[DetectedCard]:
    """Beside cards that are plain to see, a vague one of quite another size is no card."""
    plain = [card for card in seen if card.plain_to_see]

    def fits(card: DetectedCard) -> bool:
        if card.indices:
            ratios = [card.indices[0].length / other.indices[0].length for other in plain]
            return any(0.6 < ratio < 1.6 for ratio in ratios)
        return any(0.72 < card.height / other.height < 1.35 for other in plain)

    return [
        card
        for card in seen
        if not plain or (card.card and card.whole and card.indices) or fits(card)
    ]


def _sits_squarely(card: DetectedCard) -> bool:
    """Whether a named card's corners centre on its outline, which may else be a joker's on top."""
    middle = np.mean([index.centre for index in card.indices], axis=0)
    return card.plain_to_see and np.hypot(*(middle - card.centre)) < card.height * 0.08


def _is_a_stack(shape: Outline, like: Outline | None) -> bool:
    """Whether these are the edges of a whole pile, rather than of its top card."""
    if like is None or not shape.holds(like.centre):
        return False
    return 1.1 < shape.width * shape.height / (like.width * like.height) < 3


def _is_of_the_deck(shape: Outline, like: Outline | None) -> bool:
    """A cloth's checks and letters are oblongs too."""
    sized = like is None or _OF_THE_DECK[0] < shape.height / like.height < _OF_THE_DECK[1]
    return sized and not _is_a_stack(shape, like)


def _shape_at(outline: Outline, shapes: list[Outline]) -> Outline | None:
    return next((shape for shape in shapes if is_paper_of(shape, outline)), None)


def _with_shapes(outlines: list[Outline], shapes: list[Outline]) -> list[Outline]:
    """The finder's outlines, and the shapes that it overlooked. No card is part of a larger one."""

    def dwarfs(outline: Outline, shape: Outline) -> bool:
        return outline.found < _PLAIN and outline.height > shape.height * 1.8

    kept = [o for o in outlines if not any(dwarfs(o, s) and o.holds(s.centre) for s in shapes)]
    return kept + [
        shape
        for shape in shapes
        if not any(shape.holds(other.centre) or other.holds(shape.centre) for other in kept)
    ]


def _is_overlooked(shape: Outline, tried: list[Outline], reading: Reading) -> bool:
    """Whether it gave way to an outline of the wrong size, in which no card was found."""
    whole = any(is_paper_of(shape, outline) for outline in tried + reading.backs)
    return not (whole or any(shape.holds(seen.centre) for seen in reading.seen))


def _note_face(face: DetectedCard, reading: Reading) -> None:
    """Nothing shows through a named card, so any other index on it is a piece of its own print."""
    outline = face.outline
    if face.card and outline and outline.edged:
        reading.seen = [s for s in reading.seen if s.outline or not outline.holds(s.centre, 0.45)]
    reading.seen.append(face)


class Reader:
    def __init__(self, taught: TaughtJokers | None = None) -> None:
        self._networks = Networks()
        self._faces = FaceReader(self._networks)
        self.taught = taught or TaughtJokers({})

    def _search(self, picture: np.ndarray, thorough: bool) -> tuple[Aims, list[Outline]]:
        height, width = picture.shape[:2]
        scale = min(2, (FINDER_AREA / (width * height)) ** 0.5)
        aims, outlines = self._networks.find(picture, scale)
        sized = [(outline.centre, outline.height) for outline in outlines]
        sized += [
            (p.mean(0), float(np.hypot(*(p[1] - p[0]))) * 10) for p, found in aims if found > 0.25
        ]
        if sized and np.median([size for _centre, size in sized]) * scale < _SMALL_CARD:
            reach = _SMALL_CARD / scale
            centres = np.array([centre for centre, _size in sized])
            left, top = np.maximum(centres.min(0) - reach, 0).astype(int)
            right, bottom = (centres.max(0) + reach).astype(int)
        elif thorough and not sized:
            left, top, right, bottom = 0, 0, width, height
        else:
            return aims, outlines
        part = picture[top:bottom, left:right]
        if not part.size:
            return aims, outlines
        closer_aims, closer_outlines = self._networks.find(part, scale * 2, (left, top))
        return closer_aims + aims, closer_outlines + outlines

    def _indices(self, picture: np.ndarray, aims: Aims) -> list[Index]:
        """Look twice: the first look straightens the second."""
        first = [index for index in self._networks.name(picture, aims) if index.real > 0.05]
        second = self._networks.name(
            picture, [(i.points, i.found) for i in _distinct_indices(first)]
        )
        return _distinct_indices([index for index in second if index.real > 0.5])

    def _overlooked(
        self, picture: np.ndarray, found: list[Index], expected: Sequence[Index]
    ) -> list[Index]:
        """Among the many corners of a tight pile, the finder loses some that the namer can read."""
        lost = [index for index in expected if _is_apart(index, found)]
        read = self._indices(picture, [(i.points, i.found) for i in lost]) if lost else []
        return [
            index
            for index in read
            if index.real > 0.8
            and _is_apart(index, found)
            and any(agreement(index, other) > 0.5 for other in lost)
        ]

    def outlines(self, picture: np.ndarray) -> list[Outline]:
        """Whatever may be an uncovered card, the likeliest first."""
        found, shapes = (
            _distinct_outlines(self._search(picture, thorough=True)[1]),
            oblongs(picture),
        )
        return [_shape_at(o, shapes) or o for o in found] or shapes or pale_oblongs(picture)

    def read(
        self,
        picture: np.ndarray,
        *,
        thorough: bool = False,
        like: Outline | None = None,
        expected: Sequence[Index] = (),
        at_rest: bool = False,
    ) -> Reading:
        """`thorough` is for a photo: it looks again at one that seems empty, or leaves a doubt.

        `like` is a card that lay there before, and tells how large one without indices is.
        `expected` are indices to look for at their places, whatever the finder says.
        `at_rest` spends the time to look for cards by their shape even beside one that is named.
        """
        reading = self._read(picture, thorough, like, expected, closely=thorough or at_rest)
        if thorough:
            again = partial(self._read, closely=True)
            return looked_at_again(picture, reading, again, partial(self._by_its_pips, picture))
        return reading

    def _by_its_pips(self, picture: np.ndarray, outline: Outline) -> DetectedCard | None:
        return read_pips(self._networks, Print(picture, snapped(picture, outline)))

    def _read(
        self,
        picture: np.ndarray,
        thorough: bool = False,
        like: Outline | None = None,
        expected: Sequence[Index] = (),
        *,
        closely: bool,
    ) -> Reading:
        aims, found = self._search(picture, thorough)
        outlines = _distinct_outlines(found)
        firm = [outline for outline in outlines if outline.found > _OUTLINE]
        indices = self._indices(picture, aims)
        indices += self._overlooked(picture, indices, expected)
        seen, bare = group(indices, firm)
        shapes = self._faces.still_there(picture)
        if closely or shapes or not any(card.card and card.whole for card in seen):
            shapes = _distinct_outlines(shapes + oblongs(picture))
            if closely and not (shapes or firm):
                shapes = coloured_oblongs(picture)
            shapes = [shape for shape in shapes if _is_of_the_deck(shape, like)]
            seen, bare = group(indices, _with_shapes(firm, shapes))
        reading = Reading(seen, outlines=firm)
        for outline in bare:
            self._note_bare(picture, outline, shapes, like, reading, closely)
        for shape in shapes if closely else ():
            if _is_overlooked(shape, bare, reading):
                self._note_bare(picture, shape, shapes, like, reading, closely)
        for card in [
            card for card in seen if card.outline and card.indices and not _sits_squarely(card)
        ]:
            self._second_opinion(picture, card, shapes, reading)
        reading.seen = _of_one_deck(reading.seen)
        for outline in outlines + self.taught.locate(picture) if self.taught else ():
            self._try_taught(picture, outline, reading)
        return reading

    def search(self, picture: np.ndarray, middle: np.ndarray, like: Outline) -> DetectedCard | None:
        """A joker or an unreadable face near `middle`, at any angle, as large as another card."""
        tried: list[Outline] = []
        for turn in (0, np.pi / 3, -np.pi / 3):
            start = Outline(middle, like.width, like.height, like.angle + turn, 1)
            kinds, outline = self._networks.square_up(picture, start)
            evident = max(kinds[BACK], kinds[FACE], kinds[BLACK:].sum()) > 0.9
            if 0.8 < outline.height / like.height < 1.25 and (
                evident or any(outline.lies_as(other) for other in tried)
            ):
                reading = Reading([])
                self._note_whole(picture, kinds, outline, reading)
                return reading.seen[0] if reading.seen else None
            tried.append(outline)
        return None

    def identify(self, picture: np.ndarray, outline: Outline) -> DetectedCard | None:
        """The face within an outline that was found by other means. None for a back."""
        reading = Reading([])
        self._note_whole(picture, self._networks.sort(outline.cut(picture)), outline, reading)
        return reading.seen[0] if reading.seen else None

    def unread_face(
        self, picture: np.ndarray, outline: Outline, *, back: float
    ) -> DetectedCard | None:
        """A card that is known to lie there, with any hints. None for clutter, or odds over `back`.

        One with all its edges is no hand, so it takes more to call it clutter.
        """
        kinds = self._networks.sort(outline.cut(picture))
        if kinds[BACK] > back or kinds[CLUTTER] > (_CERTAIN if outline.edged else _PLAIN):
            return None
        face = self._faces.read(picture, outline, kinds) or DetectedCard(np.zeros(ODDS_SIZE))
        return face.unread(outline)

    def odds_of_a_back(self, picture: np.ndarray, outline: Outline) -> float:
        return float(self._networks.square_up(picture, outline)[0][BACK])

    def _note_whole(
        self,
        picture: np.ndarray,
        kinds: np.ndarray,
        outline: Outline,
        reading: Reading,
        closely: bool = False,
    ) -> None:
        """Add a card that no index accounts for, unless another outline led to it already.

        `closely` tries the corners even of a back, which may be a face on coloured paper.
        """
        taken = [seen.outline for seen in reading.seen if seen.outline and not seen.indices]
        if any(other.holds(outline.centre, 0.3) for other in taken):
            return
        face = None if is_back(kinds) and not closely else self._faces.read(picture, outline, kinds)
        if face:
            _note_face(face, reading)
        elif is_back(kinds):
            reading.backs.append(outline)

    def _note_bare(
        self,
        picture: np.ndarray,
        outline: Outline,
        shapes: list[Outline],
        like: Outline | None,
        reading: Reading,
        closely: bool,
    ) -> None:
        if like and not outline.edged and 0.65 < outline.height / like.height < 1.3:
            outline.width, outline.height = like.width, like.height
        paper = _shape_at(outline, shapes) or snapped(picture, outline)
        paper = outline if _is_a_stack(paper, like) else paper
        if face := self._faces.remembered(paper):
            _note_face(face, reading)
        elif paper.edged:
            kinds = self._networks.sort(paper.cut(picture))
            self._note_whole(picture, kinds, paper, reading, closely)
        else:
            self._note_whole(picture, *self._networks.square_up(picture, outline), reading, closely)

    def _second_opinion(
        self, picture: np.ndarray, card: DetectedCard, shapes: list[Outline], reading: Reading
    ) -> None:
        """A lone index may be that of the card under a joker or a back, or a joker's own J."""
        assert card.outline
        kinds, outline = self._networks.square_up(picture, card.outline)
        reach = card.reach_on(outline)
        if card.plain_to_see and reach < 0.5:  # an ace with a picture, say
            return
        needed = 0.6
        if card.card and reach < 0.5:
            needed = 0.9 if card.card[0] == "J" else 0.985
        if max(kinds[BLACK:].sum(), kinds[BACK]) > needed:
            card.outline = None
            card.doubted |= reach < 0.47
            self._note_whole(picture, kinds, outline, reading)
        elif not (card.plain_to_see or is_back(kinds)) and (
            shape := _shape_at(card.outline, shapes)
        ):
            read = self._faces.remembered(shape) or self._faces.read(picture, shape, kinds)
            if read and read.card and read.indices:
                reading.seen = [seen for seen in reading.seen if seen is not card]
                _note_face(read, reading)

    def _try_taught(self, picture: np.ndarray, outline: Outline, reading: Reading) -> None:
        def within(other: Outline | None) -> bool:
            return other is not None and bool(np.abs(outline.place_of(other.centre)).max() < 0.6)

        def its_own(card: DetectedCard) -> bool:
            return all(np.abs(outline.place_of(index.centre)).max() < 0.5 for index in card.indices)

        own = [
            card
            for card in reading.seen
            if its_own(card) and (card.indices or within(card.outline))
        ]
        joker = self.taught.match(
            outline.cut(picture), next((c.card for c in own if c.indices and c.card), None)
        )
        if joker:
            odds = np.zeros(ODDS_SIZE)
            odds[DECK.index(joker)] = 1
            reading.seen = [
                card for card in reading.seen if not any(card is other for other in own)
            ]
            for card in reading.seen:
                card.outline = None if within(card.outline) else card.outline
            reading.seen.append(DetectedCard(odds, outline=outline))
            reading.backs = [back for back in reading.backs if not within(back)]
