"""What a game of flips draws. The screens around it are shared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from pi_table.flipping.round import Options, Round
from pi_table.flipping.table import FlipTable
from pi_table.kiosk.evening import Pick
from pi_table.ui.painter import Box, Painter, Point
from pi_table.ui.screen import Navigator, Screen
from pi_table.ui.theme import HEIGHT, MIDDLE

CORNER = 222
# A title, a line, and panels: each has cards, a heading and a text.
RulesPage = tuple[str, str, list[tuple[str, str, str]]]


@dataclass(frozen=True)
class Moment(Generic[Round]):
    """One frame of a round in play."""

    shown: Round
    age: float  # seconds since the last flip, or since the round began; infinite at rest
    before: Round | None = None  # the round as it was before the last flip
    lifted: float | None = None  # a clock that runs while the next card is being saved
    note: str = ""  # to show in place of what the last flip did
    peel: float | None = None  # from 0 to 1, while the next card is peeled and not yet drawn


class Look(ABC, Generic[Round]):
    """The top left corner, up to `CORNER`, and the top line are the shared screen's."""

    call_boxes: Sequence[Box] = ()  # a tap on one makes that call
    deck_box: Box  # a tap here draws
    deck_at: Point = MIDDLE, HEIGHT / 2  # where a card that is peeled in close-up comes from
    preview_box: Box  # with real cards, the camera's picture goes here

    def __init__(self, table: FlipTable[Round], picks: Callable[[], list[Pick]]) -> None:
        """`picks` gives the group's, in every game."""
        self.table, self.picks = table, picks

    @abstractmethod
    def seconds(self, shown: Round) -> float:
        """How long the last flip's animation lasts, or the opening's."""

    @abstractmethod
    def draw_play(self, p: Painter, moment: Moment[Round]) -> None: ...

    @abstractmethod
    def finale(self, shown: Round) -> Callable[[Painter, float], None]:
        """What draws the result, given the seconds since it came up."""

    @abstractmethod
    def rules_pages(self, terms: Options) -> list[RulesPage]:
        """Under the terms of the round in play, or else of the next."""

    def risk_label(self, shown: Round) -> str:
        """What the round's `risk` is the chance of."""
        return ""

    def risk_is_welcome(self, shown: Round) -> bool:
        """Whether the player in turn hopes for it."""
        return False

    def fills_the_screen(self, shown: Round) -> bool:
        """Whether the last flip's animation takes over once its card has turned."""
        return False

    def history_panel(self, rounds: Sequence[Round]) -> Callable[[Painter], None] | None:
        """What draws the left side of the history."""
        return None

    def attract_screen(self, navigator: Navigator) -> Screen | None:
        return None

    def chances(self, shown: Round) -> list[float] | None:
        """By seat, if the game has odds and they are known."""
        return None

    def work(self, shown: Round) -> bool:
        """Do a slice of a long job. True while there is more."""
        return False
