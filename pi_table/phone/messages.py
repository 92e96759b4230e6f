"""What passes between the web server's thread and the kiosk's loop."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

HOST_ACTIONS = ("start", "seats", "stake", "settings", "rename", "remove", "correct", "enter")
GUEST_ACTIONS = ("join", "leave", "draw")


@dataclass(frozen=True)
class Request:
    """`reply` takes an HTTP status and a JSON object, and may be called from any thread."""

    phone: str
    action: str
    body: dict[str, Any]
    reply: Callable[[int, dict[str, Any]], None]


@dataclass(frozen=True)
class Board:
    """All that the server knows. It is replaced whole, and never changed."""

    guest_token: str
    host_token: str
    public: dict[str, Any] = field(default_factory=dict)
    for_host: dict[str, Any] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # by phone
    words: dict[str, str] = field(default_factory=dict)
