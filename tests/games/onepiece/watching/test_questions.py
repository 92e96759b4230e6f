"""What the watching referee asks, and when."""

from dataclasses import replace

import pytest

from pi_table.games.onepiece.watching.follower import PATIENCE
from pi_table.games.onepiece.watching.questions import LastBlow, WhichCard, WhichWay
from pi_table.games.onepiece.watching.transcript import Followed, Raised, Transcript
from tests.games.onepiece.watching.mats import LIBRARY, Mats, library_with
from tests.games.onepiece.watching.scene import BLUE, RED, Scene


def test_what_was_paid_settles_an_unsure_card_or_else_it_is_asked(m):
    m.next_turn(7).put(0, "?", ("010", 0.5), ("002", 0.4)).pay(0, 1).show()
    assert m.told == ["play 002"]
    m.put(0, "?", ("006", 0.5), ("007", 0.4)).pay(0, 3).show()
    assert m.follower.concern is None
    asked = m.concern()
    assert isinstance(asked, WhichCard)
    m.follower.name(m.card(0, "010").id, "PT01-002")
    assert m.concern().numbers == ("PT01-006", "PT01-007")
    m.rest(0, "001").show().follower.name(m.card(0, "006").id, "PT01-007")
    assert m.told == ["play 002", "play 007", "attack 001 015"] and m.concern() is None


def test_the_last_blow_is_asked_and_a_counter_answers_it(m):
    m.next_turn(2)
    for _hit in range(5):
        m.next_turn().rest(0, "001").show().lose_life(1).show().next_turn()
    m.next_turn().rest(0, "001").show()
    assert isinstance(m.concern(), LastBlow) and m.concern().ending.game.outcome.winner == 0
    assert m.game.outcome is None
    m.trash(1, "016").show()
    assert m.concern() is None


def test_a_life_count_that_stays_off_is_asked_once_and_never_believed_unasked(m):
    m.next_turn(2).change(1, life=4).show().next_turn(2)
    doubt = m.concern()
    assert (doubt.rule, doubt.seat) == ("", 1)
    m.next_turn(6)
    assert len(m.game.sides[1].areas["life"]) == 5
    m.follower.overlook(m.concern().difference)
    m.next_turn().rest(0, "001").show().lose_life(1).show().play(0, "002")
    assert len(m.game.sides[1].areas["life"]) == 4 and m.concern() is None


def test_don_paid_for_nothing_are_asked_about_before_the_next_turn_goes_on(m):
    m.next_turn(5).pay(0, 3).show().rest(0, "001").show().lose_life(1).show()
    assert m.follower.concern is None
    m.next_turn()
    assert (m.follower.concern.rule, m.follower.concern.difference.amount) == ("", 3)


def test_a_question_about_one_move_leaves_the_later_ones_unasked():
    text = "[On Play] You may add 1 card from the top of your Life cards to your hand: Draw 1 card."
    told, reports = Transcript([RED, BLUE], library_with(text)), []
    m = Scene(lambda board: reports.extend(told.see(board)))
    m.next_turn(5).change(0, life=None).put(0, "099").pay(0, 2).show()
    m.put(0, "005").pay(0, 2).show()
    m.board = replace(m.board, time=m.board.time + PATIENCE)
    m.next_turn()
    reports += told.finish()
    assert any(isinstance(one, Raised) and isinstance(one.concern, WhichWay) for one in reports)
    (play,) = (one for one in reports if isinstance(one, Followed) and one.card == "PT01-005")
    assert not play.asked


def test_an_attack_whose_don_cannot_be_counted_is_asked_about(m):
    m.next_turn(5).change(0, active_don=None).alter(0, "001", don=None, rested=True).show()
    asked = m.concern()
    assert isinstance(asked, WhichWay)
    assert len({way.game.sides[0].leader.don for way in asked.ways}) == len(asked.ways) > 2


def test_a_close_rival_is_asked_about_as_its_turn_ends_and_playing_on_answers(m):
    m.next_turn(5).change(0, active_don=2).alter(0, "001", don=2, rested=True).show()
    m.lose_life(1).show()
    assert m.follower.concern is None
    m.next_turn()
    assert {way.game.sides[0].leader.don for way in m.follower.concern.ways} == {2, 3}
    m.play(1, "016").play(1, "017")
    assert not isinstance(m.follower.concern, WhichWay)


def test_a_card_with_no_guess_is_asked_about_though_the_list_has_one_of_its_cost():
    follower = Transcript([RED, BLUE], LIBRARY, (["PT01-002", "PT01-009"], [])).follower
    m = Scene(follower.see).next_turn().put(0, "").pay(0, 1).show()
    follower.wait(m.board.time + PATIENCE)
    assert follower.concern.numbers == ("PT01-002",)


def test_a_question_that_was_ignored_gives_way_to_a_new_one(m):
    m.next_turn(4).put(1, "?", ("018", 0.5), ("021", 0.4)).pay(1, 3).show()
    assert isinstance(m.concern(), WhichCard)
    m.next_turn().change(0, active_don=None).alter(0, "001", don=None, rested=True).show()
    assert isinstance(m.concern(), WhichWay) and isinstance(m.concern(), WhichWay)


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_miscount_that_was_dismissed_is_not_asked_about_each_time_it_shows(m, is_answered):
    m.next_turn(5).change(0, life=4).show().play(0, "002").play(0, "002")
    doubt = m.concern()
    assert doubt.difference.amount == -1
    if is_answered:
        m.follower.overlook(doubt.difference)
    m.play(0, "002").change(0, life=5).show().change(0, life=4).show()
    m.play(0, "002").next_turn().play(1, "016")
    assert m.concern() is None


def test_don_that_paid_and_are_seen_under_a_card_are_asked_about_however_long_they_lie():
    m = Mats(library=library_with("[Activate: Main] DON!! −2: Draw 1 card."))
    m.next_turn(3).play(0, "099").next_turn(4).give(0, "099", 2).show()
    for _ in range(3):
        m.play(0, "002")
    m.next_turn()
    assert {way.game.sides[0].on_field()[1].don for way in m.follower.concern.ways} == {0, 2}


def test_a_last_blow_whose_don_are_seen_under_another_card_is_asked_about(m):
    m.next_turn().play(0, "002")
    for _ in range(5):
        m.next_turn(2).rest(0, "001").show().lose_life(1).show()
    m.next_turn(2).give(0, "001", 2).show().rest(0, "002").show()
    asked = m.concern()
    assert isinstance(asked, LastBlow) and asked.ending.game.outcome.winner == 0


def test_the_last_blow_is_asked_about_when_only_the_table_has_a_life_card_left(m):
    m.next_turn()
    for _ in range(4):
        m.next_turn(2).rest(0, "001").show().lose_life(1).show()
    m.next_turn().lose_life(1).show().play(1, "016").next_turn().play(0, "002")
    m.rest(0, "001").show()
    asked = m.concern()
    assert isinstance(asked, LastBlow) and asked.ending.game.outcome.winner == 0
