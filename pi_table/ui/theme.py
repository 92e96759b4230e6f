"""The look. Screens are laid out on a stage of 1600 by 900, whatever the display's size."""

Colour = tuple[int, int, int]
WIDTH, HEIGHT = 1600, 900
MIDDLE = WIDTH // 2

NIGHT: Colour = (12, 10, 32)
GLOW: Colour = (52, 32, 110)
PANEL: Colour = (38, 33, 84)
EDGE: Colour = (84, 76, 158)
WHITE: Colour = (250, 249, 255)
MUTED: Colour = (182, 177, 222)
GOLD: Colour = (255, 205, 64)
RED: Colour = (255, 92, 104)
CYAN: Colour = (84, 222, 250)
GREEN: Colour = (104, 230, 150)
VIOLET: Colour = (200, 150, 255)
FELT: Colour = (11, 84, 80)
FELT_DARK: Colour = (6, 48, 52)
CARD_RED: Colour = (208, 20, 40)
SEATS: tuple[Colour, ...] = (
    (255, 138, 101),
    (79, 195, 247),
    (174, 226, 96),
    (244, 143, 197),
    (255, 224, 130),
    (179, 157, 255),
    (100, 232, 210),
    (215, 215, 225),
)


def seat_colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


def stake_colour(*, is_reward: bool) -> Colour:
    return GREEN if is_reward else GOLD


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def ease(share: float) -> float:
    """Quick at first, and soft at the end."""
    return 1 - (1 - min(1, max(0, share))) ** 3
