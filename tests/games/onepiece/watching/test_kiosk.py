"""The kiosk follows real cards on the mat."""

from itertools import pairwise

import pytest

from engine.onepiece.bot.player import decide
from engine.onepiece.saving import save
from models.onepiece.simulator.performance import perform
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import PRACTICE_DECKS, Library
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Play
from pi_table.games.onepiece.watching.board import Stirred
from pi_table.inputs import Key
from tests.games.onepiece.watching.players import AgainstTheScreen, Watched
from tests.games.onepiece.watching.scene import Scene
from tests.rig import running


@pytest.fixture
def b(tmp_path):
    with running(tmp_path) as rig:
        yield Watched(rig)


@pytest.fixture
def mats(b):
    b.begin()
    return Scene(b.lay)


def characters(b, seat):
    return [(seen.card.number[-3:], seen.rested) for seen in b.side(seat).characters]


def kinds(b):
    return [event.kind for _revision, event in b.match.log]


def test_a_whole_game_takes_one_press_and_survives_kills(b):
    played = perform([legal_deck(name, Library()) for name in PRACTICE_DECKS], 3)
    b.begin()
    b.presses = 0
    for at, (board, following) in enumerate(pairwise([*played.boards, played.boards[-1]])):
        b.lay(board, following.time - board.time)
        if at % 25 == 24:
            before = save(b.match.position)
            b.rig.reboot()
            assert b.rig.screen == "Duel" and save(b.match.position) == before
            b.lay(board)
    b.think()
    assert b.title == "Does the attack hit?"
    b.press()
    b.pause(2)
    assert (b.match.outcome, b.presses, b.rig.screen) == (played.outcome, 1, "Verdict")
    assert "corrected" not in kinds(b)


def test_the_table_thinks_better_of_a_target_without_a_trace(b, mats):
    mats.next_turn().put(0, "002").pay(0, 1).show().next_turn(2).rest(0, "002").show()
    mats.next_turn().rest(1, "015").show()
    assert b.match.view(None).battle.target == b.side(0).leader.uid
    mats.remove(0, "002").trash(0, "002").show()
    assert (characters(b, 0), len(b.side(0).life)) == ([], 5)
    assert kinds(b).count("attacked") == 2 and "undone" not in kinds(b)


def test_an_attack_is_announced_with_what_stops_it(b, mats, monkeypatch):
    said = []
    mats.next_turn(3)
    monkeypatch.setattr(b.game.speaker, "announce", lambda _sound, words=(): said.extend(words))
    mats.give(0, "001", 2).rest(0, "001").show()
    assert said == ["Attack!", "3000 to stop it."]


def test_one_press_undoes_what_was_read_and_it_is_not_read_again(b, mats):
    mats.next_turn(3).put(0, "004").pay(0, 2).give(0, "001", 1).show()
    assert characters(b, 0) == [("004", False)]
    b.press(Key.BACK)
    mats.show().change(1, life=None).show()
    assert (characters(b, 0), b.side(0).active_don) == ([], 3)
    assert b.rig.shows("back into the hand")


def test_a_card_that_was_undone_keeps_its_name_while_play_goes_on(b, mats):
    mats.next_turn(3).put(0, "004").pay(0, 2).show()
    b.press(Key.BACK)
    mats.put(0, "002").pay(0, 1).show().next_turn()
    assert characters(b, 0) == [("002", False)]
    assert [call.card for call in b.referee.owed if call.card] == ["PT01-004"]


def test_a_counter_is_followed_after_the_last_one_was_undone(b, mats):
    mats.next_turn(3).give(0, "001", 2).rest(0, "001").show().trash(1, "016").show()
    b.press(Key.BACK)
    mats.trash(1, "017").show()
    assert b.match.view(None).battle.needed == 1000


def test_a_move_by_button_is_not_made_again_when_the_mat_catches_up(b, mats):
    mats.next_turn(3).rest(0, "001").show().lose_life(1).show().next_turn()
    b.choose("End the turn")
    mats.change(1, life=None).show()
    assert (b.match.position.turn, b.match.asks) == (5, "main")
    assert b.rig.shows("active.")
    mats.change(1, life=4).next_turn().put(0, "004").pay(0, 2).show()
    assert (b.match.position.turn, characters(b, 0)) == (5, [("004", False)])


def test_a_call_says_how_to_put_it_right_and_goes_when_that_is_done(b, mats):
    mats.next_turn(3).put(0, "004").pay(0, 2).show().rest(0, "004").show()
    b.rig.give(Stirred())
    b.think()
    assert not b.referee.concern
    mats.show()
    b.think()
    assert b.title == "Stop, Player 1!"
    assert "cannot attack on the turn" in b.chooser.question.about
    assert b.chooser.question.about.endswith(" active.")
    mats.rest(0, "004", False).show()
    assert not b.referee.concern and "attacked" not in kinds(b)


def test_a_judge_can_allow_what_was_called(b, mats):
    mats.next_turn(3).put(0, "008").pay(0, 3).show()
    b.think()
    b.choose("Judge: allow it")
    assert characters(b, 0) == [("008", False)] and "override" in kinds(b)
    assert not b.referee.concern


def test_a_card_that_nobody_knows_is_asked_about_without_showing_the_list(b, mats):
    mats.next_turn(3).put(0, "").pay(0, 2).show()
    b.pause()
    assert characters(b, 0) == []
    assert b.labels == ["By colour and cost", "By number", "There is no new card", "Other moves…"]
    b.choose("Other moves…", "Play a card")
    assert b.labels[0] == "By colour and cost"
    b.chooser.restart()
    b.chooser.search("PT01-005")
    b.press()
    assert characters(b, 0) == [("005", False)] and not b.referee.concern


def test_something_that_is_no_card_is_asked_about_once(b, mats):
    mats.next_turn(3).put(1, "").show()
    b.pause()
    b.choose("There is no new card")
    mats.put(0, "005").pay(0, 2).show().next_turn(2)
    b.think()
    assert not b.referee.concern and (len(characters(b, 0)), characters(b, 1)) == (1, [])


def against_the_bot(b, seed):
    b.begin(Mode.REAL_AND_BOT)
    return AgainstTheScreen.at_first_turn(b, seed)


def test_a_real_deck_plays_the_bot_to_the_end(b):
    player = against_the_bot(b, seed=2)
    player.play_out()
    assert b.match.outcome.reason == "damage" and {"play", "attack"} <= set(player.shown)
    assert "corrected" not in kinds(b)


def test_an_attack_on_virtual_cards_waits_for_its_target(b):
    target = against_the_bot(b, seed=2).show_an_attack_with_a_choice()
    assert b.title == "What does Captain Ember attack?" and b.match.view(None).battle is None
    b.take(next(at for at, o in enumerate(b.chooser.question.options) if target in o.marks))
    assert b.match.view(None).battle.target == target


def test_against_a_phone_the_screen_never_holds_its_hand_or_its_choices(b):
    b.game.lobby.set_mode(Mode.REAL_AND_PHONE)
    b.game.lobby.choose_deck(0, b.game.collection.shelf.read(PRACTICE_DECKS[0]))
    assert b.game.lobby.lacking == "Player 2: scan your code."
    b.game.lobby.seats.claim("a phone", b.game.lobby.seats.code(1), (0, 1))
    b.begin(Mode.REAL_AND_PHONE)
    b.press()
    while b.match.position.turn < 4:
        if b.match.deciding == 1:
            viewer = b.rig.navigator.top.viewer
            assert viewer.prompt is None and not {seen.card.number for seen in viewer.view.hand} - {
                ""
            }
            b.game.table.apply(Play(decide(b.match.view(1))))
            b.pause(1)
        elif b.match.asks == "main":
            b.choose("End the turn")
        else:
            b.make(next(m for m in b.match.position.prompt.options if not m.card))
    assert b.side(1).characters and all(seen.card.number for seen in b.match.view(1).hand)


def test_a_followed_turn_asks_for_no_press_and_no_card(b, mats):
    mats.next_turn().show()
    assert b.title == "Just play on the mat"
    assert b.rig.navigator.top.camera_prompt == "The camera is following"
    b.choose("Play a card")
    assert b.rig.navigator.top.camera_prompt == "Show a card"


def test_don_that_cannot_be_counted_are_asked_for_by_number(b, mats):
    mats.next_turn(7).change(0, active_don=None).alter(0, "001", don=None, rested=True).show()
    b.think()
    leader = b.side(0).leader.card.name
    labels = {option.label for option in b.chooser.question.options}
    assert b.title == "Which is right?"
    assert labels == {"Other moves…", *(f"{count} DON!! under {leader}" for count in range(7))}
    b.choose(f"6 DON!! under {leader}")
    assert b.side(0).leader.don == 6


@pytest.mark.parametrize(
    ("answer", "detail"), [(2, "The camera is wrong"), (1, "The camera is right")]
)
def test_a_doubt_about_a_count_is_answered_with_the_count(b, mats, answer, detail):
    mats.next_turn(3).give(0, "001", 2).show()
    b.referee._follower.choose(b.referee._follower.likeliest)
    mats.alter(0, "001", don=1).show().rest(0, "001").show().lose_life(1).show().next_turn()
    b.think()
    label = f"{answer} DON!! under {b.side(0).leader.card.name}"
    assert (label, detail) in [(one.label, one.detail) for one in b.chooser.question.options]
    assert not b.rig.shows("The referee calls")
    b.choose(label)
    assert b.side(0).leader.don == answer and not b.referee.concern


def test_a_life_card_that_was_seen_to_go_is_not_asked_for_again(b, mats):
    mats.next_turn(3).rest(0, "001").show().lose_life(1).show()
    assert b.title == "You have picked up a Life card"


def test_phones_say_whom_the_referee_asks(b, mats):
    def headline():
        return b.game.phones._for_seat(1)["match"]["headline"]

    mats.next_turn(7).change(0, active_don=None).alter(0, "001", don=None, rested=True).show()
    assert headline() == "Player 2 decides"
    b.think()
    assert headline() == "Player 1 decides"


def test_a_count_that_was_answered_is_not_asked_about_again(b, mats):
    mats.next_turn(5).change(0, active_don=2).alter(0, "001", don=2, rested=True).show()
    mats.lose_life(1).show().next_turn()
    b.pause(2)
    assert b.title == "Which is right?"
    b.choose(f"3 DON!! under {b.side(0).leader.card.name}")
    mats.put(1, "016").pay(1, 1).show().put(1, "019").pay(1, 2).show()
    b.think()
    assert b.side(0).leader.don == 3 and not b.referee.concern


def hit_with_don_seen_elsewhere(mats):
    """Two DON!! go to a Character, and the camera sees them under the Leader."""
    mats.next_turn().put(0, "002").pay(0, 1).show().next_turn(2).give(0, "001", 2).show()
    return mats.rest(0, "002").show().lose_life(1).show()


def test_a_life_card_lost_to_a_stopped_attack_is_asked_about_and_goes_to_the_hand(b, mats):
    hit_with_don_seen_elsewhere(mats)
    hand, deck = b.side(1).hand, b.side(1).deck
    b.think()
    assert b.labels[0] == "Look at the mat"
    b.choose("4 Life (Player 2)")
    assert (len(b.side(1).life), b.side(1).hand, b.side(1).deck) == (4, hand + 1, deck)


def test_a_doubt_about_life_does_not_count_a_card_that_is_picked_up(b, mats):
    hit_with_don_seen_elsewhere(mats).rest(0, "001").show().lose_life(1).show()
    b.think()
    assert b.labels[1:3] == ["3 Life (Player 2)", "4 Life (Player 2)"]


def test_life_falls_as_its_card_is_picked_up(b, mats):
    mats.next_turn(3).rest(0, "001").show().lose_life(1).show()
    assert b.match.asks == "trigger"
    assert b.game.phones._for_seat(0)["match"]["sides"][1]["life"] == 4


def test_a_phone_says_what_an_undo_leaves_to_do(b, mats):
    mats.next_turn(3).rest(0, "001").show()
    b.pause(2)
    b.press(Key.BACK)
    b.pause()
    assert b.game.phones._for_seat(0)["question"]["about"] == "Set Captain Ember active."


def test_ways_that_differ_in_several_things_are_asked_about_one_at_a_time(b, mats):
    mats.next_turn().put(0, "002").pay(0, 1).show().next_turn().put(1, "016").pay(1, 1).show()
    mats.next_turn().rest(0, "002").show().next_turn().alter(1, "016", don=2).show()
    mats.rest(1, "016").show().next_turn()
    b.think()
    assert b.labels == ["Deckhand Pip: on the field", "Deckhand Pip: not there", "Other moves…"]
    b.take(0)
    b.think()
    b.choose("0 DON!! under Lamp Boy Finn")
    assert (len(b.side(0).characters), b.side(1).characters[0].don) == (1, 0)
    assert not b.referee.concern
