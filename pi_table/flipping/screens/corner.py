"""What every round shows along the top: the code for latecomers, who is waiting, and the stake."""

from pi_table.flipping.look import CORNER
from pi_table.flipping.round import AnyRound
from pi_table.flipping.session import FlipSession
from pi_table.kiosk.venue_profile import stake_with_kind
from pi_table.locale import _
from pi_table.ui.animals import draw_face
from pi_table.ui.codes import SMALL_CODE, draw_code
from pi_table.ui.painter import Painter
from pi_table.ui.theme import MUTED, WHITE, stake_colour

_LINE, _MIDDLE = 24, 830


def _draw_waiting(p: Painter, game: FlipSession, names: list[str]) -> None:
    x = CORNER + 16 + p.text(_("Next round:"), (CORNER + 8, _LINE), 28, MUTED, anchor="midleft")
    room = (_MIDDLE - x) / len(names) - 56
    for name, animal in zip(names, game.party.animals(names), strict=True):
        draw_face(p, animal, (x + 24, _LINE), 42)
        x += 48
        if p.width_of(name, 22) <= room:
            x += 8 + p.text(name, (x, _LINE), 28, WHITE, width=room, anchor="midleft")


def draw_corner(p: Painter, game: FlipSession, shown: AnyRound) -> None:
    waiting = game.not_in(shown)
    if link := game.links.guest_link:
        draw_code(p, link, (CORNER / 2, CORNER / 2), SMALL_CODE)
    if waiting:
        _draw_waiting(p, game, waiting)
    elif link:
        p.text(_("Join by phone"), (CORNER + 8, _LINE), 26, MUTED, anchor="midleft")
    room = 1580 - (_MIDDLE if waiting else CORNER + 260)
    ink = stake_colour(is_reward=shown.for_reward)
    stake = stake_with_kind(shown.translated_stake, is_reward=shown.for_reward)
    p.text(stake, (1580, _LINE), 34, ink, width=room, anchor="midright")
