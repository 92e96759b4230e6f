"""Rebuilds the weights in `models/` on two cores: python -m models.recipe WORK_FOLDER

Every step is seeded, and a run that was stopped goes on from its last file or checkpoint.
"""

import multiprocessing
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from models.recipe import mistakes, sources
from models.recipe.render import render_shard
from models.recipe.train import export, train

WEIGHTS = Path(__file__).parents[1]
Job = Callable[[], None]


def _lesson(work: Path, name: str, steps: int, rate: float, stage: int) -> None:
    train(work, name, steps, rate, stage)
    export(work, name, stage, WEIGHTS)


def _plan(work: Path) -> list[list[Job]]:
    """The jobs of one list may run side by side."""

    def shards(*wanted: tuple[str, int, int]) -> list[Job]:
        return [partial(render_shard, work, *shard) for shard in wanted]

    def lessons(stage: int, *wanted: tuple[str, int, float]) -> list[Job]:
        return [partial(_lesson, work, *lesson, stage) for lesson in wanted]

    return [
        [partial(sources.prepare, work / "art")],
        shards(("corner", 1, 260_000), ("scene", 1, 32_000), ("whole", 1, 65_000)),
        lessons(0, ("finder", 20_000, 0.004), ("namer", 13_000, 0.004), ("sorter", 7000, 0.004)),
        [
            partial(mistakes.collect, work),
            *shards(("corner", 2, 190_000), ("scene", 2, 24_000), ("whole", 2, 90_000)),
        ],
        lessons(1, ("finder", 14_000, 0.0025), ("namer", 11_000, 0.003), ("sorter", 9000, 0.003)),
        shards(("whole", 3, 30_000), ("scene", 3, 6500)),
        lessons(2, ("sorter", 3500, 0.0015), ("finder", 2500, 0.0008)),
        lessons(3, ("sorter", 8000, 0.003)),
    ]


if __name__ == "__main__":
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as cores:
        for jobs in _plan(Path(sys.argv[1])):
            for running in [cores.submit(job) for job in jobs]:
                running.result()
