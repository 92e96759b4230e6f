"""The round in play."""

import math
from functools import partial

from engine.deck.cards import DECK, Card
from pi_table.flipping.look import CORNER, Moment
from pi_table.flipping.moves import Call, FlipReal
from pi_table.flipping.round import AnyRound
from pi_table.flipping.screens.close_up import draw_close_up
from pi_table.flipping.screens.corner import draw_corner
from pi_table.flipping.screens.correction import Flips
from pi_table.flipping.screens.options import Options, offer_new_round
from pi_table.flipping.screens.picker import CardPicker
from pi_table.flipping.screens.question import Question
from pi_table.flipping.screens.rules import Rules
from pi_table.flipping.session import FlipSession
from pi_table.hardware.camera_protocol import Link
from pi_table.inputs import Key, Press
from pi_table.kiosk.table import revision_of
from pi_table.locale import _
from pi_table.ui.painter import Painter
from pi_table.ui.preview import draw_preview, draw_recording_mark
from pi_table.ui.screen import Hint, Screen
from pi_table.vision.detection import Cue

GAP = 0.25  # from a press that counted to the next flip
MASHING = 0.18  # a press this soon after any other is part of the same mash


class Play(Screen):
    """`spin` plays the round's opening."""

    toast_box = CORNER + 4, 0, 1596 - CORNER - 4, 50  # over the stake, and clear of the play

    def __init__(self, game: FlipSession, *, spin: bool = False, resumed: bool = False) -> None:
        super().__init__(game.navigator)
        assert game.table.shown
        self.game, self.resumed = game, resumed
        self.shown: AnyRound = game.table.shown
        self._before: AnyRound | None = None
        self._was_peeling = self._is_taken_over = False
        self._changed_at = self.opened_at if spin else -math.inf
        self._counted_at = self._pressed_at = self.opened_at if spin else -math.inf

    @property
    def may_idle(self) -> bool:
        return True

    @property
    def _since(self) -> float:
        return self.navigator.clock() - self._changed_at

    @property
    def animating(self) -> bool:
        return self._since < self.game.look.seconds(self.shown)

    @property
    def _takes_moves(self) -> bool:
        is_current = self.game.table.is_current(revision_of(self.shown))
        return self.shown.takes_flips and is_current and not self.game.peel

    @property
    def _must_clear(self) -> bool:
        camera = self.game.camera
        waits = camera.link is Link.LIVE and camera.cue is Cue.CLEAR_THE_ZONE
        return waits and self.game.real_deck.clear_first

    def _catch_up(self) -> None:
        shown = self.game.table.shown
        if shown and shown is not self.shown:
            flipped = bool(shown.flips) and shown.flips[:-1] == self.shown.flips
            self._before, self.shown, self.resumed = self.shown, shown, False
            self._changed_at = self.navigator.clock() if flipped else -math.inf
            if flipped and shown.flips[-1].picture and shown.flips[-1].card not in DECK:
                self.navigator.toast(_("Not read for sure, but every guess plays the same."))

    def update(self) -> None:
        self._catch_up()
        if not self.shown.takes_flips:
            if not self.animating:
                self.game.show(fresh=True)
            return
        in_doubt = self.game.real_deck.advance()
        if in_doubt and not (self.animating and self.shown.flips):
            self.navigator.open(Question(self.game, in_doubt))

    def _is_deliberate(self, at: float) -> bool:
        return at - self._counted_at >= GAP and at - self._pressed_at >= MASHING

    def _may_draw(self, at: float) -> bool:
        return self._is_deliberate(at) and self._takes_moves

    def press(self, press: Press) -> None:
        self._catch_up()
        if press.key is not Key.CONFIRM:
            if self._takes_moves:
                super().press(press)
            return
        turn = self.shown.state.turn
        has_own_button = turn < self.navigator.seat_buttons and not self.shown.real_deck
        if has_own_button and press.seat not in (None, turn):
            return
        if self.game.peel:
            if self._is_deliberate(press.at):
                self._counted_at = press.at
                self.game.finish_draw()
        elif self.animating:
            self._changed_at, self._counted_at = -math.inf, press.at
        elif self._may_draw(press.at):
            self._counted_at = press.at
            super().press(press)
        self._pressed_at = press.at

    def lit(self) -> set[int | None]:
        if self.animating or not self._may_draw(self.navigator.clock()):
            return set()
        turn = self.shown.state.turn
        return {None, turn} if turn < self.navigator.seat_buttons else super().lit()

    def _draw_card(self) -> None:
        self.game.begin_draw(answering=revision_of(self.shown))

    def _call(self, call: str) -> None:
        if self._takes_moves and call != self.shown.called:
            self.game.table.submit(Call(call), answering=revision_of(self.shown))

    def _enter_card(self) -> None:
        shown = self.shown
        if not shown.cards_left:
            self.navigator.open(Options(self.game))
            return
        enter = partial(self.game.real_deck.enter, answering=revision_of(shown))
        title = _("Which card did {name} flip?", name=shown.in_turn)
        self.navigator.open(CardPicker(self.navigator, title, shown.unseen, enter))

    def _missed_one(self, stand_in: Card) -> None:
        shown = self.shown
        taken = self.game.table.submit(FlipReal(stand_in), answering=revision_of(shown))
        if taken and shown.next_card_acts:
            self.navigator.toast(
                _("Counted as a plain card. If it was anything else, choose Fix a card.")
            )

    def _start_anyway(self) -> None:
        self.game.real_deck.clear_first = False

    def _call_hint(self, key: Key, call: str) -> Hint:
        return Hint(key, self.game.parts.call_name(call), partial(self._call, call))

    def _main_hint(self) -> Hint:
        if self.shown.awaits_call:
            return self._call_hint(Key.CONFIRM, self.shown.likelier_call)
        if not self.shown.real_deck:
            return Hint(Key.CONFIRM, _("Draw"), self._draw_card)
        if self._must_clear:
            return Hint(Key.CONFIRM, _("It is clear"), self._start_anyway)
        return Hint(Key.CONFIRM, _("Enter a card"), self._enter_card)

    def _small_hints(self) -> list[Hint]:
        game, shown = self.game, self.shown
        if shown.calls:
            return list(map(self._call_hint, (Key.PREVIOUS, Key.NEXT), shown.calls))
        hints = []
        if shown.real_deck and shown.cards_left and (stand_in := shown.missed_card()):
            hints.append(Hint(Key.PREVIOUS, _("Missed one"), partial(self._missed_one, stand_in)))
        if self.resumed:
            return [*hints, Hint(Key.NEXT, _("New round instead"), partial(offer_new_round, game))]
        if shown.real_deck:
            return [*hints, Hint(Key.NEXT, _("Fix a card"), partial(Flips.open, game))]
        return [Hint(Key.NEXT, _("Rules"), lambda: self.navigator.open(Rules(game)))]

    def hints(self) -> list[Hint]:
        options = Hint(Key.BACK, _("Options"), lambda: self.navigator.open(Options(self.game)))
        hints = [self._main_hint(), *self._small_hints(), options, self.navigator.menu_hint()]
        return [hint._replace(label="") for hint in hints] if self._is_taken_over else hints

    def _note(self) -> str:
        if self.resumed:
            return _("Welcome back: this round goes on where it stopped.")
        if self._must_clear and not self.animating:
            if self.shown.flips:
                return _("Take the cards away from under the camera, then go on.")
            return _("Take the last round's cards away, then flip.")
        if self.shown.awaits_call and self.game.real_deck.waiting:
            return _("A card came before the call. What was called?")
        if self.game.real_deck.has_run_out:
            return _("Deck empty? Then it has no colour joker: finish virtually, under Options.")
        return ""

    def draw(self, p: Painter) -> None:
        game, look = self.game, self.game.look
        if self.shown.real_deck:
            draw_preview(p, game.camera, look.preview_box, _("Enter cards with the buttons"))
            if game.camera.keeps_clip and game.camera.link is Link.LIVE:
                draw_recording_mark(p, look.preview_box)
        lifted = self.age if game.table.saving else None
        peel = game.peel.share(self.navigator.clock()) if game.peel else None
        if lifted is not None and self._was_peeling:  # it stays up while its card is saved
            peel = 1.0
        self._was_peeling = peel is not None
        moment = Moment(self.shown, self._since, self._before, lifted, self._note(), peel)
        if not draw_close_up(p, game, moment):
            draw_corner(p, game, self.shown)
            look.draw_play(p, moment)
        p.hit(look.deck_box, self.as_press(Key.CONFIRM))
        self._is_taken_over = p.was_cleared
        for box, call in zip(look.call_boxes, self.shown.calls, strict=False):
            is_made = call == self.shown.called
            p.hit(box, self.as_press(Key.CONFIRM) if is_made else partial(self._call, call))
