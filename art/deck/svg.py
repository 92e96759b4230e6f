"""The palette, and the few kinds of shape that every card is made of."""

import math

WIDTH, HEIGHT = 250, 350
INK, PAPER, WHITE = "#1d1636", "#faf9ff", "#fff"
RED, PINK, GOLD, AMBER = "#d01428", "#ff8fa8", "#ffcd40", "#ff9f2e"
CYAN, GREEN, VIOLET, STEEL = "#54defa", "#3fd68a", "#7a3df0", "#b9c2d8"


def flat(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def shape(path: str, fill: str, outline: float = 4, ink: str = INK) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{ink}" stroke-width="{outline:g}"/>'


def line(path: str, width: float = 4, ink: str = INK) -> str:
    return shape(path, "none", width, ink)


def rod(path: str, width: float, fill: str) -> str:
    """A thick line with an outline."""
    return line(path, width + 8) + line(path, width, fill)


def placed(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0) -> str:
    moves = f"translate({x:g} {y:g})"
    moves += f" rotate({turn:g})" if turn else ""
    moves += f" scale({scale:g})" if scale != 1 else ""
    return "\n".join((f'<g transform="{moves}">', *parts, "</g>"))


def mirrored(*parts: str) -> str:
    """The parts, and their reflection across x = 0."""
    return "\n".join((*parts, '<g transform="scale(-1 1)">', *parts, "</g>"))


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """The path of an ellipse with these radii, or of a circle."""
    half = f"a{across:g} {down or across:g} 0 1 0"
    return f"M{x - across:g} {y:g}{half} {2 * across:g} 0{half} {-2 * across:g} 0z"


def box(x: float, y: float, width: float, height: float, radius: float) -> str:
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    arc = f"a{r:g} {r:g} 0 0 1"
    return (
        f"M{x + r:g} {y:g}h{across:g}{arc} {r:g} {r:g}v{down:g}{arc} {-r:g} {r:g}"
        f"h{-across:g}{arc} {-r:g} {-r:g}v{-down:g}{arc} {r:g} {-r:g}z"
    )


def _polygon(corners: list[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{round(x, 1) + 0:g} {round(y, 1) + 0:g}" for x, y in corners) + "z"


def star(x: float, y: float, points: int, *radii: float) -> str:
    """The path of a star whose corners take the radii in turn, from the top."""
    corners = []
    for corner in range(2 * points):
        angle, radius = math.pi * corner / points, radii[corner % len(radii)]
        corners.append((x + radius * math.sin(angle), y - radius * math.cos(angle)))
    return _polygon(corners)


def rays(x: float, y: float, count: int) -> str:
    """The path of beams from a point out to the card's frame, which hides their ends."""

    def end(angle: float) -> tuple[float, float]:
        across, down = math.cos(angle), math.sin(angle)
        reach = min(
            ((WIDTH - 8 if across > 0 else 8) - x) / across,
            ((HEIGHT - 8 if down > 0 else 8) - y) / down,
        )
        return x + across * reach, y + down * reach

    corners = [
        math.atan2(down - y, across - x) % math.tau
        for across in (8, WIDTH - 8)
        for down in (8, HEIGHT - 8)
    ]

    def beam(first: float, last: float) -> str:
        within = sorted(angle for angle in corners if first < angle < last)
        return _polygon([(x, y), *map(end, (first, *within, last))])

    step = math.tau / count
    return "".join(beam((number - 0.25) * step, (number + 0.25) * step) for number in range(count))


def frame() -> str:
    """The white margin of a card that is coloured all over."""
    return line(box(5.5, 5.5, WIDTH - 11, HEIGHT - 11, 12.5), 9, PAPER)


def ground(fill: str) -> str:
    return flat(box(6, 6, WIDTH - 12, HEIGHT - 12, 12), fill)


def card(*parts: str) -> str:
    """A whole file. The thin edge tells overlapping cards apart."""
    edge = box(1, 1, WIDTH - 2, HEIGHT - 2, 17)
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}">',
            '<g stroke-linecap="round" stroke-linejoin="round">',
            flat(edge, PAPER),
            *parts,
            line(edge, 2, "#8f89b8"),
            "</g>\n</svg>\n",
        )
    )
