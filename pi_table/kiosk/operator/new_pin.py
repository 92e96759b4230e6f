"""Sets and removes the operator's PIN."""

from functools import partial

from pi_table.inputs import Key
from pi_table.kiosk.operator.pin import SET_UP_MINUTES, PinGuard
from pi_table.locale import _
from pi_table.ui.menu import Choice, Menu, Notice
from pi_table.ui.screen import Hint, Navigator

_SHORTEST, _LONGEST = 4, 8


class PinMenu(Menu):
    def __init__(self, navigator: Navigator, guard: PinGuard) -> None:
        super().__init__(navigator)
        self._guard = guard

    def title(self) -> str:
        return _("Operator PIN")

    def subtitle(self) -> str:
        return _("With a PIN, guests cannot open the operator menu. Write it down somewhere safe.")

    def _set(self) -> None:
        self.close()
        if self._guard.may_be_set:
            self.navigator.open(NewPin(self.navigator, self._guard))
            return
        how = _(
            "So that no guest locks you out, a PIN can be set only in the {minutes} minutes after switching on."
            " Shut down, unplug it, plug it in again, and come back here.",
            minutes=SET_UP_MINUTES,
        )
        self.navigator.open(Notice(self.navigator, _("Is this your table?"), how))

    def _remove(self) -> None:
        self.close()
        self._guard.set("")

    def choices(self) -> list[Choice]:
        if self._guard.length:
            return [
                Choice(_("Change the PIN"), self._set),
                Choice(_("Remove the PIN"), self._remove),
            ]
        return [Choice(_("Set a PIN"), self._set)]


class NewPin(Menu):
    """It is asked for twice, since a slip would lock the host out."""

    takes_text = True
    columns = 6
    row_height = 180
    area = (140, 330, 1320, 400)

    def __init__(self, navigator: Navigator, guard: PinGuard) -> None:
        super().__init__(navigator)
        self._guard = guard
        self._first = self._digits = ""

    def title(self) -> str:
        return _("The same PIN again") if self._first else _("A new PIN: 4 to 8 digits")

    def subtitle(self) -> str:
        return " ".join("●" * len(self._digits) + "○" * (_SHORTEST - len(self._digits)))

    def _add(self, digits: str) -> None:
        self._digits = (self._digits + digits)[:_LONGEST]

    def type(self, text: str) -> None:
        self._add("".join(letter for letter in text if letter in "0123456789"))
        self.focus = len(self.choices()) - 1  # so that Enter finishes

    def _delete(self) -> None:
        self._digits = self._digits[:-1]

    def _done(self) -> None:
        if len(self._digits) < _SHORTEST:
            self.navigator.toast(_("A PIN has 4 to 8 digits."))
            return
        entered, self._digits, self.focus = self._digits, "", 0
        if not self._first:
            self._first = entered
        elif entered == self._first:
            self.close()
            self._guard.set(entered)
        else:
            self._first = ""
            self.navigator.toast(_("The two differ. Begin again."))

    def choices(self) -> list[Choice]:
        keys = [Choice(digit, partial(self._add, digit)) for digit in "1234567890"]
        return [
            *keys[:5],
            Choice(_("Delete"), self._delete),
            *keys[5:],
            Choice(_("Done"), self._done),
        ]

    def hints(self) -> list[Hint]:
        *moves, back = super().hints()
        return [*moves, Hint(Key.BACK, _("Delete"), self._delete) if self._digits else back]
