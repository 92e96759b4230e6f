"""What a game is to the kiosk and to the commands. Listing one loads no screen."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pi_table.commands import Commands
from pi_table.hardware.camera_protocol import CameraTask
from pi_table.kiosk.evening import Pick
from pi_table.phone.messages import GamePhones
from pi_table.storage.journal import Record
from pi_table.storage.store import Store

if TYPE_CHECKING:
    from pi_table.kiosk.services import Services
    from pi_table.ui.menu import Choice
    from pi_table.ui.painter import Painter, Point
    from pi_table.ui.screen import Screen


class HistoryRow(NamedTuple):
    """A stored round, in each form that `pi-table history` prints."""

    keys: dict[str, object]
    cells: list[object]  # under the game's `history_heading`
    line: str


class OpenGame(ABC):
    """A game whose table is set up in a running kiosk."""

    phones: GamePhones

    @property
    @abstractmethod
    def latest(self) -> int | None:
        """The number of its latest round."""

    @property
    @abstractmethod
    def playing(self) -> int | None:
        """The number of its unfinished round."""

    @property
    def live_round(self) -> int | None:
        """That number, while the kiosk shows the round and the party's phones are to follow it."""
        return None

    @property
    def party_in_play(self) -> Collection[str]:
        """Those of the party who sit in its unfinished round."""
        return ()

    @abstractmethod
    def enter(self) -> None:
        """It was chosen on the home screen."""

    @abstractmethod
    def show(self, *, fresh: bool) -> None:
        """Go to the screen that fits its latest round. `fresh` is false after a restart."""

    def open(self, players: list[str] | None) -> None:
        """The kiosk starts with this game on the table, and perhaps with `--players`."""
        self.show(fresh=False)

    def demonstrate(self) -> None:
        """The camera is about to play its `demo_film`."""
        self.enter()

    @abstractmethod
    def set_aside(self) -> None:
        """Its latest round keeps failing, and must not be shown again."""

    @abstractmethod
    def forget(self) -> None:
        """The history has been erased."""

    def clear_table(self) -> None:
        """A new group has come. Nothing of the last one's may be left in sight."""
        self.set_aside()

    def picks(self) -> list[Pick]:
        """Of this group."""
        return []

    def party_order(self) -> Sequence[str]:
        """The whole party, best first, if its latest round ranked them."""
        return ()

    def goal(self) -> str:
        """Of the round that choosing it would lead to, if its tagline does not say it."""
        return ""

    def mode_choice(self) -> "Choice | None":
        """For the home screen: it names the mode as its detail, and switches to the next."""
        return None

    def more_mode_choices(self) -> "list[Choice]":
        return []

    def rules_screen(self) -> "Screen | None":
        return None

    def history_screen(self) -> "Screen | None":
        return None

    def whole_history_screen(self) -> "Screen | None":
        """For the operator: earlier groups too."""
        return None

    def attract_screen(self) -> "Screen | None":
        """What passes the time when nobody plays."""
        return None

    def operator_choices(self) -> "list[Choice]":
        return []

    @property
    def uses_camera(self) -> bool:
        return False

    def camera_task(self, common: CameraTask) -> CameraTask:
        """Add what it wants of the camera."""
        return common

    def take(self, given: object) -> None:
        """An input that the loop does not know, such as a card from the camera."""

    def tend(self) -> None:
        """Called often, whichever game is on the table."""

    def work(self) -> bool:
        """Do a slice of a long job. True while there is more."""
        return False

    @property
    def tension(self) -> float | None:
        """From 0 to 1 while a round of its own shows, and is to have music."""
        return None

    def likely_phrases(self) -> list[str]:
        return []

    def close(self) -> None:
        pass


class Game(ABC):
    """An entry of `pi_table.games`. It is cheap to import; `open` loads the rest."""

    name: str  # in the journal, in `--game`, and in the phones' addresses
    phone_page: str
    party_seats = 0  # how many of the party it seats; none, if it has seats of its own
    orders_party = False
    opens_on_demand = False  # it is slow to load, so that waits until somebody wants it
    demo_film = ""  # "module:function", which takes the data folder and gives frames

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def tagline(self) -> str:
        """What it is for, on the home screen."""

    @abstractmethod
    def draw_cover(self, p: "Painter", at: "Point") -> None:
        """Its picture on the home screen, about 260 by 170."""

    @abstractmethod
    def open(self, services: "Services") -> OpenGame: ...

    @abstractmethod
    def history_heading(self) -> str:
        """The columns of its spreadsheet, as words with spaces between."""

    @abstractmethod
    def history(self, record: Record) -> HistoryRow: ...

    def add_commands(self, commands: Commands) -> None:
        pass

    def forget_names(self, store: Store) -> None:
        """Drop the names that it remembers besides the party's. It may not be open."""

    def free_seats(self, store: Store) -> None:
        """Other people have come. It may not be open."""
