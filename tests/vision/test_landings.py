"""A card that lands is counted by the picture's change, though the reader never finds it."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from models.scenes.faces import BACK
from models.scenes.film import Film
from pi_table.vision import motion
from pi_table.vision.detection import Doubt
from pi_table.vision.footprints import Footprint
from pi_table.vision.networks import Networks
from pi_table.vision.reader import Reader
from pi_table.vision.reading import Reading
from pi_table.vision.rests import Rests
from pi_table.vision.stills import Still
from pi_table.vision.tracker import Tracker
from tests.scenery import deck, photo
from tests.vision.flipping import laid
from tests.vision.odd_decks import blank
from tests.vision.scripted import FIRST, LAST, OPENING, closing, played, view


class Blinkered(Reader):
    """Finds nothing at all while `blind`, nor anything by a search."""

    blind = False

    def read(self, picture, **hints):
        return Reading([]) if self.blind else super().read(picture, **hints)

    def search(self, *_where):
        return None

    def identify(self, *_where):
        return None


class Table:
    def __init__(self, seed, *cards):
        faces = {**deck(), "8C": blank("8C")}
        self.film, self.reader = Film(np.random.default_rng(seed), faces, (640, 480)), Blinkered()
        self.tracker = Tracker(self.reader)
        assert self.sees(self.film.rest(0.4), laid(self.film, *cards, pause=0.7)) == list(cards)

    def sees(self, *scenes, blind=False):
        self.reader.blind = blind
        flips = (flip for t, frame in chain(*scenes) for flip in self.tracker.see(t, frame))
        return [flip.card or flip.doubt for flip in flips]


@pytest.mark.parametrize("seed", range(4))
def test_a_card_that_is_never_found_is_asked_about_before_the_one_that_covers_it(seed):
    table = Table(seed, "KD")
    film = table.film
    burst = film.toss("8C", seconds=0.25), film.rest(0.27), film.toss("3H", seconds=0.25)
    assert table.sees(*burst, blind=True) == []
    assert table.sees(film.rest(1)) == [Doubt.MISSED, "3H"]


def test_a_card_that_is_never_found_is_asked_about_once_while_it_lies_there():
    table = Table(4, "KD")
    assert table.sees(laid(table.film, "8C", pause=1.2), blind=True) == [Doubt.UNSURE]
    assert table.sees(table.film.wave(), laid(table.film, "3H")) == ["3H"]


@pytest.mark.parametrize("seed", [5, 6])
@pytest.mark.parametrize(
    "scene",
    [Film.nudge, Film.jolt, Film.take, lambda f: f.wave(0.9), lambda f: f.toss(BACK)],
    ids=["a nudge", "a jolt", "a card taken off", "a hand that stays", "a face-down card"],
)
def test_no_other_change_is_a_card_and_the_next_card_is(scene, seed):
    table = Table(seed, "KD", "7S")
    assert table.sees(scene(table.film), table.film.rest(1), blind=True) == []
    assert table.sees(laid(table.film, "8C", pause=1.2), blind=True) == [Doubt.UNSURE]


@pytest.mark.parametrize("seed", range(3))
def test_fingers_that_stay_on_a_card_and_then_leave_are_no_second_card(seed):
    table, cards = Table(seed, "KD"), ["4S", "3D", "QH", "7C"]
    held = (chain(table.film.toss(card, hold=0.6), table.film.rest(0.9)) for card in cards)
    assert table.sees(*held) == cards


def test_the_cloth_is_no_face_where_an_earlier_card_was_taken_from_beside_the_last(monkeypatch):
    monkeypatch.setattr(Networks, "sort", lambda *_: np.array([0.9, 0, 0.1, 0, 0]))
    left, right = ("KD", 0.41, 0.5, 0), ("3S", 0.6, 0.5, 0)
    king, three = view(left, "KD", corners=2), view(right, "3S", corners=2)
    steps = ([left], 12, [king]), ([left, right], 12, [king, three]), ([right], 15, [three])
    assert played(*steps) == ["KD", "3S"]


@pytest.mark.parametrize("degrees", [0, 35, 90, 140])
def test_a_footprint_is_where_the_card_has_landed(degrees):
    card = "9C", 0.55, 0.47, degrees
    before, after = photo(FIRST), photo(FIRST, card)
    footprint = Footprint(Still(before, before), Still(after, after), view(FIRST).outline)
    assert footprint.is_a_cards
    assert footprint.outline.lies_as(view(card).outline)


def test_the_lull_between_two_hands_is_a_rest():
    top, rests, frames = view(FIRST).outline, Rests(), [photo() for _ in range(5)]
    given = []
    for number, reach in enumerate((0, 20, 4, 20, 20)):
        moved = np.zeros((90, 160), bool)
        moved[45 - reach : 45 + reach, 80 - reach : 80 + reach] = True
        given.append(rests.see(number / 15, frames[number], moved, top))
    (lull,) = filter(None, given)
    assert lull.is_a_lull
    assert lull.frames[1] is frames[2]


def test_a_lamps_flicker_is_no_motion():
    dark_table = np.where(photo(FIRST) == photo(), 20, photo(FIRST))
    rows = np.arange(len(dark_table))[:, None, None]
    lit = [dark_table * 0.8 * (1 + 0.2 * np.sin(rows / 20 + phase)) for phase in (0, np.pi)]
    assert motion.moved_share(*(motion.thumbnail(frame.astype(np.uint8)) for frame in lit)) == 0


@pytest.mark.parametrize("place", [FIRST, ("KD", 0.52, 0.52, 7)], ids=["in its place", "nudged"])
def test_the_top_card_is_not_played_again_under_another_name(place):
    misread = [place], 12, [view(place, "6D", corners=2)]
    assert played(OPENING, misread) == ["KD"]


def test_a_card_that_is_laid_bare_is_not_played_again_under_another_name():
    bare = [FIRST], 12, [view(FIRST, "6D", corners=2)]
    assert played(OPENING, closing(), bare) == ["KD", "3S"]


def test_a_card_is_asked_about_if_a_corner_on_it_is_sure_of_another_name():
    card = "6D", 0.53, 0.5, 50
    six = replace(view(card, "6D", corners=1), outline=None)
    nine = view(card, "9D", corners=2)
    nine.indices = [
        replace(i, points=i.points[::-1] * 0.8 + nine.centre * 0.2) for i in nine.indices
    ]
    both, one = ([FIRST, card], 2, [nine, six]), ([FIRST, card], 3, [nine])
    assert played(OPENING, both, one) == ["KD", "?"]


def test_a_name_from_an_outline_needs_most_of_its_views():
    card = "5D", 0.53, 0.5, 50
    turns = [([FIRST, card], 1, [v]) for v in (view(card), view(card, "JD", 1, 2, inferred=True))]
    assert played(OPENING, *turns * 2, closing(card)) == ["KD", "?", "3S"]


def test_a_first_card_with_two_unsure_corners_and_no_outline_is_asked_about():
    unsure = [FIRST], 5, [replace(view(FIRST, "KD", 0.8, 2), outline=None)]
    assert played(unsure, ([FIRST, LAST], 8, [view(LAST, "3S", corners=2)])) == ["?", "3S"]
