"""Says what a card is, from its outline, where the finder gave no indices that name it."""

from dataclasses import replace

import cv2
import numpy as np

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER, DECK
from pi_table.vision import jokers
from pi_table.vision.corners import read_corners
from pi_table.vision.ink import Print
from pi_table.vision.likeness import face_picture
from pi_table.vision.networks import BACK, BLACK, CLUTTER, COLOUR, FACE, Networks, Outline
from pi_table.vision.reading import ODDS_SIZE, DetectedCard, Support, best_guesses

WHOLE_CARD = 0.6  # the belief that an outline needs, with no index to back it
_SHAPE_ALONE = 0.65  # the belief in what only its shape and its ink make a card
_A_JOKER = 0.97  # a picture on a plate or a postcard may come near
_JOKERS_OUTLINE = 0.7  # the finder draws a fainter one round a picture on the cloth
_WORDLESS_JOKER = 0.8  # with less, and no word, it may be a back or a leaflet
_A_FACE = 0.8
_PLAIN, _SPARSE = 0.97, 0.3  # the odds of a name, and the most ink that goes with them
_REMEMBERED, _GRAIN = 12, 40
_INKED = (0.004, 0.8)  # of a face


def _joker(card: Print, kinds: np.ndarray, belief: float) -> DetectedCard:
    colour = jokers.colour_odds(card, float(kinds[COLOUR] / kinds[BLACK:].sum()))
    odds = np.zeros(ODDS_SIZE)
    odds[[DECK.index(BLACK_JOKER), DECK.index(COLOUR_JOKER)]] = (
        (1 - colour) * belief,
        colour * belief,
    )
    doubted = belief < _A_JOKER or card.outline.found <= _JOKERS_OUTLINE
    support = jokers.support_for(card, belief)
    return DetectedCard(odds, outline=card.outline, doubted=doubted, support=support)


def is_back(kinds: np.ndarray) -> bool:
    return bool(kinds[BACK] > 0.5)


def _plainly_named(networks: Networks, picture: np.ndarray, card: Print) -> DetectedCard | None:
    """A face that overrules the sorter. A back's pattern can read as anything, and JOKER as a J."""
    if card.inked_share > _SPARSE or jokers.is_worded(card):
        return None
    read = read_corners(networks, picture, card)
    return read if read and read.card and read.card[0] != "J" and read.odds.max() > _PLAIN else None


def _face_within(
    networks: Networks, picture: np.ndarray, outline: Outline, kinds: np.ndarray
) -> DetectedCard | None:
    joker = float(kinds[BLACK:].sum())
    firm = outline.found >= WHOLE_CARD
    if is_back(kinds):
        return _plainly_named(networks, picture, Print(picture, outline)) if firm else None
    sorted_as_face = kinds[FACE] + joker > _A_FACE and firm
    if not (outline.edged or sorted_as_face or joker > _WORDLESS_JOKER):
        return None
    card = Print(picture, outline)
    as_joker = _joker(card, kinds, joker) if joker > _WORDLESS_JOKER else None
    if as_joker and joker > _A_JOKER and as_joker.support > Support.NONE:
        named = _plainly_named(networks, picture, card) if outline.edged else None
        return named or as_joker
    if kinds[CLUTTER] > 0.3 and card.is_stencilled:
        return None
    worded = firm and jokers.is_worded(card)
    read = read_corners(networks, picture, card) if firm and not worded else None
    if read and read.card:
        return read
    if as_joker:
        return as_joker
    if not (sorted_as_face or worded or read):
        outline = replace(outline, found=_SHAPE_ALONE)
        if not _INKED[0] < card.inked_share < _INKED[1] or face_picture(picture, outline).is_blank:
            return None
    hinted = _joker(card, kinds, 1) if worded else read
    hints = (
        tuple(guess for guess, _odds in best_guesses(hinted.odds)) if hinted and hinted.best else ()
    )
    return DetectedCard(np.zeros(ODDS_SIZE), outline=outline, doubted=True, hints=hints)


class FaceReader:
    """It remembers the faces that it named, since a table of them would be slow to read each frame."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._named: list[tuple[np.ndarray, Outline, DetectedCard]] = []

    def still_there(self, picture: np.ndarray) -> list[Outline]:
        """Forget the faces that this picture does not show as they were. Gives the others' edges."""
        self._named = [
            (cut, outline, face)
            for cut, outline, face in self._named[-_REMEMBERED:]
            if cv2.absdiff(cut, outline.cut(picture)).max() < _GRAIN
        ]
        return [outline for _cut, outline, _face in self._named if outline.edged]

    def remembered(self, place: Outline) -> DetectedCard | None:
        """As of the last call of `still_there`."""
        return next((replace(face) for _, there, face in self._named if there.lies_as(place)), None)

    def read(self, picture: np.ndarray, outline: Outline, kinds: np.ndarray) -> DetectedCard | None:
        """`kinds` is the sorter's word on it. What has a card's edges and some ink needs none."""
        face = _face_within(self._networks, picture, outline, kinds)
        if face and face.card and face.indices:
            self._named.append((outline.cut(picture), outline, replace(face)))
        return face
