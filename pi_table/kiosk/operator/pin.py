"""The PIN that may guard the operator's screens.

On an installed table, the host is whoever can reach its plug or its SD card.
"""

import hmac
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pi_table.hardware import system
from pi_table.kiosk.configuration import Configuration
from pi_table.locale import _
from pi_table.storage.settings import LOCKED
from pi_table.ui.menu import Choice, Menu, Notice
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator, Screen
from pi_table.ui.theme import MUTED

SET_UP_MINUTES = 5
FORGET_PIN = Path("/run/pi-table/forget-pin")  # the unit makes it if the SD card had such a file
_TRIES, _PAUSE = 5, 60


class PinGuard:
    def __init__(
        self, navigator: Navigator, configuration: Configuration, *, is_service: bool
    ) -> None:
        self._navigator, self._configuration = navigator, configuration
        self.is_service = is_service
        self.wrong_at: deque[float] = deque(maxlen=_TRIES)

    @property
    def length(self) -> int:
        return len(self._configuration.settings.operator_pin)

    @property
    def is_locked(self) -> bool:
        return len(self.wrong_at) == _TRIES and self._navigator.clock() - self.wrong_at[0] < _PAUSE

    @property
    def may_be_set(self) -> bool:
        """With no PIN the menu is open to guests, and one of them could lock the host out."""
        return bool(self.length) or not self.is_service or system.uptime() < SET_UP_MINUTES * 60

    def set(self, digits: str) -> None:
        self._configuration.change(operator_pin=digits)
        self._navigator.toast(_("The PIN is set.") if digits else _("The PIN is removed."))

    def forget_if_asked(self) -> None:
        if self.is_service and FORGET_PIN.exists():
            self.set("")

    def accepts(self, digits: str) -> bool:
        if hmac.compare_digest(digits, self._configuration.settings.operator_pin):
            return True
        self.wrong_at.append(self._navigator.clock())
        return False

    def open(self, screen: Callable[[], Screen]) -> None:
        """Open one of the operator's screens, after the PIN if there is one."""
        navigator = self._navigator
        if self._configuration.settings.operator_pin == LOCKED:
            why = _(
                "The PIN cannot be read from {file}. Mend that file, and restart.",
                file=self._configuration.file,
            )
            navigator.open(Notice(navigator, _("The operator menu is locked"), why))
        else:
            navigator.open(Pin(navigator, self, screen) if self.length else screen())


class Pin(Menu):
    for_operator = takes_text = True
    columns = 5
    row_height = 180
    area = (200, 330, 1200, 400)

    def __init__(
        self, navigator: Navigator, guard: PinGuard, guarded: Callable[[], Screen]
    ) -> None:
        super().__init__(navigator)
        self._guard, self._guarded, self.digits = guard, guarded, ""

    def title(self) -> str:
        return _("Operator PIN")

    def subtitle(self) -> str:
        if self._guard.is_locked:
            return _("Too many wrong tries. Wait a minute.")
        return " ".join("●" * len(self.digits) + "○" * (self._guard.length - len(self.digits)))

    def type(self, text: str) -> None:
        if not self._guard.is_locked:
            self.digits += "".join(letter for letter in text if letter in "0123456789")
        if len(self.digits) < self._guard.length:
            return
        if self._guard.accepts(self.digits):
            self.close()
            self.navigator.open(self._guarded())
        else:
            self.digits = ""
            self.navigator.toast(_("That is not the PIN."))

    def choices(self) -> list[Choice]:
        return [Choice(digit, partial(self.type, digit)) for digit in "1234567890"]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        if self._guard.is_service:
            way_out = _(
                "Forgotten? Put the SD card in a computer,\nand make a file or folder named {name} on it.",
                name=FORGET_PIN.name,
            )
            p.paragraph(way_out, (200, 704, 1200, 96), 34, MUTED)
