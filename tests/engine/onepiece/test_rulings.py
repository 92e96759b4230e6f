"""The worked cases of the rulings, by their numbers, with the real cards."""

from functools import partial

import pytest

from engine.onepiece.views import view
from tests.engine.onepiece.table import (
    ACTIVE_DON,
    FILLER,
    GIVEN_DON,
    RESTED_DON,
    TRIGGER,
    Table,
    block,
    counter,
    given,
    leader,
    numbers,
    rested,
    use,
)


@pytest.fixture
def table(real_cards):
    return partial(Table, library=real_cards)


def test_1_double_attack_against_1_life(table):
    t = table({"field": ["P-028"]}, {"life": 1}).attack("P-028")
    assert (t.b.sizes, t.game.outcome) == ((1, 0, 0), None)
    assert t.attack().game.outcome == (0, "damage")


def test_2_a_trigger_between_two_points_of_damage(table):
    t = table({"field": ["P-028"]}, {"life": ["OP03-118"], "hand": [FILLER] * 2})
    t.attack("P-028", TRIGGER, "yes", 1)
    assert (t.b.sizes, t.area("OP03-118"), t.game.outcome) == ((1, 0, 3), "trash", None)


def test_3_other_effects_wait_for_all_the_damage(table):
    t = table({"field": ["P-028"]}, {"leader": "OP05-098", "life": 1}).attack("P-028")
    assert t.b.sizes == (0, 1, 1)


def test_4_whitebeards_life_is_not_damage(table):
    t = table({"leader": "OP02-001", "life": ["ST01-002", FILLER]}).end()
    assert t.area("ST01-002") == "hand" and "trigger" not in t.kinds
    assert len(t.end().a.life) == 1
    t = table({"leader": "OP02-001", "life": 0}).end()
    assert (t.a.sizes, t.game.outcome) == ((0, 0, 0), None)


def test_5_the_trigger_card_is_no_longer_life(table):
    t = table({"life": 2, "field": ["ST01-008", "ST01-010"]}, {"life": ["EB01-059", FILLER]})
    t.attack(None, TRIGGER, "ST01-008")
    assert numbers(t.offered()) == {"ST01-008"} and t.area("ST01-008") == "trash"


def test_6_a_trigger_pays_the_cost_in_the_text(table):
    t = table({"field": ["ST01-010"]}, {"life": ["OP03-074"], "don": 0, "rested_don": 2})
    t.attack(None, TRIGGER, "yes", "ST01-010")
    assert (t.b.dons, t.area("ST01-010", "OP03-074")) == (0, "deck trash")
    t = table({"field": ["ST01-010"]}, {"life": ["OP03-074"], "don": 0, "rested_don": 1})
    t.attack(None, TRIGGER)
    assert (t.b.dons, t.area("ST01-010", "OP03-074")) == (1, "character trash")


def test_7_a_trigger_is_not_an_event_being_activated(table):
    t = table({"field": [given("OP01-004", 1)]}, {"life": ["ST01-014"], "hand": ["ST01-014"]})
    assert not t.attack(None, TRIGGER, "done").a.hand
    t.attack("OP01-004", use("ST01-014"), t.b.leader)
    order = [(e.kind, e.to) for e in t.events]
    assert len(t.a.hand) == 1 and order.index(("changed", "")) < order.index(("moved", "hand"))


def test_8_the_deck_runs_out_in_mid_effect(table):
    side = {"depth": 2, "field": [given("ST03-005", 1)], "hand": ["ST03-010"]}
    t = table(side).attack("ST03-005")
    assert (t.game.outcome, t.a.trash, len(t.b.life)) == ((1, "deck"), [], 3)
    assert table(side | {"leader": "OP03-040"}).attack("ST03-005").game.outcome == (0, "deck")
    assert table(side).play("ST03-010", "top").game.outcome is None


def test_9_namis_win_can_be_negated(table):
    b = {"leader": "OP03-040", "depth": 1, "field": [rested("OP01-080")]}
    t = table({"leader": "OP09-081", "hand": ["OP09-093"]}, b).play("OP09-093")
    t.activate("OP09-093", "OP03-040", "done").attack(at="OP01-080")
    assert t.game.outcome == (0, "deck")
    assert table(b=b).attack(at="OP01-080").game.outcome == (1, "deck")


def test_10_the_target_is_named_before_when_attacking(table):
    t = table({"field": [given("OP01-035", 1)]}, {"field": ["ST01-008"]})
    t.refuses("R39", t.attack, "OP01-035", at="ST01-008").attack("OP01-035", "ST01-008")
    assert t["ST01-008"].rested and len(t.b.life) == 2
    assert t.attack(at="ST01-008").area("ST01-008") == "trash"


def test_11_the_attacker_is_removed_in_the_counter_step(table):
    b = {"field": [rested("ST01-003")], "hand": ["OP01-026", "ST01-008"]}
    t = table({"field": ["ST01-009"]}, b)
    t.attack("ST01-009", use("OP01-026"), "done", "ST01-009", counter("ST01-008"), at="ST01-003")
    assert t.area("ST01-009", "ST01-008", "ST01-003") == "trash trash character"
    assert t.game.battle is None and not {"hit", "stopped"} & {e.kind for e in t.events}


def test_12_zero_and_negative_power(table):
    b = {"field": [rested("OP01-006")], "hand": ["ST01-011"]}
    t = table({"field": ["OP01-006"], "hand": ["OP01-006"]}, b)
    otama = t.b.field[0]
    assert t.play("OP01-006", otama).power(otama) == -2000
    assert t.attack("OP01-006", counter("ST01-011"), at=otama).area(otama) == "trash"


@pytest.mark.parametrize(("life", "power", "left"), [(2, 9000, 2), (3, 7000, 2)])
def test_13_that_card_and_the_end_of_a_battle_bonus(table, life, power, left):
    t = table({"field": ["OP02-007"]}, {"life": life, "hand": ["OP01-029"]})
    t.attack("OP02-007", use("OP01-029"), t.b.leader)
    assert 5000 + sum(e.amount for e in t.events if e.kind == "changed") == power
    assert (len(t.b.life), t.power(t.b.leader)) == (left, 5000)


def test_14_a_changed_target(table):
    b = {"leader": "ST03-001", "field": ["ST03-002"], "hand": ["EB01-038", "ST03-017"]}
    t = table({"field": ["ST01-010"]}, b)
    t.attack("ST01-010", use("EB01-038"), "yes", RESTED_DON, use("ST03-017"), "ST03-002")
    stopped = next(e for e in t.events if e.kind == "stopped")
    assert stopped.target == t["ST03-002"].uid and not t["ST03-002"].rested
    assert len(t.b.life) == 3 and "block" not in t.kinds


def test_15_battles_needs_the_damage_step(table):
    sides = {"field": [given("ST02-010", 1)]}, {"field": ["ST03-008"], "hand": ["ST03-016"]}
    t = table(*sides).attack("ST02-010", block("ST03-008"))
    assert t.area("ST03-008") == "trash" and not t["ST02-010"].rested
    t = table(*sides).attack("ST02-010", block("ST03-008"), use("ST03-016"), "ST03-008")
    assert t["ST02-010"].rested and len(t.b.life) == 3


def test_16_rested_don_means_rested_in_the_cost_area(table):
    a = {"leader": "ST01-001", "don": 2, "field": [given("ST01-008", 1)]}
    t = table(a).activate("ST01-001", "ST01-001")
    assert (t.a.leader.don, t.a.active, t["ST01-008"].don) == (0, 2, 1)
    t = table(a | {"rested_don": 1}).activate("ST01-001", "ST01-001", 1)
    assert (t.a.leader.don, t.a.active) == (1, 2)


def test_17_a_given_don_on_the_opponents_turn(table):
    t = table({"field": ["ST01-013"]}).give("ST01-013")
    assert t.power("ST01-013") == 7000
    assert t.end().power("ST01-013") == 6000
    assert t.end().power("ST01-013") == 5000


def test_18_paying_with_the_don_that_met_the_condition(table):
    sides = {"field": [given("OP10-069", 1)], "don": 1}, {"field": ["ST01-003"]}
    assert (
        table(*sides).attack("OP10-069", "yes", ACTIVE_DON, "ST01-003").area("ST01-003") == "trash"
    )
    t = table(*sides).attack("OP10-069", "yes", GIVEN_DON)
    assert (t.area("ST01-003"), t.power("OP10-069"), len(t.b.life)) == ("character", 6000, 2)


def test_19_zoro_attacks_three_times(table):
    zoro = "OP06-118"
    t = table({"field": [zoro], "don": 3}).attack(zoro, "no").activate(zoro)
    assert len(t.attack(zoro, "yes").attack(zoro).b.life) == 0
    t = table({"field": [zoro]}).attack(zoro, "yes").attack(zoro).activate(zoro).attack(zoro)
    assert len(t.b.life) == 0 and t.a.active == 7
    t.refuses("R64", t.activate, zoro).refuses("R39", t.attack, zoro)


def test_20_a_cost_is_all_or_nothing(table):
    for a in ({"field": ["ST06-012"]}, {"field": [rested("ST06-012")], "hand": [FILLER]}):
        t = table(a, {"field": ["ST01-010"]})
        t.refuses("R71", t.activate, "ST06-012")


def test_21_a_replaced_cost_is_not_paid(table):
    t = table({"field": [given("OP05-087", 1), "OP04-082"]}, {"field": ["OP02-007"]})
    t.attack("OP05-087", "yes", "yes")
    assert (t.area("OP04-082"), t.a.leader.rested, t.cost("OP02-007")) == ("character", True, 6)


def test_22_a_failed_if_also_stops_the_then(table):
    t = table({"life": 4, "hand": ["OP13-054"]}).play("OP13-054")
    assert (t.a.hand, t.a.leader.don) == ([], 0)
    t = table({"hand": ["OP13-054"]}).play("OP13-054", 1)
    assert (len(t.a.hand), t.a.leader.don) == (2, 1)


def test_23_choosing_nothing_does_not_stop_the_then(table):
    a, b = {"leader": "OP02-001", "hand": ["OP02-013"]}, {"field": ["OP02-007"]}
    assert table(a, b).play("OP02-013", "done").has("OP02-013", "Rush")
    assert table(a, b).play("OP02-013", "OP02-007").power("OP02-007") == 5000
    t = table(a | {"leader": "ST01-001"}, b).play("OP02-013", "OP02-007")
    assert t.power("OP02-007") == 5000 and not t.has("OP02-013", "Rush")


def test_24_two_selections_in_one_sentence(table):
    sides = {"hand": ["OP07-118", FILLER]}, {"field": ["OP02-006", "ST01-010", "ST01-008"]}
    for first in ("OP02-006", "ST01-010"):
        t = table(*sides).play("OP07-118", "yes", first, "ST01-008")
        assert numbers(t.b.trash) == {first, "ST01-008"}
        assert numbers(t.offered(at=1)) == {"ST01-008"}
    assert not table(*sides).play("OP07-118", "yes", "done", "done").b.trash


def test_25_an_event_has_already_left_the_hand(table):
    t = table(b={"hand": ["ST03-017", *[FILLER] * 3]})
    assert len(t.attack(None, use("ST03-017"), t.b.leader).b.hand) == 4


def test_26_whole_types_and_parts_of_types(table):
    t = table({"deck": ["OP02-121", "ST06-003", "OP03-089"], "hand": ["OP03-089"]})
    t.play("OP03-089", "ST06-003")
    assert numbers(t.offered()) == {"ST06-003"} and numbers(t.a.trash) == {"OP02-121", "OP03-089"}
    assert [e.number for e in t.events if e.kind == "revealed"] == ["ST06-003"]
    t = table(b={"life": 2, "field": [rested("OP02-018")], "hand": ["OP02-009"]})
    assert t.attack(None, "yes", at="OP02-018").area("OP02-018") == "character"


def test_27_character_with_no_owner_named(table):
    for choice in ("ST01-010", "ST03-002", "ST03-009"):
        t = table({"field": ["ST03-002"], "hand": ["ST03-009"]}, {"field": ["ST01-010"]})
        t.play("ST03-009", choice)
        assert numbers((t.b if choice == "ST01-010" else t.a).hand) == {choice}


def test_28_the_opponents_choice_stays_private(table):
    t = table({"hand": ["OP06-093"]}, {"hand": ["ST01-008", *[FILLER] * 4]})
    t.play("OP06-093", 0, until="pick")
    assert t.game.prompt.seat == 1
    for viewer in (0, None):
        assert (
            "ST01-008" not in repr(view(t.game, viewer)) and not view(t.game, viewer).prompt.options
        )
    t.do(t.game.prompt.options[0])
    assert numbers(view(t.game, None).sides[1].trash[0][2:3]) == {"ST01-008"}


def test_29_an_on_play_waits_for_the_effect_that_played_the_card(table):
    t = table({"field": ["EB01-013"], "hand": ["OP06-036"]}, {"field": [rested("ST01-010")]})
    t.activate("EB01-013", "OP06-036", "ST01-010")
    order = [(e.kind, e.to) for e in t.events]
    assert t.a.active == 10 and order.index(("moved", "hand")) < order.index(("K.O.", ""))


def test_30_a_new_effect_goes_behind_the_opponents_waiting_one(table):
    a = {"leader": given("OP01-060", 2), "deck": ["OP07-045"], "hand": ["ST03-002"]}
    t = table(a, {"leader": "OP07-019"}).attack(None, "yes", "yes", "yes", "done", "ST03-002")
    assert numbers(t.offered()) == {"OP01-060", "OP07-045"} and t.area("ST03-002") == "character"


def test_31_a_waiting_effect_is_lost_with_its_card(table):
    t = table({"hand": ["OP03-013"]}, {"leader": "OP04-019", "field": ["OP04-024"]})
    t.play("OP03-013", "OP04-024")
    assert t.area("OP04-024") == "trash" and not t["OP03-013"].rested


def test_32_the_sixth_character(table):
    a = {"field": [given("OP01-080", 2), *[FILLER] * 4], "hand": ["ST03-002"], "don": 3}
    t = table(a).play("ST03-002", "OP01-080")
    assert (t.a.sizes, t.a.active, t.a.rested) == ((0, 3, 1), 0, 5)
    t = table(a | {"don": 2})
    t.refuses("R28", t.play, "ST03-002")


@pytest.mark.parametrize("victim", ["OP02-114", "OP01-080"])
def test_33_trash_is_not_ko(table, victim):
    t = table({"hand": ["OP06-092"]}, {"field": ["OP02-114", "OP01-080"]})
    assert t.play("OP06-092", 0, victim).area(victim) == "trash" and not t.b.hand


def test_34_on_ko_resolves_from_the_trash(table):
    t = table(
        {"hand": ["OP01-006"]}, {"life": 2, "field": [rested("OP02-018")], "hand": ["OP02-006"]}
    )
    t.play("OP01-006", "OP02-018").attack(None, "yes", at="OP02-018")
    assert (t.area("OP02-018"), t["OP02-018"].rested, t.power("OP02-018")) == (
        "character",
        True,
        5000,
    )


def test_35_one_replacement_for_several_cards(table):
    a = {"leader": "ST04-001", "hand": ["OP01-094"]}
    b = {"leader": "OP11-001", "field": ["ST06-011", "ST06-013"], "trash": [FILLER] * 3}
    t = table(a, b).play("OP01-094", "yes", "yes", FILLER, FILLER)
    assert (len(t.b.field), len(t.b.deck), t.b.trash) == (2, 23, [])
    assert not table(a, b | {"trash": [FILLER] * 2}).play("OP01-094", "yes").b.field


def test_36_a_negative_cost_is_remembered(table):
    a = {"field": ["OP02-121", *[FILLER] * 3], "hand": ["OP02-106", FILLER]}
    t = table(a, {"field": ["OP02-007"], "hand": ["OP02-006"]})
    assert (t.cost("OP02-007"), t.cost("OP02-006")) == (1, 5)
    assert t.play("OP02-106", "OP02-007").cost("OP02-007") == 0
    assert t.play(FILLER, "OP02-121").cost("OP02-007") == 4
    assert t.end().cost("OP02-007") == 6


def test_37_setting_power_to_0_is_a_subtraction(table):
    b = {"field": [rested("OP02-006")], "hand": ["ST01-008"]}
    t = table({"hand": ["OP07-002"], "field": ["OP01-006"]}, b).play("OP07-002", "OP02-006")
    t.attack("OP01-006", counter("ST01-008"), at="OP02-006")
    assert (t.area("OP02-006"), t.power("OP02-006")) == ("character", 0)
    assert t.end().power("OP02-006") == 7000


def test_38_copying_power_sets_the_base_once(table):
    t = table({"leader": given(leader(), 3)}, {"field": ["OP06-009"], "hand": ["ST01-008"]})
    t.attack(None, block("OP06-009"), counter("ST01-008")).give(t.a.leader)
    assert (t.area("OP06-009"), t.power("OP06-009")) == ("character", 8000)
    assert t.end().power("OP06-009") == 4000


def test_39_a_resolved_all_and_a_permanent_all(table):
    t = table({"hand": ["OP02-120", "ST04-007"]}).play("OP02-120", "yes", RESTED_DON, RESTED_DON)
    t.play("ST04-007")
    assert [t.power(one) for one in ("OP02-120", t.a.leader, "ST04-007")] == [9000, 6000, 4000]
    t = table({"leader": given("OP01-001", 1), "hand": ["ST04-007"]})
    assert t.play("ST04-007").power("ST04-007") == 5000


def test_40_what_negation_removes(table):
    answers = ("OP06-074", "yes", RESTED_DON, "OP01-080")
    t = table({"hand": ["OP06-074"]}, {"field": ["OP01-080"]}).play(*answers)
    assert (t.area("OP01-080"), t.b.hand) == ("trash", [])
    t = table({"hand": ["OP06-074"]}, {"field": ["OP01-080"], "hand": ["OP04-083"]}).end()
    t.play("OP04-083", FILLER, FILLER).end().play(*answers)
    assert view(t.game, None).cards()[t["OP01-080"].uid].changes == ("no K.O.", "negated")


def test_41_the_10_cost_doflamingo(table):
    frozen = [rested("ST01-008"), rested("ST01-010")]
    b = {"leader": rested(leader()), "field": [*frozen, "ST01-003"], "rested_don": 4}
    t = table({"hand": ["OP04-031"]}, b)
    three = [t.b.leader, *t.b.field[:2]]
    t.play("OP04-031", *three)
    assert "ST01-003" not in numbers(t.offered())
    t.end()
    assert all(piece.rested for piece in three) and t.b.active == 10
    t.end().end()
    assert not any(piece.rested for piece in three)


def test_42_the_extra_turn(table):
    t = table({"field": ["ST04-007"], "hand": ["OP05-119"]}, {"hand": ["OP02-120"]}).end()
    t.play("OP02-120", "yes", RESTED_DON, RESTED_DON).end().play("OP05-119", "yes")
    assert t.area("ST04-007") == "deck" and "K.O." not in {e.kind for e in t.events}
    t.end()
    assert (t.game.active, len(t.a.hand), t.a.active, t.power(t.b.leader)) == (0, 2, 2, 6000)
    assert len(t.attack("OP05-119").b.life) == 2
    assert t.end().game.active == 1


def test_the_nami_leader_mills_herself_to_a_win(table):
    t = table({"leader": given("OP03-040", 1), "depth": 1}).attack(None, "yes")
    assert t.game.outcome == (0, "deck")


def test_the_whitebeard_leader_spends_a_life_each_turn(table, real_cards):
    assert (real_cards["OP02-001"].life, real_cards["OP02-001"].power) == (6, 6000)
    t = table({"leader": "OP02-001", "life": 6})
    assert [len(t.end().a.life) for _ in range(4)] == [5, 5, 4, 4]
