"""Draws a face-down card whose corner is being lifted. Only its blank margin shows."""

import math
from functools import partial

import pygame

from pi_table.ui.cards import ASPECT, BACK, draw_card
from pi_table.ui.painter import Painter, Point
from pi_table.ui.theme import GOLD, MUTED, NIGHT, RED, WHITE, ease, mix

_STEPS = 20  # of the corner, so that its sprites are made once
_ARRIVES = 0.25  # of the peel
_FRAME = 16
_SHADES = 12


def _corner(side: int) -> pygame.Surface:
    """The flap curls: it is darkest at the fold, and its tip is round."""
    edge = side * 2
    big = pygame.Surface((edge, edge), pygame.SRCALPHA)
    pygame.draw.rect(big, WHITE, big.get_rect(), border_top_left_radius=edge // 8)
    for shade in range(1, _SHADES + 1):
        along = edge * (0.7 + 0.3 * shade / _SHADES)
        colour = mix(WHITE, MUTED, shade / _SHADES) if shade < _SHADES else NIGHT
        pygame.draw.polygon(
            big, colour, [(0, along), (along, 0), (edge, 0), (edge, edge), (0, edge)]
        )
    return pygame.transform.smoothscale(big, (side, side))


def draw_peel(
    p: Painter, start: Point, end: Point, height: float, share: float, tension: float
) -> None:
    """The card comes from `start`. The tenser, the more it shakes."""
    p.moving = True
    way, lifted = ease(share / _ARRIVES), max(0.0, (share - _ARRIVES) / (1 - _ARRIVES))
    x = start[0] + (end[0] - start[0]) * way + math.sin(share * 90) * 9 * tension * lifted
    y, width = start[1] + (end[1] - start[1]) * way, height * ASPECT
    left, top = x - width / 2 - _FRAME, y - height / 2 - _FRAME
    glow = mix(GOLD, RED, round(tension * 4) / 4)
    p.box((left, top, width + 2 * _FRAME, height + 2 * _FRAME), NIGHT, 28, glow, 7)
    draw_card(p, BACK, (x, y), height)
    if step := round(lifted * _STEPS):
        side = p.px(width * 0.62 * step / _STEPS)
        corner = p.sprite(("peel", side), partial(_corner, side))
        p.place(corner, (x + width / 2 + 2, y + height / 2 + 2), "bottomright")
