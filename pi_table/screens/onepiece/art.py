"""Cards' pictures. They are read off the loop, since an imported one can be of any size."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pygame

from pi_table.onepiece.collection import Collection

log = logging.getLogger(__name__)
_SIZE = (430, 600)
_KEPT = 32


class Picture(NamedTuple):
    key: object  # tells it from any other, and from an earlier import of it
    surface: pygame.Surface


def _read(path: Path) -> Picture | None:
    from PIL import Image, ImageOps

    try:
        with Image.open(path) as opened:
            opened.draft("RGB", _SIZE)
            picture = ImageOps.exif_transpose(opened).convert("RGB").resize(_SIZE, reducing_gap=2)
        key = path, path.stat().st_mtime_ns
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        log.warning("%s cannot be shown: %s", path, error)
        return None
    return Picture(key, pygame.image.frombytes(picture.tobytes(), _SIZE, "RGB"))


class Art:
    def __init__(self, collection: Collection, wake: Callable[[], None]) -> None:
        self.collection, self._wake = collection, wake
        self._worker = ThreadPoolExecutor(1, "art")
        self._read: OrderedDict[Path, Future[Picture | None]] = OrderedDict()
        self._imports = collection.imported_pictures

    @property
    def loading(self) -> bool:
        return not all(future.done() for future in self._read.values())

    def of(self, number: str) -> Picture | None:
        """None if there is no picture, or while it is being read."""
        path = self.collection.pictures.get(number)
        if path is None:
            return None
        if self._imports is not self.collection.imported_pictures:
            self._imports = self.collection.imported_pictures
            self._read.clear()
        if path not in self._read:
            self._read[path] = self._worker.submit(_read, path)
            self._read[path].add_done_callback(lambda _future: self._wake())
            if len(self._read) > _KEPT:
                self._read.popitem(last=False)[1].cancel()
        self._read.move_to_end(path)
        return self._read[path].result() if self._read[path].done() else None

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
