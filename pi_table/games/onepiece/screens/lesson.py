"""A page of the guided first game."""

from dataclasses import replace

from engine.onepiece.cards import DON, DON_CARD
from pi_table.games.onepiece.cards.library import practice
from pi_table.games.onepiece.lesson import LIFE, Page, Panel, due, lesson_decks
from pi_table.games.onepiece.screens.diagrams import draw_card_parts, draw_mat_areas
from pi_table.games.onepiece.screens.faces import INKS, draw_face, draw_rested
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.match import Match, Mode, Setup
from pi_table.games.onepiece.table.moves import Begin
from pi_table.inputs import Key, Press
from pi_table.locale import _
from pi_table.ui import shapes
from pi_table.ui.painter import Painter, Point
from pi_table.ui.screen import Hint, Screen, draw_title
from pi_table.ui.theme import EDGE, GOLD, MIDDLE, NIGHT, PANEL, WHITE, mix

_LOCKED_FOR = 0.6  # a page that comes up under a player's hand must not be pressed away unread


def begin_lesson(game: OnePieceSession) -> None:
    setup = Setup(Mode.LESSON, (_("Rookie"), _("Bot")), open_hand=True)
    game.table.submit(Begin(setup, lesson_decks()), answering=game.table.revision)


def _seen(game: OnePieceSession, match: Match) -> list[str]:
    seq, names = game.lesson_pages.get()
    return list(names) if seq == match.seq else []


def page_due(game: OnePieceSession, match: Match) -> str | None:
    is_guided = match.setup.mode is Mode.LESSON and match.setup.puzzle is None
    if not is_guided or not (match.is_open or match.outcome):
        return None
    found = due(match.view(0), _seen(game, match))
    return found[0] if found else None


class LessonPage(Screen):
    def __init__(self, game: OnePieceSession, match: Match, name: str) -> None:
        super().__init__(game.navigator)
        self.game, self._match, self.name = game, match, name
        self._before = _seen(game, match)

    @property
    def page(self) -> Page:
        found = due(self._match.view(0), self._before)
        assert found
        return found[1]

    def _go_on(self) -> None:
        self.game.lesson_pages.set((self._match.seq, [*self._before, self.name]))
        self.close()
        self.navigator.top.update()

    def _go_back(self) -> None:
        self.game.lesson_pages.set((self._match.seq, self._before[:-1]))
        self.close()
        self.navigator.top.update()

    @property
    def _may_go_back(self) -> bool:
        """The last page still fits the board."""
        earlier = due(self._match.view(0), self._before[:-1])
        return earlier is not None and [earlier[0]] == self._before[-1:]

    def press(self, press: Press) -> None:
        if press.at - self.opened_at >= _LOCKED_FOR:
            super().press(press)

    def hints(self) -> list[Hint]:
        return [
            Hint(Key.CONFIRM, _("Next"), self._go_on),
            *([Hint(Key.PREVIOUS, _("Previous"), self._go_back)] if self._may_go_back else []),
            Hint(Key.NEXT, "", self._go_on),
            Hint(Key.BACK, _("Go on later"), self.game.enter),
        ]

    def _draw_picture(self, p: Painter, picture: str, at: Point, height: float) -> None:
        if picture.startswith("#"):
            p.disc(at, height * 0.36, GOLD, WHITE)
            p.text(picture[1:], at, height * 0.42, NIGHT)
        elif picture in INKS:
            side, ink = p.px(height * 0.8), mix(INKS[picture], WHITE, 0.12)
            p.place(p.sprite((picture, side), lambda: shapes.polygon(side, shapes.BURST, ink)), at)
        elif picture.endswith(" rested"):
            draw_rested(p, self.game.art, practice().cards[f"PT01-{picture[:3]}"], at, height)
        else:
            card = DON_CARD if picture == DON else practice().cards[f"PT01-{picture}"]
            card = replace(card, life=LIFE) if card.life else card
            draw_face(p, self.game.art, card, at, height)

    def _draw_alone(self, p: Painter, panel: Panel) -> None:
        p.box((140, 190, 1320, 610), PANEL, 26, EDGE, 2)
        self._draw_picture(p, panel.picture, (400, 495), 520)
        p.text(panel.heading, (1030, 330), 88, GOLD, width=760)
        p.paragraph(panel.text, (650, 410, 760, 320), 52)

    def draw(self, p: Painter) -> None:
        title, line, panels, diagram = self.page
        draw_title(p, title, line)
        p.hit((0, 0, 1600, 830), self.as_press(Key.CONFIRM))
        if diagram == "card":
            draw_card_parts(p, self.game.art, practice().cards["PT01-007"])
        elif diagram == "mat":
            draw_mat_areas(p)
        elif len(panels) == 1:
            self._draw_alone(p, panels[0])
        else:
            self._draw_row(p, panels)

    def _draw_row(self, p: Painter, panels: list[Panel]) -> None:
        width = min(1540 / len(panels), 520)
        for number, panel in enumerate(panels):
            x = MIDDLE + width * (number - (len(panels) - 1) / 2)
            p.box((x - width / 2 + 7, 218, width - 14, 606), PANEL, 26, EDGE, 2)
            self._draw_picture(p, panel.picture, (x, 378), 272)
            p.text(panel.heading, (x, 556), 48, GOLD, width=width - 40)
            p.paragraph(panel.text, (x - width / 2 + 22, 590, width - 44, 226), 34)
