"""What a host would otherwise need SSH for: the Wi-Fi, the sound device, the rotation and the PIN."""

from functools import partial

from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.operator.new_pin import PinMenu
from pi_table.kiosk.operator.pin import PinGuard
from pi_table.kiosk.operator.wifi import CountryMenu, WifiMenu
from pi_table.locale import _
from pi_table.phone.links import Links
from pi_table.ui.menu import Choice, Menu
from pi_table.ui.screen import Navigator
from pi_table.voice.output import AUTOMATIC
from pi_table.voice.speaker import Speaker


class SettingsMenu(Menu):
    def __init__(
        self,
        navigator: Navigator,
        configuration: Configuration,
        speaker: Speaker,
        links: Links,
        pin: PinGuard,
    ) -> None:
        super().__init__(navigator)
        self._configuration, self._speaker, self._links = configuration, speaker, links
        self._pin = pin

    def title(self) -> str:
        return _("Table settings")

    def choices(self) -> list[Choice]:
        navigator, configuration, show = self.navigator, self._configuration, self.navigator.open
        settings, device = configuration.settings, self._speaker.output.device
        wifi = [
            Choice(_("Wi-Fi network"), lambda: show(WifiMenu(navigator, self._links))),
            Choice(_("Wi-Fi country"), lambda: show(CountryMenu(navigator))),
        ]
        return [
            *(wifi if self._links.hotspot.available else []),  # on an installed table alone
            Choice(
                _("Sound device"),
                lambda: show(SoundMenu(navigator, configuration, self._speaker)),
                device.name if device else _("None"),
            ),
            Choice(
                _("Turn the screen"),
                lambda: show(RotationMenu(navigator, configuration)),
                f"{settings.rotation}°",
            ),
            Choice(
                _("Operator PIN"),
                lambda: show(PinMenu(navigator, self._pin)),
                _("On") if settings.operator_pin else _("Off"),
            ),
        ]


class SoundMenu(Menu):
    def __init__(
        self, navigator: Navigator, configuration: Configuration, speaker: Speaker
    ) -> None:
        super().__init__(navigator)
        self._configuration, self._speaker, self._output = configuration, speaker, speaker.output
        self._owes_a_test = False

    def title(self) -> str:
        return _("Sound device")

    def subtitle(self) -> str:
        if not self._output.can_choose:
            return _("On a desktop, its own sound settings choose the device.")
        if device := self._output.device:
            return _("Sound now comes from {device}.", device=device.name)
        return _("No sound device opens. Use a screen with speakers, or plug in a USB speaker.")

    def _use(self, card_id: str) -> None:
        self._configuration.change(sound_device=card_id)
        self._output.choose(card_id)
        self._owes_a_test = True

    def update(self) -> None:
        if self._owes_a_test and self._output.is_ready:
            self._owes_a_test = False
            self._speaker.test()

    def choices(self) -> list[Choice]:
        if not self._output.can_choose:
            return [Choice(_("Test the sound"), self._speaker.test)]
        chosen = self._configuration.settings.sound_device
        offered = [(AUTOMATIC, _("Automatic"), _("A USB speaker, or else the screen"))]
        offered += [(card.id, card.name, "") for card in self._output.cards]
        return [
            Choice(f"✓ {name}" if card_id == chosen else name, partial(self._use, card_id), detail)
            for card_id, name, detail in offered
        ]


class RotationMenu(Menu):
    def __init__(self, navigator: Navigator, configuration: Configuration) -> None:
        super().__init__(navigator)
        self._configuration = configuration
        self.focus = configuration.settings.rotation // 90

    def title(self) -> str:
        return _("Turn the screen")

    def subtitle(self) -> str:
        return _("For a screen that is mounted on its side or upside down. Touch turns with it.")

    def choices(self) -> list[Choice]:
        names = (
            _("Upright"),
            _("A quarter clockwise"),
            _("Upside down"),
            _("A quarter anticlockwise"),
        )
        now, change = self._configuration.settings.rotation, self._configuration.change
        return [
            Choice(f"✓ {name}" if turn == now else name, partial(change, rotation=turn), f"{turn}°")
            for turn, name in zip(range(0, 360, 90), names, strict=True)
        ]
