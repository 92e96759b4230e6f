"""The settings file. `assets/settings.toml` is its commented template."""

import difflib
import ipaddress
import re
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, fields
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from pi_table.errors import BadInput, quoted
from pi_table.locale import LANGUAGES, _
from pi_table.storage.files import read_text, write_whole
from pi_table.storage.toml_entries import Entry, entries

LOCKED = "locked"  # stands for a PIN that cannot be read; no digits match it
_MOST_MISTAKES = 20
_GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Pins:
    draw: int = 17
    lamp: int = 27
    previous: int = 22
    next: int = 23
    back: int = 24
    menu: int = 25
    seat_buttons: tuple[int, ...] = ()
    seat_lamps: tuple[int, ...] = ()


@dataclass(frozen=True)
class Settings:
    language: str = "auto"
    volume: int = 80
    rotation: int = 0
    camera: str = "auto"
    camera_rotation: int = 0
    mains_hz: int = 60
    phones: bool = True
    phone_address: str = "auto"
    phone_port: int = 8054
    operator_pin: str = field(default="", repr=False)
    pins: Pins = field(default_factory=Pins)
    sound_device: str = "auto"
    cards_english: str = f"{_GITHUB}/buhbbl/punk-records/main/english"
    cards_japanese: str = f"{_GITHUB}/buhbbl/punk-records/main/japanese"
    cards_korean: str = f"{_GITHUB}/kkamddi/one-piece-tcg-site/HEAD/src/data/cards.json"
    card_picture_sites: tuple[str, ...] = (
        "https://en.onepiece-cardgame.com",
        "https://onepiece-cardgame.kr",
    )
    music: bool = True


class _Allowed(Exception):
    """A wrong value. The message says what would do."""


Check = Callable[[Any], Any]


def _plain(value: Any) -> Any:
    """Take "80" for 80, and "KO" for "ko"."""
    if isinstance(value, str):
        value = unicodedata.normalize("NFKC", value)
        return int(value) if re.fullmatch(r"\s*[0-9]{1,9}\s*", value) else value.strip().lower()
    return value


def _one_of(*choices: object) -> Check:
    def check(value: Any) -> object:
        for choice in choices:
            if type(_plain(value)) is type(choice) and _plain(value) == _plain(choice):
                return choice
        raise _Allowed(", ".join(map(str, choices)))

    return check


def _between(low: int, high: int) -> Check:
    def check(value: Any) -> int:
        if type(_plain(value)) is not int or not low <= _plain(value) <= high:
            raise _Allowed(_("a whole number from {low} to {high}", low=low, high=high))
        return int(_plain(value))

    return check


def _switch(value: Any) -> bool:
    return str(_one_of("true", "false", "on", "off", "yes", "no")(str(value))) in "true on yes"


def _camera(value: Any) -> str:
    if isinstance(value, str) and re.fullmatch(
        r"auto|none|picamera|usb:[0-9]{1,3}", str(_plain(value))
    ):
        return str(_plain(value))
    if isinstance(value, str) and re.search(r"[/\\.]", value) and "\0" not in value:
        return value
    raise _Allowed(_("auto, none, picamera, usb:0 and so on, or a path"))


def _sound_device(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[\w-]{1,32}", value.strip()):
        raise _Allowed(_("auto, or a card's name from /proc/asound/cards"))
    return "auto" if _plain(value) == "auto" else value.strip()


def _address(value: Any) -> str:
    try:
        return "auto" if _plain(value) == "auto" else str(ipaddress.IPv4Address(str(value)))
    except ValueError:
        raise _Allowed(_("auto, or an IPv4 address")) from None


def _web_address(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(
        r"(https?://[\w.:-]+(/\S*)?)?", value.strip()
    ):
        raise _Allowed(_("an address that begins with https://, or empty quotes"))
    return value.strip()


def _web_addresses(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(_web_address, value if isinstance(value, list) else [value])))


def _pin_code(value: Any) -> str:
    digits = unicodedata.normalize("NFKC", str(value)).strip()
    if not re.fullmatch(r"([0-9]{4,8})?", digits):
        raise _Allowed(_("4 to 8 digits, or empty quotes"))
    return digits


def _pin_list(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) > 8:
        raise _Allowed(_("a list of up to 8 pins, such as [4, 5, 6]"))
    return tuple(map(_between(2, 27), value))


_TURNS = _one_of(0, 90, 180, 270)
_CHECKS: dict[str, Check] = {
    "language": _one_of("auto", *LANGUAGES),
    "volume": _between(0, 100),
    "music": _switch,
    "sound_device": _sound_device,
    "rotation": _TURNS,
    "camera": _camera,
    "camera_rotation": _TURNS,
    "mains_hz": _one_of(50, 60),
    "phones": _switch,
    "phone_address": _address,
    "phone_port": _between(0, 65535),
    "operator_pin": _pin_code,
    "cards_english": _web_address,
    "cards_japanese": _web_address,
    "cards_korean": _web_address,
    "card_picture_sites": _web_addresses,
}
_PIN_CHECKS = {f.name: _pin_list if f.default == () else _between(2, 27) for f in fields(Pins)}
_KEY = re.compile(r"^([ \t]*)(\[?[ \t]*[A-Za-z_][\w.-]*)(?=[ \t]*[=\]])", re.MULTILINE)
_BARE = re.compile(
    r"^([^#=\n]+=[ \t]*)(?!true\b|false\b)([A-Za-z][\w:.]*|0[0-9]+)(?=[ \t]*(?:#|$))", re.MULTILINE
)
_TYPOGRAPHY = str.maketrans("“”„‘’＝\u00a0\u3000", '"""\'\'=  ', "\u200b\ufeff\x1a")


def _mended(text: str) -> str:
    """Undo what editors and habits do to TOML: curly quotes, capitals and bare words."""
    text = _KEY.sub(lambda m: m[1] + m[2].lower().replace("-", "_"), text.translate(_TYPOGRAPHY))
    return _BARE.sub(r'\1"\2"', text)


class Reading(NamedTuple):
    """The settings to run on, whatever is wrong with their file."""

    settings: Settings
    mistakes: tuple[str, ...] = ()


class _Reader:
    """Takes one entry at a time, so that a mistake costs only its own line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.mistakes: list[str] = []
        self.values: dict[str, Any] = {}
        self.pins: dict[str, Any] = {}
        self.doubted: set[str | None] = set()  # what the wrong lines meant to set; None if unknown

    def refuse(self, entry: Entry, cause: str) -> None:
        place = _("{file}, line {line}", file=self.path, line=entry.line)
        self.mistakes.append(f"{place}: {cause}")
        self.doubted.add(_meant(entry.key))

    def take(self, entry: Entry) -> None:
        key, in_pins = entry.key, entry.table == "pins"
        checks, values = (_PIN_CHECKS, self.pins) if in_pins else (_CHECKS, self.values)
        if entry.error:
            self.refuse(entry, _("this is not valid TOML: {cause}.", cause=entry.error))
            self.doubted.update(
                name for name in _CHECKS if name in entry.value
            )  # lines ran together
        elif entry.table not in ("", "pins"):
            self.refuse(entry, _unknown(entry.table, ["pins"]))
        elif key not in checks:
            self.refuse(entry, _unknown(key, checks))
        elif key in values:
            self.refuse(entry, _("{key} is set twice. Keep one of its lines.", key=key))
        else:
            try:
                values[key] = checks[key](entry.value)
            except _Allowed as allowed:
                shown = "…" if key == "operator_pin" else quoted(str(entry.value))
                cause = _(
                    "{key} cannot be {value}. Allowed: {allowed}.",
                    key=key,
                    value=shown,
                    allowed=allowed,
                )
                self.refuse(entry, cause)

    def _wiring(self) -> Pins:
        """Of two lines that clash, the later gives way."""
        while clash := _clash(pins := Pins(**self.pins), self.path):
            keys, cause = clash
            self.mistakes.append(cause)
            del self.pins[next(key for key in reversed(self.pins) if key in keys)]
        return pins

    def _closed(self) -> dict[str, Any]:
        """What guards the table stays shut while a line that may be about it cannot be read."""
        doubted = self.doubted
        if None in doubted:
            doubted = doubted | ({"phones", "operator_pin"} - self.values.keys())
        closed: dict[str, Any] = {}
        if doubted & {"phones", "phone_address", "phone_port"}:
            closed["phones"] = False
        if "operator_pin" in doubted and not self.values.get("operator_pin"):
            closed["operator_pin"] = LOCKED
        if "camera" in doubted:
            closed["camera"] = "none"
        return closed

    def finish(self) -> Reading:
        settings = Settings(**self.values | self._closed(), pins=self._wiring())
        return Reading(settings, tuple(self.mistakes))


def _meant(key: str) -> str | None:
    """The setting that a wrong line was probably about."""
    if near := difflib.get_close_matches(key, [*_CHECKS, *_PIN_CHECKS], 1, cutoff=0.75):
        return near[0]
    hints = {"pins": "pins", "pin": "operator_pin", "pass": "operator_pin", "phone": "phones"}
    return next((setting for hint, setting in hints.items() if hint in key), None)


def _unknown(key: str, allowed: Collection[str]) -> str:
    cause = _(
        "there is no setting {key} here. Allowed: {allowed}.",
        key=quoted(key),
        allowed=", ".join(allowed),
    )
    if allowed is _PIN_CHECKS and key in _CHECKS:
        return cause + " " + _("Move it above [pins].")
    if near := difflib.get_close_matches(key, allowed, 1):
        return cause + " " + _("Did you mean {key}?", key=near[0])
    return cause


def _clash(pins: Pins, path: Path) -> tuple[set[str], str] | None:
    """Two keys that cannot both hold, and why."""
    users: dict[int, str] = {}
    for key, value in vars(pins).items():
        for pin in value if isinstance(value, tuple) else [value]:
            if pin in users:
                return {users[pin], key}, _(
                    "{file}: pin {pin} is given to both {one} and {other}.",
                    file=path,
                    pin=pin,
                    one=users[pin],
                    other=key,
                )
            users[pin] = key
    if len(pins.seat_lamps) not in (0, len(pins.seat_buttons)):
        cause = _("{file}: seat_lamps needs one pin for each of seat_buttons.", file=path)
        return {"seat_lamps"}, cause
    return None


def _parse(text: str, path: Path) -> Reading:
    reader = _Reader(path)
    for entry in entries(text):
        reader.take(entry)
        if len(reader.mistakes) == _MOST_MISTAKES:
            reader.doubted |= {"phones", "operator_pin"}  # the rest goes unread
            break
    return reader.finish()


def _faultless(reading: Reading) -> Settings:
    if reading.mistakes:
        raise BadInput(reading.mistakes[0])
    return reading.settings


def template() -> str:
    return resources.files("pi_table").joinpath("assets/settings.toml").read_text("utf-8")


def read_settings(path: Path, *, required: bool = False) -> Reading:
    """The right lines hold. A wrong one leaves its default, unless that would open something."""
    with suppress(OSError):
        if not required and not path.exists():
            return Reading(Settings())
    try:
        return _parse(_mended(read_text(path)), path)
    except BadInput as error:
        return Reading(Settings(phones=False, operator_pin=LOCKED), (str(error),))


def despite_a_mistake(settings: Settings) -> str:
    """What people should know of settings that come from a wrong file."""
    parts = [_("The lines that are right hold.")]
    if settings.operator_pin == LOCKED:
        parts.append(_("The operator menu is locked until the file is mended."))
    if not settings.phones:
        parts.append(_("Phones cannot join."))
    return " ".join(parts)


def load_settings(path: Path, *, required: bool = False) -> Settings:
    """Refuses a file that has a mistake."""
    return _faultless(read_settings(path, required=required))


def save_settings(path: Path, **changes: object) -> None:
    """Change some keys, and keep the rest of the file as it is. A wrong file is left alone."""
    import tomlkit

    text = _mended(read_text(path)) if path.exists() else template()
    _faultless(_parse(text, path))
    document = tomlkit.parse(text)
    document.update(changes)
    _faultless(_parse(text := tomlkit.dumps(document), path))
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
