"""Reads text files as people save them, and writes files that survive a power cut."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pi_table.errors import BadInput
from pi_table.locale import _

TEXT_LIMIT = 1 << 20
# chardet names UTF-8, UTF-16 and UTF-32 differently with a byte order mark and without one.
_ENCODINGS = "utf-8-sig utf-8 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp949".split()


def decode(data: bytes, where: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or CP949, with plain line ends."""
    import chardet  # with its models it takes 0.1 s, which a command that reads no file is spared

    # chardet finds no match for a long ASCII file with a single Korean word in CP949.
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="cp949"
    )["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).rstrip("\0").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(_("{file}: this is not text in UTF-8, UTF-16, UTF-32 or CP949.", file=where))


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


def why_not_saved(error: OSError) -> str:
    """For a guest or a host, to whom the system's own words mean little."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _("Not saved: the disk is full.")
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return _("Not saved: the disk is read-only.")
    return _("Not saved: the disk has a fault.")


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
