"""Plays effects, speech and music through one mixer, without ever making the loop wait."""

import math
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Iterable
from pathlib import Path

from pi_table.locale import _, language
from pi_table.voice import effects
from pi_table.voice.music import LOOPS, ROLLS, Music
from pi_table.voice.output import EFFECTS, SPEECH, Output
from pi_table.voice.synthesis import Synthesiser

_REMEMBERED = 220
_HEADROOM = 0.9  # the rest is for the ducked music, so that the loudest voice does not clip
Phrase = tuple[str, str]  # text and language


class Speaker:
    """Silent until `start`, and whenever no sound device is open."""

    def __init__(self, data_dir: Path | None) -> None:
        self.volume, self.output = 0.8, Output(ROLLS, LOOPS)
        self.tension: float | None = None  # of the round that the music follows
        self._music = Music(self.output)
        self._synthesiser = Synthesiser(data_dir)
        self._made: OrderedDict[Phrase, bytes | None] = OrderedDict()
        self._to_say: deque[Phrase] = deque()
        self._to_prepare: deque[Phrase] = deque()
        self._work = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)

    @property
    def is_open(self) -> bool:
        return self.output.device is not None

    @property
    def tried(self) -> bool:
        return self.output.tried

    def start(self) -> None:
        self.output.start()
        self._thread.start()

    def _next_to_make(self) -> Phrase | None:
        while self._to_prepare and self._to_prepare[0] in self._made:
            self._made.move_to_end(self._to_prepare.popleft())
        return next((p for p in (*self._to_say, *self._to_prepare) if p not in self._made), None)

    def _run(self) -> None:
        for name in effects.NAMES:
            effects.effect(name)
            time.sleep(0.005)
        while True:
            with self._work:
                if self._stopping:
                    return
                if not (phrase := self.is_open and self._next_to_make()):
                    self._work.wait(None if self.is_open else 0.2)
                    continue
            sound = self._synthesiser.speak(*phrase)
            with self._work:
                self._made[phrase] = sound
                if len(self._made) > _REMEMBERED:
                    self._made.popitem(last=False)

    def prepare(self, phrases: Iterable[str]) -> None:
        with self._work:
            self._to_prepare = deque((text, language()) for text in phrases)
            self._work.notify()

    @property
    def _gain(self) -> float:
        return _HEADROOM * math.pow(self.volume, 1.5)

    def _play(self, channel: int, wav: bytes) -> None:
        self._music.duck()
        self.output.play(channel, wav, self._gain)

    def announce(self, effect: str | None, phrases: Iterable[str] = ()) -> None:
        """Cut off whatever is being said, play the effect, then say the phrases."""
        if not self.is_open:
            return
        self.output.stop()
        with self._work:
            self._to_say = deque((text, language()) for text in phrases if self.volume)
            self._work.notify()
        if effect and self.volume:
            self._play(EFFECTS, effects.effect(effect))

    def roll(self, tension: float, seconds: float) -> None:
        """A drum roll, which the next announcement cuts off."""
        self.announce(None)
        self._music.roll(tension, seconds, self._gain)

    def ask(self) -> None:
        self.announce("ask")

    def test(self) -> None:
        self.announce("again", [_("Hello! Can you hear me?")])

    def tend(self) -> None:
        """Call this often: it starts the next phrase once that is made, and the last has ended."""
        self.output.tend()
        if self._to_say and self._to_say[0] in self._made and not self.output.is_playing:
            with self._work:
                wav = self._made.get(self._to_say.popleft())
            if wav:
                self._play(SPEECH, wav)
        ducked = bool(self._to_say) or self.output.is_playing
        self._music.tend(self.tension, self._gain, ducked=ducked)

    def close(self) -> None:
        with self._work:
            self._stopping = True
            self._work.notify()
        if self._thread.is_alive():
            self._thread.join(1)
        self._synthesiser.close()
        self.output.close()
