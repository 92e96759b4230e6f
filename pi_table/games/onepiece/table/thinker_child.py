"""The process in which the strong bot searches. It ends when the kiosk closes its input."""

import os
import pickle
import sys
import time
from contextlib import suppress
from random import Random

from engine.onepiece.bot.search import Thought, think
from engine.onepiece.bot.worlds import Knowledge
from engine.onepiece.moves import Move

SECONDS = 1.5  # after which a search gives its best line so far


def _solve(known: Knowledge, also: Move | None, reserve: int) -> Thought:
    late = time.monotonic() + SECONDS
    luck = Random(known.game.revision)
    return think(known, luck, is_late=lambda: time.monotonic() > late, also=also, reserve=reserve)


def main() -> None:
    os.nice(10)  # the screen comes first
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_solve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
