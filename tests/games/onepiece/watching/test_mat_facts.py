"""The words that tell lines of play apart."""

from pi_table.games.onepiece.words.mat_facts import telling_fact
from tests.games.onepiece.watching.mats import Mats


def attacked():
    mats = Mats().next_turn(4).play(1, "016").next_turn(2).rest(1, "016").show()
    return mats.next_turn().rest(0, "001").show()


def words(*scenes):
    ways = [scene.follower.likeliest for scene in scenes]
    return [fact.words for fact in telling_fact(ways, "AB", str)]


def test_one_plain_thing_tells_the_likeliest_two_ways_apart():
    hit = attacked().lose_life(1).show()
    knocked_out = attacked().remove(1, "016").trash(1, "016").show()
    assert words(hit, knocked_out, attacked()) == ["4 Life (B)", "5 Life (B)", "5 Life (B)"]
    assert words(attacked(), knocked_out) == ["PT01-016: on the field", "PT01-016: not there"]


def test_the_thing_that_tells_most_ways_apart_is_taken():
    gifts = (("001", 1), ("002", 2), ("002", 3))
    scenes = [Mats().next_turn().play(0, "002").next_turn(2).give(0, *g).show() for g in gifts]
    assert words(*scenes) == [f"{count} DON!! under PT01-002" for count in (0, 2, 3)]


def test_ways_that_leave_the_same_mats_have_no_fact():
    assert words(attacked(), attacked()) == []
