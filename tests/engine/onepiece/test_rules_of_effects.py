"""Rules 56 to 84, by their numbers: keywords, effects and their order."""

import re
from pathlib import Path

import pytest

from engine.onepiece.moves import Move
from tests.engine.onepiece.table import (
    ACTIVE_DON,
    FILLER,
    GIVEN_DON,
    Table,
    card,
    cast,
    counter,
    event,
    face_up,
    given,
    leader,
    rested,
)

DRAW = "Draw 1 card."
KO_ALL = "[Main] K.O. all of your opponent's Characters."


def test_every_rule_and_ruling_has_a_test(shared):
    names = " ".join(
        re.findall(
            r"def (test_\w+)",
            "".join(p.read_text() for p in Path(__file__).parent.glob("test_rul*.py")),
        )
    )
    rules = re.findall(r"\*\*R(\d+)\*\*", (shared / "onepiece" / "RULES.md").read_text())
    cases = re.findall(r"### (\d+)\.", (shared / "onepiece" / "RULINGS.md").read_text())
    assert rules and [n for n in rules if f"_r{n}_" not in names] == []
    assert cases and [n for n in cases if f"test_{n}_" not in names] == []


def test_r56_rush():
    t = Table({"hand": [one := card("[Rush]", power=5000)]})
    assert len(t.play(one).attack(one).b.life) == 2


def test_r57_rush_character():
    one, eager = (
        card("[Rush: Character]"),
        card("This Character can also attack active Characters."),
    )
    t = (
        Table({"hand": [one, eager]}, {"field": [rested(FILLER), standing := card()]})
        .play(one)
        .play(eager)
    )
    t.refuses("R57", t.attack, one).refuses("R39", t.attack, one, at=standing)
    t.refuses("R29", t.attack, eager, at=standing)
    assert len(t.attack(one, at=FILLER).b.trash) == 1


def test_r58_double_attack():
    assert Table({"leader": leader("[Double Attack]")}).attack().b.sizes == (2, 1, 0)


def test_r59_banish():
    t = Table(
        {"leader": leader("[Banish]")}, {"life": [card(trigger=f"[Trigger] {DRAW}")]}
    ).attack()
    assert t.b.sizes == (0, 0, 1) and "trigger" not in t.kinds


def test_r60_unblockable():
    t = Table(
        {"leader": leader("[Unblockable]")},
        {"field": [card("[Blocker]")], "hand": [aid := card(counter=1000)]},
    )
    assert len(t.attack(None, counter(aid)).b.life) == 3 and "block" not in t.kinds


def test_r61_activate_main_as_often_as_it_is_paid_for():
    one = card(f"[Activate: Main] ①: {DRAW}")
    t = Table(
        {"field": [rested(one)], "don": 2}, {"field": [theirs := card(f"[Activate: Main] {DRAW}")]}
    )
    assert len(t.activate(one).activate(one).refuses("R71", t.activate, one).a.hand) == 2
    t.attack(until="counter").refuses("R61", t.do, Move(1, "activate", t[theirs].uid))


def test_r62_two_timings_share_one_once_per_turn_and_answer_to_their_own_card():
    one = card(f"[Rush]\n[On Play]/[When Attacking] [Once Per Turn] {DRAW}")
    t = Table({"hand": [one]}).play(one).attack(one)
    assert len(t.a.hand) == 1
    assert len(t.end().end().play(FILLER).attack().a.hand) == 1
    assert len(t.attack(one).a.hand) == 2


def test_r63_conditions_hold_at_the_event_and_after_the_cost():
    one = card(f"[DON!! x1] [Your Turn] [When Attacking] DON!! −1: {DRAW}")
    assert Table({"field": [one]}).attack(one).kinds == ["counter"]
    assert Table({"field": [given(one, 1)]}).attack(one, "yes", ACTIVE_DON).a.hand
    assert not Table({"field": [given(one, 1)]}).attack(one, "yes", GIVEN_DON).a.hand


def test_r64_once_per_turn_is_for_each_copy_and_not_spent_by_declining():
    one = card("[Once Per Turn] When your opponent attacks, you may draw 1 card.")
    t = Table({"field": [FILLER] * 3}, {"field": [one]})
    assert len(t.attack(FILLER, "no").attack(t.a.field[1], "yes").attack(t.a.field[2]).b.hand) == 1
    one = card("[Activate: Main] [Once Per Turn] Rest up to 1 of your Characters.")
    t = Table({"field": [one, one]})
    first, second = t.a.field
    t.activate(first, "done").refuses("R64", t.activate, first).activate(second, first)
    assert t.end().end().activate(first, second)[second].rested


def test_r65_an_auto_effect_is_compulsory_each_time_once_its_card_is_there():
    watcher, victims = card(f"When a Character is K.O.'d, {DRAW.lower()}"), {"field": [FILLER] * 2}
    assert (
        len(
            cast(
                "K.O. all of your opponent's Characters.", a={"field": [watcher]}, b=victims
            ).a.hand
        )
        == 2
    )
    late = "K.O. all of your opponent's Characters. Then, play 1 Character card from your trash."
    assert not cast(late, a={"trash": [watcher]}, b=victims).a.hand


def test_r66_nobody_responds_between_paying_and_resolving():
    t = cast(
        "①: K.O. all Characters.",
        "yes",
        b={"field": [FILLER], "hand": [event(f"[Counter] {DRAW}")]},
    )
    assert {prompt.seat for prompt, _ in t.asked} == {0} and not t.b.field
    t.refuses("R66", t.do, Move(1, "end"))


def test_r67_a_permanent_effect_starts_and_stops_in_mid_battle():
    head, aid = (
        leader("If you have 0 cards in your hand, this Leader gains +2000 power."),
        card(counter=1000),
    )
    t = Table({"leader": leader(power=7000)}, {"leader": head, "hand": [aid]})
    assert (len(t.attack(None, counter(aid)).b.life), t.power(head)) == (3, 7000)
    assert t.end().power(head) == 5000


def test_r68_a_replaced_event_never_happens_and_needs_its_action_in_full():
    one = card(
        "If this Character would be K.O.'d, you may trash 2 cards from your hand "
        f"instead.\n[On K.O.] {DRAW}"
    )
    text = "K.O. all of your opponent's Characters. Then, draw 1 card."
    t = cast(text, "yes", b={"field": [one], "hand": [FILLER] * 2})
    assert (t.area(one), t.b.hand, len(t.a.hand)) == ("character", [], 1)
    assert cast(text, b={"field": [one], "hand": [FILLER]}).area(one) == "trash"


def test_r69_the_cards_own_replacement_is_offered_first_and_each_only_once():
    own, other = (
        card(f"If {who} would be K.O.'d, you may draw 1 card instead.")
        for who in ("this Character", "your Character")
    )
    t = Table(b={"field": [other, rested(own)]}).attack(None, "no", "no", at=own)
    assert [p.source for p, _ in t.asked if p.kind == "replace"] == [own.number, other.number]
    assert t.area(own) == "trash"


def test_r70_cards_leave_together():
    shield = card("Your Characters other than this Character cannot be K.O.'d by effects.")
    t = cast("K.O. all of your opponent's Characters.", b={"field": [shield, ward := card()]})
    assert t.area(shield, ward) == "trash character"
    saver = card("If your Character would be K.O.'d, you may draw 1 card instead.")
    t = cast("K.O. all of your opponent's Characters.", "yes", b={"field": [saver, FILLER, FILLER]})
    assert (len(t.b.field), len(t.b.hand)) == (3, 1)


def test_r71_a_cost_is_all_or_nothing_and_may_be_declined():
    one = card(f"[On Play] Rest this Character and trash 1 card from your hand: {DRAW}")
    assert not Table({"hand": [one]}).play(one)[one].rested
    t = Table({"hand": [one, FILLER]})
    assert (t.play(one, "no").a.sizes, t[one].rested) == ((1, 3, 0), False)
    assert Table({"hand": [one, FILLER]}).play(one, "yes").a.sizes == (1, 3, 1)


@pytest.mark.parametrize(
    "cost",
    [
        "rest this Character",
        "turn 1 card from the top of your Life cards face-up",
        "rest your Leader and 1 of your Leader or Character cards",
    ],
)
def test_r72_what_is_already_so_pays_nothing(cost):
    one = card(f"[Activate: Main] You may {cost}: {DRAW}")
    t = Table({"field": [rested(one)], "life": [face_up(FILLER), FILLER]})
    t.refuses("R71", t.activate, one)


def test_r73_up_to_plain_numbers_and_exact_costs():
    three, two = card(cost=3), card(cost=2)
    t = cast("K.O. up to 2 Characters with a cost of 3.", three, b={"field": [three, two]})
    assert t.offered() == {three} and t.area(three, two) == "trash character"
    assert cast("Trash 3 cards from your hand.", a={"hand": [FILLER]}).a.hand == []
    assert len(cast("Draw up to 3 cards.", "yes", "no").a.hand) == 1


def test_r74_one_may_fail_to_find_and_looks_at_what_there_is():
    t = cast(
        "Look at 5 cards from the top of your deck and play 1 Character card.",
        "done",
        a={"depth": 2},
    )
    assert (t.a.field, len(t.a.deck), t.game.outcome) == ([], 2, None)


def test_r75_who_chooses_and_a_blind_pick():
    hand = {"hand": [first := card(), last := card()]}
    assert (
        cast("Your opponent trashes 1 card from their hand.", first, b=hand).asked[0][0].seat == 1
    )
    t = cast("Trash 1 card from your opponent's hand.", b=hand)
    assert t.kinds == ["shuffle"] and t.area(first, last) == "hand trash"
    t = cast(
        "You and your opponent trash cards from your hands until you each have 1 card in "
        "your hands.",
        FILLER,
        first,
        a={"hand": [FILLER] * 2},
        b=hand,
    )
    assert [prompt.seat for prompt, _ in t.asked] == [0, 1]


def test_r76_a_failed_if_skips_all_the_rest():
    assert (
        len(
            cast(f"{DRAW} Then, if you have 9 Life cards, draw 2 cards. Then, draw 4 cards.").a.hand
        )
        == 1
    )
    assert cast("②: If you have 9 Life cards, draw 1 card.", "yes").a.active == 8
    assert (
        cast("If you have 9 Life cards, you may rest 2 of your DON!! cards: Draw 1 card.").kinds
        == []
    )
    assert not cast("Trash 1 card from your hand. If you do, draw 1 card.").a.hand


def test_r77_then_only_gives_the_order():
    assert (
        len(
            cast(
                "K.O. up to 1 Character and draw 1 card. Then, draw 1 card.",
                "done",
                b={"field": [FILLER]},
            ).a.hand
        )
        == 2
    )


def test_r78_impossible_and_empty_actions_do_nothing():
    assert cast("Trash 5 cards from the top of your Life cards.").a.life == []
    assert not cast(
        "Rest 1 of your Characters. If you do, draw 1 card.", a={"field": [rested(FILLER)]}
    ).a.hand
    assert (
        len(
            cast(
                "Draw cards so that you have 1 card in your hand.", a={"hand": [FILLER] * 2}
            ).a.hand
        )
        == 2
    )


def test_r79_text_beats_the_rules_and_cannot_beats_can():
    able = card("This Character can also attack active Characters.")
    torn = card("This Character can also attack active Characters and cannot attack.")
    t = Table({"field": [able, torn]}, {"field": [target := card()]})
    t.refuses("R79", t.attack, torn, at=target)
    assert t.attack(able, at=target).area(target) == "trash"


def test_r80_cannot_be_rested_and_cannot_play():
    one = card(
        "[Blocker]\nThis Character cannot be rested.\n[Activate: Main] You may rest this "
        f"Character: {DRAW}"
    )
    t = cast("Rest all Characters.", a={"field": [one]}, b={"field": [one]})
    t.refuses("R80", t.attack, one).refuses("R71", t.activate, one)
    assert "block" not in t.attack().kinds and not t[one].rested
    ban = "You cannot play {} during this turn. Then, play up to 1 Character card from your hand."
    t = cast(
        ban.format("cards from your hand"),
        FILLER,
        a={"hand": [FILLER, other := card(), spell := event(KO_ALL)]},
    )
    assert len(t.refuses("R80", t.play, other).refuses("R80", t.play, spell).a.field) == 1
    assert not cast(ban.format("Character cards"), a={"hand": [FILLER]}).a.field


def test_r81_negation_takes_a_cards_own_text_and_no_more():
    one = card(
        f"[Blocker]\nThis Character gains +1000 power.\n[Activate: Main] {DRAW}\n[On K.O.] {DRAW}"
    )
    t = cast(
        "All of your Characters gain [Banish] and +2000 power during this turn. Then, "
        "negate the effects of all of your Characters during this turn.",
        a={"field": [one], "hand": [end := event("[Main] K.O. all Characters.")]},
    )
    assert (t.has(one, "Blocker"), t.has(one, "Banish"), t.power(one)) == (False, True, 5000)
    assert not t.refuses("R81", t.activate, one).play(end).a.hand


def test_r82_what_an_effect_sets_off_waits_for_its_end():
    guest = card("[On Play] If you have 0 Life cards, draw 1 card.")
    assert cast(
        "Play 1 Character card from your trash. Then, trash 3 cards from the top of your "
        "Life cards.",
        a={"trash": [guest]},
    ).a.hand


def test_r83_the_turn_players_batch_then_the_others_then_the_next():
    guest = card(f"[On Play] {DRAW}")
    first, second = (
        card("When you attack, play 1 Character card from your trash."),
        card(f"When you attack, {DRAW.lower()}"),
    )
    theirs = card(f"[On Your Opponent's Attack] {DRAW}")
    t = Table({"field": [second, first], "trash": [guest]}, {"field": [theirs]}).attack(None, first)
    assert [e.number for e in t.events if e.kind == "effect"] == [
        c.number for c in (first, second, theirs, guest)
    ]


def test_r84_a_waiting_effect_is_lost_but_a_begun_one_finishes():
    one = card("[When Attacking] K.O. all Characters. Then, draw 1 card.")
    t = Table({"field": [one]}, {"field": [card(f"[On Your Opponent's Attack] {DRAW}")]}).attack(
        one
    )
    assert (len(t.a.hand), len(t.b.hand), t.area(one)) == (1, 0, "trash")
