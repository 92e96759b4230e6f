"""Sets the venue's name, and its own stakes."""

from functools import partial

from pi_table.kiosk.stake_screens import stake_choice, type_a_stake
from pi_table.kiosk.venue_profile import MOST_STAKES, VenueProfile
from pi_table.locale import _
from pi_table.names import clean_stake
from pi_table.ui.keyboard import Keyboard
from pi_table.ui.menu import Choice, Menu, confirm
from pi_table.ui.screen import Navigator

_NAME_LIMIT = 30


class VenueMenu(Menu):
    columns = 3

    def __init__(self, navigator: Navigator, profile: VenueProfile) -> None:
        super().__init__(navigator)
        self._profile = profile

    def title(self) -> str:
        return _("Name and stakes")

    def subtitle(self) -> str:
        return _("Your own stakes replace the usual ones, in the list and on the wheel.")

    def _name(self, text: str) -> None:
        self._profile.name.set(clean_stake(text))

    def _add(self, stake: str, is_reward: bool) -> None:
        if stake:
            self._profile.add_stake(stake, is_reward)

    def choices(self) -> list[Choice]:
        navigator, show, stakes = (
            self.navigator,
            self.navigator.open,
            self._profile.own_stakes.get(),
        )
        name, add = _("The venue's name"), _("Add a stake")
        choices = [
            Choice(
                name,
                lambda: show(Keyboard(navigator, name, _NAME_LIMIT, self._name)),
                self._profile.name.get() or _("None"),
            )
        ]
        if len(stakes) < MOST_STAKES:
            choices.append(Choice(f"+ {add}", partial(type_a_stake, navigator, add, self._add)))
        for stake in stakes:
            remove = partial(self._profile.remove_stake, stake)
            ask = partial(confirm, navigator, stake, _("Remove"), remove)
            choices.append(stake_choice(stake, ask, is_reward=self._profile.is_reward(stake)))
        return [*choices, Choice(_("Done"), self.close)]
