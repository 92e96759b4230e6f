"""The last minutes of the flip zone, in memory, and the problem report that holds them.

A report is a ZIP file of `report.txt`, `flips.json` and `clip/MILLISECONDS.jpg`. There is a frame
only where the picture changed. With a clip come the learnt `decks/`, as in the data folder.
"""

import io
import json
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from engine.deck.cards import Card
from pi_table.storage.decks import deck_files

SECONDS_KEPT, BYTES_KEPT = 180, 24 << 20
FRAME_NAME = re.compile(r"(?:.*/)?clip/([0-9]{1,12})\.jpg")  # in a folder, if it was zipped anew
_LONGEST_PAUSE = 5.0  # a still table does not use up the clip's time


class SeenFlip(NamedTuple):
    card: Card | None
    guesses: tuple[Card, ...]
    doubt: str | None
    face: int | None


class ClipFrame(NamedTuple):
    t: float
    jpeg: bytes
    flips: tuple[SeenFlip, ...] = ()


class Clip:
    def __init__(self) -> None:
        self._frames: deque[ClipFrame] = deque()
        self._played: dict[int | None, Card | None] = {}
        self._size, self._camera_time = 0, 0.0

    @property
    def is_empty(self) -> bool:
        return not self._frames

    def add(self, frame: ClipFrame) -> None:
        """The clip keeps its own time, since the camera's starts again with its process."""
        pause, self._camera_time = frame.t - self._camera_time, frame.t
        pause = pause if 0.001 < pause < _LONGEST_PAUSE else _LONGEST_PAUSE
        t = self._frames[-1].t + pause if self._frames else 0
        self._frames.append(frame._replace(t=t))
        self._size += len(frame.jpeg)
        while self._size > BYTES_KEPT or t - self._frames[0].t > SECONDS_KEPT:
            dropped = self._frames.popleft()
            self._size -= len(dropped.jpeg)
            for flip in dropped.flips:
                self._played.pop(flip.face, None)

    def note_played(self, answers: Iterable[tuple[int, Card | None]]) -> None:
        self._played.update(answers)

    def packer(self, text: str, data_dir: Path | None = None) -> Callable[[], bytes]:
        """What packs the report as things stand now. It is slow, and may run on any thread."""
        frames, played = list(self._frames), dict(self._played)

        def pack() -> bytes:
            flips, file = [], io.BytesIO()
            with zipfile.ZipFile(file, "w") as report:
                report.writestr("report.txt", text.encode(errors="replace"))
                for frame in frames:
                    t = round(frame.t - frames[0].t, 3)
                    report.writestr(f"clip/{round(t * 1000):06d}.jpg", frame.jpeg)
                    flips += [
                        {
                            "t": t,
                            "card": card,
                            "guesses": guesses,
                            "doubt": doubt,
                            "played": played.get(face),
                        }
                        for card, guesses, doubt, face in frame.flips
                    ]
                report.writestr("flips.json", json.dumps(flips, indent=1))
                for name, jpeg in deck_files(data_dir) if frames and data_dir else ():
                    report.writestr(name, jpeg)
            return file.getvalue()

        return pack
