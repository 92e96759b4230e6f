"""Where everything lies on the kiosk's board, and where a card comes from when it moves."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from engine.onepiece.state import MAX_CHARACTERS
from engine.onepiece.views import Seen, View
from pi_table.games.onepiece.screens.faces import ASPECT
from pi_table.ui.painter import Box, Point

AREA: Box = (8, 6, 1146, 830)
MIDDLE = AREA[0] + AREA[2] / 2
STRIP = 128
CARD = 150  # the height of a card on the field
_RESTED_STAGE = 120  # it must fit sideways between a rested Leader and the deck
_IN_HAND, _HAND_Y, _HAND_ROOM = 180, 734, 1120
_MOST_IN_TRAY = 12


class SidePlaces(NamedTuple):
    felt: Box
    leader: Point
    characters: Sequence[Point]
    stage: Point
    life: Point
    player: Point  # the name, over the count of the hand
    funds: Point  # the count of DON!!
    dons: Point  # the left end of their row
    deck: Point
    trash: Point
    pile_height: float


class Placed(NamedTuple):
    seen: Seen
    at: Point
    height: float = CARD


def _as_playmat(seat: int) -> SidePlaces:
    """Two rows, with the Characters towards the middle."""
    top = 6 if seat else 6 + 352 + STRIP
    front, back = (top + 260, top + 90) if seat else (top + 90, top + 260)
    return SidePlaces(
        (AREA[0], top, AREA[2], 348),
        (762, back),
        [(340 + 178 * place, front) for place in range(MAX_CHARACTERS)],
        (912, back),
        (28, front),
        (28, back),
        (246, back - 48),
        (240, back + 16),
        (1020, back),
        (1104, back),
        108,
    )


def _in_one_row(seat: int) -> SidePlaces:
    """It leaves room for the hand."""
    top = 6 if seat else 6 + 250 + STRIP
    cards, counts = (top + 158, top + 40) if seat else (top + 88, top + 207)
    row = [(100 + 161 * place, cards) for place in range(MAX_CHARACTERS + 2)]
    return SidePlaces(
        (AREA[0], top, AREA[2], 246),
        row[0],
        row[1:-1],
        row[-1],
        (24, counts),
        (206, counts),
        (384, counts),
        (540, counts),
        (1020, counts),
        (1104, counts),
        62,
    )


def side_places(seat: int, with_hand: bool) -> SidePlaces:
    return _in_one_row(seat) if with_hand else _as_playmat(seat)


def _tray(view: View, wanted: Collection[int]) -> list[Seen]:
    """The cards being looked at, and the hand unless only those are asked about."""
    shown = [seen for seen in view.shown if seen.area != "hand" or seen.owner != view.seat]
    only_shown = any(s.uid in wanted for s in shown) and not any(s.uid in wanted for s in view.hand)
    cards = shown if only_shown else [*shown, *view.hand]
    if len(cards) <= _MOST_IN_TRAY:
        return cards
    return sorted(cards, key=lambda seen: seen.uid not in wanted)[:_MOST_IN_TRAY]


def lay(view: View, wanted: Collection[int] = ()) -> list[Placed]:
    """Every card that is face up. A seat's view has its hand along the bottom."""
    placed = []
    for seat, side in enumerate(view.sides):
        places = side_places(seat, view.seat is not None)
        placed.append(Placed(side.leader, places.leader))
        placed += map(Placed, side.characters, places.characters)
        if stage := side.stage:
            placed.append(Placed(stage, places.stage, _RESTED_STAGE if stage.rested else CARD))
    tray = [] if view.seat is None else _tray(view, wanted)
    pitch = min(_IN_HAND * ASPECT + 24, _HAND_ROOM / max(1, len(tray)))
    for place, seen in enumerate(tray):
        x = MIDDLE + (place - (len(tray) - 1) / 2) * pitch
        placed.append(Placed(seen, (x, _HAND_Y), (pitch - 22) / ASPECT))
    return placed


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _source(before: View, view: View, seen: Seen) -> Point:
    places = side_places(seen.owner, view.seat is not None)
    was, now = before.sides[seen.owner], view.sides[seen.owner]
    if seen.area == "life" or len(now.life) < len(was.life):
        return places.life
    return places.deck if seen.area in ("hand", "deck") else places.player


def _destination(before: View, view: View, seen: Seen) -> Point:
    places = side_places(seen.owner, view.seat is not None)
    was, now = before.sides[seen.owner], view.sides[seen.owner]
    if len(now.trash) > len(was.trash):
        return places.trash
    return places.player if now.hand > was.hand and seen.area != "deck" else places.deck


def under_way(before: View, view: View, placed: list[Placed], share: float) -> Iterator[Placed]:
    """The cards, `share` of the way from where they lay. Those that have left go to their piles.

    A card is new when it changes area, so it is known by its number.
    """
    earlier = {old.seen.uid: old for old in lay(before)}
    staying = {new.seen.uid for new in placed}
    left = [old for uid, old in earlier.items() if uid not in staying]
    for new in placed:
        card = new.seen.owner, new.seen.card
        same = (old for old in left if (old.seen.owner, old.seen.card) == card)
        old = earlier.get(new.seen.uid) or next(same, None)
        if old in left:
            left.remove(old)
        start = old.at if old else _source(before, view, new.seen)
        yield new._replace(at=between(start, new.at, share))
    for old in left:
        if old.seen.uid not in view.cards():
            yield old._replace(at=between(old.at, _destination(before, view, old.seen), share))
