"""What the kiosk lends to a game when it opens it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.evening import Pick
from pi_table.kiosk.guests import Guests
from pi_table.kiosk.mute import Mute
from pi_table.kiosk.operator.pin import PinGuard
from pi_table.kiosk.party import Party
from pi_table.kiosk.table_camera import TableCamera
from pi_table.phone.links import Links
from pi_table.storage.store import Store
from pi_table.ui.screen import Navigator
from pi_table.voice.speaker import Speaker


class Stage(Protocol):
    """Which game is on the table. One game is, at any time."""

    @property
    def on_table(self) -> str: ...

    @property
    def live_round(self) -> int | None:
        """The number of the party's round that the kiosk shows in play."""

    def put_on(self, name: str) -> None: ...

    def go_home(self) -> None: ...

    def played(self) -> None:
        """A round has moved on, so the table is neither idle nor stuck on a fault."""

    def wake(self) -> None:
        """End the attract mode."""

    @property
    def is_resting(self) -> bool:
        """The attract mode waits to be told whether the last group is still here."""

    def picks(self) -> list[Pick]:
        """This group's, in every game, oldest first."""

    def party_order(self) -> list[str]:
        """The whole party, best first, if a game has just ranked them."""

    def orderer_title(self) -> str | None:
        """Of the game that ranks a party."""

    def play_for_seats(self, name: str) -> None:
        """Rank the party, to choose who plays this game."""

    def seats_are_for(self) -> str | None:
        """The title of the game that waits for that."""

    def go_on_with_seats(self) -> None: ...

    def rival_in_play(self, name: str) -> str | None:
        """The title of another game than this, if one is being played on the table."""

    def phone_pages(self) -> list[dict[str, str]]:
        """Each game's `name`, `title` and `page`, for links between the pages."""


@dataclass(frozen=True)
class Services:
    """A game keeps the ones that it needs. Its screens get the game, and never these."""

    navigator: Navigator
    stage: Stage
    journal: Store
    party: Party
    guests: Guests
    speaker: Speaker
    mute: Mute
    camera: TableCamera
    links: Links
    configuration: Configuration
    pin: PinGuard
    data_dir: Path | None
    wake: Callable[[], None]  # from any thread: there is something new to draw
