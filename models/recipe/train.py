"""Trains one network on one core, with checkpoints, and exports it as ONNX."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from models.recipe import lessons, networks
from models.recipe.optimisers import fast_type, orthogonal_optimisers
from models.recipe.render import Sample, load
from models.scenes.tables import Rng

_RATE = 0.004


@dataclass(frozen=True)
class Course:
    network: Callable[[], nn.Module]
    samples: str
    batch: Callable[[Rng, list[Sample]], lessons.Batch]
    loss: Callable[..., torch.Tensor]
    batch_size: int
    outputs: tuple[str, ...] = ("said",)


COURSES = {
    "finder": Course(
        networks.Finder,
        "scene",
        lessons.finder_batch,
        lessons.finder_loss,
        12,
        ("indices", "cards"),
    ),
    "namer": Course(networks.namer, "corner", lessons.namer_batch, lessons.namer_loss, 96),
    "sorter": Course(networks.sorter, "whole", lessons.sorter_batch, lessons.sorter_loss, 64),
}


def train(work: Path, name: str, steps: int) -> nn.Module:
    """Run a course, or resume it. The rate falls evenly to almost nothing."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    course, checkpoint = COURSES[name], work / f"{name}.pt"
    network = course.network().to(memory_format=torch.channels_last)
    optimisers, done = orthogonal_optimisers(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["step"]
    samples, losses, began = load(work, course.samples), [], time.process_time()
    for step in range(done + 1, steps + 1):
        rng = np.random.default_rng(step)
        chosen = [samples[i] for i in rng.integers(len(samples), size=course.batch_size)]
        pictures, *targets = map(torch.from_numpy, course.batch(rng, chosen))
        with torch.autocast("cpu", enabled=fast_type() == torch.bfloat16):
            said = network(pictures.contiguous(memory_format=torch.channels_last))
        loss = course.loss(said, *targets)
        network.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * min(step / 100, 1.01 - step / steps)
            optimiser.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            part = checkpoint.with_suffix(".part")
            torch.save({"network": network.state_dict(), "optimisers": states, "step": step}, part)
            part.replace(checkpoint)
            spent = time.process_time() - began
            print(f"{name} {step}/{steps} loss {np.mean(losses):.4f} {spent:.1f} s", flush=True)
            losses.clear()
    return network


def export(network: nn.Module, name: str, folder: Path) -> None:
    shape = {"finder": (352, 640), "namer": (56, 40), "sorter": (88, 64)}[name]
    free = {2: "height", 3: "width"} if name == "finder" else {0: "batch"}
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, *shape),),
        str(folder / f"{name}.onnx"),
        input_names=["pictures"],
        output_names=list(COURSES[name].outputs),
        dynamic_axes={"pictures": free},
        opset_version=13,
        dynamo=False,
    )
