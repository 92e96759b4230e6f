"""A face for a card that has no picture, with each part where a printed card has it."""

from typing import NamedTuple
from zlib import crc32

import pygame

from engine.onepiece.cards import CHARACTER, DON, EVENT, LEADER, STAGE, Printed
from pi_table.games.onepiece.cards.emblems import emblem_of
from pi_table.ui import fonts, shapes
from pi_table.ui.theme import EDGE, GOLD, NIGHT, WHITE, Colour, mix

INKS: dict[str, Colour] = {
    "red": (196, 44, 52),
    "green": (24, 132, 86),
    "blue": (32, 108, 198),
    "purple": (132, 62, 172),
    "black": (58, 58, 70),
    "yellow": (186, 146, 10),
}
_SHAPES = {CHARACTER: shapes.SHIELD, EVENT: shapes.BOLT, STAGE: shapes.HOUSE}
_EMBLEM = 240  # pixels
_HEXAGON = ((0, -1), (0.87, -0.5), (0.87, 0.5), (0, 1), (-0.87, 0.5), (-0.87, -0.5))
_PAPER: Colour = (240, 236, 226)
_SMALLEST, _LEGIBLE = 7, 300  # in pixels, of a letter and of a card

Size = tuple[int, int]


class Lettering(NamedTuple):
    """What is written on a card, in the players' language."""

    name: str
    category: str
    types: str
    attributes: str
    text: str
    trigger: str
    counter: str  # the word
    life: str  # likewise


class _Press:
    """Works in hundredths of the card's width and height."""

    def __init__(self, face: pygame.Surface) -> None:
        self.face, self.width, self.height = face, face.get_width(), face.get_height()

    def at(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self.width / 100), round(y * self.height / 100)

    def size(self, share: float) -> int:
        return max(_SMALLEST, self.at(0, share)[1])

    def put(self, sprite: pygame.Surface, x: float, y: float, anchor: str = "center") -> None:
        self.face.blit(sprite, sprite.get_rect(**{anchor: self.at(x, y)}))

    def box(self, x: float, y: float, width: float, height: float, fill: Colour) -> None:
        panel = shapes.panel(self.at(width, height), fill, self.at(0, 1.5)[1], None, 0)
        self.put(panel, x, y, "topleft")

    def line(self, text: str, size: float, room: float, ink: Colour = WHITE) -> pygame.Surface:
        return fonts.render(
            *fonts.fitted(text, self.size(size), self.at(room, 0)[0], _SMALLEST), ink
        )

    def disc(self, x: float, y: float, side: float, fill: Colour) -> None:
        pixels = self.size(side)
        self.put(shapes.panel((pixels, pixels), fill, pixels, WHITE, max(1, pixels // 18)), x, y)

    def paragraph(self, text: str, top: float, height: float, paper: Colour, ink: Colour) -> None:
        self.box(6, top, 88, height, paper)
        size, (room, tall) = self.size(3.8), self.at(83, height)
        while (
            len(lines := fonts.wrapped(text, size, room)) * size * 1.2 > tall and size > _SMALLEST
        ):
            size -= 1
        lines = lines[: max(1, int(tall / (size * 1.2)))]
        left, y = self.at(8.5, top)
        y += round((tall - len(lines) * size * 1.2) / 2)
        for row, line in enumerate(lines):
            self.face.blit(fonts.render(line, size, ink), (left, y + round(row * size * 1.2)))


def _inks(card: Printed) -> list[Colour]:
    return [INKS[colour] for colour in card.colors if colour in INKS] or [EDGE]


def _emblem(card: Printed, side: int, ink: Colour) -> pygame.Surface:
    """At most `side` across. It is always drawn at one size, so that no more fonts are opened."""
    sign = fonts.render(emblem_of(card), _EMBLEM, ink)
    sign = sign.subsurface(sign.get_bounding_rect())
    return pygame.transform.smoothscale_by(sign, side / max(sign.get_size()))


def blank_face(card: Printed, size: Size, *, middle: float = 44) -> pygame.Surface:
    """Its colours, and its emblem on the shape of its kind, `middle` hundredths from the top."""
    inks = _inks(card)
    corners = pygame.Surface((2, 2), 0, 32)
    for x, ink in enumerate((inks[0], inks[-1])):
        corners.set_at((x, 0), ink)
        corners.set_at((x, 1), mix(ink, NIGHT, 0.62))
    press = _Press(pygame.transform.smoothscale(corners, size))
    tilt, side = crc32(card.number.encode()) % 21 - 10, min(size)
    shape = _SHAPES.get(card.category, shapes.BURST)
    press.put(shapes.polygon(int(side * 0.9), shape, mix(inks[0], WHITE, 0.14), tilt), 50, middle)
    for ink, lower in ((mix(inks[0], NIGHT, 0.6), 1), (_PAPER, 0)):
        press.put(_emblem(card, int(side * 0.54), ink), 50 + lower, middle + lower)
    return press.face


def _print_figures(press: _Press, card: Printed, words: Lettering) -> None:
    ink = _inks(card)[0]
    if card.category != LEADER:
        press.disc(13, 9.5, 14, mix(ink, NIGHT, 0.5))
        press.put(press.line(str(card.cost), 10, 16), 13, 9.5)
    if card.category in (LEADER, CHARACTER):
        press.put(press.line(str(card.power), 9.5, 44), 79, 8, "midright")
        press.disc(88.5, 8, 11, NIGHT)
        press.put(press.line(words.attributes, 3.6, 13), 88.5, 8)
    if card.counter:
        press.box(0, 20, 9, 31, NIGHT)
        label = press.line(f"{words.counter} +{card.counter}", 4, 41)
        press.put(pygame.transform.rotate(label, -90), 4.5, 35.5)


def _print_foot(press: _Press, card: Printed, words: Lettering) -> None:
    inks = _inks(card)
    press.box(2, 80, 96, 18.6, mix(inks[0], NIGHT, 0.72))
    press.put(press.line(words.category, 3.2, 50), 50, 82.8)
    press.put(press.line(words.name, 6.4, 64), 50, 88.4)
    press.put(press.line(words.types, 3.2, 50), 50, 95)
    for place, ink in enumerate(inks):
        hexagon = shapes.polygon(press.size(8), _HEXAGON, mix(ink, WHITE, 0.15))
        press.put(hexagon, 10 + 4 * place, 92)
    press.put(press.line(card.number, 2.6, 21), 96.5, 96.3, "midright")
    if card.category == LEADER:
        press.put(press.line(words.life, 2.8, 14), 90, 82.8)
        press.put(press.line(str(card.life), 8.5, 14, GOLD), 90, 89.4)


def printed_face(card: Printed, words: Lettering, size: Size) -> pygame.Surface:
    if size[1] < _LEGIBLE:  # no font is small enough, so it is made larger and shrunk
        larger = printed_face(card, words, (size[0] * 2, size[1] * 2))
        return pygame.transform.smoothscale(larger, size)
    press = _Press(blank_face(card, size, middle=34))
    if card.category == DON:
        press.put(press.line(words.name, 17, 90, GOLD), 50, 68)
        press.put(press.line("+1000", 9, 80), 50, 86)
        return press.face
    _print_figures(press, card, words)
    if words.trigger:
        press.paragraph(words.trigger, 70, 9, NIGHT, GOLD)
    if words.text:
        press.paragraph(
            words.text, 52 if words.trigger else 56, 17 if words.trigger else 23, _PAPER, NIGHT
        )
    _print_foot(press, card, words)
    return press.face
