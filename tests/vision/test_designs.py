"""Faces that the finder cannot read are still found, and most are named."""

import cv2
import numpy as np
import pytest

from engine.deck.cards import DECK
from models.scenes.faces import Face
from pi_table.vision.corners import read_corners
from pi_table.vision.grouping import group
from pi_table.vision.ink import Print
from pi_table.vision.networks import Networks, Outline
from pi_table.vision.paper import snapped
from pi_table.vision.pile import drift
from pi_table.vision.reading import DetectedCard, Reading, best_guesses
from pi_table.vision.second_looks import looked_at_again
from tests.scenery import deck, photo
from tests.vision.flipping import flips, piling
from tests.vision.odd_decks import gold_on_black, suit_beside_rank, without_indices, worded_joker

MIDDLE = np.array([480.0, 270])
BLACK, RED = (20, 20, 20), (30, 30, 220)


@pytest.mark.parametrize("design", [suit_beside_rank, gold_on_black])
def test_other_designs_are_named(reader, design):
    cards = ["3C", "7H", "9S", "AD"]
    shots = [photo((design(card), 0.5, 0.5, n * 80), height=330) for n, card in enumerate(cards)]
    assert [reader.read(shot, thorough=True).card for shot in shots] == cards


def test_a_number_card_with_no_index_is_named_by_its_pips(reader):
    cards = ["2S", "3D", "4C", "5H", "6S", "7D", "8C", "9H", "10C"]
    shots = (photo((without_indices(card), 0.5, 0.5, n * 50)) for n, card in enumerate(cards))
    assert [reader.read(shot, thorough=True).card for shot in shots] == cards


@pytest.mark.parametrize("card", ["3H", "5S", "9C"])
@pytest.mark.parametrize("skin", [(150, 180, 230), (50, 70, 110)])
def test_pips_are_not_counted_with_a_fingertip_on_one(reader, card, skin):
    shot = photo((without_indices(card), 0.5, 0.5, 0))
    cv2.circle(shot, (480, 270), 21, skin, -1)
    reading = reader.read(shot, thorough=True)
    assert (len(reading.seen), reading.card) == (1, None)


def test_a_card_that_is_no_paler_than_its_table_has_edges():
    orange = deck()["5S"].image * np.array([0.16, 0.3, 0.65, 1])
    shot = photo((Face("5S", orange.astype(np.uint8)), 0.5, 0.5, 0))
    paper = snapped(shot, Outline(np.array([470.0, 280]), 150, 215, 1.4, 0.5))
    assert (*paper.centre, paper.height) == pytest.approx((480, 270, 230), abs=5)


@pytest.mark.parametrize(("face", "named"), [(suit_beside_rank("7H"), "7H"), ("back", None)])
def test_the_corners_overrule_a_sorter_that_sees_a_back(reader, monkeypatch, face, named):
    monkeypatch.setattr(Networks, "sort", lambda *_: np.array([0.01, 0.96, 0.01, 0.01, 0.01]))
    reading = reader.read(photo((face, 0.5, 0.5, 20), height=330), thorough=True)
    assert (reading.card, len(reading.backs)) == (named, 0 if named else 1)


def test_cream_ink_on_blue_paper_is_not_red():
    face = deck()["7S"].image.copy()
    ink = 1 - face[..., :3].min(2, keepdims=True) / 255
    face[..., :3] = (70, 25, 5) + ink * np.array([110, 190, 235])
    shot = photo((Face("7S", face), 0.5, 0.5, 0), height=350)
    card = Print(shot, Outline(MIDDLE, 250, 350, np.pi / 2, 1))
    assert read_corners(Networks(), shot, card).card == "7S"


def test_a_card_is_found_by_its_edges_though_the_finder_outlines_a_part_of_it(reader, monkeypatch):
    part = Outline(MIDDLE, 80, 110, np.pi / 2, 0.5)
    monkeypatch.setattr(Networks, "find", lambda *_: ([], [part]))
    shot = photo((suit_beside_rank("7H"), 0.5, 0.5, 0), height=330)
    assert reader.read(shot, thorough=True).card == "7H"


def test_a_pile_that_no_network_knows_is_counted(reader):
    cards = ["3C", "7H", "9S", "5D"]
    pile = [(suit_beside_rank(card), 0.5, 0.5, n * 35) for n, card in enumerate(cards)]
    played = flips(reader, piling(*pile))
    assert [flip if isinstance(flip, str) else flip[-1] for flip in played] == cards


def test_an_outline_of_the_wrong_size_between_two_corners_is_no_second_card(reader):
    (king,) = reader.read(photo(("KS", 0.5, 0.5, 0))).seen
    frame = Outline(MIDDLE, 105, 180, np.pi / 2, 0.9)
    (card,), bare = group(king.indices, [frame])
    assert (card.card, bare, card.height) == ("KS", [], pytest.approx(230, rel=0.1))


@pytest.mark.parametrize(
    ("joker", "named"),
    [
        (("BJ", BLACK), "BJ"),
        (("CJ", RED), "CJ"),
        (("CJ", BLACK), None),
        (("BJ", BLACK, RED), None),
    ],
    ids=["black", "colour", "a black word and a coloured picture", "a red initial"],
)
def test_a_jokers_colour_is_named_only_when_it_is_plain(reader, joker, named):
    reading = reader.read(photo((worded_joker(*joker), 0.5, 0.5, 25), height=330))
    assert (reading.card, set(reading.guesses[:2]) <= {"BJ", "CJ"}) == (named, True)
    assert named or len(reading.guesses) == 2


def test_an_odd_card_counts_beside_an_ordinary_one(reader):
    cards = ("KS", 0.15, 0.5, 0), (suit_beside_rank("7H"), 0.8, 0.5, 10)
    assert flips(reader, piling(*cards)) == ["KS", "7H"]


def test_a_photo_that_one_look_misses_is_read_by_others_and_in_its_place(reader, monkeypatch):
    shot, find = photo(("9H", 0.45, 0.55, 30)), Networks.find
    (true,) = reader.read(shot).seen

    def blind_to_it(networks, picture, *where):
        return ([], []) if picture.shape == shot.shape else find(networks, picture, *where)

    monkeypatch.setattr(Networks, "find", blind_to_it)
    monkeypatch.setattr("pi_table.vision.reader.oblongs", lambda _: [])
    monkeypatch.setattr("pi_table.vision.reader.coloured_oblongs", lambda _: [])
    assert reader.read(shot, at_rest=True).seen == []
    (seen,) = reader.read(shot, thorough=True).seen
    assert seen.card == "9H"
    assert seen.outline.lies_as(true.outline)
    assert drift(true, seen) < 0.2


@pytest.mark.parametrize(
    ("looks", "named"),
    [
        ("7D 7D 7D 7D 7D 7D 7D", "7D"),
        ("7D 7D - - - - -", "7D"),
        ("7D - - - - - -", None),
        ("7D 7D 7D 7D 2D 2D 2D", None),
        ("BJ BJ BJ BJ BJ BJ BJ", None),
    ],
)
def test_further_looks_name_a_face_only_if_they_agree(looks, named):
    def showing(card):
        odds = np.array([card == other for other in DECK] + [0] * 4, float)
        outline = Outline(np.array([360.0, 360]), 160, 230, np.pi / 2, 0.9)
        return Reading([DetectedCard(odds, outline=outline, doubted=card == "-")])

    said = iter(looks.split())
    reading = looked_at_again(photo(), showing("-"), lambda _: showing(next(said)), lambda _: None)
    assert (reading.card, reading.guesses[0]) == (named, looks[:2])


def test_a_card_whose_two_pairs_of_corners_disagree_is_not_named(reader):
    image = deck()["JD"].image.copy()
    six = cv2.flip(deck()["6D"].image, 1)
    for corner in (np.s_[:230, -110:], np.s_[-230:, :110]):
        image[corner] = cv2.flip(six[corner], 1)
    shot = photo((Face("JD", image), 0.5, 0.5, 0), height=330)
    indices = [index for seen in reader.read(shot).seen for index in seen.indices]
    (card,), _bare = group(indices, [Outline(MIDDLE, 236, 330, np.pi / 2, 0.9)])
    assert (card.card, {guess for guess, _odds in best_guesses(card.odds, 2)}) == (
        None,
        {"JD", "6D"},
    )


def test_a_lamps_bands_are_no_ink_on_the_checks_of_a_cloth(reader):
    cloth, rows = np.full((600, 800, 3), (100, 88, 90), np.uint8), np.arange(600)[:, None, None]
    cloth[np.arange(600) % 136 < 27] = cloth[:, np.arange(800) % 136 < 27] = 25, 38, 115
    shots = (cloth * (1 + 0.16 * np.sin(rows / 21.6 + phase)) for phase in range(6))
    assert not any(reader.read(shot.astype(np.uint8)).seen for shot in shots)


def test_a_card_with_five_pips_is_no_ace_whatever_lies_in_its_corners():
    face = without_indices("5S").image
    for _ in range(2):
        cv2.putText(face, "A", (22, 90), cv2.FONT_HERSHEY_SIMPLEX, 2.4, (0, 0, 0, 255), 7)
        face = cv2.flip(face, -1)
    shot = photo((Face("5S", face), 0.5, 0.5, 0), height=350)
    read = read_corners(Networks(), shot, Print(shot, Outline(MIDDLE, 250, 350, np.pi / 2, 1)))
    assert (read.card, read.best) == (None, "5S")
