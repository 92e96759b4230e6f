"""Everything that a game consists of."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.onepiece.actions import Change, Steps
from engine.onepiece.cards import UNKNOWN, Card
from engine.onepiece.effects import Ability, Step
from engine.onepiece.moves import Event, Move, Outcome, Prompt

FIELD = ("leader", "character", "stage")
DON_AREAS = ("cost", "given", "DON!! deck")
HIDDEN = ("hand", "deck", "life")
# "trigger" holds a Life card while its Trigger resolves, when it is in no area (R50).
AREAS = (*FIELD, *DON_AREAS, *HIDDEN, "trash", "trigger")
MAX_CHARACTERS = 5
_LISTS = ("lasting", "standing", "used", "positions", "shown", "past", "extra_turns", "events")


@dataclass(slots=True)
class Piece:
    """A physical card. Its `uid` changes whenever it moves, as it is then a new card (R95)."""

    uid: int
    owner: int
    card: Card
    area: str
    rested: bool = False
    face_up: bool = False
    don: int = 0
    host: int = 0  # of a given DON!!
    arrived: int = 0  # the turn on which it came to its area
    battled: int = 0  # the last turn on which it battled a Character

    @property
    def hidden(self) -> bool:
        return self.area in HIDDEN and not self.face_up


@dataclass(slots=True)
class Side:
    areas: dict[str, list[Piece]]  # a deck and Life are listed from the top
    real: bool = False  # the player holds real cards, and hidden ones are unknown
    turns: int = 0

    @property
    def leader(self) -> Piece:
        return self.areas["leader"][0]

    def on_field(self) -> list[Piece]:
        areas = self.areas
        return areas["leader"] + areas["character"] + areas["stage"]

    def copy(self) -> "Side":
        """Written out, since searches spend much of their time here."""
        areas = {
            name: [
                Piece(
                    p.uid, p.owner, p.card, name, p.rested,
                    p.face_up, p.don, p.host, p.arrived, p.battled,
                )
                for p in area
            ]
            for name, area in self.areas.items()
        }  # fmt: skip
        return Side(areas, self.real, self.turns)


class Modifier(NamedTuple):
    """A change in force. `target` is a card's uid, or `player_key(seat)`."""

    target: int
    change: Change
    value: int
    seat: int  # whose effect it is
    source: int
    ends: str = ""  # "battle", "turn", "turn end", "turn start" or "refresh"
    whose: int = -1  # in whose turn it ends
    earliest: int = 0  # the first turn on which it can end


class Past(NamedTuple):
    """An event of this turn, with the card as it then was."""

    event: str
    seat: int
    piece: Piece | None
    means: str
    by: int
    source: Piece | None
    area: str


def player_key(seat: int) -> int:
    return -1 - seat


@dataclass(slots=True)
class Frame:
    """A running effect, or a procedure of the rules: its steps, its place, and its bindings."""

    seat: int
    source: int = 0
    card: Card = UNKNOWN
    index: int = -1  # of the effect among the card's abilities
    effect: Ability | None = None
    steps: Steps = ()
    step: int = 0
    bindings: dict[str, list[int]] = field(default_factory=dict)
    answers: list[Move] = field(default_factory=list)  # given so far to the present step
    heard: int = 0  # how many of them this run of the step has used
    paying: bool = False
    did: bool = False  # the last action really happened
    acted: bool = False  # some action after the colon did
    declined: bool = False
    batch: int = 0  # while it waits (R83)
    due: str = ""  # while it is put off

    def then(self, *steps: Step) -> None:
        """Do these next, after the present step."""
        self.steps = (self.steps[self.step], *steps, *self.steps[self.step + 1 :])
        self.step = 0

    def copy(self) -> "Frame":
        bindings = {name: list(uids) for name, uids in self.bindings.items()}
        return Frame(
            self.seat, self.source, self.card, self.index, self.effect, self.steps, self.step,
            bindings, list(self.answers), self.heard, self.paying, self.did, self.acted,
            self.declined, self.batch, self.due,
        )  # fmt: skip


@dataclass(slots=True)
class Battle:
    attacker: int
    target: int
    step: str = "attack"
    cards: list[Card] = field(default_factory=list)  # by seat, once the Damage Step has come


@dataclass(slots=True)
class Game:
    sides: list[Side]
    turn: int = 0
    active: int = 0  # the turn player
    first: int = 0
    phase: str = "set-up"
    battle: Battle | None = None
    stack: list[Frame] = field(default_factory=list)
    waiting: list[Frame] = field(default_factory=list)
    later: list[Frame] = field(default_factory=list)
    lasting: list[Modifier] = field(default_factory=list)  # left by resolved effects
    standing: list[Modifier] = field(default_factory=list)  # from permanent effects
    used: list[tuple[int, int]] = field(default_factory=list)  # uid and ability, this turn
    positions: list[tuple[int, int, int]] = field(default_factory=list)  # activated from (R100)
    shown: list[tuple[int, int]] = field(default_factory=list)  # hidden uid, and who sees it
    past: list[Past] = field(default_factory=list)
    extra_turns: list[int] = field(default_factory=list)
    batch: int = 0
    unasked: int = 0  # effects resolved since anyone could stop them
    last_uid: int = 0
    revision: int = 0  # how many moves were made
    turn_began: int = 0  # the revision at which this turn did
    prompt: Prompt | None = None
    outcome: Outcome | None = None
    # The rest is worked out from the above, or supplied, and is not saved.
    pieces: dict[int, Piece] = field(default_factory=dict, compare=False)
    modifiers: dict[int, list[Modifier]] = field(default_factory=dict, compare=False)
    events: list[Event] = field(default_factory=list, compare=False)
    library: Mapping[str, Card] = field(default_factory=dict, compare=False)  # for real cards

    def all_pieces(self) -> Iterator[Piece]:
        return (piece for side in self.sides for area in side.areas.values() for piece in area)

    def new_uid(self) -> int:
        self.last_uid += 1
        return self.last_uid

    def index_modifiers(self) -> None:
        self.modifiers = {}
        for modifier in self.lasting + self.standing:
            self.modifiers.setdefault(modifier.target, []).append(modifier)

    def index(self) -> None:
        self.pieces = {
            p.uid: p for side in self.sides for area in side.areas.values() for p in area
        }
        self.index_modifiers()

    def copy(self) -> "Game":
        game = copy(self)
        game.sides = [side.copy() for side in self.sides]
        game.battle = self.battle and copy(self.battle)
        for name in ("stack", "waiting", "later"):
            setattr(game, name, [frame.copy() for frame in getattr(self, name)])
        for name in _LISTS:
            setattr(game, name, list(getattr(self, name)))
        game.index()
        return game
