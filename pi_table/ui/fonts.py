"""Renders a line of text, taking each letter from the first bundled font that has it."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

import pygame
import pygame.freetype

from pi_table.ui.theme import Colour

_WORD = re.compile(r"\S+(?: 님\S*)?")  # the honorific stays with its name
_SEPARATORS = (" · ", " → ", " / ", ", ")  # the commonest in a text parts its items
_FEWEST_IN_A_LIST = 4
_FILES = ("NanumBarunGothicBold.ttf", "DejaVuSans-Bold.ttf", "Symbola.ttf")
_INVISIBLE = dict.fromkeys([0x200C, 0x200D, 0xFE0E, 0xFE0F])
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_DEJAVU = 1
_DESCENT = 0.3  # of the size, for the tails of g and y
_SCRIPTS = {
    "Hebr": "\u0590-\u05ff\ufb1d-\ufb4f",
    "Arab": "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc",
}
_LETTER = f"[{''.join(_SCRIPTS.values())}]"
# A name reads from the right. The sentence round it, and any list of names, still reads from the left.
_RIGHT_TO_LEFT = re.compile(f"({_LETTER}+(?:[ '.\u200c\u200d-]+{_LETTER}+)*)")


class _Face(NamedTuple):
    font: int
    script: str = ""  # of one that is written from the right, which HarfBuzz orders and joins


def _path(font: int) -> str:
    return str(resources.files("pi_table") / "assets" / "fonts" / _FILES[font])


@cache
def _catalogue(font: int) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(_path(font), 12)


@lru_cache(maxsize=4096)
def font_of(letter: str) -> int | None:
    if letter in "\\<>":  # the Korean font draws them as ₩ and as brackets
        return _DEJAVU
    if " " <= letter <= "~" or "가" <= letter <= "힣":
        return 0
    if ord(letter) in _SKIN_TONES:  # they would all be the same grey square
        return None
    # The Korean font spaces Greek and Cyrillic as widely as Hangul.
    fonts = (2, 1, 0) if ord(letter) > 0xFFFF else (1, 0, 2) if ord(letter) < 0x1100 else (0, 1, 2)
    return next((font for font in fonts if _catalogue(font).get_metrics(letter)[0]), None)


@lru_cache(maxsize=40)
def _font(face: _Face, size: int) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(_path(face.font), size)
    if face.script:
        font.set_script(face.script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=4096)
def _face_of(letter: str) -> _Face | None:
    if letter in "\u200c\u200d":  # they are kept only where they decide how Arabic letters join
        return _Face(_DEJAVU, "Arab")
    font = font_of(letter)
    scripts = (name for name, letters in _SCRIPTS.items() if re.match(f"[{letters}]", letter))
    is_digit = unicodedata.category(letter) == "Nd"
    return None if font is None else _Face(font, "" if is_digit else next(scripts, ""))


def _runs(text: str) -> list[tuple[_Face | None, str]]:
    """From left to right."""
    runs: list[tuple[_Face | None, str]] = []
    for place, part in enumerate(_RIGHT_TO_LEFT.split(text)):
        from_the_right = place % 2 == 1
        letters = part if from_the_right else part.translate(_INVISIBLE)
        own = [(face, "".join(run)) for face, run in itertools.groupby(letters, _face_of)]
        runs += reversed(own) if from_the_right else own
    return runs


@lru_cache(maxsize=2048)
def measure(text: str, size: int) -> int:
    return sum(
        round(size * 0.9) * len(run) if font is None else _font(font, size).size(run)[0]
        for font, run in _runs(text)
    )


def _stand_in(letter: str, size: int, colour: Colour) -> pygame.Surface:
    """For a letter that no font has: a pattern made from its number, so that names still differ."""
    tile = pygame.Surface((round(size * 0.9), size), pygame.SRCALPHA)
    cell, bits = size * 0.19, ord(letter) * 40503 % 65521
    for bit in range(16):
        if bits >> bit & 1:
            tile.fill(
                colour,
                (size * 0.07 + bit % 4 * cell, size * 0.14 + bit // 4 * cell, cell + 1, cell + 1),
            )
    return tile


def render(text: str, size: int, colour: Colour) -> pygame.Surface:
    """The line is 1.2 times `size` high."""
    line = pygame.Surface((max(1, measure(text, size)), round(size * 1.2)), pygame.SRCALPHA)
    x, baseline = 0, line.get_height() - math.ceil(size * _DESCENT)
    for font, run in _runs(text):
        if font is None:
            pieces = [(_stand_in(letter, size, colour), round(size * 0.85)) for letter in run]
        elif _font(font, size).size(run)[0]:
            pieces = [(_font(font, size).render(run, True, colour), _font(font, size).get_ascent())]
        else:
            continue
        for piece, ascent in pieces:
            line.blit(piece, (x, baseline - ascent))
            x += piece.get_width()
    return line


def _shorter(text: str) -> Iterator[str]:
    """Ever shorter forms. A list loses whole items, so that no two names are spliced."""
    separator = max(_SEPARATORS, key=text.count)
    items = text.split(separator)
    if len(items) >= _FEWEST_IN_A_LIST:
        for kept in range(len(items) - 2, 0, -1):
            yield separator.join([*items[:kept], "…", items[-1]])
        text = f"{items[0]}{separator}…"
        yield text
    for keep in range(len(text) - 1, 0, -1):  # names that begin alike often end differently
        yield text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, width: int, smallest: int) -> tuple[str, int]:
    """The text and size that fit a width: smaller first, and then cut short in the middle."""
    while size > smallest and measure(text, size) > width:
        size = max(smallest, min(size - 1, size * width // measure(text, size)))
    for shown in itertools.chain([text], _shorter(text)):
        if measure(shown, size) <= width:
            break
    return shown, size


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _WORD.findall(paragraph):
            if lines[-1] and measure(f"{lines[-1]} {word}", size) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip()
            while len(lines[-1]) > 1 and measure(lines[-1], size) > width:
                cut = max(1, len(lines[-1]) * width // measure(lines[-1], size) - 1)
                lines[-1:] = lines[-1][:cut], lines[-1][cut:]
    return tuple(lines)


@lru_cache(maxsize=256)
def balanced(text: str, size: int, width: int) -> tuple[str, ...]:
    """As many lines as `wrapped` gives, but with no word left alone on the last."""
    lines, longest_word = wrapped(text, size, width), max(_WORD.findall(text), key=len, default="")
    while len(lines) > 1 and (width := width - size) > measure(longest_word, size):
        narrower = wrapped(text, size, width)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def forget_fonts() -> None:
    """Fonts die with pygame.quit()."""
    _font.cache_clear()
    _catalogue.cache_clear()
