"""What Higher or Lower draws into the shared screens."""

from collections.abc import Callable
from functools import partial

from engine.hilo import rules
from pi_table.animals import Animal
from pi_table.flipping.look import CORNER, Look, Moment, RulesPage
from pi_table.flipping.round import Options
from pi_table.flipping.screens.peel import draw_peel
from pi_table.flipping.suspense import tension
from pi_table.flipping.words import card_name
from pi_table.games.hilo.round import HiLoRound
from pi_table.games.hilo.words import call_name, hearts, mode_name, reason, tagline, title
from pi_table.locale import _
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import BACK, draw_card
from pi_table.ui.painter import Painter
from pi_table.ui.theme import (
    CYAN,
    EDGE,
    FELT,
    FELT_DARK,
    GOLD,
    GREEN,
    MIDDLE,
    NIGHT,
    PANEL,
    RED,
    WHITE,
    ease,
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
        p.text(_("{chance:.0%} safe", chance=chance), (middle, y + 272), 56, ink, width=width - 30)


def _draw_lives(p: Painter, shown: HiLoRound, animals: list[Animal], top: float) -> None:
    seats = shown.state.playing
    pitch = min(230, 1560 / len(seats))
    for number, seat in enumerate(seats):
        x, is_lit = MIDDLE + (number - (len(seats) - 1) / 2) * pitch, seat == shown.state.turn
        p.box(
            (x - pitch / 2 + 3, top, pitch - 6, 170),
            PANEL,
            20,
            GOLD if is_lit else EDGE,
            6 if is_lit else 2,
        )
        draw_face(p, animals[seat], (x, top + 44), 72)
        if p.width_of(shown.players[seat], 22) < pitch - 16:  # or else the face alone must do
            p.text(shown.players[seat], (x, top + 99), 32, WHITE, width=pitch - 14)
        p.text(hearts(shown, seat), (x, top + 139), 46, RED, width=pitch - 14)


def _draw_result(shown: HiLoRound, animals: list[Animal], p: Painter, age: float) -> None:
    if shown.result:
        halo = p.sprite("halo", lambda: shapes.polygon(p.px(420), shapes.BURST, GOLD))
        p.place(halo, (270, 330))
        draw_face(p, animals[shown.state.turn], (270, 330 - (1 - ease(age / 0.45)) * 120), 280)
        p.text(_("PICKED!"), (850, 150), 84, GOLD)
        p.paragraph(shown.result, (490, 204, 720, 216), 170)
        p.paragraph(shown.stake, (490, 420, 720, 110), 66, GOLD)
        last = shown.flips[-1]
        for x, card in ((1304, last.events[-1].against), (1480, last.card)):
            draw_card(p, card, (x, 300), 236)
        p.text(f"✗ {call_name(last.call or '')}", (1400, 470), 60, RED, width=340)
    else:
        p.text(_("The deck is empty. Shuffle all but the last card."), (MIDDLE, 110), 72, GOLD)
        draw_card(p, shown.state.standing or BACK, (MIDDLE, 400), 400)
    _draw_lives(p, shown, animals, 650)


class HiLoLook(Look[HiLoRound]):
    call_boxes = ((70, _ROW - 165, 390, 330), (1140, _ROW - 165, 390, 330))
    deck_box = _NEXT[0] - 125, _ROW - 170, 250, 340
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
            face = shown.flips[-1].card if turned > 0.5 else BACK
            draw_card(p, face, _NEXT, _CARD, abs(1 - 2 * min(1, turned)))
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
            draw_peel(p, _NEXT, _NEXT, _CARD, moment.peel, tension(shown.risk))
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
        news = reason(told.flips[-1].events, told.players) if told.flips else tagline()
        p.text(heading, (MIDDLE, 100), 84, GOLD, width=1150)
        p.text(moment.note or news, (MIDDLE, 180), 42, WHITE, width=1150)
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

    def rules_pages(self, options: Options) -> list[RulesPage]:
        lives = _(
            "You have {lives}, and a wrong call costs one.", lives=mode_name(options["lives"])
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
        return [(title(), tagline(), panels)]
