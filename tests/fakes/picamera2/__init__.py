"""Stands in for picamera2, with its calls and its failures.

The folder named by FAKE_CAMERA is the world: `view.png` is what the camera sees, `state` holds
one of the words below, and `calls` logs what was asked of it.
"""

import os
import time
from pathlib import Path

import cv2

WORLD = Path(os.environ["FAKE_CAMERA"])


def _state():
    """ok, fixed-lens, unplugged, busy, stalled (captures time out) or frozen (they never return)."""
    return (WORLD / "state").read_text()


def _log(call):
    with (WORLD / "calls").open("a") as calls:
        print(call, file=calls)


class Picamera2:
    @staticmethod
    def global_camera_info():
        ribbon = (
            []
            if _state() == "unplugged"
            else [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}]
        )
        return [
            *ribbon,
            {"Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825", "Num": len(ribbon)},
        ]

    def __init__(self, camera_num=0):
        if _state() == "unplugged":
            raise IndexError("list index out of range")
        if _state() == "busy":
            raise RuntimeError("Camera __init__ sequence did not complete.")
        names = ["FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod"]
        names += [] if _state() == "fixed-lens" else ["AfMode", "AfTrigger", "LensPosition"]
        self.camera_controls = dict.fromkeys(names, (0, 1, 0))
        self._started = self._dead_job = False

    def create_preview_configuration(self, main=None, controls=None):
        return {"main": {"size": (640, 480), "format": "XBGR8888", **(main or {})}}

    def configure(self, config):
        self._main = config["main"]

    def start(self):
        self._started = True

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        _log(controls)

    def _wait(self, wait):
        assert self._started
        if _state() == "frozen" or (_state() in ("stalled", "unplugged") and not wait):
            time.sleep(3600)
        if _state() in ("stalled", "unplugged"):
            self._dead_job = True
            time.sleep(wait)
            raise TimeoutError
        time.sleep(1 / 30)

    def capture_array(self, name="main", wait=None):
        self._wait(wait)
        frame = cv2.resize(cv2.imread(str(WORLD / "view.png")), self._main["size"])
        return (
            frame if self._main["format"] == "RGB888" else cv2.cvtColor(frame, cv2.COLOR_BGR2RGBA)
        )

    def capture_metadata(self, wait=None):
        self._wait(wait)
        return {"AfState": 2, "LensPosition": 3.2}

    def cancel_all_and_flush(self):
        self._dead_job = False

    def stop(self):
        if self._dead_job:
            time.sleep(3600)

    def close(self):
        _log("close")
