import itertools

import pygame
import pytest

from pi_table.ui import fonts
from tests.gallery import LONGEST, tour
from tests.games.onepiece.gallery import tour as onepiece_tour
from tests.rig import running

MOVING = ("animation", "toast")  # these draw over the rest on purpose


def faults_of(screens, size, may_be_cut=()):
    faults = []
    for name, rig in screens:
        written = rig.frames.painter.written
        faults += [
            (name, "off screen", w.text)
            for w in written
            if not pygame.Rect((0, 0), size).contains(w.rect)
        ]
        # Only a line that holds the longest names may be shortened, with an ellipsis.
        cut = (w.text for w in written if w.cut and len(w.text) < 40)
        faults += [(name, "cut", text) for text in cut if not any(n in text for n in may_be_cut)]
        for one, other in itertools.combinations(() if name.startswith(MOVING) else written, 2):
            if one.rect.inflate(0, -one.rect.height // 5).colliderect(
                other.rect.inflate(0, -other.rect.height // 5)
            ):
                faults.append((name, one.text, other.text))
    return faults


@pytest.mark.parametrize(
    ("language", "size", "seats"),
    [("ko", (800, 480), 8), ("en", (800, 480), 8), ("en", (1024, 768), 2)],
)
def test_no_text_is_off_screen_overlapping_or_cut(language, size, seats):
    assert faults_of(tour(language, size, seats), size) == []


@pytest.mark.parametrize("language", ["ko", "en"])
def test_nor_is_any_in_one_piece(language):
    screens = onepiece_tour(language, (800, 480), LONGEST)
    assert faults_of(screens, (800, 480), LONGEST[language]) == []


@pytest.mark.parametrize("seats", range(3, 8))
def test_nor_at_any_number_of_seats(seats):
    with running(deck="2C") as rig:
        rig.party.set_count(seats)
        rig.press(then=4)
        rig.press()
        rig.until(lambda: not rig.loop._working)
        rig.wait(1)
        assert faults_of([("attacked", rig)], (800, 480)) == []


def test_drawing_only_what_changed_gives_the_same_picture():
    with running(deck="AH 2H 3H QS CJ", players=["A", "B", "C"]) as rig:
        painter = rig.frames.painter
        for _ in range(14):
            rig.press(then=0.31)
            partial = painter.surface.get_buffer().raw
            painter.invalidate()
            painter.finish()
            assert painter.surface.get_buffer().raw == partial


def test_names_in_any_script_look_different():
    names = [
        "é",
        "e",
        "🦊",
        "🐼",
        "👍🏻",
        "👍🏿",
        "น",
        "ม",
        "Ж",
        "山",
        "川",
        "\U0001faf6",
        "\U0001fae0",
    ]
    pictures = {fonts.render(name, 40, (255, 255, 255)).get_buffer().raw for name in names}
    assert len(pictures) == len(names)


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
def test_a_warning_lies_above_everything_else_and_gives_its_room_back(size):
    with running(size=size) as rig:
        rig.party.set_stake("Buys the coffee")
        rig.press(then=3)
        before = rig.frames.painter.written
        rig.store.trouble = "Not saved"
        rig.wait(1)
        *others, warning = rig.frames.painter.written
        assert (warning.text, len(others)) == ("Not saved", len(before))
        assert 0 <= warning.rect.top < warning.rect.bottom <= min(w.rect.top for w in others)
        assert max(w.rect.bottom for w in others) <= size[1]
        rig.store.trouble = ""
        rig.wait(1)
        assert rig.frames.painter.written == before
