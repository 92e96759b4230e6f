"""Wordings that no known card has, made of the phrases that known cards do have."""

# One case a line.
# ruff: noqa: E501

import pytest

from engine.onepiece.explain import explain
from tests.engine.onepiece.table import FILLER, Table, card, event, leader

FOE = "up to 1 of your opponent's Characters"


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("either player has 0 Life cards", "you or your opponent have 0 Life cards"),
        ("both players have 2 Life cards", "you have 2 Life cards and your opponent has 2 Life cards"),
        ("you have two or more cards in hand", "you have 2 or more cards in your hand"),
        ("you have as many Life cards as your opponent or fewer", "the number of your Life cards is equal to or less than your opponent's"),
        ("any of your Characters has a cost of 8", "you have a Character with a cost of 8"),
        ("none of your Characters are rested", "you have no rested Characters"),
        ("your Leader is a {A} type", "your Leader has the {A} type"),
        ("your Leader has the {A} and {B} types", "your Leader has the {A} type and the {B} type"),
        ("you have no Characters other than {A} type Characters", "you have no non-{A} type Characters"),
        ("the attacking Character has 5000 power", "the attacking card is a Character and has 5000 power"),
    ],
)  # fmt: skip
def test_a_new_condition_means_what_a_known_one_does(new, known):
    one, other = (card(f"[On Play] If {text}, draw 1 card.") for text in (new, known))
    assert one.abilities == other.abilities


@pytest.mark.parametrize(
    ("new", "known"),
    [
        (f"{FOE} loses 2000 power during this turn", f"Give {FOE} -2000 power during this turn"),
        (f"Reduce the cost of {FOE} by 2 until end of turn", f"Give {FOE} -2 cost during this turn"),
        (f"During this turn, give {FOE} -2 cost", f"Give {FOE} -2 cost during this turn"),
        (f"Give {FOE}, during this turn, -2 cost", f"Give {FOE} -2 cost during this turn"),
        (f"The power of {FOE} becomes 0 during this turn", f"Set the power of {FOE} to 0 during this turn"),
        (f"The effects of {FOE} are negated during this turn", f"Negate the effect of {FOE} during this turn"),
        (f"{FOE} cannot attack during their next turn", f"{FOE} cannot attack until the end of their next turn"),
        ("Play 1 [A], 1 [B], and 1 [C] from your hand", "Play 1 each of [A], [B], and [C] from your hand"),
        ("You may trash 1 card from your hand to draw 2 cards", "You may trash 1 card from your hand. If you do, draw 2 cards"),
        ("Draw 2 cards unless your opponent trashes 1 card from their hand", "Your opponent may trash 1 card from their hand. If they do not, draw 2 cards"),
        ("You cannot play Characters or activate Events during this turn", "You cannot play Characters during this turn and you cannot activate Events during this turn"),
    ],
)  # fmt: skip
def test_a_new_instruction_means_what_a_known_one_does(new, known):
    assert card(f"[On Play] {new}.").abilities == card(f"[On Play] {known}.").abilities


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("When an opponent's Character is K.O.'d by an opponent's effect, draw 1 card.", "the opponent's Characters is K.O.'d by the opponent's effect"),
        ("When you rest your opponent's Character using an effect, draw 1 card.", "is rested by your effect"),
        ("When either player activates an Event, draw 1 card.", "either player activates an Event"),
        ("This Character can only attack Characters.", "cannot attack any card (not Character)"),
        ("This Character gains +1000 power for each DON!! card given to it.", "the DON!! of this card"),
        ("[On Play] If your Leader has not attacked during this turn, draw 1 card.", "not so that earlier this turn (your Leader attacks)"),
        ("[On Play] Rest 1 Character with a cost 2 or more lower than this Character.", "cost at most (the cost of this card minus 2)"),
        ("[On Play] At the end of this turn, draw 1 card and rest this Character.", "(draw 1 card; then rest this card)"),
        ("[On Play] Look at 5 cards from the top of your deck; reveal up to 2 Events, add 1 to your hand and trash the other.", "put 1 of the chosen cards in"),
        ("If this Character would be K.O.'d, if your Leader is [A], you may draw 1 card instead.", "only if your Leader is (named [A]), optional: instead, draw"),
    ],
)  # fmt: skip
def test_a_new_wording_is_explained(text, said):
    assert said in next(explain(card(text)))


def test_it_is_not_guessed_which_fighter_is_meant():
    text = "When this Character K.O.s your opponent's Character in battle, set it as active."
    assert not card(text, manual=True).automated


def played(text, *answers, **a):
    spell = event(f"[Main] {text}", cost=0)
    return Table(a | {"hand": [spell, *a.get("hand", ())]}).play(spell, *answers)


def test_that_card_is_the_chosen_one_even_after_a_condition_on_the_leader():
    text = (
        "Up to 1 of your Characters gains +2000 power during this turn."
        " Then, if your Leader is [A], that card gains an additional +1000 power."
    )
    t = played(text, mate := card(power=1000), field=[mate], leader=leader(name="A"))
    assert (t.power(mate), t.power(t.a.leader.card)) == (4000, 5000)


@pytest.mark.parametrize(("answer", "hand"), [("yes", 1), ("no", 3)])
def test_if_you_do_not_is_the_alternative_to_if_you_do(answer, hand):
    text = "You may rest your Leader. If you do, draw 1 card. If you do not, draw 3 cards."
    assert len(played(text, answer).a.hand) == hand


@pytest.mark.parametrize(("name", "hand"), [("A", 1), ("B", 2), ("C", 0)])
def test_conditions_on_different_leaders_are_alternatives(name, hand):
    text = "If your Leader is [A], draw 1 card. If your Leader is [B], draw 2 cards."
    assert len(played(text, leader=leader(name=name)).a.hand) == hand


def test_every_card_of_a_draw_up_to_is_counted():
    text = "Draw up to 3 cards, and trash the same number of cards from your hand."
    assert not played(text, "yes", "yes", "no").a.hand


def test_don_can_be_given_from_the_don_deck():
    t = played("Give 1 DON!! card from your DON!! deck to your Leader.", don=2)
    assert (t.a.leader.don, t.a.active) == (1, 2)


def test_cards_leave_any_area_until_so_many_are_left():
    t = played(
        "Your opponent trashes cards from the top of their Life cards until they have 1 Life card."
    )
    assert len(t.b.life) == 1
    text = "Add cards from the top of your Life cards to your hand until you have 1 Life card."
    assert played(text, life=[FILLER] * 4).a.sizes[:2] == (3, 1)
