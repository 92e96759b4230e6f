"""Which broken rules the watching referee calls, and what it does not call."""

import pytest

from pi_table.games.onepiece.watching.board import Guess, MatCard, Place
from pi_table.games.onepiece.watching.calls import Call
from tests.games.onepiece.watching.mats import Mats, library_with


def _five_characters(m):
    m.next_turn(7)
    for digits in ("002", "002", "002", "002", "005"):
        m.play(0, digits)
    return m


FOULS = {
    "R26": lambda m: m.next_turn(2).rest(1, "015"),
    "R29": lambda m: m.next_turn(3).play(0, "005").rest(0, "005"),
    "R28": lambda m: m.next_turn(3).put(0, "009").pay(0, 3),
    "R4": lambda m: m.next_turn(3).put(0, "019").pay(0, 2),
    "R32": lambda m: m.next_turn(3).trash(0, "013").pay(0, 1),
    "R30": lambda m: _five_characters(m).next_turn(2).put(0, "006").pay(0, 3),
    "R41": lambda m: m.next_turn(2).play(1, "019").next_turn().rest(0, "001").show().rest(1, "019"),
    "R42": lambda m: m.next_turn(3).rest(0, "001").show().trash(1, "020"),
    "R39": lambda m: (
        m.next_turn(2).play(1, "019").next_turn().rest(0, "001").show().remove(1, "019")
    ).trash(1, "019"),
    "R44": lambda m: m.next_turn(3).rest(0, "001").show().put(0, "005").pay(0, 2),
}


@pytest.mark.parametrize("rule", FOULS)
def test_a_foul_is_called_with_its_rule_once_the_table_is_still(m, rule):
    FOULS[rule](m).show()
    assert m.follower.concern is None
    assert m.concern().rule == rule


def test_a_missed_effect_is_called_with_its_card():
    m = Mats(library=library_with("[On Play] Trash 1 card from your hand."))
    m.next_turn(3).put(0, "099").pay(0, 2).show().rest(0, "001").show()
    assert (m.concern().rule, m.concern().cause) == ("R65", "PT01-099")
    m.trash(0, "013").show()
    assert m.concern() is None and not m.follower.likeliest.unexplained


def test_players_who_play_on_past_a_call_are_followed_and_it_is_logged(m):
    m.next_turn(3).play(0, "005").give(0, "005", 1).rest(0, "005").show()
    assert m.concern().rule == "R29"
    m.lose_life(1).show().rest(0, "001").show().lose_life(1).show().next_turn().play(1, "019").play(
        1, "016"
    )
    assert m.concern() is None and m.told == ["play 019", "play 016"]
    assert [e.detail for one in m.follower.line for e in one.events if e.kind == "override"] == [
        "R29"
    ]


def test_a_stray_card_on_the_trash_is_called_once_if_the_players_go_on(m):
    m.next_turn(3).trash(0, "013").show()
    assert m.concern().rule == "R32"
    m.play(0, "002").play(0, "005").rest(0, "001").show().lose_life(1).show().next_turn()
    m.rest(1, "015").show()
    assert m.concern() is None and m.told == ["attack 015 001"]


def test_don_are_called_as_too_many(m):
    m.next_turn(5).change(0, active_don=7).show().play(0, "002").play(0, "002")
    assert m.concern().rule == "R24"


@pytest.mark.parametrize("under_the_leader", [3, 1])
def test_too_many_don_are_only_a_doubt_while_some_lie_under_a_card(m, under_the_leader):
    m.next_turn(5).give(0, "001", 3).show()
    m.follower.choose(m.follower.likeliest)
    m.alter(0, "001", don=under_the_leader).change(0, active_don=4).show()
    m.play(0, "002").play(0, "002")
    assert m.concern().rule == ""


def test_a_block_that_the_next_refresh_has_hidden_is_no_life_card_owed():
    m = Mats(library=library_with("[Blocker]", like="PT01-022"))
    m.next_turn(4).put(1, "099").pay(1, 4).show().next_turn().rest(0, "001").show()
    m.next_turn().play(1, "019")
    assert not isinstance(m.concern(), Call)
    assert [one.card for one in m.follower.line if one.move.kind == "block"] == ["PT01-099"]


@pytest.mark.parametrize(("given", "rule"), [(0, "R28"), (1, "")])
def test_a_card_is_not_called_unpaid_once_don_have_been_given(m, given, rule):
    m.next_turn(7).put(0, "009").show().give(0, "001", given).rest(0, "001").show()
    m.lose_life(1).show()
    assert m.concern().rule == rule


def test_a_copy_of_a_character_on_the_trash_is_a_counter_while_that_one_stays(m):
    m.next_turn(3).play(0, "006").next_turn(2).rest(0, "006").show().lose_life(1).show()
    m.next_turn().rest(1, "015").show().trash(0, "006").show()
    assert m.concern().rule == "R42"


def test_an_effect_whose_cost_does_not_show_does_not_excuse_too_little_don():
    text = "[Activate: Main] You may trash 1 card from your hand: Set up to 2 of your DON!! cards as active."
    m = Mats(library=library_with(text))
    m.next_turn(3).play(0, "099").put(0, "004").pay(0, 1).show()
    assert m.concern().rule == "R28"


def test_an_unsure_trigger_that_lies_on_the_trash_is_not_called_as_missing_there(m):
    m.next_turn(2).play(1, "016").next_turn(2).rest(1, "015").show().lose_life(0).show()
    guesses = Guess("PT01-012", 0.6), Guess("PT01-013", 0.2)
    m.change(0, trash=MatCard(99, Place.TRASH, guesses)).show()
    m.remove(1, "016").trash(1, "016").show().next_turn().play(0, "002").play(0, "002")
    assert m.concern() is None
