"""Draws a player's name."""

from pi_table.ui.painter import Painter, Point
from pi_table.ui.theme import Colour

_SMALLEST = 20


def is_long(p: Painter, name: str, width: float) -> bool:
    return p.width_of(name, 22) > width


def _two_lines(p: Painter, name: str, width: float) -> tuple[str, str]:
    """What still does not fit is left out between them."""
    middle = (len(name) + 1) // 2
    spaces = [n for n, letter in enumerate(name) if letter == " " and abs(n - middle) < 3]
    fits = [n for n in spaces if max(p.width_of(part, 24) for part in (name[:n], name[n:])) < width]
    if not fits and p.width_of(name[middle:], _SMALLEST) > width:  # keep its first words whole
        fits = spaces
    end = fits[0] if fits else middle
    while end > 1 and p.width_of(name[:end].strip(), _SMALLEST) > width:
        end -= 1
    rests = [name[end:].strip(), *(f"…{name[start:]}" for start in range(end + 1, len(name)))]
    fitting = (rest for rest in rests if p.width_of(rest, _SMALLEST) <= width)
    return name[:end].strip(), next(fitting, "…")


def draw_name(
    p: Painter, name: str, at: Point, width: float, colour: Colour, size: float = 42
) -> None:
    """A long name goes on two lines, rather than being cut. They are 56 high."""
    if not is_long(p, name, width):
        p.text(name, at, size, colour, width=width)
        return
    for line, dy in zip(_two_lines(p, name, width), (-13, 14), strict=True):
        p.text(line, (at[0], at[1] + dy), 24, colour, width=width)
