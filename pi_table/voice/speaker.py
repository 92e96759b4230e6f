"""Plays effects and speech through one mixer, without ever making the loop wait."""

import io
import logging
import os
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Iterable
from pathlib import Path

import pygame

from pi_table.locale import _, language
from pi_table.voice import effects
from pi_table.voice.synthesis import Synthesiser

log = logging.getLogger(__name__)
_REMEMBERED = 220
_RETRY = 15
Phrase = tuple[str, str]  # text and language


def _choose_hdmi() -> None:
    """A Pi 4 would otherwise use its headphone jack."""
    for port in (0, 1):
        states = Path("/sys/class/drm").glob(f"card*-HDMI-A-{port + 1}/status")
        if Path(f"/proc/asound/vc4hdmi{port}").exists() and any(
            s.read_text().strip() == "connected" for s in states
        ):
            os.environ.setdefault("AUDIODEV", f"default:CARD=vc4hdmi{port}")
            return


class Speaker:
    """Silent until `start`, and for good if no sound device ever opens."""

    def __init__(self, data_dir: Path | None) -> None:
        self.volume, self.is_open, self.tried = 0.8, False, False
        self._synthesiser = Synthesiser(data_dir)
        self._made: OrderedDict[Phrase, bytes | None] = OrderedDict()
        self._to_say: deque[Phrase] = deque()
        self._to_prepare: deque[Phrase] = deque()
        self._work = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def _open(self) -> None:
        while not self._stopping:
            try:
                if os.environ.get("SDL_VIDEODRIVER") == "kmsdrm":
                    _choose_hdmi()
                pygame.mixer.init(44100, -16, 2, 1024)
            except (pygame.error, OSError) as error:
                if not self.tried:
                    log.info("no sound: %s", error)
                self.tried = True
                if not Path("/dev/snd").exists():
                    return
                with self._work:  # HDMI can refuse at first, while the screen wakes
                    self._work.wait_for(lambda: self._stopping, _RETRY)
            else:
                for name in effects.NAMES:
                    effects.effect(name)
                    time.sleep(0.005)
                self.is_open = self.tried = True
                return

    def _next_to_make(self) -> Phrase | None:
        while self._to_prepare and self._to_prepare[0] in self._made:
            self._made.move_to_end(self._to_prepare.popleft())
        return next((p for p in (*self._to_say, *self._to_prepare) if p not in self._made), None)

    def _run(self) -> None:
        self._open()
        while self.is_open:
            with self._work:
                self._work.wait_for(lambda: self._stopping or self._next_to_make())
                phrase = self._next_to_make()
            if self._stopping or not phrase:
                return
            sound = self._synthesiser.speak(*phrase)
            with self._work:
                self._made[phrase] = sound
                if len(self._made) > _REMEMBERED:
                    self._made.popitem(last=False)

    def prepare(self, phrases: Iterable[str]) -> None:
        with self._work:
            self._to_prepare = deque((text, language()) for text in phrases)
            self._work.notify()

    def _play(self, channel: int, wav: bytes) -> None:
        try:
            pygame.mixer.Channel(channel).play(pygame.mixer.Sound(file=io.BytesIO(wav)))
            pygame.mixer.Channel(channel).set_volume(self.volume**1.5)
        except pygame.error as error:
            log.warning("a sound could not be played: %s", error)

    def announce(self, effect: str | None, phrases: Iterable[str] = ()) -> None:
        """Cut off whatever is being said, play the effect, then say the phrases."""
        if not self.is_open:
            return
        pygame.mixer.stop()
        with self._work:
            self._to_say = deque((text, language()) for text in phrases if self.volume)
            self._work.notify()
        if effect and self.volume:
            self._play(0, effects.effect(effect))

    def ask(self) -> None:
        self.announce("ask")

    def test(self) -> None:
        self.announce("again", [_("Hello! Can you hear me?")])

    def tend(self) -> None:
        """Call this often: it starts the next phrase once that is made, and the last has ended."""
        if self._to_say and self._to_say[0] in self._made and not pygame.mixer.get_busy():
            with self._work:
                wav = self._made.get(self._to_say.popleft())
            if wav:
                self._play(1, wav)

    def close(self) -> None:
        with self._work:
            self._stopping = True
            self._work.notify()
        if self._thread.is_alive():
            self._thread.join(1)
        self._synthesiser.close()
        if self.is_open:
            self.is_open = False
            pygame.mixer.quit()
