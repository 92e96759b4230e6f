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
from models.recipe.render import Sample, load
from models.scenes.tables import Rng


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


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    weights = [p for p in network.parameters() if p.ndim > 1]
    rest = [p for p in network.parameters() if p.ndim <= 1]
    return [Orthogonal(weights), torch.optim.AdamW(rest, weight_decay=0)]


class Orthogonal(torch.optim.Optimizer):
    """Momentum with each step orthogonalised (the Muon method), for convolutions too.

    Torch's own Muon takes matrices only.
    """

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            step = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            step = (step / (step.norm() + 1e-7)).to(_fast_type())
            for _ in range(4):
                gram = step @ step.T
                step = 3.4445 * step + (-4.775 * gram + 2.0315 * gram @ gram) @ step
            weight.mul_(1 - rate * 0.08)
            weight.sub_(step.reshape(weight.shape), alpha=rate * 0.2 * max(step.shape) ** 0.5)


def _fast_type() -> torch.dtype:
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def train(work: Path, name: str, steps: int, rate: float, stage: int = 0) -> None:
    """Run or resume one stage of a course. A later stage starts from the one before."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(stage)
    course, checkpoint = COURSES[name], work / f"{name}-{stage}.pt"
    network = course.network().to(memory_format=torch.channels_last)
    optimisers, done = _optimisers(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["step"]
    elif stage:
        network.load_state_dict(torch.load(work / f"{name}-{stage - 1}.pt")["network"])
    samples, losses, began = load(work, course.samples), [], time.process_time()
    for step in range(done + 1, steps + 1):
        rng = np.random.default_rng([stage, step])
        chosen = [samples[i] for i in rng.integers(len(samples), size=course.batch_size)]
        pictures, *targets = map(torch.from_numpy, course.batch(rng, chosen))
        with torch.autocast("cpu", enabled=_fast_type() == torch.bfloat16):
            said = network(pictures.contiguous(memory_format=torch.channels_last))
        loss = course.loss(said, *targets)
        network.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / 100, 1.01 - step / steps)
            optimiser.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            part = checkpoint.with_suffix(".part")
            torch.save({"network": network.state_dict(), "optimisers": states, "step": step}, part)
            part.replace(checkpoint)
            spent = time.process_time() - began
            print(f"{name} {step}/{steps} loss {np.mean(losses):.4f} {spent:.0f} s", flush=True)
            losses.clear()


def export(work: Path, name: str, stage: int, folder: Path) -> None:
    course = COURSES[name]
    network = course.network().eval()
    network.load_state_dict(torch.load(work / f"{name}-{stage}.pt")["network"])
    shape = {"finder": (352, 640), "namer": (56, 40), "sorter": (88, 64)}[name]
    free = {2: "height", 3: "width"} if name == "finder" else {0: "batch"}
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, *shape),),
        str(folder / f"{name}.onnx"),
        input_names=["pictures"],
        output_names=list(course.outputs),
        dynamic_axes={"pictures": free},
        opset_version=13,
        dynamo=False,
    )
