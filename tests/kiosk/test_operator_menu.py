import pytest

from pi_table.hardware.camera_protocol import Link
from pi_table.inputs import Key
from pi_table.locale import language, set_language
from pi_table.storage.settings import load_settings
from tests.rig import running


def test_checks_say_why_an_idle_camera_failed():
    with running(camera="auto") as rig:
        camera = rig.app.camera
        camera.tend = lambda *_orders: None
        rig.press(Key.MENU)
        rig.choose("Checks")
        assert rig.shows("Camera Idle until real cards")
        camera.last_link, camera.cause = Link.MISSING, "It is busy"
        rig.wait(4)
        assert rig.shows("! Camera It is busy")
        rig.press(Key.MENU)
        assert rig.shows("The camera does not work. See Menu → Checks.")


def test_back_from_a_correction_is_the_menu_and_a_made_one_shows_the_round():
    with running() as rig:
        rig.choose("Deck", "ONE CARD ROULETTE")
        rig.wait(3)
        rig.sight("9H")
        rig.press(Key.MENU)
        rig.choose("Correct a flip")
        rig.press(Key.BACK)
        assert rig.screen == "OperatorMenu"
        rig.choose("Correct a flip")
        rig.press()
        rig.choose("It was another card", "6", "♥6")
        assert (rig.screen, rig.cards) == ("Play", "6H")


@pytest.mark.parametrize("code", ["en", "ko"])
def test_the_guides_first_press_keeps_the_language(data, code):
    set_language(code)
    with running(data, service=True) as rig:
        rig.press()
        assert (rig.screen, language()) == ("Guide", code)


def test_the_musics_switch_is_saved(data):
    with running(data) as rig:
        rig.press(Key.MENU)
        rig.choose("Music")
        assert rig.shows("Music Off")
    assert load_settings(data / "settings.toml").music is False


def test_every_camera_that_can_be_chosen_is_named_in_korean():
    with running() as rig:
        rig.app.camera.tend = lambda *_orders: None
        rig.choose("한국어")
        rig.press(Key.MENU)
        rig.choose("카메라")
        for name in ("없음", "자동", "Pi 카메라", "USB 카메라"):
            assert rig.shows(f"카메라 종류 {name}")
            rig.choose("카메라 종류")
