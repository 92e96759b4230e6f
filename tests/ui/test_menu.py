from pi_table.inputs import Tap
from pi_table.ui import fonts
from pi_table.ui.menu import Ask, Choice
from tests.rig import running


def test_one_tap_turns_a_long_menus_page():
    with running() as rig:
        rig.navigator.open(Ask(rig.navigator, "?", [Choice(f"#{n}", print) for n in range(40)]))
        for sign, page in (("▶", "2 / 3"), ("◀", "1 / 3"), ("◀", "3 / 3")):
            rig.wait(1)
            (arrow,) = (written for written in rig.frames.painter.written if written.text == sign)
            rig.give(Tap(arrow.rect.center, rig.now))
            assert rig.shows(page)


def test_centred_lines_are_even_and_keep_a_name_with_its_honorific():
    with running():
        width = fonts.measure("one two six ten", 30)
        assert fonts.balanced("one two six ten end", 30, width) == ("one two six", "ten end")
        width = fonts.measure("받아치기! 개구리 ", 30)
        assert fonts.wrapped("받아치기! 개구리 님에게", 30, width) == ("받아치기!", "개구리 님에게")
