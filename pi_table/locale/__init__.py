"""The product's two languages. English is the source text; `ko*.po` hold the Korean."""

import locale
import os
import string
from functools import cache
from importlib import resources

from pi_table.locale.korean import with_particle

LANGUAGES = {"en": "English", "ko": "한국어"}
_language = "en"


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    preferred = os.environ.get("LANGUAGE") or name
    return "ko" if preferred.lower().startswith("ko") and not preferred.startswith("kok") else "en"


def set_language(code: str) -> None:
    global _language
    _language = code


def language() -> str:
    return _language


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    import polib

    files = [f for f in resources.files(__name__).iterdir() if f.name.endswith(".po")]
    texts = [file.read_text("utf-8") for file in files if file.name.startswith(code)]
    return {entry.msgid: entry.msgstr for text in texts for entry in polib.pofile(text)}


class _Formatter(string.Formatter):
    """Lets a translation ask for the particle that fits a value: `{name:이/가}`."""

    def format_field(self, value: object, format_spec: str) -> str:
        if "/" in format_spec:
            return with_particle(str(value), format_spec)
        return format(value, format_spec)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its `{values}`.

    A word that has another meaning elsewhere names its own first: `_("card::Power")`.
    """
    text = catalogue(_language).get(message) or message.rpartition("::")[2]
    return _Formatter().format(text, **values) if values else text


def ngettext(one: str, many: str, /, count: int, **values: object) -> str:
    """As `_`, for a message about `{count}` things. Korean has one form, filed under `many`."""
    message = one if count == 1 and _language == "en" else many
    return _(message, count=count, **values)


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be translated where it is shown."""
    return message
