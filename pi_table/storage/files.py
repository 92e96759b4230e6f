"""Reads text files as people save them, and writes files that survive a power cut."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

from pi_table.errors import BadInput
from pi_table.locale import _

TEXT_LIMIT = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if data.rstrip(b"\0").count(0) * 16 > len(
        data
    ):  # UTF-16 with no mark: spaces and digits show its order
        return ["utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp949"]


def decode(data: bytes, where: str) -> str:
    """Text from UTF-8, UTF-16 or CP949, with plain line ends."""
    stuck = 0
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            stuck = max(stuck, error.start)
        else:
            return text.rstrip("\0").replace("\r\n", "\n").replace("\r", "\n")
    line = data.count(b"\n", 0, stuck) + 1
    raise BadInput(
        _("{file}, line {line}: this is not text in UTF-8, UTF-16 or CP949.", file=where, line=line)
    )


def read_stream(stream: BinaryIO, where: str, limit: int = TEXT_LIMIT) -> str:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(
            _("{file}: larger than the limit of {limit} MB.", file=where, limit=limit >> 20)
        )
    return decode(data, where)


def read_text(path: Path, limit: int = TEXT_LIMIT) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def sync_folder(folder: Path) -> None:
    """Make a new or renamed file's name last. Windows has no such call, and needs none."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def write_whole(path: Path, data: bytes) -> None:
    """After a power cut the file holds either what it held, or all of `data`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    side = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with side.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        side.replace(path)
    finally:
        side.unlink(missing_ok=True)
    sync_folder(path.parent)
