"""What High Card draws into the shared screens."""

from collections.abc import Callable
from functools import partial

from engine.deck.cards import Card
from engine.highcard import rules
from pi_table.animals import Animal
from pi_table.flipping.look import CORNER, Look, Moment, RulesPage
from pi_table.flipping.round import Options
from pi_table.flipping.words import verdict_on_stake
from pi_table.games.highcard.round import HighCardRound
from pi_table.games.highcard.words import forfeit_note, goal, reason, team_name, tie_note, verdict
from pi_table.locale import _
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import BACK, draw_card, draw_chip
from pi_table.ui.names import draw_name
from pi_table.ui.painter import Box, Painter
from pi_table.ui.theme import (
    EDGE,
    FELT,
    GLOW,
    GOLD,
    GREEN,
    MIDDLE,
    MUTED,
    NIGHT,
    PANEL,
    RED,
    WHITE,
    Colour,
    seat_colour,
    stake_colour,
)

_TURNING, _LAST_LOOK = 0.36, 1.2
_FELT: Box = 30, CORNER + 4, 1540, 604
_CAMERA_WIDTH = 310
_MOST_IN_ONE_ROW = 6


def _cells(area: Box, count: int) -> list[Box]:
    """Equal boxes, in one row or two, each row centred."""
    left, top, width, height = area
    rows = 1 if count <= _MOST_IN_ONE_ROW else 2
    across = -(-count // rows)
    pitch, tall = min(340, width / across), height / rows
    cells = []
    for number in range(count):
        row, column = divmod(number, across)
        indent = (width - pitch * min(across, count - row * across)) / 2
        cells.append((left + indent + column * pitch, top + row * tall, pitch, tall))
    return cells


def _draw_seat(
    p: Painter,
    cell: Box,
    name: str,
    animal: Animal,
    card: Card,
    place: int,
    lit: Colour | None,
    squeeze: float = 1,
) -> None:
    """`place` is 0 while the card is face down. It is `lit` if it is the one that counts."""
    x, y, width, height = cell
    head = min(96, height / 5, width / 3.4)  # the face and the place go above the card
    tall = min(height - head - 80, (width - 34) * 1.4)
    middle, top = x + width / 2, y + (height + head - tall - 56) / 2
    above = top - head / 2 - 4
    draw_card(p, card, (middle, top + tall / 2), tall, squeeze)
    draw_name(p, name, (middle, top + tall + 32), width - 28, WHITE, min(48, width / 5))
    draw_face(p, animal, (middle - (head * 0.72 if place else 0), above), head)
    if place:
        fill, ink = (lit, NIGHT) if lit else (NIGHT, WHITE)
        p.box(
            (middle - head * 0.16, above - head * 0.36, head * 1.4, head * 0.72),
            fill,
            40,
            lit or GOLD,
            3,
        )
        label = _("#{number}", number=place)
        p.text(label, (middle + head * 0.54, above), head * 0.52, ink, width=head * 1.15)


def _light(shown: HighCardRound, seat: int) -> Colour | None:
    if seat != shown.front_seat:
        return None
    return RED if shown.for_forfeit else GREEN if shown.for_reward else GOLD


def _draw_order(shown: HighCardRound, animals: list[Animal], p: Painter) -> None:
    cells = _cells((30, 196, 1540, 596 if tie_note(shown) else 636), len(shown.present))
    if shown.picked:
        cell, edge = (cells[0], GREEN) if shown.for_reward else (cells[-1], RED)
        p.box(cell, GLOW, 28, edge, 6)
    for place, (seat, cell) in enumerate(zip(shown.state.standings, cells, strict=True), 1):
        card = shown.state.card_of(seat) or BACK
        _draw_seat(p, cell, shown.players[seat], animals[seat], card, place, _light(shown, seat))


def _draw_teams(shown: HighCardRound, animals: list[Animal], p: Painter) -> None:
    teams = rules.teams(shown.state.standings, shown.team_count)
    width, pitch = min(620, 1540 / len(teams)), min(150, 500 / len(teams[0]))
    height = 104 + pitch * len(teams[0])
    top = 180 + (604 - height) / 2
    for number, team in enumerate(teams):
        left, colour = MIDDLE + (number - len(teams) / 2) * width, seat_colour(number)
        p.box((left + 8, top, width - 16, height), PANEL, 26, colour, 5)
        p.text(team_name(number + 1), (left + width / 2, top + 50), 58, colour, width=width - 40)
        for row, seat in enumerate(team):
            y, chip = top + 94 + (row + 0.5) * pitch, min(104, pitch - 8)
            card = shown.state.card_of(seat) or BACK
            draw_chip(p, card, (left + 30 + chip * 0.36, y), chip * 0.72, chip)
            draw_face(p, animals[seat], (left + 36 + chip * 1.12, y), chip * 0.8)
            room, name = width - 72 - chip * 1.52, shown.players[seat]
            draw_name(p, name, (left + width - 26 - room / 2, y), room, WHITE, min(64, pitch * 0.7))


def _draw_result(shown: HighCardRound, animals: list[Animal], p: Painter, _age: float) -> None:
    if shown.picked:
        caption = verdict_on_stake(for_reward=shown.for_reward)
        p.text(f"{caption} {shown.picked}", (MIDDLE, 66), 96, WHITE, width=1500)
        ink = stake_colour(is_reward=shown.for_reward)
        p.text(shown.translated_stake, (MIDDLE, 154), 58, ink, width=1500)
    else:
        p.text(verdict(shown), (MIDDLE, 96), 96, GOLD, width=1500)
    if shown.teams:
        _draw_teams(shown, animals, p)
    else:
        _draw_order(shown, animals, p)
    p.text(tie_note(shown), (MIDDLE, 816), 32, MUTED)


class HighCardLook(Look[HighCardRound]):
    deck_box = _FELT
    preview_box = 30, 380, _CAMERA_WIDTH - 16, 250

    def seconds(self, shown: HighCardRound) -> float:
        if not shown.flips:
            return 0
        return _TURNING + _LAST_LOOK if shown.result else _TURNING

    def draw_play(self, p: Painter, moment: Moment[HighCardRound]) -> None:
        shown = moment.shown
        turned = moment.age / _TURNING if moment.before and shown.flips else 1
        p.moving |= turned < 1
        known = moment.before if moment.before and turned < 0.5 else shown
        news = goal(shown.terms)
        if known.flips:
            news = forfeit_note(known) or reason(known.flips[-1].events, known.players, known.terms)
        if known.is_open and (tie := tie_note(known)):
            news += f" · {tie}"
        call = _("{name}, flip a card!", name=known.in_turn) if known.is_open else verdict(known)
        p.text(call, (MIDDLE, 100), 84, GOLD, width=1110)
        p.text(moment.note or news, (MIDDLE, 180), 42, WHITE, width=1110)
        left, top, width, height = _FELT
        indent = _CAMERA_WIDTH if shown.real_deck else 0
        p.box((left + indent, top, width - indent, height), FELT, 40, EDGE, 4)
        area = left + indent + 12, top + 10, width - indent - 24, height - 20
        animals = self.table.animals(shown)
        seats = [seat for seat in range(shown.state.seats) if seat not in shown.state.gone]
        for seat, cell in zip(seats, _cells(area, len(seats)), strict=True):
            (x, y, wide, tall), lit = cell, _light(known, seat)
            if known.is_open and seat == known.state.turn:
                p.box((x + 2, y + 2, wide - 4, tall - 4), GLOW, 28, GOLD, 6)
            elif lit and known.stake:
                p.box((x + 2, y + 2, wide - 4, tall - 4), FELT, 28, lit, 6)
            card = known.state.card_of(seat)
            place = known.state.standings.index(seat) + 1 if card else 0
            is_turning = turned < 1 and seat == shown.flips[-1].seat
            squeeze = abs(1 - 2 * turned) if is_turning else 1
            _draw_seat(
                p, cell, shown.players[seat], animals[seat], card or BACK, place, lit, squeeze
            )

    def finale(self, shown: HighCardRound) -> Callable[[Painter, float], None]:
        return partial(_draw_result, shown, self.table.animals(shown))

    def rules_pages(self, terms: Options) -> list[RulesPage]:
        panels = [
            ("CJ BJ", _("Jokers first"), _("The colour joker, then the black one.")),
            ("AS 2S", _("Then A down to 2"), _("The ace is high.")),
            ("7S 7D", _("The same rank?"), _("♠ beats ♦, then ♥, then ♣.")),
            (
                "2C",
                _("With a stake"),
                _(
                    "A forfeit goes to the lowest card, and a prize to the highest. Teams have none."
                ),
            ),
        ]
        return [(_("HIGH CARD"), goal(terms), panels)]
