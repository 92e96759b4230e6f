"""The camera process: captures, reads and reports. The kiosk may kill it at any time."""

import logging
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import BinaryIO, Protocol

import cv2
import numpy as np

from pi_table.hardware.camera_protocol import (
    OWN_LINE,
    CameraStatus,
    CameraTask,
    CardSnapshot,
    FindCards,
    FlipReport,
    Link,
    Setup,
)
from pi_table.hardware.cameras import CameraError, NoCamera, is_live, open_camera
from pi_table.storage.places import default_data_dir
from pi_table.vision.annotate import annotated
from pi_table.vision.clips import Recorder
from pi_table.vision.decks import Decks
from pi_table.vision.detection import Cue, Zone
from pi_table.vision.likeness import FacePicture, face_picture, is_the_same
from pi_table.vision.reader import Reader
from pi_table.vision.reading import Reading
from pi_table.vision.recordings import Shots
from pi_table.vision.taught import TaughtJokers, lesson_picture
from pi_table.vision.tracker import Tracker

log = logging.getLogger(__name__)
_PREVIEW_SIDE = 480
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Finder(Protocol):
    """A game's own part of this process. It is made from the data folder."""

    pace: float  # seconds between frames

    @property
    def settled(self) -> bool: ...

    def resume(self) -> None:
        """It has not been shown the latest frames."""

    def see(self, t: float, frame: np.ndarray, showing: FindCards) -> Sequence[object]:
        """Returns what to send to the game."""


def in_zone(frame: np.ndarray, zone: Zone) -> np.ndarray:
    height, width = frame.shape[:2]
    top, left = int(zone.top * height), int(zone.left * width)
    return frame[
        top : max(top + 1, int(zone.bottom * height)), left : max(left + 1, int(zone.right * width))
    ]


class Watcher:
    def __init__(self, setup: Setup, orders: CameraTask, out: BinaryIO) -> None:
        self.setup, self.orders, self._out = setup, orders, out
        self._tracker = Tracker(Reader(TaughtJokers.load(setup.data_dir)), Decks(setup.data_dir))
        self._recorder, self._learning_from = Recorder(), orders.round
        self._studied: FacePicture | None = None
        self._obeyed = replace(orders, round=-1, showing=None)
        self._finders: dict[str, Finder] = {}
        self._cause = ""
        self._last: tuple[np.ndarray, np.ndarray] | None = None
        self._pulsed_at, self._pulsed = -np.inf, (self._tracker.reading, self._tracker.cue)

    def _finder(self, showing: FindCards) -> Finder:
        if showing.finder not in self._finders:
            data_dir = self.setup.data_dir or default_data_dir()
            self._finders[showing.finder] = resolve_name(showing.finder)(data_dir)
        return self._finders[showing.finder]

    def _send(self, message: object) -> None:
        pickle.dump(message, self._out)
        self._out.flush()

    def _obey(self, orders: CameraTask) -> None:
        old, tracker, self._obeyed = self._obeyed, self._tracker, orders
        if orders.lessons != old.lessons:
            tracker.reader.taught = TaughtJokers.load(self.setup.data_dir)
            tracker.decks.reload()
        if orders.round not in (None, self._learning_from):  # an ended round may yet be corrected
            self._learning_from = orders.round
            tracker.decks.begin()
        if orders.answers and orders.answers != old.answers:
            tracker.decks.learn(dict(orders.answers))
        if orders.showing and not old.showing:
            self._finder(orders.showing).resume()
        if (orders.round, orders.zone) != (old.round, old.zone):
            self._last = None
            tracker.begin(orders.flipped, after_clearing=orders.clear_first)
        else:
            tracker.agree(orders.flipped, by_hand=set(orders.by_hand) - set(old.by_hand))
            if tracker.waiting_for_clear and not orders.clear_first:
                tracker.ignore_what_lies_there()

    def _study(self, view: np.ndarray) -> CardSnapshot:
        reader = self._tracker.reader
        outlines = reader.outlines(view)
        if not outlines:
            return CardSnapshot(None)
        indexed = [seen for seen in reader.read(view).seen if seen.outline and seen.indices]
        png = lesson_picture(view, outlines[0])
        before, self._studied = self._studied, face_picture(view, outlines[0])
        as_before = before is not None and is_the_same(before, self._studied)
        reads_as = indexed[0].card if indexed else None
        return CardSnapshot(png, reads_as, self._studied.encode(), as_before)

    def _look(self, t: float, frame: np.ndarray) -> None:
        orders, tracker, studies = self.orders, self._tracker, self._obeyed.studies
        if orders != self._obeyed:
            self._obey(orders)
        if not self._last or self._last[0] is not frame:  # a still photo stays the same object
            turned = (
                cv2.rotate(frame, _TURNS[self.setup.rotation]) if self.setup.rotation else frame
            )
            self._last = frame, in_zone(turned, orders.zone)
        view, reading = self._last[1], orders.round is not None or orders.aiming
        if orders.studies != studies:
            self._send(self._study(view))
        flips = tracker.see(t, view) if reading else []
        if orders.round is not None:
            for flip in flips:
                self._send(FlipReport(orders.round, flip))
            if orders.keeps_clip:
                self._recorder.see(t, view, tracker.reading, flips)
        news = tracker.reading is not self._pulsed[0] or tracker.cue is not self._pulsed[1]
        if orders.showing:
            for shown in self._finder(orders.showing).see(t, view, orders.showing):
                self._send(shown)
            news = news or not self._finder(orders.showing).settled
        if t - self._pulsed_at > (0.1 if news else 0.8):
            self._pulsed_at, self._pulsed = t, (tracker.reading, tracker.cue)
            scale = _PREVIEW_SIDE / max(view.shape)
            size = max(1, round(view.shape[1] * scale)), max(1, round(view.shape[0] * scale))
            small = annotated(
                cv2.resize(view, size), tracker.reading if reading else Reading([]), scale
            )
            jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
            clip = self._recorder.take()
            self._send(
                CameraStatus(Link.LIVE, tracker.cue, orders.round, t, jpeg, self._cause, clip)
            )

    def _sees_blur(self) -> bool:
        reads = self.orders.round is not None or self.orders.aiming
        return reads and self._tracker.cue is Cue.BLURRED

    def _pass_over(self, error: CameraError) -> None:
        self._cause = str(error)
        log.warning("%s", error)

    @property
    def _wants_detail(self) -> bool:
        return bool(self.orders.showing and self.orders.showing.in_detail)

    def _shots(self) -> Shots:
        """A camera is opened again when another size is wanted of it."""
        while True:
            in_detail, self._cause = self._wants_detail, ""
            for shot in open_camera(
                self.setup,
                blurred=self._sees_blur,
                passed_over=self._pass_over,
                in_detail=in_detail,
            ):
                yield shot
                if in_detail != self._wants_detail and is_live(self.setup):
                    break
            else:
                return

    def _watch(self) -> None:
        """Returns when a recording has ended."""
        t, looked_at, frame = self.setup.skip_to, -np.inf, None
        for t, fetch in self._shots():
            showing = self.orders.showing
            if t - looked_at >= (self._finder(showing).pace if showing else self._tracker.pace):
                looked_at, frame = t, fetch()
                self._look(t, frame)
        for step in range(1, 16) if frame is not None else ():  # its last picture stays a second
            assert frame is not None
            self._look(t + step / 14, frame)

    def run(self) -> None:
        told = ""
        while True:
            try:
                self._watch()
                break
            except CameraError as error:
                if str(error) != told:
                    log.warning("%s", told := str(error))
                cause = self._cause if isinstance(error, NoCamera) else str(error)
                self._send(CameraStatus(Link.MISSING, cause=cause))
                time.sleep(1)
        while True:
            self._send(CameraStatus(Link.ENDED))
            time.sleep(1)


def main() -> None:
    logging.basicConfig(format=OWN_LINE + "%(message)s")
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # camera libraries print
    cv2.setNumThreads(1)
    cv2.setLogLevel(0)
    try:
        watcher = Watcher(pickle.load(sys.stdin.buffer), pickle.load(sys.stdin.buffer), out)
    except EOFError:
        return

    def listen() -> None:
        try:
            while True:
                watcher.orders = pickle.load(sys.stdin.buffer)
        finally:
            os._exit(0)  # the kiosk is gone, and a capture may be stuck

    threading.Thread(target=listen, daemon=True).start()
    try:
        watcher.run()
    except BrokenPipeError:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)  # Python would abort on its way out, since the thread holds stdin


if __name__ == "__main__":
    main()
