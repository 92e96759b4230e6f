"""Choosing, opening and focusing the cameras, with picamera2 and V4L2 faked."""

import sys
from contextlib import closing
from itertools import count, islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pi_table.hardware import cameras
from pi_table.hardware.camera_protocol import Setup
from pi_table.hardware.cameras import CameraError, NoCamera, open_camera
from tests.fakes import picamera2


@pytest.fixture
def ribbon(world, monkeypatch):
    """The fake in this process, where each frame takes a tenth of a second and no time."""
    ticks = count()
    monkeypatch.setitem(sys.modules, "picamera2", picamera2)
    monkeypatch.setattr(picamera2, "time", SimpleNamespace(sleep=lambda _seconds: None))
    monkeypatch.setattr(cameras, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 10))
    monkeypatch.setattr(cameras, "SIZE", (320, 180))
    world.look_at(np.full((180, 320, 3), 80, np.uint8))
    return world


@pytest.fixture
def v4l2(tmp_path, monkeypatch):
    """A Pi's video devices, in sysfs. A webcam's frames hold its device's number."""

    class Webcams:
        broken = ()  # the frames that do not decode

        def add(self, number, bus="usb", index=0):
            device = tmp_path / f"video4linux/video{number}"
            (device / "device").mkdir(parents=True)
            (device / "device/subsystem").symlink_to(tmp_path / "bus" / bus)
            (device / "index").write_text(f"{index}\n")

        def plug_in(self, number):
            self.add(number)
            self.add(number + 1, index=1)

    class Capture:
        def __init__(self, device, _interface):
            self.number, self.grabbed = int(device.removeprefix("/dev/video")), 0
            self.isOpened = self.set = self.release = lambda *_: True

        def grab(self):
            self.grabbed += 1
            return True

        def retrieve(self):
            return self.grabbed not in webcams.broken, np.array([self.number, self.grabbed])

    webcams = Webcams()
    for number in (0, 10, 11):
        webcams.add(number, "platform")
    monkeypatch.setattr(cameras, "VIDEO_DEVICES", tmp_path / "video4linux")
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return webcams


def first_frame(source, **options):
    with closing(open_camera(Setup(source), **options)) as shots:
        return next(shots)[1]()


def watch(shots, seconds):
    return list(islice(shots, round(seconds * 10)))[-1][1]()


def card_on_the_table():
    view = np.full((180, 320, 3), 80, np.uint8)
    view[60:120, 140:180] = 250
    return view


@pytest.mark.parametrize(("sensor", "mode"), [("imx708", (2304, 1296)), ("imx219", (1640, 1232))])
def test_a_pi_camera_sees_its_sensors_whole_width(ribbon, monkeypatch, sensor, mode):
    monkeypatch.setattr(cameras, "SIZE", (1280, 720))
    view = np.zeros((720, 1280, 3), np.uint8)
    view[:, :20] = view[:, -20:] = 255
    ribbon.look_at(view)
    ribbon.tell(sensor=sensor)
    assert np.array_equal(first_frame("picamera"), view)
    assert f"mode {mode}" in ribbon.calls

    unguided = picamera2.Picamera2()
    unguided.configure(unguided.create_preview_configuration({"size": (1280, 720)}))
    unguided.start()
    assert not unguided.capture_array()[..., :3].any()


def test_small_cards_get_every_pixel_of_the_whole_view(ribbon):
    ribbon.tell(sensor="imx219")
    assert first_frame("picamera", in_detail=True).shape == (1232, 1640, 3)


def test_focus_that_failed_on_a_bare_table_is_tried_again_on_the_first_card(ribbon):
    ribbon.tell(height=0.2)
    shots = open_camera(Setup("picamera"))
    watch(shots, 10)
    assert ribbon.calls.count("focus failed") == 1
    assert ribbon.calls.endswith(f"'LensPosition': {1 / 0.35}}}\n")
    ribbon.look_at(card_on_the_table())
    assert not np.array_equal(watch(shots, 0.1), card_on_the_table())
    assert np.array_equal(watch(shots, 3), card_on_the_table())
    ribbon.look_at(np.roll(card_on_the_table(), 80, axis=1))
    watch(shots, 5)
    assert ribbon.calls.count("AfTrigger") == 2


def test_a_blur_that_focus_cannot_mend_does_not_keep_the_lens_hunting(ribbon):
    ribbon.look_at(card_on_the_table())
    watch(open_camera(Setup("picamera"), blurred=lambda: True), 60)
    assert 3 <= ribbon.calls.count("AfTrigger") <= 5


def test_auto_says_why_the_pi_camera_failed(ribbon, v4l2):
    ribbon.set("busy")
    with pytest.raises(CameraError, match="resource busy"):
        first_frame("auto")
    v4l2.plug_in(1)
    told = []
    assert first_frame("auto", passed_over=told.append)[0] == 1
    assert "resource busy" in str(told[0])


def test_having_no_pi_camera_is_no_fault(ribbon, v4l2):
    ribbon.set("unplugged")
    with pytest.raises(NoCamera):
        first_frame("auto")
    v4l2.plug_in(1)
    assert first_frame("auto", passed_over=pytest.fail)[0] == 1


def test_usb_cameras_are_counted_among_themselves(v4l2):
    with pytest.raises(NoCamera):
        first_frame("usb:0")
    v4l2.plug_in(8)
    v4l2.plug_in(2)
    sources = "usb:0", "usb:1", "usb:8", "/dev/video2"
    assert [first_frame(source)[0] for source in sources] == [2, 8, 8, 2]
    with pytest.raises(NoCamera):
        first_frame("usb:10")


def test_a_webcams_broken_frames_are_skipped_unless_they_all_are(v4l2):
    v4l2.plug_in(1)
    v4l2.broken = (1, 2)
    assert first_frame("usb:0")[1] == 3
    v4l2.broken = range(1000)
    with pytest.raises(CameraError, match="broken"):
        first_frame("usb:0")


@pytest.mark.parametrize("padding", [0, 4])
def test_a_webcams_raw_bytes_become_a_picture_or_a_named_fault(v4l2, monkeypatch, padding):
    picture = np.random.default_rng(0).integers(256, size=(4, 6, 3), dtype=np.uint8)
    raw = np.pad(picture.reshape(4, -1), ((0, 0), (0, padding))).reshape(1, -1)
    size = {cv2.CAP_PROP_FRAME_WIDTH: 6.0, cv2.CAP_PROP_FRAME_HEIGHT: 4.0}
    monkeypatch.setattr(cv2.VideoCapture, "get", size.get, raising=False)
    monkeypatch.setattr(cv2.VideoCapture, "retrieve", lambda _self: (True, raw))
    v4l2.plug_in(1)
    assert np.array_equal(first_frame("usb:0"), picture)
    raw = raw[:, :48]
    with pytest.raises(CameraError, match="unknown format"):
        first_frame("usb:0")
