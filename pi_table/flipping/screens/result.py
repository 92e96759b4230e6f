"""A round's result, under confetti, and what can follow it."""

import math
import random
from functools import partial

import pygame

from pi_table.flipping.round import AnyRound
from pi_table.flipping.screens.correction import Flips
from pi_table.flipping.screens.options import Options
from pi_table.flipping.session import FlipSession
from pi_table.inputs import Key, Press
from pi_table.kiosk.evening_screen import WrapUp
from pi_table.kiosk.party_screens import Seats
from pi_table.kiosk.venue_profile import stake_with_kind
from pi_table.locale import _
from pi_table.ui import shapes
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Screen
from pi_table.ui.theme import CYAN, GOLD, GREEN, RED, VIOLET, Colour

LOCKED_FOR = 2.0
_CONFETTI_FOR = 3.6
_SEEN_AFTER = 6.0
_STAKE_IN_HINT = 16  # letters
_COLOURS = RED, GOLD, GREEN, CYAN, VIOLET
_SLIP, _POSES = 32, 16


def _slip(side: int, colour: Colour, pose: int) -> pygame.Surface:
    """A slip of paper, which turns over twice while it goes half way round."""
    half = 0.12 + 0.36 * abs(math.cos(2 * math.pi * pose / _POSES))
    corners = (-0.85, -half), (0.85, -half), (0.85, half), (-0.85, half)
    return shapes.polygon(side, corners, colour, 180 * pose / _POSES)


class Result(Screen):
    def __init__(self, game: FlipSession, shown: AnyRound, *, fresh: bool = True) -> None:
        super().__init__(game.navigator)
        self.game, self.shown = game, shown
        self.opened_at -= 0 if fresh else _CONFETTI_FOR
        self._finale = game.look.finale(game.table.translated(shown))
        luck = random.Random(shown.seq)
        self._confetti = [(luck.random(), luck.random(), luck.random()) for _n in range(44)]

    @property
    def may_idle(self) -> bool:
        return True

    @property
    def _goes_on(self) -> bool:
        return self.shown.is_open or bool(self.shown.sequel())

    def update(self) -> None:
        if (shown := self.game.table.shown) is not self.shown:
            self.game.show(
                fresh=not (self.shown.is_open and shown and shown.flips == self.shown.flips)
            )
        elif self.age > _SEEN_AFTER and not self._goes_on:
            self.game.result_seen.set(self.shown.seq)

    def press(self, press: Press) -> None:
        if press.at - self.opened_at >= LOCKED_FOR:
            super().press(press)

    def _leave(self) -> None:
        if not self.shown.is_open:
            self.game.result_seen.set(self.shown.seq)
        self.game.stage.go_home()

    def _next_round_label(self) -> str:
        """It names the stake, if that is no longer the one on screen."""
        game, shown = self.game, self.shown
        label, terms = game.words.next_round_label(shown), game.terms
        stake, is_reward = terms["stake"], terms["for_reward"]
        if self._goes_on or (stake, is_reward) == (shown.translated_stake, shown.for_reward):
            return label
        if not stake:
            return f"{label} · {_('No stake')}"
        if len(stake) > _STAKE_IN_HINT:
            stake = stake[: _STAKE_IN_HINT - 1] + "…"
        return f"{label} · {stake_with_kind(stake, is_reward=is_reward)}"

    def hints(self) -> list[Hint]:
        if self.age < LOCKED_FOR:
            return []
        game, shown, navigator = self.game, self.shown, self.navigator
        stage, party, show = game.stage, game.party, navigator.open
        main = Hint(Key.CONFIRM, self._next_round_label(), partial(game.begin_round, shown))
        if shown.order and (following := stage.seats_are_for()):
            main = Hint(Key.CONFIRM, _("On to {game}", game=following), stage.go_on_with_seats)
        previous = Hint(Key.PREVIOUS, _("Players"), lambda: show(Seats(navigator, party)))
        if shown.is_open:
            previous = Hint(Key.PREVIOUS, _("Options"), lambda: show(Options(game)))
        tonight = Hint(
            Key.NEXT, _("Tonight"), lambda: show(WrapUp(navigator, party, stage.picks()))
        )
        doubt = Hint(Key.NEXT, _("Not right?"), partial(Flips.doubt_the_last, game))
        home = Hint(Key.BACK, _("Home"), self._leave)
        return [main, previous, doubt if shown.real_deck else tonight, home, navigator.menu_hint()]

    def _draw_confetti(self, p: Painter) -> None:
        """It enters and leaves beyond the display's edges."""
        p.moving = True
        for number, (across, delay, sway) in enumerate(self._confetti):
            fallen = (self.age - delay * 1.3) / 2.2
            if 0 < fallen < 1:
                x = across * 1600 + math.sin(fallen * 9 + sway * 6) * 40
                y = p.top - _SLIP / 2 + fallen * (p.bottom - p.top + _SLIP)
                turned = sway + fallen * (2.6 if number % 2 else -2.6)
                look = p.px(_SLIP), _COLOURS[number % len(_COLOURS)], int(turned % 1 * _POSES)
                p.place(p.sprite(("confetti", look), partial(_slip, *look)), (x, y))

    def draw(self, p: Painter) -> None:
        if self.age < _CONFETTI_FOR and not (self.shown.is_open and self.shown.SHUFFLES_UNASKED):
            self._draw_confetti(p)  # behind the names
        self._finale(p, self.age)
