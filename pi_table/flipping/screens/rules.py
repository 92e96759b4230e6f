"""The rules, in pictures."""

from functools import partial

from pi_table.flipping.session import FlipSession
from pi_table.inputs import Key
from pi_table.locale import _
from pi_table.ui.cards import ASPECT, draw_card
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Screen, draw_title
from pi_table.ui.theme import EDGE, GOLD, MIDDLE, PANEL


class Rules(Screen):
    def __init__(self, game: FlipSession) -> None:
        super().__init__(game.navigator)
        self._pages, self.page = partial(game.look.rules_pages, game.terms), 0

    def _turn(self, step: int) -> None:
        self.page += step
        if not 0 <= self.page < len(self._pages()):
            self.close()

    def hints(self) -> list[Hint]:
        last = self.page == len(self._pages()) - 1
        return [
            Hint(Key.CONFIRM, _("Done") if last else _("Next"), partial(self._turn, 1)),
            Hint(Key.PREVIOUS, _("Previous") if self.page else "", partial(self._turn, -1)),
            Hint(Key.NEXT, "", partial(self._turn, 1)),
            Hint(Key.BACK, _("Back"), self.close),
        ]

    def draw(self, p: Painter) -> None:
        title, line, panels = self._pages()[self.page]
        draw_title(p, title, line)
        width = 1520 / len(panels)
        most_cards = max(len(codes.split()) for codes, _heading, _text in panels)
        height = min(
            260, (width - 50) / most_cards / ASPECT // 10 * 10
        )  # none hides another's suit
        for number, (codes, heading, text) in enumerate(panels):
            x, cards = 40 + width * (number + 0.5), codes.split()
            p.box((x - width / 2 + 8, 218, width - 16, 574), PANEL, 26, EDGE, 2)
            for place, card in enumerate(cards):
                offset = (place - (len(cards) - 1) / 2) * (height * ASPECT + 4)
                draw_card(p, card, (x + offset, 372), height)
            p.text(heading, (x, 552), 56, GOLD, width=width - 50)
            p.paragraph(text, (x - width / 2 + 28, 594, width - 56, 186), 36)
        for page in range(len(self._pages())) if len(self._pages()) > 1 else ():
            p.disc(
                (MIDDLE + (page - (len(self._pages()) - 1) / 2) * 36, 816),
                11 if page == self.page else 7,
                GOLD if page == self.page else EDGE,
            )
