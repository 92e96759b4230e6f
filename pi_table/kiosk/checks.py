"""The running kiosk's own checks, and its problem report."""

import json
import logging
import os
import platform
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path

from pi_table import doctor
from pi_table.hardware.buttons import Buttons
from pi_table.hardware.camera_protocol import Link
from pi_table.hardware.system import under_voltage
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.phone.links import Links
from pi_table.storage.files import why_not_saved, write_whole
from pi_table.storage.store import Store
from pi_table.voice.speaker import Speaker

HEALTH_FILE = Path("/run/pi-table/health.json")


class RecentLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=200)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record))


@dataclass
class Health:
    data_dir: Path | None
    configuration: Configuration
    store: Store
    buttons: Buttons
    camera: TableCamera
    speaker: Speaker
    links: Links
    is_service: bool = False
    screen_size: tuple[int, int] | None = None
    recent_log: RecentLog = field(default_factory=RecentLog)

    def device_checks(self) -> list[doctor.Check]:
        """A camera that is not in use is left out, since nothing is known of it."""
        camera, sound = self.camera, self.speaker.output.device
        idle = camera.link is Link.OFF and camera.setup.source != "none"
        return [
            doctor.screen(self.screen_size),
            doctor.buttons(self.buttons),
            *([] if idle else [doctor.camera(camera.link, camera.cue, camera.cause)]),
            doctor.sound(bool(sound), sound.name if sound else ""),
        ]

    def _camera_has_failed(self, *, needed: bool) -> bool:
        """A table that plays with a virtual deck may well have no camera."""
        camera = self.camera
        is_expected = needed or camera.setup.source != "auto"
        return bool(camera.cause) or (camera.last_link is Link.MISSING and is_expected)

    def should_try_camera(self, *, needed: bool) -> bool:
        """An idle camera is off. It is tried once, and for as long as it is missed."""
        if self.camera.is_recording or self.camera.is_demo:
            return False
        if self.camera.last_link is Link.OFF:
            return needed or self.is_service
        return self.camera.last_link is Link.MISSING and self._camera_has_failed(needed=needed)

    def warning(self, *, camera_needed: bool) -> str:
        """What a host must see without looking for it, if anything."""
        faults = []
        if self.buttons.problem:
            faults.append(_("The buttons do not work."))
        elif self.buttons.stuck():
            faults.append(_("A button is stuck."))
        if self._camera_has_failed(needed=camera_needed):
            faults.append(_("The camera does not work."))
        if self.links.hotspot.problem:
            faults.append(_("The hotspot is not up."))
        return " ".join(faults) + "\n" + _("See Menu → Checks.") if faults else ""

    def _idle_camera(self) -> doctor.Check:
        """How it was when it last ran, as the warning has it."""
        camera = self.camera
        if camera.cause or camera.last_link is Link.MISSING:
            return doctor.camera(camera.last_link, camera.cue, camera.cause)
        return doctor.Check("camera", True, _("Idle until real cards are played."))

    def checks(self) -> list[doctor.Check]:
        checks = [*self.device_checks(), doctor.speech(self.data_dir)]
        if not any(check.check == "camera" for check in checks):
            checks.insert(2, self._idle_camera())
        if self.data_dir and self.configuration.file:
            checks.append(doctor.storage(self.data_dir, self.store.trouble or self.store.loss))
            checks.append(doctor.settings(self.configuration.file))
        return [
            *checks,
            doctor.power(under_voltage()),
            doctor.phones(
                self.configuration.settings.phones, self.links.address, self.links.hotspot.problem
            ),
        ]

    def publish(self) -> None:
        """For `pi-table doctor`, which cannot open the devices that the service holds."""
        with suppress(OSError):
            side = HEALTH_FILE.with_suffix(f".{os.getpid()}")
            side.write_text(json.dumps(self.device_checks()), "utf-8")
            side.replace(HEALTH_FILE)

    def report(self) -> str:
        """It holds no deck order, token or PIN."""
        packages = ("pi-table", "pygame-ce", "gpiozero", "onnxruntime", "numpy")
        versions = [
            f"{found.name} {found.version}"
            for name in packages
            for found in metadata.distributions(name=name)
        ]
        checks = [
            f"{'ok ' if ok else 'BAD'} {name}: {detail}" for name, ok, detail in self.checks()
        ]
        machine = f"{platform.platform()}, Python {platform.python_version()}"
        settings = repr(self.configuration.settings)
        return "\n".join(
            [machine, *versions, "", *checks, "", settings, "", *self.recent_log.lines, ""]
        )

    def write_report(self) -> str:
        """Returns what to tell the operator."""
        file = (self.data_dir or Path.cwd()) / "problem-report.txt"
        try:
            write_whole(file, self.report().encode(errors="replace"))
        except OSError as error:
            return why_not_saved(error)
        return _("The report is in {file}", file=file)
