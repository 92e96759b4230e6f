"""The table as a referee of real cards, and as a scorekeeper."""

from dataclasses import replace

import pytest
from gpiozero.pins.mock import MockFactory

from engine.onepiece.moves import Move
from pi_table.games.onepiece.cards import shown_cards
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import Library, practice_text
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Play
from pi_table.inputs import Key, Typed
from pi_table.locale import set_language
from pi_table.storage.settings import Pins
from tests.games.onepiece.duel import Buttons
from tests.rig import QUIET, running

PIP, FLINT, BLAZE, BROADSIDE = "PT01-002", "PT01-006", "PT01-011", "PT01-012"
IO, GULL, BEAM = "PT01-017", "PT01-019", "PT01-027"


@pytest.fixture
def b(data):
    with running(data) as rig:
        yield Buttons(rig)


def numbers(cards):
    return [seen.card.number for seen in cards]


def rulings(cli):
    return [
        (r["kind"], r["detail"])
        for r in cli("history", "--game", "onepiece", "--json").records[-1]["rulings"]
    ]


def test_players_are_told_what_to_do_with_their_cards(b):
    b.start_real(turn=3)
    assert b.rig.shows(
        "Player 1: turn 3 · take back given DON!!, set all cards active · draw 1 card · add 2 DON!!"
    )
    b.show(FLINT)
    b.choose("Play this card")
    assert b.rig.shows("rest 3 DON!! · play Boarder Flint")
    b.chooser.step(-1 - b.chooser.focus)
    assert b.rig.shows("Can still attack: Captain Ember") and b.rig.shows("Effects not yet used")


def test_a_shown_card_is_offered_as_the_move_that_fits(b):
    b.start_real(turn=3)
    b.choose("Give DON!!", "Captain Ember", "3 DON!!", "Attack", "Captain Ember")
    assert b.rig.shows("8000 → 5000 · needs +4000 to stop")
    b.show(IO)
    b.choose("Counter +2000")
    assert b.rig.shows("needs +2000 to stop")
    b.choose("+1000")
    assert b.rig.shows("needs +1000 to stop")
    b.choose("Done")
    b.show(GULL)
    b.choose("Use its Trigger")
    side = b.side(1)
    assert (numbers(side.characters), numbers(side.trash), len(side.life), side.hand) == (
        [GULL],
        [IO, ""],
        4,
        4,
    )


def test_an_effect_that_reveals_a_card_takes_it_from_the_camera(b):
    b.start_real(turn=3)
    b.show("PT01-003")
    b.choose("Play this card")
    b.show(FLINT)
    b.press()
    assert b.rig.shows("reveal Boarder Flint")
    assert b.side(0).hand == 6


def test_a_card_that_an_effect_trashes_is_named_or_left_unnamed(b):
    b.start_real()
    for answer in ("Deckhand Pip", "Leave it unnamed"):
        b.choose(
            "More…", "Apply by hand", "Player 1", "A card in the hand", "Unnamed card", "Trash it"
        )
        assert b.rig.shows("It goes to: Trash")
        b.choose(answer)
    assert numbers(b.side(0).trash) == [PIP, ""]


def test_the_counter_window_goes_on_when_the_target_has_left(b):
    b.start_real(turn=3)
    b.choose("More…", "Put the board right", "Player 2", "Onto the field", "Signal Gull")
    gull = b.side(1).characters[0]
    b.game.table.apply(Play(Move(1, "correct", gull.uid, action="turn")))
    b.rig.wait(2)
    b.choose("Attack", "Captain Ember", "Signal Gull")
    b.game.table.apply(Play(Move(1, "correct", gull.uid, action="remove")))
    b.rig.wait(2)
    assert b.labels == ["No counter", "Name a card", "Boost another", "More…"]
    b.choose("No counter")
    assert b.match.asks == "main"


def test_a_press_meant_for_the_question_that_a_phone_just_answered_is_dropped(b):
    b.start_real(turn=3)
    b.choose("Attack", "Captain Ember")
    b.game.table.apply(Play(Move(1, "pass")))
    b.rig.store.settle(wait=True)
    b.press()
    assert b.match.asks == "trigger"


def test_a_trigger_shown_a_moment_early_is_offered_when_it_is_due(b):
    b.start_real(turn=3)
    b.choose("Attack", "Captain Ember", "More…")
    b.show(GULL)
    b.press(Key.BACK)
    b.choose("No counter")
    assert b.labels[0] == "Use its Trigger"


def test_counter_and_trigger_windows_open_for_an_empty_hand(b):
    b.start_real(turn=3)
    b.choose("More…", "Put the board right", "Player 2", *["Hand -1"] * 6)
    for _level in range(3):
        b.press(Key.BACK)
    b.choose("Attack", "Captain Ember")
    assert (b.side(1).hand, b.match.asks) == (0, "counter")
    b.choose("No counter")
    assert b.match.asks == "trigger"


@pytest.mark.parametrize(
    "way",
    [
        ["Boarder Flint"],
        ["By colour and cost", "Cost 3", "Boarder Flint"],
        ["By number", "PT01-000 – 009", "Boarder Flint"],
    ],
    ids=["decklist", "colour and cost", "number"],
)
def test_a_card_can_always_be_picked(b, way):
    b.start_real(turn=3, lists=len(way) == 1)
    b.choose("Play a card")
    assert "First Mate Blaze" not in b.labels  # it costs too much
    b.choose(*way)
    assert numbers(b.side(0).characters) == [FLINT]


@pytest.mark.parametrize("typed", ["pt01-006", "PT01006", "006", "flint", "플린트"])
def test_a_card_can_be_typed(b, typed):
    b.start_real(turn=3, lists=False)
    for letter in typed:
        b.rig.give(Typed(letter))
    b.press()
    assert numbers(b.side(0).characters) == [FLINT]


def test_any_imported_card_is_a_few_short_lists_away(data, real_data):
    with running(data) as rig:
        b = Buttons(rig)
        (data / "onepiece").symlink_to(real_data / "onepiece")
        b.start_real(lists=False)
        b.choose("Play a card")
        library = b.game.collection.library
        red = {
            n for n, c in library.printed.items() if c.colors == ("red",) and c.category != "Leader"
        }
        for way in b.chooser.question.options:
            lists, found = [way.then()], []
            for question in lists:
                found += [option.card.number for option in question.options if option.card]
                lists += [option.then() for option in question.options if not option.card]
            assert sorted(found) == sorted(red)
            assert max(len(question.options) for question in lists) <= 20


def test_an_unsure_card_is_asked_about_and_remembered_unless_it_is_taken_back(b, data):
    b.start_real(turn=3)
    b.show(None, BLAZE, PIP, jpeg=b"one")
    assert b.labels == ["First Mate Blaze", "Deckhand Pip", "Another card", "Not now"]
    b.choose("Deckhand Pip")
    b.show(None, jpeg=b"two")
    b.choose("Rigger Wren")
    b.rig.until(lambda: len(b.game.collection.pictures) == 2)
    b.press(Key.BACK)
    b.rig.until(lambda: len(b.game.collection.pictures) == 1)
    assert {f.name: f.read_bytes() for f in shown_cards.folder(data).iterdir()} == {
        f"{PIP}.1.jpg": b"one"
    }


def test_a_card_passing_the_camera_on_its_way_to_the_field_is_not_offered_again(b):
    b.start_real(turn=3)
    b.show(PIP)
    b.press()
    b.show(PIP)
    assert b.chooser.depth == 0
    b.pause(3)
    b.show(PIP)
    assert b.labels[0] == "Play this card"


@pytest.mark.parametrize(
    ("language", "play", "allow", "reason"),
    [
        (
            "en",
            "Play this card",
            "Judge: allow it",
            "There are too few active DON!! to pay for it.",
        ),
        ("ko", "이 카드 내기", "심판: 허용하기", "코스트를 낼 액티브 두웅!!이 모자라요."),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason_and_a_judge_may_allow_it(
    b, cli, language, play, allow, reason
):
    set_language(language)
    b.start_real()
    b.show(BLAZE)
    b.choose(play)
    assert b.rig.shows(reason) and not b.side(0).characters
    assert not b.rig.shows("R28")
    b.choose(allow)
    assert not b.rig.shows("R28")
    assert numbers(b.side(0).characters) == [BLAZE]
    assert rulings(cli) == [("override", "R28")]


def test_a_drifted_board_is_put_right_without_leaving_the_list(b, cli):
    b.start_real(turn=3)
    b.choose("More…", "Put the board right", "Player 2", "Life -1")
    b.presses = 0
    b.press()
    assert (len(b.side(1).life), b.presses) == (3, 1)
    b.choose("Onto the field")
    b.show(GULL)
    b.press()
    b.choose("More…", "Put the board right", "Player 2", "A card on the field", "Signal Gull")
    b.choose("Rested or active", "Power +1000")
    (gull,) = b.side(1).characters
    assert (gull.rested, gull.power) == (True, 5000)
    assert [detail for _kind, detail in rulings(cli)] == ["life", "life", "place", "turn", "power"]


def test_a_manual_move_is_logged(b, cli):
    b.start_real()
    b.choose("More…", "Apply by hand", "Player 1", "A card on the field", "Keeper Marina")
    b.choose("Power", "Power -2000", "This turn")
    assert b.side(1).leader.power == 3000
    assert rulings(cli) == [("manual", "power")]


def test_undo_past_a_draw_takes_a_judge_and_outlives_a_restart(b, cli):
    b.start_real(turn=2)
    b.rig.reboot()
    b.press(Key.BACK)
    b.press()
    assert b.match.position.turn == 2
    b.press(Key.BACK)
    b.choose("Judge: take it back")
    assert (b.match.position.turn, b.side(1).hand) == (1, 5)
    assert rulings(cli) == [("undone", "sealed")]


def test_either_player_can_concede_and_a_slip_is_taken_back(b, cli):
    b.start_real()
    b.choose("More…", "Concede", "Player 2 concedes", "Player 2 concedes")
    b.rig.wait(9)
    assert b.rig.shows("Player 1 wins!")
    assert cli("history", "--game", "onepiece", "--json").records[0]["reason"] == "concession"
    b.rig.press(Key.PREVIOUS)
    b.rig.choose("Undo")
    assert (b.rig.screen, b.match.asks) == ("Duel", "main")
    assert cli("history", "--game", "onepiece", "--json").records[0]["winner"] is None


def test_the_round_timer_outlives_a_restart_and_leaves_the_result_to_a_judge(b):
    b.game.lobby.switch_timer()
    b.start_real()
    b.pause(20 * 60)
    b.choose("End the turn")
    b.rig.reboot()
    assert 590 < b.game.table.seconds_left < 600
    b.rig.wait(600)
    assert b.rig.shows("Time is up") and b.match.is_open
    b.choose("More…", "The judge's decision", "Player 2 wins", "Player 2 wins")
    assert b.match.outcome == (1, "judge")


def test_only_the_deciding_seats_own_button_is_lit_and_counts():
    board, pins = MockFactory(), Pins(seat_buttons=(20, 21), seat_lamps=(19, 26))
    with running(settings=replace(QUIET, pins=pins), pins=lambda: board) as rig:
        b = Buttons(rig)
        b.start_real(turn=2)
        assert [board.pin(lamp).state for lamp in pins.seat_lamps] == [0, 1]
        for seat, depth in ((0, 0), (1, 1)):
            rig.press(seat=seat)
            assert b.chooser.depth == depth


def test_a_deck_is_registered_by_showing_its_cards(b, data, cli):
    deck = legal_deck("practice-red", Library())
    b.rig.choose("ONE PIECE", "Register a deck")
    b.show(PIP)
    assert b.rig.shows("Deckhand Pip is not a Leader.")
    b.show(None)
    b.choose("By number", "Captain Ember")
    for card in (*deck.cards[:5], deck.cards[0], Library()[GULL], *deck.cards[5:]):
        b.show(card.number)
    assert b.rig.shows("50 / 50")
    b.press()
    (saved,) = (data / "onepiece" / "decks").iterdir()
    assert (
        cli("onepiece", "check", saved, "--json").records
        == cli("onepiece", "check", "practice-red", "--json").records
    )
    b.rig.until(lambda: len(b.game.collection.pictures) == 14)


def test_card_data_is_behind_the_pin_and_removes_a_deck(b, data):
    b.game.lobby.paste_deck(0, practice_text("practice-red.txt"))
    b.rig.app.configuration.settings = replace(QUIET, operator_pin="2468")
    b.rig.choose("ONE PIECE", "Card data")
    assert b.rig.screen == "Pin"
    b.rig.give(Typed("2468"))
    b.rig.choose("Remove a deck")
    b.choose("Captain Ember PT01-001", "Delete")
    assert list((data / "onepiece" / "decks").iterdir()) == []


def test_a_saved_deck_that_cannot_be_played_says_why(b, data):
    (decks := data / "onepiece" / "decks").mkdir(parents=True)
    (decks / "a.txt").write_text("1xPT01-001\n2x PT01-002 x3")
    (decks / "내 덱.TXT").write_text("1xPT01-001\r\n4xPT01-002", "utf-16")
    b.set_up(Mode.BOT)
    b.rig.choose("Deck")
    b.chooser.step(-b.chooser.focus)
    assert b.rig.shows("a.txt, line 2")
    b.choose("내 덱")
    assert b.rig.shows("The deck has 4 cards, not 50.")


def test_the_scorekeeper_keeps_turns_life_and_don_with_no_card_data(b, cli):
    b.start(Mode.SCORE)
    b.choose("Rock-paper-scissors", "Player 2 won", "Go second", "Life 4", "Life 5")
    assert b.rig.shows("DON!! 1 / 1")
    b.choose("End the turn", "End the turn", "Spend or give DON!!", "2 DON!!")
    assert b.rig.shows("DON!! 1 / 3")
    b.choose(*["Hit the Leader"] * 2)
    b.press(Key.BACK)
    b.rig.reboot()
    assert [side.life for side in b.match.position.sides] == [4, 4]
    b.choose(*["Hit the Leader"] * 4, "Final hit: win")
    (told,) = cli("history", "--game", "onepiece", "--json").records
    assert (told["first"], told["winner"], told["turns"]) == ("Player 1", "Player 1", 3)


def test_a_manual_move_is_offered_only_where_it_can_be_done(b):
    b.start_real()
    b.choose("More…", "Apply by hand", "Player 1", "A card on the field", "Keeper Marina")
    assert {"Rest it", "Power"} < set(b.labels)
    assert not {"K.O. it", "Trash it", "To the hand", "Play it"} & set(b.labels)
    b.press(Key.BACK)
    b.press(Key.BACK)
    b.choose("A card in the hand", "Unnamed card")
    assert {"Play it", "Trash it"} < set(b.labels) and not {"K.O. it", "Rest it"} & set(b.labels)


def test_any_opponent_of_real_cards_needs_the_download_and_no_camera_is_asked_for(b):
    b.set_up(Mode.REAL)
    for opponent in ("A friend", "Bot", "A phone"):
        assert b.rig.shows(f"Download cards START Opponent {opponent}")
        b.rig.choose("START")
        assert b.rig.shows("choose your Leader") and not b.rig.shows("camera")
        b.rig.choose("Opponent")
