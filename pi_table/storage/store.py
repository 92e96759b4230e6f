"""The journal in use: one owner, a thread that commits, and play that outlives a bad disk."""

import itertools
import logging
import queue
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import filelock

from pi_table.errors import BadInput
from pi_table.locale import _
from pi_table.storage import journal
from pi_table.storage.files import sync_folder
from pi_table.storage.journal import Damaged, Newer, Record, Statement

log = logging.getLogger(__name__)
_BACKLOG = 2000  # commits kept for when a full disk has room again
Then = Callable[[], None]


class InUse(BadInput):
    pass


class Store:
    """With no folder, nothing is stored.

    All methods belong to one thread. `then` callbacks run on it too, inside `settle`.
    """

    def __init__(self, folder: Path | None, wake: Then = lambda: None) -> None:
        self.path = folder / journal.FILE_NAME if folder else None
        self.kept: dict[str, Any] = {}
        self.latest: Record | None = None
        self.notice = ""  # something that happened once, for the owner to show and clear
        self.trouble = ""  # why nothing is being saved just now
        self.refusal: Newer | None = None
        self._lock = filelock.FileLock(folder / "journal.lock", timeout=0) if folder else None
        self.saves = 0
        self._wake, self._waiting = wake, 0
        self._todo: queue.SimpleQueue[tuple[list[Statement], Then | None] | None]
        self._todo = queue.SimpleQueue()
        self._done: queue.SimpleQueue[Then | None] = queue.SimpleQueue()
        self._backlog: deque[list[Statement]] = deque(maxlen=_BACKLOG)
        self._db: sqlite3.Connection | None = None
        if self.path:
            self._open(self.path)
        self._last_seq = max(self.latest.seq if self.latest else 0, self.kept.get("last_seq", 0))
        self._thread = threading.Thread(target=self._write, name="journal", daemon=True)
        self._thread.start()

    def _own(self, path: Path) -> None:
        assert self._lock
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise InUse(
                _(
                    "{folder} is in use by another pi-table. Close that one first.",
                    folder=path.parent,
                )
            ) from None

    def _open(self, path: Path) -> None:
        try:
            self._own(path)
        except OSError as error:
            self._cannot_save(error)
        try:
            try:
                self._load(path)
            except Damaged as damage:
                self._set_aside(path, damage)
        except Newer as refusal:
            self.path, self.refusal, self.trouble = None, refusal, str(refusal)
        except (OSError, sqlite3.Error) as error:
            self.path = None  # writing to a journal that was not read would reuse its numbers
            self._cannot_save(error)
        if self.trouble:
            self.path = None  # nor is it safe without the lock
        elif self.path:
            self._flush()

    def _load(self, path: Path) -> None:
        db = journal.open_to_read(path)
        try:
            with journal.damage_named(path):
                kept = journal.kept(db)
                self.latest = next(journal.rounds(db, newest_first=True, limit=1), None)
                self.kept = kept
        finally:
            db.close()

    def _set_aside(self, path: Path, damage: Damaged) -> None:
        names = (path.with_name(f"journal-damaged-{n}.sqlite3") for n in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        for ending in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                path.with_name(path.name + ending).rename(f"{aside}{ending}")
        sync_folder(path.parent)
        self.notice = _("The journal was damaged. It is kept as {file}.", file=aside.name)
        log.error("%s %s", damage, self.notice)

    def _cannot_save(self, cause: Exception) -> None:
        if not self.trouble:
            log.error("cannot save to %s: %s", self.path, cause)
        self.trouble = _("Not saved: the disk is full or read-only. Play goes on.")

    def _flush(self, again: bool = True) -> None:
        assert self.path
        try:
            self._db = self._db or journal.open_to_write(self.path)
            if self._backlog:
                with journal.damage_named(self.path):
                    journal.commit(self._db, [s for change in self._backlog for s in change])
        except (BadInput, OSError, sqlite3.Error) as error:
            if self._db:
                self._db.close()
            self._db = None
            self._cannot_save(error)
            if isinstance(error, Damaged) and again:
                with suppress(OSError):
                    self._set_aside(self.path, error)
                    self._backlog.append(
                        [journal.put_kept(*item) for item in dict(self.kept).items()]
                    )
                    self._flush(again=False)
        else:
            self._backlog.clear()
            self.trouble = ""

    def _write(self) -> None:
        while job := self._todo.get():
            statements, then = job
            if self.path:
                self._backlog.append(statements)
                self._flush()
                if self._db and any(sql.startswith("DELETE FROM rounds") for sql, _v in statements):
                    with suppress(sqlite3.Error):  # leave no erased name in the log
                        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._done.put(then)
            self._wake()

    def next_seq(self) -> int:
        self._last_seq += 1
        return self._last_seq

    def save(self, statements: list[Statement], then: Then | None = None) -> None:
        """Commit in the background. `then` runs once that is on disk, or has failed."""
        self._waiting += 1
        self.saves += 1
        self._todo.put((statements, then))

    def keep(self, **values: Any) -> None:
        """Remember small things for next time, such as the players' names."""
        changed = {key: value for key, value in values.items() if self.kept.get(key) != value}
        self.kept.update(changed)
        if changed:
            self.save([journal.put_kept(*item) for item in changed.items()])

    def erase(self, spared: int | Sequence[int], then: Then | None = None) -> None:
        self.kept["last_seq"] = self._last_seq
        erasing = journal.erase_rounds(*([spared] if isinstance(spared, int) else spared))
        self.save([*erasing, journal.put_kept("last_seq", self._last_seq)], then)

    def settle(self, wait: bool = False) -> None:
        """Run the callbacks of finished commits; with `wait`, of all of them."""
        while self._waiting and (wait or not self._done.empty()):
            then = self._done.get()
            self._waiting -= 1
            if then:
                then()

    def _read(self, query: Callable[[sqlite3.Connection], Any]) -> Any:
        if not self.path or not self.path.exists():
            return None
        try:
            db = sqlite3.connect(self.path.absolute().as_uri() + "?mode=ro", uri=True, timeout=0.2)
            try:
                return query(db)
            finally:
                db.close()
        except (sqlite3.Error, ValueError):
            log.exception("cannot read %s", self.path)
            return None

    def recent(self, game: str, limit: int) -> list[Record]:
        """Newest first."""
        return (
            self._read(lambda db: [*journal.rounds(db, game, newest_first=True, limit=limit)]) or []
        )

    def latest_of(self, game: str) -> Record | None:
        if self.latest is None or self.latest.game == game:
            return self.latest
        return next(iter(self.recent(game, 1)), None)

    def states(self, seq: int, revisions: Sequence[int]) -> dict[int, Any]:
        return self._read(lambda db: journal.states(db, seq, revisions)) or {}

    def summaries(self, game: str, path: str, limit: int) -> list[tuple[int, dict[str, Any], Any]]:
        return self._read(lambda db: journal.summaries(db, game, path, limit)) or []

    def picture(self, seq: int, revision: int) -> bytes | None:
        jpeg: bytes | None = self._read(lambda db: journal.picture(db, seq, revision))
        return jpeg

    def close(self) -> None:
        self._todo.put(None)
        self._thread.join()
        if self._db:
            self._db.close()
        if self._lock:
            self._lock.release()
