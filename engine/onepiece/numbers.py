"""Card numbers, as databases, file names and people write them."""

import re
import unicodedata

# A set code, with or without its hyphen; then an alternate-art or reprint suffix.
NUMBER = re.compile(
    r"""(?<![A-Za-z])
    (?: (?P<set>OP|ST|EB|PRB) [- ]? (?P<series>\d\d) (?:\ ?-\ ?|[_ ])? (?P<index>\d{3})
      | (?P<short>(?!X)[A-Z]{2,4}) (?P<short_series>\d\d?) - (?P<short_index>\d{1,3})
      | (?P<promo>P) [-_]? (?P<promo_index>\d{3}) )
    (?!\d) (?P<suffix> [_-]?[PRV]\d\d?(?![\d-]) | _[A-Z0-9]{1,8}(?![\d-]) | -(?:ALT|AA|SP)\b )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_DASHES = str.maketrans("‐‑‒–—−ー×✕", "-------xx", "\u200b\u200c\u200d\u2060\ufeff\u00ad")


def plain(text: str) -> str:
    """Without full-width letters, typographic dashes and invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def number_of(match: re.Match[str]) -> str:
    if match["promo"]:
        return f"P-{match['promo_index']}"
    series, index = (match[part] or match[f"short_{part}"] for part in ("series", "index"))
    return f"{(match['set'] or match['short']).upper()}{series:0>2}-{index:0>3}"


def read_number(text: str) -> str | None:
    """The card number, if the text is one.

    >>> read_number("op01-016_p1"), read_number("p-001"), read_number("Nami")
    ('OP01-016', 'P-001', None)
    """
    match = NUMBER.fullmatch(plain(text).strip())
    return number_of(match) if match else None
