"""How the next game is to be played, by whom, and with what. It is remembered for next time."""

from collections.abc import Callable
from typing import Any

from engine.onepiece.decks import Deck
from pi_table.errors import BadInput
from pi_table.games.onepiece.cards.checking import check
from pi_table.games.onepiece.cards.collection import Collection
from pi_table.games.onepiece.cards.decklists import Decklist
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library
from pi_table.games.onepiece.cards.shelf import Listed
from pi_table.games.onepiece.table import series
from pi_table.games.onepiece.table.lobby_choices import LobbyChoices
from pi_table.games.onepiece.table.match import Match, Mode, Setup
from pi_table.games.onepiece.table.moves import Begin
from pi_table.games.onepiece.table.seats import Seats
from pi_table.games.onepiece.table.table import OnePieceTable
from pi_table.locale import _, in_language, tables_language
from pi_table.names import clean_name, default_players, same_name
from pi_table.storage.store import Store

MINUTES = (0, 30, 35, 45, 60, 15)
OPPONENTS = (Mode.REAL, Mode.REAL_AND_BOT, Mode.REAL_AND_PHONE)


def _playable(listed: Listed, library: Library, is_virtual: bool) -> Deck:
    """A real deck needs only its Leader. A virtual one must be legal."""
    if listed.leader not in library:
        raise BadInput(_("{number} is not among the imported cards.", number=listed.leader))
    if not is_virtual:
        return Deck(library[listed.leader])
    places = dict.fromkeys(listed.cards, listed.name)
    checked = check(Decklist({listed.leader: 1}, listed.cards, places, 0), library)
    if checked.deck is None:
        raise BadInput(" ".join(checked.problems[:3]))
    return checked.deck


class Lobby:
    def __init__(self, store: Store, table: OnePieceTable, collection: Collection) -> None:
        self.seats, self.collection = Seats(store), collection
        self._chosen, self._table = LobbyChoices(store), table
        self.choosing: set[int] = set()  # the seats whose phones are in the middle of a deck

    @property
    def choices(self) -> dict[str, Any]:
        return dict(self._chosen.get())

    @property
    def mode(self) -> Mode:
        return Mode(self.choices.get("mode", Mode.PHONES))

    def set_mode(self, mode: Mode) -> None:
        self._chosen.change(mode=mode.value)

    @property
    def minutes(self) -> int:
        return int(self.choices.get("minutes", 0))

    def switch_timer(self) -> None:
        self._chosen.change(minutes=MINUTES[(MINUTES.index(self.minutes) + 1) % len(MINUTES)])

    @property
    def open_hand(self) -> bool:
        """Unless it was asked for, a hand is not shown while a phone has its seat."""
        return self.mode is Mode.BOT and not self.choices.get("on_phone", self.seats.is_taken(0))

    @property
    def best_of_three(self) -> bool:
        return self.choices.get("series after") is not None

    def switch_series(self) -> None:
        """Switching it on starts from no score."""
        after = None if self.best_of_three else self._table.revision.round
        self._chosen.change(**{"series after": after})

    @property
    def last_of_series(self) -> Match | None:
        """The game whose series the next one goes on with."""
        last = self._table.shown
        if not (last and self.best_of_three and last.seq > self.choices["series after"]):
            return None
        same = (last.setup.mode, last.setup.players) == (self.mode, self.players)
        return last if same and series.goes_on(last) else None

    def set_open_hand(self, wanted: bool) -> None:
        self._chosen.change(on_phone=not wanted)

    def _name(self, seat: int) -> str:
        return str(self.choices.get(f"name {seat}") or default_players(2)[seat])

    @property
    def players(self) -> tuple[str, ...]:
        with in_language(tables_language()):
            first, second = self._name(0), self._name(1) if 1 in self.mode.people else _("Bot")
        return first, f"{second} (2)" if same_name(first, second) else second

    def is_free(self, name: str) -> bool:
        return not any(same_name(name, seated) for seated in self.players)

    def rename(self, seat: int, text: str) -> None:
        self._chosen.change(**{f"name {seat}": clean_name(text, [self.players[1 - seat]])})

    def forget_names(self) -> None:
        self._chosen.forget_names()

    def is_virtual(self, seat: int) -> bool:
        return self.mode is not Mode.SCORE and seat not in self.mode.real_seats

    def switch_opponent(self) -> None:
        """What the first seat's real cards play against."""
        self.set_mode(OPPONENTS[(OPPONENTS.index(self.mode) + 1) % len(OPPONENTS)])

    def _deck_key(self, seat: int) -> str:
        return f"{'deck' if self.is_virtual(seat) else 'real deck'} {seat}"

    def deck(self, seat: int) -> Listed | None:
        if kept := self.choices.get(self._deck_key(seat)):
            return Listed(*kept)
        if not self.is_virtual(seat):
            return None
        starters = self.collection.shelf.starters
        return self.collection.shelf.read((starters if len(starters) > 1 else PRACTICE_DECKS)[seat])

    def _playable(self, seat: int, listed: Listed) -> Deck:
        return _playable(listed, self.collection.library, self.is_virtual(seat))

    def choose_deck(self, seat: int, listed: Listed) -> None:
        self._playable(seat, listed)
        self._chosen.change(**{self._deck_key(seat): list(listed)})

    def deck_was_saved(self, listed: Listed) -> None:
        """A seat that has the deck of this name gets its new list."""
        keys = (f"{kind} {seat}" for kind in ("deck", "real deck") for seat in (0, 1))
        kept = {key: Listed(*self.choices[key]) for key in keys if self.choices.get(key)}
        if same := [key for key, deck in kept.items() if deck.name and deck.name == listed.name]:
            self._chosen.change(**{key: list(listed) for key in same})

    def pasting(self, seat: int, text: str) -> Callable[[], Listed]:
        """The slow part of `paste_deck`, which any thread may do."""
        shelf, library = self.collection.shelf, self.collection.library
        is_virtual = self.is_virtual(seat)

        def read_and_save() -> Listed:
            listed = shelf.parse(text, _("The pasted list"))
            _playable(listed, library, is_virtual)
            return shelf.save(listed) if listed.cards else listed

        return read_and_save

    def paste_deck(self, seat: int, text: str) -> None:
        """It joins the saved decks."""
        self.choose_deck(seat, self.pasting(seat, text)())

    @property
    def lacking(self) -> str:
        """What must happen before the game can start."""
        for seat, name in enumerate(self.players):
            if seat in self.mode.real_seats and not self.deck(seat):
                return _("{name}: choose your Leader.", name=name)
            needs_phone = self.is_virtual(seat) and seat in self.mode.people and not self.open_hand
            if needs_phone and not self.seats.is_taken(seat):
                return _("{name}: scan your code.", name=name)
        return ""

    @property
    def waiting(self) -> str:
        """Who is not ready, though the game could start."""
        seats = [s for s in self.mode.people if s in self.choosing and self.seats.is_taken(s)]
        return _("{name} is still choosing a deck.", name=self.players[seats[0]]) if seats else ""

    def start(self) -> None:
        if self.lacking or self.waiting:
            raise BadInput(self.lacking or self.waiting)
        self.collection.refresh()
        chosen = [] if self.mode is Mode.SCORE else [self.deck(seat) for seat in (0, 1)]
        listed = [deck for deck in chosen if deck]
        decks = [self._playable(seat, deck) for seat, deck in enumerate(listed)]
        known = tuple(tuple(listed[s].cards) if s in self.mode.real_seats else () for s in (0, 1))
        last = self.last_of_series
        won = (series.winners(last) if last else ()) if self.best_of_three else None
        setup = Setup(self.mode, self.players, self.open_hand, self.minutes, known, won)
        begin = Begin(setup, decks, series.loser(last) if last else None)
        self._table.submit(begin, answering=self._table.revision)
