"""`history`: the rounds in the journal, for a person, a program or a spreadsheet."""

import csv
import io
import re
import sqlite3
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import closing

from engine.roulette.cards import is_unknown
from pi_table.cli.common import Args, Commands, add_command, emit
from pi_table.errors import BadInput
from pi_table.locale import _
from pi_table.locale.roulette import outcome
from pi_table.storage import journal
from pi_table.tables.roulette_round import GAME, PublicRound, from_record


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "history", _history, "list past rounds, oldest first")
    parser.add_argument("--csv", action="store_true", help="for a spreadsheet")


def _rounds(args: Args) -> Iterator[PublicRound]:
    path = args.data_dir / journal.FILE_NAME
    try:
        with closing(journal.open_to_read(path)) as db, journal.damage_named(path):
            yield from map(from_record, journal.rounds(db, GAME))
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


def _write_csv(rounds: list[PublicRound]) -> None:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow("round started status deck players first picked stake flips cards".split())
    for played in rounds:
        names = ", ".join(played.players), played.players[played.state.first], played.picked or ""
        writer.writerow(
            [
                played.seq,
                played.started[:19].replace("T", " "),
                played.status.value,
                "real" if played.real_deck else "virtual",
                *map(_as_text, (*names, played.stake)),
                len(played.flips),
                " ".join(_cards(played)),
            ]
        )
    # Without the byte order mark, Excel reads Korean in the system's old code page.
    sys.stdout.buffer.write(sheet.getvalue().encode("utf-8-sig"))
    sys.stdout.buffer.flush()


def _history(args: Args) -> int:
    if args.csv and args.json:
        raise BadInput(_("Choose --csv or --json, not both."))
    if args.csv:
        _write_csv(list(_rounds(args)))
        return 0
    played = None
    for played in _rounds(args):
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
