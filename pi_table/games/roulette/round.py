"""A round of One Card Roulette at the table. It picks one, or plays for a place in an order."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, get_args

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER, Card, rank_of, unknown
from engine.roulette import rules
from engine.roulette.events import Attacked, Countered, Event
from engine.roulette.house import HouseRules
from engine.roulette.odds import ending_chance
from pi_table.flipping.round import FlipRound, Luck, Options, Rules

_PLAIN_RANKS = ("4", "5", "6", "7", "8", "9", "10")


@dataclass(frozen=True)
class RouletteRound(FlipRound[rules.Round]):
    """A turn order is one round, with a shuffle after each place.

    Release 39b0a4c stored a round for each place. Those have `ranked` but not `whole_order`, and
    their `sequel` plays for all the places that are left.
    """

    GAME = "roulette"
    RULES: ClassVar[Rules] = rules
    EVENTS = get_args(Event)
    DRAWS_STARTER = True  # early seats are picked a little more often
    MODES = (False, True)  # whether it plays for a turn order

    ranked: tuple[str, ...] | None = None  # in a turn order: those placed before this round
    _: KW_ONLY
    whole_order: bool = False
    house_rules: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @classmethod
    def options_for(cls, mode: int) -> dict[str, Any]:
        return {"ranked": (), "whole_order": True} if mode else {"ranked": None}

    @classmethod
    def opening(cls, seats: int, first: int, terms: Options) -> rules.Round:
        house = HouseRules(**terms.get("house_rules", {}))
        return rules.new_round(seats, first, house, whole_order=terms.get("whole_order", False))

    @classmethod
    def has_stake(cls, options: Options) -> bool:
        return options.get("ranked") is None

    def plain_state(self) -> dict[str, Any]:
        plain = super().plain_state()
        return {key: plain[key] for key in plain if key not in ("house", "whole_order")}

    def state_after_shuffle(self, starter: int) -> rules.Round:
        return rules.shuffle(self.state, starter)

    def deal(self, cards: Sequence[Card], luck: Luck) -> list[Card]:
        if self.cards_left < len(cards):
            others = luck.sample([card for card in cards if card != COLOUR_JOKER], len(cards) - 1)
            cards = [*others[: self.cards_left - 1], COLOUR_JOKER]
        return luck.sample(cards, len(cards))

    @property
    def picked(self) -> str | None:
        """In a turn order, who has just taken a place."""
        return None if self.state.picked is None else self.players[self.state.picked]

    @property
    def result(self) -> object:
        return self.picked if self.ranked is None else self.ranking

    @property
    def risk(self) -> float:
        return ending_chance(self.state)

    @property
    def took_a_blow(self) -> bool:
        """Whether the last flip was the black joker's attack."""
        flip = self.flips[-1]
        return flip.card == BLACK_JOKER and isinstance(flip.events[-1], Attacked | Countered)

    @property
    def staying(self) -> list[str]:
        """Those who have no place yet."""
        return [self.players[seat] for seat in self.state.playing if seat != self.state.picked]

    @property
    def ranking_goes_on(self) -> bool:
        return self.ranked is not None and self.picked is not None and len(self.staying) > 1

    @property
    def ranking(self) -> list[str]:
        """In a turn order, the places so far."""
        placed = [self.players[seat] for seat in self.state.order]
        if self.ranked is not None and self.picked and not self.whole_order:
            placed = [self.picked, *([] if self.ranking_goes_on else self.staying)]
        return [*(self.ranked or ()), *placed]

    def sequel(self) -> tuple[Sequence[str], dict[str, Any]] | None:
        if self.whole_order or not self.ranking_goes_on:
            return None
        return self.staying, {"ranked": tuple(self.ranking), "whole_order": True}

    def plays_alike(self, cards: Sequence[Card]) -> bool:
        return rules.same_effect(self.state, cards)

    def missed_card(self) -> Card:
        """It is taken to have had no effect."""
        return unknown([card for card in self.unseen if rank_of(card) in _PLAIN_RANKS] or ["4S"])

    @property
    def next_card_acts(self) -> bool:
        return bool(self.state.attack) or self.state.owed <= 1
