"""At a high risk, the peel and the card's turn take over the screen."""

from pi_table.flipping.look import Moment
from pi_table.flipping.round import AnyRound
from pi_table.flipping.screens.peel import draw_peel, draw_turn
from pi_table.flipping.session import FlipSession
from pi_table.flipping.suspense import tension
from pi_table.flipping.words import percent
from pi_table.ui.animals import draw_face
from pi_table.ui.painter import Painter
from pi_table.ui.rays import DANGER, TRIUMPH, cover_with_rays
from pi_table.ui.theme import GOLD, MIDDLE, WHITE

TURN_OVER = 0.24  # seconds
CLOSE_AT, CLOSE_HEIGHT = (MIDDLE, 450), 680
_TABLE_HEIGHT = 280
_FROM_RISK = 0.1
_HELD = 0.9  # seconds from the end of the peel
_PLAYER, _RISK = 280, 1320


def is_close_up(about_to_draw: AnyRound) -> bool:
    return about_to_draw.risk >= _FROM_RISK and not about_to_draw.real_deck


def _draw_player(p: Painter, game: FlipSession, before: AnyRound) -> None:
    cover_with_rays(p, TRIUMPH if game.look.risk_is_welcome(before) else DANGER)
    draw_face(p, game.table.animals(before)[before.state.turn], (_PLAYER, 360), 300)
    p.paragraph(before.in_turn, (_PLAYER - 240, 520, 480, 150), 110)


def _draw_risk(p: Painter, game: FlipSession, before: AnyRound) -> None:
    size = 130 + 10 * round(tension(before.risk) * 8)
    p.paragraph(game.look.risk_label(before), (_RISK - 230, 230, 460, 140), 54)
    p.text(percent(before.risk), (_RISK, 490), size, GOLD, width=480)


def draw_close_up(p: Painter, game: FlipSession, moment: Moment[AnyRound]) -> bool:
    """False if this is no moment for one."""
    shown, before = moment.shown, moment.before
    if moment.peel is not None:
        if not is_close_up(shown):
            return False
        _draw_player(p, game, shown)
        _draw_risk(p, game, shown)
        heights = _TABLE_HEIGHT, CLOSE_HEIGHT
        draw_peel(p, game.look.deck_at, CLOSE_AT, heights, moment.peel, tension(shown.risk))
        return True
    if not (before and moment.age < _HELD and is_close_up(before)):
        return False
    flip, turned = shown.flips[-1], min(1.0, moment.age / TURN_OVER)
    if turned == 1 and game.look.fills_the_screen(shown):
        return False
    _draw_player(p, game, before)
    if turned < 1:
        _draw_risk(p, game, before)
    else:
        news = game.words.reason(flip.events, shown.players, shown.terms)
        p.paragraph(news, (_RISK - 240, 250, 480, 400), 76, WHITE)
    draw_turn(p, flip.card, CLOSE_AT, CLOSE_HEIGHT, turned, tension(before.risk))
    p.moving = True
    return True
