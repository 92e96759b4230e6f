"""A list of choices, worked with previous, next, confirm and back, or by touch."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.deck.cards import Card
from pi_table.animals import Animal
from pi_table.inputs import Key
from pi_table.locale import _
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import draw_chip
from pi_table.ui.names import draw_name
from pi_table.ui.painter import Box, Painter, Point
from pi_table.ui.screen import Hint, Navigator, Screen, draw_title
from pi_table.ui.theme import EDGE, GOLD, GREEN, MUTED, NIGHT, PANEL, WHITE


class Choice(NamedTuple):
    label: str
    action: Callable[[], object]
    detail: str = ""
    card: Card | None = None
    animal: Animal | None = None
    sign: str = ""  # a symbol at its left
    ticked: bool = False  # it is the one in force


def draw_choice(
    p: Painter, choice: Choice, box: Box, focused: bool, size: float = 42, smallest: float = 20
) -> None:
    x, y, width, height = box
    p.box(box, GOLD if focused else PANEL, 20, WHITE if focused else EDGE, 6 if focused else 3)
    if choice.ticked:
        p.disc((x + width - 38, y + height / 2), 26, GREEN, NIGHT)
        p.text("✓", (x + width - 38, y + height / 2), 38, NIGHT)
        width -= 56
    if choice.card:
        chip = min(height - 22, 96)
        draw_chip(p, choice.card, (x + 18 + chip * 0.36, y + height / 2), chip * 0.72, chip)
        x, width = x + chip * 0.72 + 14, width - chip * 0.72 - 14
    if choice.sign:
        p.text(choice.sign, (x + 50, y + height / 2), 60, NIGHT if focused else GOLD, width=68)
        x, width = x + 76, width - 76
    if choice.animal:
        draw_face(p, choice.animal, (x + 52, y + height / 2), 76)
        draw_name(
            p,
            choice.label,
            (x + 42 + width / 2, y + height / 2),
            width - 112,
            NIGHT if focused else WHITE,
        )
        return
    middle = x + width / 2
    lift = 19 if choice.detail else 0
    p.text(
        choice.label,
        (middle, y + height / 2 - lift),
        size - lift / 5,
        NIGHT if focused else WHITE,
        width=width - 28,
        smallest=smallest,
    )
    p.text(
        choice.detail,
        (middle, y + height / 2 + 23),
        28,
        NIGHT if focused else MUTED,
        width=width - 28,
        smallest=smallest,
    )


class Menu(Screen):
    """Subclasses give `title` and `choices`, which are asked for anew each time."""

    area: Box = (100, 222, 1400, 580)
    columns = 0  # 0 suits the number of choices
    widest_column = 900
    row_height = 116
    text_size = 42
    smallest_text = 20  # what does not fit at this size is cut short
    closable = True
    toast_box = 60, 118, 1480, 100  # over the subtitle, and clear of every choice

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.focus = 0

    def title(self) -> str:
        raise NotImplementedError

    def subtitle(self) -> str:
        return ""

    def choices(self) -> Sequence[Choice]:
        raise NotImplementedError

    def move(self, step: int) -> None:
        self.focus = (self.focus + step) % max(1, len(self.choices()))

    def choose(self, number: int | None = None) -> None:
        if choices := self.choices():
            self.focus = min(self.focus if number is None else number, len(choices) - 1)
            choices[self.focus].action()

    def hints(self) -> list[Hint]:
        hints = [
            Hint(Key.CONFIRM, _("Choose"), self.choose),
            Hint(Key.PREVIOUS, _("Previous"), partial(self.move, -1)),
            Hint(Key.NEXT, _("Next"), partial(self.move, 1)),
        ]
        return [*hints, Hint(Key.BACK, _("Back"), self.close)] if self.closable else hints

    def draw(self, p: Painter) -> None:
        draw_title(p, self.title(), self.subtitle())
        self.draw_choices(p)

    def draw_choices(self, p: Painter) -> None:
        choices, (left, top, width, height) = self.choices(), self.area
        self.focus = max(0, min(self.focus, len(choices) - 1))
        rows = int(height // self.row_height)
        columns = self.columns or min(3, max(1, -(-len(choices) // rows)))
        page, pitch = rows * columns, min(width / columns, self.widest_column)
        start = self.focus // page * page
        left += (width - pitch * columns) / 2
        for number, choice in enumerate(choices[start : start + page]):
            row, column = divmod(number, columns)
            box = (
                left + column * pitch + 8,
                top + row * self.row_height,
                pitch - 16,
                self.row_height - 14,
            )
            draw_choice(
                p, choice, box, start + number == self.focus, self.text_size, self.smallest_text
            )
            p.hit(box, partial(self.choose, start + number))
        if len(choices) > page:
            at = left + pitch * columns / 2, top + rows * self.row_height + 12
            self._draw_pages(p, at, start // page, range(0, len(choices), page))

    def _draw_pages(self, p: Painter, at: Point, page: int, starts: Sequence[int]) -> None:
        x, y = at
        p.text(f"{page + 1} / {len(starts)}", at, 28, MUTED)
        for side, sign in ((-1, "◀"), (1, "▶")):
            p.text(sign, (x + side * 110, y), 28, MUTED)
            start = starts[(page + side) % len(starts)]
            p.hit((x + side * 110 - 100, y - 26, 200, 52), partial(self.move, start - self.focus))


class Ask(Menu):
    """A question with fixed answers. Each answer closes it first."""

    def __init__(
        self, navigator: Navigator, question: str, answers: Sequence[Choice], detail: str = ""
    ) -> None:
        super().__init__(navigator)
        self._question, self._answers, self._detail = question, answers, detail

    def title(self) -> str:
        return self._question

    def subtitle(self) -> str:
        return self._detail

    def _answer(self, action: Callable[[], object]) -> None:
        self.close()
        action()

    def choices(self) -> list[Choice]:
        return [
            answer._replace(action=partial(self._answer, answer.action)) for answer in self._answers
        ]


class Submenu(Ask):
    """Each choice opens a screen, and going back from that leads here again."""

    def choices(self) -> list[Choice]:
        return list(self._answers)


class Notice(Menu):
    """Something to read, and one way on."""

    area = (400, 690, 800, 116)

    def __init__(self, navigator: Navigator, heading: str, text: str) -> None:
        super().__init__(navigator)
        self._heading, self.text = heading, text

    def title(self) -> str:
        return self._heading

    def choices(self) -> list[Choice]:
        return [Choice(_("Go on"), self.close)]

    def hints(self) -> list[Hint]:
        return [Hint(Key.CONFIRM, _("Go on"), self.close), Hint(Key.BACK, _("Back"), self.close)]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        p.box((140, 180, 1320, 470), PANEL, 28, EDGE, 3)
        p.paragraph(self.text, (190, 210, 1220, 410), 48)


def confirm(
    navigator: Navigator, question: str, yes: str, action: Callable[[], object], detail: str = ""
) -> None:
    """Ask before something that cannot be undone. Mashing the big button answers no."""
    answers = [Choice(_("No, go back"), lambda: None), Choice(yes, action)]
    navigator.open(Ask(navigator, question, answers, detail))
