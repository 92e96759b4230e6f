"""Rules 28 to 55, by their numbers: playing cards, DON!!, battle and damage."""

import pytest

from engine.onepiece.moves import Move
from engine.onepiece.views import view
from tests.engine.onepiece.table import (
    ACTIVE_DON,
    FILLER,
    GIVEN_DON,
    RESTED_DON,
    TRIGGER,
    Table,
    block,
    card,
    counter,
    event,
    face_up,
    given,
    leader,
    rested,
    stage,
    use,
)

DRAW = "Draw 1 card."
BOOST = "[Counter] Your Leader gains +3000 power during this battle."
KO = "[Main] K.O. up to 1 of your opponent's Characters."


def test_r28_a_card_is_paid_for_with_active_don():
    dear, cheap, free = card(cost=3), card(cost=2), card(cost=0)
    t = Table({"hand": [dear, cheap, free], "don": 2, "rested_don": 5})
    t.refuses("R28", t.play, dear).play(cheap).play(free)
    assert (t.a.active, len(t.a.field)) == (0, 2)


def test_r29_a_new_character_cannot_attack_but_can_do_the_rest():
    one = card(f"[Activate: Main] You may rest this Character: {DRAW}")
    t = Table({"hand": [one]}).play(one)
    t.refuses("R29", t.attack, one).give(one).activate(one)
    assert (t[one].don, len(t.a.hand)) == (1, 1)


def test_r30_making_room_is_no_ko_and_cannot_be_prevented():
    old = card(
        f"This Character cannot be removed from the field by effects.\n[On K.O.] {DRAW}\nIf "
        "this Character would leave the field, you may draw 1 card instead."
    )
    one, new = event("[Main] Play up to 1 Character card from your hand."), card()
    t = Table({"field": [old, *[FILLER] * 4], "hand": [one, new]}).play(one, new, old)
    assert (t.area(old, new), t.a.hand) == ("trash character", [])


def test_r31_a_second_stage_trashes_the_first():
    old, new = stage(), stage()
    assert Table({"stage": old, "hand": [new]}).play(new).area(old, new) == "trash stage"


def test_r32_events_need_their_timing_and_resolve_from_the_trash():
    main, quick, idle = (
        event(f"[Main] If you have 1 or more Events in your trash, {DRAW.lower()}"),
        event(BOOST),
        event(KO),
    )
    t = Table({"hand": [main, quick, idle]}, {"hand": [theirs := event(KO)]})
    t.refuses("R32", t.play, quick).play(main).play(idle)
    assert t.a.sizes == (2, 3, 2)
    t.attack(until="counter").refuses("R32", t.do, Move(1, "play", t[theirs].uid))


def test_r33_effects_play_for_free_and_a_discount_waits_for_a_paid_play():
    guest, payer = card(f"[On Play] {DRAW}", cost=5), card(cost=5)
    one = event(
        "[Main] The next time you play a Character card from your hand during this turn, "
        "the cost will be reduced by 2. Then, play up to 1 Character card from your hand.",
        cost=0,
    )
    t = Table({"hand": [one, guest, payer]}).play(one, guest)
    assert (t.a.active, len(t.a.hand)) == (10, 2)
    assert (t.play(payer).a.active, t.play(FILLER).a.active) == (7, 6)
    caller, called = (
        event("[Main] Activate up to 1 Event from your hand.", cost=0),
        event(f"[Main] ②: {DRAW}", cost=7),
    )
    t = Table({"hand": [caller, called]}).play(caller, called, "yes")
    assert (t.a.active, t.a.sizes) == (8, (1, 3, 2))


def test_r34_giving_active_don_to_your_own_cards():
    t = Table({"field": [rested(FILLER)], "don": 3}, {"field": [theirs := card()]})
    t.refuses("R34", t.give, FILLER, 4).refuses("R25", t.give, theirs).give(FILLER, 3)
    assert (t[FILLER].don, t.a.active) == (3, 0)
    t.refuses("R34", t.give, t.a.leader)


def test_r35_given_don_adds_power_on_its_owners_turn_only():
    one = card("[DON!! x2] This Character gains [Blocker].")
    t = Table({"field": [one]}).give(one, 2)
    assert t.power(one) == 5000
    assert (t.end().power(one), t.has(one, "Blocker")) == (3000, True)


def test_r36_the_don_of_a_card_that_leaves_come_back_rested():
    t = Table(b={"field": [rested(FILLER, don=2)], "don": 1}).attack(at=FILLER)
    assert (t.b.active, t.b.rested, t.b.given) == (1, 2, [])


def test_r37_given_don_is_on_the_field_but_neither_active_nor_rested():
    one = card(
        "[Activate: Main] If you have 3 DON!! cards on your field and 1 active DON!! card, "
        "rest all of your DON!! cards. Then, draw 1 card."
    )
    t = Table({"field": [given(one, 2)], "don": 1}).activate(one)
    assert (len(t.a.hand), t.a.rested, t[one].don) == (1, 1, 2)


def test_r38_don_minus_returns_any_mix_and_a_circle_rests():
    one = card(f"[Activate: Main] ① DON!! −3: {DRAW}")
    t = Table({"field": [given(one, 2)], "don": 3}).activate(one, ACTIVE_DON, RESTED_DON, GIVEN_DON)
    assert (t.a.active, t.a.rested, t[one].don, len(t.a.hand)) == (1, 0, 1, 1)


def test_r39_who_attacks_whom():
    weak, standing, lying = (
        card("[Activate: Main] Set this Character as active.", power=0),
        card(),
        card(),
    )
    t = Table({"field": [weak]}, {"field": [standing, rested(lying)]})
    t.refuses("R39", t.attack, at=standing).refuses("R39", t.attack, at=weak).attack(weak)
    t.refuses("R39", t.attack, weak).activate(weak).attack(weak, at=lying)
    assert t[weak].rested


def test_r40_the_attackers_effects_come_before_the_defenders():
    mine, theirs = card(f"[When Attacking] {DRAW}"), card(f"[On Your Opponent's Attack] {DRAW}")
    t = Table({"field": [mine]}, {"field": [theirs, rested(other := card(power=9000))]})
    assert [e.seat for e in t.attack(mine, at=other).events if e.kind == "effect"] == [0, 1]


def test_r41_one_active_blocker_becomes_the_target():
    guard, spare = card(f"[Blocker]\n[On Block] {DRAW}", power=5000), card("[Blocker]")
    b = {
        "field": [guard, spare, rested(card("[Blocker]")), FILLER],
        "hand": [aid := card(counter=1000)],
    }
    t = Table(b=b).attack(None, block(guard), counter(aid))
    assert t.kinds.count("block") == 1 and t.offered("block") == {guard, spare}
    assert (t.area(guard), t[guard].rested, t.b.sizes) == ("character", True, (1, 3, 1))


def test_r42_counters_and_counter_events_in_any_number():
    aid, quick, plain = card(counter=2000), event(BOOST), card()
    t = Table({"leader": leader(power=9000)}, {"hand": [aid, aid, quick, plain], "field": [FILLER]})
    t.attack(None, counter(aid, on=FILLER), use(quick), counter(aid), until="counter")
    assert (t.power(FILLER), t.power(t.b.leader), t.b.active) == (5000, 10000, 9)
    t.refuses("R42", t.do, Move(1, "counter", t[plain].uid, t.b.leader.uid))
    assert len(t.do(Move(1, "pass")).b.life) == 3


def test_r43_only_the_highest_counter_value_counts():
    head = leader("All of your Character cards have a +1000 Counter, according to the rules.")
    t = Table(b={"leader": head, "hand": [FILLER, aid := card(counter=2000)]})
    t.attack(None, counter(FILLER), counter(aid))
    assert [e.amount for e in t.events if e.kind == "countered"] == [1000, 2000]


@pytest.mark.parametrize(
    ("power", "needed", "life"), [(4000, 0, 3), (5000, 1000, 2), (7000, 3000, 2)]
)
def test_r44_the_attacker_wins_a_tie(power, needed, life):
    t = Table({"field": [one := card(power=power)]}).attack(one, until="counter")
    assert view(t.game, None).battle.needed == needed
    assert (len(t.do(Move(1, "pass")).b.life), t.area(one)) == (life, "character")


def test_r45_a_battle_skips_to_its_end_when_a_card_has_left():
    one = card("[When Attacking] K.O. all of your opponent's rested Characters.")
    t = Table({"field": [one]}, {"field": [rested(FILLER), card("[Blocker]")]}).attack(
        one, at=FILLER
    )
    assert t.kinds == [] and t.game.battle is None


def test_r46_an_attack_stands_though_its_target_became_active():
    one = card("[On Your Opponent's Attack] Set this Character as active.")
    assert Table(b={"field": [rested(one)]}).attack(at=one).area(one) == "trash"


def test_r47_end_of_battle_effects_come_before_the_battles_bonuses_end():
    one = card(
        "[When Attacking] This Character gains +5000 power during this battle.\nAt the end "
        "of a battle in which this Character battles your opponent's Character, if this "
        "Character has 8000 power or more, draw 1 card."
    )
    t = Table({"field": [one]}, {"field": [guard := card("[Blocker]")]}).attack(one, block(guard))
    assert (len(t.a.hand), t.power(one)) == (1, 3000)
    assert not Table({"field": [one]}).attack(one).a.hand


def test_r48_damage_takes_the_top_life_card_unseen():
    t = Table(b={"life": [top := card(), FILLER]}).attack()
    assert t.area(top) == "hand" and top.number not in repr(t.events)


def test_r49_a_trigger_is_free_and_declining_looks_like_having_none():
    top = card(trigger=f"[Trigger] {DRAW}", cost=9)
    t = Table(b={"life": [top], "don": 0}).attack(None, TRIGGER)
    assert (t.area(top), len(t.b.hand)) == ("trash", 1)
    head = leader()
    declined, none = (Table({"leader": head}, {"life": [one]}).attack() for one in (top, FILLER))
    assert (declined.events, declined.kinds) == (none.events, none.kinds)


def test_r50_a_trigger_card_is_in_no_area():
    text = (
        "[Trigger] If you have 0 Life cards and 0 cards in your hand and 0 cards in your "
        "trash, play this card."
    )
    assert (
        Table(b={"life": [top := card(trigger=text)]}).attack(None, TRIGGER).area(top)
        == "character"
    )


def test_r51_only_damage_offers_a_trigger():
    top = card(trigger="[Trigger] Play this card.")
    hurt, take = (
        event("[Main] Deal 1 damage to your opponent."),
        event("[Main] Add 1 card from the top of your opponent's Life cards to the owner's hand."),
    )
    assert (
        Table({"hand": [hurt]}, {"life": [face_up(top)]}).play(hurt, TRIGGER).area(top)
        == "character"
    )
    assert Table({"hand": [take]}, {"life": [top]}).play(take).kinds == []


def test_r52_an_events_trigger_is_no_event_activation():
    watcher = card(f"When your opponent activates an Event, {DRAW.lower()}")
    top = event(f"[Main] {DRAW}", trigger="[Trigger] Activate this card's [Main] effect.")
    t = Table({"field": [watcher]}, {"life": [top]}).attack(None, TRIGGER)
    assert (len(t.a.hand), len(t.b.hand)) == (0, 1)


def test_r53_the_second_point_is_taken_though_the_attacker_has_left():
    one, top = (
        card("[Double Attack]", power=5000),
        card(trigger="[Trigger] K.O. all of your opponent's Characters."),
    )
    t = Table({"field": [one]}, {"life": [top, FILLER, FILLER]}).attack(one, TRIGGER)
    assert (t.area(one), len(t.b.life)) == ("trash", 1)


def test_r54_only_a_hit_at_0_life_wins():
    t = Table({"field": [one := card("[Double Attack]", power=5000)]}, {"life": 1})
    assert t.attack(one).game.outcome is None
    assert t.attack().game.outcome == (0, "damage")


def test_r55_effects_wait_for_the_damage_except_deals_damage():
    one = card(
        "[Double Attack]\nWhen this Character's attack deals damage to your opponent's "
        f"Life, {DRAW.lower()}",
        power=5000,
    )
    top = card(f"[On Play] {DRAW}", trigger="[Trigger] Play this card.")
    t = Table({"field": [one]}, {"life": [top, FILLER]}).attack(one, TRIGGER)
    order = [
        e.origin or e.number
        for e in t.events
        if e.kind == "effect" or (e.kind, e.origin) == ("moved", "life")
    ]
    assert order == ["life", one.number, top.number, "life", top.number]
