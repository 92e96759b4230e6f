"""Draws a round in play, and the animation of its latest change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from engine.deck.cards import Card
from engine.roulette import events as ev
from engine.roulette.effects import answers
from engine.roulette.rules import Round
from pi_table.animals import ANIMALS, Animal
from pi_table.flipping.screens.close_up import TURN_OVER, is_close_up
from pi_table.flipping.screens.peel import draw_peel, draw_turn
from pi_table.flipping.suspense import tension
from pi_table.flipping.words import percent, turn_order
from pi_table.games.roulette.round import RouletteRound
from pi_table.games.roulette.screens.blows import CLOSE, Pose, draw_black_joker, draw_colour_joker
from pi_table.games.roulette.screens.seating import (
    CENTRE,
    draw_direction,
    draw_felt,
    draw_seats,
    seat_place,
)
from pi_table.games.roulette.words import no_answer_left, penalty_name, reason
from pi_table.locale import N_, _
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import BACK, draw_card, draw_chip
from pi_table.ui.painter import Painter, Point, between
from pi_table.ui.theme import (
    CYAN,
    GOLD,
    GREEN,
    MIDDLE,
    MUTED,
    NIGHT,
    RED,
    VIOLET,
    WHITE,
    Colour,
    ease,
)

SPIN = 2.2
_WHOLE_SCREEN = 1.3
_ORDER_WIDTH = 800  # of the names that fit on one line with their arrows
DECK_AT, STACK_AT, CARD_HEIGHT = (545, CENTRE[1]), (1070, CENTRE[1] - 30), 300
_DECK_HEIGHT = 250
_BANNERS: dict[type[ev.Event], tuple[str, Colour]] = {
    ev.Attacked: (N_("ATTACK!"), RED),
    ev.Countered: (N_("COUNTER!"), GOLD),
    ev.Blocked: (N_("BLOCK!"), CYAN),
    ev.Reversed: (N_("REVERSE!"), VIOLET),
    ev.Skipped: (N_("SKIP!"), GREEN),
    ev.Again: (N_("AGAIN!"), WHITE),
}


def fills_the_screen(shown: RouletteRound) -> bool:
    return isinstance(shown.flips[-1].events[-1], ev.Picked) or shown.took_a_blow


def flip_seconds(shown: RouletteRound) -> float:
    if fills_the_screen(shown):
        return TURN_OVER + _WHOLE_SCREEN
    return TURN_OVER + (0.62 if type(shown.flips[-1].events[-1]) in _BANNERS else 0.16)


def risk_label(shown: RouletteRound) -> str:
    return _("Next card wins") if shown.for_reward else _("Joker next")


def _alarm(shown: RouletteRound) -> Colour:
    """Of whatever brings the joker nearer."""
    return GREEN if shown.for_reward else RED


def _heat(shown: RouletteRound) -> Colour:
    risk = shown.risk
    return _alarm(shown) if risk >= 0.1 else GOLD if risk >= 0.04 else CYAN


@dataclass
class Scene:
    """`age` is the seconds since the last flip, or since the spin began; infinite at rest."""

    shown: RouletteRound
    age: float
    before: RouletteRound | None = None  # the round as it was before the last flip
    chances: list[float] | None = None
    lifted: float | None = None  # seconds since the press, while its card is being saved
    note: str = ""
    peel: float | None = None
    animals: Sequence[Animal] = tuple(ANIMALS.values())

    @property
    def spinning(self) -> bool:
        return not self.shown.state.flipped and self.age < SPIN

    @property
    def _turning(self) -> bool:
        """A virtual card keeps its secret until it is edge on, and a blow until it has landed."""
        if not self.before or self.age >= TURN_OVER:
            return False
        is_face_down = self.age < TURN_OVER / 2 and not self.shown.real_deck
        return is_face_down or fills_the_screen(self.shown)

    @property
    def _progress(self) -> float:
        if not self.shown.state.flipped:
            return 1
        return min(
            1, max(0, (self.age - TURN_OVER / 2) / (flip_seconds(self.shown) - TURN_OVER / 2))
        )

    @property
    def _told(self) -> RouletteRound:
        return self.before if self.before and self._turning else self.shown

    def _badge(self, seat: int) -> str:
        told = self._told
        if seat in told.state.gone:
            return _("Gone")
        if told.players[seat] in told.ranking:
            return _("Place {number}", number=told.ranking.index(told.players[seat]) + 1)
        return percent(self.chances[seat]) if self.chances and told.state.flipped else ""

    def draw_table(self, p: Painter) -> None:
        told = self._told
        state, badges = told.state, [self._badge(seat) for seat in range(told.state.seats)]
        out = [seat for seat in range(state.seats) if seat not in state.playing]
        draw_felt(p)
        p.part(draw_direction, state.seats, state.direction, _heat(told))
        draw_seats(p, told.players, self._marker(state), badges, self.animals, out)
        if not told.real_deck:
            self._draw_deck(p, state)
        self._draw_threat(p, state)
        self._draw_card(p)
        if not self._turning and self._progress < 1:
            self._draw_effect(p, self.shown.flips[-1].events[-1])
        p.moving |= self.spinning or self._progress < 1

    def draw(self, p: Painter) -> None:
        if self.age >= TURN_OVER and self._progress < 1 and self._draw_over_all(p):
            p.moving = True
            return
        self.draw_table(p)
        self._draw_header(p, self._told)
        self._draw_story(p, self._told)
        if self.peel is not None:
            heights = _DECK_HEIGHT, CARD_HEIGHT
            draw_peel(p, DECK_AT, CENTRE, heights, self.peel, tension(self.shown.risk))

    def _draw_over_all(self, p: Painter) -> bool:
        last, share = self.shown.flips[-1].events[-1], (self.age - TURN_OVER) / _WHOLE_SCREEN
        start = CLOSE if self.before and is_close_up(self.before) else Pose(CENTRE, CARD_HEIGHT)
        if isinstance(last, ev.Picked):
            draw_colour_joker(p, share, start)
        elif isinstance(last, ev.Attacked | ev.Countered) and self.shown.took_a_blow:
            victim = self.shown.players[last.target]
            draw_black_joker(p, last.stack, victim, self.animals[last.target], share, start)
        else:
            return False
        return True

    def _marker(self, state: Round) -> float:
        if self.spinning:  # slow enough not to flash: under three seats a second at the end
            return state.turn - max(6, state.seats + 3) * (1 - self.age / SPIN) ** 2
        if self._turning or self._progress >= 1:
            return state.turn
        last = self.shown.flips[-1]
        steps = (state.turn - last.seat) * state.direction % state.seats
        if isinstance(last.events[-1], ev.Skipped):
            steps = steps or state.seats
        return last.seat + steps * state.direction * ease(self._progress * 1.3)

    def _draw_header(self, p: Painter, told: RouletteRound) -> None:
        state = told.state
        if self.spinning:
            p.text(_("Who starts?"), (MIDDLE, 124), 110, GOLD, width=1040)
        else:
            caption = (
                _("Under attack")
                if state.attack
                else penalty_name(for_reward=told.for_reward)
                if state.owed
                else _("Your turn")
            )
            if told.ranked is not None:
                caption += " · " + _("Play for place {number}", number=len(told.ranking) + 1)
            if told.for_reward:
                caption += " · " + _("The colour joker wins the prize!")
            ink = _alarm(told) if state.owed or told.for_reward else GOLD
            p.text(caption, (MIDDLE, 66), 30, ink, width=900)
            width = p.text(told.in_turn, (MIDDLE + 30, 144), 104, width=880)
            draw_face(p, self.animals[state.turn], (MIDDLE - width / 2 - 36, 142), 108)
        width = p.text(_("Cards left"), (16, 692), 26, MUTED, width=108, anchor="midleft")
        p.text(str(state.cards_left), (24 + width, 692), 40, _heat(told), anchor="midleft")
        if self.chances and state.flipped and told.ranked is None:
            legend = (
                _("% by a name: chance of winning")
                if told.for_reward
                else _("% by a name: chance of being picked")
            )
            p.text(legend, (1584, 700), 22, MUTED, anchor="midright")
        if risk := told.risk:
            size = 52 + 8 * round(tension(risk) * 10)
            p.text(risk_label(told), (1450, 66), 28, MUTED, width=260)
            p.text(percent(risk), (1450, 86 + size * 0.6), size, _heat(told), width=280)

    def _draw_deck(self, p: Painter, state: Round) -> None:
        layers = -(-state.cards_left // 9)
        nerves = max(0, 14 - state.cards_left) * max(0, 1 - self.age / 1.6)  # a thin deck trembles
        x = DECK_AT[0] + (math.sin(self.age * 34) * nerves * 0.5 if nerves else 0)
        p.moving |= nerves > 0
        for layer in range(layers):
            lift = 0.0
            if self.lifted is not None and layer == layers - 1:
                lift, p.moving = 20 + 8 * math.sin(self.lifted * 11), True
            draw_card(
                p, BACK, (x + (layer - 3) * 3, DECK_AT[1] + 8 - layer * 3 - lift), _DECK_HEIGHT
            )

    def _draw_card(self, p: Painter) -> None:
        shown, share = self.shown, self.age / TURN_OVER
        cards = [flip.card for flip in shown.flips[len(shown.flips) - len(shown.state.flipped) :]]
        if cards and share >= 1:
            draw_card(p, cards[-1], CENTRE, CARD_HEIGHT)
            return
        peeled = tension(self.before.risk) if self.before and not shown.real_deck else 0
        if len(cards) > 1 and not peeled:  # a peel has hidden it already
            draw_card(p, cards[-2], CENTRE, CARD_HEIGHT)
        else:
            p.box((MIDDLE - 107, CENTRE[1] - 150, 214, 300), (8, 62, 62), 16, (30, 120, 112))
        if cards:
            self._draw_arriving(p, cards[-1], share, peeled)

    def _draw_arriving(self, p: Painter, card: Card, share: float, peeled: float) -> None:
        hop = 14 * math.sin(share * math.pi)
        if self.shown.real_deck:
            draw_card(p, card, (MIDDLE, CENTRE[1] - 40 * (1 - ease(share))), CARD_HEIGHT)
        elif peeled:
            draw_turn(p, card, (MIDDLE, CENTRE[1] - hop), CARD_HEIGHT, share, peeled)
        else:
            (x, y), face = between(DECK_AT, CENTRE, share), card if share >= 0.5 else BACK
            zoom = 1 - (1 - _DECK_HEIGHT / CARD_HEIGHT) * (1 - share)
            draw_card(p, face, (x, y - hop), CARD_HEIGHT, abs(1 - 2 * share), zoom)

    def _draw_threat(self, p: Painter, state: Round) -> None:
        x, y = STACK_AT
        if state.attack:
            if self._turning or self._progress >= 1:  # or else it is on its way to the victim
                _draw_stack(p, state.owed, (x, y - 34), 160)
            saviours = [
                card for card in answers(state.attack, state.house) if card not in state.flipped
            ]
            for_reward = self.shown.for_reward
            label = _("Answered by") if for_reward else _("Hope for")
            p.text(
                label if saviours else no_answer_left(for_reward=for_reward),
                (x, y + 62),
                28,
                WHITE,
                width=270,
            )
            for number, card in enumerate(saviours):
                draw_chip(p, card, (x + (number - (len(saviours) - 1) / 2) * 47, y + 116), 44, 62)
        elif state.penalty:
            paid, ink = state.penalty - state.owed, _alarm(self.shown)
            p.text(
                _("{number} more!", number=state.owed),
                (x, y - 14),
                84,
                ink,
                width=280,
            )
            for number in range(state.penalty):
                row, column = divmod(number, 10)
                at = x + (column - (min(10, state.penalty) - 1) / 2) * 27, y + 62 + row * 27
                p.disc(at, 11, ink if number < paid else NIGHT, WHITE if number >= paid else None)

    def _draw_effect(self, p: Painter, event: ev.Event) -> None:
        share, seats = self._progress, self.shown.state.seats
        if isinstance(event, ev.Attacked | ev.Countered):
            start = seat_place(event.seat, seats) if isinstance(event, ev.Countered) else STACK_AT
            _draw_stack(
                p, event.stack, between(start, seat_place(event.target, seats), ease(share)), 130
            )
        elif isinstance(event, ev.Blocked):
            _draw_shield(p, event.stack, 130 + 20 * round(ease(share * 2) * 4))
        elif isinstance(event, ev.Skipped):
            x, y = seat_place(event.skipped, seats)
            p.box((x - 165, y - 7, 330, 14), GREEN, 7)
        elif isinstance(event, ev.Reversed):
            for side in (-1, 1):
                key, degrees = ("turnabout", side), 90 - 90 * side

                def arrow(degrees: int = degrees) -> pygame.Surface:
                    return shapes.polygon(p.px(90), shapes.ARROW, VIOLET, degrees)

                p.place(
                    p.sprite(key, arrow),
                    (STACK_AT[0] + side * 90 * (2 * ease(share) - 1), STACK_AT[1] + side * 46),
                )
        if banner := _BANNERS.get(type(event)):
            y = CENTRE[1] + 112 - 22 * ease(share * 3)
            p.box((MIDDLE - 146, y - 40, 292, 80), banner[1], 20, NIGHT, 5)
            p.text(_(banner[0]), (MIDDLE, y), 54, NIGHT, width=266)

    def _draw_story(self, p: Painter, told: RouletteRound) -> None:
        if self.note:
            p.text(self.note, (MIDDLE, 744), 44, GOLD)
        elif told.state.flipped:
            p.text(reason(told.flips[-1].events, told.players, told.terms), (MIDDLE, 744), 46)
        elif not self.spinning:
            seats = turn_order(range(told.state.seats), told.state.turn)
            names = [told.players[seat] for seat in seats if seat in told.state.playing]
            if p.width_of("".join(names), 48) > _ORDER_WIDTH:  # so that no name is broken
                names[len(names) // 2] = "\n" + names[len(names) // 2]
            order = " → ".join(names)
            p.paragraph(_("Turn order: {names}", names=order), (30, 716, 1540, 122), 48)
        p.part(_draw_flipped, told.state.flipped)


def _draw_flipped(p: Painter, cards: Sequence[Card]) -> None:
    pitch = min(48, 1560 / max(1, len(cards)))
    for number, card in enumerate(cards):
        x = MIDDLE + (number - (len(cards) - 1) / 2) * pitch
        draw_chip(p, card, (x, 806), int(pitch) // 4 * 4 - 2, 60, number == len(cards) - 1)


def _draw_shield(p: Painter, stack: int, side: int) -> None:
    """The stack that it stopped is struck out on it."""
    for size, colour in ((side, WHITE), (side - 22, CYAN)):
        shield = partial(shapes.polygon, p.px(size), shapes.SHIELD, colour)
        p.place(p.sprite(("shield", size, colour), shield), STACK_AT)
    x, y = STACK_AT
    width = p.text(f"+{stack}", (x, y - 8), side * 0.36, NIGHT, width=side * 0.56)
    p.box((x - width / 2 - 8, y - 12, width + 16, 9), RED, 4)


def _draw_stack(p: Painter, stack: int, at: Point, most: int) -> None:
    """It grows with the attack."""
    side = min(most, 100 + stack * 6)
    p.place(p.sprite(("burst", side), lambda: shapes.polygon(p.px(side), shapes.BURST, RED)), at)
    p.text(f"+{stack}", at, side * 0.42, NIGHT, width=side * 0.72)
