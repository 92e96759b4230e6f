"""`history`: the rounds in the journal, for a person, a program or a spreadsheet."""

import csv
import io
import re
import sqlite3
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar

from engine.roulette.cards import is_unknown
from pi_table.cli.common import Args, Commands, add_command, emit
from pi_table.errors import BadInput
from pi_table.locale import _
from pi_table.locale.roulette import outcome
from pi_table.storage import journal
from pi_table.storage.journal import Record
from pi_table.tables.roulette_round import GAME, PublicRound, from_record

if TYPE_CHECKING:
    from pi_table.tables.onepiece.records import Summary

Round = TypeVar("Round")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "history", _history, "list past rounds, oldest first")
    parser.add_argument("--csv", action="store_true", help="for a spreadsheet")
    parser.add_argument("--game", choices=(GAME, "onepiece"), default=GAME, help="whose rounds")


def _rounds(args: Args, read: Callable[[Record], Round]) -> Iterator[Round]:
    path = args.data_dir / journal.FILE_NAME
    try:
        with closing(journal.open_to_read(path)) as db, journal.damage_named(path):
            yield from map(read, journal.rounds(db, args.game))
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            _("{file}: the journal cannot be opened ({cause}).", file=path, cause=error)
        ) from None


def _cards(played: PublicRound) -> list[str]:
    return ["??" if is_unknown(card) else card for card in played.state.flipped]


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a user's text for a formula, a number or a date."""
    risky = re.match(
        r"\s*[-=+@]|[\d\s.,:/e%-]+$", unicodedata.normalize("NFKC", cell), re.IGNORECASE
    )
    return f"'{cell}" if risky else cell


def _write_csv(heading: str, rows: Iterable[Sequence[object]]) -> None:
    sheet = io.StringIO()
    csv.writer(sheet).writerows([heading.split(), *rows])
    # Without the byte order mark, Excel reads Korean in the system's old code page.
    sys.stdout.buffer.write(sheet.getvalue().encode("utf-8-sig"))
    sys.stdout.buffer.flush()


def _row(played: PublicRound) -> list[object]:
    names = ", ".join(played.players), played.players[played.state.first], played.picked or ""
    return [
        played.seq,
        played.started[:19].replace("T", " "),
        played.status.value,
        "real" if played.real_deck else "virtual",
        *map(_as_text, (*names, played.stake)),
        len(played.flips),
        " ".join(_cards(played)),
    ]


def _duel(told: "Summary") -> dict[str, Any]:
    from pi_table.tables.onepiece.match import RULINGS

    players, outcome = told.setup.players, told.outcome
    rulings = [
        {"kind": e.kind, "player": players[e.seat], "detail": e.detail, "amount": e.amount}
        for _revision, e in told.log
        if e.kind in RULINGS
    ]
    return {
        "round": told.seq,
        "started": told.started,
        "status": told.status.value,
        "mode": told.setup.mode.value,
        "players": players,
        "leaders": told.leaders,
        "first": None if told.first is None else players[told.first],
        "winner": players[outcome.winner] if outcome and outcome.winner is not None else None,
        "reason": outcome and outcome.reason,
        "turns": told.turns,
        "rulings": rulings,
    }


def _duel_row(record: dict[str, Any]) -> list[object]:
    texts = {key: _as_text(record[key] or "") for key in ("first", "winner")}
    texts |= {key: _as_text(", ".join(record[key])) for key in ("players", "leaders")}
    started = record["started"][:19].replace("T", " ")
    return [*{**record, **texts, "started": started, "rulings": len(record["rulings"])}.values()]


def _duels(args: Args) -> int:
    from pi_table.locale.onepiece.status import result_line
    from pi_table.tables.onepiece.records import summary

    games = list(_rounds(args, summary))
    if args.csv:
        heading = "round started status mode players leaders first winner reason turns rulings"
        _write_csv(heading, (_duel_row(_duel(told)) for told in games))
        return 0
    for told in games:
        when, names = told.started[:16].replace("T", " "), ", ".join(told.setup.players)
        result = result_line(told.setup, told.outcome, told.status)
        emit(args, _duel(told), f"{told.seq}. {when}  {names} · {result}")
    if not games and not args.json:
        print(_("No rounds yet."))
    return 0


def _history(args: Args) -> int:
    if args.csv and args.json:
        raise BadInput(_("Choose --csv or --json, not both."))
    if args.game != GAME:
        return _duels(args)
    if args.csv:
        heading = "round started status deck players first picked stake flips cards"
        _write_csv(heading, map(_row, _rounds(args, from_record)))
        return 0
    played = None
    for played in _rounds(args, from_record):
        record: dict[str, object] = {
            "round": played.seq,
            "started": played.started,
            "status": played.status.value,
            "deck": "real" if played.real_deck else "virtual",
            "players": played.players,
            "first": played.players[played.state.first],
            "stake": played.stake,
            "cards": _cards(played),
            "picked": played.picked,
            "ranking": None if played.ranked is None else played.ranking,
        }
        when = played.started[:16].replace("T", " ")
        parts = [", ".join(played.players), outcome(played.picked, played.status), played.stake]
        emit(args, record, f"{played.seq}. {when}  " + " · ".join(filter(None, parts)))
    if played is None and not args.json:
        print(_("No rounds yet."))
    return 0
