"""Sets the stake, which is a forfeit or a prize."""

from collections.abc import Callable
from functools import partial

from pi_table.kiosk.party import Party
from pi_table.kiosk.stake_wheel import StakeWheel
from pi_table.kiosk.venue_profile import kind_of_stake, sign_of_stake
from pi_table.locale import _
from pi_table.names import STAKE_LIMIT, clean_stake
from pi_table.ui.keyboard import Keyboard
from pi_table.ui.menu import Ask, Choice, Menu
from pi_table.ui.screen import Navigator


def stake_choice(stake: str, action: Callable[[], object], *, is_reward: bool) -> Choice:
    kind, sign = kind_of_stake(is_reward=is_reward), sign_of_stake(is_reward=is_reward)
    return Choice(stake, action, kind, sign=sign)


def type_a_stake(navigator: Navigator, title: str, take: Callable[[str, bool], None]) -> Keyboard:
    """Opens a keyboard, and then asks whether it is a reward."""

    def ask_which_kind(text: str) -> None:
        stake = clean_stake(text)
        keyboard.close()
        if not stake:
            take("", False)
            return
        kinds = [
            Choice(
                kind_of_stake(is_reward=is_reward),
                partial(take, stake, is_reward),
                _("It goes to the winner") if is_reward else _("It goes to the loser"),
                sign=sign_of_stake(is_reward=is_reward),
            )
            for is_reward in (False, True)
        ]
        navigator.open(Ask(navigator, _("A forfeit or a prize?"), kinds, stake))

    keyboard = Keyboard(navigator, title, STAKE_LIMIT, ask_which_kind)
    navigator.open(keyboard)
    return keyboard


class Stake(Menu):
    takes_text = True

    def __init__(self, navigator: Navigator, party: Party) -> None:
        super().__init__(navigator)
        self._party = party

    def title(self) -> str:
        return _("What is at stake?")

    def subtitle(self) -> str:
        return _("A forfeit goes to the loser, and a prize to the winner.")

    def _take(self, text: str, is_reward: bool | None = None) -> None:
        self._party.set_stake(text, is_reward)
        self.close()

    def type(self, text: str) -> None:
        type_a_stake(self.navigator, self.title(), self._take).type(text)

    def _spin(self) -> None:
        self.close()
        self.navigator.open(StakeWheel(self.navigator, self._party))

    def _stakes(self) -> list[Choice]:
        """The venue's, and then this group's own. The present one is always among them."""
        party, venue = self._party, self._party.venue_profile
        kinds = {s: venue.is_reward(s) for s in sorted(venue.stakes, key=venue.is_reward)}
        kinds |= party.typed_stakes | ({party.stake: party.stake_is_reward} if party.stake else {})
        return [
            stake_choice(stake, partial(self._take, stake, kind), is_reward=kind)._replace(
                ticked=stake == party.stake
            )
            for stake, kind in kinds.items()
        ]

    def choices(self) -> list[Choice]:
        return [
            Choice(_("Spin the wheel"), self._spin),
            *self._stakes(),
            Choice(_("Type your own"), partial(self.type, "")),
            Choice(_("No stake"), partial(self._take, ""), ticked=not self._party.stake),
        ]
