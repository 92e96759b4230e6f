"""A round of High Card at the table."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from engine.highcard import rules
from pi_table.flipping.round import FlipRound, Options, Rules


@dataclass(frozen=True)
class HighCardRound(FlipRound[rules.Round]):
    GAME = "highcard"
    RULES: ClassVar[Rules] = rules
    EVENTS = (rules.Placed,)
    MODES = (0, 2, 3, 4)

    team_count: int = 0  # none, for a plain order

    @classmethod
    def options_for(cls, mode: int) -> dict[str, Any]:
        return {"team_count": mode}

    @classmethod
    def opening(cls, seats: int, first: int, terms: Options) -> rules.Round:
        return replace(rules.new_round(seats, first), picks_highest=bool(terms.get("for_reward")))

    @classmethod
    def has_stake(cls, options: Options) -> bool:
        return not options.get("team_count")

    @classmethod
    def picks_somebody(cls, setup: Options) -> bool:
        return bool(setup["stake"])

    @property
    def picked(self) -> str | None:
        """With no stake it is only an order."""
        seat = self.state.picked
        return self.players[seat] if seat is not None and self.stake else None

    @property
    def front_seat(self) -> int | None:
        """Who the cards so far point at: the lowest for a forfeit, or else the highest."""
        standings = self.state.standings
        if not standings:
            return None
        return standings[-1] if self.for_forfeit else standings[0]

    @property
    def for_forfeit(self) -> bool:
        return bool(self.stake) and not self.for_reward

    @property
    def result(self) -> list[str] | None:
        """All the names, best first, once the last card is flipped."""
        if not self.state.is_over:
            return None
        return [self.players[seat] for seat in self.state.standings]

    @property
    def order(self) -> list[str] | None:
        return self.result

    @property
    def teams(self) -> list[list[str]] | None:
        ranking = self.result
        return rules.teams(ranking, self.team_count) if ranking and self.team_count else None
