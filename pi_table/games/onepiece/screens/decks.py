"""Decks and cards: look at any list, edit it or begin a new one, and browse the cards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.onepiece.cards import Card, Printed
from engine.onepiece.decks import DECK_SIZE
from pi_table.errors import BadInput
from pi_table.games.onepiece.cards.shelf import Listed, title_of
from pi_table.games.onepiece.choices.decks import deck_option, deck_title
from pi_table.games.onepiece.choices.draft import Draft, in_order, leader_question, remarks
from pi_table.games.onepiece.choices.picker import Picker
from pi_table.games.onepiece.choices.questions import Chooser, Option, Question, back_option
from pi_table.games.onepiece.screens.asking import Choosing
from pi_table.games.onepiece.screens.faces import ASPECT, draw_face, draw_name, draw_reading
from pi_table.games.onepiece.screens.mat import AREA
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.words.terms import name_of
from pi_table.inputs import Key
from pi_table.locale import _
from pi_table.ui.menu import Ask, Choice, confirm
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Screen
from pi_table.ui.theme import EDGE, GOLD, GREEN, MUTED, NIGHT, PANEL, RED, WHITE

_GRID_TOP, _ROWS = 176, 3
_FEW_COLUMNS, _MANY_COLUMNS = 6, 8


class _ShowsDecks(Choosing):
    def __init__(self, game: OnePieceSession, chooser: Chooser) -> None:
        super().__init__(game, chooser)
        self._remarked: tuple[Listed | None, str] = None, ""

    def choose(self, place: int | None = None) -> None:
        self.chooser.choose(place)

    def _remarks(self, listed: Listed) -> str:
        if listed != self._remarked[0]:
            self._remarked = listed, " ".join(remarks(listed, self.game.collection.library))
        return self._remarked[1]

    def _draw_card(
        self, p: Painter, card: Printed, at: tuple[float, float], height: float, chosen: bool
    ) -> None:
        width = height * ASPECT
        if chosen:
            p.box(
                (at[0] - width / 2 - 11, at[1] - height / 2 - 11, width + 22, height + 22), GOLD, 18
            )
        draw_face(p, self.game.art, card, at, height, written=False)
        if card.number not in self.game.collection.pictures:
            box = at[0] - width / 2 + 3, at[1] - height / 2, width - 6, height - 4
            draw_name(p, name_of(card, self.game.collection.library), box)

    def draw_deck(
        self, p: Painter, listed: Listed, chosen: Printed | None, touch: Callable[[Printed], None]
    ) -> None:
        """The Leader and what is to be said of the deck, above the page of cards that has `chosen`."""
        library, total = self.game.collection.library, sum(listed.cards.values())
        leader, cards = library.printed[listed.leader], in_order(listed, library)
        p.box(AREA, PANEL, 26, EDGE, 3)
        draw_face(p, self.game.art, leader, (92, 90), 132, written=False)
        p.text(deck_title(listed, library), (170, 58), 48, GOLD, width=730, anchor="midleft")
        ink = GREEN if total == DECK_SIZE else RED
        p.text(f"{total} / {DECK_SIZE}", (1122, 58), 52, ink, anchor="midright")
        p.paragraph(self._remarks(listed), (170, 92, 950, 72), 30, MUTED, centred=False)
        columns = _FEW_COLUMNS if len(cards) <= _FEW_COLUMNS * _ROWS else _MANY_COLUMNS
        across, down, page = (
            (AREA[2] - 24) / columns,
            (AREA[3] - _GRID_TOP) / _ROWS,
            columns * _ROWS,
        )
        numbers = [card.number for card in cards]
        at = numbers.index(chosen.number) if chosen and chosen.number in numbers else None
        start, height = (at or 0) // page * page, min(down - 26, (across - 24) / ASPECT)
        for place, card in enumerate(cards[start : start + page]):
            row, column = divmod(place, columns)
            box = AREA[0] + 12 + column * across, _GRID_TOP + row * down, across, down
            x, y = box[0] + across / 2, box[1] + down / 2
            self._draw_card(p, card, (x, y), height, start + place == at)
            badge = x + height * ASPECT / 2, y
            p.disc(badge, 24, NIGHT, WHITE)
            p.text(str(listed.cards[card.number]), badge, 32, GOLD, width=40)
            p.hit(box, partial(touch, card))

    def draw_question(self, p: Painter) -> None:
        question, option = self.chooser.question, self.chooser.focused or Option("")
        card = option.card or question.card
        about = option.about or ("" if option.card else question.about)
        draw_reading(
            p, self.game.art, card, option.label if option.about else question.title, about, AREA
        )


class DeckEditor(_ShowsDecks):
    def __init__(
        self, game: OnePieceSession, listed: Listed, saved: Callable[[Listed], None]
    ) -> None:
        self._draft = draft = Draft(listed, game.collection.library)
        self._original, self._saved = listed, saved
        super().__init__(game, Chooser(self._question, lambda: draft.changes))

    def _question(self) -> Question:
        return self._draft.question(Option(_("Save the deck"), self._save))

    def _keep(self, write: Callable[[Listed], Listed]) -> None:
        try:
            saved = write(self._draft.listed)
        except BadInput as error:
            self.navigator.toast(str(error))
            return
        self.game.lobby.deck_was_saved(saved)
        self.navigator.toast(_("Saved as {name}", name=title_of(saved.name)))
        self._saved(saved)
        self.close()

    def _ask_to_replace(self) -> Screen:
        yes = Choice(_("Replace it"), partial(self._keep, self.game.collection.shelf.replace))
        answers = [Choice(_("No, go back"), lambda: None), yes]
        return Ask(
            self.navigator, _("Replace the saved list?"), answers, title_of(self._original.name)
        )

    def _save(self) -> None:
        """Replacing a list loses the old one, so it takes the PIN as removing one does."""
        shelf, name = self.game.collection.shelf, self._original.name
        as_new = partial(self._keep, shelf.save)
        if not shelf.can_replace(name) or self._draft.listed == self._original:
            as_new()
            return
        in_place = partial(self.game.pin.open, self._ask_to_replace)
        answers = [
            Choice(_("As a new deck"), as_new),
            Choice(_("In place of the old one"), in_place, title_of(name)),
        ]
        self.navigator.open(Ask(self.navigator, _("Save the deck"), answers))

    def back_hint(self) -> Hint | None:
        if self.chooser.depth or self._draft.listed == self._original:
            return super().back_hint()
        leave = partial(confirm, self.navigator, _("Leave without saving?"), _("Leave"), self.close)
        return Hint(Key.BACK, _("Back"), leave)

    def _touch(self, card: Printed) -> None:
        numbers = [option.card and option.card.number for option in self.chooser.question.options]
        if not self.chooser.depth and card.number in numbers:
            self.choose(numbers.index(card.number))

    def draw(self, p: Painter) -> None:
        if self.chooser.depth:
            self.draw_question(p)
        else:
            focused = self.chooser.focused
            self.draw_deck(p, self._draft.listed, focused.card if focused else None, self._touch)
        self.draw_options(p, 10)


class DecksAndCards(_ShowsDecks):
    def __init__(self, game: OnePieceSession) -> None:
        game.collection.refresh()
        self._library, self._shelf = game.collection.library, game.collection.shelf
        self._decks: dict[int, Listed] = {}  # by their options' places
        self._latest = ""  # the name of the deck that was saved last
        super().__init__(game, Chooser(self._question, tuple))

    def _was_saved(self, listed: Listed) -> None:
        self._latest = listed.name
        self.chooser.restart()

    def _edit(self, listed: Listed) -> None:
        self.navigator.open(DeckEditor(self.game, listed, self._was_saved))

    def _begin(self, leader: Card) -> None:
        self.chooser.restart()
        self._edit(Listed("", leader.number, {}))

    def _reading(self, card: Printed) -> Question:
        doubts = [
            Option(_("The lists disagree"), about=doubt)
            for doubt in self._library.doubts(card.number)
        ]
        return Question(card.number, [back_option(), *doubts], card=card)

    def _question(self) -> Question:
        library, imported = self._library, set(self._library.imported)
        browser = Picker(
            _("Browse the cards"), library, self._reading, lambda c: c.number in imported
        )
        browsing = replace(
            browser.question(), about=_("Pick from the list, or type a number or a name.")
        )
        options = [
            Option(_("Browse the cards"), browsing, about=self.game.collection.counts),
            Option(
                _("New deck"),
                partial(leader_question, library, self._begin),
                about=_("Choose a Leader, then add 50 cards."),
            ),
        ]
        self._decks = {}
        for name in self._shelf.names:
            option, listed = deck_option(self.game.collection, name, self._edit)
            self._decks |= {len(options): listed} if listed else {}
            options.append(option)
        latest = (at for at, listed in self._decks.items() if listed.name == self._latest)
        focus = next(latest, min(self._decks))
        return Question(_("Decks and cards"), options, focus=focus, picker=browser)

    def _touch(self, card: Printed) -> None:
        self.chooser.ask(self._reading(card))

    def draw(self, p: Painter) -> None:
        if not self.chooser.depth and (listed := self._decks.get(self.chooser.focus)):
            self.draw_deck(p, listed, None, self._touch)
        else:
            self.draw_question(p)
        self.draw_options(p, 10)
