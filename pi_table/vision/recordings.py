"""Frames from a video or a folder of photos, each with its time in seconds."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from pi_table.errors import BadInput
from pi_table.locale import _
from pi_table.vision.photos import SUFFIXES, open_photo, photos_in

Frames = Iterator[tuple[float, np.ndarray]]
_STILL_RATE = 14  # frames a second that a photo is repeated at


def _stills(files: list[Path], skip: Callable[[BadInput], None]) -> Frames:
    for second, file in enumerate(files):
        try:
            photo = open_photo(file)
        except BadInput as error:
            skip(error)
            continue
        for step in range(_STILL_RATE):
            yield second + step / _STILL_RATE, photo


def _video(
    capture: cv2.VideoCapture, frame: np.ndarray, cut_short: Callable[[float], None]
) -> Frames:
    rate, t, count = capture.get(cv2.CAP_PROP_FPS), 0.0, 1
    step, promised = 1 / rate if 0 < rate < 1000 else 1 / 30, capture.get(cv2.CAP_PROP_FRAME_COUNT)
    try:
        while True:
            yield t, frame
            more, frame = capture.read()
            if not more:
                break
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t, count = stamp if stamp > t else t + step, count + 1
        if count < promised * 0.9 - 2 and t < promised * step * 0.9:
            cut_short(t)
    finally:
        capture.release()


def open_recording(path: Path, skip: Callable[[BadInput], None]) -> Frames:
    """`skip` hears of each photo that cannot be read, and of a video that is cut short."""
    if path.is_dir():
        return _stills(photos_in(path), skip)
    if not path.is_file():
        raise BadInput(_("{file}: there is no such video or folder.", file=path))
    if path.suffix.lower() in SUFFIXES:
        return _stills([path], skip)
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # A playlist could name a server, and FFmpeg would go there.
    os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "protocol_whitelist;file"
    cv2.setLogLevel(0)
    name = str(path.absolute()).encode("utf-8", "replace").decode()
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    found, frame = capture.read()
    if not found:
        raise BadInput(_("{file}: this is not a video that can be played.", file=path))

    def cut_short(t: float) -> None:
        skip(
            BadInput(_("{file}: the video is cut short at {seconds:.1f} s.", file=path, seconds=t))
        )

    return _video(capture, frame, cut_short)
