"""The operator menu."""

from collections.abc import Callable
from functools import partial

from pi_table.kiosk.operator.camera import CameraMenu
from pi_table.kiosk.operator.checks import Checks
from pi_table.kiosk.operator.controls import Controls
from pi_table.kiosk.operator.deliberate import CopyTheNumber
from pi_table.kiosk.operator.guide import Guide
from pi_table.kiosk.operator.phones import PhoneMenu
from pi_table.kiosk.operator.report import ProblemReport
from pi_table.kiosk.operator.settings import SettingsMenu
from pi_table.kiosk.operator.venue import VenueMenu
from pi_table.locale import LANGUAGES, _, language, next_language
from pi_table.ui.menu import Choice, Menu, Notice, Submenu, confirm
from pi_table.ui.screen import Navigator


class OperatorMenu(Menu):
    for_operator = True
    area = (30, 222, 1540, 580)
    columns = 4
    text_size = 38

    def __init__(self, navigator: Navigator, controls: Controls) -> None:
        super().__init__(navigator)
        self._controls = controls
        self._games_choices = [
            choice for game in controls.lineup.opened.values() for choice in game.operator_choices()
        ]

    def title(self) -> str:
        return _("Operator menu")

    def _louder(self) -> None:
        configuration = self._controls.configuration
        volume = configuration.settings.volume
        configuration.change(volume=0 if volume >= 100 else volume // 20 * 20 + 20)
        self._controls.speaker.ask()

    def _next_language(self) -> None:
        self._controls.configuration.change(language=next_language())

    def _erase(self) -> None:
        self._controls.party.forget_names()
        if self._controls.lineup.erase_history():
            self._games_choices = []
            self.navigator.toast(_("The history is erased."))
        else:
            why = _("The disk is full or read-only. Erasing needs about 1 MB of room.")
            self.navigator.open(Notice(self.navigator, _("The history was not erased"), why))

    def _confirm(self, question: str, yes: str, action: Callable[[], object], detail: str) -> None:
        """With no PIN, a guest may have wandered in here."""
        if self._controls.configuration.settings.operator_pin:
            confirm(self.navigator, question, yes, action, detail)
        else:
            self.navigator.open(CopyTheNumber(self.navigator, question, action, detail))

    def _whole_history(self) -> None:
        games = self._controls.lineup.choice_of_games(lambda game: game.whole_history_screen())
        self.navigator.open(Submenu(self.navigator, _("Every group's history"), games))

    def _ways_to_stop(self) -> list[Choice]:
        navigator, power = self.navigator, self._controls.power
        if not power.is_service:
            return [Choice(_("Quit"), power.quit)]

        def shut_down() -> None:
            navigator.toast(power.shut_down())

        wait = _("Wait until the screen is dark before you pull the plug.")
        ask = partial(self._confirm, _("Shut down?"), _("Shut down"), shut_down, wait)
        return [Choice(_("Shut down"), ask), Choice(_("Restart"), power.quit)]

    def choices(self) -> list[Choice]:
        navigator, controls, show = self.navigator, self._controls, self.navigator.open
        configuration = controls.configuration
        has_music = configuration.settings.music
        gone = _("Every past round and earlier guest's name is erased for good.")
        erase = partial(self._confirm, _("Erase the history?"), _("Erase"), self._erase, gone)
        return [
            Choice(_("Back to the game"), self.close),
            Choice(_("Volume"), self._louder, f"{configuration.settings.volume}%"),
            Choice(
                _("Music"),
                partial(configuration.change, music=not has_music),
                _("On") if has_music else _("Off"),
            ),
            Choice("언어 · Language", self._next_language, LANGUAGES[language()]),
            Choice(
                _("Camera"), lambda: show(CameraMenu(navigator, controls.camera, configuration))
            ),
            Choice(_("Phones"), lambda: show(PhoneMenu(navigator, controls.links, configuration))),
            Choice(
                _("Table settings"),
                lambda: show(
                    SettingsMenu(
                        navigator, configuration, controls.speaker, controls.links, controls.pin
                    )
                ),
            ),
            Choice(_("Checks"), lambda: show(Checks(navigator, controls.health))),
            Choice(_("Problem report"), lambda: show(ProblemReport(navigator, controls))),
            Choice(_("Set-up guide"), lambda: show(Guide(navigator, controls))),
            Choice(
                _("Name and stakes"),
                lambda: show(VenueMenu(navigator, controls.party.venue_profile)),
            ),
            Choice(_("Every group's history"), self._whole_history),
            Choice(_("Erase the history"), erase),
            *self._ways_to_stop(),
            *self._games_choices,
        ]
