"""The games that the kiosk offers, and the one that is on the table."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_table.kiosk.attract import Attract
from pi_table.kiosk.crashes import CrashCount
from pi_table.kiosk.evening import Pick
from pi_table.kiosk.game import Game, OpenGame
from pi_table.storage.journal import Status
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store
from pi_table.ui.menu import Choice
from pi_table.ui.screen import Navigator, Screen


class Lineup:
    """The first game is on the table while the home screen shows."""

    def __init__(
        self,
        games: Sequence[Game],
        store: Store,
        navigator: Navigator,
        open_game: Callable[[Game], OpenGame],
        home: Callable[[], Screen],
        attract: Callable[[], Attract],
    ) -> None:
        self.games = {game.name: game for game in games}
        self.first = games[0].name
        self.opened: dict[str, OpenGame] = {}
        self.crashes = CrashCount(store)
        self._store, self._navigator = store, navigator
        self._open_game, self._home, self._attract = open_game, home, attract
        self._seats_for: str | None = None
        self._on_table = Preference(store, "game", self.first)
        stored = (store.latest_of(game.name) for game in games if game.opens_on_demand)
        self._waiting = {r.game: r.seq for r in stored if r and r.status is Status.OPEN}

    def open_light_games(self) -> None:
        for game in self.games.values():
            if not game.opens_on_demand:
                self.open(game.name)

    def open(self, name: str) -> OpenGame:
        if name not in self.opened:
            self.opened[name] = self._open_game(self.games[name])
        return self.opened[name]

    def playing(self, name: str) -> int | None:
        """The number of a game's unfinished round. This does not open it."""
        return self.opened[name].playing if name in self.opened else self._waiting.get(name)

    def choice_of_games(self, screen_of: Callable[[OpenGame], Screen | None]) -> list[Choice]:
        """One for each game that has such a screen."""
        return [
            Choice(self.games[name].title(), partial(self._navigator.open, screen))
            for name, game in self.opened.items()
            if (screen := screen_of(game))
        ]

    def party_in_play(self) -> set[str]:
        return set(self.current.party_in_play)

    @property
    def on_table(self) -> str:
        name = self._on_table.get()
        return name if name in self.games else self.first

    @property
    def current(self) -> OpenGame:
        return self.open(self.on_table)

    @property
    def live_round(self) -> int | None:
        return self.current.live_round if self.on_table in self.opened else None

    def put_on(self, name: str) -> None:
        if name != self.on_table:
            self._on_table.set(name)

    def rival_in_play(self, name: str) -> str | None:
        rival = self.on_table
        return self.games[rival].title() if rival != name and self.playing(rival) else None

    def phone_pages(self) -> list[dict[str, str]]:
        return [
            {"name": game.name, "title": game.title(), "page": game.phone_page}
            for game in self.games.values()
        ]

    def start(self, players: list[str] | None) -> None:
        """Go on with an unfinished round, or else as `--players` asks."""
        if not self.playing(self.on_table) and (players or self.playing(self.first)):
            self.put_on(self.first)
        self.current.open(players)

    def go_home(self) -> None:
        self._seats_for = None
        self.put_on(self.first)
        self._navigator.start_at(self._home())

    def attract(self) -> None:
        """A round in play, or its result, stays underneath."""
        self._navigator.start_at(self._navigator.base, keep_operator=False)
        self._navigator.open(self._attract())

    def wake(self) -> None:
        self._navigator.touch()
        if self._navigator.top.passes_time:
            self._navigator.top.close()

    @property
    def is_resting(self) -> bool:
        top = self._navigator.top
        return isinstance(top, Attract) and top.is_used

    @property
    def has_a_round_waiting(self) -> bool:
        return any(map(self.playing, self.games))

    def picks(self) -> list[Pick]:
        return sorted(pick for game in self.opened.values() for pick in game.picks())

    @property
    def _orderer(self) -> Game | None:
        return next((game for game in self.games.values() if game.orders_party), None)

    def party_order(self) -> list[str]:
        return list(self.open(self._orderer.name).party_order()) if self._orderer else []

    def orderer_title(self) -> str | None:
        return self._orderer.title() if self._orderer else None

    def play_for_seats(self, name: str) -> None:
        assert self._orderer
        self._seats_for = name
        self.open(self._orderer.name).enter()

    def seats_are_for(self) -> str | None:
        return self.games[self._seats_for].title() if self._seats_for else None

    def go_on_with_seats(self) -> None:
        name = self._seats_for
        self.go_home()
        if name:
            self.open(name).enter()

    def played(self) -> None:
        self._navigator.touch()
        self.crashes.clear()

    def new_group(self) -> None:
        for name, game in self.games.items():
            if name in self.opened or self.playing(name):
                self.open(name).clear_table()
            game.forget_names(self._store)
            game.free_seats(self._store)
        self.go_home()

    def erase_history(self) -> bool:
        """Erase every round but those being played. False if the disk does not allow it."""
        self._store.settle(wait=True)
        for game in self.games.values():
            game.forget_names(self._store)  # first, so that the new file never holds them
        if not self._store.erase([seq for name in self.games if (seq := self.playing(name))]):
            return False
        for opened in self.opened.values():
            opened.forget()
        return True

    def close(self) -> None:
        for game in self.opened.values():
            game.close()
