import pygame
import pytest

from pi_table.ui.codes import SMALL_CODE, draw_code
from pi_table.ui.painter import Painter

LINK = f"http://192.168.100.100:8054/{'x' * 22}/"
MODULES = 29


@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (1920, 1080)])
def test_the_guests_code_has_a_margin_of_four_modules(size):
    p = Painter(pygame.Surface(size))
    p.backdrop("plain", lambda surface: surface.fill("red"))
    draw_code(p, LINK, (800, 450), SMALL_CODE)
    p.finish()
    paper, ink = (
        first.unionall(rest)
        for colour in ("white", "black")
        for first, *rest in [
            pygame.mask.from_threshold(p.surface, colour, (1, 1, 1)).get_bounding_rects()
        ]
    )
    module = ink.width // MODULES
    assert module >= 3 and paper.contains(ink.inflate(8 * module, 8 * module))
