"""The web server, on a thread of its own. It checks requests and queues them; it changes nothing."""

import asyncio
import hashlib
import hmac
import json
import logging
import secrets
import shutil
import socket
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from aiohttp import web

from pi_table.errors import BadInput
from pi_table.inputs import Inputs
from pi_table.locale import _, first_known_language
from pi_table.phone import pictures, uploads
from pi_table.phone.messages import (
    GUEST_ACTIONS,
    HOST_ACTIONS,
    Board,
    BrowserLanguage,
    Page,
    ReportRequest,
    Request,
)

BODY_LIMIT = 4096
GAME_BODY_LIMIT = 64 << 10  # a pasted decklist
STREAM_LIMIT, STREAMS_PER_PHONE = 96, 4
_PATIENCE = 5
_KEEP_ALIVE = 15
_HEARTBEAT = 3  # for a page that names itself, and so can tell a dead line
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "ttf": "font/ttf"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:;"
    " frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class _Allowance:
    """So many requests at once, and then so many a second, for each key."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left: dict[str, tuple[float, float]] = {}

    def take(self, key: str) -> bool:
        now = time.monotonic()
        left, since = self._left.pop(key, (self._burst, now))
        left = min(self._burst, left + (now - since) * self._rate)
        self._left[key] = left - 1 if left >= 1 else left, now
        if len(self._left) > 1000:
            del self._left[next(iter(self._left))]
        return left >= 1


def _refusal(status: int, why: str) -> web.Response:
    return web.json_response({"error": why}, status=status)


def _page_files(folder: Traversable) -> Iterator[tuple[str, Traversable]]:
    """The files of every folder called `page`. They are served side by side."""
    for entry in folder.iterdir():
        if folder.name == "page":
            yield entry.name, entry
        elif entry.is_dir() and entry.name not in ("assets", "__pycache__"):
            yield from _page_files(entry)


def _phone(request: web.Request) -> str:
    """Only a digest of a phone's cookie is kept."""
    cookie = request.cookies.get("phone", "")
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32] if cookie else ""


class Server:
    def __init__(self, listener: socket.socket, board: Board, inputs: Inputs) -> None:
        self.reached = self._uploading = False
        self._listener, self.board, self._inputs = listener, board, inputs
        self._by_address, self._by_phone = _Allowance(240, 60), _Allowance(20, 8)
        self._streams: Counter[str] = Counter()
        self._by_page: dict[tuple[str, str], asyncio.Task[Any] | None] = {}
        self._files = dict(_page_files(resources.files("pi_table")))
        self._loop = asyncio.new_event_loop()
        self._changed, self._stop = asyncio.Event(), asyncio.Event()
        self._reporting = asyncio.Lock()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def publish(self, board: Board) -> None:
        self.board = board
        self._loop.call_soon_threadsafe(self._announce)

    def _announce(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(2)

    def _run(self) -> None:
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # bad requests would log tokens
        if self.board.uploads:  # what a pulled plug left half received
            shutil.rmtree(self.board.uploads, ignore_errors=True)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            return self._refuse(request) or await handler(request)

        async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)

        app = web.Application(client_max_size=BODY_LIMIT, middlewares=[guard])
        app.on_response_prepare.append(add_headers)
        app.router.add_get("/{token}/events", self._events, allow_head=False)
        app.router.add_get("/{token}/words", self._words)
        app.router.add_get("/{token}/join.svg", self._join_code)
        app.router.add_get("/{token}/{role:host}/problem-report.zip", self._report)
        app.router.add_get("/{token}/art/{folder}/{name}", pictures.art)
        app.router.add_get("/{token}/{file:[a-z.]*}", self._file)
        app.router.add_post("/{token}/{role:guest|host}/{action}", self._act)
        app.router.add_get("/{token}/{game}/events", self._events, allow_head=False)
        app.router.add_get("/{token}/{game}/words", self._words)
        app.router.add_get("/{token}/{game}/pictures/{name}", self._picture)
        app.router.add_post("/{token}/{role:host}/{game}/upload", self._upload)
        app.router.add_post("/{token}/{role:guest|host}/{game}/{action}", self._act)
        runner = web.AppRunner(
            app,
            access_log=None,
            shutdown_timeout=0.1,
            keepalive_timeout=20,
            handler_cancellation=True,
        )
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._stop.wait()
        self._announce()
        await runner.cleanup()

    def _role(self, request: web.Request) -> str | None:
        given, board = request.match_info.get("token", "").encode(errors="replace"), self.board
        tokens = {"host": board.host_token, "guest": board.guest_token}
        return next(
            (role for role, token in tokens.items() if hmac.compare_digest(given, token.encode())),
            None,
        )

    def _refuse(self, request: web.Request) -> web.Response | None:
        if not self._by_address.take(request.remote or ""):
            return _refusal(429, _("Too many requests. Wait a moment."))
        role, origin = self._role(request), request.headers.get("Origin")
        if role is None:
            words = _("This link is old or incomplete. Scan the code on the table again.")
            return (
                web.Response(status=403, text=words)
                if request.method == "GET"
                else _refusal(403, words)
            )
        if origin is not None and origin != f"http://{request.host}":
            return _refusal(403, _("This request came from another site."))
        if request.match_info.get("role") == "host" and role != "host":
            return _refusal(403, _("Only the host can do that."))
        self.reached = True
        return None

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["file"] or "index.html"
        file, ending = self._files.get(name), name.split(".")[-1]
        if file is None or ending not in _TYPES:
            raise web.HTTPNotFound
        response = web.Response(
            body=file.read_bytes(), content_type=_TYPES[ending], charset="utf-8"
        )
        if ending == "html" and not _phone(request):
            response.set_cookie(
                "phone",
                secrets.token_urlsafe(18),
                max_age=90 * 86400,
                httponly=True,
                samesite="Lax",
            )
        return response

    async def _join_code(self, request: web.Request) -> web.Response:
        return pictures.code(f"http://{request.host}/{self.board.guest_token}/")

    async def _report(self, _request: web.Request) -> web.Response:
        """One at a time, since its clip is large."""
        wanted = ReportRequest()
        with suppress(TimeoutError):
            if not self._reporting.locked() and self._inputs.put(wanted):
                async with self._reporting:
                    pack = await asyncio.wait_for(asyncio.wrap_future(wanted.packer), _PATIENCE)
                    report = await asyncio.to_thread(pack)
                headers = {"Content-Disposition": "attachment"}
                return web.Response(body=report, content_type="application/zip", headers=headers)
        return web.Response(status=503, text=_("The table is busy. Try again."))

    def _page(self, request: web.Request) -> Page | None:
        if request.match_info["game"] not in self.board.pages:
            raise web.HTTPNotFound
        return self.board.pages[request.match_info["game"]]

    def _translated(self, request: web.Request) -> Page | None:
        """The page in this guest's language, if that is not the table's."""
        page = self._page(request) if "game" in request.match_info else self.board
        is_guest = self._role(request) == "guest"
        return page.translated.get(_phone(request)) if page and is_guest else None

    async def _words(self, request: web.Request) -> web.Response:
        page = self._page(request) if "game" in request.match_info else self.board
        page = self._translated(request) or page
        return web.json_response(page.words if page else {})

    async def _picture(self, request: web.Request) -> web.StreamResponse:
        page = self._page(request)
        if not page or not (file := page.pictures.get(request.match_info["name"])):
            raise web.HTTPNotFound
        return web.FileResponse(file, headers={"Cache-Control": "private, max-age=3600"})

    def _view(self, request: web.Request, phone: str, role: str) -> dict[str, Any] | None:
        translated = self._translated(request)
        if not translated and "game" not in request.match_info:
            board = self.board
            host = board.for_host if role == "host" else None
            first = next(iter(board.pages.values()), None)
            own = first.by_phone.get(phone, {}) if first else {}
            return {**board.public, **own, "you": board.names.get(phone), "host": host}
        page = translated or self._page(request)
        if page is None:
            return None
        host = page.for_host if role == "host" else None
        return {**page.public, **page.by_phone.get(phone, {}), "host": host}

    def _tell_browser_language(self, request: web.Request) -> None:
        code = first_known_language(request.headers.get("Accept-Language", "").split(","))
        if code and self._role(request) == "guest" and (phone := _phone(request)):
            self._inputs.put(BrowserLanguage(phone, code))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Sends only the latest view, so a slow phone skips views and never builds a queue."""
        phone, page = _phone(request) or str(request.remote), request.query.get("page", "")[:32]
        if page and (dead := self._by_page.get((phone, page))):
            dead.cancel()
            await asyncio.wait([dead])
        if self._streams.total() >= STREAM_LIMIT or self._streams[phone] >= STREAMS_PER_PHONE:
            return _refusal(429, _("Too many requests. Wait a moment."))
        if "game" in request.match_info:
            self._page(request)
        if page:
            self._tell_browser_language(request)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._streams[phone] += 1
        self._by_page[phone, page] = asyncio.current_task()
        try:
            await response.prepare(request)
            sent, due, silence = None, 0.0, _HEARTBEAT if page else _KEEP_ALIVE
            while not self._stop.is_set() and (role := self._role(request)):
                changed, view = self._changed, self._view(request, phone, role)
                if view != sent:  # or the other seat's browsing could be told from the traffic
                    message, sent = f"data: {json.dumps(view)}\n\n", view
                    await asyncio.wait_for(response.write(message.encode()), _PATIENCE)
                    due = time.monotonic() + silence
                try:
                    await asyncio.wait_for(changed.wait(), due - time.monotonic())
                except TimeoutError:
                    due = time.monotonic() + silence
                    if page:
                        await asyncio.wait_for(response.write(b"event: beat\ndata:\n\n"), _PATIENCE)
                    else:
                        sent = None
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            self._streams -= Counter([phone])
            self._by_page.pop((phone, page), None)
        return response

    async def _ask_kiosk(
        self, request: web.Request, action: str, body: dict[str, Any], upload: Path | None = None
    ) -> web.Response:
        answer: asyncio.Future[tuple[int, dict[str, Any]]] = self._loop.create_future()

        def reply(status: int, said: dict[str, Any]) -> None:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(
                    lambda: None if answer.done() else answer.set_result((status, said))
                )

        game = request.match_info.get("game", "")
        with suppress(TimeoutError):
            if self._inputs.put(Request(_phone(request), action, body, reply, game, upload)):
                status, said = await asyncio.wait_for(answer, _PATIENCE)
                return web.json_response(said, status=status)
        return _refusal(503, _("The table is busy. Try again."))

    async def _act(self, request: web.Request) -> web.Response:
        action, phone = request.match_info["action"], _phone(request)
        as_host, limit = request.match_info["role"] == "host", BODY_LIMIT
        if action in HOST_ACTIONS and not as_host:
            raise web.HTTPNotFound
        if "game" in request.match_info:
            self._page(request)
            request, limit = request.clone(client_max_size=GAME_BODY_LIMIT), GAME_BODY_LIMIT
        elif action not in (HOST_ACTIONS if as_host else GUEST_ACTIONS):
            raise web.HTTPNotFound
        if not self._by_phone.take(phone or str(request.remote)):
            return _refusal(429, _("Too many requests. Wait a moment."))
        if (request.content_length or 0) > limit:
            return _refusal(413, _("That is too long: at most {limit} KB.", limit=limit >> 10))
        try:
            body = json.loads(await asyncio.wait_for(request.read(), _PATIENCE))
        except (ValueError, RecursionError, TimeoutError):
            body = None
        if not isinstance(body, dict) or request.content_type != "application/json":
            return _refusal(400, _("The request is not a JSON object."))
        if not phone and not as_host:
            return _refusal(400, _("Allow cookies, then open the link again."))
        return await self._ask_kiosk(request, action, body)

    async def _upload(self, request: web.Request) -> web.Response:
        self._page(request)
        if self._uploading:
            return _refusal(429, _("Too many requests. Wait a moment."))
        self._uploading, folder, taken = True, None, False
        try:
            folder = uploads.new_folder(self.board.uploads)
            await uploads.receive(request, folder)
            response = await self._ask_kiosk(request, "upload", {}, folder)
            taken = response.status == 200
            return response
        except BadInput as error:
            return _refusal(400, str(error))
        finally:
            self._uploading = False
            if folder and not taken:
                shutil.rmtree(folder, ignore_errors=True)
