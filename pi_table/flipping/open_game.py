"""A game of flips, as the kiosk's loop sees it: which screen shows, what is said and watched."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from pi_table.flipping import suspense
from pi_table.flipping.moves import Begin, Change, Close
from pi_table.flipping.parts import Parts
from pi_table.flipping.phone.phones import FlipPhones
from pi_table.flipping.round import AnyRound
from pi_table.flipping.screens.correction import Flips
from pi_table.flipping.screens.crowd import ask_who_plays
from pi_table.flipping.screens.history import History
from pi_table.flipping.screens.house_rules import HouseRules
from pi_table.flipping.screens.play import Play
from pi_table.flipping.screens.result import Result
from pi_table.flipping.screens.rules import Rules
from pi_table.flipping.session import FlipSession
from pi_table.hardware.camera_protocol import CameraTask, FlipReport
from pi_table.kiosk.evening import Pick
from pi_table.kiosk.services import Services
from pi_table.locale import _
from pi_table.storage.journal import Status
from pi_table.ui.menu import Choice
from pi_table.ui.screen import Screen


class OpenFlipGame(FlipSession):
    def __init__(self, parts: Parts, services: Services) -> None:
        super().__init__(parts, services)
        self.phones = FlipPhones(self, services.guests, services.configuration)
        self._speech, self._store = parts.speech, services.journal
        self.table.listen(self._changed)
        self.table.follow_the_party()
        shown = self.table.shown
        if shown and shown.real_deck:
            self.party.real_cards |= shown.is_open
            self.camera.has_pile |= bool(shown.flips) and not self.camera.is_recording

    @property
    def live_round(self) -> int | None:
        return self.playing if self.is_up else None

    @property
    def party_in_play(self) -> Collection[str]:
        return self.table.unfinished.present if self.table.unfinished else ()

    def _changed(self, shown: AnyRound, change: Change) -> None:
        self.peel = None
        if change in (Change.BEGAN, Change.SHUFFLED):
            self.stage.put_on(self.name)
            self.navigator.start_at(Play(self, spin=True))
        elif change is Change.CORRECTED and not self.is_up:
            self.show(fresh=True)
        if not self.is_up:
            return
        self.navigator.touch()
        if change is not Change.RENAMED:
            sound = self._speech.sound_of(change, shown)
            self.speaker.announce(sound, self._speech.announcement(change, shown))
        if change in (Change.BEGAN, Change.RENAMED):
            self.speaker.prepare(self._speech.likely_phrases(shown))
        if change is Change.FLIPPED:
            self.stage.played()

    def begin_round(self, following: AnyRound | None = None) -> None:
        move = self.beginning(following)
        if isinstance(move, Begin) and not move.players and self.is_crowded:
            ask_who_plays(self)
        else:
            self.table.submit(move, answering=self.table.revision)

    @property
    def is_up(self) -> bool:
        base = None if self.navigator.is_empty else self.navigator.base
        return isinstance(base, Play | Result) and base.game is self

    @property
    def _has_new_result(self) -> bool:
        return self.result_seen.get() != self.latest

    def enter(self) -> None:
        if self.playing:
            self.show(fresh=False)
        else:
            self.begin_round()

    def show(self, *, fresh: bool) -> None:
        shown = self.table.shown
        if shown and shown.takes_flips:
            screen: Screen = Play(self, resumed=not fresh)
        elif (shown and shown.is_open) or (
            shown and shown.state.is_over and (fresh or self._has_new_result)
        ):
            screen = Result(self, shown, fresh=fresh)
        else:
            self.stage.go_home()
            return
        self.stage.put_on(self.name)
        self.navigator.start_at(screen)

    def open(self, players: list[str] | None) -> None:
        shown = self.table.shown
        resumes = shown and (shown.is_open or (shown.sequel() and self._has_new_result))
        if players and not resumes:
            self.party.seat(players)
            self.table.apply(self.beginning())
            self._store.settle(wait=True)
            self.navigator.start_at(Play(self))
        else:
            self.show(fresh=False)

    def set_aside(self) -> None:
        self.result_seen.set(self.latest)
        if self.playing:
            self.table.apply(Close(Status.SET_ASIDE))

    def clear_table(self) -> None:
        self.table.abandon()
        self.result_seen.set(self.latest)
        self.mode.set(self.table.kind.MODES[0])
        self.house_rules.set({})

    def picks(self) -> list[Pick]:
        return self.table.picks(self.party.group)

    def party_order(self) -> Sequence[str]:
        shown = self.table.shown
        order = shown.order if shown and shown.group == self.party.group else None
        return order if order and set(order) == set(self.party.players) else ()

    def forget(self) -> None:
        self.table.forget_finished()

    def mode_choice(self) -> Choice | None:
        if len(self.table.kind.MODES) < 2:
            return None
        return Choice(self.words.title(), self.switch_mode, self.mode_name(self.mode.get()))

    def more_mode_choices(self) -> list[Choice]:
        if not (book := self.parts.house_rules):
            return []
        screen = HouseRules(self.navigator, book, self.house_rules)
        detail = f"{self.words.title()} · {book.name_of(self.house_rules.get())}"
        return [Choice(_("House rules"), partial(self.navigator.open, screen), detail)]

    def rules_screen(self) -> Screen:
        return Rules(self)

    def history_screen(self) -> Screen:
        return History(self)

    def whole_history_screen(self) -> Screen:
        return History(self, of_every_group=True)

    def attract_screen(self) -> Screen | None:
        return self.look.attract_screen(self.navigator)

    def operator_choices(self) -> list[Choice]:
        if not self.table.correctable():
            return []
        return [Choice(_("Correct a flip"), partial(Flips.open, self), self.words.title())]

    @property
    def uses_camera(self) -> bool:
        return self.camera.is_dealing

    def camera_task(self, common: CameraTask) -> CameraTask:
        deck = self.real_deck
        real = None if self.camera.is_being_taught else deck.round
        return replace(
            common,
            round=real.seq if real else None,
            flipped=real.state.flipped if real else (),
            by_hand=tuple(deck.by_hand),
            clear_first=deck.clear_first,
            answers=deck.answers,
        )

    def take(self, given: object) -> None:
        if isinstance(given, FlipReport):
            self.real_deck.offer(given.round, given.sighting)
            self.stage.wake()

    def tend(self) -> None:
        if self.peel and self.peel.share(self.navigator.clock()) >= 1:
            self.finish_draw()
        if self.camera.is_being_taught and self.real_deck.round:
            self.real_deck.clear_first = True
        if self.stage.on_table == self.name:
            stays_on = self.camera.is_dealing and self.party.real_cards
            self.camera.is_dealing = self.real_deck.round is not None or stays_on

    def work(self) -> bool:
        shown = self.table.shown
        return bool(shown and not self.table.saving and self.look.work(shown))

    @property
    def tension(self) -> float | None:
        shown = self.table.unfinished
        return suspense.tension(shown.risk) if shown and shown.takes_flips and self.is_up else None

    def likely_phrases(self) -> list[str]:
        shown = self.table.unfinished
        return self._speech.likely_phrases(shown) if shown else []
