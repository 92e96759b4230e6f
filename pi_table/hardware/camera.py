"""The kiosk's end of the camera process, which it restarts when that dies or hangs."""

import logging
import os
import pickle
import queue
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from pi_table.hardware.camera_protocol import OWN_LINE, CameraStatus, CameraTask, Link, Setup
from pi_table.inputs import Inputs
from pi_table.locale import _
from pi_table.vision.detection import Cue

log = logging.getLogger(__name__)
SILENCE = 5.0
_START_UP = 30.0
_RETRY = 2.0  # doubled for each process in a row that lived less than _HEALTHY_LIFE
_LONGEST_RETRY = 30.0
_HEALTHY_LIFE = 60.0

_SAME_COMPLAINTS = 3
_KINDS_OF_COMPLAINT = 300


class _Complaints:
    """Logs what the process prints. libjpeg complains of some webcams' every frame, so a library's
    line is dropped once it has come a few times, whatever the numbers in it."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def take(self, line: str) -> None:
        if line.startswith(OWN_LINE):
            log.warning("%s", line)
            return
        if len(self._counts) > _KINDS_OF_COMPLAINT:
            self._counts.clear()
        kind = re.sub(r"0x[0-9a-f]+|[0-9]+", "", line)
        self._counts[kind] += 1
        if self._counts[kind] <= _SAME_COMPLAINTS:
            is_last = self._counts[kind] == _SAME_COMPLAINTS
            log.warning("camera: %s%s", line, " (no more of these are logged)" if is_last else "")


class _Process:
    """One life of the process. Its pipes have threads, so that neither can block the kiosk."""

    def __init__(self, setup: Setup, inputs: Inputs, complaints: _Complaints) -> None:
        self.started_at = time.monotonic()
        self.heard_at = self.started_at + _START_UP - SILENCE
        self.outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.outbox.put(setup)
        self._inputs, self._complaints, self._killed = inputs, complaints, False
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "pi_table.hardware.camera_child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "LIBCAMERA_LOG_LEVELS": "*:ERROR"},
            start_new_session=True,
        )
        for work in (self._tell, self._hear, self._overhear):
            threading.Thread(target=work, name="camera", daemon=True).start()

    def _tell(self) -> None:
        assert self.child.stdin
        with suppress(OSError), self.child.stdin as pipe:
            while message := self.outbox.get():
                pickle.dump(message, pipe)
                pipe.flush()

    def _hear(self) -> None:
        assert self.child.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.child.stdout as pipe:
            while not self._killed:
                message = pickle.load(pipe)
                self.heard_at = time.monotonic()
                # A pulse can be lost. A flip or a shown card cannot.
                while (
                    not self._killed
                    and not self._inputs.put(message)
                    and not isinstance(message, CameraStatus)
                ):
                    time.sleep(0.02)
        self.child.wait()

    def _overhear(self) -> None:
        assert self.child.stderr
        with self.child.stderr as pipe:
            for line in pipe:
                self._complaints.take(line.decode(errors="replace").rstrip())

    def kill(self) -> None:
        self._killed = True
        self.child.kill()
        self.outbox.put(None)


class Camera:
    """The process runs only while it is wanted, so a virtual deck costs no camera."""

    def __init__(self, setup: Setup, inputs: Inputs) -> None:
        self.setup, self._inputs = setup, inputs
        self.link, self.cue = Link.OFF, Cue.READY
        self.last_link, self.cause = Link.OFF, ""  # how it was when it last ran
        self.preview: bytes | None = None
        self.orders = CameraTask()
        self._process: _Process | None = None
        self._retry_at, self._pause, self._complaints = 0.0, 0.0, _Complaints()

    @property
    def pid(self) -> int | None:
        return self._process.child.pid if self._process else None

    def take(self, pulse: CameraStatus) -> None:
        if self._process:
            self.link, self.cue, self.preview = pulse.link, pulse.cue, pulse.preview
            self.last_link, self.cause = pulse.link, pulse.cause
            self.setup = replace(self.setup, skip_to=max(pulse.t, self.setup.skip_to))

    def tend(self, orders: CameraTask, wanted: bool) -> None:
        """Call this often."""
        now, changed, self.orders = time.monotonic(), orders != self.orders, orders
        if not wanted or self.setup.source == "none":
            self.close()
        elif self._process is None:
            if now >= self._retry_at:
                self._process = _Process(self.setup, self._inputs, self._complaints)
                self._process.outbox.put(orders)
                self.link = Link.STARTING if self.link is Link.OFF else self.link
        elif self._process.child.returncode is not None or now - self._process.heard_at > SILENCE:
            self._give_up(self._process, now)
        elif changed:
            self._process.outbox.put(orders)

    def _give_up(self, process: _Process, now: float) -> None:
        """A start costs seconds of a core, so one that keeps failing is tried less and less."""
        if now - process.started_at > _HEALTHY_LIFE:
            self._pause = 0
        self._pause = min(2 * self._pause or _RETRY, _LONGEST_RETRY)
        log.warning("the camera process died or hangs, and is restarted in %g s", self._pause)
        self.close()
        self.link = self.last_link = Link.MISSING
        self.cause, self._retry_at = _("its process died or hangs"), now + self._pause

    def switch_to(self, setup: Setup) -> None:
        self.close()
        self.setup, self.last_link, self.cause = setup, Link.OFF, ""
        self._retry_at = self._pause = 0

    def close(self) -> None:
        if self._process:
            self._process.kill()
        self._process, self.link, self.preview = None, Link.OFF, None
