"""The kiosk as its own process, in a real window under Xvfb."""

import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager

from pi_table.storage import journal

COMMAND = [sys.executable, "-m", "pi_table"]


@contextmanager
def xvfb(size="800x480"):
    """Yields an environment whose DISPLAY is a new, empty screen."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            display = ":" + server.stdout.readline().decode().strip()
            plain = {
                key: value
                for key, value in os.environ.items()
                if not key.startswith(("SDL", "WAYLAND"))
            }
            yield {**plain, "DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        finally:
            server.terminate()


def eventually(condition, patience=60):
    end = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < end, "gave up waiting"
        time.sleep(0.05)
    return result


def xdotool(env, *args):
    return subprocess.run(
        ["xdotool", *map(str, args)], env=env, capture_output=True, text=True
    ).stdout


@contextmanager
def kiosk(env, data, *flags, command=COMMAND):
    data.mkdir(parents=True, exist_ok=True)
    if not (data / "settings.toml").exists():
        (data / "settings.toml").write_text('phone_address = "127.0.0.1"\nphone_port = 0\n')
    with subprocess.Popen(
        [*command, *flags, "--data-dir", data], env=env, cwd=data.parent
    ) as process:
        try:
            window = eventually(
                lambda: xdotool(env, "search", "--onlyvisible", "--pid", process.pid).split()
            )
            xdotool(env, "windowfocus", window[0])
            yield process
        finally:
            process.kill()


def stored(data):
    with closing(journal.open_to_read(data / journal.FILE_NAME)) as db:
        return list(journal.rounds(db))


def play_by_keys(env, data):
    """Press Space until the latest round has picked someone."""

    def press():
        xdotool(env, "key", "space")
        time.sleep(0.27)
        return any(record.status is journal.Status.DONE for record in stored(data))

    eventually(press, 150)
