"""The `pi-table` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from pi_table.cli import onepiece, roulette
from pi_table.cli.common import add_common_flags, warn
from pi_table.errors import BadInput
from pi_table.locale import set_language, system_language
from pi_table.storage.places import default_data_dir

COMMAND_GROUPS = (roulette, onepiece)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pi-table", description="A referee for a card table.")
    add_common_flags(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for group in COMMAND_GROUPS:
        group.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    args = _parser().parse_args(argv)
    args.data_dir = getattr(args, "data_dir", None) or default_data_dir()
    set_language(getattr(args, "lang", None) or system_language())
    try:
        return int(args.run(args))
    except BadInput as error:
        warn(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `pi-table history | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
