import json
import os
import socket
import subprocess
import time

import pytest

from engine.roulette.rules import new_round, replay
from tests.desktop import COMMAND, eventually, kiosk, play_by_keys, stored, xdotool, xvfb
from tests.kiosk.kills import survive_kills


@pytest.fixture(scope="module")
def screen():
    with xvfb() as env:
        yield env


def test_a_whole_round_with_keys(screen, data, cli):
    with kiosk(screen, data, "--players", "민수,지우,Jo") as process:
        second = subprocess.run(
            [*COMMAND, "--data-dir", data], env=screen, capture_output=True, text=True, timeout=60
        )
        assert (second.returncode, "in use" in second.stderr) == (2, True)
        play_by_keys(screen, data)
        xdotool(screen, "key", "F1", "Left", "Return")  # the operator menu's last choice is Quit
        assert process.wait(30) == 0
    (played,) = cli("history", "--json").records
    end, _ = replay(new_round(3, played["players"].index(played["first"])), played["cards"])
    assert played["picked"] == played["players"][end.picked]


def test_a_held_key_counts_once_and_a_long_press_in_a_corner_opens_the_menu(screen, data):
    with kiosk(screen, data, "--players", "A,B") as process:
        eventually(lambda: stored(data))
        xdotool(screen, "keydown", "space")
        eventually(lambda: stored(data)[0].revision)
        time.sleep(2)
        xdotool(screen, "keyup", "space")
        assert stored(data)[0].revision == 1
        xdotool(
            screen,
            "mousemove",
            10,
            10,
            "mousedown",
            1,
            "sleep",
            2,
            "mouseup",
            1,
            "key",
            "Left",
            "Return",
        )
        assert process.wait(30) == 0


def test_the_service_reports_ready_and_feeds_the_watchdog(screen, data):
    name = f"pi-table-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + name)
        systemd.settimeout(30)
        with kiosk({**screen, "NOTIFY_SOCKET": "@" + name}, data) as process:
            heard = [systemd.recv(99) for _ in range(5)]
            process.terminate()
            assert process.wait(30) == 0
    assert b"READY=1" in heard
    assert heard[-1] == b"WATCHDOG=1"


def test_a_4k_screen_is_drawn_at_1080p(data):
    program = "from pi_table.kiosk.display import *; desktop_size(); print(Display(None, 0, float).surface.get_size())"
    with xvfb("3840x2160") as env:
        printed = subprocess.run(
            [COMMAND[0], "-c", program], env=env, capture_output=True, text=True
        ).stdout
    assert printed.endswith("(1920, 1080)\n")


def test_kills_lose_no_shown_flip_and_change_no_card(tmp_path):
    assert survive_kills(tmp_path, 8) > 8


def test_doctor_names_each_part_and_how_to_mend_it(screen, data):
    data.mkdir()
    (data / "settings.toml").write_text("volume = 300")
    done = subprocess.run(
        [*COMMAND, "doctor", "--json", "--data-dir", data],
        env=screen,
        capture_output=True,
        text=True,
    )
    checks = {check["check"]: check for check in map(json.loads, done.stdout.splitlines())}
    assert {"screen", "buttons", "camera", "sound", "storage", "service"} <= checks.keys()
    assert (done.returncode, checks["screen"]["detail"], checks["storage"]["ok"]) == (
        1,
        "800 × 480",
        True,
    )
    assert (checks["settings"]["ok"], "0 to 100" in checks["settings"]["detail"]) == (False, True)
