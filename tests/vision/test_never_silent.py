"""A face that lay on the pile is a flip or a question, whatever was made of it or of its neighbours."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from engine.deck.cards import DECK
from models.scenes.faces import BACK, Face
from models.scenes.film import Film
from pi_table.vision.arrivals import Arrivals
from pi_table.vision.tracker import Tracker
from tests.scenery import deck, photo
from tests.vision.odd_decks import blank, lettered, without_indices, worded_joker
from tests.vision.scripted import FIRST, LAST, OPENING, closing, played, view


@pytest.mark.parametrize("odds", [0.45, 0.7])
def test_a_stray_mark_that_reads_as_a_flipped_card_hides_no_face(odds):
    face = blank("9C"), 0.53, 0.5, 50
    stray = [FIRST, face], 1, [view(face, "KD", odds, 1, doubted=True)]
    rest = [FIRST, face], 4, [view(face)]
    assert played(OPENING, stray, rest, closing(face)) == ["KD", "?", "3S"]


def test_an_unread_face_that_is_found_only_twice_is_asked_about():
    face = blank("9C"), 0.53, 0.5, 50
    steps = ([FIRST, face], 2, [view(face)]), ([FIRST, face], 2, [])
    assert played(OPENING, *steps, closing(face)) == ["KD", "?", "3S"]


def test_a_face_that_a_search_finds_counts_though_both_corners_of_the_top_card_are_read():
    face = blank("9C"), 0.51, 0.5, 70
    top = replace(view(FIRST, "KD", corners=2), doubted=True)
    lost = [FIRST, face], 3, [], view(face)
    assert played(OPENING, lost, ([FIRST, face], 12, [top])) == ["KD", "?"]


def test_a_pale_face_between_the_top_cards_corners_is_asked_about():
    paper = blank("4S").image
    pale = Face("4S", np.dstack([255 - (255 - paper[..., :3]) // 12, paper[..., 3]])), 0.5, 0.5, 60
    with_its_outline = replace(view(FIRST, "KD", corners=2), outline=view(pale).outline)
    assert played(OPENING, ([FIRST, pale], 14, [with_its_outline])) == ["KD", "?"]


def test_a_card_that_lay_on_top_is_not_forgotten_when_a_later_one_reads_the_same():
    arrivals, places = Arrivals(), [("4C", 0.5, 0.5, 0), ("4S", 0.52, 0.5, 60)]
    for t in (0, 0.1, 0.2, 0.3):
        arrivals.follow(t, photo(places[0]), view(places[0], "4C", corners=1))
    arrivals.follow(0.9, photo(*places), view(places[1], "4C", 0.8, 1))
    assert [arrival.since for arrival in arrivals.all] == [0, 0.9]


def test_a_joker_counts_where_a_picture_that_passed_for_it_lies_buried():
    court, cover = (lettered("QH", "D"), 0.5, 0.5, 0), ("9C", 0.5, 0.5, 0)
    joker = worded_joker("CJ", (30, 30, 220)), 0.5, 0.5, 0
    assert played(
        ([court], 12, [view(court, "CJ", 0.8)]),
        ([court, cover], 8, [view(cover, "9C", corners=2)]),
        ([court, cover, joker], 12, [view(joker, "CJ")]),
    ) == ["?", "9C", "?"]


def test_a_face_counts_though_the_one_under_it_was_counted_after_it_came():
    under, face = (blank("7D"), 0.58, 0.5, 0), (without_indices("JH"), 0.47, 0.5, 10)
    late = replace(view(under, "7D", corners=2, inferred=True))
    assert played(
        OPENING,
        ([FIRST, under], 1, [late]),
        ([FIRST, under, face], 2, [view(face)]),
        ([FIRST, under, face], 1, [late]),
        closing(under, face),
    ) == ["KD", "7D", "?", "3S"]


def test_a_card_that_is_read_by_turns_as_two_is_one_question():
    face = blank("5C"), 0.53, 0.5, 50
    heart, club = view(face, "5H", 0.99, 1, inferred=True), view(face, "5C", 0.8, 2, inferred=True)
    club.indices = [replace(index, points=index.points + 12) for index in club.indices]
    turns = [(heart, 1), (view(face), 1), (club, 2), (view(face), 1)]
    steps = [([FIRST, face], frames, [seen]) for seen, frames in turns]
    assert played(OPENING, *steps, closing(face)) == ["KD", "?", "3S"]


def test_a_new_drawing_with_one_vague_corner_and_a_faint_outline_is_asked_about():
    face = blank("9C"), 0.53, 0.5, 50
    vague = view(face, "9C", 0.8, 1, doubted=True)
    vague.outline.found = 0.4
    assert played(OPENING, ([FIRST, face], 4, [vague]), closing(face)) == ["KD", "?", "3S"]


def test_a_stray_mark_that_read_like_a_later_card_does_not_date_it():
    arrivals, stray = Arrivals(), view(FIRST, "3S", 0.3, 1, doubted=True)
    arrivals.follow(0, photo(), replace(stray, outline=None))
    arrivals.follow(1, photo(LAST), view(LAST, "3S", corners=2))
    assert [arrival.first for arrival in arrivals.all] == [1]


def with_moved_corners(seen, by):
    return replace(seen, indices=[replace(i, points=i.points + by) for i in seen.indices])


def test_a_card_whose_one_corner_is_found_in_two_places_by_turns_counts():
    card = "7D", 0.53, 0.5, 50
    found = view(card, "7D", corners=1)
    turns = [([FIRST, card], 1, [seen]) for seen in (found, with_moved_corners(found, 12)) * 3]
    assert played(OPENING, *turns, closing(card)) == ["KD", "7D", "3S"]


def test_a_stray_view_does_not_undo_a_card_that_lay_on_top():
    card = "7D", 0.53, 0.5, 50
    lay = [FIRST, card], 4, [view(card, "7D", corners=1)]
    stray = [FIRST, card], 1, [view(("7D", 0.7, 0.4, 50), "7D", corners=1)]
    assert played(OPENING, lay, stray, closing(card)) == ["KD", "7D", "3S"]


@pytest.mark.parametrize(("name", "corners", "flip"), [(None, 0, "?"), ("7D", 1, "7D")])
@pytest.mark.parametrize("cover", [[], [(BACK, 0.53, 0.5, 50)]], ids=["taken off", "under a back"])
def test_a_face_that_is_hidden_before_the_table_is_calm_counts(name, corners, flip, cover):
    card = "7D", 0.53, 0.5, 50
    lay = [FIRST, card], 5, [view(card, name, corners=corners)]
    hidden = [FIRST, *cover], 30, [replace(view(FIRST, "KD", corners=1), outline=None)]
    assert played(OPENING, lay, hidden) == ["KD", flip]


def test_a_name_that_was_only_asked_about_hides_no_later_card():
    left, right, nine = ("4C", 0.2, 0.5, 0), ("6D", 0.8, 0.5, 0), ("9D", 0.2, 0.5, 70)
    together = [left, right], 8, [view(left, "4C", corners=2), view(right, "9D", corners=2)]
    briefly = [left, right, nine], 4, [view(nine, "9D", corners=2), together[2][1]]
    assert played(together, briefly, (together[0], 8, together[2])) == ["?", "?", "?"]


def test_a_joker_of_unsure_colour_counts_exactly_on_its_twin():
    grey = deck()["CJ"].image.copy()
    grey[..., :3] = grey[..., :3].mean(2, keepdims=True)
    red, black = ("CJ", 0.5, 0.5, 0), (Face("BJ", grey), 0.5, 0.5, 0)
    unsure = view(black, "BJ", 0.6)
    unsure.odds[:] = 0
    unsure.odds[[DECK.index("BJ"), DECK.index("CJ")]] = 0.6, 0.4
    assert played(([red], 12, [view(red, "CJ")]), ([red, black], 12, [unsure])) == ["CJ", "BJ"]


def test_a_lone_pip_counts_where_an_earlier_card_had_one_though_its_outline_is_too_large():
    ten, two = (without_indices("3H"), 0.56, 0.5, 0), (without_indices("2S"), 0.48, 0.5, 0)
    ace = without_indices("AD"), 0.56, 0.5, 0
    large = view(ace)
    large.outline.width, large.outline.height = 195, 275
    steps = ([ten], 12, [view(ten)]), ([ten, two], 7, [view(two)]), ([ten, two, ace], 12, [large])
    assert played(*steps) == ["?", "?", "?"]


def test_a_joker_counts_on_a_picture_that_has_just_passed_for_it():
    court = lettered("QH", "D"), 0.5, 0.5, 0
    joker = worded_joker("CJ", (30, 30, 220)), 0.5, 0.5, 0
    steps = ([court], 12, [view(court, "CJ", 0.8)]), ([court, joker], 12, [view(joker, "CJ")])
    assert played(*steps) == ["?", "?"]


def test_a_face_counts_though_its_best_view_had_no_outline():
    card = "2D", 0.53, 0.5, 50
    corners = [FIRST, card], 1, [replace(view(card, "QD", 0.94, 2), outline=None)]
    vague = [replace(view(FIRST, "KD", corners=1), outline=None), view(card, "QD", 0.5, 2)]
    assert played(OPENING, corners, ([FIRST, card], 12, vague)) == ["KD", "?"]


def test_a_card_whose_corners_disagree_is_one_question_though_the_next_parts_them():
    card = "9H", 0.53, 0.5, 50
    both = view(card, "6H", 0.5, 2, doubted=True)
    both.odds[DECK.index("9H")] = 0.49
    nine = view(card, "9H", corners=2)
    nine = replace(nine, indices=nine.indices[1:], outline=None)
    apart = [FIRST, card], 3, [view(card, "6H", corners=1), nine]
    assert played(OPENING, ([FIRST, card], 4, [both]), apart, closing(card)) == ["KD", "?", "3S"]


def test_a_first_card_that_slides_in_slowly_is_one_question():
    places = [(without_indices("JH"), x, 0.5, 0) for x in (0.455, 0.475, 0.49, 0.5)]
    sliding = [([card], 1, [view(card, "CJ", 1.3 - card[1], doubted=True)]) for card in places]
    assert played(*sliding, (places[-1:], 14, [view(places[-1])])) == ["?"]


def test_a_card_that_was_asked_about_is_not_played_again_once_a_nudge_makes_it_legible():
    card, nudged = ("9S", 0.53, 0.5, 50), ("9S", 0.57, 0.52, 56)
    unread = [FIRST, card], 12, [view(card)]
    legible = [FIRST, nudged], 12, [view(nudged, "9S", corners=2)]
    assert played(OPENING, unread, legible) == ["KD", "?"]


def test_a_card_that_is_grouped_with_both_corners_under_it_is_another():
    arrivals, places = Arrivals(), [("JS", 0.5, 0.5, 0), ("QS", 0.41, 0.6, 20)]
    under, over = (view(place, "JS", 0.8, 2) for place in places)
    for t in (0, 0.1, 0.2, 0.3):
        arrivals.follow(t, photo(places[0]), under)
    arrivals.follow(0.4, photo(*places), replace(over, indices=over.indices + under.indices))
    assert [arrival.since for arrival in arrivals.all] == [0, 0.4]


def test_a_nudged_card_that_a_search_finds_again_is_no_question():
    nudged = "KD", 0.51, 0.51, 3
    again = [nudged], 4, [view(nudged, "KD", corners=2), view(nudged)]
    assert played(OPENING, again, closing(nudged)) == ["KD", "3S"]


def test_a_card_that_an_open_question_offers_is_asked_about_in_its_turn():
    card, nine = (blank("9C"), 0.53, 0.5, 50), ("9S", 0.5, 0.5, 120)
    unread = [FIRST, card], 12, [replace(view(card), hints=("9C", "9S"))]
    legible = [FIRST, card, nine], 12, [view(nine, "9S", corners=2)]
    assert played(OPENING, unread, legible) == ["KD", "?", "?"]


@pytest.mark.parametrize(("name", "flip"), [("9D", "?"), ("8D", "8D")])
def test_one_corner_does_not_tell_a_nine_from_a_six_among_other_designs(name, flip):
    other, card = (blank("8S"), 0.53, 0.5, 50), (name, 0.5, 0.5, 120)
    unread = [FIRST, other], 12, [view(other)]
    one_corner = [FIRST, other, card], 12, [view(card, name, corners=1)]
    assert played(OPENING, unread, one_corner) == ["KD", "?", flip]


def test_a_court_whose_frame_passes_for_its_edge_is_no_two():
    faces = [(without_indices(code), 0.5, 0.5, 40 * n) for n, code in enumerate(DECK[3:7])]
    steps = [(faces[: n + 1], 12, [view(face)]) for n, face in enumerate(faces)]
    queen = without_indices("QS"), 0.5, 0.5, 10
    two = view(queen, "2S", corners=2, inferred=True)
    two.outline.width, two.outline.height = 135, 190
    assert played(*steps, ([*faces, queen], 12, [two])) == ["?"] * 5


def test_a_corner_that_slides_in_under_a_card_is_new_though_it_stops_on_an_old_one_of_its_suit():
    def pair(y):
        nine, six = ("9D", 0.5, y, 0), ("6C", 0.58, y, 0)
        corner = replace(view(nine, "9D", corners=1), outline=None)
        return [FIRST, nine, six], [corner, view(six, "6C", corners=2)]

    steps = [(pile, frames, seen) for frames, (pile, seen) in ((1, pair(0.56)), (8, pair(0.505)))]
    assert played(OPENING, *steps) == ["KD", "?", "?"]


@pytest.mark.parametrize(
    ("seed", "pile", "pair"),
    [(5, [], ["5H", "CJ"]), (1, ["9S"], ["2H", "KS"]), (2, ["KD", "7C"], ["8S", "BJ"])],
)
def test_the_lower_of_two_cards_that_land_together_is_asked_about(reader, seed, pile, pair):
    film = Film(np.random.default_rng(seed), deck(), (960, 540))
    film.spin, film.scatter = 2, 2  # so that its corner comes to lie on an old one
    frames = chain(
        film.rest(0.4),
        *(chain(film.toss(card), film.rest(0.6)) for card in pile),
        film.toss(*pair, seconds=0.5),
        film.rest(1),
    )
    flips = list(Tracker(reader).watch(frames))[len(pile) :]
    assert sorted(flip.guesses[0] for flip in flips) == sorted(pair)
    assert flips[0].card is None
