"""What a game of flips gives, besides its round and its look. A module can serve as each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from engine.deck.cards import Card
from pi_table.flipping.house_rules import Changes, HouseRuleBook
from pi_table.flipping.moves import Change
from pi_table.flipping.round import AnyRound, Options
from pi_table.kiosk.game import HistoryRow


class Words(Protocol):
    """For people to read."""

    def title(self) -> str: ...

    def goal(self, terms: Options) -> str:
        """Who is picked or wins, under the `terms` of a round."""

    def mode_name(self, mode: int, terms: Options, /) -> str:
        """The `terms` are those of a round that began now in that mode."""

    def reason(self, events: Sequence[Any], players: Sequence[str], terms: Options, /) -> str:
        """One line on what a flip did."""

    def after_the_end(self, card: Card) -> str:
        """Why a card that follows the round's last is refused."""

    def result_line(self, played: Any) -> str:
        """How a stored round ended."""

    def result_change(self, before: Any, after: Any) -> str:
        """What a correction would do to the result."""

    def next_round_label(self, played: Any) -> str: ...


class Speech(Protocol):
    def announcement(self, change: Change, shown: Any) -> list[str]: ...

    def sound_of(self, change: Change, shown: Any) -> str | None: ...

    def likely_phrases(self, shown: Any) -> list[str]:
        """They are made ahead, the most pressing first."""


class Reports(Protocol):
    """For commands and phones."""

    HEADING: str

    def history(self, played: Any) -> HistoryRow: ...

    def latest_flip(self, shown: Any) -> dict[str, object]:
        """What `--json` says of it, besides `card` and `player`."""

    def phone_view(self, shown: Any) -> dict[str, object]:
        """What the page shows besides the flips: see `Round` in its view.d.ts."""

    def phone_words(self) -> dict[str, str]:
        """`chances` labels the percentages, `risk` the next card's, and `owed` the cards owed."""


@dataclass(frozen=True)
class Parts:
    round: type[AnyRound]
    words: Words
    speech: Speech
    reports: Reports
    look: str  # "module:Class". It is named, so that the commands load no pygame.
    cover: tuple[Card, ...]
    mode_key: str  # the chosen mode's name, in the journal and on the host's phone
    seen_key: str  # where the number of the last result that was seen is kept
    house_rules: HouseRuleBook | None = None  # a round gets them as its option `house_rules`
    orders_party: bool = False  # it can say who of too large a party plays another game
    call_name: Callable[[str], str] = str

    def options(self, mode: int, changes: Changes, *, is_real: bool) -> dict[str, Any]:
        options = self.round.options_for(mode)
        if self.house_rules:
            options["house_rules"] = self.house_rules.for_deck(changes, is_real=is_real)
        return options
