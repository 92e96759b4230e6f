"""A backdrop of rays, for a moment that takes over the screen. They do not move or flash."""

import pygame

from pi_table.ui.painter import Painter
from pi_table.ui.theme import HEIGHT, MIDDLE, Colour

DANGER = (52, 8, 30), (92, 14, 42)
TRIUMPH = (58, 24, 140), (92, 44, 196)
_DEGREES = 15


def cover_with_rays(p: Painter, colours: tuple[Colour, Colour]) -> None:
    """All that was drawn so far is dropped."""

    def decorate(backdrop: pygame.Surface) -> None:
        backdrop.fill(colours[0])
        middle = pygame.Vector2(p.pixel((MIDDLE, HEIGHT / 2)))
        reach = pygame.Vector2(sum(backdrop.get_size()), 0)
        for angle in range(0, 360, 2 * _DEGREES):
            tips = [middle + reach.rotate(angle + side * _DEGREES / 2) for side in (-1, 1)]
            pygame.draw.polygon(backdrop, colours[1], [middle, *tips])
            for tip in tips:
                pygame.draw.aaline(backdrop, colours[1], middle, tip)

    p.clear()
    p.backdrop(("rays", colours), decorate, sky=False)
