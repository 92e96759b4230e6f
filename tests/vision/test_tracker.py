import csv
from itertools import chain

import cv2
import pytest

from engine.roulette.cards import DECK
from models.score_videos import judge
from pi_table.vision.reader import Reader
from pi_table.vision.sighting import Doubt, Sighting
from pi_table.vision.tracker import Tracker
from tests.scenery import film, photo, write_video


@pytest.fixture(scope="module")
def reader():
    return Reader()


def flips(reader, *scenes):
    tracker = Tracker(reader)
    return [
        flip.card or (flip.doubt, *flip.guesses[:1])
        for t, frame in chain(*scenes)
        for flip in tracker.see(t, frame)
    ]


def laid(f, *cards, pause=0.9):
    for card in cards:
        yield from f.toss(card)
        yield from f.rest(pause)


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


def stills(*shots):
    t = 0
    for picture, frames in shots:
        for _ in range(frames):
            t += 1 / 15
            yield t, picture.copy()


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


def test_the_judge_notices_each_kind_of_fault():
    landed = [(1, "AS"), (2, "2S"), (3, "3S"), (4, "4S")]
    said = [(0.1, "9H"), (1.2, "AS"), (1.5, "AS"), (3.2, "3S"), (4.2, "4C")]
    verdicts = [
        verdict for verdict, *_ in judge(landed, [Sighting(t, card, (card,)) for t, card in said])
    ]
    assert verdicts == ["invented", "right unasked", "doubled", "missed", "right unasked", "wrong"]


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
