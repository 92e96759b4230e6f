import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import cv2
import pytest

from tests.desktop import eventually, kiosk, stored, xdotool, xvfb
from tests.scenery import photo

PROJECT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, **options
    ).stdout


def test_a_wheel_installed_elsewhere_has_its_fonts_art_words_and_model(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=PROJECT)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        next(tmp_path.glob("*.whl")),
    )
    # It borrows this environment's libraries, but not its link to the checkout.
    next(tmp_path.glob("env/lib/*/site-packages")).joinpath("libraries.pth").write_text(
        sysconfig.get_path("purelib")
    )
    assert run(python, "-c", "import pi_table; print(pi_table.__file__)", cwd=tmp_path).startswith(
        str(tmp_path)
    )
    (tmp_path / "photos").mkdir()
    cv2.imwrite(str(tmp_path / "photos/1.png"), photo(("7D", 0.5, 0.5, 30)))
    command, data = [tmp_path / "env/bin/pi-table"], tmp_path / "data"
    with (
        xvfb() as env,
        kiosk(
            env,
            data,
            "--players",
            "민수,지우",
            "--camera",
            tmp_path / "photos",
            "--lang",
            "ko",
            command=command,
        ),
    ):
        eventually(lambda: stored(data) and stored(data)[0].revision)
        xdotool(env, "sleep", 1, "key", "space", "sleep", 0.5, "type", "cj")
        eventually(lambda: stored(data)[0].status == "finished")
    assert json.loads(run(*command, "history", "--json", "--data-dir", data))["cards"] == [
        "7D",
        "CJ",
    ]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_unit_is_hardened():
    rated = run(
        "systemd-analyze",
        "security",
        "--offline=yes",
        "--threshold=30",
        PROJECT / "systemd/pi-table.service",
    )
    assert "Overall exposure level" in rated
