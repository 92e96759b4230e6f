"""The screens that stand in for SSH."""

import string
from dataclasses import replace

import pygame
import pytest

from pi_table.hardware import system
from pi_table.inputs import Key, Tap, Typed
from pi_table.kiosk import checks
from pi_table.kiosk.operator import pin
from pi_table.phone import links
from pi_table.phone.network import HOTSPOT, Hotspot
from pi_table.storage.settings import load_settings
from tests.desktop import eventually
from tests.rig import QUIET, WITH_PHONES, running


@pytest.fixture
def rig(air, data, monkeypatch):
    monkeypatch.setattr(links, "Hotspot", lambda: Hotspot(air.folder / "login"))
    with running(data, settings=WITH_PHONES) as rig:
        rig.press(Key.MENU)
        yield rig
        rig.app.links.hotspot.switch(False)
        eventually(lambda: not rig.app.links.hotspot.busy)


def tap(rig, *labels):
    for label in labels:
        rig.until(lambda label=label: label in rig.words)
        written = [w for w in rig.frames.painter.written if w.text == label]
        rig.give(Tap(written[0].rect.center, rig.now))


def spell(rig, text):
    """On the password's keyboard, by touch."""
    for sign in text.replace(" ", "\0"):
        label = {"\0": "Space"}.get(sign, sign)
        for page in ("!@#", "abc", "a / A", "!@#"):
            if label not in rig.words and page in rig.words:
                tap(rig, page)
        tap(rig, label)


def test_a_wifi_is_joined_by_touch_and_a_wrong_password_can_be_mended(rig, air):
    tap(rig, "Table settings", "Wi-Fi network", "카페")
    spell(rig, "Open")
    tap(rig, "Done")
    assert rig.shows("8 to 63 characters")
    spell(rig, " sesame?")
    tap(rig, "Done")
    rig.until(lambda: rig.shows("The password is wrong."))
    assert air.profiles == {}
    tap(rig, "카페", "Delete")
    spell(rig, "!")
    tap(rig, "Done")
    rig.until(lambda: rig.shows("The table is now on 카페."))
    assert list(air.profiles) == ["pi-table 카페"]


def test_the_password_keyboard_has_every_character_that_a_password_can(rig):
    tap(rig, "Table settings", "Wi-Fi network", "카페")
    offered = set(rig.words)
    for page in ("a / A", "!@#"):
        tap(rig, page)
        offered |= set(rig.words)
    assert set(string.ascii_letters + string.digits + string.punctuation) <= offered


def test_the_search_goes_on_while_no_wifi_is_found(rig, air):
    air.hear()
    rig.choose("Table settings", "Wi-Fi network")
    rig.until(lambda: rig.shows("No network was found"))
    air.hear(("Late", 50, "WPA2"))
    rig.wait(30)
    rig.until(lambda: rig.shows("Late"))


def test_a_hidden_wifi_is_joined_by_keys(rig, air):
    air.tell(password="12345678")
    rig.choose("Table settings", "Wi-Fi network")
    rig.until(lambda: rig.shows("카페"))
    rig.choose("A hidden network")
    for typed in ("Back_room", "12345678"):
        rig.give(Typed(typed))
        rig.press()
        if rig.screen == "WifiMenu" and rig.shows("Hidden"):
            rig.press()
    rig.until(lambda: rig.shows("now on Back_room"))
    assert "wifi.hidden\nyes" in air.profiles["pi-table Back_room"]


def test_a_hotspot_that_is_not_up_says_so_and_then_shows_its_password(rig, air):
    air.forget("running")
    rig.choose("Phones", "Hotspot")
    rig.until(lambda: rig.shows("NetworkManager is not running"))
    rig.press(Key.MENU)
    assert rig.shows("The hotspot is not up")
    air.tell(running="")
    rig.until(lambda: rig.shows("Wi-Fi: pi-table-12 · Password: se;cret"))
    assert rig.shows("stay connected") and not rig.shows("not up")
    rig.until(lambda: rig.app.links.guest_link)
    assert rig.app.links.hotspot.leads_to == rig.app.links.guest_link

    rig.press(Key.MENU)
    rig.choose("Table settings", "Wi-Fi network")
    assert air.active == HOTSPOT
    rig.choose("Turn the hotspot off")
    rig.until(lambda: rig.shows("카페"))
    assert air.active is None


def test_the_country_is_set_through_its_unit(rig, tmp_path, monkeypatch):
    (tools := tmp_path / "tools").mkdir()
    for name, script in {
        "systemctl": f'echo "$@" >{tools}/called',
        "iw": "echo country 00:",
    }.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=":")
    rig.choose("Table settings", "Wi-Fi country")
    rig.until(lambda: rig.shows("None is set"))
    rig.choose("Another country")
    rig.give(Typed("nz"))
    rig.press()
    rig.until(lambda: rig.shows("It is now NZ"))
    assert (tools / "called").read_text().split()[-1] == "pi-table-country@NZ.service"


def test_a_pin_is_set_by_the_buttons_only_if_it_is_given_twice(rig, data):
    rig.choose("Table settings", "Operator PIN", "Set a PIN")
    for digits in ("012", "3", "0124"):
        rig.choose(*digits, "Done")
    assert not (data / "settings.toml").exists()
    for _time in range(2):
        rig.choose(*"0123", "Done")
    assert load_settings(data / "settings.toml").operator_pin == "0123"
    rig.press(Key.MENU)
    rig.press(Key.MENU)
    assert rig.screen == "Pin"
    rig.give(Typed("0123"))
    rig.choose("Table settings", "Operator PIN", "Remove the PIN")
    assert load_settings(data / "settings.toml").operator_pin == ""


@pytest.fixture
def installed(data, tmp_path, monkeypatch):
    """A service that has been on for an hour."""
    monkeypatch.setattr(system, "uptime", lambda: 3600)
    monkeypatch.setattr(checks, "HEALTH_FILE", tmp_path / "health.json")
    monkeypatch.setattr(pin, "FORGET_PIN", tmp_path / "forget-pin")
    with running(data, service=True) as rig:
        rig.choose("Skip")
        yield rig


def restart(rig, data):
    rig.reboot(settings=replace(QUIET, operator_pin=stored_pin(data)))
    rig.press(Key.MENU)


def stored_pin(data):
    return load_settings(data / "settings.toml").operator_pin


def enter_twice(rig, digits):
    for _time in range(2):
        rig.give(Typed(digits))
        rig.press()


def test_a_guest_cannot_set_a_pin_but_whoever_switches_the_table_on_can(
    installed, data, monkeypatch
):
    rig = installed
    for _before_and_after_the_menus_restart in range(2):
        restart(rig, data)
        rig.choose("Table settings", "Operator PIN", "Set a PIN")
        assert rig.shows("Is this your table?")
        enter_twice(rig, "6666")
        assert stored_pin(data) == ""

    monkeypatch.setattr(system, "uptime", lambda: 290)
    restart(rig, data)
    rig.choose("Table settings", "Operator PIN", "Set a PIN")
    monkeypatch.setattr(system, "uptime", lambda: 3600)  # once begun, there is no hurry
    enter_twice(rig, "2468")
    assert stored_pin(data) == "2468"
    rig.choose("Operator PIN", "Change the PIN")
    enter_twice(rig, "1357")
    assert stored_pin(data) == "1357"


def test_a_file_on_the_sd_card_removes_an_unknown_pin_and_a_reboot_does_not(
    installed, data, monkeypatch
):
    rig = installed
    rig.app.configuration.change(operator_pin="6666", volume=40)
    monkeypatch.setattr(system, "uptime", lambda: 30)
    restart(rig, data)
    assert rig.screen == "Pin" and rig.shows("forget-pin")

    pin.FORGET_PIN.touch()
    restart(rig, data)
    assert rig.screen == "OperatorMenu" and rig.shows("The PIN is removed.")
    kept = load_settings(data / "settings.toml")
    assert (kept.operator_pin, kept.volume) == ("", 40)


def test_the_screen_turns_at_once_and_stays_turned(rig, data):
    rig.choose("Table settings", "Turn the screen", "A quarter clockwise")
    surface = rig.frames.painter.surface
    assert (surface.get_size(), load_settings(data / "settings.toml").rotation) == ((480, 800), 90)
    shown = pygame.transform.rotate(pygame.display.get_surface(), 90)
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(surface, "RGB")
    tap(rig, "Upright")
    assert rig.frames.painter.surface is pygame.display.get_surface()
