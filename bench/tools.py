"""What the benchmarks share. They use the tests' kiosk rig, in a real 1080p window."""

import os
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest import mock

import psutil
import pygame

from engine.deck.cards import DECK
from pi_table.inputs import Key, Press
from tests.desktop import xvfb
from tests.rig import running

Figure = tuple[str, float, str, float | None]
EIGHT = ["김민수", "이지우", "Alexandra", "박서연", "Christopher", "최도윤", "정하은", "Maximilian"]
LONGEST_ROUND = " ".join([*(DECK[n * 25 % 53] for n in range(53)), "CJ"])


def p95(values: Sequence[float]) -> float:
    return sorted(values)[int(len(values) * 0.95)]


@contextmanager
def folder() -> Iterator[Path]:
    """On the checkout's own disk, since a temporary folder may be in memory."""
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as name:
        yield Path(name).absolute()


@contextmanager
def real_window(**options: Any) -> Iterator[Any]:
    """No card is peeled, since that is a wait on purpose."""
    no_peel = mock.patch("pi_table.flipping.session.peel_seconds", return_value=0)
    with xvfb("1920x1080") as env, mock.patch.dict(os.environ, env), folder() as data, no_peel:
        os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
        pygame.display.init()
        try:
            with running(
                data,
                size=(1920, 1080),
                real_time=True,
                deck=LONGEST_ROUND,
                players=EIGHT,
                **options,
            ) as rig:
                rig.app.speaker.start()
                yield rig
        finally:
            pygame.display.quit()


def press_to_frame(rig: Any, presses: int = 52, pause: float = 1.0) -> list[float]:
    """Milliseconds from each press, made on another thread, to the frame with its committed card."""
    waits: list[float] = []
    pressed: list[float] = []
    present = rig.frames.display.present

    def timed(dirty: list[pygame.Rect]) -> None:
        present(dirty)
        if len(waits) < len(rig.navigator.top.shown.flips):
            waits.append((time.monotonic() - pressed[-1]) * 1000)

    def press() -> None:
        for _ in range(presses):
            time.sleep(pause)
            while rig.navigator.top.animating:  # or the press would only end the animation
                time.sleep(0.05)
            pressed.append(time.monotonic())
            rig.app.inputs.put(Press(Key.CONFIRM, pressed[-1]))
        time.sleep(pause)

    rig.frames.display.present = timed
    (thread := threading.Thread(target=press)).start()
    while thread.is_alive():
        rig.loop.step()
    rig.frames.display.present = present
    assert len(waits) == presses, "a press did not flip a card"
    return waits


def _used(pid: int) -> tuple[float, int]:
    """CPU seconds and resident bytes. A child that has ended counts in its parent's time."""
    seconds, resident = 0.0, 0
    for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
            resident += process.memory_info().rss
    return seconds, resident


def usage(pid: int, seconds: float) -> tuple[float, float]:
    """Percent of a core, and resident megabytes, of a process and its children."""
    before = _used(pid)[0]
    time.sleep(seconds)
    after, resident = _used(pid)
    return (after - before) / seconds * 100, resident / 1e6
