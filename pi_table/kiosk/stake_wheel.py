"""A wheel that draws the stake."""

import math
import secrets
from functools import partial

import pygame

from pi_table.inputs import Key
from pi_table.kiosk.party import Party
from pi_table.kiosk.venue_profile import kind_of_stake
from pi_table.locale import _
from pi_table.ui import shapes
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Navigator, Screen
from pi_table.ui.theme import EDGE, GOLD, GREEN, NIGHT, PANEL, RED, WHITE, ease, seat_colour

SPIN = 3.2
_AT, _RADIUS, _TURNS = (400, 470), 330, 3
_NEEDLE = (0, -0.95), (0.3, 0.7), (-0.3, 0.7)


def _wheel(side: int, count: int) -> pygame.Surface:
    """The first sector is at the top, and the rest follow clockwise."""
    big = pygame.Surface((side * 2, side * 2), pygame.SRCALPHA)
    middle = pygame.Vector2(side, side)
    pygame.draw.circle(big, WHITE, middle, side)
    for sector in range(count):
        angles = [360 * (sector - 0.5 + step / 24) / count for step in range(25)]
        rim = [middle + pygame.Vector2(0, -side * 0.97).rotate(angle) for angle in angles]
        pygame.draw.polygon(big, seat_colour(sector), [middle, *rim])
        for end in (rim[0], rim[-1]):
            pygame.draw.line(big, WHITE, middle, end, max(2, side // 70))
    return pygame.transform.smoothscale(big, (side, side))


class StakeWheel(Screen):
    """The stake is set when the pointer stops."""

    def __init__(self, navigator: Navigator, party: Party) -> None:
        super().__init__(navigator)
        self._party, self._stakes = party, party.venue_profile.stakes
        self.drawn = secrets.randbelow(len(self._stakes))

    def update(self) -> None:
        if self.age >= SPIN:
            self._party.set_stake(self._stakes[self.drawn])

    def hints(self) -> list[Hint]:
        if self.age < SPIN:
            return []
        return [Hint(Key.CONFIRM, _("Done"), self.close), Hint(Key.BACK, "", self.close)]

    def draw(self, p: Painter) -> None:
        count, stopped = len(self._stakes), self.age >= SPIN
        position = (self.drawn + _TURNS * count) * ease(self.age / SPIN)
        p.moving = not stopped

        def on_the_wheel(sector: float, radius: float) -> tuple[float, float]:
            angle = 2 * math.pi * sector / count
            return _AT[0] + radius * math.sin(angle), _AT[1] - radius * math.cos(angle)

        p.text(self._stakes[self.drawn] if stopped else _("What is at stake?"), (800, 66), 84, GOLD)
        p.place(p.sprite(("wheel", count), partial(_wheel, p.px(_RADIUS * 2), count)), _AT)
        degrees = round(360 * position / count / 3) * 3 % 360
        arrow = partial(shapes.polygon, p.px(220), _NEEDLE, NIGHT, degrees)
        p.place(p.sprite(("pointer", degrees), arrow), on_the_wheel(degrees * count / 360, 104))
        p.disc(_AT, 64, GOLD, NIGHT)
        pitch = min(84, 690 / count)
        for number, stake in enumerate(self._stakes):
            is_lit = number == round(position) % count and (stopped or self.age > SPIN / 2)
            y = _AT[1] + (number - (count - 1) / 2) * pitch
            p.text(str(number + 1), on_the_wheel(number, _RADIUS * 0.78), 72, NIGHT)
            p.box((790, y - pitch / 2 + 3, 770, pitch - 6), GOLD if is_lit else PANEL, 18, EDGE, 2)
            p.disc((826, y), 22, seat_colour(number))
            p.text(str(number + 1), (826, y), 28, NIGHT)
            p.text(stake, (866, y), 40, NIGHT if is_lit else WHITE, width=530, anchor="midleft")
            is_reward = self._party.venue_profile.is_reward(stake)
            kind, ink = kind_of_stake(is_reward=is_reward), GREEN if is_reward else RED
            p.text(kind, (1536, y), 32, NIGHT if is_lit else ink, width=126, anchor="midright")
