"""The card database in the data directory, with the practice cards that are always there."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.onepiece.cards import CATEGORIES, Card, Printed
from engine.onepiece.text.compiler import compile_card
from pi_table.errors import BadInput
from pi_table.games.onepiece.cards.doubts import Doubt, say_doubt, say_known_fault, with_stand_ins
from pi_table.games.onepiece.cards.errata import FILE_NAME, Errata, read_errata
from pi_table.games.onepiece.cards.formats import read_print
from pi_table.games.onepiece.cards.known_faults import fingerprint, known_faults
from pi_table.games.onepiece.cards.vocabulary import Vocabulary, vocabulary
from pi_table.locale import _
from pi_table.storage.files import write_whole

FORMAT = 1
PRACTICE_DECKS = ("practice-red", "practice-blue")
_BLANK = vars(Printed("", "", ""))
T = TypeVar("T")


class Wording(NamedTuple):
    name: str
    text: str = ""
    trigger: str = ""


@dataclass
class Store:
    cards: dict[str, Printed] = field(default_factory=dict)
    overlays: dict[str, dict[str, Wording]] = field(default_factory=dict)  # by language
    types: dict[str, dict[str, str]] = field(default_factory=dict)  # by language, then in English
    doubts: dict[str, list[Doubt]] = field(default_factory=dict)


def folder(data_dir: Path) -> Path:
    return data_dir / "onepiece"


def checked(value: Any, like: object) -> Any:
    """A stored value, which must be of the same type as `like`."""
    if isinstance(like, tuple) and isinstance(value, list):
        return tuple(checked(item, "") for item in value)
    if type(value) is not type(like):
        raise TypeError(value)
    return value


def printed_from(record: dict[str, Any]) -> Printed:
    card = Printed(**{key: checked(record[key], like) for key, like in _BLANK.items()})
    if card.category not in CATEGORIES:
        raise ValueError(card.category)
    return card


def read_stored(path: Path, newest: int, unpack: Callable[[Any], T]) -> T | None:
    """What a JSON file of the card database holds, or None if there is no such file."""
    try:
        stored = json.loads(path.read_bytes())
        if checked(stored["format"], newest) > newest:
            raise BadInput(
                _("{file}: a newer pi-table wrote this card database. Update pi-table.", file=path)
            )
        return unpack(stored)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput(
            _("{file}: the card database is damaged. Move it away, and import again.", file=path)
        ) from None


def _store(stored: Any) -> Store:
    cards = {card.number: card for card in map(printed_from, stored["cards"])}
    overlays = {
        code: {number: Wording(*checked(parts, ())) for number, parts in wordings.items()}
        for code, wordings in stored["overlays"].items()
    }
    types = {
        code: {word: checked(own, "") for word, own in names.items()}
        for code, names in stored.get("types", {}).items()
    }
    doubts = {
        number: [Doubt(*checked(parts, ())) for parts in found]
        for number, found in stored.get("doubts", {}).items()
    }
    return Store(cards, overlays, types, doubts)


def read_store(data_dir: Path) -> Store:
    return read_stored(folder(data_dir) / "cards.json", FORMAT, _store) or Store()


def write_store(data_dir: Path, store: Store) -> None:
    cards = [asdict(card) for _number, card in sorted(store.cards.items())]
    stored = {**vars(store), "format": FORMAT, "cards": cards}
    text = json.dumps(stored, ensure_ascii=False, sort_keys=True)
    write_whole(folder(data_dir) / "cards.json", text.encode())


def practice_text(name: str) -> str:
    return (resources.files(__package__) / "practice" / name).read_text("utf-8")


@cache
def practice() -> Store:
    store = Store()
    for name in ("cards.json", "korean.json"):
        for one in (read_print(record, "en") for record in json.loads(practice_text(name))):
            if one.card:
                store.cards[one.number] = one.card
            else:
                wording = Wording(one.name, one.text, one.trigger)
                store.overlays.setdefault(one.locale, {})[one.number] = wording
    return store


class Library(Mapping[str, Card]):
    """Cards by number. Text is compiled when a card is first asked for, and never stored so."""

    def __init__(
        self, store: Store | None = None, pictures: Path | None = None, errata: Errata | None = None
    ) -> None:
        self.store = store or Store()
        self.printed = practice().cards | self.store.cards
        self.pictures = pictures
        self._compiled: dict[str, Card] = {}
        self._vocabularies: dict[str, Vocabulary] = {}
        self._doubts: dict[str, list[Doubt]] = {}
        errata = errata or {}
        self._faulty = {
            number
            for number, faulty in known_faults().items()
            if number in self.printed and number not in errata
            if fingerprint(self.printed[number]) == faulty
        }
        for number in (self.store.doubts.keys() | errata.keys()) & self.printed.keys():
            corrections, doubts = errata.get(number, {}), self.store.doubts.get(number, [])
            self._doubts[number] = [doubt for doubt in doubts if doubt.field not in corrections]
            card = with_stand_ins(self.printed[number], self._doubts[number])
            self.printed[number] = replace(card, **corrections)

    def __getitem__(self, number: str) -> Card:
        if number not in self._compiled:
            self._compiled[number] = compile_card(self.printed[number])
        return self._compiled[number]

    def __contains__(self, number: object) -> bool:
        return number in self.printed

    def __iter__(self) -> Iterator[str]:
        return iter(self.printed)

    def __len__(self) -> int:
        return len(self.printed)

    @property
    def imported(self) -> list[str]:
        """The imported numbers, or those of the practice cards while there are none."""
        return sorted(self.store.cards or self.printed)

    def overlay(self, number: str, language: str) -> Wording:
        """What was imported for a card in a language other than English. It may be nothing."""
        found = (s.overlays.get(language, {}).get(number) for s in (self.store, practice()))
        return next(filter(None, found), Wording(""))

    def wording(self, number: str, language: str) -> Wording:
        """A card's name and text in a language, each in English where there is no other."""
        card, own = self.printed[number], self.overlay(number, language)
        return Wording(own.name or card.name, own.text or card.text, own.trigger or card.trigger)

    def vocabulary(self, language: str) -> Vocabulary:
        if language not in self._vocabularies:
            own = self.store.overlays.get(language, {})
            cards = (
                (self.printed[number], words.name, f"{words.text} {words.trigger}")
                for number, words in sorted(own.items())
                if number in self.printed
            )
            self._vocabularies[language] = vocabulary(cards, self.store.types.get(language, {}))
        return self._vocabularies[language]

    def names(self, number: str) -> list[str]:
        """What the card is called in every language."""
        languages = ("en", *self.store.overlays, *practice().overlays)
        return [self.wording(number, code).name for code in languages] if number in self else []

    def doubts(self, number: str) -> list[str]:
        """Where the card lists disagree or are known to be wrong, and no erratum has settled it."""
        found = [say_doubt(number, doubt) for doubt in self._doubts.get(number, [])]
        return found or ([say_known_fault(number)] if number in self._faulty else [])

    def pictures_of(self, number: str) -> list[Path]:
        """The imported pictures of every print of a card, the plain one first."""
        return sorted(self.pictures.glob(f"{number}[._]*")) if self.pictures else []


def errata_of(data_dir: Path) -> Errata:
    path = folder(data_dir) / FILE_NAME
    return read_errata(path) if os.path.lexists(path) else {}


def open_library(data_dir: Path) -> Library:
    return Library(read_store(data_dir), folder(data_dir) / "pictures", errata_of(data_dir))
