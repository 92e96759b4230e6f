"""Reads the corners of a card whose outline alone was found.

The namer knows a dark rank over a solid suit, on pale paper. So each corner is set in type anew
for it, which undoes dark and coloured paper, metallic ink, outlined pips and a suit that stands
beside its rank. Where the ink cannot be parted from the paper, it is aimed at the corners as they are.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from engine.deck.cards import RANKS
from pi_table.vision.grouping import agreement, card_of, expected_places, misfit_of
from pi_table.vision.ink import WIDTH, Corner, Mark, Print
from pi_table.vision.networks import Index, Networks, Outline, log_softmax
from pi_table.vision.pips import count_pips
from pi_table.vision.reading import DetectedCard

_LEGIBLE, _HALF_LEGIBLE = 0.8, 0.35  # the namer's belief that it sees an index
_AGREED = 0.5
_COUNTED = 8  # the log odds of a pattern of pips against any other rank
_RULED_OUT = 0.01
_SHEET = (80, 112)
_RANK_AT, _SUIT_AT = (40, 36), (40, 76)
_RANK_BOX, _SUIT_BOX = (40, 38), (30, 30)
_SUIT_TO_RANK = (0.4, 2.2)  # their heights
_HOLLOW = 0.6  # a pip with less of its area inked is only an outline
_INDEX_COLUMN = 0.2  # of the card's width
_BLACK, _RED = (25, 25, 25), (40, 30, 210)


def _rank_of(corner: Corner) -> Mark | None:
    """A corner's first mark, with the second digit if it is a 10."""
    first = corner.first
    second = corner.beside(first) if first else None
    if first and second and abs(second.height / first.height - 1) < 0.15:
        narrow = min(first.width, second.width) < first.height * 0.5
        if narrow and second.left - first.right < first.height * 0.3:
            return first.joined(second)
    return first


def _pips(corner: Corner) -> list[Mark]:
    """The largest marks on the card, if they could be pips."""
    round_ones = [mark for mark in corner.marks if _is_round(mark) and mark is not corner.first]
    tallest = max((mark.height for mark in round_ones), default=0)
    return [mark for mark in round_ones if mark.height > tallest * 0.8]


def _is_round(mark: Mark) -> bool:
    return 0.5 < mark.width / mark.height < 1.4


def _suits_of(corner: Corner, rank: Mark) -> list[Mark]:
    """Under the rank or beside it, and else one of the pips in the upper half."""
    near = [
        mark
        for mark in (corner.under(rank), corner.beside(rank))
        if mark
        and _is_round(mark)
        and _SUIT_TO_RANK[0] < mark.height / rank.height < _SUIT_TO_RANK[1]
    ]
    pips = _pips(corner)
    return near or sorted(pips, key=lambda pip: pip.top)[: 1 if len(pips) > 1 else 0]


def _is_one_of_several(corner: Corner, suit: Mark) -> bool:
    """Whether it is a pip of the card's body, where an ace has but one."""
    pips = _pips(corner)
    return len(pips) > 2 and suit in pips and suit.middle[0] > WIDTH * _INDEX_COLUMN


def _filled(shape: np.ndarray) -> np.ndarray:
    solid = shape.astype(np.uint8)
    edges = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.asarray(cv2.drawContours(solid, edges, -1, (1,), cv2.FILLED) > 0)


def _inks_for(shape: np.ndarray, ink: np.ndarray) -> list[tuple[int, int, int]]:
    """Both, where the ink tells nothing: it is another colour, pale, or a mere outline."""
    blue, green, red = ink
    if shape.sum() >= _filled(shape).sum() * _HOLLOW:
        if red > max(blue, green) * 1.5:
            return [_RED]
        if red < 0.5 and red < max(blue, green) * 1.15:
            return [_BLACK]
    return [_RED, _BLACK]


def _reprinted(rank: np.ndarray, suit: np.ndarray, ink: tuple[int, int, int]) -> np.ndarray:
    cover = np.zeros(_SHEET[::-1], np.float32)
    for shape, (x, y), box in ((rank, _RANK_AT, _RANK_BOX), (_filled(suit), _SUIT_AT, _SUIT_BOX)):
        scale = min(box[0] / shape.shape[1], box[1] / shape.shape[0])
        width, height = (max(1, round(side * scale)) for side in shape.shape[::-1])
        left, top = x - width // 2, y - height // 2
        cover[top : top + height, left : left + width] = cv2.resize(
            shape.astype(np.float32), (width, height)
        )
    cover = cv2.GaussianBlur(cover, (0, 0), 1)[..., None]
    return np.asarray(240 * (1 - cover) + cover * ink, np.uint8)


def _read_shapes(networks: Networks, rank: np.ndarray, suit: np.ndarray, ink: np.ndarray) -> Index:
    """An ink that tells nothing is tried as both red and black, so that the shape decides."""
    aim = [(np.array([_RANK_AT, _SUIT_AT], float), 1.0)]
    said = [networks.name(_reprinted(rank, suit, i), aim)[0] for i in _inks_for(suit, ink)]
    return replace(said[0], suits=log_softmax(np.mean([index.suits for index in said], axis=0)))


def _read_reprint(networks: Networks, corner: Corner) -> Index | None:
    rank, readings = _rank_of(corner), []
    for suit in _suits_of(corner, rank) if rank else ():
        assert rank
        said = _read_shapes(networks, corner.cover(rank), corner.shape(suit), corner.ink(suit))
        if said.ranks.argmax() == RANKS.index("A") and _is_one_of_several(corner, suit):
            continue  # a sliver of the card underneath, more likely
        points = np.array([rank.middle, rank.middle + np.array([0, rank.height])])
        readings.append(replace(said, points=corner.in_picture(points)))
    return max(readings, key=lambda index: index.real + index.suits.max(), default=None)


def read_pips(
    networks: Networks, card: Print, corners: Sequence[Index] = ()
) -> DetectedCard | None:
    """The card as if it had indices that said what its pips do.

    It is doubted where a pile may add to them, or a legible corner gives another rank.
    """
    pips = count_pips(card)
    if pips is None:
        return None
    rank = RANKS.index(str(pips.count))
    ranks = log_softmax(np.eye(len(RANKS) + 1)[rank] * _COUNTED)
    any_rank = cv2.putText(np.zeros((40, 30), np.uint8), "7", (1, 35), 0, 1.4, (1,), 4)
    indices = [
        replace(_read_shapes(networks, any_rank, shape, pips.ink), points=points, ranks=ranks)
        for shape, points in zip(pips.ends, expected_places(card.outline), strict=False)
    ]
    odds = [np.exp(index.ranks[[rank, -1]]).sum() for index in corners if index.real > _LEGIBLE]
    sure = card.outline.edged and max(odds, default=1) > _RULED_OUT
    read = card_of(indices, card.outline)
    return replace(read, doubted=read.doubted or not sure or agreement(*indices) < _AGREED)


def _read_in_place(networks: Networks, picture: np.ndarray, outline: Outline) -> list[Index]:
    aims = [(points, 1.0) for points in expected_places(outline)]
    for _look in range(2):  # the first straightens the second
        read = [index for index in networks.name(picture, aims) if index.real > 0.1]
        aims = [(index.points, 1.0) for index in read]
    return [index for index in read if _is_its_own(index, outline)]


def _is_its_own(index: Index, outline: Outline) -> bool:
    """Those of the card underneath stick out, or lie askew."""
    askew = abs(index.down @ outline.axes[0]) / index.length
    return misfit_of(index, outline) < 1 and outline.holds(index.centre, 0.47) and askew < 0.2


def _as_card(indices: list[Index], card: Print) -> DetectedCard | None:
    """It takes two witnesses to name a card: opposite corners, or one and the count of pips."""
    legible = sorted((i for i in indices if i.real > _LEGIBLE), key=lambda index: -index.real)
    pairs = [
        card_of([one, other], card.outline)
        for one, other in itertools.combinations(indices, 2)
        if one.down @ other.down < 0
        and agreement(one, other) > _AGREED
        and min(one.real, other.real) > _HALF_LEGIBLE
    ]
    if pairs:
        best = max(pairs, key=lambda pair: (not pair.doubted, pair.odds.max()))
        return replace(best, doubted=best.doubted or any(p.best != best.best for p in pairs))
    if not legible:
        return None
    pips = len(_pips(card.corners[0]))
    counted = 1 < pips <= 10 and legible[0].ranks.argmax() == RANKS.index(str(pips))
    return replace(card_of(legible[:1], card.outline), doubted=not counted)


def read_corners(networks: Networks, picture: np.ndarray, card: Print) -> DetectedCard | None:
    """The card by its corners. With one witness it is doubted, and only gives guesses."""
    indices: list[Index] = []
    for pair in (card.corners[:2], card.corners[2:]):
        indices += [index for corner in pair if (index := _read_reprint(networks, corner))]
        if (reprinted := _as_card(indices, card)) and reprinted.card:
            return reprinted
    indices += _read_in_place(networks, picture, card.outline)
    read = _as_card(indices, card)
    return read if read and read.card else read_pips(networks, card, indices) or read
