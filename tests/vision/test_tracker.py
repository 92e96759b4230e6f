import csv
from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from engine.deck.cards import DECK, RANKS, SUITS
from models.score_videos import judge
from pi_table.vision.arrivals import Arrivals
from pi_table.vision.detection import DetectedFlip, Doubt
from pi_table.vision.grouping import card_of
from pi_table.vision.networks import Index, Outline
from pi_table.vision.pile import Counted, Pile
from pi_table.vision.tracker import Tracker
from tests.scenery import film, photo, write_video
from tests.vision.flipping import flips, laid, piling, stills
from tests.vision.odd_decks import worded_joker


def new_light(f):
    f.change_light()
    yield from f.rest(1)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda f: f.rest(4),
        lambda f: f.wave(),
        lambda f: f.wave(linger=1.5),
        lambda f: chain(f.nudge(), f.rest(0.5), f.nudge()),
        new_light,
        lambda f: f.take(),
        lambda f: f.take(2),
        lambda f: laid(f, "back"),
    ],
    ids="lingering wave resting-hand nudge light removed cleared face-down".split(),
)
def test_what_is_no_flip_plays_nothing(reader, mishap):
    f = film()
    assert flips(reader, f.rest(1), laid(f, "5H", "KS"), mishap(f), f.rest(1.2), laid(f, "9D")) == [
        "5H",
        "KS",
        "9D",
    ]


def test_quick_flips_and_jokers_come_in_order(reader):
    f, cards = film(), ["BJ", "4C", "10H", "JD", "6S", "9S", "CJ"]
    assert flips(reader, f.rest(1), laid(f, *cards, pause=0.3), f.rest(1)) == cards


def test_two_cards_together_are_both_asked_about(reader):
    f = film()
    assert flips(reader, f.rest(1), f.toss("3C", "8H"), f.rest(1.5)) == [
        (Doubt.TOGETHER, "3C"),
        (Doubt.TOGETHER, "8H"),
    ]


def test_a_repeated_card_is_asked_about(reader):
    f = film()
    assert flips(reader, f.rest(1), laid(f, "5H", "KS", "7C", "5H", pause=1.2))[3:] == [
        (Doubt.REPEATED, "5H")
    ]


def test_a_card_covered_before_it_lay_still_is_asked_about(reader):
    shots = (
        (photo(), 15),
        (photo(("6D", 0.5, 0.5, 0)), 1),
        (photo(("back", 0.5, 0.5, 1)), 3),
        (photo(("JC", 0.5, 0.5, 2)), 15),
    )
    assert flips(reader, stills(*shots)) == [(Doubt.MISSED, "6D"), "JC"]


def test_a_card_exactly_on_the_last_one_counts(reader):
    shots = [(photo((card, 0.5, 0.5, 12)), 15) for card in ("5H", "5D", "6D", "BJ", "CJ")]
    assert flips(reader, stills((photo(), 15), *shots)) == ["5H", "5D", "6D", "BJ", "CJ"]


def test_a_joker_across_a_card_whose_corners_still_show(reader):
    under = ("3H", 0.5, 0.5, 0)
    shots = (photo(), 15), (photo(under), 15), (photo(under, ("CJ", 0.5, 0.5, 62)), 20)
    assert flips(reader, stills(*shots)) == ["3H", "CJ"]


@pytest.mark.parametrize("degrees", [20, 45, 90, 150])
def test_a_joker_in_a_burst_counts_at_any_angle_to_the_card_under_it(reader, degrees):
    cards = ("7D", 0.5, 0.5, 0), ("BJ", 0.505, 0.49, degrees), ("10S", 0.51, 0.5, 70)
    assert flips(reader, piling(*cards, frames=5)) == ["7D", "BJ", "10S"]


def test_a_joker_like_a_buried_one_is_not_taken_for_it(reader):
    cards = ("BJ", 0.5, 0.5, 0), ("8C", 0.5, 0.5, 8), ("BJ", 0.505, 0.5, 50)
    assert flips(reader, piling(*cards)) == ["BJ", "8C", (Doubt.REPEATED, "BJ")]


def test_a_joker_counts_exactly_where_its_twin_in_another_ink_was_just_covered(reader):
    black = worded_joker("CJ", (20, 20, 20))
    black.image[..., :3] = black.image[..., :3].mean(2, keepdims=True)
    cards = ("5H", black, "JC", worded_joker("CJ", (30, 30, 220)))
    assert flips(reader, piling(*((card, 0.5, 0.5, 3) for card in cards), frames=7)) == [
        "5H",
        "BJ",
        "JC",
        "CJ",
    ]


@pytest.mark.parametrize("top", ["5D", "BJ"])
def test_hands_that_rest_on_the_pile_are_no_joker(reader, top):
    f, cards = film(8), ["5H", "JH", "4S", top]
    hands = (chain(f.wave(linger=0.9), f.rest(0.5)) for _ in range(3))
    assert flips(reader, f.rest(1), laid(f, *cards, pause=0.4), *hands, laid(f, "9C")) == [
        *cards,
        "9C",
    ]


def marked(shot):
    """The cloth has an index printed on it."""
    shot[60:135, 385:422] = photo(("3H", 0.5, 0.5, 0))[160:235, 401:438]
    return shot


@pytest.mark.parametrize("x", [0.3, 0.62])
def test_a_mark_on_the_cloth_is_no_flip_and_does_not_use_up_its_card(reader, x):
    shots = marked(photo()), marked(photo(("3H", x, 0.55, 0)))
    assert flips(reader, stills(*((shot, 15) for shot in shots))) == ["3H"]


def test_a_jolt_moves_the_cloth_and_the_cards_and_brings_no_question(reader):
    cards = ("JS", 0.2, 0.6, 5), ("7D", 0.6, 0.6, -4), ("2C", 0.83, 0.6, 0)
    shots = [marked(photo(*cards[:count])) for count in range(4)]
    jolted = [np.roll(shot, (25, 40), (0, 1)) for shot in shots[2:]]
    assert flips(reader, stills(*((shot, 12) for shot in shots[:3] + jolted))) == ["JS", "7D", "2C"]


def test_each_decision_gives_its_reason(reader, caplog):
    caplog.set_level("DEBUG", "pi_table.vision.rules")
    flips(reader, piling(("5H", 0.5, 0.5, 0), frames=4))
    assert "a new name lies whole on top" in caplog.text


def corner(card, x, y, down):
    def log_odds(names, name):
        return np.log([0.9999 if other == name else 1e-5 for other in names])

    points = np.array([(x, y), (x, y + down)], float)
    return Index(points, 1, 1, log_odds([*RANKS, "other"], card[:-1]), log_odds(SUITS, card[-1]))


@pytest.mark.parametrize(("x", "read_as"), [(200, "AC"), (230, "4C")])
def test_a_corner_that_disagrees_is_a_new_card_only_in_a_new_place(x, read_as):
    pile, old = Pile(), corner("AC", 100, 100, 20)
    pile.add(Counted(card_of([old, corner("AC", 200, 280, -20)]), "AC"))
    seen = replace(card_of([old, corner("4C", x, 280, -20)]), doubted=True)
    assert pile.without_old_corner(seen).card == read_as


@pytest.mark.parametrize(("x", "old"), [(202, True), (215, False)])
def test_two_corners_where_a_counted_card_has_its_own_are_that_card_half_covered(x, old):
    pile = Pile()
    pile.add(Counted(card_of([corner("2C", 100, 100, 20), corner("2C", 200, 280, -20)]), "2C"))
    seen = card_of([corner("2S", 101, 100, 20), corner("2S", x, 280, -20)])
    assert pile.is_half_covered(seen) is old


def test_an_arrival_is_known_by_two_corners_rather_than_by_one_and_an_outline():
    arrivals, corners = Arrivals(), [corner("3C", 100, 100, 20), corner("3C", 200, 280, -20)]
    outline = Outline(np.array([150, 190]), 140, 220, np.pi / 2, 0.7)
    arrivals.follow(0, photo(), card_of(corners[:1], outline))
    arrivals.follow(0.1, photo(), card_of(corners))
    assert [len(arrival.seen.indices) for arrival in arrivals.all] == [2]


def test_a_card_in_the_air_is_not_still_because_a_corner_on_the_pile_reads_like_it():
    arrivals, frame = Arrivals(), photo()
    for t, x in ((0, 400), (0.1, 340), (0.2, 340)):
        own = corner("AD", x, 100, 20), corner("AD", x + 100, 280, -20)
        outline = Outline(np.array([x + 50, 190]), 140, 220, np.pi / 2, 0.7)
        arrivals.follow(t, frame, card_of([corner("AD", 250, 90, 20), *own], outline))
    assert [arrival.since for arrival in arrivals.all] == [0.1]


def test_the_judge_notices_each_kind_of_fault():
    landed = [(1, "AS"), (2, "2S"), (3, "3S"), (4, "4S")]
    said = [(0.1, "9H"), (1.2, "AS"), (1.5, "AS"), (3.2, "3S"), (4.2, "4C")]
    verdicts = [
        verdict
        for verdict, *_ in judge(landed, [DetectedFlip(t, card, (card,)) for t, card in said])
    ]
    assert verdicts == ["invented", "right unasked", "doubled", "missed", "right unasked", "wrong"]


def test_the_judge_tells_a_stray_question_from_a_doubled_card():
    landed = [(1, "AS"), (2, "2S"), (3, "3S")]
    said = [
        DetectedFlip(1.2, None, ("9H",), Doubt.MISSED),
        DetectedFlip(1.2, "AS", ("AS",)),
        DetectedFlip(2.2, None, ("2C", "2S"), Doubt.UNSURE),
        DetectedFlip(2.5, "2S", ("2S",)),
        DetectedFlip(3.2, "8D", ("8D",)),
        DetectedFlip(3.2, "3S", ("3S",)),
    ]
    assert [verdict for verdict, *_ in judge(landed, said)] == [
        "needless question",
        "right unasked",
        "asked",
        "doubled",
        "invented",
        "right unasked",
    ]


def test_the_judge_takes_a_question_with_poor_guesses_for_the_card_that_is_due():
    said = [
        DetectedFlip(1.2, None, ("4H",), Doubt.UNSURE),
        DetectedFlip(2.2, "2S", ("2S",)),
        DetectedFlip(3.2, None, ("AS", "3S"), Doubt.UNSURE),
    ]
    verdicts = judge([(1, "AS"), (2, "2S"), (3, "3S")], said)
    assert [verdict for verdict, *_ in verdicts] == ["asked", "right unasked", "asked"]


def test_only_a_swept_table_ends_a_round_and_not_a_hand_that_hides_the_pile(reader):
    cards = ("5H", 0.5, 0.5, 0), ("CJ", 0.5, 0.5, 9), ("KS", 0.5, 0.5, 4)
    pile, hand = photo(*cards), photo()
    cv2.ellipse(hand, (480, 400), (130, 300), 0, 0, 360, (130, 160, 215), -1)
    shots = [(photo(*cards[:count]), 15) for count in range(4)]
    frames = stills(*shots, (hand, 15), (pile, 15), (photo(), 8), (photo(cards[0]), 15))
    assert [flip.card for flip in Tracker(reader).watch(frames)] == ["5H", "CJ", "KS", "5H"]


@pytest.mark.long
def test_watch_follows_a_whole_deck_on_one_pile(cli, tmp_path):
    f, order = film(5), [DECK[n * 25 % 54] for n in range(54)]
    records = cli(
        "watch", write_video(tmp_path / "판.avi", f.party(order), f.size), "--json"
    ).records
    assert [record["card"] for record in records] == order
    assert all(
        -0.2 < record["t"] - t < 1 for record, (t, _card) in zip(records, f.landed, strict=True)
    )


def test_watch_takes_a_folder_in_natural_order_and_names_a_broken_photo(cli, tmp_path):
    for name, card in (("2.png", "AS"), ("10.png", "7D")):
        cv2.imwrite(str(tmp_path / name), photo((card, 0.5, 0.5, 5)))
    (tmp_path / "5.jpg").write_text("no picture")
    result = cli("watch", tmp_path, "--json")
    assert [(int(record["t"]), record["card"]) for record in result.records] == [
        (0, "AS"),
        (2, "7D"),
    ]
    assert (result.status, "5.jpg" in result.err) == (2, True)


def test_watch_refuses_what_is_no_video(cli, tmp_path):
    (tmp_path / "a.mp4").write_text("words")
    assert "not a video" in cli("watch", tmp_path / "a.mp4").err


def test_the_real_video(cli, shared):
    with (shared / "photos/labels.csv").open() as labels:
        (row,) = (row for row in csv.DictReader(labels) if row["scene"] == "video")
    records = cli("watch", shared / "photos" / row["file"], "--json").records
    assert [record["card"] for record in records] == row["cards"].split()


@pytest.mark.parametrize(
    ("name", "cards"), [("baccarat/testing1.mp4", "3C 7H 3D 7D AC"), ("jolt", "JS 7D 2C KD")]
)
@pytest.mark.long
def test_real_footage(cli, shared, name, cards):
    records = cli("watch", shared / "footage" / name, "--json").records
    assert [record["card"] for record in records] == cards.split()
