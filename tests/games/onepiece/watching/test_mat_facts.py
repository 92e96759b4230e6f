"""The words that tell lines of play apart."""

from pi_table.games.onepiece.words.mat_facts import telling_facts
from tests.games.onepiece.watching.test_follower import Mats


def attacked():
    mats = Mats().next_turn(4).play(1, "016").next_turn(2).rest(1, "016").show()
    return mats.next_turn().rest(0, "001").show()


def words(*scenes):
    ways = [scene.follower.likeliest for scene in scenes]
    return [[fact.words for fact in facts] for facts in telling_facts(ways, "AB", str)]


def test_each_way_gets_only_the_facts_that_are_needed():
    hit = attacked().lose_life(1).show()
    knocked_out = attacked().remove(1, "016").trash(1, "016").show()
    assert words(hit, knocked_out) == [["4 Life (B)"], ["5 Life (B)"]]
    assert words(hit, knocked_out, attacked()) == [
        ["4 Life (B)", "PT01-016: on the field"],
        ["5 Life (B)", "PT01-016: not there"],
        ["5 Life (B)", "PT01-016: on the field"],
    ]


def test_ways_that_leave_the_same_mats_have_no_facts():
    assert words(attacked(), attacked()) == []
