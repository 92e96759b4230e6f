"""Takes each phone's request to its game, and gathers the games' pages for the server."""

import logging
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from pi_table.errors import BadInput
from pi_table.inputs import Inputs
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.guests import Guests
from pi_table.kiosk.lineup import Lineup
from pi_table.locale import _, in_language, tables_language
from pi_table.phone.links import Links
from pi_table.phone.messages import (
    HOST_ACTIONS,
    Board,
    Body,
    BrowserLanguage,
    NeedsConfirming,
    NeedsTime,
    Page,
    Request,
    Stale,
)
from pi_table.storage.store import Store

log = logging.getLogger(__name__)


class PhoneRouter:
    """An address that names no game is the first game's.

    Whatever a phone sends, the loop does not wait for it, and no round is blamed for it.
    """

    def __init__(
        self,
        lineup: Lineup,
        guests: Guests,
        links: Links,
        store: Store,
        configuration: Configuration,
        uploads: Path | None,
        inputs: Inputs,
    ) -> None:
        self._lineup, self._guests, self._links, self._store = lineup, guests, links, store
        self._configuration, self._uploads = configuration, uploads
        self._pages: dict[str, Page | None] = dict.fromkeys(lineup.games)
        self._made_in: dict[str, Hashable] = {}
        self._board: Board | None = None
        self._inputs, self._worker = inputs, ThreadPoolExecutor(1, "requests")
        self._working: dict[str, Future[object]] = {}  # by phone

    def carry_out(self, request: Request) -> tuple[int, Body]:
        """The HTTP status and the answer, however long they take."""
        try:
            return self._answer(request)
        except NeedsTime as slow:
            return self._answer(replace(request, worked_out=self._worker.submit(slow.work)))

    def _answer(self, request: Request) -> tuple[int, Body]:
        """A guest is answered in their own language, and the host in the table's."""
        is_hosts = request.action in HOST_ACTIONS or request.upload
        with in_language(
            tables_language() if is_hosts else self._guests.language_of(request.phone)
        ):
            try:
                self._lineup.open(request.game or self._lineup.first).phones.carry_out(request)
            except BadInput as error:
                return 400, {"error": str(error)}
            except Stale:
                return 409, {"error": _("The round has moved on meanwhile. Look again.")}
            except NeedsConfirming as question:
                hint = {"if_not": question.if_not} if question.if_not else {}
                return 409, {"confirm": str(question), **hint}
        return 200, {}

    def greet(self, browser: BrowserLanguage) -> None:
        self._guests.note_browser_language(browser.phone, browser.code)

    def take(self, request: Request) -> None:
        try:
            request.reply(*self._answer(request))
        except NeedsTime as slow:
            self._work_out(request, slow)
        except Exception:
            log.exception("a phone's request failed")
            request.reply(500, {"error": _("Something went wrong. Nothing was lost.")})

    def _work_out(self, request: Request, slow: NeedsTime) -> None:
        """One at a time for each phone."""
        self._working = {phone: job for phone, job in self._working.items() if not job.done()}
        if request.phone in self._working:
            request.reply(429, {"error": _("Too many requests. Wait a moment.")})
            return
        job = self._working[request.phone] = self._worker.submit(slow.work)
        job.add_done_callback(lambda done: self._inputs.put(replace(request, worked_out=done)))

    def _page(self, name: str) -> Page | None:
        try:
            page = self._lineup.opened[name].phones.page()
        except Exception:
            log.exception("the phones' page of %s failed", name)
            return self._pages[name]
        return page and replace(page, for_host=page.for_host | {"trouble": self._store.trouble})

    def board(self) -> Board:
        """It is made anew only when a page would differ."""
        store = self._store
        common = store.saves, store.trouble, self._configuration.settings, self._guests.changes
        for name, game in self._lineup.opened.items():
            state = common, game.phones.state()
            if state != self._made_in.get(name):
                self._pages[name], self._made_in[name] = self._page(name), state
                self._board = None
        if self._board is None:
            first = self._pages[self._lineup.first]
            assert first
            guest_token, host_token = self._links.tokens
            self._board = Board(
                guest_token,
                host_token,
                first.public,
                first.for_host,
                self._guests.by_phone,
                first.words,
                dict(self._pages),
                self._uploads,
                first.translated,
            )
        return self._board
