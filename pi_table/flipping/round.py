"""A round as it is shown, and as the journal holds it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, fields, replace
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from engine.deck.cards import DECK, Card, is_unknown
from engine.deck.flips import Flipping, Refused, unseen
from pi_table.locale import _
from pi_table.storage.journal import Record, Status

State = TypeVar("State", bound=Flipping)
Options = Mapping[str, Any]
_COMMON_SETUP = ("players", "stake", "group", "real_deck", "guests", "usual_stake", "for_reward")


class Rules(Protocol):
    """A game's rules module. Its states and events are dataclasses, and an event has a `seat`."""

    MAX_SEATS: int

    def new_round(self, seats: int, first: int) -> Any: ...

    def flip(self, state: Any, card: Card) -> tuple[Any, Sequence[Any]]: ...

    def leave(self, state: Any, seat: int) -> Any: ...


class Luck(Protocol):
    def sample(self, cards: Sequence[Card], count: int, /) -> list[Card]: ...


class Flip(NamedTuple):
    card: Card
    events: tuple[Any, ...] = ()
    picture: int | None = None  # the revision under which the camera's picture is stored
    call: str | None = None  # what its player decided before it

    @property
    def seat(self) -> int:
        return int(self.events[0].seat)


class Aside(NamedTuple):
    """What happened between two flips: a player left, or the cards were shuffled."""

    after: int  # so many flips
    seat: int  # who left, or who was drawn to start
    is_shuffle: bool = False


def plain_flip(flip: Flip) -> dict[str, Any]:
    events = [{"event": type(event).__name__, **asdict(event)} for event in flip.events]
    plain = {"card": flip.card, "events": events, "picture": flip.picture}
    return {**plain, "call": flip.call} if flip.call else plain


def _frozen(plain: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in plain.items()}


def _check_sense(flips: Sequence[Flip], seats: int) -> None:
    """A damaged journal may name a card or a seat that no screen could draw."""
    for flip in flips:
        is_card = flip.card in DECK or is_unknown(flip.card)
        if not is_card or any(event.seat >= seats for event in flip.events):
            raise ValueError(f"{flip} cannot be")


@dataclass(frozen=True)
class FlipRound(Generic[State]):
    """All that anyone may see of a round. The deck's order is not in it.

    A game subclasses it, to name its rules. The fields that it adds are its options, and are
    stored with the round.
    """

    GAME: ClassVar[str]
    RULES: ClassVar[Rules]
    EVENTS: ClassVar[tuple[type, ...]]
    DRAWS_STARTER: ClassVar[bool] = False
    SHUFFLES_UNASKED: ClassVar[bool] = False  # a virtual deck, when the rules call for a shuffle
    MODES: ClassVar[tuple[int, ...]] = (0,)

    seq: int
    started: str
    players: tuple[str, ...]
    stake: str
    group: int
    real_deck: bool
    state: State
    _: KW_ONLY
    guests: tuple[int, ...] = ()  # by seat, the party's numbers for them
    usual_stake: str = ""  # the stake's English, if it is from the list
    for_reward: bool = False  # the stake is one that guests want
    flips: tuple[Flip, ...] = ()
    asides: tuple[Aside, ...] = ()
    status: Status = Status.OPEN
    revision: int = 0

    # What a game may say for itself.

    @classmethod
    def options_for(cls, mode: int) -> dict[str, Any]:
        """The options of a new round in one of the `MODES`."""
        return {}

    @classmethod
    def opening(cls, seats: int, first: int, terms: Options) -> State:
        state: State = cls.RULES.new_round(seats, first)
        return state

    @classmethod
    def has_stake(cls, options: Options) -> bool:
        """Whether the party's stake is played for."""
        return True

    @classmethod
    def picks_somebody(cls, setup: Options) -> bool:
        """Whether a stored round's `picked` seat counts in the evening's tally."""
        return cls.has_stake(setup)

    @property
    def result(self) -> object:
        """What it has decided, if anything. A correction that changes this is confirmed first."""
        raise NotImplementedError

    @property
    def order(self) -> Sequence[str] | None:
        """All the names, best first, if it has put them in order."""
        return None

    @property
    def risk(self) -> float:
        """The public chance that the next card picks the player in turn."""
        return 0.0

    @property
    def calls(self) -> Mapping[str, float]:
        """The two calls that the player in turn has, if any, each with its chance of being safe."""
        return {}

    @property
    def called(self) -> str | None:
        return None

    def state_after_call(self, call: str) -> State:
        raise NotImplementedError

    def state_after_shuffle(self, starter: int) -> State:
        raise NotImplementedError

    def deal(self, cards: Sequence[Card], luck: Luck) -> list[Card]:
        """A virtual deck's order."""
        return luck.sample(cards, len(cards))

    def sequel(self) -> tuple[Sequence[str], dict[str, Any]] | None:
        """The players and options of the next round, if this one leaves something to decide."""
        return None

    def plays_alike(self, cards: Sequence[Card]) -> bool:
        """Whether it makes no difference which of these is flipped now."""
        return False

    def missed_card(self) -> Card | None:
        """What stands for a card that nobody saw, if the game can go on without knowing it."""
        return None

    @property
    def next_card_acts(self) -> bool:
        return True

    def plain_state(self) -> dict[str, Any]:
        state: Any = self.state
        return asdict(state)

    # What holds for every game.

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def takes_flips(self) -> bool:
        return self.is_open and not self.state.needs_shuffle

    @property
    def awaits_call(self) -> bool:
        return bool(self.calls) and not self.called

    @property
    def likelier_call(self) -> str:
        return max(self.calls, key=self.calls.__getitem__)

    @property
    def present(self) -> list[str]:
        return [name for seat, name in enumerate(self.players) if seat not in self.state.gone]

    @property
    def in_turn(self) -> str:
        return self.players[self.state.turn]

    @property
    def cards_left(self) -> int:
        return self.state.cards_left

    @property
    def unseen(self) -> list[Card]:
        return unseen(self.state)

    @property
    def options(self) -> dict[str, Any]:
        common = {own.name for own in fields(FlipRound)}
        return {own.name: getattr(self, own.name) for own in fields(self) if own.name not in common}

    @property
    def terms(self) -> dict[str, Any]:
        """How it is played, and for what: its options, `stake` and `for_reward`."""
        return self.options | {"stake": self.stake, "for_reward": self.for_reward}

    @property
    def translated_stake(self) -> str:
        return (_(self.usual_stake) or self.stake) if self.has_stake(self.options) else ""

    def _with(self, state: State, **changes: Any) -> Self:
        status = Status.DONE if state.is_over else Status.OPEN
        return replace(self, state=state, status=status, **changes)

    def calling(self, call: str) -> Self:
        return self._with(self.state_after_call(call))

    def after(self, card: Card, picture: int | None = None) -> Self:
        """With no call made, the likelier one is."""
        before = self.calling(self.likelier_call) if self.awaits_call else self
        state, events = self.RULES.flip(before.state, card)
        flip = Flip(card, tuple(events), picture, before.called)
        return self._with(state, flips=(*self.flips, flip))

    def without(self, seat: int) -> Self:
        asides = (*self.asides, Aside(len(self.flips), seat))
        return self._with(self.RULES.leave(self.state, seat), asides=asides)

    def shuffled(self, starter: int) -> Self:
        asides = (*self.asides, Aside(len(self.flips), starter, is_shuffle=True))
        return self._with(self.state_after_shuffle(starter), asides=asides)

    def _after_replaying(self, flip: Flip, position: int) -> Self:
        called = self.calling(flip.call) if flip.call in self.calls and flip.call else self
        try:
            return called.after(flip.card, flip.picture)
        except Refused as refusal:
            raise type(refusal)(refusal.card, position) from None

    def replayed(self, flips: Sequence[Flip], asides: Sequence[Aside] | None = None) -> Self:
        """This round, had these been flipped.

        Flips after its end are dropped, and so are those between a deal's end and the next
        shuffle. A deal that no longer ends is where the round now stands.
        """
        start = self.opening(self.state.seats, self.state.first, self.terms)
        result, stands = self._with(start, flips=(), asides=()), False
        for place in range(len(flips) + 1):
            for aside in self.asides if asides is None else asides:
                if aside.after != place or result.state.is_over:
                    continue
                if not aside.is_shuffle:
                    result = result.without(aside.seat)
                elif result.state.needs_shuffle and not stands:
                    result = result.shuffled(aside.seat)
                else:
                    stands = True
            if place < len(flips) and result.takes_flips and not stands:
                result = result._after_replaying(flips[place], place + 1)
        return result

    def to_record(self, order: Sequence[Card]) -> Record:
        setup = {key: getattr(self, key) for key in _COMMON_SETUP} | self.options
        flips = [plain_flip(flip) for flip in self.flips]
        state = {"round": self.plain_state(), "flips": flips, "asides": self.asides}
        head = self.seq, self.GAME, self.started, self.status, self.revision
        return Record(*head, setup, order, state)

    @classmethod
    def _read_flip(cls, card: Card, plain: dict[str, Any]) -> Flip:
        kinds = {kind.__name__: kind for kind in cls.EVENTS}
        events = (
            kinds[event["event"]](**{key: value for key, value in event.items() if key != "event"})
            for event in plain["events"]
        )
        return Flip(card, tuple(events), plain["picture"], plain.get("call"))

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """Read what was stored, without playing it again."""
        stored, setup = _frozen(record.state["round"]), _frozen(record.setup)
        opening: Any = cls.opening(stored["seats"], stored["first"], setup)
        state, plain_flips = replace(opening, **stored), record.state["flips"]
        # Release 39b0a4c had one deal a round, and kept its cards in the state alone.
        cards = [plain["card"] for plain in plain_flips if "card" in plain] or state.flipped
        flips = tuple(cls._read_flip(*flip) for flip in zip(cards, plain_flips, strict=True))
        _check_sense([*flips, *map(Flip, state.flipped)], len(record.setup["players"]))
        return cls(
            record.seq,
            record.started,
            state=state,
            flips=flips,
            asides=tuple(Aside(*aside) for aside in record.state.get("asides", ())),
            status=record.status,
            revision=record.revision,
            **setup,
        )


AnyRound = FlipRound[Any]
Round = TypeVar("Round", bound=AnyRound)
