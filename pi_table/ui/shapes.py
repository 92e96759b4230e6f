"""Smooth-edged shapes, as sprites."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from pi_table.ui.theme import GLOW, NIGHT, Colour, mix


def night_sky(like: pygame.Surface) -> pygame.Surface:
    small = pygame.Surface((48, 27), 0, 32)
    for x in range(48):
        for y in range(27):
            small.set_at(
                (x, y), mix(GLOW, NIGHT, min(1, math.hypot((x - 23.5) / 29, (y - 10) / 19)))
            )
    return pygame.transform.smoothscale(small, like.get_size()).convert(like)


@lru_cache(maxsize=96)
def _disc(radius: int, fill: Colour, edge: Colour, rim: int) -> pygame.Surface:
    fine = 4 if radius < 60 else 2
    big = pygame.Surface((radius * 2 * fine,) * 2, pygame.SRCALPHA)
    big.fill((*edge, 0))
    pygame.draw.circle(big, edge, (radius * fine,) * 2, radius * fine)
    pygame.draw.circle(big, fill, (radius * fine,) * 2, (radius - rim) * fine)
    return pygame.transform.smoothscale(big, (radius * 2,) * 2)


def panel(
    size: tuple[int, int], fill: Colour, radius: int, edge: Colour | None, rim: int
) -> pygame.Surface:
    width, height = size
    radius = max(1, min(radius, width // 2, height // 2))
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    sprite.fill(edge or fill)
    sprite.fill(fill, sprite.get_rect().inflate(-2 * rim, -2 * rim))
    disc = _disc(radius, fill, edge or fill, rim)
    for right in (0, 1):
        for low in (0, 1):
            corner = pygame.Rect(right * (width - radius), low * (height - radius), radius, radius)
            sprite.fill((0, 0, 0, 0), corner)
            sprite.blit(disc, corner, (right * radius, low * radius, radius, radius))
    return sprite


def polygon(
    side: int, points: Sequence[tuple[float, float]], colour: Colour, degrees: float = 0
) -> pygame.Surface:
    """`points` run from -1 to 1."""
    fine = side * (3 if side < 300 else 2)
    big = pygame.Surface((fine, fine), pygame.SRCALPHA)
    big.fill((*colour, 0))
    middle = pygame.Vector2(fine / 2)
    pygame.draw.polygon(
        big, colour, [middle + pygame.Vector2(p).rotate(degrees) * fine * 0.483 for p in points]
    )
    return pygame.transform.smoothscale(big, (side, side))


def ovals(size: tuple[int, int], rings: Sequence[tuple[int, Colour]]) -> pygame.Surface:
    """Ovals inside each other, each so many pixels in from the edge."""
    big = pygame.Surface((size[0] * 2, size[1] * 2), pygame.SRCALPHA)
    big.fill((*rings[0][1], 0))
    for inset, colour in rings:
        rect = big.get_rect().inflate(-4 * inset, -4 * inset)
        pygame.draw.rect(big, colour, rect, border_radius=rect.height // 2)
    return pygame.transform.smoothscale(big, size)


ARROW = ((-0.55, -0.75), (0.1, -0.75), (0.8, 0), (0.1, 0.75), (-0.55, 0.75), (0.1, 0))
SHIELD = (
    (0, -1),
    (0.8, -0.7),
    (0.8, 0.1),
    (0.5, 0.65),
    (0, 1),
    (-0.5, 0.65),
    (-0.8, 0.1),
    (-0.8, -0.7),
)
BOLT = ((0.25, -1), (-0.6, 0.15), (-0.05, 0.15), (-0.25, 1), (0.6, -0.2), (0.05, -0.2))
HOUSE = (
    (0, -0.85),
    (0.9, -0.05),
    (0.62, -0.05),
    (0.62, 0.7),
    (-0.62, 0.7),
    (-0.62, -0.05),
    (-0.9, -0.05),
)
BURST = tuple(
    (
        math.cos(n * math.pi / 12) * (0.76 if n % 2 else 1),
        math.sin(n * math.pi / 12) * (0.76 if n % 2 else 1),
    )
    for n in range(24)
)
