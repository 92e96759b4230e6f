"""Draws QR codes."""

import pygame
import segno

from pi_table.ui import shapes
from pi_table.ui.painter import Painter, Point

SMALL_CODE = 222  # the side at which the guests' link has its full margin on the smallest screen
_MARGIN, _LEAST_MARGIN = 4, 2  # modules. The standard asks for the first.
_LEAST_MODULE = 3  # pixels. The margin gives way before a module gets smaller.


def _render(text: str, side: int) -> pygame.Surface:
    rows = segno.make_qr(text, error="l", mask=2).matrix
    small = pygame.Surface((len(rows), len(rows)), 0, 32)
    small.fill("white")
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                small.set_at((x, y), "black")
    # Whole pixels scan best.
    roomy, tight = (side // (len(rows) + 2 * margin) for margin in (_MARGIN, _LEAST_MARGIN))
    module = max(1, roomy, min(tight, _LEAST_MODULE))
    code = pygame.transform.scale_by(small, module)
    sprite = shapes.panel((side, side), (255, 255, 255), module * 2, None, 0)
    sprite.blit(code, code.get_rect(center=(side // 2, side // 2)))
    return sprite


def draw_code(p: Painter, text: str, at: Point, side: float) -> None:
    p.place(p.sprite(("qr", text, side), lambda: _render(text, p.px(side))), at)
