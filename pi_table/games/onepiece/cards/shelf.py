"""The saved decks: one list to a file, in any form that `onepiece check` reads."""

import itertools
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.onepiece.decks import DECK_SIZE
from pi_table.errors import BadInput
from pi_table.games.onepiece.cards.checking import unplayable
from pi_table.games.onepiece.cards.decklists import read_decklist
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library, practice_text
from pi_table.games.onepiece.cards.starters import STARTER_DECKS
from pi_table.locale import _, language
from pi_table.storage.files import read_text, sync_folder, why_not_saved, write_whole

MOST_DECKS = 200
_MOST_NUMBERS = 2 * DECK_SIZE  # a longer list is a collection, and would be slow to check
_PLAIN_ENDINGS = (".txt", ".deck")
_ENDINGS = (*_PLAIN_ENDINGS, ".json", ".csv", ".tsv")


class Listed(NamedTuple):
    name: str  # a practice or starter deck's, a file's, or none
    leader: str
    cards: dict[str, int]


def title_of(name: str) -> str:
    if name in STARTER_DECKS:
        return _("Starter deck {name}", name=name)
    practice = (_("Practice deck: red"), _("Practice deck: blue"))
    return dict(zip(PRACTICE_DECKS, practice, strict=True)).get(name) or Path(name).stem


class Shelf:
    def __init__(self, folder: Path | None, library: Callable[[], Library]) -> None:
        self._folder, self._library = folder, library

    @property
    def saved(self) -> list[str]:
        """The files' names."""
        with suppress(OSError):
            files = self._folder.iterdir() if self._folder else ()
            lists = (f.name for f in files if f.suffix.lower() in _ENDINGS and f.name[0] != ".")
            return sorted(filter(str.isprintable, lists), key=str.casefold)
        return []

    @property
    def starters(self) -> list[str]:
        """The starter decks whose cards are imported."""
        printed = self._library().printed
        return [name for name, cards in STARTER_DECKS.items() if cards.keys() <= printed.keys()]

    @property
    def names(self) -> list[str]:
        """Of every deck that there is to choose."""
        return [*self.saved, *self.starters, *PRACTICE_DECKS]

    def parse(self, text: str, where: str) -> Listed:
        library = self._library()
        decklist = read_decklist(text, where, library)
        if not library.store.cards and not decklist.cards.keys() <= library.printed.keys():
            raise BadInput(_("This table does not know the real cards yet. Download them first."))
        if problems := unplayable(decklist, library):
            raise BadInput(problems[0])
        if len(decklist.cards) > _MOST_NUMBERS:
            count = sum(decklist.cards.values())
            raise BadInput(
                _("The deck has {count} cards, not {limit}.", count=count, limit=DECK_SIZE)
            )
        return Listed("", next(iter(decklist.leaders)), dict(decklist.cards))

    def read(self, name: str) -> Listed:
        if name in STARTER_DECKS:
            (leader, _one), *cards = STARTER_DECKS[name].items()
            return Listed(name, leader, dict(cards))
        if name in PRACTICE_DECKS:
            text = practice_text(f"{name}.txt")
        else:
            assert self._folder
            text = read_text(self._folder / name)
        return self.parse(text, name)._replace(name=name)

    def save(self, listed: Listed) -> Listed:
        """It is named after its Leader. A deck that is there already is not saved twice."""
        library, taken = self._library(), self.saved
        leader = re.sub(r"[^\w .-]", "", library.wording(listed.leader, language()).name)
        stem = f"{leader[:40].strip(' .')} {listed.leader}".strip()
        for name in (name for name in taken if name.startswith(stem)):
            with suppress(BadInput):
                if (same := self.read(name))[1:] == listed[1:]:
                    return same
        if not self._folder:
            return listed._replace(name="")
        if len(taken) >= MOST_DECKS:
            raise BadInput(
                _("{limit} decks are saved already. Remove one first.", limit=MOST_DECKS)
            )
        names = (f"{stem} ({n}).txt" if n > 1 else f"{stem}.txt" for n in itertools.count(1))
        return self.replace(listed._replace(name=next(name for name in names if name not in taken)))

    def can_replace(self, name: str) -> bool:
        """A table or a JSON file would be left with the wrong kind of content."""
        return name in self.saved and name.lower().endswith(_PLAIN_ENDINGS)

    def replace(self, listed: Listed) -> Listed:
        """Write a list under the name that it has."""
        assert self._folder
        counts = {listed.leader: 1, **dict(sorted(listed.cards.items()))}
        text = "".join(f"{count}x{number}\n" for number, count in counts.items())
        try:
            write_whole(self._folder / listed.name, text.encode())
        except OSError as error:
            raise BadInput(why_not_saved(error)) from None
        return listed

    def remove(self, name: str) -> None:
        assert self._folder
        try:
            (self._folder / name).unlink(missing_ok=True)
            sync_folder(self._folder)
        except OSError as error:
            raise BadInput(f"{name}: {error.strerror}") from None
