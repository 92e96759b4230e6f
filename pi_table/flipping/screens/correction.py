"""Changes, removes or inserts a flip of the latest real-deck round."""

from functools import partial

from engine.deck.cards import DECK, Card
from engine.deck.flips import AlreadyFlipped, Refused, RoundOver
from pi_table.flipping.corrections import Correction
from pi_table.flipping.parts import Words
from pi_table.flipping.round import AnyRound
from pi_table.flipping.screens.picker import BESIDE_PHOTO, PHOTO, CardPicker
from pi_table.flipping.session import FlipSession
from pi_table.flipping.words import card_name
from pi_table.locale import _
from pi_table.ui.cards import draw_photo
from pi_table.ui.menu import Ask, Choice, Menu, confirm
from pi_table.ui.painter import Painter

_TO_BE_NAMED = ""


def _apply(game: FlipSession, correction: Correction) -> None:
    if not game.table.correct(correction):
        game.navigator.toast(_("The round has moved on meanwhile. Look again."))
    game.navigator.start_at(game.navigator.base, keep_operator=False)


def _review(game: FlipSession, correction: Correction, edited: int | None = None) -> None:
    """Ask for whatever else the change upsets, and confirm a changed result."""
    try:
        changes_result = correction.changes_result()
    except RoundOver:
        game.navigator.toast(_("A round cannot have more than 54 flips."))
        return
    except Refused as refusal:
        place = refusal.position - 1
        if isinstance(refusal, AlreadyFlipped) and place == edited:
            place = correction.earlier_place_of(refusal.card, place)
        ask_for_card(game, correction, place)
        return
    if not changes_result:
        _apply(game, correction)
        return
    confirm(
        game.navigator,
        _("This changes the result"),
        _("Change the result"),
        partial(_apply, game, correction),
        game.words.result_change(correction.played, correction.replayed()),
    )


def ask_for_card(game: FlipSession, correction: Correction, place: int) -> None:
    def take(card: Card) -> None:
        _review(game, correction.changing(place, card), place)

    flip, title = correction.flips[place], _("What was flip {number}?", number=place + 1)
    others = [card for card in DECK if card != flip.card]
    picture = game.table.picture(correction.played, flip)
    game.navigator.open(CardPicker(game.navigator, title, others, take, picture))


def flip_choice(words: Words, played: AnyRound, place: int) -> Choice:
    flip = played.flips[place]
    label = f"{place + 1}. {played.players[flip.seat]}"
    return Choice(
        label, lambda: None, words.reason(flip.events, played.players, played.terms), flip.card
    )


class Flips(Menu):
    """The newest flip first, since that is the likeliest to be wrong."""

    area = BESIDE_PHOTO
    columns = 1

    def __init__(self, game: FlipSession, played: AnyRound) -> None:
        super().__init__(game.navigator)
        self._game, self._played = game, played
        self._pictures: dict[int, bytes | None] = {}

    @classmethod
    def open(cls, game: FlipSession) -> None:
        if played := game.table.correctable():
            game.navigator.open(cls(game, played))
        else:
            game.navigator.toast(_("There is no real-deck flip to correct."))

    def title(self) -> str:
        return _("Which flip is wrong?")

    def choices(self) -> list[Choice]:
        return [
            flip_choice(self._game.words, self._played, n)._replace(action=partial(self._edit, n))
            for n in reversed(range(len(self._played.flips)))
        ]

    @classmethod
    def doubt_the_last(cls, game: FlipSession) -> None:
        """Straight to the last flip's choices. Back leads to the whole list."""
        cls.open(game)
        if isinstance(flips := game.navigator.top, cls):
            flips._edit(len(flips._played.flips) - 1)

    def _edit(self, place: int) -> None:
        game, played, correction = self._game, self._played, Correction.of(self._played)

        def insert(at: int) -> None:
            ask_for_card(game, correction.inserting(at, _TO_BE_NAMED), at)

        answers = [
            Choice(_("It was another card"), partial(ask_for_card, game, correction, place)),
            Choice(_("Remove it"), partial(_review, game, correction.removing(place))),
            Choice(_("A card was missed before it"), partial(insert, place)),
        ]
        if played.takes_flips or place < len(played.flips) - 1:
            answers.append(Choice(_("A card was missed after it"), partial(insert, place + 1)))
        title = f"{place + 1}. {card_name(played.flips[place].card)}"
        self.navigator.open(Ask(self.navigator, title, answers))

    def draw(self, p: Painter) -> None:
        super().draw(p)
        place = len(self._played.flips) - 1 - self.focus
        if place not in self._pictures:
            self._pictures[place] = self._game.table.picture(
                self._played, self._played.flips[place]
            )
        draw_photo(p, self._pictures[place], PHOTO, _("No picture: this one was entered by hand."))
