"""Runs the strong bot's searches in a child process, one at a time."""

import logging
import pickle
import subprocess
import sys
import time
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from engine.onepiece.bot.player import decide
from engine.onepiece.bot.search import Thought, Weighed
from engine.onepiece.bot.worlds import Knowledge, knowledge
from engine.onepiece.moves import Move
from engine.onepiece.state import Game
from engine.onepiece.views import view
from pi_table.games.onepiece.table.match import Match

log = logging.getLogger(__name__)
_CHILD = [sys.executable, "-P", "-m", "pi_table.games.onepiece.table.thinker_child"]
PATIENCE = 15.0  # for the answer, the process's start included
_KEPT = 400  # thoughts: enough for the review of a long game


class _Job(NamedTuple):
    key: Hashable
    known: Knowledge
    answer: Future[Thought]
    since: float


def _ask(child: "subprocess.Popen[bytes]", question: bytes) -> Thought:
    assert child.stdin and child.stdout
    child.stdin.write(question)
    child.stdin.flush()
    thought: Thought = pickle.load(child.stdout)
    return thought


class Thinker:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._asking = ThreadPoolExecutor(1, "thinker")
        self._job: _Job | None = None
        self._thoughts: dict[Hashable, Thought] = {}
        self.answered = 0  # goes up whenever a search ends

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def thought(
        self, match: Match, seat: int, also: Move | None = None, reserve: int = 0
    ) -> Thought | None:
        """None until it is ready: ask again once `answered` has changed.

        The move `also` is weighed beside the search's own, which leave `reserve` DON!! active.
        """
        key = (match.seq, match.revision, seat, also, reserve)
        if key not in self._thoughts and not self._job:
            self._child = self._child or subprocess.Popen(
                _CHILD, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
            )
            assert isinstance(match.position, Game)
            known = knowledge(match.position, seat)
            answer = self._asking.submit(_ask, self._child, pickle.dumps((known, also, reserve)))
            self._job = _Job(key, known, answer, time.monotonic())
        return self._thoughts.get(key)

    def tend(self) -> None:
        """A search that fails or hangs costs one move by rule of thumb, and the process."""
        job = self._job
        if not job or not (job.answer.done() or time.monotonic() - job.since > PATIENCE):
            return
        try:
            thought = job.answer.result(0)
        except Exception:
            log.exception("the bot's search failed")
            self.close()
            seat, game, _unseen = job.known
            thought = Thought((Weighed((decide(view(game, seat)),), ()),), 0)
        self._thoughts = dict(list(self._thoughts.items())[-_KEPT:]) | {job.key: thought}
        self._job, self.answered = None, self.answered + 1

    def close(self) -> None:
        if self._child:
            with suppress(BrokenPipeError), self._child as child:  # which closes its pipes
                child.kill()
        self._child = self._job = None
