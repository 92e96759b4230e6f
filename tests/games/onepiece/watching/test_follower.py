"""The moves that boards of the practice cards are taken for."""

import doctest
from dataclasses import replace
from random import Random

import pytest

from models.onepiece.simulator.__main__ import try_game
from models.onepiece.simulator.marking import Marks
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS
from pi_table.games.onepiece.watching import board, transcript
from pi_table.games.onepiece.watching.board import Board, Guess, Mat, MatCard, Place
from pi_table.games.onepiece.watching.transcript import Transcript
from tests.games.onepiece.watching.mats import LIBRARY, Mats, library_with
from tests.games.onepiece.watching.scene import BLUE, RED


@pytest.mark.parametrize("module", [board, transcript])
def test_the_examples_run(module):
    assert doctest.testmod(module).failed == 0


def test_the_first_don_says_who_goes_first(m):
    m.change(1, active_don=1).show()
    assert (m.game.turn, m.game.first) == (1, 1)


def test_a_card_can_be_paid_for_before_or_after_it_is_put_down(m):
    m.next_turn(5).pay(0, 2).show()
    assert m.told == [] and m.concern() is None
    m.put(0, "005").show().put(0, "006").show()
    assert m.told == ["play 005", "play 006"] and m.concern() is None
    m.pay(0, 3).show()
    assert m.told == ["play 005", "play 006"] and not m.follower.likeliest.unexplained


def test_don_that_a_refresh_has_yet_to_take_back_are_not_given_anew(m):
    m.next_turn(5).play(0, "005").give(0, "001", 3).rest(0, "001").show().lose_life(1).show()
    m.next_turn().rest(0, "001", False).show()
    m.next_turn()
    assert (m.game.turn, m.told, m.follower.likeliest.unexplained) == (7, [], [])


def test_moves_that_were_run_together_come_apart(m):
    m.next_turn(5).put(0, "008").pay(0, 4).give(0, "008", 1).rest(0, "008").trash(1, "017").show()
    assert m.told == ["play 008", "give 008", "attack 008 015", "counter 017 015"]


def test_a_rested_card_attacks_or_blocks_by_whose_turn_it_is(m):
    m.next_turn(3).play(0, "004").next_turn().rest(1, "015").show().rest(0, "004").show()
    assert m.told == ["attack 015 001", "block 004"]


def test_a_counter_under_another_is_known_by_the_life_that_stays(m):
    m.next_turn(5).give(0, "001", 2).rest(0, "001").show().trash(1, "017").show()
    assert m.told[2:] == ["counter 017 015"]
    m.play(0, "005")
    assert m.told[2:] == ["counter  015", "counter 017 015", "play 005"]
    assert m.concern() is None


def test_an_effects_choice_is_known_by_what_leaves(m):
    m.next_turn(4).play(1, "016").play(1, "019").next_turn().trash(0, "012").pay(0, 2).show()
    assert m.game.prompt.kind == "pick"
    m.remove(1, "019").trash(1, "019").show()
    assert [piece.card.number for piece in m.game.sides[1].areas["character"]] == ["PT01-016"]


def test_a_search_needs_no_question(m):
    m.next_turn(3).play(0, "003").play(0, "002")
    assert m.told == ["play 003", "play 002"] and m.concern() is None
    assert len(m.game.sides[0].areas["hand"]) == 5 + 1 - 2 + 1


def test_a_card_that_is_missed_or_found_anew_changes_nothing(m):
    m.next_turn(3).play(0, "005")
    card = m.card(0, "005")
    m.remove(0, "005").show()
    m.change(0, cards=(*m.board.mats[0].cards, replace(card, id=99))).show().rest(0, "001").show()
    assert m.told == ["play 005", "attack 001 015"] and m.concern() is None


def test_a_game_is_followed_with_no_don_to_be_seen():
    def blind(board):
        mats = (
            replace(
                mat,
                cards=tuple(replace(card, don=None) for card in mat.cards),
                active_don=None,
                rested_don=None,
            )
            for mat in board.mats
        )
        return replace(board, mats=tuple(mats))

    m = Mats(blind)
    m.next_turn().play(0, "002").next_turn().play(1, "019").next_turn()
    m.give(0, "002", 2).rest(0, "002").show().lose_life(1).show()
    assert (m.game.turn, m.told) == (3, ["give 002", "attack 002 015"])


def test_any_boards_at_all_leave_a_position_and_no_crash():
    luck, numbers = Random(0), [*LIBRARY, "XX01-001"]

    def card(id, place):
        guesses = (
            Guess(n, 1 / 2**at) for at, n in enumerate(luck.sample(numbers, luck.randrange(3)))
        )
        return MatCard(id, place, tuple(guesses), luck.random() < 0.3, luck.choice([None, 0, 0, 2]))

    def mat(seat):
        cards = [
            card(seat * 20 + id, Place.CHARACTER)
            for id in luck.sample(range(3, 11), luck.randrange(8))
        ]
        counts = (luck.choice([None, *range(12)]) for _count in range(3))
        leaders = [card(seat * 20 + 1, Place.LEADER)][: luck.randrange(8)]
        return Mat(
            (*leaders, *cards), card(seat * 20 + luck.randrange(12, 16), Place.TRASH), *counts
        )

    told = Transcript([RED, BLUE], LIBRARY)
    for time in range(0, 40, 5):
        told.see(Board((mat(0), mat(1)), time))
    told.finish()
    assert told.follower.likeliest.game.prompt


@pytest.mark.parametrize(
    ("seed", "trial"), [(1, "true boards, mistakes planted"), (2, "true boards")]
)
def test_whole_simulated_games_are_followed(seed, trial):
    marks = Marks()
    try_game(LIBRARY, seed, [legal_deck(name, LIBRARY) for name in PRACTICE_DECKS], trial, marks)
    assert marks.faults == [] and marks.followed > 20 and marks.questions[0] <= 3


def test_an_event_that_lands_unseen_on_its_own_copy_is_known_by_what_it_does(m):
    m.next_turn(4).play(1, "016").play(1, "019").next_turn().trash(0, "012").pay(0, 2).show()
    m.remove(1, "019").trash(1, "019").show().pay(0, 2).show()
    m.remove(1, "016").trash(1, "016").show()
    assert m.told == ["play 012", "play 012"] and not m.follower.likeliest.unexplained


def test_a_turn_begins_when_the_don_are_refreshed_and_the_cards_not_yet(m):
    m.next_turn(2).play(1, "016").next_turn(2).play(1, "017").next_turn(2)
    for digits in ("015", "016", "017"):
        m.give(1, digits, 2).rest(1, digits).show().lose_life(0).show()
    m.next_turn()
    still_rested = (replace(card, don=0) for card in m.board.mats[1].cards)
    m.change(1, cards=tuple(still_rested), active_don=8).show()
    assert (m.game.turn, m.told) == (8, [])


def test_two_more_don_for_the_other_side_end_the_turn_even_with_a_life_card_owed(m):
    m.next_turn(3).rest(0, "001").show().next_turn()
    assert (m.game.turn, m.concern().rule) == (4, "R44")


def test_the_move_that_explains_most_is_found_among_many_that_explain_a_little(m):
    m.next_turn(5).play(0, "002").play(0, "004").play(0, "005").next_turn()
    m.play(1, "016").play(1, "017").play(1, "019").next_turn()
    m.rest(0, "001").show().lose_life(1).show().play(0, "007").play(0, "006").next_turn()
    m.rest(1, "015").show().lose_life(0).show()
    m.trash(0, "012").remove(1, "019").trash(1, "019")
    m.rest(0, "001", False).change(0, active_don=9, rested_don=0)
    m.give(0, "005", 2).rest(0, "005").show()
    found = [one.move.kind for one in m.follower.line if one.time == m.board.time]
    assert found == ["trigger", "pick", "end", "give", "attack"]


def test_a_card_that_was_never_set_active_does_not_block():
    m = Mats(
        library=library_with(
            "[Blocker]\n[End of Your Turn] Set this Character as active.", like="PT01-020"
        )
    )
    m.next_turn(4).put(1, "099").pay(1, 4).show()
    m.next_turn().play(0, "009").next_turn().rest(1, "099").show()
    m.lose_life(0).show().next_turn().rest(0, "001").show()
    assert m.told == ["attack 001 015"] and m.concern().rule == "R65"


def test_a_counter_event_gave_its_power_to_a_card_though_life_cannot_be_seen(m):
    m.next_turn(3).play(0, "002").next_turn().change(0, life=None).rest(1, "015").show()
    m.trash(0, "013").pay(0, 1).show().play(1, "019")
    assert m.concern() is None and len(m.game.sides[0].areas["life"]) == 5


def test_a_life_card_that_the_camera_has_long_missed_is_not_put_down_to_the_next_attack(m):
    m.next_turn(4).change(1, life=4).show().play(1, "016").next_turn().play(0, "002")
    m.give(0, "001", 1).rest(0, "001").show()
    assert m.game.prompt.kind != "trigger" and m.concern().rule == ""
    m.trash(1, "016").show().play(0, "005").next_turn()
    assert len(m.game.sides[1].areas["life"]) == 5
    m.next_turn().rest(0, "001").show().lose_life(1).show().play(0, "002")
    assert len(m.game.sides[1].areas["life"]) == 4


def test_a_don_that_leaves_the_cost_area_with_an_attack_lies_hidden_under_the_attacker(m):
    m.next_turn(3).change(0, active_don=2).rest(0, "001").show()
    assert m.told == ["give 001", "attack 001 015"]


def test_don_that_an_effect_may_add_are_taken_though_one_lies_hidden():
    m = Mats(
        library=library_with(
            "[On Play] Add up to 1 DON!! card from your DON!! deck and set it as active."
        )
    )
    m.next_turn(5).put(0, "099").pay(0, 2).show()
    m.give(0, "001", 3).rest(0, "001").show()
    assert m.game.sides[0].leader.don == 4


def test_active_don_that_cannot_be_counted_still_show_a_refresh(m):
    m.next_turn().play(0, "002").change(1, active_don=None).show()
    m.change(0, active_don=None, rested_don=0).put(1, "019").change(1, active_don=0, rested_don=2)
    assert m.show().game.turn == 3


def test_a_game_begins_though_the_camera_finds_no_life(m):
    m.change(0, life=0).show().show().change(1, life=4).show().change(1, life=5).show()
    assert m.concern() is None
    m.next_turn().play(0, "002")
    assert m.told == ["play 002"]
