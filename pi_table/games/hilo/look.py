"""What Higher or Lower draws into the shared screens."""

from collections.abc import Callable
from functools import partial

from engine.hilo import rules
from pi_table.animals import Animal
from pi_table.flipping.look import CORNER, Look, Moment, RulesPage
from pi_table.flipping.round import Options
from pi_table.flipping.screens.peel import draw_peel, draw_turn
from pi_table.flipping.suspense import tension
from pi_table.flipping.words import card_name, percent, verdict_on_stake
from pi_table.games.hilo.round import HiLoRound
from pi_table.games.hilo.words import call_name, goal, hearts, mode_name, reason, title
from pi_table.locale import _
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import BACK, draw_card
from pi_table.ui.names import draw_name, is_long
from pi_table.ui.painter import Painter
from pi_table.ui.theme import (
    CYAN,
    EDGE,
    FELT,
    FELT_DARK,
    GOLD,
    GREEN,
    MIDDLE,
    MUTED,
    NIGHT,
    PANEL,
    RED,
    WHITE,
    ease,
    stake_colour,
)

_TURNING, _JUDGED = 0.3, 1.3
_TOP, _ROW, _CARD = CORNER + 4, 430, 330
_STANDING, _NEXT = (MIDDLE - 150, _ROW), (MIDDLE + 150, _ROW)


def _draw_calls(p: Painter, shown: HiLoRound) -> None:
    for (x, y, width, height), (call, chance) in zip(
        HiLoLook.call_boxes, shown.calls.items(), strict=False
    ):
        is_higher, is_called, middle = (
            call == rules.Call.HIGHER,
            call == shown.called,
            x + width / 2,
        )
        colour = RED if is_higher else CYAN
        ink = NIGHT if is_called else WHITE
        p.box((x, y, width, height), colour if is_called else PANEL, 30, colour, 6)
        arrow = partial(
            shapes.polygon,
            p.px(130),
            shapes.ARROW,
            NIGHT if is_called else colour,
            -90 if is_higher else 90,
        )
        p.place(p.sprite(("call", call, is_called), arrow), (middle, y + 82))
        p.text(
            f"{call_name(call)} ▶" if is_higher else f"◀ {call_name(call)}",
            (middle, y + 184),
            68,
            ink,
            width=width - 30,
        )
        p.text(
            _("{chance} safe", chance=percent(chance)), (middle, y + 272), 56, ink, width=width - 30
        )


def _draw_lives(p: Painter, shown: HiLoRound, animals: list[Animal], top: float) -> None:
    """Whoever is out keeps their tile, dimmed."""
    state = shown.state
    seats = [seat for seat in range(state.seats) if seat not in state.gone]
    pitch = min(230, 1560 / len(seats))
    room = pitch * 0.86 - 4
    face = 54 if any(is_long(p, shown.players[seat], room) for seat in seats) else 72
    for number, seat in enumerate(seats):
        x, is_lit = MIDDLE + (number - (len(seats) - 1) / 2) * pitch, seat == state.turn
        fill, ink = (PANEL, WHITE) if state.lives[seat] else (NIGHT, MUTED)
        tile = x - pitch / 2 + 3, top, pitch - 6, 170
        p.box(tile, fill, 20, GOLD if is_lit else EDGE, 6 if is_lit else 2)
        draw_face(p, animals[seat], (x, top + 8 + face / 2), face)
        draw_name(p, shown.players[seat], (x, top + 63 + face / 2), room, ink, 32)
        p.text(hearts(shown, seat), (x, top + 142), 42, RED, width=room)


def _draw_deciding_call(p: Painter, shown: HiLoRound) -> None:
    """There is none if the winner's last rival left the table."""
    last = shown.flips[-1]
    left_since = any(not a.is_shuffle and a.after == len(shown.flips) for a in shown.asides)
    if left_since or not isinstance(last.events[-1], rules.Wrong):
        return
    for x, card in ((1304, last.events[-1].against), (1480, last.card)):
        draw_card(p, card, (x, 300), 236)
    p.text(f"✗ {call_name(last.call or '')}", (1392, 470), 60, RED, width=340)
    if shown.for_reward:
        draw_name(p, shown.players[last.seat], (1392, 132), 340, WHITE, 46)


def _draw_result(shown: HiLoRound, animals: list[Animal], p: Painter, age: float) -> None:
    if shown.result:
        ink = stake_colour(is_reward=shown.for_reward)
        halo = p.sprite(("halo", ink), lambda: shapes.polygon(p.px(420), shapes.BURST, ink))
        p.place(halo, (270, 330))
        draw_face(p, animals[shown.state.turn], (270, 330 - (1 - ease(age / 0.45)) * 120), 280)
        p.text(verdict_on_stake(for_reward=shown.for_reward), (850, 150), 84, ink)
        p.paragraph(shown.result, (490, 204, 720, 216), 170)
        p.paragraph(shown.translated_stake, (490, 420, 720, 110), 66, ink)
        if shown.for_reward:
            p.text(f"🏆 {_('The last one in!')}", (850, 580), 46, WHITE, width=720)
        _draw_deciding_call(p, shown)
    else:
        p.text(_("The deck is empty. Shuffle all but the last card."), (MIDDLE, 110), 72, GOLD)
        draw_card(p, shown.state.standing or BACK, (MIDDLE, 400), 400)
    _draw_lives(p, shown, animals, 650)


class HiLoLook(Look[HiLoRound]):
    call_boxes = ((70, _ROW - 165, 390, 330), (1140, _ROW - 165, 390, 330))
    deck_box = _NEXT[0] - 125, _ROW - 170, 250, 340
    deck_at = _NEXT
    preview_box = _NEXT[0] - 125, _ROW - 130, 280, 260

    def seconds(self, shown: HiLoRound) -> float:
        return _JUDGED if shown.flips else 0

    def _draw_cards(self, p: Painter, moment: Moment[HiLoRound], known: HiLoRound) -> None:
        shown, turned = moment.shown, moment.age / _TURNING
        if known.state.standing:
            draw_card(p, known.state.standing, _STANDING, _CARD)
        else:
            p.box((_STANDING[0] - 118, _ROW - _CARD / 2, 236, _CARD), FELT_DARK, 16, EDGE, 3)
        if known is not shown:  # the new card lies beside the old one, to be judged
            peeled = 0 if shown.real_deck else tension(known.risk)
            draw_turn(p, shown.flips[-1].card, _NEXT, _CARD, turned, peeled)
            marks = {
                rules.Right: ("✓", GREEN),
                rules.Wrong: ("✗", RED),
                rules.FreePass: ("★", GOLD),
            }
            if turned > 1 and (mark := marks.get(type(shown.flips[-1].events[-1]))):
                p.disc((MIDDLE, _ROW), 70, mark[1], NIGHT)
                p.text(mark[0], (MIDDLE, _ROW), 96, NIGHT)
            p.moving = True
        elif moment.peel is not None:
            draw_peel(p, _NEXT, _NEXT, (_CARD + 32, _CARD), moment.peel, tension(shown.risk))
        elif not shown.real_deck:
            draw_card(p, BACK, _NEXT, _CARD)
            if not shown.awaits_call:
                p.box((_NEXT[0] - 100, _ROW + 80, 200, 70), GOLD, 35, NIGHT)
                p.text(_("Draw"), (_NEXT[0], _ROW + 115), 46, NIGHT, width=180)

    def draw_play(self, p: Painter, moment: Moment[HiLoRound]) -> None:
        shown = moment.shown
        known = moment.before if moment.before and moment.age < _JUDGED else shown
        told = known if moment.age < _TURNING else shown
        heading = _("{name}, higher or lower?", name=known.in_turn)
        if known is not shown:
            heading = known.in_turn
        elif not known.awaits_call:
            heading = _("{name}, flip a card!", name=known.in_turn)
        news = (
            reason(told.flips[-1].events, told.players, told.terms)
            if told.flips
            else goal(shown.terms)
        )
        p.text(heading, (MIDDLE, 100), 84, GOLD, width=1110)
        p.text(moment.note or news, (MIDDLE, 180), 42, WHITE, width=1110)
        if not shown.real_deck:
            p.box((30, _TOP, 1540, 414), FELT, 40, EDGE, 4)
        _draw_calls(p, known)
        _draw_lives(p, told, self.table.animals(shown), 654)
        self._draw_cards(p, moment, known)

    def risk_label(self, shown: HiLoRound) -> str:
        call = call_name(shown.called or shown.likelier_call)
        return f"{card_name(shown.state.standing or '')} → {call}\n" + _("Chance of going out")

    def finale(self, shown: HiLoRound) -> Callable[[Painter, float], None]:
        return partial(_draw_result, shown, self.table.animals(shown))

    def rules_pages(self, terms: Options) -> list[RulesPage]:
        lives = _(
            "You have {lives}, and a wrong call costs one.", lives=mode_name(terms["lives"], terms)
        )
        panels = [
            (
                "8H back",
                _("Call, then flip"),
                _("Higher or lower than the last card? Aces are high."),
            ),
            ("8H 8S", _("Equal is wrong"), lives),
            (
                "BJ CJ",
                _("A free pass"),
                _("A joker costs nothing, and the last card still stands."),
            ),
        ]
        return [(title(), goal(terms), panels)]
