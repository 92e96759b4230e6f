"""Draws ONE PIECE cards: small on the mat, and large to be read."""

import re
from dataclasses import replace

import pygame

from engine.onepiece.cards import CHARACTER, DON, LEADER, Printed
from engine.onepiece.effects import BLOCKER
from engine.onepiece.state import FIELD
from engine.onepiece.views import Seen
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.screens import printing
from pi_table.games.onepiece.screens.art import Art
from pi_table.games.onepiece.screens.printing import Lettering, blank_face, printed_face
from pi_table.games.onepiece.words.glossary import KEYWORDS
from pi_table.games.onepiece.words.terms import (
    category_of,
    colours_of,
    facts_of,
    keyword,
    name_of,
    text_of,
    traits_of,
)
from pi_table.locale import _, language
from pi_table.ui import fonts, shapes
from pi_table.ui.painter import Box, Painter, Point
from pi_table.ui.theme import CYAN, EDGE, GOLD, GREEN, MUTED, NIGHT, PANEL, RED, WHITE, Colour

ASPECT = 0.716
INKS, Size = printing.INKS, printing.Size
_NAME_SIZE = 20


def _lettering(card: Printed, library: Library) -> Lettering:
    if card.category == DON:
        return Lettering(_("DON!!"), *[""] * 7)
    text, mark, trigger = f"\n{text_of(card, library)}".partition(f"\n{keyword('Trigger')}")
    return Lettering(
        name_of(card, library),
        category_of(card),
        traits_of(replace(card, attributes=()), library),
        traits_of(replace(card, types=()), library),
        text.strip(),
        (mark + trigger).strip(),
        _("card::Counter"),
        _("Life"),
    )


def _place(
    p: Painter, art: Art, card: Printed, box: Box, *, written: bool, rested: bool = False
) -> None:
    """The whole of its picture, or else a face that is made for it."""
    picture, size = art.of(card.number), (p.px(box[2]), p.px(box[3]))
    upright = size[::-1] if rested else size

    def make() -> pygame.Surface:
        if picture:
            face = pygame.transform.smoothscale(picture.surface, upright)
        elif written:
            face = printed_face(card, _lettering(card, art.collection.library), upright)
        else:
            face = blank_face(card, upright)
        if rested:
            face = pygame.transform.rotate(face, -90)
            face.fill((170, 170, 185), special_flags=pygame.BLEND_RGB_MULT)
        sprite = shapes.panel(size, (255, 255, 255), max(size) // 24, None, 0)
        sprite.blit(face, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return sprite

    made_from = card.number, card.colors, card.life, language(), art.collection.edition
    key = "onepiece", picture.key if picture else made_from, size, written, rested
    p.place(p.sprite(key, make), box[:2], "topleft")


def _badge(p: Painter, text: str, at: Point, radius: float, fill: Colour, ink: Colour) -> None:
    p.disc(at, radius, fill, NIGHT)
    p.text(text, at, radius * 1.25, ink, width=radius * 2)


def upright_width(height: float) -> float:
    return height * ASPECT


def tile_box(seen: Seen, at: Point, height: float) -> Box:
    wide, high = (height, height * ASPECT) if seen.rested else (height * ASPECT, height)
    return at[0] - wide / 2, at[1] - high / 2, wide, high


def _plate_scale(p: Painter) -> float:
    """A fine screen can show smaller letters, and so more of a card's art."""
    return 0.82 if p.scale >= 1 else 1


def draw_name(p: Painter, name: str, box: Box) -> None:
    """On a plate over the card's foot, in one line or two."""
    x, y, width, height = box
    room, size = width + 4, _NAME_SIZE * _plate_scale(p)
    if p.width_of(name, size) > room:  # many a name is printed without spaces
        name = name.replace(".", ". ").replace('"', " ")
    tall = size * 1.26 * (1 if p.width_of(name, size) <= room else 2)
    tall = max(tall, height * 0.165)  # it covers the printed name
    p.box((x - 1, y + height - tall + 2, width + 2, tall), NIGHT, 4)
    p.paragraph(name, (x - 2, y + height - tall + 3, room, tall), size)


def draw_tile(p: Painter, art: Art, seen: Seen, box: Box, ring: Colour | None = None) -> None:
    """A whole card with its name, and its numbers as they are now. A rested one lies sideways."""
    x, y, width, height = box
    card, rim = seen.card, 9 if ring else 6
    frame = x - rim, y - rim, width + 2 * rim, height + 2 * rim
    p.box(frame, NIGHT, 7 + rim, ring or MUTED, 6 if ring else 2)
    _place(p, art, card, box, written=False, rested=seen.rested)
    draw_name(p, name_of(card, art.collection.library), box)
    if card.category in (LEADER, CHARACTER):
        ink = GREEN if seen.power > card.power else RED if seen.power < card.power else WHITE
        size = 30 * _plate_scale(p)
        plate = min(size * 2.9, width - 24)
        p.box((x + width - plate + 2, y - 2, plate, size + 2), NIGHT, 8)
        at = x + width - plate / 2 + 2, y + size / 2 - 1
        p.text(str(seen.power), at, size, ink, width=plate - 6)
    if card.category != LEADER:
        changed = seen.cost != card.cost
        _badge(p, str(seen.cost), (x + 9, y + 13), 17, CYAN if changed else WHITE, NIGHT)
    if seen.don:
        _badge(p, f"+{seen.don}", (x + width - 10, y + 52), 19, GOLD, NIGHT)
    if seen.area not in FIELD and seen.counter:
        p.box((x - 2, y + 32, 68, 24), NIGHT, 8)
        p.text(f"+{seen.counter}", (x + 32, y + 44), 20, CYAN)
    if BLOCKER in seen.keywords and seen.area in FIELD:
        shield = p.sprite(
            ("shield", p.scale), lambda: shapes.polygon(p.px(34), shapes.SHIELD, CYAN)
        )
        p.place(shield, (x + 9, y + 50))
    if not card.automated:
        _badge(p, "!", (x + width / 2, y + 50), 16, RED, NIGHT)


def draw_face(
    p: Painter, art: Art, card: Printed, at: Point, height: float, *, written: bool = True
) -> None:
    """The whole card as it is printed."""
    width = height * ASPECT
    x, y = at[0] - width / 2, at[1] - height / 2
    p.box((x - 4, y - 4, width + 8, height + 8), WHITE, height / 24 + 4)
    _place(p, art, card, (x, y, width, height), written=written)


def draw_rested(p: Painter, art: Art, card: Printed, at: Point, height: float) -> None:
    """As `draw_face`, lying on its side."""
    x, y = at[0] - height / 2, at[1] - height * ASPECT / 2
    p.box((x - 4, y - 4, height + 8, height * ASPECT + 8), WHITE, height / 24 + 4)
    _place(p, art, card, (x, y, height, height * ASPECT), written=True, rested=True)


def _draw_from_top(p: Painter, text: str, box: Box, size: float, ink: Colour = WHITE) -> None:
    x, y, width, height = box
    needed = len(fonts.wrapped(text, p.px(size), p.px(width))) * size * 1.26 + 1
    p.paragraph(text, (x, y, width, min(height, needed)), size, ink, centred=False)


def _reminders(card: Printed) -> list[str]:
    """What the keywords mean that a card has or gains, unless it says so itself."""
    printed = f"{card.text}\n{card.trigger}"
    return [
        f"{_(word)} {_(meaning)}"
        for word, meaning in KEYWORDS.items()
        if re.search(rf"(^|\] |gains ){re.escape(word)}(?! \()", printed, re.MULTILINE)
    ]


def _heading(card: Printed) -> str:
    return f"{card.number} · {colours_of(card.colors)} {category_of(card)}"


def draw_note(
    p: Painter, art: Art, card: Printed | None, about: str, box: Box, now: str = ""
) -> None:
    """A card beside the mat. `about` takes the place of its text, and `now` of its figures."""
    x, y, width, height = box
    p.box(box, PANEL, 18, EDGE, 2)
    library = art.collection.library
    text = about or (text_of(card, library) if card else "")
    if card is None:
        is_list = about.count("\n") > 1
        p.paragraph(
            about,
            (x + 18, y + 12, width - 36, height - 24),
            30 if is_list else 34,
            CYAN,
            centred=not is_list,
        )
    elif not text:
        draw_face(p, art, card, (x + width / 2, y + height / 2), height - 30)
    else:
        draw_face(p, art, card, (x + 52, y + 62), 96, written=False)
        lines = (
            (name_of(card, library), 32, WHITE),
            (_heading(card), 22, MUTED),
            (now or facts_of(card), 24, GOLD),
        )
        for row, (words, size, ink) in enumerate(lines):
            p.text(
                words, (x + 102, y + 30 + row * 34), size, ink, width=width - 114, anchor="midleft"
            )
        room = x + 14, y + 124, width - 28, height - 130
        _draw_from_top(p, text, room, 30, CYAN if about else WHITE)


def draw_reading(
    p: Painter, art: Art, card: Printed | None, title: str, about: str, box: Box
) -> None:
    """A card, or a text, over the whole of the mat. With both, the card only illustrates it."""
    x, y, width, height = box
    p.box(box, PANEL, 26, EDGE, 3)
    if card is None:
        p.text(title, (x + width / 2, y + 90), 68, GOLD, width=width - 80)
        is_list = about.count("\n") > 2
        room = x + 60, y + 160, width - 120, height - 200
        p.paragraph(about, room, 34 if is_list else 46, centred=not is_list)
        return
    library = art.collection.library
    draw_face(p, art, card, (x + 245, y + height / 2), 600)
    left, wide = x + 490, width - 520
    name = name_of(card, library)
    p.text(
        title if title and about else name, (left, y + 80), 56, GOLD, width=wide, anchor="midleft"
    )
    if about:
        _draw_from_top(p, about, (left, y + 150, wide, height - 180), 38)
        return
    for row, words in enumerate((_heading(card), facts_of(card), traits_of(card, library))):
        p.text(words, (left, y + 144 + row * 44), 32, MUTED, width=wide, anchor="midleft")
    text = text_of(card, library) or _("It has no effect.")
    reminders = _reminders(card)[:2]
    foot = 84 * len(reminders)
    _draw_from_top(p, text, (left, y + 280, wide, height - 310 - foot), 38)
    p.paragraph(
        "\n".join(reminders), (left, y + height - 24 - foot, wide, foot), 28, CYAN, centred=False
    )
