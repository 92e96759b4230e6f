"""A name needs support. With too little of it, a card is asked about."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine.deck.cards import DECK, RANKS
from models.scenes.faces import Face
from pi_table.vision.detection import Doubt
from pi_table.vision.networks import Networks
from pi_table.vision.reading import ODDS_SIZE, Reading
from pi_table.vision.second_looks import looked_at_again
from tests.scenery import deck, photo
from tests.vision.flipping import flips, piling
from tests.vision.odd_decks import blank, without_indices, worded_joker

RED = (30, 30, 220)


def two_headed(face):
    half = face.image[: len(face.image) // 2]
    return Face(face.code, np.vstack([half, half[::-1, ::-1]]))


def sorting_as_a_joker(monkeypatch, belief):
    kinds = np.array([0, 0, 1 - belief, 0, belief])
    monkeypatch.setattr(Networks, "sort", lambda *_: kinds)
    monkeypatch.setattr(Networks, "square_up", lambda _self, _picture, outline: (kinds, outline))


@pytest.mark.parametrize(
    ("face", "belief", "named"),
    [
        (worded_joker("CJ", RED), 0.98, "CJ"),
        (two_headed(worded_joker("CJ", RED)), 0.98, None),
        ("CJ", 0.98, None),
        ("CJ", 0.997, "CJ"),
        (without_indices("QD"), 0.997, None),
        (without_indices("AH"), 0.997, None),
    ],
    ids=[
        "its word",
        "a word and two heads",
        "no word",
        "no word, but surely",
        "two heads",
        "one pip",
    ],
)
def test_the_sorter_alone_makes_no_joker_of_a_picture(reader, monkeypatch, face, belief, named):
    sorting_as_a_joker(monkeypatch, belief)
    card = face, 0.5, 0.5, 20
    reading = reader.read(photo(card, height=330), thorough=True)
    assert (reading.card, reading.guesses[0]) == (named, "CJ")
    assert flips(reader, piling(card)) == [named or (Doubt.UNSURE, "CJ")]


def with_large_indices(code):
    image = deck()[code].image.copy()
    for _ in range(2):
        image[10:340, 10:160] = cv2.resize(image[10:230, 10:110], (150, 330))
        image = cv2.flip(image, -1)
    return Face(code, image)


@pytest.mark.parametrize("joker", ["CJ", worded_joker("CJ", RED)], ids=["no word", "its word"])
@pytest.mark.parametrize(
    ("before", "sure"),
    [("2S", True), (blank("8S"), False), (with_large_indices("2S"), False)],
    ids=["one deck", "a face with no index", "two designs"],
)
def test_a_joker_is_sure_only_among_cards_with_one_kind_of_index(reader, joker, before, sure):
    cards = [(face, 0.5, 0.5, 50 * n) for n, face in enumerate(("3H", before, joker))]
    assert flips(reader, piling(*cards))[2:] == ["CJ" if sure else (Doubt.UNSURE, "CJ")]


@pytest.mark.parametrize(("six", "named"), [(0.02, "6H"), (1e-4, None)])
def test_pips_outweigh_a_misread_index_unless_it_rules_them_out(reader, monkeypatch, six, named):
    name = Networks.name
    ranks = np.log([{"5": 1 - six, "6": six}.get(rank, 1e-6) for rank in (*RANKS, "other")])
    monkeypatch.setattr(Networks, "name", lambda *a: [replace(i, ranks=ranks) for i in name(*a)])
    shot = photo(("6H", 0.5, 0.5, 20), height=330)
    assert reader.read(shot).card == "5H"
    reading = reader.read(shot, thorough=True)
    assert (reading.card, reading.guesses[0]) == (named, "6H")


@pytest.mark.parametrize(
    ("queen", "named"),
    [([0.86] * 8, "QH"), ([0.7] * 8, None), ([0.93] * 3 + [0.15] * 5, None)],
    ids=["all lean to it", "too weakly", "a few are sure, and the rest lean away"],
)
def test_unsure_looks_count_for_a_name_and_against_it(reader, queen, named):
    (seen,) = reader.read(photo(("QH", 0.375, 0.667, 0))).seen  # in the middle of a further look
    said = iter(queen)

    def look(_view):
        odds, share = np.zeros(ODDS_SIZE), next(said)
        odds[[DECK.index("QH"), DECK.index("10H")]] = share, 1 - share
        return Reading([replace(seen, odds=odds)])

    assert looked_at_again(photo(), look(None), look, lambda _: None).card == named
