"""Cards that the networks cannot read, or read wrongly, are asked about and never lost."""

from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from engine.deck.cards import DECK, RANKS
from models.scenes.faces import Face
from models.scenes.film import Film
from models.score_videos import judge
from pi_table.vision.arrivals import Arrivals
from pi_table.vision.backdrop import Backdrop
from pi_table.vision.detection import Doubt
from pi_table.vision.grouping import card_of, opposite_places
from pi_table.vision.networks import Networks, Outline
from pi_table.vision.reader import Reader
from pi_table.vision.reading import ODDS_SIZE, DetectedCard, Reading
from pi_table.vision.tracker import Tracker
from tests.scenery import deck, film, photo
from tests.vision.flipping import flips, laid, piling, stills
from tests.vision.odd_decks import blank, lettered, without_indices, worded_joker


def asked(played):
    return ["?" if isinstance(flip, tuple) else flip for flip in played]


@pytest.mark.parametrize("frames", [5, 15], ids=["in a burst", "at leisure"])
@pytest.mark.parametrize("under", ["3H", "BJ"])
@pytest.mark.parametrize("degrees", [4, 60])
def test_a_face_with_no_legible_corner_is_asked_about_in_its_turn(reader, frames, under, degrees):
    cards = ("KD", 0.5, 0.5, 0), (under, 0.5, 0.5, 2), (blank("9C"), 0.505, 0.5, degrees)
    played = flips(reader, piling(*cards, ("5D", 0.5, 0.51, 8), frames=frames))
    assert asked(played) == ["KD", under, "?", "5D"]


@pytest.mark.parametrize(("card", "played"), [("7S", "7S"), ("CJ", "?")])
def test_a_card_exactly_on_an_unreadable_one_counts(reader, card, played):
    face = worded_joker(card, (30, 30, 220)) if card == "CJ" else card
    cards = [(face, 0.5, 0.5, 5) for face in ("3H", blank("8S"), face, "4D")]
    assert asked(flips(reader, piling(*cards))) == ["3H", "?", played, "4D"]


@pytest.mark.long
def test_no_unreadable_card_of_a_party_passes_in_silence(reader):
    order = [DECK[n * 25 % 54] for n in range(24)]
    rubbed = {code: blank(code) for code in order[2::3] if code[0] in "456789"}
    f, tracker = Film(np.random.default_rng(4), deck() | rubbed, (640, 480)), Tracker(reader)
    played = [flip for t, frame in f.party(order) for flip in tracker.see(t, frame)]
    assert len(rubbed) > 2
    assert [verdict for verdict, *_ in judge(f.landed, played)] == [
        "asked" if code in rubbed else "right unasked" for code in order
    ]


def test_a_repeated_card_is_asked_about_though_the_next_covers_it(reader):
    cards = [(code, 0.5, 0.5, 25 * n) for n, code in enumerate(("5H", "KS", "5H", "7C"))]
    assert flips(reader, piling(*cards, frames=5)) == ["5H", "KS", (Doubt.REPEATED, "5H"), "7C"]


def test_nudges_between_quick_flips_raise_no_question(reader):
    f, cards = film(6), ["5H", "JH", "4S", "9C", "KD"]
    scenes = (chain(laid(f, card, pause=0.4), f.nudge(), f.rest(0.5)) for card in cards)
    assert flips(reader, f.rest(1), *scenes) == cards


def test_what_lay_there_when_the_host_said_to_go_on_is_not_played(reader):
    tracker, there = Tracker(reader), (blank("9C"), 0.5, 0.5, 0)
    tracker.begin(after_clearing=True)
    played = []
    for t, frame in stills((photo(there), 25), (photo(there, ("5D", 0.5, 0.5, 40)), 10)):
        played += tracker.see(t, frame)
        if tracker.waiting_for_clear and t > 0.1:
            tracker.ignore_what_lies_there()
    assert [flip.card for flip in played] == ["5D"]


def test_a_place_that_hands_hid_by_turns_has_nothing_new(reader):
    backdrop, frame = Backdrop(), photo(("KS", 0.5, 0.5, 0))
    (king,) = reader.read(frame).seen
    for hidden in (np.s_[:320], np.s_[320:]):
        assert backdrop.has_new_ink(king.outline, frame)
        with_hand = frame.copy()
        with_hand[hidden] = 90, 120, 170
        backdrop.settle(with_hand)
    assert not backdrop.has_new_ink(king.outline, frame)
    assert backdrop.has_new_ink(king.outline, photo(("KC", 0.503, 0.51, 4)))


@pytest.mark.parametrize("degrees", [0, 70, 200])
def test_a_corner_that_the_finder_loses_is_read_where_it_must_be(reader, monkeypatch, degrees):
    (like,) = reader.read(photo(("4H", 0.3, 0.4, 30))).seen
    frame = photo(("JC", 0.5, 0.5, degrees))
    near, far = reader.read(frame).seen[0].indices
    monkeypatch.setattr(Networks, "find", lambda *_: ([(near.points, 1)], []))
    monkeypatch.setattr("pi_table.vision.reader.oblongs", lambda _: [])  # as on a pile
    assert [len(seen.indices) for seen in reader.read(frame).seen] == [1]
    (seen,) = reader.read(frame, expected=opposite_places(near, like)).seen
    assert seen.card == "JC"
    assert seen.indices[1].centre == pytest.approx(far.centre, abs=3)


class Misreading(Reader):
    """Takes each corner of a queen for a ten, with odds that go round with the frames."""

    def __init__(self, *odds):
        super().__init__()
        self.odds = list(odds)

    def read(self, picture, **hints):
        reading = super().read(picture, **hints)
        for number, seen in enumerate(reading.seen):
            if seen.best == "QH":
                ten, *rest = self.odds
                self.odds, shares = [*rest, ten], {"10": ten, "Q": 1 - ten}
                ranks = np.log([shares.get(rank, 1e-6) for rank in (*RANKS, "other")])
                corners = [replace(index, ranks=ranks) for index in seen.indices]
                reading.seen[number] = card_of(corners, seen.outline)
        return reading


@pytest.mark.parametrize("odds", [(0.92,), (0.99, 0.03, 0.99)], ids=["unclear", "wavering"])
def test_a_card_on_a_pile_that_may_be_misread_is_asked_about(odds):
    cards = ("3H", 0.5, 0.5, 0), ("QH", 0.51, 0.5, 5)
    _three, queen = Tracker(Misreading(*odds)).watch(piling(*cards))
    assert (queen.card, set(queen.likely)) == (None, {"10H", "QH"})


def test_an_unsure_card_is_not_taken_for_a_buried_one_that_it_may_be():
    cards = [(code, 0.5, 0.5, turn) for code, turn in (("10H", 0), ("3S", 9), ("QH", 4))]
    played = flips(Misreading(0.6), piling(*cards))
    assert played[:2] == ["10H", "3S"]
    assert played[2:] == [(Doubt.UNSURE, "QH")]


def test_a_card_is_not_taken_for_a_buried_one_of_which_it_was_a_guess():
    class Unsure(Reader):
        def read(self, picture, **hints):
            reading = super().read(picture, **hints)
            for number, seen in enumerate(reading.seen):
                if seen.best == "2H":
                    corners = [
                        replace(i, suits=np.log([1e-6, 0.5, 0.5, 1e-6])) for i in seen.indices
                    ]
                    reading.seen[number] = card_of(corners, seen.outline)
            return reading

    cards = [(code, 0.5, 0.5, 3) for code in ("2H", "KS", "JC", "QC", "2D")]
    assert asked(flips(Unsure(), piling(*cards))) == ["?", "KS", "JC", "QC", "2D"]


def test_a_card_misread_as_the_buried_one_in_its_place_is_asked_about():
    cards = [(code, 0.5, 0.5, turn) for code, turn in (("10H", 0), ("3S", 9), ("QH", 1))]
    assert flips(Misreading(0.999), piling(*cards)) == ["10H", "3S", (Doubt.REPEATED, "10H")]


@pytest.mark.parametrize("card", ["5S", "9C"])
def test_a_face_with_no_index_counts_though_its_pips_fall_on_the_last_ones(reader, card):
    cards = [(blank(code), 0.5, 0.5, 5) for code in ("9S", card)]
    assert asked(flips(reader, piling(*cards))) == ["?", "?"]


def test_a_face_that_a_hand_half_hides_before_it_is_asked_about_is_not_forgotten(reader):
    cards = ("KD", 0.5, 0.5, 0), (blank("9C"), 0.51, 0.5, 40)
    hand = photo(*cards)
    cv2.ellipse(hand, (440, 400), (75, 300), 0, 0, 360, (130, 160, 215), -1)
    shots = (photo(), 8), (photo(cards[0]), 8), (photo(*cards), 5), (hand, 20), (photo(*cards), 12)
    assert asked(flips(reader, stills(*shots))) == ["KD", "?"]


def test_a_face_that_the_sorter_takes_for_clutter_counts_on_a_pile(reader, monkeypatch):
    clutter = np.array([0.6, 0.3, 0.08, 0.01, 0.01])
    monkeypatch.setattr(Networks, "square_up", lambda _self, _picture, outline: (clutter, outline))
    cards = [(code, 0.5, 0.5, turn) for code, turn in (("KD", 0), ("3S", 50), (blank("9C"), 20))]
    assert asked(flips(reader, piling(*cards, frames=10))) == ["KD", "3S", "?"]


def test_a_face_that_shades_a_corner_of_the_top_card_is_no_nudge(reader):
    shaded = deck()["7D"].image.copy()
    shaded[-250:, -120:, :3] = np.roll(shaded[-250:, -120:, :3], -6, 1)
    top, across = (0.5, 0.5, 0), (blank("9S"), 0.5, 0.5, 65)
    shots = photo(), photo(("7D", *top)), photo((Face("7D", shaded), *top), across)
    assert asked(flips(reader, stills(*((shot, 10) for shot in shots)))) == ["7D", "?"]


@pytest.mark.parametrize(("x", "once"), [(152, True), (260, False)])
def test_a_card_that_is_read_in_two_ways_at_once_is_one_card(x, once):
    arrivals = Arrivals()
    for card, middle in (("BJ", 150), ("QD", x)):
        odds = np.eye(ODDS_SIZE)[DECK.index(card)] * 0.7
        outline = Outline(np.array([middle, 190]), 140, 220, np.pi / 2, 0.8)
        arrivals.follow(0, photo(), DetectedCard(odds, outline=outline))
    assert arrivals.all[0].is_read_twice_as(arrivals.all[1]) is once


def test_courts_of_one_suit_with_other_lettering_each_count_in_a_burst(reader):
    courts = [lettered("JH", "B"), lettered("QH", "D"), lettered("KH", "R")]
    cards = [(face, 0.5, 0.5, 50 * n) for n, face in enumerate(("3S", *courts, "5C"))]
    assert asked(flips(reader, piling(*cards, frames=5))) == ["3S", "?", "?", "?", "5C"]


def test_a_court_that_passes_for_the_joker_under_it_is_no_nudge(reader, monkeypatch):
    colour = np.array([0.01, 0.01, 0.03, 0.01, 0.94])
    monkeypatch.setattr(Networks, "square_up", lambda _self, _picture, outline: (colour, outline))
    cards = ("3S", 0.5, 0.5, 0), ("CJ", 0.5, 0.5, 9), (without_indices("QD"), 0.54, 0.52, 50)
    assert asked(flips(reader, piling(*cards))) == ["3S", "?", "?"]


@pytest.mark.parametrize("arm", [False, True])
def test_a_faint_outline_round_a_new_drawing_counts_unless_it_has_an_arm(reader, monkeypatch, arm):
    clutter, find = np.array([0.6, 0.1, 0.28, 0.01, 0.01]), Networks.find
    cards = [(code, 0.5, 0.5, turn) for code, turn in (("KD", 0), ("3S", 50), (blank("9C"), 20))]
    shots = [photo(*cards[:count]) for count in range(4)]
    if arm:
        cv2.line(shots[3], (540, 330), (900, 540), (130, 160, 215), 110)

    def faintly(*where):
        aims, outlines = find(*where)
        return aims, [replace(o, found=0.5) for o in outlines[:1]] if faint else outlines

    monkeypatch.setattr(Networks, "find", faintly)
    monkeypatch.setattr(Networks, "square_up", lambda _self, _picture, outline: (clutter, outline))
    monkeypatch.setattr(Backdrop, "changed_oblong", lambda *_: None)
    tracker, played = Tracker(reader), []
    for t, frame in stills(*((shot, 10) for shot in shots)):
        faint = t > 2.03
        played += [flip.card for flip in tracker.see(t, frame)]
    assert played == (["KD", "3S"] if arm else ["KD", "3S", None])


def test_a_card_whose_corners_come_out_later_is_not_counted_again(reader, monkeypatch):
    (seen,) = reader.read(photo(("5C", 0.5, 0.5, 0))).seen
    unread = DetectedCard(np.zeros(ODDS_SIZE), outline=seen.outline, doubted=True)
    tracker, played = Tracker(reader), []
    for t, frame in piling(("5C", 0.5, 0.5, 0), frames=10):
        monkeypatch.setattr(reader, "read", lambda *_, t=t, **__: Reading([unread] * (t > 1.03)))
        played += tracker.see(t, frame)
    monkeypatch.undo()
    for later, frame in stills((photo(("5C", 0.5, 0.5, 0), ("KD", 0.85, 0.5, 0)), 15)):
        played += tracker.see(t + later, frame)
    assert [flip.card for flip in played] == [None, "KD"]


def test_a_face_counts_though_its_pips_fall_where_a_buried_ones_were(reader):
    cards = (blank("9S"), 0.5, 0.5, 5), (blank("7D"), 0.6, 0.5, 5), (blank("5S"), 0.5, 0.5, 5)
    assert asked(flips(reader, piling(*cards))) == ["?", "?", "?"]


def test_a_face_with_no_index_is_no_nudge_of_its_twin_in_the_other_suit(reader):
    cards = (without_indices("2H"), 0.5, 0.5, 0), (without_indices("2D"), 0.54, 0.53, 20)
    two, *others = flips(reader, piling(*cards))
    assert (two, len(others)) == ("2H", 1)


def test_among_unreadable_faces_one_that_may_be_a_back_is_asked_about(reader, monkeypatch):
    cards = ("KD", 0.5, 0.5, 0), (blank("8S"), 0.5, 0.5, 50), (blank("9C"), 0.5, 0.5, 20)
    back, tracker, played = np.array([0.01, 0.95, 0.02, 0.01, 0.01]), Tracker(reader), []
    for t, frame in piling(*cards):
        played += [flip.card for flip in tracker.see(t, frame)]
        if len(played) == 2 and t > 2.9:
            monkeypatch.setattr(Networks, "sort", lambda *_: back)
            monkeypatch.setattr(Networks, "square_up", lambda _n, _p, outline: (back, outline))
    assert played == ["KD", None, None]
