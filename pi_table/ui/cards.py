"""Draws playing cards and the camera's pictures."""

import io
from functools import lru_cache
from importlib import resources

import pygame

from engine.deck.cards import BLACK_JOKER, JOKERS, SIGNS, Card, is_unknown, rank_of, suit_of
from pi_table.ui import fonts, shapes
from pi_table.ui.painter import Box, Painter, Point
from pi_table.ui.theme import CARD_RED, EDGE, GOLD, MUTED, NIGHT, PANEL, WHITE

BACK = "back"
ASPECT = 5 / 7


@lru_cache(3)
def card_face(card: Card, size: tuple[int, int]) -> pygame.Surface:
    if is_unknown(card):
        sprite, mark = (
            shapes.panel(size, MUTED, size[1] // 18, WHITE, 3),
            fonts.render("?", size[1] // 2, NIGHT),
        )
        sprite.blit(mark, mark.get_rect(center=sprite.get_rect().center))
        return sprite
    drawing = (resources.files("pi_table") / "assets" / "deck" / f"{card}.svg").read_bytes()
    return pygame.image.load_sized_svg(io.BytesIO(drawing), size).convert_alpha()


def draw_card(
    p: Painter, card: Card, at: Point, height: float, squeeze: float = 1, zoom: float = 1
) -> None:
    """`squeeze` narrows it, as while it turns over, and `zoom` shrinks it for a frame."""
    size = p.px(height * ASPECT), p.px(height)
    if squeeze * zoom < 0.99:  # the painter's sprites are packed, and slow to scale
        shrunk = max(1, size[0] * squeeze * zoom), size[1] * zoom
        p.place(pygame.transform.scale(card_face(card, size), shrunk), at)
    else:
        p.place(p.sprite(("card", card, size), lambda: card_face(card, size).copy()), at)


def _chip(card: Card, size: tuple[int, int], marked: bool) -> pygame.Surface:
    width, height = size
    sprite = shapes.panel(
        size, WHITE, height // 8, GOLD if marked else NIGHT, max(1, height // 16) if marked else 1
    )
    if is_unknown(card):
        lines, ink = ["?"], NIGHT
    elif card in JOKERS:
        lines, ink = (
            ["JK", "☆" if card == BLACK_JOKER else "★"],
            NIGHT if card == BLACK_JOKER else CARD_RED,
        )
    else:
        lines, ink = (
            [rank_of(card), SIGNS[suit_of(card)]],
            CARD_RED if suit_of(card) in "HD" else NIGHT,
        )
    room = width - 2 * max(1, round(width * 0.13))
    for number, line in enumerate(lines):
        _text, pixels = fonts.fitted(line, int(height * 0.45), room, 4)
        mark = fonts.render(line, pixels, ink)
        middle = width / 2, height * (0.5 + (number - (len(lines) - 1) / 2) * 0.42)
        sprite.blit(mark, mark.get_rect(center=middle))
    return sprite


def draw_chip(
    p: Painter, card: Card, at: Point, width: float, height: float, marked: bool = False
) -> None:
    """A card reduced to its index, legible when small."""
    size = p.px(width), p.px(height)
    p.place(p.sprite(("chip", card, size, marked), lambda: _chip(card, size, marked)), at)


_decoded: dict[tuple[int, int], tuple[bytes, pygame.Surface]] = {}  # the latest photo of each size


def draw_photo(p: Painter, jpeg: bytes | None, box: Box, otherwise: str = "") -> None:
    x, y, width, height = box
    p.box(box, NIGHT if jpeg else PANEL, 14, EDGE)
    if not jpeg:
        p.paragraph(otherwise, (x + 16, y + 10, width - 32, height - 20), 32, MUTED)
        return
    room = p.px(width - 16), p.px(height - 16)
    if room not in _decoded or _decoded[room][0] != jpeg:
        if len(_decoded) > 4:
            _decoded.clear()
        try:
            photo = pygame.image.load(io.BytesIO(jpeg)).convert(32)
        except pygame.error:
            return
        _decoded[room] = (
            jpeg,
            pygame.transform.smoothscale(photo, photo.get_rect().fit((0, 0), room).size),
        )
    p.place(_decoded[room][1], (x + width / 2, y + height / 2))
