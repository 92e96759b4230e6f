"""A question on the kiosk: its list of options at the right, worked with four buttons or by touch."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from engine.onepiece.cards import Printed
from pi_table.games.onepiece.choices.questions import Chooser, Option, Question
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.screens.faces import draw_note, draw_reading
from pi_table.games.onepiece.screens.mat import AREA, Mat
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.match import Match
from pi_table.games.onepiece.words.status import news_lines
from pi_table.hardware.camera_protocol import Link, ShownCard
from pi_table.inputs import Key, Press
from pi_table.locale import _
from pi_table.ui.cards import draw_photo
from pi_table.ui.painter import Box, Painter
from pi_table.ui.preview import draw_preview
from pi_table.ui.screen import Hint, Screen
from pi_table.ui.theme import EDGE, GOLD, MUTED, NIGHT, PANEL, WHITE, mix

LEFT, WIDE, QUESTION_TOP = 1164, 428, 410
MASHING = 0.18  # a press this soon after another is part of the same mash
SURPRISE = 0.35  # a press this soon after the question changed by itself was meant for the old one
_PITCH, _TITLE, _CHIPS = 72, 66, 5
_TALL_TITLE, _TITLE_SIZE = 86, 34  # a title of two lines takes a little from each option
_FOOT = 836
_ROOMY = 88  # the pitch of a list that is short enough
_PAGER = 52  # the width of the buttons beside a list that is too long
_DIM = mix(MUTED, NIGHT, 0.35)


class SeesCards(Screen):
    """A screen that can take a card from the camera."""

    @property
    def sees_cards(self) -> bool:
        return False

    def see(self, shown: ShownCard) -> None:
        raise NotImplementedError


def _draw_option(p: Painter, option: Option, box: Box, focused: bool) -> None:
    x, y, width, height = box
    ink, faint = (NIGHT, NIGHT) if focused else (WHITE, MUTED)
    if option.dimmed:
        ink = faint = _DIM
        p.box(box, NIGHT, 14, PANEL, 2)
    else:
        p.box(box, GOLD if focused else PANEL, 14, WHITE if focused else EDGE, 4 if focused else 2)
    middle, lift = (x + width / 2, y + height / 2 + 2), height * 0.19 if option.detail else 0
    room = width - (8 if option.chip else 20)
    p.text(
        option.label, (middle[0], middle[1] - lift), height * 0.41 if lift else 34, ink, width=room
    )
    p.text(option.detail, (middle[0], middle[1] + lift + 1), min(24, height / 3), faint, width=room)


def _draw_title(p: Painter, title: str, top: float) -> int:
    """Returns the height that it takes."""
    height = _TITLE if p.width_of(title, _TITLE_SIZE - 6) <= WIDE - 8 else _TALL_TITLE
    p.paragraph(title, (LEFT + 4, top, WIDE - 8, height - 4), _TITLE_SIZE, GOLD)
    return height


def _in_rows(options: Sequence[Option], page: int) -> list[list[int]]:
    """The options' places. Chips share a row, and so do the last two if that saves a page."""
    rows: list[list[int]] = []
    for place, option in enumerate(options):
        if option.chip and rows and options[rows[-1][0]].chip and len(rows[-1]) < _CHIPS:
            rows[-1].append(place)
        else:
            rows.append([place])
    if len(rows) == page + 1 and not any(option.detail for option in options[-2:]):
        rows[-2:] = [rows[-2] + rows[-1]]
    return rows


class Choosing(SeesCards):
    def __init__(self, game: OnePieceSession, chooser: Chooser) -> None:
        super().__init__(game.navigator)
        self.game, self.chooser = game, chooser
        self._pressed_at = self._surprised_at = -math.inf

    @property
    def takes_text(self) -> bool:  # type: ignore[override]
        return self.chooser.picker is not None

    @property
    def drops_double_taps(self) -> bool:  # type: ignore[override]
        return self.chooser.question.board is None  # a replay is stepped through quickly

    def type(self, text: str) -> None:
        self.chooser.type(text)

    def surprise(self) -> None:
        self._surprised_at = self.navigator.clock()

    def see(self, shown: ShownCard) -> None:
        if self.chooser.see(shown):
            self.surprise()
            self.game.speaker.announce("flip" if shown.card else "ask")

    def press(self, press: Press) -> None:
        if press.key is Key.CONFIRM:
            mashed, self._pressed_at = press.at - self._pressed_at < MASHING, press.at
            if mashed or press.at - self._surprised_at < SURPRISE:
                return
        super().press(press)

    def choose(self, place: int | None = None) -> None:
        raise NotImplementedError

    def is_meant(self, stamp: str) -> bool:
        """Whether a tap on the question that had this stamp was meant for the open one."""
        settled = self.navigator.clock() - self._surprised_at >= SURPRISE
        return stamp == self.chooser.stamp and settled

    def _tapped(self, stamp: str, place: int) -> None:
        if self.is_meant(stamp):
            self.choose(place)

    def back_hint(self) -> Hint | None:
        return Hint(Key.BACK, _("Back"), self.chooser.back if self.chooser.depth else self.close)

    def hints(self) -> list[Hint]:
        focused, back = self.chooser.focused, self.back_hint()
        hints = [Hint(Key.CONFIRM, _("Choose"), self.choose)] if focused and focused.then else []
        if self.chooser.depth and not any(option.then for option in self.chooser.question.options):
            hints.append(Hint(Key.CONFIRM, _("Close"), self.chooser.restart))
        hints.append(Hint(Key.PREVIOUS, _("Previous"), partial(self.chooser.step, -1)))
        hints.append(Hint(Key.NEXT, _("Next"), partial(self.chooser.step, 1)))
        return [*hints, back] if back else hints

    def _draw_pager(self, p: Painter, top: float, height: float, pages: dict[str, int]) -> None:
        """`pages` has the option that each button moves the cursor to."""
        for half, (sign, place) in enumerate(pages.items()):
            box = LEFT + WIDE - _PAGER, top + half * (height + 5) / 2, _PAGER, (height - 5) / 2
            leads_on = place != self.chooser.focus
            p.box(box, PANEL, 14, EDGE, 2)
            p.text(
                sign, (box[0] + _PAGER / 2, box[1] + box[3] / 2), 30, WHITE if leads_on else EDGE
            )
            p.hit(box, partial(self.chooser.step, place - self.chooser.focus))

    def draw_options(self, p: Painter, top: float) -> None:
        """The question's title, and the page of its options that has the one in focus."""
        chooser, options = self.chooser, self.chooser.question.options
        page, width = int((_FOOT - top - _TITLE) // _PITCH), WIDE
        top += _draw_title(p, chooser.question.title, top)
        rows = _in_rows(options, page)
        down = min(_ROOMY, (_FOOT - top) // min(page, len(rows) or 1))
        start = next((at for at, row in enumerate(rows) if chooser.focus in row), 0) // page * page
        if len(rows) > page:
            width -= _PAGER + 6
            before = rows[start - page][0] if start else chooser.focus
            after = rows[start + page][0] if start + page < len(rows) else chooser.focus
            self._draw_pager(p, top, page * down - 5, {"▲": before, "▼": after})
        for number, row in enumerate(rows[start : start + page]):
            pitch = (width + 5) / (_CHIPS if options[row[0]].chip else len(row))
            for column, place in enumerate(row):
                box = LEFT + column * pitch, top + number * down, pitch - 5, down - 5
                _draw_option(p, options[place], box, place == chooser.focus)
                p.hit(box, partial(self._tapped, chooser.stamp, place))

    @property
    def camera_prompt(self) -> str:
        return _("Show a card")

    def draw_camera(self, p: Painter, box: Box) -> bool:
        """The card that is being named, or else the live picture. False if there is neither."""
        if photo := self.chooser.photo:
            draw_photo(p, photo, box)
        elif self.sees_cards and self.game.camera.link in (Link.LIVE, Link.STARTING):
            draw_preview(p, self.game.camera, box, ready=self.camera_prompt)
        else:
            return False
        return True


class Asking(Choosing):
    """A question outside a game. Answering it closes it."""

    def __init__(
        self,
        game: OnePieceSession,
        root: Callable[[], Question],
        state: Callable[[], Hashable] = tuple,
    ) -> None:
        super().__init__(game, Chooser(root, state, game.naming.named))
        self._looking_at: Printed | None = None

    def _look_at(self, card: Printed) -> None:
        self._looking_at = card

    @property
    def sees_cards(self) -> bool:
        return self.chooser.picker is not None

    def choose(self, place: int | None = None) -> None:
        if self.chooser.choose(place):
            self.close()

    def _draw_moment(self, p: Painter, moment: Match) -> None:
        art, library = self.game.art, self.game.collection.library
        name = Viewer(self.game.table, library, None, moment=moment).name_of_number
        Mat(moment, art, "\n".join(news_lines(moment, name)), None, look_at=self._look_at).draw(p)
        about = self.chooser.question.about or _("Touch a card to read it.")
        about = "" if self._looking_at else about
        draw_note(p, art, self._looking_at, about, (LEFT, 6, WIDE, QUESTION_TOP - 16))
        self.draw_options(p, QUESTION_TOP)

    def draw(self, p: Painter) -> None:
        question, option = self.chooser.question, self.chooser.focused or Option("")
        if question.board:
            self._draw_moment(p, question.board)
            return
        title = option.label if option.about else question.title
        card, about = (
            option.card or question.card,
            option.about or (not option.card and question.about),
        )
        draw_reading(p, self.game.art, card, title, about or "", AREA)
        self.draw_options(p, 310 if self.draw_camera(p, (LEFT, 6, WIDE, 296)) else 10)
