"""The game in play: the mat, a card to read, and the decision that is open."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.onepiece.cards import Card, Printed
from engine.onepiece.kinds import EventKind
from engine.onepiece.moves import Event
from pi_table.games.onepiece.choices.more import undo_question
from pi_table.games.onepiece.choices.questions import Chooser, Option, are_you_sure
from pi_table.games.onepiece.choices.refused import why_not_dropped
from pi_table.games.onepiece.choices.spots import TABLE, Spot
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.choices.watched import watched_question, yet_to_do
from pi_table.games.onepiece.screens.asking import LEFT, QUESTION_TOP, WIDE, Choosing
from pi_table.games.onepiece.screens.faces import draw_face, draw_note, draw_reading
from pi_table.games.onepiece.screens.lesson import LessonPage, page_due
from pi_table.games.onepiece.screens.lobby import SeatCodes
from pi_table.games.onepiece.screens.mat import AREA, Mat
from pi_table.games.onepiece.screens.puzzles import PuzzleResult, begin_puzzle, is_decided
from pi_table.games.onepiece.screens.touch import Touching
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.match import Match, Mode
from pi_table.games.onepiece.table.moves import Close
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.words.glossary import BASICS
from pi_table.games.onepiece.words.status import news_lines
from pi_table.hardware.camera_protocol import ShownCard
from pi_table.inputs import Key, Press
from pi_table.locale import _
from pi_table.phone.messages import Stale
from pi_table.storage.journal import Status
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint
from pi_table.ui.theme import GOLD, NIGHT, PANEL, RED, SEATS, ease

_BOUNCE = 0.22
SPOTLIGHT = 1.4
_RISE = 0.2
GLIDE = 0.35  # cards take this long to move
_EARLY = 5
_NOTE = 352  # the height of what is beside the mat, above the question
_LAST_LOOK = 1.6  # at the board, before the verdict
_PLAYS = (
    EventKind.PLAYED,
    EventKind.EVENT_USED,
    EventKind.TRIGGER_USED,
    EventKind.REVEALED,
    EventKind.COUNTERED,
)


def _played(events: list[Event]) -> str:
    return next((e.number for e in events[::-1] if e.kind in _PLAYS and e.number), "")


def _draw_alarm(p: Painter) -> None:
    """A frame round the mat, which players see from the corner of an eye."""
    x, y, width, height = AREA
    for edge in (y - 4, y + height - 8):
        p.box((x - 4, edge, width + 8, 12), RED, 6)
    for edge in (x - 4, x + width - 8):
        p.box((edge, y - 4, 12, height + 8), RED, 6)


class Duel(Choosing):
    def __init__(self, game: OnePieceSession) -> None:
        self._table = game.table
        chooser = Chooser(
            lambda: watched_question(game.referee, self.viewer),
            lambda: (
                self.match.seq,
                self.match.revision,
                game.referee.state,
                game.table.thinker.answered,
            ),
            game.naming.named,
        )
        super().__init__(game, chooser)
        assert game.table.shown
        self._seen = game.table.shown
        self._before: Match | None = None  # where the cards lay before the last move
        self._moved_itself = False
        self._concern = game.referee.concern
        self._early: tuple[ShownCard, float] | None = None
        self._looking_at: Printed | None = None
        self._looked_from: Spot | None = None  # where that card lies
        self._refusal = "", ""  # of a drag: the question's stamp, and the reason
        self._pressed_in: int | None = None  # the revision whose spotlight a press has put out

    @property
    def match(self) -> Match:
        return self._table.shown or self._seen

    @property
    def viewer(self) -> Viewer:
        library = self.game.collection.library
        return Viewer(self._table, library, self.match.kiosk_seat, self._extras)

    def _extras(self) -> list[Option]:
        game, setup = self.game, self.match.setup
        abandon = partial(self.viewer.submit, Close(Status.ABANDONED))
        about = _("This round goes into the history as abandoned.")
        phones = Option(_("Phones"), lambda: self.navigator.open(SeatCodes(game, setup)))
        turning = Option(_("Turn the far half round"), game.turn_far_half)
        puzzles = Option(_("Skip to the puzzles"), partial(begin_puzzle, game))
        return [
            *([puzzles] if setup.mode is Mode.LESSON and setup.puzzle is None else []),
            *([] if setup.open_hand else [phones]),
            *([turning] if setup.mode is Mode.SCORE else []),
            Option(game.mute.label, game.mute.toggle),
            Option(_("Go on later"), game.enter),
            Option(
                _("Abandon the game"),
                are_you_sure(_("End the game?"), _("Abandon the game"), abandon, about),
            ),
        ]

    @property
    def double_tap_within(self) -> float:  # type: ignore[override]
        """On a life counter, people mean their quick taps."""
        match = self.match
        is_counting = match.setup.mode is Mode.SCORE and not self.chooser.depth
        was_counted = any(event.kind == EventKind.CORRECTED for event in match.news)
        return _BOUNCE if is_counting and was_counted else super().double_tap_within

    @property
    def is_reading(self) -> bool:
        """The bot waits meanwhile."""
        return bool(self.chooser.depth or self._looking_at or page_due(self.game, self.match))

    @property
    def sees_cards(self) -> bool:
        return bool(self.match.setup.mode.real_seats)

    @property
    def camera_prompt(self) -> str:
        if self.game.camera.is_demo:
            return _("Demo: a filmed game")
        follows = self.game.referee.is_watching and not self.chooser.depth
        return _("The camera is following") if follows else super().camera_prompt

    def _look_at(self, card: Printed | None) -> None:
        self._looking_at, self._looked_from = card, None

    def _grab(self, spot: Spot) -> None:
        self._looked_from = spot

    def see(self, shown: ShownCard) -> None:
        """A card that comes a moment before it is asked for waits that moment."""
        self._early = None if self.chooser.picker else (shown, self.navigator.clock())
        self.game.phones.see(shown)
        self._looking_at, self._pressed_in = None, self.match.revision
        super().see(shown)

    def _catch_up(self) -> None:
        if (concern := self.game.referee.concern) != self._concern:
            self._concern = concern
            self.surprise()
        if self.match is self._seen:
            return
        if not self._moved_itself:
            self.surprise()
        elif self.match.setup.mode.is_virtual:  # a player has read the card that they played
            self._pressed_in = self.match.revision
        undone = any(event.kind == EventKind.UNDONE for event in self.match.news)
        self._before = self._seen if self._seen.seq == self.match.seq and not undone else None
        self._seen, self._moved_itself = self.match, False
        if self._early and self.navigator.clock() - self._early[1] < _EARLY and self.chooser.picker:
            self.see(self._early[0])

    def update(self) -> None:
        self._catch_up()
        match, since = self.match, self.navigator.clock() - self.game.changed_at
        if self._table.saving or self._spotlight:
            return
        if match.is_open or since > _LAST_LOOK or not match.outcome:
            if page := page_due(self.game, match):
                self.navigator.open(LessonPage(self.game, match, page))
                self.surprise()
            elif is_decided(match):
                self.navigator.open(PuzzleResult(self.game, match))
            elif not match.is_open:
                self.game.show(fresh=True)

    @property
    def _own_button(self) -> int | None:
        """The seat whose big button alone counts, where each seat has one."""
        shared = (
            self.navigator.seat_buttons < 2
            or self.match.setup.mode.is_virtual
            or self.match.setup.mode.is_mixed
        )
        is_for_both = self.chooser.depth or self.game.referee.concern
        return None if shared or is_for_both else self.match.deciding

    def press(self, press: Press) -> None:
        self._catch_up()
        if press.at < self.game.changed_at:  # it answers a question that has passed
            return
        self._pressed_in = self.match.revision
        if self._looking_at:
            self._looking_at = None
        elif self._own_button is None or press.seat in (None, self._own_button):
            super().press(press)

    def lit(self) -> set[int | None]:
        if self.match.prompt_for(self.match.kiosk_seat) is None and not self.chooser.depth:
            return set()
        return super().lit() if self._own_button is None else {None, self._own_button}

    def _answer(self, step: Callable[[], bool]) -> None:
        self._looking_at, self._pressed_in = None, self.match.revision
        with suppress(Stale):
            if step():
                self._moved_itself = self._table.saving
                if not self._moved_itself:
                    self.chooser.restart()

    def choose(self, place: int | None = None) -> None:
        self._answer(partial(self.chooser.choose, place))

    def _touch(self, stamp: str, spot: Spot) -> None:
        if self.is_meant(stamp):
            self._answer(partial(self.chooser.touch, spot))

    def _drop(self, stamp: str, onto: Spot) -> None:
        """A card that cannot be picked up was opened to be read when its drag began."""
        start = self._looked_from if self._looking_at else self.chooser.held
        if not (start and self.is_meant(stamp)):
            return
        self._look_at(None)
        if spot := self.chooser.landing(start, onto):
            self._touch(stamp, spot)
        else:
            self._refusal = stamp, why_not_dropped(self.viewer, start, onto)

    def _undo(self) -> None:
        with suppress(Stale):
            if question := undo_question(self.viewer):
                self.chooser.ask(question)
            else:
                self._moved_itself = True

    def back_hint(self) -> Hint | None:
        if self.chooser.depth:
            return super().back_hint()
        can_undo = self.viewer.undoable and not self.game.camera.is_demo  # a film would not follow
        return Hint(Key.BACK, _("Undo"), self._undo) if can_undo else None

    def hints(self) -> list[Hint]:
        if self._looking_at:
            return [Hint(Key.BACK, _("Back"), partial(self._look_at, None))]
        return [*super().hints(), self.navigator.menu_hint()] if self.match.is_open else []

    @property
    def _spotlight(self) -> Card | None:
        """The card that was just played, for a moment."""
        match = self.match
        fresh = match.log and match.log[-1].revision == match.revision != self._pressed_in
        if fresh and self.navigator.clock() - self.game.changed_at < SPOTLIGHT:
            return self.viewer.card(_played(match.news))
        return None

    def _mat(self, option: Option) -> Mat:
        chooser, since = self.chooser, self.navigator.clock() - self.game.changed_at
        touch, drop = partial(self._touch, chooser.stamp), partial(self._drop, chooser.stamp)
        refused_in, reason = self._refusal
        return Mat(
            self.match,
            self.game.art,
            "\n".join(news_lines(self.match, self.viewer.name_of_number)),
            self._table.seconds_left,
            () if chooser.held else option.marks,
            self._look_at,
            touching=Touching(
                touch,
                drop,
                self._grab,
                chooser.touchable,
                chooser.glowing,
                chooser.held,
                chooser.question.marks,
            ),
            before=self._before,
            share=ease(since / GLIDE),
            far_half_turned=self.game.far_half_turned.get(),
            refusal=reason if refused_in == chooser.stamp else "",
        )

    def _draw_table(self, p: Painter, option: Option) -> None:
        art, since = self.game.art, self.navigator.clock() - self.game.changed_at
        if self._looking_at:
            draw_reading(p, art, self._looking_at, "", "", AREA)
            p.hit(AREA, partial(self._look_at, None))
            p.drop(AREA, partial(self._drop, self.chooser.stamp, TABLE))
        elif option.then is None and (option.card or option.about) and not option.dimmed:
            draw_reading(p, art, option.card, option.label, option.about, AREA)
        else:
            mat = self._mat(option)
            mat.draw(p)
            mat.draw_legend(p)
            p.moving = since < GLIDE
        if card := self._spotlight:
            draw_face(p, art, card, (940, 480 - 60 * ease(since / _RISE)), 580)

    def _subject(self, option: Option) -> tuple[Printed | None, str]:
        """The card to show beside the mat, and words in place of its text."""
        question = self.chooser.question
        if self.chooser.held and question.card:
            return question.card, ""
        if not (self.chooser.depth or self.game.referee.concern) and (
            undone := yet_to_do(self.game.referee, self.viewer)
        ):
            return None, "\n".join(undone)
        if option.about:
            return option.card, option.about
        # A card on the mat is marked there, which leaves room for the effect that asks.
        on_mat = option.marks and self.viewer.is_on_field(option.marks[0])
        if option.card and not (question.about and on_mat):
            return option.card, ""
        return question.card, question.about

    def _draw_note(self, p: Painter, option: Option) -> None:
        question, height = self.chooser.question, _NOTE
        if question.advice:
            tall = _NOTE if "\n" in question.advice else 86  # a hint's reason needs it all
            height, top = _NOTE - tall - 6, 6 + _NOTE - tall
            p.box((LEFT, top, WIDE, tall), PANEL, 18, GOLD, 2)
            p.paragraph(
                question.advice,
                (LEFT + 12, top + 4, WIDE - 24, tall - 8),
                28,
                GOLD,
                centred=tall < _NOTE,
            )
            if tall == _NOTE:
                return
        box = LEFT, 6, WIDE, height
        card, about = self._subject(option if option.then else Option(""))
        if not (card or about or self.chooser.depth):
            card = self.viewer.card(_played(self.match.news))
        has_room = not card and (self.chooser.depth or not about)
        naming = question.picker and not option.about and (self.chooser.photo or has_room)
        if naming and self.draw_camera(p, box):
            return
        if not (card or about):
            card = self.viewer.card(_played([event for _revision, event in self.match.log]))
        if not (card or about) and self.game.camera.is_demo:
            about = _("Demo: the camera follows a filmed game. Just watch.")
        if not (card or about):
            aim_first = self.match.position.turn < 2 or self.match.setup.puzzle is not None
            about = _(BASICS["How to win" if aim_first else "The five phases"])
        draw_note(p, self.game.art, card, about, box, self._as_it_is(card, option))
        if card:
            p.hit(box, partial(self._look_at, card))

    def _as_it_is(self, card: Printed | None, option: Option) -> str:
        """The present figures of a card on the table that is being asked about."""
        v = self.viewer
        marked = (v.cards.get(uid) for uid in (*self.chooser.question.marks, *option.marks))
        return next(
            (
                v.describe(seen, placed=v.is_on_field(seen.uid))
                for seen in marked
                if seen and seen.card is card
            ),
            "",
        )

    def draw(self, p: Painter) -> None:
        match, option = self.match, self.chooser.focused or Option("")
        self._draw_table(p, option)
        self._draw_note(p, option)
        concern = self.game.referee.concern
        seat = concern.seat if concern else match.deciding
        words = (
            _("The game is over.")
            if seat is None
            else _("{name} decides", name=match.setup.players[seat])
        )
        colour = GOLD if seat is None else SEATS[seat]
        is_bot = seat is not None and seat not in match.setup.mode.people
        if is_bot and match.kiosk_seat is not None and self.is_reading:
            words = _("The bot waits for you")
        if isinstance(concern, Call) and concern.rule:
            words, colour = _("The referee calls"), RED
            _draw_alarm(p)
        p.box((LEFT, QUESTION_TOP - 46, WIDE, 44), colour, 22)
        p.text(words, (LEFT + WIDE / 2, QUESTION_TOP - 24), 32, NIGHT, width=WIDE - 30)
        if match.is_open:
            self.draw_options(p, QUESTION_TOP)
