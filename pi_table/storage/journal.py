"""The journal's format: one SQLite file, with every round and every input of every game."""

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from pi_table.errors import BadInput
from pi_table.locale import _

FILE_NAME = "journal.sqlite3"
APPLICATION_ID = int.from_bytes(b"PiTb")
# Entry n takes a journal from format n to n + 1. Released entries never change.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE rounds (
            seq INTEGER PRIMARY KEY, game TEXT NOT NULL, started TEXT NOT NULL,
            status TEXT NOT NULL, revision INTEGER NOT NULL,
            setup TEXT NOT NULL, secret TEXT NOT NULL, state TEXT NOT NULL)""",
        """CREATE TABLE inputs (
            round INTEGER NOT NULL, revision INTEGER NOT NULL,
            input TEXT NOT NULL, events TEXT NOT NULL, state TEXT NOT NULL,
            PRIMARY KEY (round, revision)) WITHOUT ROWID""",
        """CREATE TABLE pictures (
            round INTEGER NOT NULL, revision INTEGER NOT NULL, jpeg BLOB NOT NULL,
            PRIMARY KEY (round, revision))""",
        "CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
FORMAT = len(MIGRATIONS)
_FULL_CHECK_LIMIT = 4 << 20  # a larger journal would delay the first frame; it is checked as read

Statement = tuple[str, Sequence[object]]


class Status(StrEnum):
    OPEN = "unfinished"
    DONE = "finished"
    ABANDONED = "abandoned"
    SET_ASIDE = "set aside"


@dataclass(frozen=True)
class Record:
    """A round of any game. `secret` is what no player may see, such as a deck's order."""

    seq: int
    game: str
    started: str
    status: Status
    revision: int
    setup: dict[str, Any]
    secret: Any = field(repr=False)
    state: dict[str, Any]


class Damaged(BadInput):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(_("{file}: the journal is damaged ({cause}).", file=path, cause=cause))


class Newer(BadInput):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            _(
                "{file} was written by a newer pi-table (format {version}). Upgrade to open it.",
                file=path,
                version=version,
            )
        )


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    """Tell damage to the file from trouble with the disk, which stays an sqlite3.Error."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise Damaged(path, error) from None
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise Damaged(path, _("a round cannot be read")) from error


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    version, owner, tables = db.execute(
        "SELECT (SELECT * FROM pragma_user_version), (SELECT * FROM pragma_application_id),"
        " (SELECT count(*) FROM sqlite_master)"
    ).fetchone()
    if version > FORMAT:
        raise Newer(path, version)
    if tables and (owner != APPLICATION_ID or version < 1):
        raise Damaged(path, _("it is another program's database"))
    return int(version) if tables else 0


def _migrate(db: sqlite3.Connection, version: int) -> None:
    if version < FORMAT:
        steps = [sql for migration in MIGRATIONS[version:] for sql in migration]
        steps += [f"PRAGMA user_version = {FORMAT}", f"PRAGMA application_id = {APPLICATION_ID}"]
        commit(db, [(sql, ()) for sql in steps])


def _connect(target: str) -> sqlite3.Connection:
    return sqlite3.connect(
        target, timeout=2, isolation_level=None, check_same_thread=False, uri=True
    )


def in_memory() -> sqlite3.Connection:
    db = _connect(":memory:")
    _migrate(db, 0)
    return db


def open_to_write(path: Path) -> sqlite3.Connection:
    db = _connect(path.absolute().as_uri())
    try:
        with damage_named(path):
            version = _format_of(db, path)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA secure_delete = ON")
            _migrate(db, version)
    except BaseException:
        db.close()
        raise
    return db


def _copied(path: Path) -> sqlite3.Connection:
    """Without a folder that it can write to, SQLite cannot read a write-ahead log in place."""
    log = path.with_name(path.name + "-wal")
    if not log.exists() or not log.stat().st_size:
        return _connect(path.absolute().as_uri() + "?immutable=1")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        shutil.copyfile(log, copy.with_name(log.name))
        with closing(_connect(copy.as_uri())) as source:
            source.backup(db := _connect(":memory:"))
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a journal without changing it, even on a read-only disk. A missing one is empty."""
    if not path.exists():
        return in_memory()
    with damage_named(path):
        try:
            db = _connect(path.absolute().as_uri() + "?mode=ro")
            version = _format_of(db, path)
        except sqlite3.OperationalError:
            db = _copied(path)
            version = _format_of(db, path)
        if path.stat().st_size < _FULL_CHECK_LIMIT:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise Damaged(path, verdict.splitlines()[-1])
        if version < FORMAT:
            with closing(db) as old:
                old.backup(db := _connect(":memory:"))
            _migrate(db, version)
    return db


def commit(db: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    db.execute("BEGIN IMMEDIATE")
    try:
        for sql, values in statements:
            db.execute(sql, values)
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def put_round(record: Record) -> Statement:
    head = record.seq, record.game, record.started, record.status.value, record.revision
    body = map(_json, (record.setup, record.secret, record.state))
    return "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*head, *body)


def put_input(record: Record, given: object, events: object, state: object) -> Statement:
    values = record.seq, record.revision, _json(given), _json(events), _json(state)
    return "INSERT OR REPLACE INTO inputs VALUES (?, ?, ?, ?, ?)", values


def put_picture(record: Record, jpeg: bytes) -> list[Statement]:
    """Pictures serve corrections, so only the latest round that has any keeps them."""
    return [
        ("DELETE FROM pictures WHERE round < ?", (record.seq,)),
        ("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)", (record.seq, record.revision, jpeg)),
    ]


def put_kept(key: str, value: object) -> Statement:
    return "INSERT OR REPLACE INTO kept VALUES (?, ?)", (key, _json(value))


def erase_rounds(*spared: int) -> list[Statement]:
    columns = {"rounds": "seq", "inputs": "round", "pictures": "round"}
    marks = ", ".join("?" * len(spared))
    return [
        (f"DELETE FROM {name} WHERE {key} NOT IN ({marks})", spared)
        for name, key in columns.items()
    ]


def rounds(
    db: sqlite3.Connection, game: str | None = None, *, newest_first: bool = False, limit: int = -1
) -> Iterator[Record]:
    order = "DESC" if newest_first else "ASC"
    query = f"SELECT * FROM rounds WHERE game = coalesce(?, game) ORDER BY seq {order} LIMIT ?"
    for seq, name, started, status, revision, *texts in db.execute(query, (game, limit)):
        yield Record(seq, name, started, Status(status), revision, *map(json.loads, texts))


def summaries(
    db: sqlite3.Connection, game: str, path: str, limit: int
) -> list[tuple[int, dict[str, Any], Any]]:
    """The newest rounds' numbers and set-ups, each with one value of its state. It is quick."""
    query = "SELECT seq, setup, json_extract(state, ?) FROM rounds WHERE game = ? ORDER BY seq DESC LIMIT ?"
    return [
        (seq, json.loads(setup), value)
        for seq, setup, value in db.execute(query, (path, game, limit))
    ]


def states(db: sqlite3.Connection, seq: int, revisions: Sequence[int]) -> dict[int, Any]:
    """What some of a round's inputs led to."""
    marks = ", ".join("?" * len(revisions))
    query = f"SELECT revision, state FROM inputs WHERE round = ? AND revision IN ({marks})"
    return {revision: json.loads(text) for revision, text in db.execute(query, (seq, *revisions))}


def kept(db: sqlite3.Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in db.execute("SELECT * FROM kept")}


def picture(db: sqlite3.Connection, seq: int, revision: int) -> bytes | None:
    query = "SELECT jpeg FROM pictures WHERE round = ? AND revision = ?"
    row = db.execute(query, (seq, revision)).fetchone()
    return row[0] if row else None
