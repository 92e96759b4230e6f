"""The board can be read on the smallest screen."""

import pygame
import pytest

from pi_table.games.onepiece.screens import places
from pi_table.games.onepiece.screens.faces import tile_box
from pi_table.games.onepiece.table.match import Mode
from tests.engine.onepiece.table import rested
from tests.games.onepiece.duel import Buttons
from tests.games.onepiece.positions import lay_out, practice
from tests.rig import running


@pytest.fixture
def b():
    with running(size=(800, 480)) as rig:
        yield Buttons(rig)


def height_of(rig, text):
    assert rig.shows(text)
    return next(w.rect.height for w in rig.frames.painter.written if text in w.text)


def test_the_news_of_three_runs_takes_two_lines(b):
    b.start_real()
    assert height_of(b.rig, "deal 5 Life cards") >= 16


def test_a_title_of_two_lines_stays_large(b):
    b.start_real()
    b.choose("Play a card", "Deckhand Pip", "Use an effect", "Captain Ember")
    assert height_of(b.rig, "get DON!! 1/1") >= 18


def test_a_rested_stage_covers_neither_the_leader_nor_the_deck(b):
    leader, stage = map(rested, practice(1, 14))
    lay_out(b.rig, {"leader": leader, "stage": stage}, mode=Mode.PHONES)
    first, second = (pygame.Rect(tile_box(*one)) for one in places.lay(b.match.view(None))[:2])
    assert (
        first.right + 12 <= second.left
        and second.right <= places.side_places(0, False).deck[0] - 46
    )


def test_the_bot_says_that_it_waits_for_a_reader(b):
    lay_out(b.rig)
    b.end_turn()
    assert b.rig.shows("Bo decides")
    b.rig.navigator.top.choose(b.labels.index("More…"))
    assert b.rig.shows("The bot waits for you")
