"""What goes into a game and what comes out of it. All of these are plain values."""

from typing import NamedTuple

from engine.onepiece.effects import Step
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind

# As a move's `action`: a real card was shown to the players, but not to the table.
UNSEEN = "unseen"


class Move(NamedTuple):
    """One input. Cards are named by their `uid`; docs/onepiece-engine.md lists the kinds."""

    seat: int
    kind: MoveKind
    card: int = 0
    target: int = 0
    amount: int = 0
    number: str = ""  # which card an unknown one is
    order: tuple[int, ...] = ()  # a shuffle: for each new place, top first, the card's old place
    action: str = ""  # which manual move or correction, `UNSEEN` or `game.OVERRIDE`


class Prompt(NamedTuple):
    """The one decision that the game waits for."""

    seat: int
    kind: PromptKind
    options: tuple[Move, ...] = ()
    source: str = ""  # the number of the card whose effect asks
    step: Step | None = None  # the instruction that asks
    paying: bool = False
    size: int = 0  # how many cards are shuffled, or may still be picked
    named: bool = False  # a move with an unknown card must give its number
    choices: tuple[tuple[str, int], ...] = ()  # for ORDER: each waiting card number and ability

    @property
    def is_luck(self) -> bool:
        return self.kind in (PromptKind.TOSS, PromptKind.SHUFFLE)

    def lifts_life_of(self, seat: int) -> bool:
        """A Life card is picked up to see whether it has a Trigger; the rules move it only later."""
        return self.kind == PromptKind.TRIGGER and self.seat == seat


class Event(NamedTuple):
    """Something that happened. An event holds only what both players may know."""

    kind: EventKind
    seat: int
    card: int = 0
    number: str = ""
    target: int = 0
    amount: int = 0
    origin: str = ""
    to: str = ""
    detail: str = ""


class Outcome(NamedTuple):
    winner: int | None  # None for a draw
    reason: str  # "damage", "deck", "card", "concession", "loop" or "judge"


class Refusal(NamedTuple):
    rule: str
    reason: str


class Refused(Exception):
    """The move broke a rule, and changed nothing."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f"{reason} ({rule})")
        self.rule, self.reason = rule, reason
