"""The guide that a new table shows once: language, buttons, sound, camera and jokers."""

from functools import partial

from pi_table.inputs import Key, Press
from pi_table.kiosk.operator.camera import TeachJokers, ZoneEditor
from pi_table.kiosk.operator.controls import Controls
from pi_table.kiosk.operator.settings import SoundMenu
from pi_table.locale import LANGUAGES, _, language
from pi_table.locale.catalogues import SOURCE_LANGUAGE
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store
from pi_table.ui.menu import Choice, Menu
from pi_table.ui.painter import Painter
from pi_table.ui.preview import draw_preview
from pi_table.ui.screen import Hint, Navigator, draw_title
from pi_table.ui.theme import EDGE, GOLD, GREEN, MIDDLE, MUTED, NIGHT, PANEL, WHITE

LANGUAGE, BUTTONS, SOUND, CAMERA, JOKERS = range(5)
_BUTTONS = {Key.CONFIRM: "●", Key.PREVIOUS: "◀", Key.NEXT: "▶", Key.BACK: "↩", Key.MENU: "≡"}


def _languages() -> list[str]:
    return sorted(LANGUAGES, key=lambda code: code == SOURCE_LANGUAGE)  # English last


def was_guided(store: Store) -> Preference[bool]:
    return Preference(store, "guided", False)


class Guide(Menu):
    columns = 1
    takes_menu_key = True

    def __init__(self, navigator: Navigator, controls: Controls) -> None:
        super().__init__(navigator)
        self._configuration, self._guided = controls.configuration, controls.guided
        self._speaker, self._camera = controls.speaker, controls.camera
        self.step, self._pressed = LANGUAGE, set[Key]()
        self.focus = _languages().index(language())

    def _go_on(self) -> None:
        self.step, self.focus = self.step + 1, 0
        self.wants_camera = self.step >= CAMERA
        self.area = (900, 222, 660, 580) if self.wants_camera else Menu.area
        if self.step == SOUND:
            self._speaker.test()
        elif self.step > JOKERS:
            self.close()

    def close(self) -> None:
        self._guided.set(True)
        super().close()

    def _set_language(self, code: str) -> None:
        self._configuration.change(language=code)
        self._go_on()

    def _set_volume(self, step: int) -> None:
        self._configuration.change(
            volume=min(100, max(0, self._configuration.settings.volume + step))
        )
        self._speaker.test()

    def _choose_sound(self) -> None:
        self.navigator.open(SoundMenu(self.navigator, self._configuration, self._speaker))

    def _edit_zone(self) -> None:
        self.navigator.open(ZoneEditor(self.navigator, self._camera))

    def _teach(self) -> None:
        self.close()
        self.navigator.open(TeachJokers(self.navigator, self._camera))

    def title(self) -> str:
        return (
            "언어 · Language",
            _("Press each button"),
            _("Can you hear it?"),
            _("Aim the camera"),
            _("Show the jokers"),
        )[self.step]

    def subtitle(self) -> str:
        return (
            "",
            _("Press the big one again to go on. Only the big one is needed to play."),
            _(
                "Volume: {volume}%. Sound comes from a USB speaker, or else from the screen.",
                volume=self._configuration.settings.volume,
            ),
            _("For real cards only. Point it down at the pile, from about 35 cm."),
            _("Most jokers are known without this. Showing yours makes it certain."),
        )[self.step]

    def choices(self) -> list[Choice]:
        go_on = Choice(_("Go on"), self._go_on)
        if self.step == LANGUAGE:
            languages = [Choice(LANGUAGES[c], partial(self._set_language, c)) for c in _languages()]
            return [*languages, Choice("건너뛰기 · Skip", self.close)]
        if self.step == SOUND:
            return [
                go_on,
                Choice(_("Louder"), partial(self._set_volume, 10)),
                Choice(_("Quieter"), partial(self._set_volume, -10)),
                Choice(_("Sound device"), self._choose_sound),
            ]
        if self.step == CAMERA:
            return [go_on, Choice(_("Flip zone"), self._edit_zone)]
        return [Choice(_("Done"), self.close), Choice(_("Teach the jokers"), self._teach)]

    def press(self, press: Press) -> None:
        if self.step != BUTTONS:
            super().press(press)
        elif press.key is Key.CONFIRM and press.key in self._pressed:
            self._go_on()
        else:
            self._pressed.add(press.key)

    def hints(self) -> list[Hint]:
        if self.step == BUTTONS:
            return [Hint(Key.CONFIRM, _("Go on"), self._go_on)]
        return [*super().hints()[:3], Hint(Key.BACK, _("Skip the guide"), self.close)]

    def draw(self, p: Painter) -> None:
        if self.step != BUTTONS:
            super().draw(p)
        else:
            draw_title(p, self.title(), self.subtitle())
            names = _("Big button"), _("Previous"), _("Next"), _("Back"), _("Menu")
            for number, ((key, sign), name) in enumerate(zip(_BUTTONS.items(), names, strict=True)):
                x, done = MIDDLE + (number - 2) * 290, key in self._pressed
                p.disc((x, 450), 110, GREEN if done else PANEL, WHITE if done else EDGE)
                p.text("✓" if done else sign, (x, 450), 96, NIGHT if done else WHITE)
                p.text(name, (x, 610), 40, width=270)
        if self.wants_camera:
            draw_preview(
                p, self._camera, (50, 222, 820, 566), _("Plug a camera in. It is found by itself.")
            )
        p.text(f"{self.step + 1} / 5", (1530, 40), 32, GOLD if self.step == JOKERS else MUTED)
