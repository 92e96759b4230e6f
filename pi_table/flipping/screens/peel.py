"""Draws a face-down card whose corner is being lifted, and its turn. Only a blank margin shows."""

import math
from functools import lru_cache

import pygame

from engine.deck.cards import Card
from pi_table.ui import shapes
from pi_table.ui.cards import ASPECT, BACK, card_face, draw_card
from pi_table.ui.painter import Painter, Point, between
from pi_table.ui.theme import GOLD, MUTED, NIGHT, RED, WHITE, Colour, ease, mix

_ARRIVES = 0.25  # of the peel
_FRAME, _RIM = 16, 7
_RADIUS = 0.045  # of the height
_FOLD = 0.62  # of the card's width
_ROUND_TIP = 0.08  # of the fold, which begins where the card's round corner ends
_SHADES = 32


@lru_cache(1)
def _corner(side: int) -> pygame.Surface:
    """The flap curls: it is darkest at the fold, and its tip is round."""
    edge = side * 2
    big = pygame.Surface((edge, edge), pygame.SRCALPHA)
    for colour, inset in ((NIGHT, 0), (WHITE, 3)):
        flap = inset, inset, edge, edge
        pygame.draw.rect(big, colour, flap, border_top_left_radius=edge // 8)
    for shade in range(1, _SHADES):
        near, far = (edge * (0.7 + 0.3 * n / _SHADES) for n in (shade, shade + 1))
        strip = [(3, near - 3), (near - 3, 3), (far, 3), (3, far)]
        pygame.draw.polygon(big, mix(WHITE, MUTED, shade / _SHADES), strip)
    pygame.draw.polygon(big, NIGHT, [(0, edge), (edge, 0), (edge, edge)])
    return pygame.transform.smoothscale(big, (side, side))


def _glow(tension: float) -> Colour:
    return mix(GOLD, RED, round(tension * 4) / 4)


def _card_size(height: float) -> tuple[float, float]:
    """Of the card inside a frame of this height."""
    return (height - 2 * _FRAME) * ASPECT, height - 2 * _FRAME


@lru_cache(1)
def _framed(scale: float, height: float, glow: Colour, *, is_lifted: bool) -> pygame.Surface:
    """The peel's first or last look in one piece, so that it can be scaled."""
    width, tall = _card_size(height)
    size = round((width + 2 * _FRAME) * scale), round(height * scale)
    sprite = shapes.panel(size, NIGHT, round(height * _RADIUS * scale), glow, round(_RIM * scale))
    back = card_face(BACK, (round(width * scale), round(tall * scale)))
    where = sprite.blit(back, back.get_rect(center=sprite.get_rect().center))
    if is_lifted:
        corner = _corner(round(width * _FOLD * scale))
        sprite.blit(corner, corner.get_rect(bottomright=where.move(1, 1).bottomright))
    return sprite


def draw_peel(
    p: Painter, start: Point, end: Point, heights: tuple[float, float], share: float, tension: float
) -> None:
    """The card comes from `start`, and grows on its way. The tenser, the more it shakes."""
    p.moving = True
    first_height, height = heights
    if share < _ARRIVES:
        way, framed = (
            ease(share / _ARRIVES),
            _framed(p.scale, height, _glow(tension), is_lifted=False),
        )
        zoom = 1 - (1 - first_height / height) * (1 - way)
        p.place(pygame.transform.scale_by(framed, zoom), between(start, end, way))
        return
    lifted, (width, tall) = (share - _ARRIVES) / (1 - _ARRIVES), _card_size(height)
    x, y = end[0] + math.sin(share * 28 * math.pi) * 9 * tension * lifted, end[1]
    frame = x - width / 2 - _FRAME, y - height / 2, width + 2 * _FRAME, height
    p.box(frame, NIGHT, height * _RADIUS, _glow(tension), _RIM)
    draw_card(p, BACK, (x, y), tall)
    if lifted < _ROUND_TIP:
        return
    corner = pygame.transform.smoothscale(
        _corner(p.px(width * _FOLD)), (p.px(width * _FOLD * lifted),) * 2
    )
    corner.fill((0, 0, 0, 4), special_flags=pygame.BLEND_RGBA_ADD)  # scaling leaves it see-through
    p.place(corner, (x + width / 2 + 2, y + tall / 2 + 2), "bottomright")


def draw_turn(
    p: Painter, card: Card, at: Point, height: float, turned: float, tension: float
) -> None:
    """`turned` runs from 0 to 1. A card that was peeled keeps its frame and fold until edge on."""
    squeeze = abs(1 - 2 * min(1, turned))
    if turned > 0.5 or not tension:
        draw_card(p, card if turned > 0.5 else BACK, at, height, squeeze)
        return
    framed = _framed(p.scale, height, _glow(tension), is_lifted=True)
    size = max(1, framed.get_width() * squeeze), framed.get_height()
    p.place(pygame.transform.scale(framed, size), at)
