"""The finale: who is picked and how it came to that, or the places of a turn order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.deck.cards import COLOUR_JOKER
from pi_table.animals import Animal
from pi_table.flipping.words import percent, verdict_on_stake
from pi_table.games.roulette.live_odds import LiveOdds
from pi_table.games.roulette.round import RouletteRound
from pi_table.games.roulette.screens.blows import CLOSE, Pose, draw_flight
from pi_table.games.roulette.turning_points import turning_points
from pi_table.games.roulette.words import reason
from pi_table.locale import _
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.cards import draw_card
from pi_table.ui.painter import Painter
from pi_table.ui.theme import (
    EDGE,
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

JOKER = Pose((232, 226), 300)
_ARRIVAL = 0.45  # seconds


def draw_picked(
    p: Painter,
    name: str,
    animal: Animal,
    line: str,
    age: float,
    top: float = 0,
    *,
    for_reward: bool = False,
) -> None:
    """The joker, which goes on the halo, is drawn last of all."""
    drop = (1 - ease(age / _ARRIVAL)) * 60
    ink = stake_colour(is_reward=for_reward)
    halo = p.sprite(("halo", ink), lambda: shapes.polygon(p.px(420), shapes.BURST, ink))
    p.place(halo, (JOKER.at[0], top + JOKER.at[1]))
    draw_face(p, animal, (1368, top + 226 - drop), 320)
    p.text(verdict_on_stake(for_reward=for_reward), (MIDDLE + 20, top + 72), 84, ink, width=740)
    p.paragraph(name, (450, top + 120, 740, 216), 170)
    p.paragraph(line, (450, top + 332, 740, 100), 66, ink)


@dataclass
class Finale:
    shown: RouletteRound
    animals: Sequence[Animal]
    ranked_animals: Sequence[Animal]
    odds: LiveOdds
    tally: Counter[str]

    def draw(self, p: Painter, age: float) -> None:
        shown, seat = self.shown, self.shown.state.picked
        if shown.ranked is not None or seat is None:
            self._draw_ranking(p)
            return
        name, stake = shown.players[seat], shown.translated_stake
        draw_picked(p, name, self.animals[seat], stake, age, for_reward=shown.for_reward)
        self._draw_turning_points(p, seat)
        self._draw_tally(p)
        draw_flight(p, COLOUR_JOKER, CLOSE, JOKER, age / _ARRIVAL)

    def _draw_turning_points(self, p: Painter, seat: int) -> None:
        shown = self.shown
        known = [self.odds.after(shown, flips) for flips in range(len(shown.flips))]
        points = turning_points([c[seat] for c in known if c]) if all(known) else []
        if len(shown.flips) == 1:
            p.text(_("On the very first card!"), (MIDDLE, 600), 64, MUTED)
        elif all(known) and not points:
            p.text(_("Out of the blue!"), (MIDDLE, 600), 64, MUTED)
        elif points:
            name = shown.players[seat]
            heading = (
                _("The turning points, and {name}'s chance of winning", name=name)
                if shown.for_reward
                else _("The turning points, and {name}'s chance of being picked", name=name)
            )
            p.text(heading, (MIDDLE, 468), 30, MUTED)
        rising, falling = (GREEN, MUTED) if shown.for_reward else (RED, GREEN)
        for number, point in enumerate(points):
            x, flip = MIDDLE + (number - len(points) / 2) * 510, shown.flips[point.flip]
            colour = rising if point.after > point.before else falling
            p.box((x + 8, 494, 494, 226), PANEL, 22, EDGE, 2)
            draw_card(p, flip.card, (x + 92, 607), 190)
            change = f"{percent(point.before)} → {percent(point.after)}"
            draw_face(p, self.animals[seat], (x + 202, 544), 56)
            p.text(change, (x + 364, 546), 56, colour, width=252)
            p.paragraph(
                reason(flip.events, shown.players, shown.terms), (x + 176, 586, 316, 124), 30
            )

    def _draw_tally(self, p: Painter) -> None:
        seats = [
            seat for seat in range(self.shown.state.seats) if seat not in self.shown.state.gone
        ]
        left = MIDDLE - (len(seats) * 146 + 330) / 2
        p.text(
            _("Wins in this group") if self.shown.for_reward else _("Times picked in this group"),
            (left + 320, 780),
            28,
            MUTED,
            width=320,
            anchor="midright",
        )
        for number, seat in enumerate(seats):
            x, count = left + 370 + number * 146, self.tally[self.shown.players[seat]]
            draw_face(p, self.animals[seat], (x, 780), 68)
            p.text(f"×{count}", (x + 68, 780), 38, GOLD if count else MUTED, width=62)

    def _draw_ranking(self, p: Painter) -> None:
        shown, ranking = self.shown, self.shown.ranking
        count = len(ranking) + (len(shown.staying) if shown.ranking_goes_on else 0)
        title = _("The places so far") if shown.ranking_goes_on else _("The order is set!")
        p.text(title, (MIDDLE, 90), 92, GOLD)
        columns = 1 if count < 5 else 2
        rows, width = -(-count // columns), 1100 if columns == 1 else 760
        top = 196 + (4 - rows) * 60
        for place in range(count):
            x, y = MIDDLE - width * columns / 2 + place // rows * width, top + place % rows * 156
            is_latest = place == (len(ranking) - 1 if shown.ranking_goes_on else 0)
            p.box((x + 8, y, width - 16, 140), PANEL, 30, GOLD if is_latest else EDGE)
            p.disc((x + 76, y + 70), 46, GOLD if place < len(ranking) else EDGE)
            p.text(str(place + 1), (x + 76, y + 70), 64, NIGHT if place < len(ranking) else WHITE)
            if place < len(ranking):
                draw_face(p, self.ranked_animals[place], (x + 190, y + 70), 108)
                p.paragraph(
                    ranking[place], (x + 262, y + 10, width - 290, 120), 84, WHITE, centred=False
                )
