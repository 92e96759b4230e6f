"""Runs a Piper voice: one phrase a line in, one WAV file out, after its length in four bytes."""

import io
import os
import sys
import wave


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(10)
    from piper import PiperVoice

    voice = PiperVoice.load(sys.argv[1])
    for line in sys.stdin.buffer:
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
            voice.synthesize_wav(line.decode().strip(), sound, set_wav_format=False)
        out.write(file.tell().to_bytes(4) + file.getvalue())
        out.flush()


if __name__ == "__main__":
    main()
