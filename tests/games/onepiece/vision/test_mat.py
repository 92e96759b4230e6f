"""Reading boards from rendered mats."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.onepiece import faces
from models.onepiece.board_marks import parts
from models.onepiece.film import FULL_VIEW
from pi_table.games.onepiece.vision.layout import CARD_MM, PLAN_SCALE, View, rectangle
from pi_table.games.onepiece.vision.mat import naming
from pi_table.games.onepiece.vision.mat.changes import Changes
from pi_table.games.onepiece.vision.mat.counting import Line
from pi_table.games.onepiece.vision.mat.field import Look
from pi_table.games.onepiece.vision.mat.pile_end import PileEnd
from pi_table.games.onepiece.vision.mat.plane import Plane
from pi_table.games.onepiece.watching.board import Board, Mat
from tests.games.onepiece.mats import (
    BLUE,
    PLAYERS,
    RED,
    board,
    card,
    film,
    index,
    mat,
    reader,
    trashed,
)

PIP, SAFFRON, GUARD, KETTLE, FINN, BROADSIDE = (f"PT01-{n:03}" for n in (2, 3, 4, 14, 16, 12))
BUSY = board(
    mat(
        card(1, RED, rested=True, don=1),
        card(3, PIP),
        card(4, SAFFRON, rested=True, don=2),
        card(5, KETTLE),
        trash=trashed(6, BROADSIDE),
        don=(2, 3),
        life=4,
    ),
    mat(card(2, BLUE), card(7, FINN, rested=True), don=(0, 6), life=2),
)
SEED, CHECKED_MAT = 1, 18_000_016


def said(seen):
    return [parts(one, Mat()) for one in seen.mats]


def lying(one):
    return sorted((c.number, c.place, c.rested) for c in one.cards), one.trash and one.trash.number


def counts(one):
    return [one.active_don, one.rested_don, one.life, *(c.don for c in one.cards)]


def ids(seen):
    return {c.id: c.number for c in seen.cards().values()}


class Table:
    def __init__(self, seed=SEED, players=PLAYERS, without=(), **options):
        self.film, self.reader = film(seed, **options), reader(players, without)

    def read(self, laid, hand_at=None):
        return self.reader.read(self.film.photo(laid, hand_at))


@pytest.fixture
def table():
    table = Table()
    assert said(table.read(board())) == said(board())
    return table


def test_every_part_of_a_board_is_read(table):
    assert said(table.read(BUSY)) == said(BUSY)


@pytest.mark.parametrize("options", [{"turn": 90}, {"turn": 186, "size": FULL_VIEW}])
def test_the_camera_may_hang_any_way_and_start_in_the_middle_of_a_game(options):
    seen = Table(**options).read(BUSY)
    assert list(map(lying, seen.mats)) == list(map(lying, BUSY.mats))


def test_one_mat_is_enough_even_if_its_leader_is_rested():
    seen = Table(players=(PLAYERS[0], None)).read(Board((BUSY.mats[0], Mat())))
    assert (lying(seen.mats[0]), seen.mats[1]) == (lying(BUSY.mats[0]), Mat())


def test_tiles_of_a_checked_mat_are_no_rested_don_before_play():
    assert said(Table(CHECKED_MAT).read(board())) == said(board())


def test_cards_keep_their_ids_and_are_not_named_again(table, monkeypatch):
    before = table.read(board(mat(card(1, RED), card(3, PIP), card(4, SAFFRON))))
    monkeypatch.delattr(naming, "fit")
    table.film.jolt()
    after = table.read(board(mat(card(1, RED, True), card(3, PIP, True), card(4, SAFFRON))))
    assert ids(after) == ids(before)
    assert {c.number for c in after.mats[0].cards if c.rested} == {RED, PIP}


def test_a_second_copy_is_a_new_card_on_the_field_and_on_the_trash(table):
    one = mat(card(1, RED), card(3, PIP), trash=trashed(4, GUARD))
    two = mat(card(1, RED), card(3, PIP, True), card(5, PIP), trash=trashed(6, GUARD))
    before, after = (table.read(board(red)) for red in (one, two))
    new = [(c.number, c.rested) for id, c in after.cards().items() if id not in ids(before)]
    assert new == [(PIP, False), (GUARD, False)]


def test_a_hand_removes_nothing_and_what_it_took_goes_when_it_has_left(table):
    before = table.read(BUSY)
    for x in (-200, 0, 200):
        seen = table.read(BUSY, np.array([x, -20]))
        assert ids(seen) == ids(before)
        for now, was in zip(seen.mats, before.mats, strict=True):
            assert lying(now) == lying(was)
            assert all(a in (b, None) for a, b in zip(counts(now), counts(was), strict=True))
    taken = board(mat(card(1, RED)), BUSY.mats[1])
    assert lying(table.read(taken).mats[0]) == lying(taken.mats[0])


def test_where_something_has_left_the_pictures_edge_there_is_no_arm():
    covered, changes = np.full((480, 480, 3), 200, np.uint8), Changes(np.ones((480, 480), np.uint8))
    bare = covered.copy()
    bare[:120, 200:290] = 40  # printed on the mat
    heap = np.array([(200, 0), (290, 0), (290, 120), (200, 120)]) / PLAN_SCALE
    for plan, cards in ((bare, []), (covered, [heap]), (bare, [])):
        changes.look(plan, cards)
        assert not changes.arms.any()
    bare[:120, 50:140] = 90, 110, 160
    changes.look(bare, [])
    assert changes.arms[60, 95]


def test_a_covered_lens_gives_no_board_and_loses_no_card(table):
    before = table.read(BUSY)
    assert table.reader.read(np.zeros((1080, 1920, 3), np.uint8)) is None
    assert ids(table.read(BUSY)) == ids(before)


def test_a_card_with_no_reference_is_followed_unnamed_until_it_has_one():
    table = Table(without=[PIP])
    table.read(board())
    played = mat(card(1, RED), card(3, PIP))
    _leader, stranger = table.read(board(played)).mats[0].cards
    (portrait,) = table.reader.portraits().values()
    assert not stranger.number and cv2.imdecode(np.frombuffer(portrait, np.uint8), 1).any()
    turned = board(replace(played, cards=(card(1, RED), card(3, PIP, rested=True))))
    assert table.read(turned).mats[0].cards[1] == replace(stranger, rested=True)
    table.reader.learn(index())
    assert ids(table.read(turned))[stranger.id] == PIP


def test_a_leader_with_no_reference_is_the_other_face_and_is_pictured_once():
    table = Table(without=[RED])
    seen = table.read(board())
    assert said(seen) == said(board())
    assert [list(table.reader.portraits()) for _ in range(2)] == [[seen.mats[0].cards[0].id], []]


@pytest.mark.parametrize("shape", [(1, 1), (9, 400), (720, 1280)])
def test_a_picture_with_no_leaders_gives_no_board(shape):
    assert reader().read(np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)) is None


def test_a_card_that_came_while_a_leader_was_out_of_sight_is_read_afterwards(table):
    leader = table.reader._look.plane.in_frame(table.reader._fields[1].cards[0].corners)
    played = board(mat(card(1, RED), card(3, PIP)))
    skin = leader.mean(0) + np.array([(-190, 0), (-30, -130), (170, 20), (30, 150)])
    covered = cv2.fillConvexPoly(table.film.photo(played), skin.astype(np.int32), (90, 110, 160))
    assert table.reader.read(covered) is None
    assert list(map(lying, table.read(played).mats)) == list(map(lying, played.mats))


@pytest.mark.parametrize(("mat_grey", "sleeve_grey"), [(60, 200), (180, 200)])
def test_a_strip_of_mat_shows_that_a_plain_pile_has_lost_a_card(mat_grey, sleeve_grey):
    def look(pile_from, light=1.0, hand=False):
        picture = np.full((600, 600, 3), mat_grey, np.uint8)
        picture[256:344, pile_from:400] = sleeve_grey
        if hand:
            picture[:330, 240:300] = 90, 110, 160
        view = View((picture * light).astype(np.uint8))
        return Look(view, plane, None, None)

    leader = rectangle(np.array([300, 300]), CARD_MM, 0).astype(np.float32)
    plane = Plane([leader], np.empty((600, 600, 3)))
    end = PileEnd(look(270), Line(plane.on_table(np.array([(270, 300)]))[0], np.array([1, 0])))
    assert end.receded(look(287, light=0.8)) == pytest.approx(17, abs=2)
    assert end.receded(look(270, light=0.8)) == end.receded(look(270, hand=True)) == 0


def test_a_change_beside_an_arm_is_still_one_when_the_arm_has_left():
    changes, bare = Changes(np.ones((480, 480), np.uint8)), np.full((480, 480, 3), 200, np.uint8)
    laid = bare.copy()
    laid[150:216, 150:198] = 40
    reached = laid.copy()
    reached[:160, 100:160] = 90, 110, 160
    corners = np.array([(150, 150), (198, 150), (198, 216), (150, 216)]) / PLAN_SCALE
    for plan, cards in ((bare, []), (reached, [corners]), (laid, [corners])):
        changes.look(plan, cards)
    assert changes.renewed(corners) and not changes.hides(corners)
    changes.look(laid, [corners])
    assert not changes.changed(corners)


@pytest.mark.parametrize(("length", "is_arm"), [(80, False), (300, True)])
def test_what_lies_unmoved_at_the_edge_is_the_mat_if_it_is_no_longer_than_a_card(length, is_arm):
    changes, plan = Changes(np.ones((480, 480), np.uint8)), np.full((480, 480, 3), 200, np.uint8)
    changes.look(plan, [])
    plan[: round(length * PLAN_SCALE), 200 : 200 + round(70 * PLAN_SCALE)] = 90, 110, 160
    arms = []
    for _look in range(4):
        changes.look(plan, [])
        arms.append(changes.arms.any())
    assert arms == [True, True, is_arm, is_arm]


def test_a_box_on_the_mat_is_as_at_first_when_the_card_on_it_has_left():
    changes, bare = Changes(np.ones((480, 480), np.uint8)), np.full((480, 480, 3), 200, np.uint8)
    bare[150:216, 150:198] = 150
    laid = bare.copy()
    laid[150:216, 150:198] = 40
    corners = np.array([(150, 150), (198, 150), (198, 216), (150, 216)]) / PLAN_SCALE
    as_at_first = []
    for plan in (bare, laid, bare):
        changes.look(plan, [corners])
        as_at_first.append(changes.is_as_at_first(corners))
    assert as_at_first == [False, False, True]


def test_the_mats_own_art_is_as_at_first_after_a_jolt_and_a_card_on_it_is_not():
    rng, changes = np.random.default_rng(0), Changes(np.ones((480, 480), np.uint8))
    bare = faces.art(rng, (480, 480), 600)
    jolted = np.roll(bare, (8, -10), (0, 1))
    laid = jolted.copy()
    laid[150:216, 150:198] = faces.art(rng, (48, 66), 30)
    corners = np.array([(150, 150), (198, 150), (198, 216), (150, 216)]) / PLAN_SCALE
    as_at_first = []
    for plan in (bare, jolted, laid):
        changes.look(plan, [corners])
        as_at_first.append(changes.is_as_at_first(corners))
    assert as_at_first == [False, True, False]


def test_a_card_that_looks_more_like_its_copy_than_like_itself_is_not_doubled(table):
    before = table.read(board(mat(card(1, RED), card(3, PIP), card(4, PIP))))
    in_glare = table.reader._fields[0].cards[1]
    in_glare.gist = np.zeros_like(in_glare.gist)
    after = table.read(board(mat(card(1, RED), card(3, PIP, True), card(4, PIP, True))))
    assert ids(after) == ids(before)


def test_a_second_copy_on_the_trash_is_new_in_a_jolt_too_and_a_jolt_alone_brings_none(table):
    laid = board(replace(BUSY.mats[0], trash=trashed(6, GUARD)))
    frame, first = table.film.photo(laid), table.read(laid).mats[0].trash.id
    jolted = np.roll(frame, 9, axis=1)
    assert table.reader.read(jolted).mats[0].trash.id == first
    trash = table.reader._look.plane.in_frame(table.reader._fields[0].cards[-1].corners)
    left, top, width, height = cv2.boundingRect(trash.astype(np.int32))
    covered, copy = np.roll(frame, 18, axis=1), jolted[top : top + height, left : left + width]
    covered[top - 12 : top - 12 + height, left + 9 : left + 9 + width] = copy
    seen = table.reader.read(covered).mats[0].trash
    assert seen.number == GUARD and seen.id != first
