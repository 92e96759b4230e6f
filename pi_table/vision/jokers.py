"""What a card's print says of its being a joker, and of which one."""

from functools import reduce

import cv2
import numpy as np

from pi_table.vision.ink import HEIGHT, WIDTH, Corner, Mark, Print
from pi_table.vision.reading import Support

_MARGIN = (WIDTH * 0.25, HEIGHT * 0.3)  # a word keeps within the first, and begins above the second
_WORD_LENGTH = (HEIGHT * 0.14, HEIGHT * 0.62)
_WORD_SHAPE = (2.8, 10)  # its length against its width
_RUN_TOGETHER = 2.2  # a mark this much taller than wide is several letters
_A_TOUCH_OF_COLOUR = 0.0012  # of the card: a red initial
_RED_WORD = 1.15  # its red against its other channels, which is little since thin strokes fade
_EITHER = 0.6
_BELIEF_NEEDED = (0, 0.993, 0.999)  # by how many it has of two doubts: no word, and symmetry
_MIRRORED, _TWO_HEADED = 0.92, 0.85  # a picture's likeness to itself


def _word_from(corner: Corner, first: Mark) -> Mark | None:
    """Small marks close under one another. A column of pips is spaced wider, and runs longer."""
    letters = [first]
    while (mark := corner.under(letters[-1], gap=0.7)) and mark.right < _MARGIN[0]:
        letters.append(mark)
    word = reduce(Mark.joined, letters)
    spelt = len(letters) > 3 or any(m.height > m.width * _RUN_TOGETHER > 15 for m in letters)
    long = _WORD_LENGTH[0] < word.height < _WORD_LENGTH[1]
    return (
        word
        if spelt and long and _WORD_SHAPE[0] < word.height / word.width < _WORD_SHAPE[1]
        else None
    )


def word_at(corner: Corner) -> Mark | None:
    """The word that runs down the side from this corner. Only a joker has one."""
    firsts = [m for m in corner.marks if m.right < _MARGIN[0] and m.top < _MARGIN[1]]
    words = (_word_from(corner, first) for first in sorted(firsts, key=lambda mark: mark.top))
    return next((word for word in words if word), None)


def is_worded(card: Print) -> bool:
    """Whether two opposite corners have a word."""
    words = [word_at(corner) is not None for corner in card.corners]
    return all(words[:2]) or all(words[2:])


def _is_symmetric(card: Print) -> bool:
    """As an ace is from side to side, and a court from end to end. Few jokers are."""
    small = cv2.resize(card.card, (WIDTH // 4, HEIGHT // 4), interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.7)
    detail = soft - cv2.blur(soft, (13, 13))
    mirrored, turned = (
        cv2.matchTemplate(cv2.flip(detail, way), detail[9:-9, 8:-8], cv2.TM_CCOEFF_NORMED).max()
        for way in (1, -1)
    )
    return bool(mirrored > _MIRRORED or turned > _TWO_HEADED)


def support_for(card: Print, belief: float) -> Support:
    """`belief` is the sorter's, in a joker of either colour."""
    worded = is_worded(card)
    doubts = (not worded) + (belief <= _BELIEF_NEEDED[-1] and _is_symmetric(card))
    if belief <= _BELIEF_NEEDED[doubts]:
        return Support.NONE
    return Support.ITS_WORD if worded else Support.ITS_PICTURE


def colour_odds(card: Print, by_sight: float) -> float:
    """The odds that a joker is the colour one, given those that the sorter gave.

    A coloured picture under a black word may be either, since decks disagree. So may a black
    picture with a touch of colour.
    """
    if by_sight < 0.5:
        plain = card.vivid[14:-14, 8:-8].mean() < _A_TOUCH_OF_COLOUR
        return by_sight if plain else 1 - _EITHER
    inks = [corner.ink(word) for corner in card.corners if (word := word_at(corner))]
    black = inks and all(red < max(blue, green) * _RED_WORD for blue, green, red in inks)
    return min(by_sight, _EITHER) if black else by_sight
