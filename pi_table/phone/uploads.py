"""Receives the host's files into a folder, on the web server's thread."""

import asyncio
import re
import tempfile
from pathlib import Path
from urllib.parse import unquote

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from pi_table.errors import BadInput
from pi_table.locale import _
from pi_table.storage.archives import check_room, short_name
from pi_table.storage.files import why_not_saved

UPLOAD_LIMIT = 2 << 30
MOST_FILES = 5000
_PATIENCE = 30
_CHUNK = 256 << 10


def new_folder(uploads: Path | None) -> Path:
    try:
        if uploads:
            uploads.mkdir(parents=True, exist_ok=True)
            return Path(tempfile.mkdtemp(dir=uploads))
    except OSError as error:
        raise BadInput(why_not_saved(error)) from None
    raise BadInput(_("This table stores nothing."))


def _place(folder: Path, given: str) -> Path:
    """Only the name's last part counts. A second file of that name goes into a folder of its own."""
    name = re.sub(r"[\0-\x1f]", "_", re.split(r"[/\\]", unquote(given))[-1])
    file = folder / (short_name(name).lstrip(".") or "file")
    return Path(tempfile.mkdtemp(dir=folder)) / file.name if file.exists() else file


async def _receive(request: web.Request, folder: Path) -> int:
    parts, count = await request.multipart(), 0
    while part := await asyncio.wait_for(parts.next(), _PATIENCE):
        count += 1
        if count > MOST_FILES:
            raise BadInput(
                _("Send at most {limit} files at once, or a ZIP archive.", limit=MOST_FILES)
            )
        if not isinstance(part, BodyPartReader) or not part.filename:
            raise ValueError(part)
        with _place(folder, part.filename).open("wb") as file:
            while chunk := await asyncio.wait_for(part.read_chunk(_CHUNK), _PATIENCE):
                await asyncio.to_thread(file.write, chunk)
    return count


async def receive(request: web.Request, folder: Path) -> None:
    size, count = request.content_length, 0
    if size and size > UPLOAD_LIMIT:
        raise BadInput(
            _("The upload is larger than the limit of {limit} MB.", limit=UPLOAD_LIMIT >> 20)
        )
    check_room(folder, 2 * (size or 0))
    try:
        if size and request.content_type == "multipart/form-data":
            count = await _receive(request, folder)
    except (ValueError, AssertionError, TimeoutError, ConnectionError, HttpProcessingError):
        count = 0
    except OSError as error:
        raise BadInput(why_not_saved(error)) from None
    if not count:
        raise BadInput(_("The files did not arrive whole. Try again."))
