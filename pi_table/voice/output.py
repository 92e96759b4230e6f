"""Keeps SDL's mixer open on the best sound device there is.

SDL gives a device up for good once it fails, as when a TV is switched off. So a thread closes the
mixer, and opens it on whichever device works now.
"""

import io
import logging
import math
import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pygame

from pi_table.voice.sound_cards import SoundCard, sound_cards

log = logging.getLogger(__name__)
AUTOMATIC = "auto"
EFFECTS, SPEECH = range(2)  # the mixer's channels
LOOK_EVERY = 2.0
RETRY = 15.0  # at the latest, for a device that is listed but refuses, as a sleeping TV does
_RETRY_UNLISTED = 120.0  # ALSA prints a page at each try


class Device(NamedTuple):
    name: str
    alsa: str  # "" leaves the choice to the system


class Output:
    """No call waits for a device: while the mixer is being reopened, sounds are dropped."""

    def __init__(self, recordings: Sequence[Path] = (), loops: Sequence[Path] = ()) -> None:
        self.device: Device | None = None  # the one that is open
        self.cards: list[SoundCard] = []
        self.tried = False
        # A desktop's sound server chooses the device itself. The service has none.
        self.can_choose = os.environ.get("SDL_AUDIODRIVER") == "alsa"
        self._given = os.environ.get("AUDIODEV", "")
        self._chosen = AUTOMATIC
        self._offered: list[Device] = []
        self._tried_at, self._pause = -math.inf, LOOK_EVERY
        self._lost = self._stopping = False
        self._recordings, self._loops = recordings, loops
        self._loaded: dict[Path, pygame.mixer.Sound] = {}
        self._packed: dict[Path, bytes] = {}  # the loops, which are decoded as they play
        self._looping: bytes | None = None
        self._mixer, self._wake = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def choose(self, card_id: str) -> None:
        """The others still stand in while that card is away."""
        self._chosen = card_id
        self._wake.set()

    @property
    def is_ready(self) -> bool:
        """Whether it is open, on what was last chosen or on its stand-in."""
        return self.device is not None and self._offered == self._devices()

    def _devices(self) -> list[Device]:
        """The best first."""
        given = [Device(self._given, self._given)] if self._given else []
        chosen = [Device(c.name, c.device) for c in self.cards if c.id == self._chosen]
        others = [Device(c.name, c.device) for c in self.cards if c.id != self._chosen]
        return [*chosen, *given, *others] or [Device("", "")]

    def _open(self, device: Device) -> bool:
        if device.alsa:
            os.environ["AUDIODEV"] = device.alsa  # SDL's own names fail for a Pi's HDMI
        try:
            pygame.mixer.init(44100, -16, 2, 1024)
        except pygame.error as error:
            if not self.tried:
                log.info("no sound from %s: %s", device.name or "the default device", error)
            return False
        finally:
            if self._given:
                os.environ["AUDIODEV"] = self._given
            else:
                os.environ.pop("AUDIODEV", None)
        self._load()
        return True

    def _load(self) -> None:
        """Before anything plays, since SDL holds up the mixer while it decodes."""
        for file in (*self._recordings, *self._loops):
            try:
                if file in self._loops:
                    self._packed[file] = file.read_bytes()
                else:
                    self._loaded[file] = pygame.mixer.Sound(file)
            except (pygame.error, OSError) as error:
                log.warning("%s could not be read: %s", file.name, error)

    def _reopen(self, devices: list[Device]) -> None:
        with self._mixer:
            self._loaded, self._looping = {}, None
            pygame.mixer.quit()
            self._lost, before = False, self.device
            self.device = next(filter(self._open, devices), None)
            self._tried_at = time.monotonic()
        if self.tried and self.device != before:
            log.info("sound: %s", (self.device.name or "back") if self.device else "gone")
        self.tried = True

    def look(self) -> None:
        """Open a device, or a better one, if it is time to."""
        if self.can_choose:
            self.cards = sound_cards()
        devices = self._devices()
        is_best, longest = self.device == devices[0], RETRY if devices[0].alsa else _RETRY_UNLISTED
        is_due = time.monotonic() - self._tried_at > min(self._pause, longest)
        if self._lost or (devices != self._offered and not is_best):
            self._pause = LOOK_EVERY
            self._reopen(devices)
        elif is_due and not (is_best or self.is_playing or self._looping):
            self._pause = min(self._pause * 2, longest)
            self._reopen(devices)
        self._offered = devices

    def _run(self) -> None:
        while not self._stopping:
            self.look()
            self._wake.wait(LOOK_EVERY)
            self._wake.clear()

    def tend(self) -> None:
        """Call this often, from the window's thread: SDL tells of a failed device by an event."""
        if pygame.display.get_init():
            for event in pygame.event.get(pygame.AUDIODEVICEREMOVED, pump=False):
                self._lost = self._lost or bool(event.which and not event.iscapture)

    @contextmanager
    def _usable(self) -> Iterator[bool]:
        held = self._mixer.acquire(blocking=False)
        try:
            yield held and self.device is not None and pygame.mixer.get_init() is not None
        finally:
            if held:
                self._mixer.release()

    @property
    def is_playing(self) -> bool:
        """An effect or speech."""
        with self._usable() as usable:
            return usable and any(pygame.mixer.Channel(n).get_busy() for n in (EFFECTS, SPEECH))

    def play(self, channel: int, wav: bytes, volume: float) -> None:
        with self._usable() as usable:
            try:
                if usable:
                    pygame.mixer.Channel(channel).play(pygame.mixer.Sound(file=io.BytesIO(wav)))
                    pygame.mixer.Channel(channel).set_volume(volume)
            except pygame.error as error:
                log.warning("a sound could not be played: %s", error)

    def play_recording(self, channel: int, file: Path, volume: float, seconds: float) -> None:
        with self._usable() as usable:
            if usable and (sound := self._loaded.get(file)):
                pygame.mixer.Channel(channel).play(sound, maxtime=round(seconds * 1000))
                pygame.mixer.Channel(channel).set_volume(volume)

    def loop(self, file: Path, volume: float) -> None:
        """Keep this recording going round, in place of any other. A volume of 0 stops it."""
        with self._usable() as usable:
            packed = self._packed.get(file) if volume else None
            if usable and packed:
                pygame.mixer.music.set_volume(volume)
            if usable and packed is not self._looping:
                self._looping = packed
                pygame.mixer.music.unload()
                try:
                    if packed:
                        pygame.mixer.music.load(io.BytesIO(packed), file.suffix[1:])
                        pygame.mixer.music.play(loops=-1)
                except pygame.error as error:
                    log.warning("%s could not be played: %s", file.name, error)

    def stop(self) -> None:
        """All but the loop."""
        with self._usable() as usable:
            if usable:
                for channel in (EFFECTS, SPEECH):
                    pygame.mixer.Channel(channel).stop()

    def close(self) -> None:
        self._stopping = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(1)
        with self._usable() as usable:
            if usable:
                pygame.mixer.quit()
            self.device = None
