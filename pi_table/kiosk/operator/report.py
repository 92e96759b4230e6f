"""How to get a problem report, and consent to the pictures in it."""

from functools import partial

from pi_table.kiosk.operator.controls import Controls
from pi_table.kiosk.operator.phones import PhoneMenu
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.ui.menu import Choice, Menu, Notice
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Navigator
from pi_table.ui.theme import EDGE, PANEL


class _Consent(Notice):
    area = (100, 690, 1400, 116)
    columns = 2

    def __init__(self, navigator: Navigator, camera: TableCamera) -> None:
        text = _(
            "Until you switch it off, the table keeps the camera's last 3 minutes: hands too, but no sound."
            " A restart or a new group erases them. Only the host's phone can save them, with the pictures of the learnt decks."
        )
        super().__init__(navigator, _("Record real cards from now on?"), text)
        self._camera = camera

    def _agree(self) -> None:
        self._camera.keep_clip(True)
        self.close()

    def choices(self) -> list[Choice]:
        return [Choice(_("No, go back"), self.close), Choice(_("Record"), self._agree)]

    def hints(self) -> list[Hint]:
        return Menu.hints(self)


def clip_choice(navigator: Navigator, camera: TableCamera) -> Choice:
    label = _("Pictures for reports")
    if camera.keeps_clip:
        return Choice(label, partial(camera.keep_clip, False), _("On"))
    return Choice(label, lambda: navigator.open(_Consent(navigator, camera)), _("Off"))


class _HostsCode(PhoneMenu):
    def __init__(self, navigator: Navigator, controls: Controls) -> None:
        super().__init__(navigator, controls.links, controls.configuration)
        self.host = True

    def title(self) -> str:
        return _("Save on the host's phone")

    def subtitle(self) -> str:
        return _("Scan this code, scroll down, and tap Save the report.")

    def choices(self) -> list[Choice]:
        return [Choice(_("Done"), self.close)] if self._links.switched_on else super().choices()


class ProblemReport(Menu):
    area = (940, 222, 620, 580)
    columns = 1

    def __init__(self, navigator: Navigator, controls: Controls) -> None:
        super().__init__(navigator)
        self._controls = controls

    def title(self) -> str:
        return _("Problem report")

    def subtitle(self) -> str:
        return _("The table sends nothing. Save the report, and pass it on to whoever helps you.")

    def choices(self) -> list[Choice]:
        navigator, controls = self.navigator, self._controls
        return [
            Choice(
                _("Save on the host's phone"),
                lambda: navigator.open(_HostsCode(navigator, controls)),
            ),
            clip_choice(navigator, controls.camera),
            Choice(
                _("Save on the table"),
                lambda: navigator.toast(controls.health.write_report()),
                _("With no pictures"),
            ),
        ]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        p.box((60, 222, 850, 450), PANEL, 28, EDGE, 3)
        p.paragraph(self._controls.camera.report_contents(), (100, 242, 770, 410), 42)
