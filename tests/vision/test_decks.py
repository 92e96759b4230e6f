"""Every answer teaches its deck, and a correction unteaches."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from engine.deck.cards import DECK, JOKERS, SUITS
from models.scenes.film import Film
from pi_table.storage import decks as stored
from pi_table.vision.decks import Decks
from pi_table.vision.likeness import FacePicture, face_picture, is_the_same
from pi_table.vision.networks import Outline
from pi_table.vision.reading import FOREIGN, ODDS_SIZE
from pi_table.vision.tracker import Tracker
from tests.scenery import deck, photo
from tests.vision.flipping import piling, stills
from tests.vision.odd_decks import (
    blank,
    gold_on_black,
    lettered,
    suit_beside_rank,
    without_indices,
    worded_joker,
)


def play(reader, decks, faces, turn=0):
    """A round in which the table knows every card. Returns the flips."""
    decks.begin()
    tracker, flips = Tracker(reader, decks), []
    pile = [(face, 0.5, 0.5, turn + n * 40) for n, face in enumerate(faces)]
    for t, frame in piling(*pile, frames=12):
        if new := tracker.see(t, frame):
            flips += new
            tracker.agree(face.code for face in faces[: len(flips)])
            decks.learn({flip.face: face.code for flip, face in zip(flips, faces, strict=False)})
    decks.wait_until_saved()
    return flips


def named(flips):
    return [flip.card for flip in flips]


def test_other_lettering_and_no_indices_are_asked_about_once(reader, tmp_path):
    faces = [deck()["3H"], lettered("QS", "D"), blank("8S"), blank("8C"), blank("9C")]
    assert named(play(reader, Decks(tmp_path), faces)) == ["3H", None, None, None, None]
    again = play(reader, Decks(tmp_path), faces[::-1], turn=170)
    assert named(again) == ["9C", "8C", "8S", "QS", "3H"]
    assert stored.deck_numbers(tmp_path) == [1]


def test_a_court_with_no_index_may_be_any_picture_and_a_joker_with_its_word_may_not(reader):
    (court,), (joker,) = (
        play(reader, Decks(None), [face])
        for face in (without_indices("JS"), worded_joker("CJ", (0, 0, 0)))
    )
    assert set(court.guesses[:1] + joker.guesses[:1]) <= set(JOKERS)
    assert (court.may_be_any_picture, joker.may_be_any_picture) == (True, False)


def test_a_joker_that_was_taught_as_a_plain_card_is_untaught_by_the_next_answer(reader):
    decks, joker = Decks(None), deck()["CJ"]
    play(reader, decks, [replace(joker, code="2S")])
    assert [list(faces) for faces in decks.decks.values()] == [["2S"]]
    play(reader, decks, [joker], turn=30)
    assert [list(faces) for faces in decks.decks.values()] == [["CJ"]]


def party(reader, decks, faces, seed):
    """A filmed round, whose table answers each question and confirms each joker.

    Returns the number of those.
    """
    rng, answers, questions = np.random.default_rng(seed), {}, 0
    film, tracker = Film(rng, deck() | faces, (640, 480)), Tracker(reader, decks)
    order, played = rng.permutation(list(faces)).tolist(), []
    decks.begin()
    for t, frame in film.party(order):
        for flip in tracker.see(t, frame):
            due = order[len(played)] if len(played) < len(film.landed) else None
            asked = flip.card is None or (flip.card in JOKERS and not flip.learnt)
            questions += asked
            answers[flip.face] = card = due if asked else flip.card
            played += [card] if card else []
            tracker.agree(played)
            decks.learn(answers)
    assert played == order
    return questions


def with_courts(letters):
    """The lettered cards, and the sevens."""
    faces = {code: deck()[code] for code in DECK if code[0] == "7"}
    for rank, letter in letters.items():
        faces |= {rank + suit: lettered(rank + suit, letter) for suit in "SHDC"}
    return faces


def with_no_indices():
    return {code: deck()[code] if code in JOKERS else without_indices(code) for code in DECK}


@pytest.mark.long
@pytest.mark.parametrize(
    "faces",
    [
        lambda: with_courts({"J": "В", "Q": "Д", "K": "К", "A": "Т"}),
        lambda: with_courts({"J": "B", "Q": "D", "K": "K"}),
        with_no_indices,
    ],
    ids=["Russian", "German", "no indices"],
)
def test_the_second_round_with_a_strange_deck_takes_one_question_at_most(reader, faces):
    decks = Decks(None)
    first, second = (party(reader, decks, faces(), seed) for seed in (23, 24))
    assert first > 1 >= second


@pytest.mark.long
def test_a_learnt_card_is_not_lost_where_the_one_under_it_was_followed_onto_it(reader):
    decks = Decks(None)
    party(reader, decks, with_no_indices(), 8601)
    assert party(reader, decks, with_no_indices(), 8602) <= 1


@pytest.mark.long
def test_a_court_in_the_air_or_beside_a_buried_corner_is_no_spare_flip(reader):
    decks, faces = Decks(None), with_courts({"J": "В", "Q": "Д", "K": "К", "A": "Т"})
    party(reader, decks, faces, 7201)
    assert party(reader, decks, faces, 7202) == 0


def test_a_card_that_was_not_learnt_is_not_taken_for_one_like_it(reader):
    decks = Decks(None)
    play(reader, decks, [blank("8S")])
    assert named(play(reader, decks, [blank("8C")], turn=30)) == [None]


def pictured(face, spoil=lambda _shot: None):
    shot = photo((face, 0.5, 0.5, 0))
    spoil(shot)
    return face_picture(shot, Outline(np.array([480.0, 270]), 164, 230, np.pi / 2, 1))


def bands(shot):
    shot[:] = shot * (0.8 + 0.16 * np.sin(np.arange(len(shot)) / 14))[:, None, None]


def finger(shot):
    cv2.line(shot, (535, 290), (700, 300), (120, 150, 205), 30)


@pytest.mark.parametrize("spoil", [bands, finger])
def test_one_pip_outweighs_a_lamps_bands_and_a_finger(spoil):
    diamond, heart = (without_indices(code) for code in ("AD", "AH"))
    assert is_the_same(pictured(diamond), pictured(diamond, spoil))
    assert not is_the_same(pictured(heart), pictured(diamond, spoil))


def test_a_finger_between_the_pips_is_a_flaw():
    def between(shot):
        cv2.line(shot, (480, 290), (480, 345), (120, 150, 205), 30)

    ten = without_indices("10H")
    assert pictured(ten, between).flaws > pictured(ten).flaws + 0.02


def test_a_lesson_is_retaken_once_the_finger_has_left_though_the_table_never_rests(reader):
    clear, held = (photo(("7H", 0.5, 0.5, 0)) for _ in range(2))
    finger(held)
    decks = Decks(None)
    (flip,) = Tracker(reader, decks).watch(stills((photo(), 5), (held, 5), (clear, 3)))
    decks.learn({flip.face: "7D"})
    lesson = FacePicture.decode(decks.decks[1]["7D"].jpeg)
    assert lesson.flaws < pictured("7H", finger).flaws - 0.03


def test_a_card_that_passes_over_a_court_is_a_flaw():
    court, place = ("JC", 0.5, 0.5, 0), Outline(np.array([480.0, 270]), 164, 230, np.pi / 2, 1)
    clear, covered = photo(court), photo(court, ("AD", 0.5, 0.78, 90))
    assert face_picture(covered, place, clear).flaws > face_picture(clear, place, clear).flaws


COURTS = {"JC": "B", "QC": "D", "KC": "R", "AC": "T", "JS": "B", "QS": "D"}


def test_a_court_is_known_by_most_of_its_drawing_and_only_its_own(reader):
    decks, odds = Decks(None), np.eye(ODDS_SIZE)[FOREIGN + SUITS.index("C")]
    play(reader, decks, [lettered(*court) for court in COURTS.items()])

    def hand(shot):
        cv2.circle(shot, (470, 335), 32, (60, 80, 120), -1)

    def name(face):
        return decks.name([pictured(face, hand)], None, odds, ()).card

    assert (name(lettered("QC", "D")), name(lettered("KS", "R"))) == ("QC", None)


def test_a_card_with_no_index_is_known_beside_a_buried_cards_pip(reader):
    def pip(shot):
        cv2.circle(shot, (408, 330), 14, (30, 30, 220), -1)

    decks = Decks(None)
    play(reader, decks, [without_indices(code) for code in ("AS", "3H", "3D")])
    face = pictured(without_indices("3H"), pip)
    assert decks.name([face], None, np.zeros(ODDS_SIZE), ()).card == "3H"


def test_a_learnt_court_counts_on_another_of_its_suit(reader):
    decks, faces = Decks(None), [lettered("JC", "B"), lettered("QC", "D")]
    play(reader, decks, faces)
    decks.begin()
    frames = piling(*((face, 0.5, 0.5, 3) for face in faces))
    assert named(Tracker(reader, decks).watch(frames)) == ["JC", "QC"]


def test_a_learnt_card_that_was_read_in_the_air_is_not_asked_about(reader):
    decks, first, card = Decks(None), (blank("9S"), 0.3, 0.5, 0), blank("8C")
    play(reader, decks, [first[0], card])
    decks.begin()
    in_the_air, landed = photo(first, ("8C", 0.6, 0.5, 0)), photo(first, (card, 0.31, 0.5, 50))
    pile = photo(first)
    frames = stills((photo(), 5), (pile, 8), (in_the_air, 1), (pile, 2), (landed, 12))
    assert named(Tracker(reader, decks).watch(frames)) == ["9S", "8C"]


@pytest.mark.parametrize("height", [212, 218, 245])
def test_a_card_is_known_in_an_outline_of_the_wrong_size(height):
    queen = lettered("QS", "D")
    rough = Outline(np.array([483.0, 270]), height * 0.68, height, np.pi / 2, 1)
    assert is_the_same(pictured(queen), face_picture(photo((queen, 0.5, 0.5, 0)), rough))


def test_a_card_with_two_pips_is_known_in_an_outline_that_is_well_off():
    two = without_indices("2D")
    rough = Outline(np.array([458.0, 278]), 170, 236, np.pi / 2, 1)
    assert is_the_same(pictured(two), face_picture(photo((two, 0.5, 0.5, 0)), rough))


def test_pale_ink_on_dark_paper_is_told_apart():
    def darker(shot):
        shot[:] = shot * 0.7

    known = pictured(gold_on_black("3S"))
    assert is_the_same(known, pictured(gold_on_black("3S"), darker))
    assert not is_the_same(known, pictured(gold_on_black("3C"), darker))


def test_decks_are_told_apart_and_a_correction_unteaches(reader, tmp_path):
    decks = Decks(tmp_path)
    play(reader, decks, [blank("7H")])
    (flip,) = play(reader, decks, [suit_beside_rank("7H")])
    decks.learn({flip.face: "7D"})
    decks.wait_until_saved()
    assert sorted(file.name for file in tmp_path.glob("decks/*/*")) == ["7D-7H.jpg", "7H.jpg"]
    (flip,) = play(reader, decks, [suit_beside_rank("7H")], turn=50)
    assert flip.card == "7D"
    decks.learn({flip.face: "7H"})
    assert named(play(reader, decks, [suit_beside_rank("7H")])) == ["7H"]


def test_one_answer_settles_both_jokers(reader):
    decks, black = Decks(None), (20, 20, 20)
    jokers = [worded_joker("CJ", black), worded_joker("BJ", black, (30, 30, 220))]
    assert named(play(reader, decks, jokers)) == [None, "BJ"]
    again = play(reader, decks, jokers[::-1], turn=100)
    assert [(flip.card, flip.learnt) for flip in again] == [("BJ", True), ("CJ", True)]


def test_damaged_and_stray_files_are_passed_over(reader, tmp_path):
    for name, content in {
        "1/8S.jpg": b"",
        "1/9S.jpg": b"junk",
        "1/x.jpg": b"",
        "a/2S.jpg": b"",
    }.items():
        (tmp_path / "decks" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "decks" / name).write_bytes(content)
    assert named(play(reader, Decks(tmp_path), [blank("8S")])) == [None]


def test_only_so_many_decks_are_kept(tmp_path):
    for number in range(1, stored.MOST_DECKS + 3):
        stored.save_new_deck(tmp_path, number, {"AS": stored.StoredFace(b"x")})
    kept = stored.deck_numbers(tmp_path)
    assert (len(kept), kept[-1]) == (stored.MOST_DECKS, stored.MOST_DECKS + 2)
