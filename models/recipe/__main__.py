"""Rebuilds the weights in `models/`: python -m models.recipe WORK_FOLDER

Every step is seeded, and a run that was stopped goes on from its last file or checkpoint.
A trial at a scale below 1 leaves its weights in the work folder.
"""

import argparse
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from models.recipe.plan import plan

SHIPPED = Path(__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="for the pictures and checkpoints")
    parser.add_argument("--scale", type=float, default=1, help="the share of pictures and steps")
    parser.add_argument("--jobs", type=int, default=2, help="processes at once")
    args = parser.parse_args()
    if args.scale <= 0 or args.jobs < 1:
        parser.error("--scale and --jobs must be above 0")
    work = args.work if args.scale == 1 else args.work / f"scale-{args.scale:g}"
    weights = work / "weights"
    weights.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(args.jobs, multiprocessing.get_context("spawn")) as cores:
        for jobs in plan(args.work / "art", work, weights, args.scale):
            for running in [cores.submit(job) for job in jobs]:
                running.result()
    if args.scale >= 1:
        shutil.copytree(weights, SHIPPED, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
