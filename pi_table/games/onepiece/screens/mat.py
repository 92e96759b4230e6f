"""The shared board, laid out like two playmats with the news between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from engine.onepiece.cards import UNKNOWN, Card
from engine.onepiece.decks import DON_DECK_SIZE
from engine.onepiece.kinds import EventKind
from engine.onepiece.scorekeeper import Score
from engine.onepiece.state import FIELD
from engine.onepiece.views import Seen, SideView, View
from pi_table.games.onepiece.choices.spots import TABLE, Spot, SpotKind, card_spot
from pi_table.games.onepiece.screens import places
from pi_table.games.onepiece.screens.art import Art
from pi_table.games.onepiece.screens.counters import HALF, SPENT, Half, draw_half
from pi_table.games.onepiece.screens.faces import draw_tile, tile_box, upright_width
from pi_table.games.onepiece.screens.places import CARD, STRIP, Placed, SidePlaces, between
from pi_table.games.onepiece.screens.strip import draw_refusal, draw_strip
from pi_table.games.onepiece.screens.touch import Touching
from pi_table.games.onepiece.table.match import Match
from pi_table.locale import N_, _
from pi_table.ui import shapes
from pi_table.ui.painter import Box, Painter, Point
from pi_table.ui.theme import (
    CYAN,
    FELT,
    FELT_DARK,
    GOLD,
    GREEN,
    MUTED,
    NIGHT,
    PANEL,
    RED,
    SEATS,
    WHITE,
    Colour,
    mix,
)

AREA = places.AREA
_OUTLINES = {
    GREEN: N_("Can be chosen"),
    CYAN: N_("In use"),
    GOLD: N_("Pointed at"),
    RED: N_("In battle"),
}
_DON_PITCH = 43
_BACK: Colour = (36, 58, 140)
_HEAD = 26  # from an arrowhead's middle to the card that it touches
_LINK = 32  # the length of each piece of an arrow's shaft
_SHAFT = ((-0.8, -0.26), (0.8, -0.26), (0.8, 0.26), (-0.8, 0.26))
_ARROW_HEAD = ((-0.6, -0.75), (0.95, 0), (-0.6, 0.75), (-0.25, 0))


def _draw_shaft(p: Painter, start: Point, end: Point, ink: Colour) -> None:
    """It is made of small cached sprites, so that it can follow a finger."""
    length, side = math.dist(start, end), p.px(_LINK * 1.5)
    degrees = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 180
    link = partial(shapes.polygon, side, _SHAFT, ink, degrees)
    for along in range(_LINK // 2, int(length), _LINK):
        at = between(start, end, min(along, length - _LINK / 2) / length)
        p.place(p.sprite(("shaft", side, ink, degrees), link), at)


def _draw_head(p: Painter, start: Point, end: Point, ink: Colour) -> None:
    degrees = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / 5) * 5
    for side, colour in ((p.px(84), NIGHT), (p.px(66), ink)):
        head = partial(shapes.polygon, side, _ARROW_HEAD, colour, degrees)
        p.place(p.sprite(("arrow", side, colour, degrees), head), end)


def draw_arrow(p: Painter, start: Point, end: Point, ink: Colour) -> None:
    _draw_shaft(p, start, end, ink)
    _draw_head(p, start, end, ink)


def _draw_pile(p: Painter, label: str, count: int, at: Point, height: float, fill: Colour) -> None:
    box = at[0] - 40, at[1] - height / 2, 80, height
    p.box(box, fill if count else FELT, 10, MUTED if count else FELT, 2)
    p.text(str(count), (at[0], at[1] - height * 0.16), min(44, height * 0.5))
    p.text(label, (at[0], at[1] + height * 0.28), 20, MUTED, width=76)


@dataclass
class Mat:
    """While cards move, they are `share` of the way from where they lay `before`."""

    match: Match
    art: Art
    news: str
    seconds_left: float | None
    marks: Sequence[int] = ()
    look_at: Callable[[Card], object] = lambda _card: None
    _rings: dict[int, Colour] = field(default_factory=dict)
    touching: Touching = field(default_factory=Touching)
    before: Match | None = None
    share: float = 1
    far_half_turned: bool = False  # for the scorekeeper
    refusal: str = ""  # it takes the place of the news

    def _read(self, card: Card, spot: Spot) -> None:
        self.look_at(card)
        self.touching.grab(spot)

    def _offer(self, p: Painter, seen: Seen, box: Box) -> None:
        spot = card_spot(seen.uid)
        p.hit(box, partial(self._read, seen.card, spot))
        self.touching.offer(p, spot, box)
        if seen.area in FIELD:
            self.touching.catch(p, spot, box)

    def _draw_life(self, p: Painter, pile: tuple[Seen | None, ...], at: Point) -> None:
        (x, y), life = at, len(pile)
        pitch = min(12, 44 / max(1, life - 1))
        p.box((x, y - 26, 70, 52), FELT_DARK, 6, FELT, 3)
        for place, seen in enumerate(pile[::-1]):
            box = x + place * pitch, y - 26, 70, 52
            p.box(box, GOLD if seen else _BACK, 6, WHITE, 2)
            if seen:
                self._offer(p, seen, box)
        face_up = life and pile[0]
        label = x + max(0, life - 1) * pitch + 35, y
        p.text(_("Life"), label, 21, NIGHT if face_up else WHITE, width=66)
        if life or self.match.position.turn:
            p.text(str(life), (x + 148, y), 62, WHITE if life else RED, width=58)
        else:
            p.text("–", (x + 148, y), 62, MUTED)

    def _draw_dons(self, p: Painter, side: SideView, seat: int, at: Point) -> None:
        """Upright if active, sideways if rested, and outlined if given to a card."""
        in_cost_area = sum(don.area == "cost" for don in side.dons)
        held = self.touching.held
        picked = held.place if held and (held.kind, held.of) == (SpotKind.DON, seat) else 0
        for place in range(1, DON_DECK_SIZE + 1):
            x, y = at[0] + (place - 0.5) * _DON_PITCH, at[1]
            upright = x - 18, y - 26, 36, 52
            if place <= side.active_don:
                p.box(upright, CYAN if place <= picked else GOLD, 6)
                p.text(str(place), (x, y), 22, NIGHT)
            elif place <= in_cost_area:
                p.box((x - 20, y - 14, 40, 28), SPENT, 6)
            else:
                p.box(upright, FELT_DARK, 6, GOLD if place <= len(side.dons) else FELT, 3)
            reach = x - _DON_PITCH / 2, y - 36, _DON_PITCH, 72
            self.touching.offer(p, Spot(SpotKind.DON, seat, place), reach)

    def _draw_side(self, p: Painter, view: View, seat: int, at: SidePlaces) -> None:
        side, active = view.sides[seat], view.turn > 0 and view.active == seat
        p.box(at.felt, FELT_DARK, 24, SEATS[seat] if active else FELT, 5 if active else 3)
        self.touching.catch(p, TABLE, at.felt)
        p.box((at.leader[0] - 82, at.leader[1] - 82, 164, 164), FELT, 16)
        width = upright_width(CARD)
        for x, y in (*at.characters[len(side.characters) :], *([] if side.stage else [at.stage])):
            p.box((x - width / 2, y - CARD / 2, width, CARD), FELT_DARK, 10, FELT, 3)
        if not side.stage:
            p.text(_("Stage"), at.stage, 22, mix(FELT, WHITE, 0.2), width=width - 12)
        self._draw_life(p, view.life_pile(seat), at.life)
        x, y = at.player
        name, hand = self.match.setup.players[seat], _("Hand {count}", count=side.hand)
        p.text(name, (x, y - 16), 32, SEATS[seat], width=172, anchor="midleft")
        p.text(hand, (x, y + 17), 26, width=172, anchor="midleft")
        funds = f"{_('DON!!')} {side.active_don} / {len(side.dons)}"
        p.text(funds, at.funds, 30, GOLD, width=152, anchor="midleft")
        self._draw_dons(p, side, seat, at.dons)
        _draw_pile(p, _("pile::Deck"), side.deck, at.deck, at.pile_height, _BACK)
        _draw_pile(p, _("Trash"), len(side.trash), at.trash, at.pile_height, PANEL)
        if side.trash and side.trash[-1].card is not UNKNOWN:
            box = at.trash[0] - 40, at.trash[1] - at.pile_height / 2, 80, at.pile_height
            p.hit(box, partial(self.look_at, side.trash[-1].card))

    def _ring_cards(self, view: View) -> None:
        glowing = (spot.of for spot in self.touching.glowing if spot.kind is SpotKind.CARD)
        if view.battle:
            self._rings = dict.fromkeys((view.battle.attacker, view.battle.target), RED)
        looked_at = (seen.uid for seen in view.shown if seen.area != "hand")  # they lie in its row
        self._rings = dict.fromkeys((*self.touching.marks, *looked_at), CYAN) | self._rings
        self._rings |= dict.fromkeys(glowing, GREEN) | dict.fromkeys(self.marks, GOLD)
        if (held := self.touching.held) and held.kind is SpotKind.CARD:
            self._rings[held.of] = CYAN

    def _draw_cards(self, p: Painter, view: View, placed: list[Placed]) -> None:
        for seen, at, height in placed:
            self._offer(p, seen, tile_box(seen, at, height))
        if self.before and self.share < 1:
            before = self.before.view(view.seat)
            placed = list(places.under_way(before, view, placed, self.share))
            self._draw_tokens(p, before, view, placed)
        for seen, at, height in placed:
            draw_tile(p, self.art, seen, tile_box(seen, at, height), self._rings.get(seen.uid))

    def _draw_tokens(self, p: Painter, before: View, view: View, placed: list[Placed]) -> None:
        """DON!! on their way to a card, and a hidden Life card on its way to the hand."""
        earlier, flying = before.cards(), []
        for seen, at, _height in placed:
            if seen.uid in earlier and seen.don > earlier[seen.uid].don:
                flying.append(
                    (places.side_places(seen.owner, view.seat is not None).dons, at, GOLD)
                )
        for seat in (0, 1):
            if seat != view.seat and len(view.life_pile(seat)) < len(before.life_pile(seat)):
                side = places.side_places(seat, view.seat is not None)
                flying.append((side.life, side.player, _BACK))
        for start, end, fill in flying:
            x, y = between(start, end, self.share)
            p.box((x - 22, y - 30, 44, 60), fill, 6, WHITE, 2)

    def _attack(self, view: View) -> tuple[int, int] | None:
        """The battle's cards, or those of one in this turn that the last move began and ended."""
        if view.battle:
            return view.battle.attacker, view.battle.target
        attacks = (event for event in self.match.news if event.kind == EventKind.ATTACKED)
        return next(((e.card, e.target) for e in attacks if e.seat == view.active), None)

    def _arrow(self, view: View, where: dict[int, Point]) -> tuple[Point, Point] | None:
        """From the attacker to the edge of its target, clear of that one's power."""
        attacker, target = self._attack(view) or (0, 0)
        if attacker not in where or target not in where:
            return None
        (x, y), (to_x, to_y) = where[attacker], where[target]
        short = tile_box(view.cards()[target], (0, 0), CARD)[3] / 2 + _HEAD
        start, end = (x - 36, y), (to_x - 36, to_y - math.copysign(short, to_y - y))
        is_new = any(event.kind == EventKind.ATTACKED for event in self.match.news)
        return start, between(start, end, max(0.3, self.share) if is_new else 1)

    def draw_legend(self, p: Painter) -> None:
        """What the outlines that it has just drawn mean, either side of the row of hints."""
        for place, ink in enumerate(ink for ink in _OUTLINES if ink in self._rings.values()):
            x, y = 1340 if place // 2 else 14, 854 + place % 2 * 29
            p.box((x, y - 12, 20, 24), NIGHT, 5, ink, 4)
            p.text(_(_OUTLINES[ink]), (x + 28, y), 22, ink, width=160, anchor="midleft")

    def _draw_drag(self, p: Painter, where: dict[int, Point], with_hand: bool) -> None:
        held = self.touching.held
        if not (held and p.finger):
            return
        x, y = places.side_places(held.of % 2, with_hand).dons
        dons = x + (held.place - 0.5) * _DON_PITCH, y
        start = dons if held.kind is SpotKind.DON else where.get(held.of)
        if start and start != p.finger:
            draw_arrow(p, start, p.finger, CYAN)

    def _draw_score(self, p: Painter, score: Score) -> None:
        for seat, top in ((1, AREA[1]), (0, AREA[1] + HALF + STRIP + 4)):
            half = Half(p, top, self.far_half_turned and seat == 1)
            draw_half(half, score, seat, self.match.setup.players[seat], self.touching)
        draw_strip(p, self.match, None, AREA[1] + HALF + 4, self.news, self.seconds_left)

    def draw(self, p: Painter) -> None:
        if isinstance(self.match.position, Score):
            self._draw_score(p, self.match.position)
            return
        with_hand = self.match.setup.open_hand
        view = self.match.view(0 if with_hand else None)
        sides = [places.side_places(seat, with_hand) for seat in (0, 1)]
        strip = sides[0].felt[1] - STRIP
        self.touching.catch(p, TABLE, (AREA[0], strip, AREA[2], STRIP))
        for seat, at in enumerate(sides):
            self._draw_side(p, view, seat, at)
        self._ring_cards(view)
        placed = places.lay(view, {*self.marks, *self.touching.cards})
        where = {seen.uid: at for seen, at, _height in placed}
        if arrow := self._arrow(view, where):  # its shaft passes under the cards and the news
            _draw_shaft(p, *arrow, mix(RED, NIGHT, 0.25))
        self._draw_cards(p, view, placed)
        if arrow:
            _draw_head(p, *arrow, RED)
        draw_strip(p, self.match, view, strip, "" if self.refusal else self.news, self.seconds_left)
        if self.refusal:
            draw_refusal(p, strip, self.refusal)
        self._draw_drag(p, where, with_hand)
