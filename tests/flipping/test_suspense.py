import pytest

from engine.deck.cards import DECK
from pi_table.flipping.moves import Begin, Draw
from pi_table.inputs import Key
from pi_table.ui.theme import NIGHT
from pi_table.vision.detection import Doubt
from tests.rig import running


def with_cards_left(rig, count):
    rig.game.work = lambda: False  # the odds are drawn at random
    rig.table.apply(Begin(players=["A", "B", "C"]))
    for _flip in range(len(DECK) - count):
        rig.table.apply(Draw())
    rig.step()
    rig.wait(9)


def test_nothing_before_the_reveal_depends_on_the_card():
    def until_the_reveal(last_cards):
        seen = []
        with running(deck=" ".join([*DECK[:51], last_cards])) as rig:
            with_cards_left(rig, 3)
            rig.app.speaker.announce = rig.app.speaker.roll = lambda *sound: seen.append(sound)
            rig.press(then=0)
            while len(rig.shown.flips) == 51:
                pixels, board = rig.frames.painter.surface.get_buffer().raw, rig.app.router.board()
                seen.append((rig.now, pixels, board.pages["roulette"], rig.navigator.top.lit()))
                before = list(seen)
                rig.now += 0.1
                rig.step()
        return before

    joker, plain, blow = map(until_the_reveal, ("CJ KC BJ", "KC BJ CJ", "BJ CJ KC"))
    assert joker == plain == blow
    assert len({frame[1] for frame in joker if len(frame) == 4}) > 15


@pytest.mark.parametrize("left", [3, 16, 50])
def test_nor_does_the_screen_while_the_drawn_card_is_still_face_down(left):
    def half_turned(card):
        earlier = [other for other in DECK if other not in ("CJ", "BJ", "KC")][: len(DECK) - left]
        with running(deck=" ".join([*earlier, card])) as rig:
            with_cards_left(rig, left)
            rig.press(then=0)
            rig.game.finish_draw()
            rig.step()
            rig.wait(0.09)
            assert rig.shown.flips[-1].card == card
            return rig.frames.painter.surface.get_buffer().raw

    assert len(set(map(half_turned, ("CJ", "BJ", "KC")))) == 1


def test_the_peel_and_the_risk_figure_grow_with_the_odds():
    peels, figures = [], []
    for left, figure in ((50, "2%"), (10, "10%"), (2, "50%")):
        with running(deck="") as rig:
            with_cards_left(rig, left)
            figures += [w.rect.height for w in rig.frames.painter.written if w.text == figure]
            rig.press(then=0)
            peels.append(rig.game.peel.seconds if rig.game.peel else 0)
    assert 0 == peels[0] < peels[1] < peels[2] < 3
    assert figures[0] < figures[1] < figures[2]


def test_a_high_risk_is_peeled_in_close_up_which_then_says_what_the_card_did():
    with running(deck=" ".join([*DECK[:51], "KC BJ CJ"])) as rig:
        with_cards_left(rig, 3)
        name = rig.shown.in_turn
        rig.press(then=1)
        assert rig.words[:3] == [name, "Joker next", "33%"]
        rig.press(then=0.5)
        assert (rig.words[0], rig.shows("flips again"), rig.shows("Cards left")) == (
            name,
            True,
            False,
        )
        rig.wait(1)
        assert rig.shows("Cards left 2")


def test_a_second_press_ends_the_peel_but_mashing_does_not_and_a_power_cut_draws_nothing(data):
    with running(data, deck="") as rig:
        with_cards_left(rig, 4)
        for _mash in range(5):
            rig.press(then=0.1)
        rig.reboot()
        assert rig.shown.cards_left == 4
        rig.press(then=0.5)
        rig.press(then=0.05)
        assert rig.shown.cards_left == 3


def test_the_black_joker_fills_the_screen_and_the_finale_names_the_turning_points():
    with running(deck="5H BJ 9C CJ", players=["A", "B", "C"]) as rig:
        rig.press()
        rig.press(then=0.6)
        _shadow, blow = (written for written in rig.frames.painter.written if written.text == "+7")
        assert (blow.rect.height > 200, rig.shows("Joker next")) == (True, False)
        for _press in range(3):
            rig.press(then=2)
        rig.until(lambda: rig.screen == "Result" and not rig.loop._working)
        assert rig.shows("B attacks C for 7") and rig.shows("% →")


def test_a_known_decks_colour_joker_goes_straight_to_the_finale_and_can_be_doubted():
    with running() as rig:
        rig.choose("Deck", "ONE CARD ROULETTE")
        rig.wait(3)
        for joker in ("BJ", "CJ"):
            rig.sight(joker)
            assert rig.screen == "Question"
            rig.press(then=3)
        rig.wait(3)
        rig.press(then=3)
        rig.sight(None, "CJ", doubt=Doubt.UNSURE)
        assert rig.screen == "Question"
        rig.press(Key.BACK)
        rig.sight("CJ")
        rig.wait(2)
        rig.wait(3)
        assert (rig.screen, rig.shows("Not right?")) == ("Result", True)
        rig.press(Key.NEXT)
        rig.choose("It was another card", "Black joker", "Change the result")
        rig.sight("CJ")
        assert (rig.cards, rig.screen) == ("BJ", "Question")


@pytest.mark.parametrize("left", [3, 16])
def test_the_fold_does_not_snap_flat_as_the_card_begins_to_turn(left):
    with running(deck="") as rig:
        with_cards_left(rig, left)
        rig.press(then=0)
        rig.wait(rig.game.peel.seconds - 0.001)
        surface = rig.frames.painter.surface
        peeled = surface.copy()
        rig.now += 0.002
        rig.step()
        rig.frames.draw(rig.now)
        assert rig.shown.cards_left == left - 1
        under_the_fold = rig.frames.painter.pixel((1000, 750) if left == 3 else (880, 570))
        assert surface.get_at(under_the_fold)[:3] == NIGHT
        assert peeled.get_at(under_the_fold)[:3] == pytest.approx(NIGHT, abs=2)


def test_a_blow_gives_no_glimpse_of_the_table_after_it_and_shows_no_hints():
    with running(deck="BJ", players=["A", "B", "C"]) as rig:
        rig.wait(3)
        rig.press(then=0.2)
        assert (rig.cards, rig.shows("Under attack"), rig.shows("Rules")) == ("BJ", False, True)
        rig.wait(0.3)
        assert set(rig.words) == {"+7", "B"}
        rig.press(then=0.1)
        assert (rig.shows("Under attack"), rig.shows("Rules")) == (True, True)
