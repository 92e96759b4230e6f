"""All that changes the journal's files. One thread at a time calls it."""

import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from pi_table.errors import BadInput
from pi_table.locale import _
from pi_table.storage import journal, rescue, upkeep
from pi_table.storage.files import sync_folder, write_whole
from pi_table.storage.journal import Damaged, Statement
from pi_table.storage.salvage import Salvage

log = logging.getLogger(__name__)
FIRST_AID = 2.0  # seconds that play waits for a rescue; the rest is done between commits
_BACKLOG = 2000  # commits kept for when a full disk has room again
_MOST_RESCUES = 3  # in one run; a card that goes on spoiling journals is not filled with them
_AFTER_A_FAILED_CHORE = 60.0
_FAILURES = (BadInput, OSError, sqlite3.Error)


def not_saved() -> str:
    return _(
        "Not saved: the disk is full or read-only. Play goes on. Try Menu → Erase the history, or another disk."
    )


class Writer:
    """`kept` gives the remembered values as they are now. `announce` tells people of damage."""

    def __init__(
        self, path: Path, kept: Callable[[], dict[str, Any]], announce: Callable[[str], None]
    ) -> None:
        self.trouble = ""  # why nothing is being saved just now
        self.damage: Damaged | None = None  # found by anybody, and not yet set aside
        self.files = threading.Lock()  # a reader holds it, so that no file is moved meanwhile
        self._path, self._kept, self._announce = path, kept, announce
        self._backlog: deque[list[Statement]] = deque(maxlen=_BACKLOG)
        self._db: sqlite3.Connection | None = None
        self._chores: Generator[float, None, None] | None = None
        self._rescues = 0
        self._told_of: set[Path] = set()

    def _disconnect(self) -> None:
        if self._chores:
            self._chores.close()
        if self._db:
            self._db.close()
        self._db = self._chores = None

    def _set_aside(self, damage: Damaged) -> None:
        self._disconnect()
        if self._rescues == _MOST_RESCUES:
            raise damage
        with self.files:
            rescue.set_aside(self._path)
            self.damage = None
        log.error("%s", damage)
        self._rescues += 1
        self._backlog.append([journal.put_kept(*item) for item in self._kept().items()])

    def _all_chores(self, db: sqlite3.Connection) -> Generator[float, None, None]:
        for aside in rescue.pending(self._path):
            yield from rescue.carry(aside, db, self._announce)
        yield 0
        yield from upkeep.chores(db)

    def _chore(self, db: sqlite3.Connection) -> float:
        self._chores = self._chores or self._all_chores(db)
        try:
            with journal.damage_named(self._path):
                return next(self._chores)
        except _FAILURES:
            self._chores = None
            raise

    def _first_aid(self, db: sqlite3.Connection) -> None:
        """Carry a damaged journal's newest rounds at once. With no room for them, play may fit."""
        end = time.monotonic() + FIRST_AID
        with suppress(OSError, sqlite3.Error):
            while rescue.pending(self._path) and time.monotonic() < end:
                if self._chore(db) > 0:
                    return

    def _connect(self) -> sqlite3.Connection:
        if self.damage:
            self._set_aside(self.damage)
        if not self._db:
            rescue.finish_moving(self._path)
            self._db = journal.open_to_write(self._path)
            self._first_aid(self._db)
        return self._db

    def flush(self, *, again: bool = True) -> None:
        """Write all that is waiting, after setting aside a journal that is known to be damaged."""
        try:
            db = self._connect()
            if self._backlog:
                with journal.damage_named(self._path):
                    journal.commit(db, [one for change in self._backlog for one in change])
        except _FAILURES as error:
            self._disconnect()
            if isinstance(error, Damaged):
                self.damage = error
                if again:
                    self.flush(again=False)
                    return
            if not self.trouble:
                log.error("cannot save to %s: %s", self._path, error)
            self.trouble = not_saved()
        else:
            self._backlog.clear()
            self.trouble = ""
        for aside in set(rescue.pending(self._path)) - self._told_of:
            self._told_of.add(aside)
            self._announce(f"{rescue.kept_as(aside)} " + _("Its rounds are being recovered."))

    def write(self, statements: list[Statement]) -> None:
        if statements:
            self._backlog.append(statements)
        self.flush()

    def tend(self) -> float:
        """Do a little of what is due. Returns the seconds until there may be more."""
        if not self._db or self.damage:
            self.flush()
            return upkeep.IDLE
        try:
            return self._chore(self._db)
        except Damaged as damage:
            self.damage = damage
            return 0
        except _FAILURES as error:
            log.warning("the journal's upkeep must wait: %s", error)
            return _AFTER_A_FAILED_CHORE

    def _only(self, spared: Sequence[int]) -> bytes:
        """A journal with these rounds and the remembered values, as its file would be."""
        with closing(journal.in_memory()) as db:
            for source in rescue.sources(self._path):
                with closing(Salvage(source)) as salvage:
                    for record in filter(None, map(salvage.round, spared)):
                        journal.commit(db, salvage.copy_of(record))
            waiting = [one for change in self._backlog for one in change]
            kept = [journal.put_kept(*item) for item in self._kept().items()]
            journal.commit(db, [*waiting, *kept, *journal.erase_rounds(*spared)])
            db.execute("VACUUM")
            return db.serialize()

    def erase(self, spared: Sequence[int]) -> bool:
        """A small new file takes the journal's place: deleting rows would need room for them all."""
        side = self._path.with_suffix(".new")
        try:
            with self.files:
                self._disconnect()
                write_whole(side, self._only(spared))
                for ending in ("-wal", "-shm"):
                    Path(f"{self._path}{ending}").unlink(missing_ok=True)
                side.replace(self._path)
                self._backlog.clear()
                self.damage = None
                rescue.delete_damaged(self._path)
                sync_folder(self._path.parent)
        except _FAILURES as error:
            log.error("cannot erase %s: %s", self._path, error)
            return False
        finally:
            self.flush()
        return True

    def close(self, pack_from: int) -> None:
        """Finished rounds from that number on are packed first."""
        if self._backlog:
            self.flush()
        with suppress(*_FAILURES), journal.damage_named(self._path):
            while self._db and (seq := upkeep.unpacked(self._db, pack_from)):
                deque(upkeep.pack(self._db, seq), maxlen=0)
        self._disconnect()
