"""Reads the cards in one picture."""

from dataclasses import replace

import numpy as np

from engine.roulette.cards import BLACK_JOKER, COLOUR_JOKER, DECK
from pi_table.vision.grouping import group
from pi_table.vision.networks import BACK, BLACK, COLOUR, FACE, Index, Networks, Outline
from pi_table.vision.paper import pale_oblongs, snapped
from pi_table.vision.seen import ODDS_SIZE, Reading, SeenCard
from pi_table.vision.taught import TaughtJokers

FINDER_AREA = 640 * 360
_SMALL_CARD = 75  # a card's height in the finder's pixels, below which it looks again, closer
_OUTLINE = 0.35
_WHOLE_CARD = 0.6  # the belief that an outline needs, with no index to back it
Aims = list[tuple[np.ndarray, float]]


def _distinct_indices(indices: list[Index]) -> list[Index]:
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.real - index.found):
        if all(
            np.hypot(*(index.centre - k.centre)) > min(index.length, k.length) * 0.55 for k in kept
        ):
            kept.append(index)
    return kept


def _distinct_outlines(outlines: list[Outline]) -> list[Outline]:
    """Uncovered cards cannot overlap."""
    kept: list[Outline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.found):
        if all(np.abs(k.place_of(outline.centre)).max() > 0.62 for k in kept):
            kept.append(outline)
    return kept


def _of_one_deck(seen: list[SeenCard]) -> list[SeenCard]:
    """Beside cards that are plain to see, a vague one of quite another size is no card."""
    plain = [card for card in seen if card.plain_to_see]

    def fits(card: SeenCard) -> bool:
        if card.indices:
            ratios = [card.indices[0].length / other.indices[0].length for other in plain]
            return any(0.6 < ratio < 1.6 for ratio in ratios)
        return any(0.72 < card.height / other.height < 1.35 for other in plain)

    return [
        card
        for card in seen
        if not plain or (card.card and card.whole and card.indices) or fits(card)
    ]


def _sits_squarely(card: SeenCard) -> bool:
    """Whether a named card's corners centre on its outline, which may else be a joker's on top."""
    middle = np.mean([index.centre for index in card.indices], axis=0)
    return card.plain_to_see and np.hypot(*(middle - card.centre)) < card.height * 0.08


class Reader:
    def __init__(self, taught: TaughtJokers | None = None) -> None:
        self._networks = Networks()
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

    def outlines(self, picture: np.ndarray) -> list[Outline]:
        """Whatever may be an uncovered card, the likeliest first."""
        return _distinct_outlines(self._search(picture, thorough=True)[1]) or pale_oblongs(picture)

    def read(
        self, picture: np.ndarray, *, thorough: bool = False, like: Outline | None = None
    ) -> Reading:
        """`thorough` looks a second time, closer, at a picture that seems to hold nothing.

        `like` is a card that lay there before, and tells how large one without indices is.
        """
        aims, found = self._search(picture, thorough)
        outlines = _distinct_outlines(found)
        firm = [outline for outline in outlines if outline.found > _OUTLINE]
        seen, bare = group(self._indices(picture, aims), firm)
        reading = Reading(seen)
        for outline in bare:
            if like and 0.65 < outline.height / like.height < 1.3:
                outline.width, outline.height = like.width, like.height
            self._judge_whole(picture, snapped(picture, outline), reading)
        for card in [
            card for card in seen if card.outline and card.indices and not _sits_squarely(card)
        ]:
            self._second_opinion(picture, card, reading)
        reading.seen = _of_one_deck(reading.seen)
        for outline in outlines + self.taught.locate(picture) if self.taught else ():
            self._try_taught(picture, outline, reading)
        return reading

    def search(self, picture: np.ndarray, middle: np.ndarray, like: Outline) -> SeenCard | None:
        """A joker or an unreadable face near `middle`, at any angle, as large as another card."""

        def sort(tries: list[Outline]) -> np.ndarray:
            return np.array([self._networks.sort(outline.cut(picture)) for outline in tries])

        tries = [Outline(middle, like.width, like.height, turn * np.pi / 8, 1) for turn in range(8)]
        kinds, reading = sort(tries), Reading([])
        best = tries[int(kinds[:, BLACK:].sum(1).argmax())]
        steps = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]) * like.height * 0.07
        tries = [replace(best, centre=middle + step) for step in steps]
        jokers = sort(tries)[:, BLACK:].sum(1)
        if np.median(jokers) > 0.6:  # one lucky cut is not enough
            best = tries[int(jokers.argmax())]
            best.found = 1 if np.median(jokers) > 0.85 else _WHOLE_CARD
            self._judge_whole(picture, best, reading)
        elif kinds[:, FACE].mean() > 0.7:
            reading.seen.append(SeenCard(np.zeros(ODDS_SIZE), outline=best, doubted=True))
        return reading.seen[0] if reading.seen else None

    def _judge_whole(self, picture: np.ndarray, outline: Outline, reading: Reading) -> None:
        kinds = self._networks.sort(outline.cut(picture))
        if 0.15 < kinds[BLACK:].sum() < 0.93 and outline.found < 1:  # the angle is the least exact
            turned = (replace(outline, angle=outline.angle + turn) for turn in (-0.22, 0.22))
            tries = [kinds, *(self._networks.sort(other.cut(picture)) for other in turned)]
            kinds = np.mean(sorted(tries, key=lambda odds: odds[BLACK:].sum())[1:], axis=0)
        odds, joker = np.zeros(ODDS_SIZE), kinds[BLACK] + kinds[COLOUR]
        if joker > 0.5:
            odds[[DECK.index(BLACK_JOKER), DECK.index(COLOUR_JOKER)]] = kinds[[BLACK, COLOUR]]
            reading.seen.append(
                SeenCard(
                    odds, outline=outline, doubted=joker < 0.93 or outline.found <= _WHOLE_CARD
                )
            )
        elif kinds[BACK] > 0.5:
            reading.backs.append(outline)
        elif kinds[FACE] + joker > 0.8 and outline.found >= _WHOLE_CARD:
            reading.seen.append(SeenCard(odds, outline=outline, doubted=True))

    def _second_opinion(self, picture: np.ndarray, card: SeenCard, reading: Reading) -> None:
        """A lone index may be that of the card under a joker or a back, or a joker's own J."""
        assert card.outline
        kinds = self._networks.sort(card.outline.cut(picture))
        if max(kinds[BLACK] + kinds[COLOUR], kinds[BACK]) > (0.9 if card.card else 0.6):
            own = all(np.abs(card.outline.place_of(i.centre)).max() < 0.5 for i in card.indices)
            if card.plain_to_see and own:  # an ace with a picture, say
                return
            outline, card.outline = card.outline, None
            card.doubted |= all(
                np.abs(outline.place_of(i.centre)).max() < 0.47 for i in card.indices
            )
            self._judge_whole(picture, outline, reading)

    def _try_taught(self, picture: np.ndarray, outline: Outline, reading: Reading) -> None:
        def within(other: Outline | None) -> bool:
            return other is not None and bool(np.abs(outline.place_of(other.centre)).max() < 0.6)

        def its_own(card: SeenCard) -> bool:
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
            reading.seen.append(SeenCard(odds, outline=outline))
            reading.backs = [back for back in reading.backs if not within(back)]
