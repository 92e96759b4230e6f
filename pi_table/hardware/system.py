"""The operating system: systemd's watchdog, the power supply, the uptime and shutting down."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path


def notify(message: str) -> None:
    """Tell systemd, if it started us."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def run(*command: str, timeout: float = 5) -> tuple[bool, str]:
    """Whether a system command worked, and what it printed."""
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
    except OSError as error:
        return False, str(error)
    except subprocess.TimeoutExpired:  # whose message has the arguments, and so any password
        return False, f"{command[0]} did not answer in {timeout:g} s"
    said = done.stdout if done.returncode == 0 else done.stderr or done.stdout
    return done.returncode == 0, said.decode(errors="replace").strip()


def under_voltage(sensors: Path = Path("/sys/class/hwmon")) -> bool | None:
    """None where there is no such sensor, which is anywhere but on a Pi."""
    for sensor in sensors.glob("hwmon*"):
        with suppress(OSError):
            if (sensor / "name").read_text().strip() == "rpi_volt":
                return (sensor / "in0_lcrit_alarm").read_text().strip() == "1"
    return None


def uptime() -> float:
    """Seconds since the machine started, however often the kiosk has."""
    return time.monotonic()  # which Linux counts from boot


def power_off() -> tuple[bool, str]:
    return run("systemctl", "poweroff", "--no-ask-password", timeout=8)
