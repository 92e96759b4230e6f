"""Translates messages. English is the source text, and a language is its `.po` files."""

import locale
import os
import re
import string
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from pi_table.locale import catalogues
from pi_table.locale.catalogues import SOURCE_LANGUAGE
from pi_table.locale.korean import counting_word, ordinal_word, with_particle

LANGUAGES = {code: described.name for code, described in catalogues.languages().items()}
_NUMBER_WORDS = {"korean-count": counting_word, "korean-ordinal": ordinal_word}
_language = SOURCE_LANGUAGE
_borrowed = ContextVar[str | None]("borrowed language", default=None)


def first_known_language(names: Iterable[str]) -> str | None:
    """The first that has a catalogue, of names such as `ko_KR.UTF-8` or `en-GB;q=0.8`."""
    for name in names:
        regional = re.split("[.@;]", name.strip())[0].replace("-", "_")
        general = locale.normalize(regional.split("_")[0]).split("_")[0]  # Windows says "Korean"
        for code in (regional, general):
            if code in LANGUAGES:
                return code
    return None


def system_language() -> str:
    """The first of the system's languages that has a catalogue, or else English."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    preferred = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return first_known_language(preferred.split(":")) or SOURCE_LANGUAGE


def set_language(code: str) -> None:
    global _language
    _language = code


def tables_language() -> str:
    """For what is stored or shown to everybody, whoever is being answered."""
    return _language


def language() -> str:
    """The reader's."""
    return _borrowed.get() or _language


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """For one reader, and on this thread alone."""
    token = _borrowed.set(code)
    try:
        yield
    finally:
        _borrowed.reset(token)


def next_language() -> str:
    """The one after the language in use, going round."""
    codes = list(LANGUAGES)
    return codes[(codes.index(language()) + 1) % len(codes)]


@cache
def catalogue(code: str) -> dict[str, str]:
    """Every translation by its message. Of a plural, the last form is filed under the plural."""
    texts = {}
    for file in reversed(catalogues.read(code)):
        for entry in file.translated_entries():
            message = entry.msgid_plural or entry.msgid
            forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
            texts[f"{entry.msgctxt}::{message}" if entry.msgctxt else message] = forms[-1]
    return texts


class _Formatter(string.Formatter):
    """Lets a translation ask for Korean grammar: `{name:이/가}`, `{number:korean-count}`."""

    def format_field(self, value: object, format_spec: str) -> str:
        if "/" in format_spec:
            return with_particle(str(value), format_spec)
        if format_spec in _NUMBER_WORDS:
            return _NUMBER_WORDS[format_spec](value) if isinstance(value, int) else str(value)
        return format(value, format_spec)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its `{values}`.

    A word that has another meaning elsewhere names its context first: `_("card::Power")`.
    """
    context, _separator, text = message.rpartition("::")
    if text:  # gettext files a catalogue's header under the empty message
        words = catalogues.translations(language())
        text = words.pgettext(context, text) if context else words.gettext(text)
    return _Formatter().format(text, **values) if values else text


def ngettext(one: str, many: str, /, count: int, **values: object) -> str:
    """As `_`, for a message about `{count}` things. A context goes before `one`."""
    context, _separator, one = one.rpartition("::")
    words = catalogues.translations(language())
    forms = one, many, count
    text = words.npgettext(context, *forms) if context else words.ngettext(*forms)
    return _Formatter().format(text, count=count, **values)


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be translated where it is shown."""
    return message
