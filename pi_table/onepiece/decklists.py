"""Reads a decklist as deck builders export it and as people type it.

Where a line could mean two things, it is refused with its number, and never guessed at.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from engine.onepiece.cards import LEADER, fold
from engine.onepiece.numbers import NUMBER, number_of, plain, read_number
from pi_table.errors import BadInput, quoted
from pi_table.locale import _
from pi_table.onepiece.importing import parse_json
from pi_table.onepiece.library import Library

LONGEST_LINE = 10_000
MOST_COPIES = 999
_MOST_ERRORS = 10
_COUNT_KEY = re.compile(
    r"(card_?)?(qty|quantity|count|amount|copies|cnt|n|수량|매수|장수|枚数)\.?|#", re.I
)
_NUMBER_KEY = re.compile(r"card|code|id|number|num|no", re.I)
_ASIDE_KEY = re.compile(
    r"side|maybe|img|image|url|cover|thumb|note|descr|comment|title|deck_?name", re.I
)
_SIDE_HEADING = re.compile(
    r"\W*(side ?(board|deck)?|maybe ?(board)?|considering|사이드 ?덱?)[\W\d]*", re.I
)
_MAIN_HEADING = re.compile(r"\W*(main ?(deck|board)?|deck|leader|메인 ?덱?|리더)[\W\d]*", re.I)
_MARKED = re.compile(
    r"(?<![\w.])(-?\d+) ?(?:x(?![a-z.])|\*|장|매|枚|cop(?:y|ies)\b|pcs\b|of\b)|(?<![a-z])[x*] ?(-?\d+)(?![\w.])",
    re.I,
)
_BARE = re.compile(r"(?<![\w.+$€£₩#/-])(-?\d+(?:\.\d+)?)(?![\w%/-]|\.\d)")
_INDEX = re.compile(r"^\s*(\d+[.)]\s|[-*•·]\s)")
_PICTURE = re.compile(r"https?://\S+\.(png|jpe?g|webp)\S*", re.I)
_DON = re.compile(r"\bdon\b|두웅|돈|ドン", re.I)
_NEAR_NUMBER = re.compile(
    r"\b(?:[o0]p|st|eb|prb|p)-?[\dolI]*-[\dolI]{3,}|\b(?:[o0]p|st|eb)\d\d-\d", re.I
)


class Entry(NamedTuple):
    number: str
    copies: int | None  # None where the list gives no count
    place: str


class Decklist(NamedTuple):
    leaders: dict[str, int]
    cards: dict[str, int]
    places: dict[str, str]  # where each number first stands
    set_aside: int  # cards of a sideboard


class _Unclear(Exception):
    pass


def _copies(written: object) -> int:
    digits = re.fullmatch(r"[x*]? ?(\d{1,9})([.,]0+)? ?[x장매]?", plain(str(written)).strip(), re.I)
    if not digits or int(digits[1]) > MOST_COPIES:
        raise _Unclear(_("{text} is not a number of copies.", text=quoted(str(written))))
    return int(digits[1])


def _count(text: str, leading: bool = False) -> int | None:
    """The count in the words around a card number. One marked with an x outranks a bare one."""
    found = [before or after for before, after in _MARKED.findall(text)] or _BARE.findall(text)
    if (
        len(found) > 1
        and not (leading and re.match(rf"\W*{found[0]}\b", text))
        and len(set(found)) > 1
    ):
        raise _Unclear(_("it is not clear which number is the count. Write it like 4xOP01-016."))
    return _copies(found[0]) if found else None


class _Reader:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.entries: list[Entry] = []
        self.errors: list[str] = []
        self.set_aside = 0

    def without_name(self, text: str, number: str) -> str:
        """Some names hold digits, which are no count."""
        for name in self.library.names(number):
            if re.search(r"\d", name):
                parts = map(re.escape, re.findall(r"[^\W\d_]+|\d+", plain(name)))
                text = re.sub(r"[\W_]*".join(parts), " ", text, count=1, flags=re.I)
        return text

    def cards_in(self, line: str) -> list[tuple[str, int | None]]:
        line = re.sub(r"(?i)(?<=\d) ?x(?=[a-z]{1,4}-?\d)", "x ", _PICTURE.sub(" ", line))
        matches = list(NUMBER.finditer(line))
        numbers = [number_of(match) for match in matches]
        if not matches:
            return []
        edges = [0, *(edge for match in matches for edge in match.span()), len(line)]
        gaps = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        gaps[0] = _INDEX.sub("", gaps[0])
        for at, number in enumerate(numbers):
            gaps[at : at + 2] = [self.without_name(gap, number) for gap in gaps[at : at + 2]]
        gaps = [
            re.sub(r"^-(?=\d)|(?<=\d)-$", " ", gap) if at else gap.rstrip("-")
            for at, gap in enumerate(gaps)
        ]
        if (
            len(set(numbers)) == 1
            and (copies := _count(" ; ".join(gaps), leading=True)) is not None
        ):
            if sum(_count(gap) is not None for gap in gaps) == 1 or len(numbers) == 1:
                return [(numbers[0], copies)]
        counts = [_count(gap) for gap in gaps]
        if counts[0] is not None and counts[-1] is not None:
            raise _Unclear(
                _("it is not clear which number is the count. Write it like 4xOP01-016.")
            )
        if counts[0] is None and counts[-1] is None and any(counts):
            return list(zip(numbers, self._by_nearness(gaps, counts), strict=True))
        return list(zip(numbers, counts[:-1] if counts[-1] is None else counts[1:], strict=True))

    def _by_nearness(self, gaps: list[str], counts: list[int | None]) -> list[int | None]:
        """In "A 4xB C", the counts go with the cards after them; in "A x4, B", with those before."""
        counted = [gap for gap, count in zip(gaps, counts, strict=True) if count is not None]
        if all(re.search(r"\d ?[x*] ?$|[,;|/] ?\d+ ?$", gap, re.I) for gap in counted):
            return counts[:-1]
        if all(re.match(r" ?[x*:] ?\d| ?\d+ ?[,;|/]", gap, re.I) for gap in counted):
            return counts[1:]
        raise _Unclear(_("it is not clear which number is the count. Write it like 4xOP01-016."))

    def check_other_line(self, line: str) -> None:
        """A title or a heading is passed over, but not what was meant as a card."""
        if _DON.search(line):
            return
        name = fold(re.sub(r"^\W*\d+ ?x? |\W+x?\d+\W*$", "", line, flags=re.I))
        counted = name != fold(line) and any(
            name == fold(c.name) for c in self.library.printed.values()
        )
        marked = re.match(r"\W*\d{1,2} ?x\b|\W*\d{1,2}x", line, re.I) or re.search(
            r"\sx\d$", line, re.I
        )
        if counted or marked or _NEAR_NUMBER.search(line) or re.fullmatch(r"\s*\d{1,2}\s*", line):
            raise _Unclear(_("{text} has no card number like OP01-016.", text=quoted(line.strip())))

    def line(self, line: str, place: str, copies: int | None = None) -> None:
        try:
            if len(line) > LONGEST_LINE:
                raise _Unclear(_("longer than {limit} characters.", limit=LONGEST_LINE))
            cards = self.cards_in(line)
            if not cards:
                self.check_other_line(line)
            self.entries += [Entry(n, copies if own is None else own, place) for n, own in cards]
        except _Unclear as error:
            self.refuse(place, error)

    def refuse(self, place: str, error: _Unclear) -> None:
        self.errors.append(f"{place}: {error}")
        if len(self.errors) == _MOST_ERRORS:
            raise BadInput("\n".join(self.errors))

    def row(self, line: str, delimiter: str, column: int, place: str) -> None:
        """A row under a heading that names the count's column."""
        cells = next(csv.reader([line], delimiter=delimiter))
        matches = [match for cell in cells if (match := NUMBER.search(cell))]
        if not matches or len(cells) == 1:
            return self.line(
                line
                if len(cells) == 1
                else " ".join(cells[:column] + cells[column + 1 :])
                * bool(_NEAR_NUMBER.search(line)),
                place,
            )
        try:
            written = "".join(cells[column : column + 1]).strip()
            self.entries.append(
                Entry(number_of(matches[0]), _copies(written) if written else None, place)
            )
        except _Unclear as error:
            self.refuse(place, error)
        return None

    def text(self, text: str, where: str) -> None:
        table: tuple[str, int] | None = None
        kept: int | None = None  # how many entries there were when a sideboard began
        for position, line in enumerate([*text.split("\n"), "deck"], 1):
            place = _("{file}, line {line}", file=where, line=position)
            line = unquote(line) if "://" in line else line
            if _SIDE_HEADING.fullmatch(line[:100]) and kept is None:
                kept = len(self.entries)
            elif _MAIN_HEADING.fullmatch(line[:100]) and kept is not None:
                self.set_aside += sum(entry.copies or 1 for entry in self.entries[kept:])
                self.entries, kept = self.entries[:kept], None
            if heading := _heading(line):
                table = heading
            elif (
                line := re.sub(r"(^|\s)(#(?![A-Za-z]{1,4}\d*-\d)|//).*|^\s*#.*", "", line)
            ).strip():
                if table and len(line) <= LONGEST_LINE:
                    self.row(line, *table, place)
                else:
                    self.line(line, place)

    def json(self, value: Any, place: str, copies: int | None = None) -> None:
        try:
            if isinstance(value, str):
                for line in plain(value).splitlines():
                    self.line(line, place, copies) if NUMBER.search(
                        line.replace("x", " ")
                    ) or _NEAR_NUMBER.search(line) else None
            elif isinstance(value, tuple):
                self._object(value, place, copies)
            elif isinstance(value, list):
                self._array(value, place)
        except _Unclear as error:
            self.refuse(place, error)

    def _array(self, items: list[Any], place: str) -> None:
        counts = [item for item in items if isinstance(item, int | float) or str(item).isdigit()]
        copies = _copies(counts[0]) if len(counts) == 1 and len(items) <= 3 else None
        for at, item in enumerate(items):
            self.json(item, f"{place}[{at}]", copies)

    def _object(self, pairs: tuple[tuple[str, Any], ...], place: str, copies: int | None) -> None:
        """Objects come as tuples of pairs, so that a key given twice is not lost."""
        counts = [part for key, part in pairs if _COUNT_KEY.fullmatch(key.strip())]
        own = [(k, n) for k, part in pairs if isinstance(part, str) and (n := read_number(part))]
        own = [
            (key, number)
            for key, number in own
            if _NUMBER_KEY.search(key) and "leader" not in key.lower()
        ] or own * bool(counts)
        nested = any(
            isinstance(part, list) and any(NUMBER.search(str(item)) for item in part)
            for _key, part in pairs
        )
        if own and not (nested and not counts):
            self.entries.append(Entry(own[0][1], _copies(counts[0]) if counts else copies, place))
            return
        for key, part in pairs:
            inner = f"{place}.{key[:40]}"
            if number := read_number(key):
                written = (
                    next((p for k, p in part if _COUNT_KEY.fullmatch(k)), 1)
                    if isinstance(part, tuple)
                    else part
                )
                self.entries.append(Entry(number, _copies(written), inner))
            elif not _ASIDE_KEY.search(key) and key.lower() != "name":
                self.json(
                    part,
                    inner,
                    _copies(counts[0])
                    if counts and isinstance(part, tuple) and not nested
                    else None,
                )


def _heading(line: str) -> tuple[str, int] | None:
    """The delimiter and the count's column, if the line is a table's heading."""
    for delimiter in "\t,;|" if len(line) < 1000 and not NUMBER.search(line) else "":
        cells = [cell.strip(' "') for cell in line.split(delimiter)]
        columns = [at for at, cell in enumerate(cells) if _COUNT_KEY.fullmatch(cell)]
        if len(cells) > 1 and columns:
            return delimiter, min(columns, key=lambda at: cells[at] == "#")
    return None


def _tally(entries: list[Entry], library: Library) -> Iterator[Counter[str]]:
    leaders: Counter[str] = Counter()
    cards: Counter[str] = Counter()
    for number, copies, _place in entries:
        if number in library and library.printed[number].category == LEADER:
            # A title may name the Leader that the list then gives again.
            leaders[number] = max(leaders[number], 1 if copies is None else copies)
        else:
            cards[number] += 1 if copies is None else copies
    yield from (+leaders, +cards)


def read_decklist(text: str, where: str, library: Library) -> Decklist:
    reader = _Reader(library)
    if re.match(r"""\s*(\[\s*["'\[{\]]|\{\s*["'}])""", text.lstrip("\ufeff")):
        try:
            reader.json(
                parse_json(text.lstrip("\ufeff"), where, object_pairs_hook=tuple), f"{where}: $"
            )
        except RecursionError:
            raise BadInput(
                _("{file}: this JSON is too deep or has too long a number.", file=where)
            ) from None
    else:
        reader.text(plain(text), where)
    if reader.errors:
        raise BadInput("\n".join(reader.errors))
    if not reader.entries:
        raise BadInput(_("{file}: there are no cards in it.", file=where))
    leaders, cards = _tally(reader.entries, library)
    places = {entry.number: entry.place for entry in reversed(reader.entries)}
    return Decklist(dict(leaders), dict(cards), places, reader.set_aside)
