"""Boots the image from build-image under QEMU, and mistreats it: python -m tests.appliance.boot WORK"""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.desktop import eventually

PATIENCE = 600  # software emulation is slow


class Machine:
    """It has no network. A root shell on its serial port stands in for SSH."""

    def __init__(self, work):
        self.work = work
        kernel = "root=/dev/vda rw quiet systemd.debug-shell=ttyS0 systemd.debug_shell=ttyS0 video=800x480 mitigations=off"
        command = """qemu-system-x86_64 -m 2048 -smp 1 -cpu Nehalem -display none -nic none -vga none
            -accel tcg -device virtio-vga,xres=800,yres=480
            -kernel vmlinuz -initrd initrd.img -drive file=disk.img,format=raw,if=virtio
            -serial unix:serial,server,nowait -monitor unix:monitor,server,nowait"""
        self.qemu = subprocess.Popen([*command.split(), "-append", kernel], cwd=work)
        self._serial, self._monitor = (
            eventually(lambda n=n: self._connect(n)) for n in ("serial", "monitor")
        )
        self._read("# ")
        self.shell("stty -echo cols 500; export TERM=dumb SYSTEMD_PAGER= SYSTEMD_COLORS=0 PS1=")

    def _connect(self, name):
        link = socket.socket(socket.AF_UNIX)
        link.settimeout(PATIENCE)
        with suppress(OSError):
            link.connect(str(self.work / name))
            return link

    def _read(self, pattern):
        heard = b""
        while not (match := re.search(pattern, heard.decode(errors="replace"), re.DOTALL)):
            heard += (more := self._serial.recv(4096))
            assert more, "the machine has gone"
        return match

    def shell(self, command):
        self._serial.sendall(f"echo BEGIN$?; {command}; echo END$?\n".encode())
        return self._read(r"BEGIN\d+(.*)END\d+")[1].strip()

    def unit(self, key):
        return self.shell(f"systemctl show --value -p {key} pi-table")

    def wait_until_playing(self, not_pid="0"):
        def ready():
            time.sleep(1)
            return self.unit("ActiveState") == "active" and self.unit("MainPID") not in (
                "0",
                not_pid,
            )

        eventually(ready, PATIENCE)
        eventually(lambda: "[" in self.shell("sleep 1; cat /run/pi-table/health.json"), PATIENCE)

    def keys(self, *names):
        for name in names:
            self._monitor.sendall(f"sendkey {name}\n".encode())
            time.sleep(2)

    def screenshot(self, name):
        self._monitor.sendall(f"screendump {name}.ppm\n".encode())
        time.sleep(2)

    def latest_round(self):
        return json.loads(self.shell("/usr/local/bin/pi-table history --json | tail -1"))


def goes_on(machine, before, event):
    """The same round is back, and takes a press."""
    assert machine.latest_round() == before
    machine.screenshot(event)
    machine.keys("spc")
    after = eventually(lambda: (now := machine.latest_round()) != before and now, PATIENCE)
    assert (after["round"], after["cards"][:-1]) == (before["round"], before["cards"])
    print(f"ok: back in the same round after {event}", flush=True)
    return open_round(machine)


def open_round(machine):
    while (latest := machine.latest_round())["picked"] or not latest["cards"]:
        machine.keys("spc", "spc")
    return latest


def main(work):
    machine = Machine(work)
    try:
        machine.wait_until_playing()
        machine.screenshot("boot")
        print(
            "ok: ready at boot;",
            machine.shell("systemd-analyze security pi-table | tail -1"),
            flush=True,
        )
        played = open_round(machine)
        for event, signal in (("kill", "KILL"), ("hang", "STOP")):
            pid = machine.unit("MainPID")
            machine.shell(f"kill -{signal} {pid}")
            machine.wait_until_playing(not_pid=pid)
            played = goes_on(machine, played, event)
        machine.qemu.kill()
        machine.qemu.wait()
        machine = Machine(work)
        machine.wait_until_playing()
        goes_on(machine, played, "power-cut")
        machine.keys("ctrl-alt-f2", "ctrl-alt-delete")
        assert machine.shell("cat /sys/class/tty/tty0/active") == "tty1"
        assert machine.shell("systemctl list-units --no-legend --state=active 'getty@*'") == ""
        print("ok: keys reach no console", flush=True)
        print(machine.shell("/usr/local/bin/pi-table doctor"), flush=True)
        machine.keys("f1", "right", "spc")
        eventually(
            lambda: machine.shell("grep ^volume /var/lib/pi-table/settings.toml") == "volume = 60"
        )
        print("ok: settings saved from the operator menu", flush=True)
        machine.keys("left", "left", "left", "spc", "right")
        machine.screenshot("shut-down")
        machine.keys("spc")
        assert machine.qemu.wait(PATIENCE) == 0
        print(f"ok: shut down from the operator menu. Screenshots are in {work}", flush=True)
    except Exception:
        machine.screenshot("failure")
        print(machine.shell("journalctl -u pi-table -n 40"))
        raise
    finally:
        machine.qemu.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
