"""The steps that make the weights, in their order."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from models.recipe import mistakes, sources
from models.recipe.render import render_shard
from models.recipe.train import COURSES, export, train

Job = Callable[[], None]


@dataclass(frozen=True)
class Stage:
    pictures: int  # rendered anew, and added to those of the stages before
    steps: int
    rate: float


STAGES = {
    "finder": [
        Stage(32_000, 20_000, 0.004),
        Stage(24_000, 14_000, 0.0025),
        Stage(6500, 2500, 0.0008),
    ],
    "namer": [Stage(260_000, 13_000, 0.004), Stage(190_000, 11_000, 0.003)],
    "sorter": [
        Stage(65_000, 7000, 0.004),
        Stage(90_000, 9000, 0.003),
        Stage(30_000, 3500, 0.0015),
        Stage(0, 8000, 0.003),
    ],
}


def _teach(art: Path, work: Path, weights: Path, scale: float, name: str, which: slice) -> None:
    for number, stage in list(enumerate(STAGES[name]))[which]:
        if stage.pictures:
            count = math.ceil(stage.pictures * scale)
            render_shard(art, work, COURSES[name].samples, number + 1, count)
        train(work, name, math.ceil(stage.steps * scale), stage.rate, number)
        export(work, name, number, weights)


def plan(art: Path, work: Path, weights: Path, scale: float) -> list[list[Job]]:
    """The jobs of one list may run side by side, since each network has pictures of its own."""
    teach = partial(_teach, art, work, weights, scale)
    return [
        [partial(sources.prepare, art)],
        [partial(teach, name, slice(1)) for name in STAGES],
        [partial(mistakes.collect, work, weights)],
        [partial(teach, name, slice(1, None)) for name in STAGES],
    ]
