"""Draws a player's name."""

from pi_table.ui.painter import Painter, Point
from pi_table.ui.theme import Colour


def draw_name(
    p: Painter, name: str, at: Point, width: float, colour: Colour, size: float = 42
) -> None:
    """A long name goes on two lines, rather than being cut."""
    if p.width_of(name, 22) <= width:
        p.text(name, at, size, colour, width=width)
        return
    middle = (len(name) + 1) // 2
    spaces = [n for n, letter in enumerate(name) if letter == " " and abs(n - middle) < 3]
    fits = [n for n in spaces if max(p.width_of(part, 24) for part in (name[:n], name[n:])) < width]
    cut = fits[0] if fits else middle
    for line, dy in ((name[:cut], -16), (name[cut:], 16)):
        p.text(line.strip(), (at[0], at[1] + dy), 26, colour, width=width)
