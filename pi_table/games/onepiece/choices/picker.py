"""Asks which real card it is: from the decklist, by colour and cost, by number, or by typing."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.onepiece.cards import CHARACTER, COLORS, LEADER, Card, Printed, fold
from engine.onepiece.numbers import read_number
from pi_table.games.onepiece.cards.library import Library, practice
from pi_table.games.onepiece.choices.questions import Option, Question, back_option
from pi_table.games.onepiece.words.terms import category_of, colours_of, facts_of, name_of
from pi_table.hardware.camera_protocol import ShownCard
from pi_table.locale import _, ngettext

_SHORT = 10  # a longer list is split up
_MOST_FOUND = 30
Group = tuple[object, str]  # its place in the order, and its name
Grouping = Callable[[Printed], Group]


def goes_with(leader: Printed, card: Printed) -> bool:
    """Whether a card is worth listing for a Leader's deck. Practice cards keep to themselves."""
    invented = card.number in practice().cards and leader.number not in practice().cards
    return card.category != LEADER and set(card.colors) <= set(leader.colors) and not invented


def _set_of(card: Printed) -> str:
    return card.number.split("-")[0]


def _series(card: Printed) -> Group:
    series = _set_of(card).rstrip("0123456789")
    return (series not in ("OP", "ST"), series), series


def _tens(card: Printed) -> Group:
    tens = card.number[:-1]
    return tens, f"{tens}0 – {tens[-2:]}9"


def _colour(card: Printed) -> Group:
    return [COLORS.index(c) for c in card.colors if c in COLORS][:1], colours_of(card.colors[:1])


def _cost(card: Printed) -> Group:
    if card.category == LEADER:
        return len(card.colors), _("One colour") if len(card.colors) < 2 else _("Several colours")
    return card.cost, _("Cost {cost}", cost=card.cost)


def _power(card: Printed) -> Group:
    if card.category != CHARACTER:
        return (1, card.category), category_of(card)
    return (0, card.power), _("Power {power}", power=card.power)


def _counter(card: Printed) -> Group:
    return card.counter, _("Counter +{value}", value=card.counter) if card.counter else _(
        "No Counter value"
    )


_BY_NUMBER: Sequence[Grouping] = (_series, lambda card: (_set_of(card), _set_of(card)), _tens)
_BY_LOOK: Sequence[Grouping] = (_colour, _cost, _power, _counter, _series)


@dataclass(frozen=True)
class Picker:
    title: str
    library: Library
    take: Callable[[Card], Question | None]
    fits: Callable[[Printed], bool]  # what is listed. Any card can be shown or typed.
    likely: Callable[[], Iterable[str]] = tuple
    deed: Callable[[Card], tuple[str, str]] | None = None  # a label for taking it, and a warning

    def _option(self, card: Printed) -> Option:
        return Option(
            name_of(card, self.library),
            lambda: self.take(self.library[card.number]),
            f"{card.number} · {facts_of(card)}",
            card,
            names_card=True,
        )

    def _narrowed(self, title: str, cards: list[Printed], ways: Sequence[Grouping]) -> Question:
        if len(cards) <= _SHORT or not ways:
            by_name = sorted(cards, key=lambda card: name_of(card, self.library))
            return Question(
                title,
                list(map(self._option, cards if len(cards) <= _SHORT else by_name)),
                picker=self,
            )
        groups = [
            (name, list(members))
            for (_order, name), members in itertools.groupby(sorted(cards, key=ways[0]), ways[0])
        ]
        if len(groups) == 1:
            return self._narrowed(title, cards, ways[1:])
        options = [
            Option(
                name,
                partial(self._narrowed, name, members, ways[1:]),
                ngettext("{count} card", "{count} cards", len(members)),
            )
            for name, members in groups
        ]
        return Question(title, options, picker=self)

    def _browse(self, title: str, ways: Sequence[Grouping]) -> Question:
        cards = [card for _number, card in sorted(self.library.printed.items()) if self.fits(card)]
        return self._narrowed(title, cards, ways) if cards else self.search("")

    def question(self, *more: Option) -> Question:
        likely = [self._option(self.library[number]) for number in self.likely()]
        ways = {_("By colour and cost"): _BY_LOOK, _("By number"): _BY_NUMBER}
        browsing = [Option(label, partial(self._browse, label, way)) for label, way in ways.items()]
        about = _("Pick it from the list, or type its number.")
        return Question(self.title, [*likely, *browsing, *more], about, picker=self)

    def search(self, text: str) -> Question:
        """By any part of a card's number, or of its name in any language."""
        wanted, number = fold(text), read_number(text)
        digits = re.sub(r"\W", "", wanted)
        found = [
            card
            for card in (self.library.printed.values() if wanted else ())
            if card.number == number
            or (
                self.fits(card)
                and (
                    (digits and digits in card.number.replace("-", "").casefold())
                    or any(wanted in fold(name) for name in self.library.names(card.number))
                )
            )
        ]
        found.sort(key=lambda card: (card.number != number, card.number))
        if not found:
            about = _("No such card is among the imported cards that fit here.")
            return Question(text or self.title, [back_option()], about, picker=self)
        return Question(text, list(map(self._option, found[:_MOST_FOUND])), picker=self)

    def offer(self, shown: ShownCard) -> Question:
        numbers = [shown.card] if shown.card else shown.guesses[:3]
        options = [self._option(self.library[n]) for n in numbers if n in self.library]
        if not options:
            return replace(self.question(back_option(_("Not now"))), title=_("Which card is this?"))
        title = _("Is it one of these?")
        if shown.card:
            title = options[0].label
            label, warning = self.deed(self.library[shown.card]) if self.deed else (_("Yes"), "")
            options = [replace(options[0], label=label, about=warning)]
        other = Option(_("Another card"), self.question)
        return Question(title, [*options, other, back_option(_("Not now"))], picker=self)
