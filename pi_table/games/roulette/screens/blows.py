"""The two cards that take over the whole screen."""

import math
from functools import partial

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER
from pi_table.animals import Animal
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import draw_card
from pi_table.ui.painter import Painter
from pi_table.ui.rays import DANGER, TRIUMPH, cover_with_rays
from pi_table.ui.theme import (
    GOLD,
    MIDDLE,
    WHITE,
    ease,
)

_JOKER_HEIGHT = 680


def draw_black_joker(p: Painter, stack: int, victim: str, animal: Animal, share: float) -> None:
    cover_with_rays(p, DANGER)
    shake = math.sin(share * 70) * 26 * (1 - ease(share * 1.6))
    draw_card(p, BLACK_JOKER, (330 - 500 * (1 - ease(share * 6)), 410), 600)
    p.text(f"+{stack}", (1070 + shake, 330), 460, WHITE, width=900)
    draw_face(p, animal, (740 - shake, 680), 200)
    p.paragraph(victim, (860, 595, 700, 170), 130, GOLD, centred=False)


def draw_colour_joker(p: Painter, share: float, first_height: float) -> None:
    """It grows from the height at which it turned over."""
    cover_with_rays(p, TRIUMPH)
    p.place(
        p.sprite("joker's halo", partial(shapes.polygon, p.px(820), shapes.BURST, GOLD)),
        (MIDDLE, 420),
    )
    zoom = 1 - (1 - first_height / _JOKER_HEIGHT) * (1 - ease(share * 6))
    bounce = abs(math.sin(share * 16)) * 60 * (1 - ease(share * 1.1))
    draw_card(p, COLOUR_JOKER, (MIDDLE, 420 - bounce), _JOKER_HEIGHT, zoom=zoom)
