"""What the screens share on which the operator shows the camera a card."""

from pi_table.hardware.camera_protocol import CardSnapshot, Link
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.ui.screen import Navigator, Screen


class Teaching(Screen):
    wants_camera = teaches_camera = True

    def __init__(self, navigator: Navigator, camera: TableCamera) -> None:
        super().__init__(navigator)
        self._camera = camera
        self._asked = False  # for a snapshot, which has not come yet

    def _capture(self) -> None:
        if self._camera.link is not Link.LIVE:
            self.navigator.toast(_("No camera"))
        else:
            self._asked = True
            self._camera.ask_for_snapshot()

    def studied(self, snapshot: CardSnapshot, /) -> None:
        raise NotImplementedError

    def update(self) -> None:
        if snapshot := self._camera.take_snapshot():
            self.studied(snapshot)
