"""The table from above: the felt, the seats around it, the direction and the turn marker."""

import math
from collections.abc import Collection, Sequence

import pygame

from pi_table.animals import ANIMALS, Animal
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.names import draw_name
from pi_table.ui.painter import Painter, Point
from pi_table.ui.theme import (
    EDGE,
    FELT,
    FELT_DARK,
    GOLD,
    MIDDLE,
    MUTED,
    NIGHT,
    PANEL,
    WHITE,
    Colour,
    mix,
)

CENTRE = (MIDDLE, 452)
_PLATE = (310, 80)


def seat_place(seat: float, seats: int) -> Point:
    """Clockwise from the bottom. A seat between two whole ones is on the way between them."""
    angle = 2 * math.pi * seat / seats + (math.pi / 2 if seats == 2 else 0)
    x, y = -math.sin(angle), math.cos(angle)
    return CENTRE[0] + 628 * math.copysign(abs(x) ** 0.8, x), CENTRE[1] + 210 * math.copysign(
        abs(y) ** 0.6, y
    )


def draw_felt(p: Painter) -> None:
    def decorate(backdrop: pygame.Surface) -> None:
        rect = p.rect((CENTRE[0] - 680, CENTRE[1] - 236, 1360, 472))
        rings = [(0, EDGE), (p.px(5), PANEL), (p.px(46), FELT_DARK)]
        rings += [(p.px(50 + step * 7), mix(FELT_DARK, FELT, (step + 1) / 9)) for step in range(9)]
        backdrop.blit(shapes.ovals(rect.size, rings), rect)

    p.backdrop("felt", decorate)


def draw_direction(p: Painter, seats: int, direction: int, colour: Colour) -> None:
    for seat in range(seats):
        if seats > 5:
            ends = [pygame.Vector2(seat_place(seat + step, seats)) for step in (0, 1)]
            at = (ends[0] + ends[1]) / 2
            at.y = seat_place(seat + 0.5, seats)[1] if abs(at.x - MIDDLE) < 420 else at.y
        else:
            ends = [pygame.Vector2(seat_place(seat + step, seats)) for step in (0.4, 0.6)]
            at = pygame.Vector2(seat_place(seat + 0.5, seats))
        degrees = round(-((ends[1] - ends[0]) * direction).angle_to((1, 0)))

        def arrow(degrees: int = degrees) -> pygame.Surface:
            return shapes.polygon(p.px(52), shapes.ARROW, colour, degrees)

        p.place(p.sprite(("arrow", degrees, colour), arrow), (at.x, at.y))


def draw_seats(
    p: Painter,
    names: Sequence[str],
    marker: float,
    badges: Sequence[str],
    animals: Sequence[Animal] = tuple(ANIMALS.values()),
    out: Collection[int] = (),
) -> None:
    """The seats that are `out` stay where they were, dimmed."""
    width, height = _PLATE
    if abs(marker - round(marker)) * 8 / len(names) < 0.12:
        x, y = seat_place(round(marker), len(names))
        p.box((x - width / 2 - 11, y - height / 2 - 11, width + 22, height + 22), GOLD, 34, WHITE)
    else:  # on its way, it runs along the rim
        p.disc(seat_place(marker, len(names)), 36, GOLD, WHITE)
    for seat, name in enumerate(names):
        at, is_lit = seat_place(seat, len(names)), round(marker) % len(names) == seat
        p.part(_draw_plate, at, name, animals[seat], badges[seat], is_lit, seat in out)


def _draw_plate(
    p: Painter, at: Point, name: str, animal: Animal, badge: str, is_lit: bool, is_out: bool
) -> None:
    (x, y), (width, height) = at, _PLATE
    left, (colour, ink) = x - width / 2, (EDGE, MUTED) if is_out else (animal.colour, WHITE)
    p.box((left, y - height / 2, width, height), WHITE if is_lit else NIGHT, 24, colour, 3)
    draw_name(p, name, (left + 191, y), 212, NIGHT if is_lit else ink)
    draw_face(p, animal, (left + 44, y - (10 if badge else 0)), 70)
    if badge:
        p.box((left, y + 19, 88, 36), colour, 18, NIGHT, 2)
        p.text(badge, (left + 44, y + 37), 28, WHITE if is_out else NIGHT, width=74)
