"""Reads the cards in one picture."""

import numpy as np

from engine.roulette.cards import BLACK_JOKER, COLOUR_JOKER, DECK
from pi_table.vision.grouping import group
from pi_table.vision.networks import BACK, BLACK, COLOUR, FACE, Index, Networks, Outline
from pi_table.vision.seen import ODDS_SIZE, Reading, SeenCard
from pi_table.vision.taught import TaughtJokers

FINDER_AREA = 640 * 360
_SMALL_CARD = 75  # a card's height in the finder's pixels, below which it looks again, closer
_OUTLINE = 0.4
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
        return _distinct_outlines(self._search(picture, thorough=True)[1])

    def read(self, picture: np.ndarray, *, thorough: bool = False) -> Reading:
        """`thorough` looks a second time, closer, at a picture that seems to hold nothing."""
        aims, found = self._search(picture, thorough)
        outlines = _distinct_outlines(found)
        firm = [outline for outline in outlines if outline.found > _OUTLINE]
        seen, bare = group(self._indices(picture, aims), firm)
        reading = Reading(seen)
        for outline in bare:
            self._judge_whole(picture, outline, reading)
        for card in [card for card in seen if card.outline and len(card.indices) == 1]:
            self._second_opinion(picture, card, reading)
        for outline in outlines if self.taught else ():
            self._try_taught(picture, outline, reading)
        return reading

    def _judge_whole(self, picture: np.ndarray, outline: Outline, reading: Reading) -> None:
        kinds = self._networks.sort(outline.cut(picture))
        odds, joker = np.zeros(ODDS_SIZE), kinds[BLACK] + kinds[COLOUR]
        if joker > 0.5:
            odds[[DECK.index(BLACK_JOKER), DECK.index(COLOUR_JOKER)]] = kinds[[BLACK, COLOUR]]
            reading.seen.append(
                SeenCard(odds, outline=outline, doubted=joker < 0.93 or outline.found < 0.5)
            )
        elif kinds[BACK] > 0.5:
            reading.backs.append(outline)
        elif kinds[FACE] + joker > 0.8 and outline.found > 0.5:
            reading.seen.append(SeenCard(odds, outline=outline, doubted=True))

    def _second_opinion(self, picture: np.ndarray, card: SeenCard, reading: Reading) -> None:
        """A lone index may be that of the card under a joker or a back, or a joker's own J."""
        assert card.outline
        kinds = self._networks.sort(card.outline.cut(picture))
        if kinds[BLACK] + kinds[COLOUR] > 0.9 or kinds[BACK] > 0.9:
            outline, card.outline = card.outline, None
            card.doubted |= bool(np.abs(outline.place_of(card.centre)).max() < 0.47)
            self._judge_whole(picture, outline, reading)

    def _try_taught(self, picture: np.ndarray, outline: Outline, reading: Reading) -> None:
        here = next((card for card in reading.seen if card.outline is outline), None)
        joker = self.taught.match(
            outline.cut(picture), here.best if here and here.indices else None
        )
        if joker:
            odds = np.zeros(ODDS_SIZE)
            odds[DECK.index(joker)] = 1
            reading.seen = [card for card in reading.seen if card is not here]
            reading.seen.append(SeenCard(odds, outline=outline))
            reading.backs = [back for back in reading.backs if back is not outline]
