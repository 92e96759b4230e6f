import pygame
import pytest

from pi_table.ui import fonts


def pixels(*parts):
    """The parts drawn one by one from the left, as a mask."""
    pieces = [fonts.render(part, 80, (255, 255, 255)) for part in parts]
    line = pygame.Surface((sum(piece.get_width() for piece in pieces), 96), pygame.SRCALPHA)
    for place, piece in enumerate(pieces):
        line.blit(piece, (sum(before.get_width() for before in pieces[:place]), 0))
    return pygame.mask.from_surface(line)


def alike(one, other):
    shared = max(one.overlap_area(other, (shift, 0)) for shift in range(-4, 5))
    return shared > 0.85 * max(one.count(), other.count())


@pytest.fixture(autouse=True)
def fresh_fonts():
    fonts.forget_fonts()


def test_hebrew_runs_from_the_right_inside_a_sentence_that_does_not():
    assert alike(pixels("שרה"), pixels("ה", "ר", "ש"))
    assert not alike(pixels("שרה"), pixels("ש", "ר", "ה"))
    assert alike(pixels("בן דוד, שרה: 3장"), pixels("דוד", " ", "בן", ", ", "שרה", ": 3장"))


def test_arabic_letters_are_joined():
    word = pixels("محمد")
    assert len(word.connected_components()) == 1
    assert len(pixels(*"محمد").connected_components()) == 4
    assert alike(pixels("نور ١٢"), pixels("١", "٢", " ", "ر", "نو"))


@pytest.mark.parametrize("size", [14, 21, 42, 100])
def test_the_tails_of_letters_are_whole(size):
    whole = fonts._font(fonts._Face(0), size).render("gypj", True, "white")
    line = fonts.render("gypj", size, (255, 255, 255))
    assert line.get_bounding_rect().size == whole.get_bounding_rect().size


def test_a_backslash_is_one_stroke_that_leans_left():
    stroke = pixels("\\")
    (box,) = stroke.get_bounding_rects()
    top, bottom = (
        [x for x in range(box.right) if stroke.get_at((x, y))]
        for y in (box.top + 2, box.bottom - 3)
    )
    assert max(top) < min(bottom)


@pytest.mark.parametrize("separator", [" → ", ", ", " / "])
def test_a_list_that_is_too_long_loses_whole_names(separator):
    names = [f"Alexandra {number}" for number in range(16)]
    for width in range(300, 1900, 37):
        shown, size = fonts.fitted(separator.join(names), 20, width, 20)
        *first, gap, last = shown.split(separator)
        assert (first, gap, last) == (names[: len(first)], "…", names[-1])
        assert fonts.measure(shown, size) <= width


def test_a_comma_in_one_item_does_not_make_a_list_of_the_line():
    line = "5 flips · 2026-12-31 10:57 · Buys coffee and cake for everybody, and presents first"
    shown, _size = fonts.fitted(line, 20, fonts.measure(line, 20) * 4 // 5, 20)
    assert shown.startswith("5 flips · 2026-12-31 10:57 · Buys coffee")
