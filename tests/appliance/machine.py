"""The image from build-image, running under QEMU."""

import json
import re
import socket
import subprocess
from contextlib import suppress

from tests.desktop import eventually

PATIENCE = 120  # seconds of the machine's own clock
SILENCE = 1800  # seconds of the host's, after which the machine is taken for dead
INSIDE = "/src/tests/appliance/inside"


class Machine:
    """It has no network but its own radios. A root shell on its serial port stands in for SSH.

    Its clock counts instructions, 500 million to the second, so a busy host trips no timeout in it.
    """

    def __init__(self, work, screen=(800, 480)):
        self.work, self.rotation = work, 0
        width, height = screen
        kernel = f"root=/dev/vda rw quiet systemd.debug_shell=ttyS0 video={width}x{height} mitigations=off"
        command = f"""qemu-system-x86_64 -m 2048 -smp 1 -cpu Nehalem -display none -nic none -vga none
            -accel tcg -icount shift=1 -device virtio-vga,xres={width},yres={height}
            -kernel vmlinuz -initrd initrd.img -drive file=disk.img,format=raw,if=virtio
            -serial unix:serial,server,nowait -monitor unix:monitor,server,nowait"""
        self.qemu = subprocess.Popen([*command.split(), "-append", kernel], cwd=work)
        self._serial, self._monitor = (
            eventually(lambda n=n: self._socket(n), SILENCE) for n in ("serial", "monitor")
        )
        self._read("# ")
        self.shell(
            "bind 'set enable-bracketed-paste off'; stty -echo cols 500;"
            " export TERM=dumb SYSTEMD_PAGER= SYSTEMD_COLORS=0 PS1="
        )

    def _socket(self, name):
        link = socket.socket(socket.AF_UNIX)
        link.settimeout(SILENCE)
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
        return self._read(r"BEGIN\d+(.*)END\d+")[1].replace("\r", "").strip()

    def pause(self, seconds):
        self.shell(f"sleep {seconds}")

    @property
    def uptime(self):
        return float(self.shell('read -r up _ </proc/uptime; echo "$up"'))

    def until(self, condition):
        end = self.uptime + PATIENCE
        while not (result := condition()):
            assert self.uptime < end, "gave up waiting"
            self.pause(1)
        return result

    def cut_power(self):
        self.qemu.kill()
        self.qemu.wait()

    @property
    def pid(self):
        return self.shell("systemctl show --value -p MainPID pi-table")

    def published(self, name):
        return json.loads(self.shell(f"cat /run/pi-table/{name}.json 2>/dev/null") or "[]")

    def wait_until_playing(self, not_pid="0"):
        self.until(lambda: self.pid not in ("0", not_pid))
        self.until(lambda: self.published("health"))

    def check(self, part):
        """Whether the kiosk finds a part well, and what it says of it."""
        found = {name: (ok, detail) for name, ok, detail in self.published("health")}
        return found.get(part, (False, ""))

    def send_key(self, name):
        self._monitor.sendall(f"sendkey {name}\n".encode())

    def keys(self, *names):
        for name in names:
            self.send_key(name)
            self.pause(1)

    def place_of(self, words):
        """Where the screen shows them, in fractions of its picture. A whole text comes first."""
        written = self.published("screen")
        places = [place for text, *place in written if text == words]
        return next(iter(places or [place for text, *place in written if words in text]), None)

    def sees(self, words):
        return self.until(lambda: self.place_of(words))

    def touch(self, x, y, seconds=0.1):
        self.shell(f"echo {x} {y} {seconds} >/run/finger; sleep {seconds + 1}")

    def tap(self, *labels):
        for label in labels:
            x, y = self.sees(label)
            for _quarter in range(self.rotation // 90):
                x, y = 1 - y, x
            self.touch(x, y)

    def screenshot(self, name):
        self._monitor.sendall(f"screendump {name}.ppm\n".encode())
        self.pause(1)
        return self.work / f"{name}.ppm"

    def latest_round(self):
        return json.loads(self.shell("/usr/local/bin/pi-table history --json | tail -1"))
