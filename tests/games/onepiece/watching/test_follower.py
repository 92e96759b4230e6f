"""Moves, questions and calls from boards of the practice cards."""

import doctest
from dataclasses import replace
from random import Random

import pytest

from models.onepiece.simulator.__main__ import try_game
from models.onepiece.simulator.marking import Marks
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library
from pi_table.games.onepiece.watching import board, transcript
from pi_table.games.onepiece.watching.board import Board, Guess, Mat, MatCard, Place
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.watching.follower import PATIENCE
from pi_table.games.onepiece.watching.questions import LastBlow, WhichCard, WhichWay
from pi_table.games.onepiece.watching.transcript import Followed, Raised, Transcript, is_told
from tests.games.onepiece.watching.scene import BLUE, RED, Scene

LIBRARY = Library()


class Mats(Scene):
    def __init__(self, seen=lambda board: board, library=LIBRARY):
        self.follower = Transcript([RED, BLUE], library).follower
        super().__init__(lambda board: self.follower.see(seen(board)))

    @property
    def told(self):
        """The moves of the latest turn."""
        line = [one for one in self.follower.line if is_told(one)]
        moves = (one for one in line if one.turn == self.game.turn)
        return [f"{one.move.kind} {one.card[-3:]} {one.target[-3:]}".strip() for one in moves]

    @property
    def game(self):
        return self.follower.likeliest.game

    def concern(self):
        self.follower.wait(self.board.time + PATIENCE)
        return self.follower.concern

    def play(self, seat, digits):
        return self.put(seat, digits).pay(seat, self.game.library[f"PT01-{digits}"].cost).show()


def _library_with(text, like="PT01-005"):
    """In it PT01-099 is a card with this text."""
    library = Library()
    library.printed["PT01-099"] = replace(
        LIBRARY.printed[like], number="PT01-099", text=text, trigger=""
    )
    return library


@pytest.fixture
def m():
    return Mats()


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
    m = Mats(library=_library_with("[On Play] Trash 1 card from your hand."))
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


def test_a_life_count_that_stays_off_is_asked_once_and_never_believed_unasked(m):
    m.next_turn(2).change(1, life=4).show().next_turn(2)
    doubt = m.concern()
    assert (doubt.rule, doubt.seat) == ("", 1)
    m.next_turn(6)
    assert len(m.game.sides[1].areas["life"]) == 5
    m.follower.overlook(m.concern().difference)
    m.next_turn().rest(0, "001").show().lose_life(1).show().play(0, "002")
    assert len(m.game.sides[1].areas["life"]) == 4 and m.concern() is None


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


def test_don_paid_for_nothing_are_asked_about_before_the_next_turn_goes_on(m):
    m.next_turn(5).pay(0, 3).show().rest(0, "001").show().lose_life(1).show()
    assert m.follower.concern is None
    m.next_turn()
    assert (m.follower.concern.rule, m.follower.concern.difference.amount) == ("", 3)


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
        library=_library_with(
            "[Blocker]\n[End of Your Turn] Set this Character as active.", like="PT01-020"
        )
    )
    m.next_turn(4).put(1, "099").pay(1, 4).show()
    m.next_turn().play(0, "009").next_turn().rest(1, "099").show()
    m.lose_life(0).show().next_turn().rest(0, "001").show()
    assert m.told == ["attack 001 015"] and m.concern().rule == "R65"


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
    m = Mats(library=_library_with("[Blocker]", like="PT01-022"))
    m.next_turn(4).put(1, "099").pay(1, 4).show().next_turn().rest(0, "001").show()
    m.next_turn().play(1, "019")
    assert not isinstance(m.concern(), Call)
    assert [one.card for one in m.follower.line if one.move.kind == "block"] == ["PT01-099"]


def test_a_counter_event_gave_its_power_to_a_card_though_life_cannot_be_seen(m):
    m.next_turn(3).play(0, "002").next_turn().change(0, life=None).rest(1, "015").show()
    m.trash(0, "013").pay(0, 1).show().play(1, "019")
    assert m.concern() is None and len(m.game.sides[0].areas["life"]) == 5


def test_a_question_about_one_move_leaves_the_later_ones_unasked():
    text = "[On Play] You may add 1 card from the top of your Life cards to your hand: Draw 1 card."
    told, reports = Transcript([RED, BLUE], _library_with(text)), []
    m = Scene(lambda board: reports.extend(told.see(board)))
    m.next_turn(5).change(0, life=None).put(0, "099").pay(0, 2).show()
    m.put(0, "005").pay(0, 2).show()
    m.board = replace(m.board, time=m.board.time + PATIENCE)
    m.next_turn()
    reports += told.finish()
    assert any(isinstance(one, Raised) and isinstance(one.concern, WhichWay) for one in reports)
    (play,) = (one for one in reports if isinstance(one, Followed) and one.card == "PT01-005")
    assert not play.asked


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


@pytest.mark.parametrize(("given", "rule"), [(0, "R28"), (1, "")])
def test_a_card_is_not_called_unpaid_once_don_have_been_given(m, given, rule):
    m.next_turn(7).put(0, "009").show().give(0, "001", given).rest(0, "001").show()
    m.lose_life(1).show()
    assert m.concern().rule == rule


def test_an_attack_whose_don_cannot_be_counted_is_asked_about(m):
    m.next_turn(5).change(0, active_don=None).alter(0, "001", don=None, rested=True).show()
    asked = m.concern()
    assert isinstance(asked, WhichWay)
    assert len({way.game.sides[0].leader.don for way in asked.ways}) == len(asked.ways) > 2


def test_don_that_an_effect_may_add_are_taken_though_one_lies_hidden():
    m = Mats(
        library=_library_with(
            "[On Play] Add up to 1 DON!! card from your DON!! deck and set it as active."
        )
    )
    m.next_turn(5).put(0, "099").pay(0, 2).show()
    m.give(0, "001", 3).rest(0, "001").show()
    assert m.game.sides[0].leader.don == 4


def test_a_close_rival_is_asked_about_as_its_turn_ends_and_playing_on_answers(m):
    m.next_turn(5).change(0, active_don=2).alter(0, "001", don=2, rested=True).show()
    m.lose_life(1).show()
    assert m.follower.concern is None
    m.next_turn()
    assert {way.game.sides[0].leader.don for way in m.follower.concern.ways} == {2, 3}
    m.play(1, "016").play(1, "017")
    assert not isinstance(m.follower.concern, WhichWay)


def test_active_don_that_cannot_be_counted_still_show_a_refresh(m):
    m.next_turn().play(0, "002").change(1, active_don=None).show()
    m.change(0, active_don=None, rested_don=0).put(1, "019").change(1, active_don=0, rested_don=2)
    assert m.show().game.turn == 3


def test_a_game_begins_though_the_camera_finds_no_life(m):
    m.change(0, life=0).show().show().change(1, life=4).show().change(1, life=5).show()
    assert m.concern() is None
    m.next_turn().play(0, "002")
    assert m.told == ["play 002"]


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
    m = Mats(library=_library_with("[Activate: Main] DON!! −2: Draw 1 card."))
    m.next_turn(3).play(0, "099").next_turn(4).give(0, "099", 2).show()
    for _ in range(3):
        m.play(0, "002")
    m.next_turn()
    assert {way.game.sides[0].on_field()[1].don for way in m.follower.concern.ways} == {0, 2}


def test_a_copy_of_a_character_on_the_trash_is_a_counter_while_that_one_stays(m):
    m.next_turn(3).play(0, "006").next_turn(2).rest(0, "006").show().lose_life(1).show()
    m.next_turn().rest(1, "015").show().trash(0, "006").show()
    assert m.concern().rule == "R42"


def test_an_effect_whose_cost_does_not_show_does_not_excuse_too_little_don():
    text = "[Activate: Main] You may trash 1 card from your hand: Set up to 2 of your DON!! cards as active."
    m = Mats(library=_library_with(text))
    m.next_turn(3).play(0, "099").put(0, "004").pay(0, 1).show()
    assert m.concern().rule == "R28"


def test_an_unsure_trigger_that_lies_on_the_trash_is_not_called_as_missing_there(m):
    m.next_turn(2).play(1, "016").next_turn(2).rest(1, "015").show().lose_life(0).show()
    guesses = Guess("PT01-012", 0.6), Guess("PT01-013", 0.2)
    m.change(0, trash=MatCard(99, Place.TRASH, guesses)).show()
    m.remove(1, "016").trash(1, "016").show().next_turn().play(0, "002").play(0, "002")
    assert m.concern() is None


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
