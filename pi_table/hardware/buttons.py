"""The GPIO buttons and their lamps."""

import logging
import os
import struct
import tempfile
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from pi_table.inputs import Inputs, Key, Press
from pi_table.storage.settings import Pins

log = logging.getLogger(__name__)
CHATTER = 0.045  # a contact must have been open this long for its closing to be a press
STUCK_AFTER = 5
_GET_CHIP_INFO = 0x8044B401


def _header_chip() -> int | None:
    """The chip behind the 40-pin header. Its number differs between Pi models and kernels."""
    for device in sorted(Path("/dev").glob("gpiochip*")):
        import fcntl

        with suppress(OSError), device.open("rb", buffering=0) as chip:
            _name, label, _lines = struct.unpack(
                "32s32sI", fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(68))
            )
            if label.startswith((b"pinctrl-rp1", b"pinctrl-bcm2711", b"pinctrl-bcm2835")):
                return int(device.name.removeprefix("gpiochip"))
    return None


def pin_factory() -> Any | None:
    """None on a machine with no GPIO header. On a Pi, this changes the working directory."""
    if os.environ.get("GPIOZERO_PIN_FACTORY"):
        from gpiozero import Device

        Device.ensure_pin_factory()
        return Device.pin_factory
    chip = _header_chip()
    if chip is None:
        return None
    # On import, lgpio makes pipes in this folder, and fails if it is read-only.
    os.environ.setdefault("LG_WD", tempfile.mkdtemp(prefix="pi-table-"))
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


class _Button:
    """Acts on the first closing of the contact, where gpiozero's own filter would wait."""

    def __init__(
        self, device: Any, press: Callable[[float], object], clock: Callable[[], float]
    ) -> None:
        self.device, self._press, self._clock = device, press, clock
        self.changed_at = clock() - (STUCK_AFTER if device.is_active else CHATTER * 2)
        device.when_activated, device.when_deactivated = self._closed, self._opened

    def _closed(self) -> None:
        now = self._clock()
        if now - self.changed_at >= CHATTER:
            self._press(now)
        self.changed_at = now

    def _opened(self) -> None:
        self.changed_at = self._clock()


class Buttons:
    """With no factory there are none, and every call does nothing."""

    def __init__(
        self,
        pins: Pins,
        inputs: Inputs,
        clock: Callable[[], float],
        factory: Callable[[], Any | None] = pin_factory,
    ) -> None:
        self.problem = ""
        self.seat_count = 0
        self._inputs, self._clock = inputs, clock
        self._buttons: dict[int, _Button] = {}
        self._lamps: dict[int | None, Any] = {}
        self._lit: Collection[int | None] = ()
        try:
            if (found := factory()) is not None:
                self._wire(pins, found)
        except Exception as error:  # gpiozero and lgpio raise many kinds, and the keyboard remains
            log.warning("the buttons cannot be used: %s", error)
            self.problem = str(error) or type(error).__name__
            self.close()

    def _wire(self, pins: Pins, factory: Any) -> None:
        from gpiozero import DigitalInputDevice, DigitalOutputDevice

        def wire(pin: int, key: Key, seat: int | None = None) -> None:
            device = DigitalInputDevice(pin, pull_up=True, pin_factory=factory)
            self._buttons[pin] = _Button(
                device, lambda at: self._inputs.put(Press(key, at, seat)), self._clock
            )

        wire(pins.draw, Key.CONFIRM)
        wire(pins.previous, Key.PREVIOUS)
        wire(pins.next, Key.NEXT)
        wire(pins.back, Key.BACK)
        wire(pins.menu, Key.MENU)
        for seat, pin in enumerate(pins.seat_buttons):
            wire(pin, Key.CONFIRM, seat)
        for owner, pin in [(None, pins.lamp), *enumerate(pins.seat_lamps)]:
            self._lamps[owner] = DigitalOutputDevice(pin, pin_factory=factory)
        self.seat_count = len(pins.seat_buttons)

    @property
    def present(self) -> bool:
        return bool(self._buttons)

    def stuck(self) -> list[int]:
        now = self._clock()
        return [
            pin
            for pin, button in self._buttons.items()
            if button.device.is_active and now - button.changed_at >= STUCK_AFTER
        ]

    def light(self, lit: Collection[int | None]) -> None:
        """Light these seats' lamps. None stands for the shared big button."""
        if lit != self._lit:
            self._lit = lit
            for owner, lamp in self._lamps.items():
                lamp.value = owner in lit

    def close(self) -> None:
        for device in [
            *(button.device for button in self._buttons.values()),
            *self._lamps.values(),
        ]:
            device.close()
        self._buttons, self._lamps = {}, {}
