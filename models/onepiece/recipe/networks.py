"""The networks, their training, and their export."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional
from torch.optim.lr_scheduler import OneCycleLR

from models.onepiece.recipe.number_lessons import COLUMNS, EITHER
from models.recipe.optimisers import orthogonal_optimisers
from pi_table.games.onepiece.vision.layout import CELL, FOUND_HEIGHT, standardised
from pi_table.games.onepiece.vision.numbers import ALPHABET, LONGEST

Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
Pair = int | tuple[int, int]
Lessons = tuple[np.ndarray, np.ndarray]


class Course(NamedTuple):
    """How a network is built and taught."""

    build: Callable[[], nn.Module]
    loss: Loss
    render: Callable[[np.random.Generator, int], Lessons]
    pictures: int
    steps: int
    batch: int = 32
    vary: Callable[[np.random.Generator, np.ndarray, np.ndarray], Lessons] | None = None
    bfloat16: bool = False
    prepare: Callable[[np.ndarray], np.ndarray] = standardised
    orthogonal: bool = False


class Pyramid(nn.Module):
    """Down through three sizes and up again. A subclass gives the layers."""

    fine: nn.Module
    middle: nn.Module
    coarse: nn.Module
    middle_up: nn.Module
    fine_up: nn.Module

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2)
        return self.fine_up(fine + functional.interpolate(self.middle_up(middle), scale_factor=2))


def layer(
    before: int, after: int, stride: Pair = 1, kernel: Pair = 3, padding: Pair = 1
) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    """Any picture -> for each cell: heat, the way to a face's middle, its axis and its size."""
    return nn.Sequential(
        layer(3, 16, 2),
        layer(16, 24, 2),
        layer(24, 24),
        layer(24, 48, 2),
        layer(48, 48),
        layer(48, 64, 2),
        layer(64, 64),
        layer(64, 64),
        nn.Conv2d(64, 8, 1),
    )


def finder_loss(said: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    steps = torch.arange(said.shape[2]) * float(CELL)
    cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"))
    ways = labels[:, :, :2, None, None] - cells
    ups = labels[:, :, 2:, None, None].expand_as(ways)
    half = ups.norm(dim=2, keepdim=True) + 1e-3
    heat = torch.exp(-(ways.square().sum(2, keepdim=True) / (half * 0.35 + 6) ** 2)) * (half > 1)
    x, y = (ups / half).split(1, 2)
    size = (2 * half / FOUND_HEIGHT).log() * 2
    wanted = torch.cat([ways / CELL, x * x - y * y, 2 * x * y, size, x / 2, y / 2], 2)
    off = functional.smooth_l1_loss(
        said[:, None, 1:].expand_as(wanted), wanted, reduction="none", beta=0.1
    )
    hot = functional.binary_cross_entropy_with_logits(
        said[:, :1], (heat.amax(1) * 1.5).clamp(max=1)
    )
    return 12 * hot + (off * heat).sum() / (heat.sum() + 1)


def outliner() -> nn.Module:
    """88 x 64 in colour -> whether it is an upright face, and where its corners are."""
    return nn.Sequential(
        layer(3, 16, 2),
        layer(16, 32, 2),
        layer(32, 32),
        layer(32, 48, 2),
        layer(48, 48),
        layer(48, 48, 2),
        layer(48, 80, 1, (6, 4), 0),
        nn.Flatten(),
        nn.Linear(80, 9),
    )


def outline_loss(said: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    off = functional.smooth_l1_loss(said[:, 1:], labels[:, 1:], reduction="none", beta=0.05)
    is_face = functional.binary_cross_entropy_with_logits(said[:, 0], labels[:, 0])
    return is_face + 4 * (off * labels[:, :1]).mean()


def number_reader() -> nn.Module:
    """24 x 128 in grey -> the odds of each character, or of none, in 32 columns."""
    return nn.Sequential(
        layer(1, 16, 2, 5, 2),
        layer(16, 32),
        layer(32, 48, 2),
        layer(48, 64, (2, 1)),
        layer(64, 96, 1, 3, (0, 1)),
        layer(96, 96, 1, (1, 5), (0, 2)),
        nn.Conv2d(96, len(ALPHABET), 1),
        nn.Flatten(2),
    )


def number_loss(said: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """CTC alone settles on guessing the set's letters in the first column, far from their ink."""
    spellings, placed = labels[:, :LONGEST], labels[:, LONGEST:]
    columns, widths = said.permute(2, 0, 1).log_softmax(2), torch.full((len(labels),), COLUMNS)
    spelt = functional.ctc_loss(columns, spellings, widths, (spellings > 0).sum(1), reduction="sum")
    in_place = functional.cross_entropy(said, placed, ignore_index=EITHER, reduction="sum")
    return (spelt + in_place) / len(labels) / 2


class _Wider(nn.Module):
    def __init__(self, channels: int, gap: int) -> None:
        super().__init__()
        convolution = nn.Conv2d(channels, channels, (1, 3), 1, (0, gap), (1, gap), bias=False)
        self.step = nn.Sequential(convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return planes + self.step(planes)


def counter() -> nn.Module:
    """A band beside a card -> for each two columns, the odds that a card under it ends in each."""
    return nn.Sequential(
        layer(3, 16, 2, (4, 6), (1, 2)),
        layer(16, 32, (2, 1)),
        layer(32, 32, (2, 1)),
        layer(32, 64, 1, (4, 3), (0, 1)),
        *(_Wider(64, gap) for gap in (1, 2, 4, 8, 3, 1)),
        nn.Conv2d(64, 2, 1),
        nn.Flatten(2),
    )


def counter_loss(said: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    odds = said.transpose(1, 2).flatten(1)
    each = functional.binary_cross_entropy_with_logits(odds, labels.clamp(min=0), reduction="none")
    return (each * (labels >= 0)).sum() / len(labels)


def _optimisers(
    network: nn.Module, course: Course, steps: int
) -> tuple[list[torch.optim.Optimizer], list[OneCycleLR]]:
    if course.orthogonal:
        both = orthogonal_optimisers(network)
        shape = {"pct_start": 0.04, "anneal_strategy": "linear", "cycle_momentum": False}
        return both, [OneCycleLR(one, 6e-3, steps, **shape) for one in both]
    adam = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    return [adam], [OneCycleLR(adam, 4e-3, steps, pct_start=0.12)]


def train(network: nn.Module, course: Course, lessons: Lessons, steps: int, seed: int) -> None:
    rng, (pictures, labels) = np.random.default_rng(seed), lessons
    network.to(memory_format=torch.channels_last)
    optimisers, schedules = _optimisers(network, course, steps)
    losses = []
    for step in range(steps):
        chosen = rng.integers(len(pictures), size=course.batch)
        shown, wanted = pictures[chosen], labels[chosen]
        if course.vary:
            shown, wanted = course.vary(rng, shown, wanted)
        batch, quarter = course.prepare(shown), course.batch // 4
        if batch.shape[1] == 1:  # numbers are printed both light and dark
            batch[: quarter // 2] *= -1
        else:
            batch[:quarter, :3] = batch[:quarter, rng.permutation(3)]
        with torch.autocast("cpu", enabled=course.bfloat16):
            said = network(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last))
        loss = course.loss(said.float(), torch.from_numpy(wanted))
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for one in (*optimisers, *schedules):
            one.step()
        losses.append(loss.item())
        if step % 1000 == 999:
            print(f"step {step + 1} of {steps}: loss {np.mean(losses[-1000:]):.3f}", flush=True)


def export(network: nn.Module, example: np.ndarray, path: Path) -> None:
    """Weights are stored in half precision, and widened when they are loaded."""
    torch.onnx.export(
        network.eval(),
        (torch.from_numpy(example),),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        name, halved = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
        tensor.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
        model.graph.node.insert(
            0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
        )
    onnx.save(model, path)
