"""Draws QR codes."""

import pygame
import segno

from pi_table.ui import shapes
from pi_table.ui.painter import Painter, Point

_LEAST_MARGIN = 2  # modules


def _render(text: str, side: int) -> pygame.Surface:
    rows = segno.make_qr(text, error="l", mask=2).matrix
    small = pygame.Surface((len(rows), len(rows)), 0, 32)
    small.fill("white")
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                small.set_at((x, y), "black")
    module = max(1, side // (len(rows) + 2 * _LEAST_MARGIN))  # whole pixels scan best
    code = pygame.transform.scale_by(small, module)
    sprite = shapes.panel((side, side), (255, 255, 255), module * 2, None, 0)
    sprite.blit(code, code.get_rect(center=(side // 2, side // 2)))
    return sprite


def draw_code(p: Painter, text: str, at: Point, side: float) -> None:
    p.place(p.sprite(("qr", text, side), lambda: _render(text, p.px(side))), at)
