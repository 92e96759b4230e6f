"""Reads a photo of one doubtful card again, turned and at other sizes, as a video would show it."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.deck.cards import JOKERS, RANKS, SUITS
from pi_table.vision.crops import CARD_MARGIN, cut_card
from pi_table.vision.networks import Outline
from pi_table.vision.reading import FOREIGN, ODDS_SIZE, SURE_AGREED, DetectedCard, Reading, Support

log = logging.getLogger(__name__)
# The card's turn in radians, and the side of the view in heights of the card.
_VIEWS = ((0, 1.6), (np.pi, 2.5), (np.pi / 2, 3.4), (0.7, 2), (2.5, 2.9), (4.4, 2.2), (5.5, 3.1))
_SIDE = 720
_BEYOND_DOUBT = 0.995
_SCRAP = 0.6
_ON_THE_CARD = 0.8  # from its middle, in its heights. An outline may be drawn too small.
_BORNE_OUT, _AGREED = 0.7, 0.8  # a name's mean odds over the looks: with sure ones, and with none
_ENOUGH_LOOKS = 4
_RULED_OUT = 0.002
ByPips = Callable[[Outline], DetectedCard | None]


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


def _table(seen: DetectedCard) -> np.ndarray:
    """Its odds, with a row for each suit and a column for each rank."""
    return seen.odds[: len(SUITS) * len(RANKS)].reshape(len(SUITS), -1)


def _needs_none(reading: Reading, by_pips: ByPips) -> bool:
    """A joker's colour may be in doubt however often it is looked at."""
    if reading.card in JOKERS:
        return True
    if len(reading.seen) != 1:
        return False
    (seen,) = reading.seen
    if seen.is_joker:
        return not seen.doubted
    if not (seen.outline and seen.plain_to_see and seen.odds.max() > _BEYOND_DOUBT):
        return False
    counted = by_pips(seen.outline)
    return counted is None or _table(counted).sum(0).argmax() == _table(seen).sum(0).argmax()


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


def _clearest(looks: list[DetectedCard]) -> DetectedCard:
    return max(looks, key=lambda seen: (seen.outline is not None, seen.odds.max()))


def _counted(looks: list[DetectedCard], by_pips: ByPips) -> DetectedCard | None:
    """The card by its pips, which outweigh a worn or clipped index unless that rules them out."""
    counts = [count for seen in looks if seen.outline and (count := by_pips(seen.outline))]
    if len(counts) < 2 or len({_table(count).sum(0).argmax() for count in counts}) > 1:
        return None
    table = np.mean([_table(count) for count in counts], axis=0)
    corners = [_table(seen) for seen in looks if seen.card and seen.indices]
    rank = table.sum(0).argmax()
    ruled_out = bool(corners) and np.mean(corners, axis=0)[:, rank].sum() < _RULED_OUT
    if suits := [_table(seen).sum(1) for seen in looks if seen.indices and seen.best]:
        table = table * np.mean(suits, axis=0)[:, None]
    odds = np.zeros_like(counts[0].odds)
    odds[: table.size] = table.ravel() / table.sum()
    doubted = ruled_out or odds.max() < SURE_AGREED or (not suits and len(counts) < _ENOUGH_LOOKS)
    clearest = _clearest([seen for seen in looks if seen.plain_to_see] or counts)
    return replace(clearest, odds=odds, doubted=bool(doubted))


class _Looks:
    """What the looks at one card say, taken together. `first` is the photo's own reading."""

    def __init__(self, looks: list[DetectedCard], first: Reading) -> None:
        self.all, self.first = looks, first
        self.sure = [seen for seen in looks if seen.card and not seen.is_joker]
        self.read = [seen for seen in looks if seen.indices and not seen.doubted]
        votes = Counter(seen.card for seen in self.sure).most_common(1)
        self.name, self.votes = votes[0] if votes else (None, 0)

    @property
    def jokers(self) -> list[DetectedCard]:
        """Against two sure faces, only those count which something bears out."""
        jokers = [seen for seen in self.all if seen.is_joker or set(seen.hints[:1]) & set(JOKERS)]
        return [seen for seen in jokers if seen.support > Support.NONE or len(self.sure) < 2]

    @property
    def named(self) -> DetectedCard:
        """The clearest of the sure looks with the commonest name."""
        return _clearest([seen for seen in self.sure if seen.card == self.name])

    @property
    def mean(self) -> np.ndarray:
        return np.asarray(np.mean([seen.odds for seen in self.read or [self.named]], axis=0))

    @property
    def lean_to_one_name(self) -> bool:
        return len(self.read) >= _ENOUGH_LOOKS and self.mean[:FOREIGN].max() > _AGREED

    @property
    def name_leads(self) -> bool:
        """It has over twice as many sure looks as all other names, and the unsure ones bear it out."""
        against = len(self.sure) - self.votes
        return self.votes > 2 * against and self.mean[self.named.odds.argmax()] > _BORNE_OUT


class _Rule(NamedTuple):
    reason: str
    applies: Callable[[_Looks], object]
    card: Callable[[_Looks], DetectedCard | None]  # None keeps the first reading


_RULES = [
    _Rule(
        "more looks see a joker than a face",
        lambda looks: len(looks.jokers) > max(2, len(looks.sure)) and not looks.first.card,
        lambda looks: replace(looks.jokers[0], doubted=True),
    ),
    _Rule(
        "the looks bear the first reading out",
        lambda looks: looks.name_leads and looks.name == looks.first.card,
        lambda looks: None,
    ),
    _Rule(
        "two sure looks agree, or one and many unsure ones",
        lambda looks: looks.name_leads and (looks.votes > 1 or looks.lean_to_one_name),
        lambda looks: looks.named,
    ),
    _Rule(
        "the sure looks are too few, or disagree",
        lambda looks: looks.sure,
        lambda looks: replace(looks.named, odds=looks.mean, doubted=True),
    ),
    _Rule(
        "many unsure looks lean to one name",
        lambda looks: looks.lean_to_one_name,
        lambda looks: replace(_clearest(looks.read), odds=np.eye(ODDS_SIZE)[looks.mean.argmax()]),
    ),
    _Rule(
        "the first reading overlooked a card",
        lambda looks: len(looks.all) > 1 and not looks.first.seen and looks.all[0].whole,
        lambda looks: replace(looks.all[0], doubted=True),
    ),
    _Rule("the looks add nothing", lambda looks: True, lambda looks: None),
]


def _agreed_on(looks: _Looks) -> DetectedCard | None:
    """The first rule that applies decides."""
    rule = next(rule for rule in _RULES if rule.applies(looks))
    log.debug("%d looks: %s", len(looks.all), rule.reason)
    return rule.card(looks)


def looked_at_again(
    picture: np.ndarray, first: Reading, read: Callable[[np.ndarray], Reading], by_pips: ByPips
) -> Reading:
    """`by_pips` names the card within an outline by its pips alone."""
    for joker in (seen for seen in first.seen if seen.is_joker):
        joker.doubted |= joker.support is Support.NONE
    place = None if _needs_none(first, by_pips) else _place_of_the_card(picture, first)
    if place is None:
        return first
    looks = first.uncovered if len(first.uncovered) == 1 else []
    for turn, heights in _VIEWS:
        side = place.height * heights
        view = Outline(place.centre, side, side, place.angle + turn, 0)
        seen = _uncovered_in(view, picture, read)
        looks += [seen] if seen and (not place.found or place.holds(seen.centre)) else []
    card = _counted(looks, by_pips) or _agreed_on(_Looks(looks, first))
    if card is None:
        return first
    own = card.outline or place
    under = [seen for seen in first.seen if seen.card and not own.holds(seen.centre)]
    return Reading([card, *under], outlines=first.outlines)
