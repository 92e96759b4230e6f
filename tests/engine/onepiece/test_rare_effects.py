"""Real effects whose boards are too particular for self-play to come upon."""

from tests.engine.onepiece.table import (
    FILLER,
    RESTED_DON,
    TRIGGER,
    Table,
    card,
    face_up,
    given,
    leader,
    stage,
)


def test_playing_a_card_with_the_trashed_cards_name(real_cards):
    small, grown = (card(name="Twin", types=("GERMA 66",), power=power) for power in (4000, 6000))
    t = Table({"hand": ["EB02-039", small], "trash": [grown, card(power=6000)]}, library=real_cards)
    assert t.play("EB02-039", "yes", grown).offered(at=1) == {grown}
    assert t.area(small, grown) == "trash character"


def test_turning_life_face_down_for_a_don(real_cards):
    t = Table({"hand": ["OP08-063"], "life": [face_up(FILLER)], "don": 8}, library=real_cards)
    assert (t.play("OP08-063", "yes", 1).a.dons, t.a.life[0].face_up) == (9, False)


def test_a_ko_that_needs_a_costly_friend(real_cards):
    t = Table({"field": [given("OP08-085", 1), card(cost=8)]}, {"field": [FILLER]}, real_cards)
    assert not t.attack("OP08-085", FILLER).b.field


def test_resting_the_leader_for_a_named_friend(real_cards):
    friend = card(name=real_cards["ST01-001"].name)
    a = {"leader": leader(types=("Dressrosa",)), "field": [friend], "hand": ["OP10-043"]}
    t = Table(a, library=real_cards).play("OP10-043", "yes", friend)
    assert t.a.leader.rested and t.has(friend, "Banish")


def test_fetching_and_destroying_stages(real_cards):
    ship, fort = stage(), stage(cost=7)
    a = {"leader": "OP13-079", "hand": ["OP13-069", "OP13-098"], "trash": [ship]}
    t = Table(a, {"stage": fort}, real_cards).play("OP13-069", "yes", RESTED_DON, ship)
    assert t.play("OP13-098", "yes", fort).area(ship, fort) == "hand trash"


def test_a_trigger_that_plays_a_card_with_a_trigger(real_cards):
    guest = card(colors=("yellow",), trigger="[Trigger] Draw 1 card.")
    t = Table(b={"life": ["P-115"], "hand": [guest, card(colors=("yellow",))]}, library=real_cards)
    assert t.attack(None, TRIGGER, guest).offered() == {guest}
    assert t.area(guest) == "character"
