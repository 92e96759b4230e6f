"""The strip between the two sides: the turn, the phase or the battle, the clock and the news."""

import math

from engine.onepiece.views import View
from pi_table.games.onepiece.screens.places import AREA, MIDDLE, STRIP
from pi_table.games.onepiece.table import series
from pi_table.games.onepiece.table.match import Match
from pi_table.games.onepiece.words.status import battle_line, clock_line, turn_line
from pi_table.games.onepiece.words.terms import PHASES
from pi_table.locale import _
from pi_table.ui import fonts
from pi_table.ui.painter import Painter
from pi_table.ui.theme import EDGE, GOLD, GREEN, MUTED, NIGHT, PANEL, RED, WHITE

_HURRY = 300  # seconds
_NEWS_WIDTH, _NEWS_SIZE, _LEAST_NEWS_SIZE = AREA[2] - 24, 28, 24


def draw_refusal(p: Painter, top: float, reason: str) -> None:
    p.box((14, top + 50, AREA[2] - 12, STRIP - 56), WHITE, 18, RED, 5)
    p.paragraph(reason, (30, top + 53, AREA[2] - 44, STRIP - 62), 32, NIGHT)


def _draw_news(p: Painter, top: float, news: str) -> None:
    """A third line would make it all too small, so the players' lines run on if that saves one."""
    if len(fonts.wrapped(news, p.px(_LEAST_NEWS_SIZE), p.px(_NEWS_WIDTH))) > 2:
        news = news.replace("\n", " ▸ ")
    p.paragraph(news, (MIDDLE - _NEWS_WIDTH / 2, top + 48, _NEWS_WIDTH, STRIP - 52), _NEWS_SIZE)


def draw_strip(
    p: Painter, match: Match, view: View | None, top: float, news: str, seconds_left: float | None
) -> None:
    y, turn = top + 23, turn_line(match)
    if match.setup.series is not None:
        won = series.winners(match)
        turn += f" · {won.count(0)}–{won.count(1)}"
    p.text(turn, (1140, y), 30, GOLD, width=170, anchor="midright")
    if seconds_left is not None:
        ink = RED if seconds_left < _HURRY else MUTED
        clock = clock_line(math.ceil(seconds_left))
        p.text(clock, (24, y), 30, ink, width=160, anchor="midleft")
    if view and view.battle and (line := battle_line(view)):
        p.box((MIDDLE - 380, y - 22, 760, 44), RED if view.battle.needed else GREEN, 22)
        p.text(line, (MIDDLE, y), 36, NIGHT, width=730)
    else:
        for place, (name, words) in enumerate(PHASES.items()):
            x, now = MIDDLE + (place - 2) * 150, name == match.position.phase
            p.box((x - 72, y - 19, 144, 38), GOLD if now else PANEL, 19, None if now else EDGE, 2)
            p.text(_(words), (x, y), 24, NIGHT if now else MUTED, width=132)
    _draw_news(p, top, news)
