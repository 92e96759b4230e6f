"""Finding a side's piles, and following the top of its Life."""

from types import SimpleNamespace

import numpy as np
import pytest

from models.onepiece import faces
from pi_table.games.onepiece.vision.layout import CARD_MM, View, rectangle
from pi_table.games.onepiece.vision.mat.counting import Fan, Line
from pi_table.games.onepiece.vision.mat.field import Look, _may_be_dons
from pi_table.games.onepiece.vision.mat.heaps import HeapMapper
from pi_table.games.onepiece.vision.mat.life import LifePile, cards_in, taken_by_length
from pi_table.games.onepiece.vision.mat.pile_end import PileEnd
from pi_table.games.onepiece.vision.mat.plane import Plane
from pi_table.games.onepiece.vision.mat.side import Area, Side
from pi_table.games.onepiece.vision.mat.survey import Shape


def back(x, y, sideways=False, chance=0.9):
    return Shape(rectangle(np.array([x, y]), CARD_MM, 90 * sideways), sideways, chance, ())


def test_tiles_of_the_cloth_and_a_hand_that_was_put_down_are_no_piles():
    side, hand = Side(np.zeros(2), 0), back(130, 0)
    tiles = [back(x, y, x < 0) for x in (-360, 340) for y in (-100, -10, 80)]
    side.find_piles([*tiles, hand, back(-265, -70, True), back(235, 5), back(-268, 110)])
    assert {area: round(at[0]) for area, at in side.piles.items()} == {
        Area.LIFE: -265,
        Area.DECK: 235,
        Area.DON_DECK: -268,
    }


@pytest.mark.parametrize(("chance", "is_the_deck"), [(0.62, False), (0.92, True)])
def test_a_faint_shape_beside_the_leader_is_the_stages_box_and_no_deck(chance, is_the_deck):
    side = Side(np.zeros(2), 0)
    side.find_piles([back(-225, -65, True), back(-223, 110), back(105, 0, chance=chance)])
    assert (Area.DECK in side.piles) == is_the_deck


def test_the_trash_is_found_though_the_deck_was_not():
    side = Side(np.zeros(2), 0)
    side.find_piles([back(-265, -70, True), back(-268, 110)])
    areas = [side.area(np.array([x, 115]), is_wide=False) for x in (140, 235)]
    assert areas == [Area.COST, Area.TRASH]


@pytest.mark.parametrize(
    ("away", "edges", "chance", "may_be"),
    [(64, 3, 0.6, True), (64, 4, 0.6, False), (64, 3, 0.95, False), (90, 3, 0.6, False)],
)
def test_only_a_weak_outline_that_ends_at_a_card_may_be_its_don(away, edges, chance, may_be):
    shape = Shape(back(0, away, True).corners, True, chance, (None,) * edges)
    assert _may_be_dons(shape, [back(0, 0, True)]) == may_be


def look_at_a_pile(cards, seed, art=None, jolt=0):
    """A pixel is a millimetre. The lowest card is at 100, and each lies 16 further right."""
    rng = np.random.default_rng(seed)
    table = faces.art(rng, (400, 300), 300)
    art = faces.art(rng, (63, 88), 40) if art is None else art
    for n in range(cards):
        table[100:188, 100 + 16 * n :][:, :63] = art
    table = np.roll(table, jolt, 1)
    plane = Plane([rectangle(np.array([200, 150]), CARD_MM, 0)], table)
    return Look(View(table), plane, table, None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("taken", range(3))
def test_art_on_the_backs_shows_how_far_a_pile_has_receded_on_a_mat_with_art(seed, taken):
    whole = look_at_a_pile(5, seed)
    top, bottom = whole.plane.on_table(np.array([(227, 144), (100, 144)]))
    ends = (
        PileEnd(whole, Line(top, np.array([-1, 0]))),
        PileEnd(whole, Line(bottom, np.array([1, 0]))),
    )
    later = look_at_a_pile(5 - taken, seed)
    assert [end.receded(later) for end in ends] == pytest.approx([16 * taken, 0], abs=1)


def top_end(look):
    return PileEnd(look, Line(look.plane.on_table(np.array([(227, 144)]))[0], np.array([-1, 0])))


def test_art_that_differs_from_its_ground_in_colour_alone_is_followed():
    art = np.full((88, 63, 3), (140, 75, 100), np.uint8)
    art[20:70, 25:38] = art[40:50, 10:53] = 20, 70, 155
    end = top_end(look_at_a_pile(5, 0, art))
    assert end._by_art(look_at_a_pile(4, 0, art)) == pytest.approx(16, abs=1)


@pytest.mark.parametrize(("left", "is_whole"), [(5, True), (4, False)])
def test_art_tells_a_jolt_from_a_card_that_was_taken_in_one(left, is_whole):
    end, jolted = top_end(look_at_a_pile(5, 0)), look_at_a_pile(left, 0, jolt=-14)
    assert bool(end.slid_by(jolted, np.array([-14, 0]))) == is_whole


@pytest.mark.parametrize(
    ("count", "longer", "was_by_change", "taken"),
    [
        pytest.param(4, -16, False, 1, id="shorter by a card, though counted as before"),
        pytest.param(3, -16, False, None, id="the count agrees"),
        pytest.param(4, -3, False, None, id="only nudged"),
        pytest.param(4, -45, False, None, id="squared up"),
        pytest.param(5, 1, True, 0, id="as long as when it was counted down"),
        pytest.param(3, -16, True, None, id="shorter than when it was counted down"),
    ],
)
def test_a_change_of_length_can_overrule_a_count_of_four_life(count, longer, was_by_change, taken):
    assert taken_by_length(4, count, longer, was_by_change) == taken


@pytest.mark.parametrize(
    ("receded", "one_card", "step", "cards"),
    [
        pytest.param(22, 0, 11, 1, id="a first loss, from a pile that was measured too short"),
        pytest.param(40, 0, 19, 2, id="a first loss that is too long for one card"),
        pytest.param(23, 22, 11, 1, id="as long as the loss before"),
        pytest.param(25, 12, 12, 2, id="twice as long as the loss before"),
        pytest.param(18, 11, 0, 1, id="an uneven step, and no other measure"),
        pytest.param(17, 11, 15, 1, id="the loss before was measured too short"),
    ],
)
def test_a_piles_earlier_loss_says_how_many_cards_have_gone(receded, one_card, step, cards):
    assert cards_in(receded, one_card, step) == cards


@pytest.mark.parametrize(
    ("changed", "reach", "taken"),
    [
        pytest.param(0.06, 64, 1, id="a small share of a long pile has changed"),
        pytest.param(0.01, 48, 1, id="hardly any has, but it is shorter"),
        pytest.param(0.01, 63, 0, id="hardly any has, and it is as long"),
    ],
)
def test_an_end_that_has_receded_needs_one_more_sign(changed, reach, taken):
    whole = look_at_a_pile(5, 0)
    mapper = HeapMapper(None, rectangle(np.zeros(2), CARD_MM * 2, 0), whole.plane.in_view)
    heaps = SimpleNamespace(heaps=lambda area: [area])
    counter = SimpleNamespace(fan=lambda *_: Fan(None, reach, None))
    pile = LifePile(Side(np.zeros(2), 0), mapper, counter, dealt=5)
    pile._ends, pile._reach = [top_end(whole)], 64
    assert pile._taken(look_at_a_pile(4, 0), heaps, changed) == taken


@pytest.mark.parametrize(("left", "is_as_it_was"), [(5, True), (4, False)])
def test_art_tells_whether_a_pile_is_as_it_was_when_an_arm_has_left_it(left, is_as_it_was):
    pile = LifePile(Side(np.zeros(2), 0), None, None, dealt=5)
    pile._ends = [top_end(look_at_a_pile(5, 0))]
    assert pile._is_as_it_was(look_at_a_pile(left, 0), None, changed=0.3) == is_as_it_was
