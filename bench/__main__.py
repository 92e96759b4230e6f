"""Each part yields a label, a value, a unit and the most that the value should be."""

import importlib
import os
import sys

PARTS = ("kiosk", "phones", "camera", "onepiece", "duel")


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    missed = 0
    for part in sys.argv[1:] or PARTS:
        for label, value, unit, target in importlib.import_module(f"bench.{part}").measure():
            at_least = unit == "×"
            met = target is None or (value >= target if at_least else value <= target)
            verdict = (
                ""
                if target is None
                else f"{'≥' if at_least else '≤'} {target:g}  {'ok' if met else 'MISSED'}"
            )
            print(f"{label:<66}{value:9.2f} {unit:<8}{verdict}", flush=True)
            missed += not met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
