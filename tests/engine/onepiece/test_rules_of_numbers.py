"""Rules 85 to 101, by their numbers: durations, numbers, leaving the field, and the end."""

import pytest

from engine.onepiece.moves import Move
from tests.engine.onepiece.table import (
    FILLER,
    Table,
    card,
    cast,
    event,
    given,
    leader,
    rested,
    use,
)

DRAW = "Draw 1 card."


def test_r85_permanent_effects_settle_and_a_bonus_can_hold_itself_up():
    head = leader("All of your Characters with a cost of 2 or more gain +1 cost.")
    one = card("If this Character has a cost of 3 or more, this Character gains [Blocker].", cost=2)
    cut = event("[Main] Give all of your Characters −1 cost during this turn.")
    t = Table({"leader": head, "field": [one], "hand": [cut, cut]})
    assert (t.cost(one), t.has(one, "Blocker")) == (3, True)
    assert (t.play(cut).cost(one), t.has(one, "Blocker")) == (2, False)
    assert t.play(cut).cost(one) == 0


def test_r86_a_resolved_effect_fixes_its_cards_and_amounts():
    text = (
        "If you have 1 Character, all of your Characters gain +1000 power during this turn "
        "for every card in your hand."
    )
    t = cast(text, a={"field": [old := card()], "hand": [new := card(), FILLER]}).play(new)
    assert (t.power(old), t.power(new)) == (5000, 3000)
    t = cast("You cannot attack during this turn.", a={"hand": [quick := card("[Rush]")]}).play(
        quick
    )
    t.refuses("R79", t.attack, quick)


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ("during this battle", 0),
        ("during this turn", 1),
        ("until the end of your opponent's next turn", 1),
        ("until the start of your next turn", 1),
        ("until the start of your opponent's next turn", 2),
        ("until the end of your next turn", 2),
    ],
)
def test_r87_durations_begun_in_the_opponents_turn(duration, turns):
    one = event(f"[Counter] Your Leader gains +1000 power {duration}.")
    t = Table(b={"hand": [one]}).attack(None, use(one))
    assert [t.power(t.b.leader) > 5000, *(t.end().power(t.b.leader) > 5000 for _ in "ab")] == [
        at < turns for at in range(3)
    ]


def test_r88_not_becoming_active_skips_one_refresh():
    text = (
        "All of your opponent's Characters will not become active in your opponent's next "
        "Refresh Phase."
    )
    riser = card("[End of Your Opponent's Turn] Set this Character as active.")
    t = cast(text, b={"field": [rested(FILLER), rested(riser)]}).end()
    assert [piece.rested for piece in t.b.field] == [True, False]
    assert not t.end().end()[FILLER].rested


def test_r89_base_power_and_the_highest_of_several():
    text = (
        "Your Leader's base power becomes 4000 during this turn. Then, your Leader's base "
        "power becomes 2000 during this turn. Then, if your Leader has 4000 base power, "
        "draw 1 card."
    )
    t = cast(text, a={"leader": given(leader(), 2)})
    assert (t.power(t.a.leader), len(t.a.hand)) == (6000, 1)


def test_r90_setting_power_and_cost_to_0():
    zero = "Set the power of all Characters to 0 during this turn."
    t = cast(
        f"Give all Characters −4000 power during this turn. {zero}",
        a={"field": [big := card(power=9000), small := card()]},
    )
    assert (t.give(big).power(big), t.power(small)) == (1000, -1000)
    cutter, dear = card("Give all of your opponent's Characters −2 cost."), card(cost=5)
    t = cast(
        "Set the cost of all Characters to 0 during this turn. Then, trash all of your Characters.",
        a={"field": [cutter]},
        b={"field": [dear]},
    )
    assert (t.cost(dear), t.end().cost(dear)) == (0, 5)


def test_r91_negative_powers_compare_as_numbers():
    t = cast(
        "Give all Characters −5000 power during this turn.",
        a={"field": [low := card(power=2000), high := card(power=4000)]},
        b={"field": [rested(FILLER)]},
    )
    assert len(t.attack(low, at=t.b.field[0]).b.field) == 1
    assert not t.attack(high, at=t.b.field[0]).b.field


def test_r92_a_negative_cost_reads_0_but_is_kept():
    up = event("[Main] All Characters gain +12 cost during this turn.")
    t = cast("Give all Characters −2 cost during this turn.", a={"field": [FILLER], "hand": [up]})
    assert (t.cost(FILLER), t.play(up).cost(FILLER)) == (0, 11)


def test_r93_what_is_a_ko_and_what_protects():
    one = card(f"This Character cannot be K.O.'d by effects.\n[On K.O.] {DRAW}")
    assert cast("K.O. up to 1 Character.", one, b={"field": [one]}).area(one) == "character"
    assert cast("Trash up to 1 Character.", one, b={"field": [one]}).b.sizes == (0, 3, 1)
    assert Table(b={"field": [rested(one)]}).attack(at=one).b.sizes == (1, 3, 1)


def test_r94_on_ko_checks_on_the_field_and_resolves_from_the_trash():
    one = card("[DON!! x1] [On K.O.] Add this Character card to your hand.")
    assert Table(b={"field": [rested(one, don=1)]}).attack(at=one).area(one) == "hand"
    assert Table(b={"field": [rested(one)]}).attack(at=one).area(one) == "trash"
    one = card(f"When this Character is removed from the field, {DRAW.lower()}")
    assert len(cast("Trash all Characters.", b={"field": [one]}).b.hand) == 1
    assert not cast(
        "Place all Characters at the bottom of the owner's deck.", b={"field": [one]}
    ).b.hand


def test_r95_a_card_that_comes_back_is_new():
    one = card(
        "[Activate: Main] [Once Per Turn] This Character gains +1000 power during this "
        "turn. Then, trash this Character at the end of this turn."
    )
    back = event("[Main] Return all Characters to the owner's hand.")
    t = Table({"field": [one], "hand": [back]}).activate(one).play(back).play(one)
    assert t.refuses("R29", t.attack, one).power(one) == 3000
    assert t.game.used[0][0] != t[one].uid and t.end().area(one) == "character"


def test_r96_an_empty_deck_loses_with_no_failed_draw():
    assert Table(b={"depth": 1}).end().game.outcome == (0, "deck")


def test_r97_defeat_is_checked_at_once_and_both_can_lose():
    t = cast("Trash 3 cards from the top of your deck. Then, you win the game.", a={"depth": 2})
    assert t.game.outcome == (1, "deck")
    both = "Trash 1 card from the top of each of your and your opponent's decks."
    assert cast(both, a={"depth": 1}, b={"depth": 1}).game.outcome == (None, "deck")


def test_r98_a_card_wins_or_loses_outright():
    assert cast("You win the game.").game.outcome == (0, "card")
    assert cast("You lose the game.").game.outcome == (1, "card")


@pytest.mark.parametrize("seat", [0, 1])
def test_r99_conceding_at_any_moment(seat):
    t = Table().attack(until="counter").do(Move(seat, "concede"))
    assert t.game.outcome == (1 - seat, "concession")
    t.refuses("R96", t.do, Move(seat, "concede"))


def test_r100_loops():
    text = "[On Play] K.O. this Character.\n[On K.O.] {} this Character card from your trash."
    endless, optional = card(text.format("Play")), card(text.format("You may play"))
    assert Table({"hand": [endless]}).play(endless).game.outcome == (None, "loop")
    assert Table({"hand": [optional]}).play(optional, *["yes"] * 200, "no").game.outcome is None
    idle = card("[Activate: Main] Set this Character as active.")
    t = Table({"field": [idle]}).activate(idle)
    assert not t.refuses("R100", t.activate, idle).attack(idle).activate(idle)[idle].rested


def test_r101_an_extra_turn_is_a_whole_turn_and_your_next():
    text = (
        "Your Leader gains +1000 power until the start of your next turn. Then, your "
        "Leader gains +2000 power until the end of your opponent's next turn. Then, take "
        "an extra turn after this one."
    )
    t = cast(text, a={"don": 2, "hand": [new := card(power=5000)]}).play(new).end()
    assert (t.game.active, len(t.a.hand), t.a.active, t.power(t.a.leader)) == (0, 1, 4, 7000)
    assert len(t.attack(new).b.life) == 2
    assert (t.end().game.active, t.power(t.a.leader), t.end().power(t.a.leader)) == (1, 7000, 5000)
