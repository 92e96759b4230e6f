"""How to get a problem report, and consent to the pictures in it."""

from functools import partial

from pi_table.kiosk.operator.controls import Controls
from pi_table.kiosk.operator.phones import PhoneMenu
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.ui.menu import Choice, Menu, confirm
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator
from pi_table.ui.theme import EDGE, PANEL


def clip_choice(navigator: Navigator, camera: TableCamera) -> Choice:
    label = _("Pictures for reports")
    if camera.keeps_clip:
        return Choice(label, partial(camera.keep_clip, False), _("On"))
    ask = partial(
        confirm,
        navigator,
        _("Record real cards from now on?"),
        _("Record"),
        partial(camera.keep_clip, True),
        _(
            "Until you switch it off, the table keeps the camera's last 3 minutes:"
            " hands too, but no sound. Only the host's phone can save them."
        ),
    )
    return Choice(label, ask, _("Off"))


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

    def _show_hosts_code(self) -> None:
        phones = PhoneMenu(self.navigator, self._controls.links, self._controls.configuration)
        phones.host = True
        self.navigator.open(phones)

    def choices(self) -> list[Choice]:
        navigator, controls = self.navigator, self._controls
        return [
            Choice(
                _("Save on the host's phone"), self._show_hosts_code, _("At the end of its page")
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
