"""The two cards that take over the whole screen."""

import math
from functools import partial
from typing import NamedTuple

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER, Card
from pi_table.animals import Animal
from pi_table.flipping.screens.close_up import CLOSE_AT, CLOSE_HEIGHT
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import draw_card
from pi_table.ui.painter import Painter, Point, between
from pi_table.ui.rays import DANGER, TRIUMPH, cover_with_rays
from pi_table.ui.theme import GOLD, NIGHT, RED, WHITE, ease

_STACK_AT = 1110, 340


class Pose(NamedTuple):
    at: Point
    height: float


CLOSE = Pose(CLOSE_AT, CLOSE_HEIGHT)


def draw_flight(p: Painter, card: Card, start: Pose, end: Pose, share: float) -> None:
    """A card goes from one pose to the next, so that it keeps its place across a cut."""
    way, largest = ease(share), max(start.height, end.height)
    at, height = between(start.at, end.at, way), start.height + (end.height - start.height) * way
    if math.isclose(height, end.height, rel_tol=0.03):  # a scaled card looks grainy as it slows
        draw_card(p, card, at, end.height)
    else:
        draw_card(p, card, at, largest, zoom=height / largest)


def draw_black_joker(
    p: Painter, stack: int, victim: str, animal: Animal, share: float, start: Pose
) -> None:
    cover_with_rays(p, DANGER)
    (x, y), shake = _STACK_AT, math.sin(share * 70) * 26 * (1 - ease(share * 1.6))
    p.place(p.sprite("blow", partial(shapes.polygon, p.px(660), shapes.BURST, RED)), _STACK_AT)
    for drop, colour in ((12, NIGHT), (0, WHITE)):
        p.text(f"+{stack}", (x - 16 + shake + drop, y + drop), 340, colour, width=440)
    room = min(680, p.width_of(victim, 130) + 4)
    left = x - (200 + room) / 2
    draw_face(p, animal, (left + 76 - shake, 770), 180)
    p.paragraph(victim, (left + 200, 685, room, 170), 130, GOLD, centred=False)
    draw_flight(p, BLACK_JOKER, start, CLOSE._replace(at=(370, CLOSE_AT[1])), share * 5)


def draw_colour_joker(p: Painter, share: float, start: Pose) -> None:
    cover_with_rays(p, TRIUMPH)
    halo = p.sprite("joker's halo", partial(shapes.polygon, p.px(800), shapes.BURST, GOLD))
    p.place(halo, CLOSE_AT)
    (x, y), bounce = CLOSE_AT, abs(math.sin(share * 4 * math.pi)) * 70 * (1 - share) ** 2
    draw_flight(p, COLOUR_JOKER, start, CLOSE._replace(at=(x, y - bounce)), share * 6)
