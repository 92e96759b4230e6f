"""Reads a photo of one doubtful card again, turned and at other sizes, as a video would show it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.deck.cards import JOKERS
from pi_table.vision.crops import CARD_MARGIN, cut_card
from pi_table.vision.networks import Outline
from pi_table.vision.reading import DetectedCard, Reading

# The card's turn in radians, and the side of the view in heights of the card.
_VIEWS = ((0, 1.6), (np.pi, 2.5), (np.pi / 2, 3.4), (0.7, 2), (2.5, 2.9), (4.4, 2.2), (5.5, 3.1))
_SIDE = 720
_BEYOND_DOUBT = 0.995
_SCRAP = 0.6
_ON_THE_CARD = 0.8  # from its middle, in its heights. An outline may be drawn too small.


def _without_scraps(seen: list[DetectedCard]) -> list[DetectedCard]:
    """A nameless oblong that is far smaller than a named card is a piece of the table."""
    named = max((card.height for card in seen if card.card and card.whole), default=0)
    return [card for card in seen if card.odds.any() or card.height > named * _SCRAP]


def _place_of_the_card(picture: np.ndarray, reading: Reading) -> Outline | None:
    """None if there are several."""
    cards = _without_scraps(reading.seen)
    outlines = [seen.outline for seen in cards if seen.outline] if cards else reading.backs
    if outlines:
        place = max(outlines, key=lambda outline: outline.height)
    elif cards:
        clearest = max(cards, key=lambda seen: len(seen.indices))
        height = clearest.height * (1 if clearest.whole else 2)
        place = Outline(clearest.centre, height, height, 0, 0)
    else:
        side = max(picture.shape[:2]) / 2.4
        place = Outline(np.array(picture.shape[1::-1]) / 2, side, side, 0, 0)
    gaps = [np.hypot(*(seen.centre - place.centre)) for seen in cards]
    return place if max(gaps, default=0) < place.height * _ON_THE_CARD else None


def _needs_none(reading: Reading) -> bool:
    """A joker's colour may be in doubt however often it is looked at."""
    if reading.card in JOKERS:
        return True
    if len(reading.seen) != 1:
        return False
    (seen,) = reading.seen
    if seen.is_joker:
        return not seen.doubted
    return seen.plain_to_see and bool(seen.odds.max() > _BEYOND_DOUBT)


def _uncovered_in(
    view: Outline, picture: np.ndarray, read: Callable[[np.ndarray], Reading]
) -> DetectedCard | None:
    """The one card that a square part of the picture shows, at its place in the whole."""
    side, step = view.height / (1 + 2 * CARD_MARGIN), view.height / _SIDE
    part = cut_card(picture, view.centre, side, side, view.angle, (_SIDE, _SIDE))
    tops = _without_scraps(read(part).uncovered)
    if len(tops) != 1:
        return None

    def in_picture(points: np.ndarray) -> np.ndarray:
        return np.asarray(view.centre + (points - (_SIDE - 1) / 2) @ view.axes * step)

    indices = [replace(index, points=in_picture(index.points)) for index in tops[0].indices]
    if outline := tops[0].outline:
        outline = replace(
            outline,
            centre=in_picture(outline.centre),
            width=outline.width * step,
            height=outline.height * step,
            angle=outline.angle + view.angle - np.pi / 2,
        )
    return replace(tops[0], indices=indices, outline=outline)


def _agreed_on(looks: list[DetectedCard], first: Reading) -> DetectedCard | None:
    """A name needs two looks, and over twice as many as all other names. None keeps the first."""
    faces = [seen for seen in looks if seen.card and not seen.is_joker]
    jokers = [seen for seen in looks if seen.is_joker or set(seen.hints[:1]) & set(JOKERS)]
    if len(jokers) > max(2, len(faces)) and not first.card:
        return replace(jokers[0], doubted=True)
    if not faces:
        overlooked = len(looks) > 1 and not first.seen and looks[0].whole
        return replace(looks[0], doubted=True) if overlooked else None
    ((name, votes),) = Counter(seen.card for seen in faces).most_common(1)
    named = (seen for seen in faces if seen.card == name)
    clearest = max(named, key=lambda seen: (seen.outline is not None, seen.odds.max()))
    against = len(faces) - votes
    if name == first.card and votes > 2 * against:
        return None
    if votes > max(1, 2 * against):
        return clearest
    return replace(clearest, odds=np.mean([seen.odds for seen in faces], axis=0), doubted=True)


def looked_at_again(
    picture: np.ndarray, first: Reading, read: Callable[[np.ndarray], Reading]
) -> Reading:
    place = None if _needs_none(first) else _place_of_the_card(picture, first)
    if place is None:
        return first
    looks = first.uncovered if len(first.uncovered) == 1 else []
    for turn, heights in _VIEWS:
        side = place.height * heights
        view = Outline(place.centre, side, side, place.angle + turn, 0)
        seen = _uncovered_in(view, picture, read)
        looks += [seen] if seen and (not place.found or place.holds(seen.centre)) else []
    card = _agreed_on(looks, first)
    if card is None:
        return first
    own = card.outline or place
    under = [seen for seen in first.seen if seen.card and not own.holds(seen.centre)]
    return Reading([card, *under], outlines=first.outlines)
