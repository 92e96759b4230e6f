"""Unpacks a ZIP archive, within limits."""

import shutil
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePath, PurePosixPath

from pi_table.errors import BadInput
from pi_table.locale import _

UNPACKED_LIMIT = 4 << 30
SPARE_ROOM = 200 << 20  # stays free for the journal


def check_room(folder: Path, needed: int) -> None:
    if shutil.disk_usage(folder).free - needed < SPARE_ROOM:
        raise BadInput(_("There is not enough room on the disk."))


def _name(member: zipfile.ZipInfo) -> PurePosixPath:
    """Inside the archive's folder, whatever the member calls itself."""
    parts = member.filename.replace("\\", "/").split("/")
    return PurePosixPath(*(part[-200:] for part in parts if part not in ("", ".", "..")))


def unpack(
    archive: Path, into: Path, wanted: Callable[[PurePath], bool], file_limit: int, most: int
) -> list[Path]:
    try:
        with zipfile.ZipFile(archive) as opened:
            if len(opened.infolist()) > most:
                raise BadInput(_("{file}: more than {limit} files.", file=archive, limit=most))
            members = {
                _name(m): m for m in opened.infolist() if not m.is_dir() and wanted(_name(m))
            }
            sizes = {archive / name: member.file_size for name, member in members.items()}
            for file, size, limit in (
                *((file, size, file_limit) for file, size in sizes.items()),
                (archive, sum(sizes.values()), UNPACKED_LIMIT),
            ):
                if size > limit:
                    raise BadInput(
                        _(
                            "{file}: larger than the limit of {limit} MB.",
                            file=file,
                            limit=limit >> 20,
                        )
                    )
            check_room(into.parent, 2 * sum(sizes.values()))  # here, and where they go
            for name, member in members.items():
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                with opened.open(member) as packed, (into / name).open("wb") as file_out:
                    shutil.copyfileobj(packed, file_out)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadInput(
            _("{file}: this is not a whole ZIP archive, or it has a password.", file=archive)
        ) from None
    return sorted(into / name for name in members)
