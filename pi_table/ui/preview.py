"""The camera's live picture of the flip zone, and a word on its state."""

from typing import Protocol

from pi_table.hardware.camera_protocol import Link
from pi_table.locale import _
from pi_table.ui.cards import draw_photo
from pi_table.ui.painter import Box, Painter
from pi_table.ui.theme import GOLD, GREEN, MUTED, NIGHT, RED, Colour
from pi_table.vision.detection import Cue


class CameraView(Protocol):
    @property
    def link(self) -> Link: ...

    @property
    def cue(self) -> Cue: ...

    @property
    def preview(self) -> bytes | None: ...


def camera_state(camera: CameraView, ready: str = "") -> tuple[str, Colour]:
    if camera.link is Link.LIVE:
        return {
            Cue.READY: (ready or _("Ready"), GREEN),
            Cue.MOVING: (_("Reading…"), MUTED),
            Cue.CLEAR_THE_ZONE: (_("Clear the table"), GOLD),
            Cue.DARK: (_("Too dark"), RED),
            Cue.BLURRED: (_("Blurred"), RED),
            Cue.FAR: (_("Too far"), RED),
        }[camera.cue]
    if camera.link is Link.STARTING:
        return _("Starting…"), MUTED
    return _("Recording ended") if camera.link is Link.ENDED else _("No camera"), RED


def draw_recording_mark(p: Painter, preview: Box) -> None:
    x, y, _width, _height = preview
    p.box((x + 12, y + 12, 96, 36), RED, 18)
    p.text("REC", (x + 60, y + 30), 26, NIGHT)


def draw_preview(
    p: Painter, camera: CameraView, box: Box, otherwise: str = "", ready: str = ""
) -> None:
    """The state goes in the bottom 48 units of the box."""
    x, y, width, height = box
    words, colour = camera_state(camera, ready)
    draw_photo(p, camera.preview, (x, y, width, height - 54), otherwise)
    p.box((x, y + height - 48, width, 48), colour, 24)
    p.text(words, (x + width / 2, y + height - 24), 32, NIGHT, width=width - 24)
