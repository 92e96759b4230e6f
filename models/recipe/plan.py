"""The steps that make the weights, in their order."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from models.recipe import mistakes, sources
from models.recipe.render import render_shard
from models.recipe.train import COURSES, export, train

Job = Callable[[], None]

PICTURES = {"finder": 45_000, "namer": 300_000, "sorter": 130_000}
STEPS = {"finder": 25_000, "namer": 16_000, "sorter": 17_000}
_SEED = 1


def _render(art: Path, work: Path, scale: float, *names: str) -> None:
    for name in names:
        render_shard(art, work, COURSES[name].samples, _SEED, math.ceil(PICTURES[name] * scale))


def _teach(art: Path, work: Path, weights: Path, scale: float, name: str) -> None:
    _render(art, work, scale, name)
    export(train(work, name, math.ceil(STEPS[name] * scale)), name, weights)


def plan(art: Path, work: Path, weights: Path, scale: float) -> list[list[Job]]:
    """The jobs of one list may run side by side. The others learn from the finder's mistakes."""
    teach = partial(_teach, art, work, weights, scale)
    return [
        [partial(sources.prepare, art)],
        [partial(teach, "finder"), partial(_render, art, work, scale, "namer", "sorter")],
        [partial(mistakes.collect, work, weights)],
        [partial(teach, "namer"), partial(teach, "sorter")],
    ]
