"""What the table says when something goes wrong."""

import errno

import pytest

from pi_table.inputs import Key
from pi_table.locale import _, set_language
from pi_table.storage import settings
from tests.rig import running


@pytest.mark.parametrize("code", ["en", "ko"])
@pytest.mark.parametrize(
    ("number", "words"),
    [
        (errno.EFBIG, "Not saved: the disk is full."),
        (errno.EROFS, "Not saved: the disk is read-only."),
        (errno.EIO, "Not saved: the disk has a fault."),
    ],
)
def test_a_setting_that_is_not_saved_is_told_in_plain_words(data, monkeypatch, code, number, words):
    def fail(*_given):
        raise OSError(number, "The system's words")

    set_language(code)
    monkeypatch.setattr(settings, "write_whole", fail)
    with running(data) as rig:
        rig.app.configuration.change(volume=30)
        assert list(rig.navigator.toasts) == [
            f"{_(words)} {_('The change lasts until a restart.')}"
        ]


def test_a_wrong_settings_file_is_not_blamed_on_the_disk(data):
    with running(data) as rig:
        (data / "settings.toml").write_text("volume = [")
        rig.app.configuration.change(volume=30)
        assert rig.shows("the settings file has a mistake") and not rig.shows(str(data))


@pytest.mark.parametrize("game", ["roulette", "highcard", "hilo"])
def test_a_toast_covers_no_word_of_a_round(game):
    with running(game=game, deck="AH") as rig:
        rig.game.enter()
        rig.wait(3)
        rig.press(then=3)
        rig.navigator.toast("A notice")
        assert rig.shows("A notice")
        painter = rig.frames.painter
        toast = painter.rect(rig.navigator.top.toast_box)
        covered = [w.text for w in painter.written if toast.colliderect(w.rect.inflate(0, -4))]
        assert covered == ["A notice"]


def test_a_missed_card_points_to_a_hint_that_is_on_screen():
    with running() as rig:
        rig.choose("Deck", "ONE CARD ROULETTE")
        rig.wait(3)
        rig.press(Key.PREVIOUS)
        assert rig.shows("→ Fix a card") and rig.shows("choose Fix a card.")
