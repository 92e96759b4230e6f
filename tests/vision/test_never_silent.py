"""A face that lay on the pile is a flip or a question, whatever was made of it or of its neighbours."""

from dataclasses import replace

import numpy as np
import pytest

from engine.deck.cards import DECK
from pi_table.vision.arrivals import Arrivals
from pi_table.vision.networks import Index, Outline
from pi_table.vision.reader import Reader
from pi_table.vision.reading import ODDS_SIZE, DetectedCard, Reading
from pi_table.vision.tracker import Tracker
from tests.scenery import photo
from tests.vision.odd_decks import blank, lettered, without_indices, worded_joker

HEIGHT = 230


def view(laid, name=None, odds=1.0, corners=0, *, doubted=False, inferred=False):
    """What a reader might say of a card in a `photo`. With no name, it is an unread face."""
    _face, x, y, degrees = laid
    outline = Outline(np.array([x * 960, y * 540]), 164, HEIGHT, np.radians(degrees + 90), 0.9)
    index = np.array([(-68, -98), (-68, -74)]) @ outline.axes
    said = np.zeros(ODDS_SIZE)
    if name:
        said[: len(DECK)] = (1 - odds) / (len(DECK) - 1)
        said[DECK.index(name)] = odds
    table = said[:52].reshape(4, 13) + 1e-9
    ranks, suits = np.log([*table.sum(0), 1e-9]), np.log(table.sum(1))
    indices = [
        Index(outline.centre + index * end, 1 if inferred else 0.9, 1, ranks, suits)
        for end in (1, -1)[:corners]
    ]
    return DetectedCard(said, indices, outline, doubted=doubted or not name)


class Scripted(Reader):
    """Sees what it is told to, and a search finds only `found`."""

    seen, found = (), None

    def read(self, _picture, **_hints):
        return Reading([replace(seen) for seen in self.seen])

    def search(self, *_where):
        return self.found

    def identify(self, *_where):
        return None


def played(*steps):
    """Each step is a pile, its number of frames, what is read in it, and any find of a search."""
    reader, flips, t = Scripted(), [], 0
    tracker = Tracker(reader)
    for pile, frames, reader.seen, *found in [([], 6, []), *steps]:
        reader.found, picture = next(iter(found), None), photo(*pile)
        for _ in range(frames):
            t += 1 / 15
            flips += [flip.card or "?" for flip in tracker.see(t, picture.copy())]
    return flips


FIRST, LAST = ("KD", 0.5, 0.5, 0), ("3S", 0.5, 0.5, 100)
OPENING = [FIRST], 8, [view(FIRST, "KD", corners=2)]


def closing(*pile):
    return [FIRST, *pile, LAST], 8, [view(LAST, "3S", corners=2)]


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
    ) == ["?", "9C", "CJ"]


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
