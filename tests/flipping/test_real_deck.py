import pytest

from engine.deck.cards import DECK
from pi_table.flipping.corrections import Correction
from pi_table.hardware.camera_protocol import FlipReport
from pi_table.inputs import Key, Typed
from pi_table.vision.detection import DetectedFlip, Doubt
from tests.rig import running


@pytest.fixture
def rig(data):
    with running(data, deck="") as rig:
        rig.party.seat(["A", "B", "C"])
        rig.choose("Deck", "ONE CARD ROULETTE")
        rig.wait(3)
        yield rig


def finish(rig, cards):
    for card in cards.split():
        rig.sight(card, jpeg=card.encode())
    rig.wait(1)
    rig.press(then=5)


def test_any_card_can_be_entered_with_no_camera(rig):
    rig.press()
    rig.choose("Q", "♦Q")
    rig.press()
    rig.give(Typed("10s"))
    rig.wait(1)
    rig.press()
    rig.choose("Colour joker")
    rig.wait(2)
    assert (rig.cards, rig.shown.picked, rig.screen) == ("QD 10S CJ", "B", "Result")


def test_a_suit_can_be_typed_after_its_rank_was_chosen(rig):
    rig.press()
    rig.choose("8")
    rig.give(Typed("c"))
    rig.wait(1)
    assert rig.cards == "8C"


def test_a_question_lists_the_flips_that_went_by_behind_the_one_before(rig):
    for card in ("BJ", "4H", "CJ"):
        rig.sight(card)
    rig.press()
    assert (rig.screen, rig.shows("Played last: Black joker, ♥4")) == ("Question", True)


def test_a_joker_takes_one_press_and_later_flips_queue_behind_it(rig):
    for card in ("BJ", "4H", "5H"):
        rig.sight(card)
    assert (rig.cards, rig.shows("2 more flips are waiting")) == ("", True)
    rig.press()
    assert rig.cards == "BJ 4H 5H"


def test_an_unsure_read_asks_only_when_it_matters(rig):
    rig.sight(None, "7H", "7D", doubt=Doubt.UNSURE, likely=("7H", "7D"))
    assert rig.cards == "?7H/7D"
    rig.sight(None, "AH", "4H", doubt=Doubt.UNSURE, likely=("AH", "4H"))
    assert rig.screen == "Question"
    rig.choose("♥A")
    rig.sight(None, "9C", "8C", doubt=Doubt.UNSURE)  # its guesses may all be wrong
    assert (rig.cards, rig.screen) == ("?7H/7D AH", "Question")


def test_a_covered_card_is_asked_about_and_missed_one_is_one_press(rig):
    rig.sight(None, "7H", doubt=Doubt.MISSED, likely=("7H",))
    assert rig.shows("Was one missed?")
    rig.press(Key.BACK)
    rig.press(Key.PREVIOUS)
    assert (len(rig.shown.flips), rig.shown.state.turn) == (1, 1)


def test_a_card_entered_by_hand_is_not_played_again_by_the_camera(rig):
    rig.press()
    rig.sight("9H")
    rig.give(Typed("9h"))
    rig.wait(2)
    assert (rig.cards, rig.screen) == ("9H", "Play")


def test_a_card_entered_by_mistake_and_removed_can_still_come(rig):
    rig.press()
    rig.choose("9", "♥9")
    rig.press(Key.NEXT)
    rig.choose("1. A", "Remove it")
    rig.sight("9H")
    assert rig.cards == "9H"


def test_a_sighting_from_another_round_is_dropped(rig):
    rig.give(FlipReport(rig.shown.seq - 1, DetectedFlip(0, "5H", ("5H",))))
    rig.wait(1)
    assert rig.cards == ""


def test_a_repeat_offers_that_the_earlier_one_was_misread(rig):
    rig.sight("5H")
    rig.sight("6C")
    rig.sight(None, "5H", doubt=Doubt.REPEATED)
    rig.choose("The earlier one was misread", "5", "♦5")
    rig.wait(1)
    rig.choose("♥5")
    assert rig.cards == "5D 6C 5H"


def test_a_correction_after_the_result_shows_both_names(rig, cli):
    finish(rig, "5H 6H CJ")
    assert rig.shown.picked == "C"
    rig.press(Key.NEXT)
    rig.press(Key.BACK)
    rig.choose("2. B")
    rig.choose("It was another card")
    assert rig.navigator.top._jpeg == b"6H"
    rig.choose("K", "♥K")
    assert rig.shows("Picked before: C. Picked now: B.")
    rig.choose("Change the result")
    assert (rig.screen, rig.shows("PICKED! B")) == ("Result", True)
    assert cli("history", "--json").records[0]["cards"] == ["5H", "KH", "CJ"]


def test_removing_a_false_joker_reopens_the_round(rig):
    finish(rig, "5H CJ")
    rig.press(Key.NEXT)
    rig.choose("Remove it", "Change the result")
    rig.sight("6H")
    assert (rig.screen, rig.cards) == ("Play", "5H 6H")


def test_an_inserted_card_can_make_an_unknown_one_matter(rig):
    rig.sight("AH")
    rig.sight("5C")
    rig.sight(None, "KD", "4D", doubt=Doubt.UNSURE, likely=("KD", "4D"))
    rig.press(Key.NEXT)
    rig.choose("2. B", "A card was missed before it", "9", "♠9")
    assert rig.shows("What was flip 4?")
    rig.choose("K", "♦K")
    assert rig.cards == "AH 9S 5C KD"


def test_the_last_round_can_be_corrected_after_a_hasty_rematch(rig, cli):
    finish(rig, "5H 6H CJ")
    rig.press(then=3)
    rig.press(Key.NEXT)
    rig.choose("1. A", "Remove it", "Change the result")
    assert [(r["cards"], r["picked"]) for r in cli("history", "--json").records] == [
        (["6H", "CJ"], "B"),
        ([], None),
    ]


def test_a_deck_with_no_jokers_is_named_and_finished_virtually(rig):
    for card in DECK[:52]:
        rig.sight(card)
    assert rig.shows("no colour joker")
    rig.press(Key.BACK)
    rig.choose("Finish virtually", "Finish virtually")
    rig.reboot()
    rig.press()
    rig.wait(1)
    rig.press()
    assert rig.cards.endswith("KC BJ CJ")


def test_the_camera_hears_what_each_flip_was_played_as_and_of_corrections(rig):
    for face, card in enumerate(("4H", "5H", "6H")):
        rig.give(FlipReport(rig.shown.seq, DetectedFlip(0, card, (card,), jpeg=b"x", face=face)))
        rig.wait(1)
    assert rig.game.table.correct(Correction.of(rig.shown).changing(0, "4D").removing(1))
    rig.wait(1)
    assert rig.app.camera.orders.answers == ((0, "4D"), (1, None), (2, "6H"))


def test_a_joker_of_a_learnt_deck_is_played_unasked(rig):
    rig.give(FlipReport(rig.shown.seq, DetectedFlip(0, "BJ", ("BJ",), learnt=True)))
    rig.wait(1)
    assert rig.cards == "BJ"


def land_together(rig, *guesses):
    for face, some in enumerate(guesses):
        flip = DetectedFlip(7, None, some, Doubt.TOGETHER, some[:1], b"x", face)
        rig.give(FlipReport(rig.shown.seq, flip))
    rig.wait(1)


def test_either_of_two_cards_may_come_first_and_each_picture_keeps_its_own_name(rig):
    land_together(rig, ("6H", "5H", "6C", "6S"), ("8C", "8S"))
    assert [choice.label for choice in rig.navigator.top.choices()][:3] == [
        "♥6",
        "♣8",
        "Another card",
    ]
    rig.choose("♣8")
    rig.wait(2)
    rig.press()
    assert (rig.cards, dict(rig.app.camera.orders.answers)) == ("8C 6H", {0: "6H", 1: "8C"})


def test_an_answer_that_may_be_about_the_other_card_teaches_nothing(rig):
    land_together(rig, (), ())
    rig.choose("Enter a card", "8", "♣8")
    rig.wait(1)
    assert (rig.cards, rig.app.camera.orders.answers) == ("8C", ((0, None),))


def test_a_hasty_press_does_not_end_the_round_on_a_picture_that_passes_for_a_joker(rig):
    flip = DetectedFlip(0, None, ("CJ", "BJ"), Doubt.UNSURE, may_be_any_picture=True)
    rig.give(FlipReport(rig.shown.seq, flip))
    rig.wait(1)
    assert rig.shows("Colour joker")
    rig.press()
    assert (rig.cards, rig.shows("First its rank")) == ("", True)


def test_a_card_that_is_played_unread_says_why(rig):
    rig.sight(None, "7H", "7D", doubt=Doubt.UNSURE, likely=("7H", "7D"), jpeg=b"x")
    assert rig.shows("every guess plays the same")
