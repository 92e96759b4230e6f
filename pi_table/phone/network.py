"""This machine's address, and the optional hotspot."""

import ipaddress
import re
import threading
from pathlib import Path

import ifaddr

from pi_table.hardware.system import run

HOTSPOT = "pi-table-hotspot"
HOTSPOT_ADDRESS = "10.42.0.1"
HOTSPOT_FILE = Path(
    "/etc/pi-table/hotspot"
)  # its name and password, a line each, from the installer
_VIRTUAL = ("docker", "veth", "br-", "virbr", "tun", "tailscale", "utun", "vmnet")


def best_address(adapters: list[ifaddr.Adapter] | None = None) -> str | None:
    """The address that a phone is likeliest to reach, from the interfaces alone."""
    ranked = []
    for adapter in ifaddr.get_adapters() if adapters is None else adapters:
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.IPv4Address(text)
            if not (
                address.is_loopback or address.is_link_local or adapter.name.startswith(_VIRTUAL)
            ):
                wireless = adapter.name.startswith("wl")
                ranked.append((text != HOTSPOT_ADDRESS, not address.is_private, not wireless, text))
    return min(ranked)[-1] if ranked else None


class Hotspot:
    """A NetworkManager profile that the installer made. The kiosk only turns it on and off."""

    def __init__(self, file: Path = HOTSPOT_FILE) -> None:
        self.is_on, self.busy, self.problem = False, False, ""
        try:
            self._login = file.read_text().splitlines()[:2]
        except (OSError, ValueError):
            self._login = []

    @property
    def available(self) -> bool:
        return len(self._login) == 2

    @property
    def code(self) -> str:
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", part) for part in self._login)
        return f"WIFI:T:WPA;S:{name};P:{password};;"

    def switch(self, on: bool) -> None:
        """In the background, since it takes seconds."""

        def work() -> None:
            worked, said = run(
                "nmcli", "connection", "up" if on else "down", "id", HOTSPOT, timeout=45
            )
            self.is_on, self.problem, self.busy = (
                on and worked,
                "" if worked or not on else said,
                False,
            )

        if self.available and not self.busy:
            self.busy = True
            threading.Thread(target=work, name="hotspot", daemon=True).start()
