"""What passes between the web server's thread and the kiosk's loop."""

from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pi_table.errors import BadInput
from pi_table.locale import LANGUAGES, _, language, next_language

HOST_ACTIONS = (
    "start",
    "seats",
    "stake",
    "settings",
    "rename",
    "remove",
    "correct",
    "enter",
    "no_card",
    "download",
    "add",
    "flip",
    "virtual",
    "take_back",
)
GUEST_ACTIONS = ("join", "leave", "draw", "call")
Value = TypeVar("Value")
Body = dict[str, Any]


class Stale(Exception):
    """The request answers a state of the table that has passed."""


class NeedsConfirming(Exception):
    """The phone is to ask this, and to send the request again with `confirmed`."""

    def __init__(self, question: str, if_not: str = "") -> None:
        super().__init__(question)
        self.if_not = if_not  # what to tell somebody who says no


class NeedsTime(Exception):
    """The request is to come again once this has been worked out, off the loop."""

    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work


def confirm_first(body: Body, question: str, if_not: str = "") -> None:
    if body.get("confirmed") is not True:
        raise NeedsConfirming(question, if_not)


def language_view() -> Body:
    """A page's language, and the one that its switch offers."""
    following = next_language()
    return {
        "language": language(),
        "next_language": {"code": following, "name": LANGUAGES[following]},
    }


def field_of(body: Body, key: str, kind: type[Value]) -> Value:
    value = body.get(key)
    if type(value) is not kind:
        raise BadInput(_("The request lacks a proper {key}.", key=key))
    return value


@dataclass(frozen=True)
class Request:
    """`reply` takes an HTTP status and a JSON object, and may be called from any thread."""

    phone: str
    action: str
    body: dict[str, Any]
    reply: Callable[[int, dict[str, Any]], None]
    game: str = ""  # the address names none for the first game
    upload: Path | None = None  # a folder with the files that came with it
    worked_out: Future[Any] | None = None

    def off_the_loop(self, work: Callable[[], Value]) -> Value:
        """What `work` gives on another thread. Change nothing before calling this."""
        if self.worked_out is None:
            raise NeedsTime(partial(copy_context().run, work))  # in the phone's language
        result: Value = self.worked_out.result()
        return result


@dataclass(frozen=True)
class BrowserLanguage:
    """A guest's page has connected. That is no sign that anybody is at the table."""

    phone: str
    code: str


@dataclass(frozen=True)
class ReportRequest:
    """The host wants the problem report. The answer is what packs it, as a ZIP file."""

    packer: Future[Callable[[], bytes]] = field(default_factory=Future)


@dataclass(frozen=True)
class Page:
    """A game's own page. A phone is sent `public`, overlaid with what is there for it alone."""

    words: dict[str, str]
    public: dict[str, Any]
    by_phone: dict[str, dict[str, Any]]
    for_host: dict[str, Any]
    pictures: Mapping[str, Path]
    translated: Mapping[str, "Page"] = field(default_factory=dict)  # by a guest's phone


class GamePhones(Protocol):
    def state(self) -> Hashable:
        """Changes whenever the page would."""

    def page(self) -> Page | None: ...

    def carry_out(self, request: Request) -> None:
        """It raises BadInput, Stale, NeedsConfirming or NeedsTime for what it cannot do."""


@dataclass(frozen=True)
class Board:
    """All that the server knows. It is replaced whole, and never changed.

    `public`, `for_host`, `names` and `words` serve the addresses that name no game.
    """

    guest_token: str
    host_token: str
    public: dict[str, Any] = field(default_factory=dict)
    for_host: dict[str, Any] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # by phone
    words: dict[str, str] = field(default_factory=dict)
    pages: dict[str, Page | None] = field(default_factory=dict)  # by game; None until first opened
    uploads: Path | None = None
    translated: Mapping[str, Page] = field(default_factory=dict)  # the first game's
