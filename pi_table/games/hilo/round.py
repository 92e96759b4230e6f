"""A round of Higher or Lower at the table."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, get_args

from engine.hilo import rules
from pi_table.flipping.round import FlipRound, Options, Rules


@dataclass(frozen=True)
class HiLoRound(FlipRound[rules.Round]):
    GAME = "hilo"
    RULES: ClassVar[Rules] = rules
    EVENTS = get_args(rules.Event)
    DRAWS_STARTER = True
    SHUFFLES_UNASKED = True
    MODES = (2, 3, 1)

    lives: int = MODES[0]

    @classmethod
    def options_for(cls, mode: int) -> dict[str, Any]:
        return {"lives": mode}

    @classmethod
    def opening(cls, seats: int, first: int, terms: Options) -> rules.Round:
        state = rules.new_round(seats, first, terms.get("lives", cls.MODES[0]))
        return replace(state, picks_survivor=bool(terms.get("for_reward")))

    @property
    def result(self) -> str | None:
        return None if self.state.picked is None else self.players[self.state.picked]

    @property
    def calls(self) -> dict[str, float]:
        if not (self.takes_flips and self.state.standing):
            return {}
        return {call.value: rules.chance(self.state, call) for call in rules.Call}

    @property
    def called(self) -> str | None:
        return self.state.called

    @property
    def risk(self) -> float:
        """Only a last life is at risk."""
        if not self.calls or self.state.lives[self.state.turn] > 1:
            return 0.0
        return 1 - self.calls[self.called or self.likelier_call]

    def state_after_call(self, call: str) -> rules.Round:
        return rules.call(self.state, call)

    def state_after_shuffle(self, starter: int) -> rules.Round:
        return rules.shuffle(self.state)
