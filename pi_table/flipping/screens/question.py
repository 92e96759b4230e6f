"""Asks about a card that the camera will not play by itself."""

from functools import partial

from engine.deck.cards import Card
from pi_table.flipping.corrections import Correction
from pi_table.flipping.questions import FlipQuestion
from pi_table.flipping.screens.correction import ask_for_card
from pi_table.flipping.screens.picker import BESIDE_PHOTO, PHOTO, CardPicker
from pi_table.flipping.session import FlipSession
from pi_table.flipping.words import card_name
from pi_table.inputs import Key, Press
from pi_table.locale import _, ngettext
from pi_table.ui.cards import draw_photo
from pi_table.ui.menu import Choice, Menu
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint
from pi_table.ui.theme import MUTED
from pi_table.vision.detection import DetectedFlip, Doubt

_UNREAD = 0.3  # a press this soon was not an answer to the question
_DEMO_ANSWERS_AFTER = 2.5
_LATEST_SHOWN = 4


class _AnyCard(CardPicker):
    def __init__(self, game: FlipSession, asked: FlipQuestion) -> None:
        answer = partial(game.real_deck.answer, asked.flip)
        super().__init__(game.navigator, asked.subtitle, asked.shown.unseen, answer, asked.picture)
        self._is_asking = partial(game.real_deck.is_asking, asked.flip)

    def update(self) -> None:
        if not self._is_asking():  # the host's phone has answered
            self.navigator.close(self)


class Question(Menu):
    area = BESIDE_PHOTO
    columns = 2
    row_height = 140
    closable = False

    def __init__(self, game: FlipSession, sighting: DetectedFlip) -> None:
        super().__init__(game.navigator)
        assert game.real_deck.round
        self._game, self.sighting, self._round = game, sighting, game.real_deck.round
        game.speaker.ask()

    @property
    def _asked(self) -> FlipQuestion:
        together = self._game.real_deck.landed_with(self.sighting)
        return FlipQuestion(self._round, self.sighting, together)

    def update(self) -> None:
        deck = self._game.real_deck
        if not deck.round or not deck.is_asking(self.sighting):
            self.close()
            return
        self._round = deck.round
        if self._game.camera.is_demo and self.age > _DEMO_ANSWERS_AFTER:
            self.choose(0)

    def title(self) -> str:
        return self._asked.title

    def subtitle(self) -> str:
        return self._asked.subtitle

    def _answer(self, card: Card | None) -> None:
        deck = self._game.real_deck
        if deck.answer(self.sighting, card) or not deck.is_asking(self.sighting):
            self.close()

    def _cards(self, asked: FlipQuestion) -> list[Choice]:
        """A hasty press must not end the round on a picture that only passes for a joker."""

        def pick() -> None:
            self.navigator.open(_AnyCard(self._game, asked))

        cards = [Choice(card_name(c), partial(self._answer, c), card=c) for c in asked.offered]
        if self.sighting.may_be_any_picture or not cards:
            return [Choice(_("Enter a card"), pick), *cards]
        return [*cards, Choice(_("Another card"), pick)]

    def choices(self) -> list[Choice]:
        asked, nothing = self._asked, Choice(_("No new card"), partial(self._answer, None))
        if not self._round.cards_left:
            return [nothing]
        if not asked.repeated:
            return [*self._cards(asked), nothing]
        correction = Correction.of(self._round)
        earlier = correction.earlier_place_of(asked.repeated, len(correction.flips))
        misread = partial(ask_for_card, self._game, correction, earlier)
        return [nothing, Choice(_("The earlier one was misread"), misread), *self._cards(asked)]

    def press(self, press: Press) -> None:
        if press.at - self.opened_at >= _UNREAD:
            super().press(press)

    def hints(self) -> list[Hint]:
        return [*super().hints(), Hint(Key.BACK, _("No new card"), partial(self._answer, None))]

    def lit(self) -> set[int | None]:
        return super().lit() if self.age >= _UNREAD else set()

    def draw(self, p: Painter) -> None:
        super().draw(p)
        draw_photo(p, self._asked.picture, PHOTO)
        if self.sighting.face is not None and self.sighting.doubt is Doubt.UNSURE:
            p.text(_("The table remembers your answer."), (1050, 735), 32, MUTED, width=960)
        if latest := self._round.flips[-_LATEST_SHOWN:]:  # they may have gone by behind a question
            cards = ", ".join(card_name(flip.card) for flip in latest)
            p.text(_("Played last: {cards}", cards=cards), (1050, 785), 32, MUTED, width=960)
        if waiting := self._game.real_deck.waiting - 1:
            words = ngettext(
                "{count} more flip is waiting", "{count} more flips are waiting", waiting
            )
            p.text(words, (295, 735), 32, MUTED, width=470)
