"""What every screen is, and the navigator through which it opens others."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pi_table.inputs import Inputs, Key, Press
from pi_table.locale import _
from pi_table.ui.painter import Box, Painter
from pi_table.ui.stack import Stack
from pi_table.ui.theme import GOLD, MIDDLE, MUTED


class Hint(NamedTuple):
    key: Key
    label: str
    action: Callable[[], object]


class Navigator(Stack["Screen"]):
    """The open screens, their clock, and the notices that show over them."""

    def __init__(self, clock: Callable[[], float], inputs: Inputs, seat_buttons: int = 0) -> None:
        super().__init__()
        self.clock, self._inputs = clock, inputs
        self.seat_buttons = seat_buttons  # how many seats have a big button of their own
        self.toasts: deque[str] = deque(maxlen=4)
        self.touched_at = clock()

    def touch(self) -> None:
        """Somebody is playing, so the table is not idle."""
        self.touched_at = self.clock()

    def toast_now(self, words: str) -> None:
        """An answer to a press, which makes the earlier ones stale."""
        self.toasts.clear()
        self.toast(words)

    def toast(self, words: str) -> None:
        if words not in self.toasts:
            self.toasts.append(words)

    def menu_hint(self) -> Hint:
        return Hint(Key.MENU, _("Menu"), lambda: self._inputs.put(Press(Key.MENU, self.clock())))


class Screen:
    """A screen's hints are also its key bindings, and its buttons for touch."""

    wants_camera = False
    teaches_camera = False  # the cards that are laid for it are no flips
    takes_text = False
    takes_menu_key = False
    drops_double_taps = False  # where a second tap would answer the next question
    double_tap_within = 0.45  # seconds, if the second tap is within reach of the first
    passes_time = False  # any phone's request closes it, and so does a card
    for_operator = False  # the operator menu, and what opens from it
    toast_box: Box = 60, 730, 1480, 100

    def __init__(self, navigator: Navigator) -> None:
        self.navigator, self.opened_at = navigator, navigator.clock()

    @property
    def age(self) -> float:
        return self.navigator.clock() - self.opened_at

    @property
    def may_idle(self) -> bool:
        """Whether the attract mode may take over from it."""
        return False

    def hints(self) -> list[Hint]:
        return []

    def press(self, press: Press) -> None:
        for hint in self.hints():
            if hint.key is press.key:
                hint.action()
                return

    def tap(self, action: Callable[[], object]) -> None:
        action()

    def type(self, text: str) -> None:
        pass

    def update(self) -> None:
        """Called before each frame, on the top screen only."""

    def draw(self, p: Painter) -> None:
        raise NotImplementedError

    def lit(self) -> set[int | None]:
        """The big buttons whose press would count now. None is the shared one."""
        counts = any(hint.key is Key.CONFIRM for hint in self.hints())
        return {None, *range(self.navigator.seat_buttons)} if counts else set()

    def close(self) -> None:
        self.navigator.close(self)

    def as_press(self, key: Key) -> Callable[[], None]:
        return partial(self._press_now, key)

    def _press_now(self, key: Key) -> None:
        self.press(Press(key, self.navigator.clock()))


def draw_title(p: Painter, title: str, subtitle: str = "") -> None:
    p.text(title, (MIDDLE, 84), 72, GOLD, width=1440, smallest=36)
    p.paragraph(subtitle, (80, 132, 1440, 78), 36, MUTED)
