"""The cameras themselves. Each yields frames until it fails, and then raises CameraError."""

import logging
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import cv2
import numpy as np

from pi_table.errors import BadInput
from pi_table.hardware.camera_protocol import DEMO, Setup
from pi_table.hardware.focus import Lens
from pi_table.vision.recordings import Shots, as_shots, open_shots

log = logging.getLogger(__name__)
SIZE, DETAILED = (1280, 720), (1920, 1080)
VIDEO_DEVICES = Path("/sys/class/video4linux")
_FRAME_RATE = 25  # at least
_BROKEN_IN_A_ROW = 15
Size = tuple[int, int]


class CameraError(Exception):
    pass


class NoCamera(CameraError):
    """None is plugged in, which is no fault on a table that plays with a virtual deck."""


def _widest_mode(modes: Sequence[dict[str, Any]], size: Size) -> dict[str, Any]:
    """Left to itself, picamera2 takes a mode that crops a third off the view, or more."""

    def merit(mode: dict[str, Any]) -> tuple[float, ...]:
        width, view_width = mode["size"][0], mode["crop_limits"][2]
        return mode["fps"] >= _FRAME_RATE, view_width, -abs(width - size[0]), mode["bit_depth"]

    return max(modes, key=merit)


def _start(camera: Any, mains_hz: int, size: Size) -> None:
    """With the whole view, no flicker and no long exposures. Each camera lacks some controls."""
    mode = _widest_mode(camera.sensor_modes, size)
    size = mode["size"] if size == DETAILED else size  # 16:9 would crop a 4:3 sensor
    camera.configure(
        camera.create_preview_configuration(
            main={"size": size, "format": "RGB888"},  # which is in OpenCV's order
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
        )
    )
    camera.start()
    wanted = {
        "AeFlickerMode": 1,
        "AeFlickerPeriod": round(500_000 / mains_hz),
        "FrameDurationLimits": (33_333, 1_000_000 // _FRAME_RATE),
    }
    camera.set_controls(
        {key: value for key, value in wanted.items() if key in camera.camera_controls}
    )


def _open_pi_camera() -> Any:
    try:
        from picamera2 import Picamera2

        for place, info in enumerate(Picamera2.global_camera_info()):
            if "/usb" not in info["Id"]:
                return Picamera2(place)
    except (ImportError, IndexError, OSError, RuntimeError, ValueError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise NoCamera("picamera2 is not installed") from error
        raise CameraError(f"Pi camera: {error.__cause__ or error}") from error
    raise NoCamera("no Pi camera")


def _pi_camera(mains_hz: int, blurred: Callable[[], bool], size: Size) -> Shots:
    camera = _open_pi_camera()
    try:
        _start(camera, mains_hz, size)
        lens = Lens(camera) if "AfMode" in camera.camera_controls else None
        while True:
            frame, t = camera.capture_array("main", wait=1.0), time.monotonic()
            if lens:
                lens.tend(t, frame, blurred=blurred())
            yield t, frame.view
    except (OSError, RuntimeError) as error:
        raise CameraError(f"Pi camera: {str(error) or 'no picture came'}") from error
    finally:
        with suppress(Exception):
            camera.cancel_all_and_flush()  # or stop() waits behind a dead capture
            camera.stop()
        with suppress(Exception):
            camera.close()


def _usb_devices() -> list[int]:
    """A Pi's ribbon and codecs are video devices too, and so is each webcam's metadata."""
    numbers = []
    for device in VIDEO_DEVICES.glob("video*"):
        with suppress(OSError):  # it is being unplugged
            on_usb = (device / "device/subsystem").resolve().name == "usb"
            if on_usb and (device / "index").read_text().strip() == "0":
                numbers.append(int(device.name.removeprefix("video")))
    return sorted(numbers)


def _usb_camera(place: int, size: Size) -> Shots:
    """Cameras are counted from 0. Past the last, `place` may be a USB camera's device number."""
    if sys.platform != "linux":
        yield from _webcam(place, size, cv2.CAP_ANY)
    elif place < len(numbers := _usb_devices()):
        yield from _webcam(f"/dev/video{numbers[place]}", size)
    elif place in numbers:
        yield from _webcam(f"/dev/video{place}", size)
    else:
        raise NoCamera("no USB camera")


def _in_rows(raw: np.ndarray, capture: cv2.VideoCapture) -> np.ndarray:
    """OpenCV 4.11 gives a camera's bytes as they came, in one line, if they need no converting."""
    width = int(capture.get(cv2.CAP_PROP_FRAME_WIDTH))
    height = int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
    try:
        padded = raw.reshape(height, -1)
        return padded[:, : width * 3].reshape(height, width, 3)
    except ValueError as error:
        raise CameraError("USB camera: its pictures are in an unknown format") from error


def _webcam(device: str | int, size: Size, interface: int = cv2.CAP_V4L2) -> Shots:
    capture = cv2.VideoCapture(device, interface)
    if not capture.isOpened():
        raise CameraError(f"USB camera: {device} does not open")

    def fetch() -> np.ndarray:
        for _frame in range(_BROKEN_IN_A_ROW):
            with suppress(cv2.error):
                found, frame = capture.retrieve()
                if found:
                    return _in_rows(frame, capture) if frame.ndim == 2 else frame
            if not capture.grab():
                break
        raise CameraError("USB camera: its pictures are broken")

    try:
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        while capture.grab():
            yield time.monotonic(), fetch
        raise CameraError("USB camera: no picture came")
    finally:
        capture.release()


def _any_camera(
    mains_hz: int,
    blurred: Callable[[], bool],
    passed_over: Callable[[CameraError], object],
    size: Size,
) -> Shots:
    try:
        yield from _pi_camera(mains_hz, blurred, size)
    except NoCamera:
        pass
    except CameraError as error:
        if not _usb_devices():
            raise
        passed_over(error)
    yield from _usb_camera(0, size)


def _recording(setup: Setup) -> Shots:
    """At its own pace. A slow machine falls behind, and skips no frame."""
    if setup.source == DEMO:
        from models.scenes.faces import load_deck
        from models.scenes.film import demo_round

        shots = as_shots(demo_round(load_deck()))
    elif setup.source.startswith(DEMO):
        shots = as_shots(resolve_name(setup.source.removeprefix(DEMO))(setup.data_dir))
    else:
        try:
            shots = open_shots(Path(setup.source), lambda error: log.warning("%s", error))
        except BadInput as error:
            raise CameraError(str(error)) from error
    began = time.monotonic() - setup.skip_to
    for t, fetch in shots:
        if t >= setup.skip_to:
            while (wait := began + t - time.monotonic()) > 0:
                time.sleep(min(wait, 0.5))
            yield t, fetch


def is_live(setup: Setup) -> bool:
    return setup.source in ("auto", "picamera") or setup.source.startswith(("usb:", "/dev/"))


def open_camera(
    setup: Setup,
    *,
    blurred: Callable[[], bool] = lambda: False,
    passed_over: Callable[[CameraError], object] = log.warning,
    in_detail: bool = False,
) -> Shots:
    """`blurred` says whether the cards in view are. `passed_over` is told why "auto" took a USB
    camera although there is a Pi camera."""
    size = DETAILED if in_detail else SIZE
    if setup.source == "auto":
        return _any_camera(setup.mains_hz, blurred, passed_over, size)
    if setup.source == "picamera":
        return _pi_camera(setup.mains_hz, blurred, size)
    if setup.source.startswith("usb:"):
        return _usb_camera(int(setup.source.removeprefix("usb:")), size)
    if setup.source.startswith("/dev/"):
        return _webcam(setup.source, size)
    return _recording(setup)
