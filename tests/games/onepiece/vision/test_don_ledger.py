"""What the cost area's count says of the DON!! under each card."""

import numpy as np
import pytest

from pi_table.games.onepiece.vision.mat.don_ledger import DonLedger

ANY = np.ones(11)


@pytest.fixture
def ledger():
    ledger = DonLedger()
    ledger.note_cost_area(6, 0)
    ledger.note_given({1: 1, 2: 0})
    return ledger


def likeliest(ledger, id):
    odds = ledger.expected(id)
    return [count for count, one in enumerate(odds) if one == odds.max()]


def test_paying_moves_none_to_a_card(ledger):
    ledger.note_cost_area(2, 4)
    assert (likeliest(ledger, 1), ledger.unchanged(1)) == ([1], 1)


def test_those_that_left_the_cost_area_are_expected_until_a_card_has_them(ledger):
    for _look in range(2):
        ledger.note_cost_area(4, 0)
        assert (likeliest(ledger, 1), ledger.unchanged(1)) == ([1, 3], None)
        ledger.note_given({1: None, 2: 0})
    ledger.note_given({1: 1, 2: 2})
    assert (likeliest(ledger, 1), likeliest(ledger, 2)) == ([1], [2])


def test_one_that_was_missed_earlier_is_not_expected_under_the_next_card_to_get_some(ledger):
    ledger.note_cost_area(4, 0)
    ledger.note_given({1: 2, 2: 0})
    ledger.note_cost_area(1, 0)
    assert likeliest(ledger, 2) == [0, 3]


def test_a_refresh_may_take_them_back(ledger):
    ledger.note_cost_area(9, 0)
    assert likeliest(ledger, 1) == [0, 1]


def test_a_hidden_cost_area_says_nothing(ledger):
    ledger.note_cost_area(None, 0)
    assert len(set(ledger.expected(1))) == 1 and ledger.unchanged(1) is None


def test_those_that_no_card_was_seen_to_get_go_to_the_one_that_can_have_them(ledger):
    ledger.note_cost_area(3, 0)
    ledger.note_given({1: None, 2: 1})
    assert (ledger.give_strays(1, ANY), ledger.give_strays(1, ANY), ledger.unchanged(1)) == (
        3,
        None,
        3,
    )


def test_they_do_not_go_to_a_card_that_looks_to_have_another_number(ledger):
    ledger.note_cost_area(5, 0)
    ledger.note_given({1: 1, 2: None})
    assert ledger.give_strays(2, np.r_[0.7, 0.3, np.zeros(9)]) is None
    assert ledger.give_strays(2, np.r_[0.5, 0.5, np.zeros(9)]) == 1


def test_those_that_went_at_an_earlier_look_are_not_given_to_a_card_that_is_touched_later(ledger):
    ledger.note_cost_area(4, 0)
    ledger.note_given({1: 1, 2: 0})
    ledger.note_cost_area(3, 0)
    ledger.note_given({1: 1, 2: None})
    assert ledger.give_strays(2, ANY) == 1


def test_those_that_went_while_another_card_could_not_be_counted_may_be_under_that_one(ledger):
    ledger.note_cost_area(None, 0)
    ledger.note_given({1: None, 2: 0})
    ledger.note_cost_area(1, 0)
    assert likeliest(ledger, 2) == [0, 1, 2, 3, 4, 5]
    ledger.note_given({1: None, 2: None})
    assert ledger.give_strays(2, ANY) is None and ledger.unchanged(1) is None
