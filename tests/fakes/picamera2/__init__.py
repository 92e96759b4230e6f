"""Stands in for picamera2, with its calls, its sensors' modes, a lens, and its failures.

The folder named by FAKE_CAMERA is the world. `view.png` is all that the sensor's width takes in,
`state` holds one of the words below, and `calls` logs what was asked of the camera. If they exist,
`sensor` names one of MODES, and `height` gives the table's distance in metres: the picture is then
blurred unless the lens is focused there.
"""

import os
import time
from pathlib import Path

import cv2

# Size, bit depth, frames a second and crop, as `rpicam-hello --list-cameras` prints them.
MODES = {
    "imx708": [
        ((1536, 864), 10, 120.13, (768, 432, 3072, 1728)),
        ((2304, 1296), 10, 56.03, (0, 0, 4608, 2592)),
        ((4608, 2592), 10, 14.35, (0, 0, 4608, 2592)),
    ],
    "imx219": [
        (size, depth, rate, crop)
        for depth in (10, 8)
        for size, rate, crop in [
            ((640, 480), 206.65, (1000, 752, 1280, 960)),
            ((1640, 1232), 41.85, (0, 0, 3280, 2464)),
            ((1920, 1080), 47.57, (680, 692, 1920, 1080)),
            ((3280, 2464), 21.19, (0, 0, 3280, 2464)),
        ]
    ],
}
IDLE, SCANNING, FOCUSED, FAILED = range(4)
SCAN_FRAMES = 8
BLUR_PER_DIOPTRE = 1.6  # pixels


def _world(name):
    return Path(os.environ["FAKE_CAMERA"]) / name


def _told(name, otherwise=None):
    return _world(name).read_text() if _world(name).exists() else otherwise


def _state():
    """ok, fixed-lens, unplugged, busy, stalled (captures time out), frozen (they never return)
    or buggy (they raise what nobody expects)."""
    return _told("state")


def _log(call):
    with _world("calls").open("a") as calls:
        print(call, file=calls)


def _misfit(mode, size, depth):
    """libcamera takes the mode nearest in size, shape and depth. Too small counts eightfold."""

    def gap(wanted, offered):
        return 2 * (wanted - offered) if wanted > offered else (offered - wanted) / 4

    (width, height), shape = mode["size"], size[0] / size[1]
    in_size = gap(size[0], width) + gap(size[1], height)
    return in_size + 1500 * gap(shape, width / height) + 500 * abs(depth - mode["bit_depth"])


class Picamera2:
    @staticmethod
    def global_camera_info():
        """Ribbon cameras are listed first, whatever number libcamera gave them."""
        ribbon = {"Id": f"/base/soc/i2c0mux/i2c@1/{_told('sensor', 'imx708')}@1a", "Num": 1}
        usb = {"Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825", "Num": 0}
        return [usb] if _state() == "unplugged" else [ribbon, usb]

    def __init__(self, camera_num=0):
        assert "/usb" not in self.global_camera_info()[camera_num]["Id"]
        if _state() == "busy":
            busy = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from busy
        names = ["FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod"]
        names += [] if _state() == "fixed-lens" else ["AfMode", "AfTrigger", "LensPosition"]
        self.camera_controls = dict.fromkeys(names, (0, 1, 0))
        self.sensor_modes = [
            dict(zip(("size", "bit_depth", "fps", "crop_limits"), mode, strict=True))
            for mode in MODES[_told("sensor", "imx708")]
        ]
        self._started = self._dead_job = False
        self._af_mode, self._af_state, self._scan_left, self._dioptres = 0, IDLE, 0, 1.0

    def create_preview_configuration(self, main=None, controls=None, sensor=None):
        main = {"size": (640, 480), "format": "XBGR8888", **(main or {})}
        return {"main": main, "sensor": sensor or {}}

    def configure(self, config):
        self._main, sensor = config["main"], config["sensor"]
        wanted = sensor.get("output_size", self._main["size"]), sensor.get("bit_depth", 10)
        self._mode = min(self.sensor_modes, key=lambda mode: _misfit(mode, *wanted))
        _log(f"mode {self._mode['size']}")

    def start(self):
        self._started = True

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._af_mode = controls.get("AfMode", self._af_mode)
        if self._af_mode == 0:
            self._af_state, self._dioptres = IDLE, controls.get("LensPosition", self._dioptres)
        elif "AfTrigger" in controls:
            self._af_state, self._scan_left = SCANNING, SCAN_FRAMES
        _log(controls)

    def _next_frame(self, wait):
        assert self._started
        if _state() == "buggy":
            raise ZeroDivisionError
        if _state() == "frozen" or (_state() in ("stalled", "unplugged") and not wait):
            time.sleep(3600)
        if _state() in ("stalled", "unplugged"):
            self._dead_job = True
            time.sleep(wait)
            raise TimeoutError
        time.sleep(1 / 30)
        self._scan_left -= 1
        if self._af_state == SCANNING and self._scan_left <= 0:
            self._end_scan()

    def _end_scan(self):
        """A bare table has nothing to focus on, and the lens is left at the end of its range."""
        if cv2.imread(str(_world("view.png")), cv2.IMREAD_GRAYSCALE).std() < 5:
            self._af_state, self._dioptres = FAILED, 12.0
        else:
            self._af_state, self._dioptres = FOCUSED, 1 / float(_told("height", 0.3))
        _log("focus failed" if self._af_state == FAILED else "focused")

    def capture_array(self, name="main", wait=None):
        self._next_frame(wait)
        view = cv2.imread(str(_world("view.png")))
        share = self._mode["crop_limits"][2] / self.sensor_modes[-1]["size"][0]
        top, left = (round(side * (1 - share) / 2) for side in view.shape[:2])
        view = view[top : view.shape[0] - top, left : view.shape[1] - left]
        frame = cv2.resize(view, self._main["size"])
        if (height := _told("height")) and (off := abs(self._dioptres - 1 / float(height))):
            frame = cv2.GaussianBlur(frame, (0, 0), off * BLUR_PER_DIOPTRE)
        if self._main["format"] == "RGB888":
            return frame
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGBA)

    def capture_metadata(self, wait=None):
        self._next_frame(wait)
        return {"AfState": self._af_state, "LensPosition": self._dioptres}

    def cancel_all_and_flush(self):
        self._dead_job = False

    def stop(self):
        if self._dead_job:
            time.sleep(3600)

    def close(self):
        _log("close")
