from importlib import resources

import pygame.freetype

from pi_table.games.onepiece.cards.emblems import EVERY_SIGN, emblem_of
from tests.games.onepiece.positions import practice


def test_no_two_practice_cards_look_alike():
    assert len({emblem_of(card) for card in practice(*range(1, 29))}) == 28


def test_the_phones_font_has_every_emblem():
    pygame.freetype.init()
    file = resources.files("pi_table.games.onepiece.phone") / "page" / "emblems.ttf"
    assert all(pygame.freetype.Font(str(file), 12).get_metrics(EVERY_SIGN))
