"""A round's music and drum rolls. They know only its tension, from 0 to 1."""

import math
import time

from pi_table.voice.effects import RECORDED
from pi_table.voice.output import EFFECTS, Output

LOOPS = [RECORDED / f"music-{stage}.ogg" for stage in range(4)]
ROLLS = [RECORDED / f"roll-{stage}.ogg" for stage in range(1, 4)]
_DUCKED = 0.3
_FADE = 0.6  # seconds between silence and full volume
_SAVING = 0.2  # a roll goes on for this long after its peel, until the saved card cuts it off


def _stage(tension: float) -> int:
    """
    >>> [_stage(tension) for tension in (0, 0.01, 0.5, 0.7, 1)]
    [0, 1, 2, 3, 3]
    """
    return math.ceil(tension * len(ROLLS))


class Music:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._loop, self._level, self._volume = LOOPS[0], 0.0, 0.0
        self._tended_at = time.monotonic()

    def roll(self, tension: float, seconds: float, volume: float) -> None:
        self.duck()
        roll, loudness = ROLLS[max(1, _stage(tension)) - 1], 0.7 + 0.3 * tension
        self._output.play_recording(EFFECTS, roll, volume * loudness, seconds + _SAVING)

    def duck(self) -> None:
        """Make room at once for a sound that is about to start."""
        self._level = min(self._level, _DUCKED)
        self._sound()

    def tend(self, tension: float | None, volume: float, *, ducked: bool) -> None:
        """Call this often. With no tension, it fades out."""
        now, target = time.monotonic(), 0.0
        if tension is not None:
            self._loop, target = LOOPS[_stage(tension)], _DUCKED if ducked else 1.0
        step = (now - self._tended_at) / _FADE
        self._level += min(step, max(-step, target - self._level))
        self._tended_at, self._volume = now, volume
        self._sound()

    def _sound(self) -> None:
        self._output.loop(self._loop, self._level * self._volume)
