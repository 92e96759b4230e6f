"""Counts a card's pips. They lie in a mirrored pattern on any deck, whatever its corners are like."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pi_table.vision.ink import HEIGHT, WIDTH, Print

_MIDDLE = np.array([WIDTH, HEIGHT]) / 2
_TALL, _ASPECT = (12, HEIGHT * 0.3), (0.55, 1.35)
_FILLED = (0.4, 0.76)  # of its box. A coin has 0.79.
_SAME_AREA = 1.45
_FIELDS = ((0.4, 0.5), (0.32, 0.4))  # how far out pips may lie: the second leaves out corner suits
_OFF_CENTRE, _OFF_COLUMN, _OFF_MIRROR = 0.06, 0.035, 0.1  # of the card
_SHORTEST_PATTERN = HEIGHT * 0.25
_BODY = np.s_[HEIGHT // 7 : -HEIGHT // 7, WIDTH // 5 : -WIDTH // 5]  # clear of the indices
_STRAY_INK = 0.35  # of a pip's area
_OTHER_PAPER = 0.2  # of the paper's brightness
_FAINTEST = 40


@dataclass(frozen=True)
class Pips:
    count: int
    ends: list[np.ndarray]  # the shape of a pip from each end, turned as if that end were the top
    ink: np.ndarray  # blue, green and red, with white at 1


def _masks(card: Print) -> Iterator[np.ndarray]:
    """What differs from the paper, and for a busy paper, only the darkest and the reddest."""
    yield card.inked
    blue, green, red = cv2.split(cv2.blur(card.card, (2, 2)))
    for plane in (cv2.max(cv2.max(blue, green), red), green):
        darkest, paper = np.percentile(plane[24:-24:2, 20:-20:2], (1, 60))
        for share in (0.5, 0.25) if paper - darkest > _FAINTEST else ():
            yield (plane < darkest + (paper - darkest) * share).astype(np.uint8)


def _is_a_pattern(places: np.ndarray) -> bool:
    """Each has its like across the card, and along it too, but for the odd one of a 7 or 9."""
    low, high = places.min(0), places.max(0)
    middle = (low + high) / 2
    if (np.abs(middle / _MIDDLE - 1) > 2 * _OFF_CENTRE).any():
        return False
    places = (places - middle) / (WIDTH, HEIGHT)

    def unmatched(mirror: tuple[int, int]) -> int:
        gaps = np.abs(places[:, None] * mirror - places[None]).max(2)
        return int((gaps.min(1) > _OFF_MIRROR).sum())

    in_a_column = (np.abs(places[:, 0]) < _OFF_COLUMN).all()
    return bool(
        high[1] - low[1] > _SHORTEST_PATTERN
        and in_a_column == (len(places) < 4)
        and not unmatched((-1, 1))
        and unmatched((1, -1)) <= (1 if len(places) in (7, 9) else 0)
    )


def _hides_none(card: Print, mask: np.ndarray, pips: np.ndarray, count: int) -> bool:
    """Whether all between the pips is bare paper, with no finger and no pip that ran into other ink."""
    left, top, width, height = cv2.boundingRect(pips)
    field = np.s_[top : top + height, left : left + width]
    stray = mask - pips
    solid = cv2.morphologyEx(stray, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))  # not a frame
    if max(stray[field].sum(), solid[_BODY].sum()) > pips.sum() / count * _STRAY_INK:
        return False
    near = cv2.dilate(pips, np.ones((5, 5), np.uint8))
    paper = np.median(card.card[cv2.dilate(near, np.ones((5, 5), np.uint8)) > near], axis=0)
    other = np.abs(cv2.blur(card.card, (3, 3))[field] - paper).max(2) > paper.max() * _OTHER_PAPER
    spot = np.ones((int((pips.sum() / count) ** 0.5 * 0.8),) * 2, np.uint8)
    return not cv2.erode((other > near[field]).astype(np.uint8), spot, borderValue=(0,)).any()


def _pips_in(card: Print, mask: np.ndarray) -> Pips | None:
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    _count, labels, boxes, middles = cv2.connectedComponentsWithStats(mask)
    left, top, width, height, area = boxes.T

    def within(values: np.ndarray, limits: tuple[float, float]) -> np.ndarray:
        return np.asarray((limits[0] < values) & (values < limits[1]))

    shaped = within(height, _TALL) & within(width / height, _ASPECT)
    shaped &= within(area / (width * height), _FILLED)
    for reach in _FIELDS:
        inner = shaped & (np.abs(middles / (WIDTH, HEIGHT) - 0.5) < reach).all(1)
        (chosen,) = np.nonzero(inner & (area * _SAME_AREA > area[inner].max(initial=0)))
        if not (1 < len(chosen) <= 10 and _is_a_pattern(middles[chosen])):
            continue
        pips = np.isin(labels, chosen).astype(np.uint8)
        if _hides_none(card, mask, pips, len(chosen)):
            first, *_rest, last = (
                labels[top[n] : top[n] + height[n], left[n] : left[n] + width[n]] == n
                for n in sorted(chosen, key=lambda n: top[n])
            )
            ink = card.ink_of(card.card[pips > 0])
            return Pips(len(chosen), [first, last[::-1, ::-1]], ink)
    return None


def count_pips(card: Print) -> Pips | None:
    """Those of a 2 to 10. None unless every one of them shows."""
    return next((pips for mask in _masks(card) if (pips := _pips_in(card, mask))), None)
