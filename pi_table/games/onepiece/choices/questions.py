"""Questions, their options, and one person's way through them."""

import secrets
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from engine.onepiece.cards import Printed
from engine.onepiece.moves import Move
from pi_table.errors import BadInput
from pi_table.games.onepiece.choices.spots import TABLE, Spot, card_spot
from pi_table.games.onepiece.table.match import Match
from pi_table.hardware.camera_protocol import ShownCard
from pi_table.locale import _, language

LONGEST_SEARCH = 40
_MOST_LEVELS = 12


@dataclass(frozen=True)
class Option:
    """`then` is the next question, or does something and may return one. Without it, the option
    is only there to be read."""

    label: str
    then: "Question | Callable[[], Question | None] | None" = None
    detail: str = ""
    card: Printed | None = None  # shown while the option is in focus
    about: str = ""  # likewise
    moves: tuple[Move, ...] = ()  # those that it makes, or that come to the same
    marks: tuple[int, ...] = ()  # the cards on the table that it concerns
    stays: bool = False  # its question is asked again afterwards
    lasts: bool = False  # what is opened from it stays open while others move
    names_card: bool = False
    dimmed: bool = False  # it cannot be done now, and `detail` says why. The cursor passes over it.
    chip: bool = False  # short enough to share a row with its neighbours

    @property
    def cards(self) -> set[int]:
        """Its marks, and the copies that would do as well."""
        return {*self.marks, *(move.card for move in self.moves if self.marks and move.card)}

    def leads_to(self, move: Move) -> bool:
        if isinstance(self.then, Question):
            return any(option.leads_to(move) for option in self.then.options)
        return move in self.moves


@dataclass(frozen=True)
class Question:
    title: str
    options: Sequence[Option] = ()
    about: str = ""
    card: Printed | None = None
    focus: int = 0
    advice: str = ""  # why the starred option is a good one
    picker: "TakesCard | None" = None
    marks: tuple[int, ...] = ()  # the cards on the table that it is about, `card` first
    spots: Mapping[Spot, Option] = field(default_factory=dict)  # what a touch on the board does
    board: Match | None = None  # an earlier moment, to show in place of the present one

    @property
    def reach(self) -> Mapping[Spot, Option]:
        """Its spots. With none, a card that only one of its options concerns stands for that."""
        if self.spots:
            return self.spots
        options = [o for o in self.options if o.then and (o.card or o.moves)]
        counts = Counter(uid for option in options for uid in option.cards)
        return {card_spot(uid): o for o in options for uid in o.cards if counts[uid] == 1}

    def confirming(self, deed: str) -> "Question":
        """A touch on a card first shows it, with its option labelled `deed`."""
        spots = {}
        for spot, option in self.reach.items():
            doing = replace(option, label=deed)
            shown = Question(self.title, [doing], "", option.card, marks=(spot.of,))
            spots[spot] = replace(option, then=replace(shown, spots={TABLE: doing}))
        return replace(self, spots=spots)

    def way_to(self, move: Move) -> list[Option]:
        """The options to choose, one after another."""
        option = next((option for option in self.options if option.leads_to(move)), None)
        if option and isinstance(option.then, Question):
            return [option, *option.then.way_to(move)]
        return [option] if option else []

    def suggesting(self, move: Move, advice: str) -> "Question":
        """With the way to a move starred, and in focus."""
        for place, option in enumerate(self.options):
            if option.leads_to(move):
                then = option.then
                then = then.suggesting(move, advice) if isinstance(then, Question) else then
                options = list(self.options)
                options[place] = replace(option, label=f"★ {option.label}", then=then)
                return replace(self, options=options, focus=place, advice=advice)
        return self


class TakesCard(Protocol):
    """Turns a card that is shown to the camera, or typed, into the next question."""

    def offer(self, shown: ShownCard) -> Question: ...

    def search(self, text: str) -> Question: ...


GO_BACK = Question("")


def back_option(label: str = "") -> Option:
    return Option(label or _("Back"), lambda: GO_BACK)


def are_you_sure(title: str, yes: str, then: Callable[[], None], about: str = "") -> Question:
    """Mashing the big button answers no."""
    return Question(title, [back_option(_("No, go back")), Option(yes, then)], about)


@dataclass
class _Level:
    question: Question
    focus: int
    via: Option | None = None
    shown: ShownCard | None = None
    typed: str = ""
    spot: Spot | None = None  # that was touched to open it


class Chooser:
    """It starts again from `root` whenever `state` has changed."""

    def __init__(
        self,
        root: Callable[[], Question],
        state: Callable[[], Hashable],
        named: Callable[[ShownCard, str], None] = lambda _shown, _number: None,
    ) -> None:
        self._root, self._state, self._named = root, state, named
        self._open: list[_Level] = []
        self._asked_in: Hashable = None
        self._answer: Option | None = None
        self._life, self._changes = secrets.token_hex(4), 0

    def _push(
        self,
        question: Question,
        via: Option | None = None,
        shown: ShownCard | None = None,
        typed: str = "",
        spot: Spot | None = None,
    ) -> None:
        del self._open[_MOST_LEVELS:]
        if question.board and self._open and self._open[-1].question.board:
            self._open.pop()  # a replay is one question, whichever moment it shows
        self._open.append(_Level(question, question.focus, via, shown, typed, spot))
        self._changes += 1

    def _find(self, old: Option) -> Option | None:
        """Put the focus on the option that is what `old` was in the last state."""
        level = self._open[-1]
        for place, option in enumerate(level.question.options):
            if (option.label, option.marks) == (old.label, old.marks):
                level.focus = place
                return option
        return None

    def _retrace(self, levels: Sequence[_Level]) -> None:
        for level in levels[1:]:
            via = level.via
            option = None
            if via and not (via.moves or via.names_card):
                option = self._open[-1].question.reach.get(level.spot) if level.spot else None
                option = option or self._find(via)
            question = option and (option.then() if callable(option.then) else option.then)
            if not question:
                return
            self._push(question, option, spot=level.spot)
        if options := levels[-1].question.options:
            self._find(options[levels[-1].focus])

    @property
    def _levels(self) -> list[_Level]:
        state = self._state(), language()
        if state != self._asked_in or not self._open:
            old, answer = self._open, self._answer
            self._asked_in, self._open, self._answer = state, [], None
            self._push(self._root())
            if len(old) > 1 and (answer.stays if answer else old[1].via and old[1].via.lasts):
                self._retrace(old)
        return self._open

    @property
    def question(self) -> Question:
        return self._levels[-1].question

    @property
    def focus(self) -> int:
        return self._levels[-1].focus

    @property
    def focused(self) -> Option | None:
        options = self.question.options
        return options[self.focus] if options else None

    @property
    def depth(self) -> int:
        return len(self._levels) - 1

    @property
    def stamp(self) -> str:
        """Names the question that is open, so that an answer to an earlier one can be told."""
        return f"{self._life}.{self.depth}.{self._changes}"

    @property
    def picker(self) -> "TakesCard | None":
        return self.question.picker

    @property
    def photo(self) -> bytes | None:
        """Of the card that is being named."""
        return next((level.shown.jpeg for level in self._levels if level.shown), None)

    def step(self, by: int) -> None:
        level = self._levels[-1]
        options = level.question.options
        for _option in options:
            level.focus = (level.focus + by) % len(options)
            if not options[level.focus].dimmed:
                return
            by = 1 if by > 0 else -1

    def ask(self, question: Question) -> None:
        if self._levels:
            self._push(question)

    def back(self) -> None:
        if self.depth:
            self._open.pop()
            self._changes += 1

    def restart(self) -> None:
        self._open = []

    @property
    def glowing(self) -> list[Spot]:
        """Where a touch leads on from the open question."""
        return [spot for spot, option in self.question.reach.items() if not option.dimmed]

    @property
    def touchable(self) -> list[Spot]:
        """Those, and where a touch starts again from the first question."""
        return list({**self._levels[0].question.reach, **self.question.reach})

    @property
    def way(self) -> list[str]:
        """The labels of the options that led to the open question."""
        return [level.via.label for level in self._levels if level.via]

    @property
    def held(self) -> Spot | None:
        """What was touched to open the question, and so can be dragged."""
        return self._levels[-1].spot

    def landing(self, start: Spot, onto: Spot) -> Spot | None:
        """What a drag touches where it ends. Any card on the field is also the field itself."""
        spots = (onto, TABLE) if start == self.held else ()
        return next((spot for spot in spots if spot != start and spot in self.glowing), None)

    def touch(self, spot: Spot) -> bool:
        """As `choose`, for one of the `touchable` spots."""
        if spot not in self.question.reach:
            del self._open[1:]
            self._changes += 1
        return self._take(self.question.reach[spot], spot)

    def choose(self, place: int | None = None) -> bool:
        """True if that was an answer, and not a step to another question."""
        level = self._levels[-1]
        if place is not None and level.question.options[place].dimmed:
            return False
        level.focus = level.focus if place is None else place
        return self._take(self.focused)

    def _take(self, option: Option | None, spot: Spot | None = None) -> bool:
        if option is None or option.then is None:
            return False
        try:
            following = option.then() if callable(option.then) else option.then
        except BadInput as error:
            following = Question(_("That cannot be done"), [back_option()], str(error))
        if following is GO_BACK:
            self.back()
        elif following:
            self._push(following, option, spot=spot)
        else:
            self._answer = option
            for level in self._open if option.names_card else ():
                if level.shown and option.card:
                    self._named(level.shown, option.card.number)
        return following is None

    def see(self, shown: ShownCard) -> bool:
        """Offer a card that the camera saw. False if no card is being asked for."""
        if not self.picker:
            return False
        while any(level.shown for level in self._open):
            self._open.pop()
        assert self.picker
        self._push(self.picker.offer(shown), shown=shown)
        return True

    def search(self, text: str) -> None:
        if self.picker:
            if self._open[-1].typed:
                self.back()
            if text := text[:LONGEST_SEARCH].strip():
                self._push(self.picker.search(text), typed=text)

    def type(self, text: str) -> None:
        self.search(self._levels[-1].typed + text)
