"""For each network: how a rendered sample becomes an input and a target, and the loss."""

import cv2
import numpy as np
import torch
from torch.nn import functional

from models.recipe.printer import CLUTTER, RANKS
from models.recipe.render import SCENE, Sample
from models.scenes.tables import Rng
from pi_table.vision import crops
from pi_table.vision.networks import Outline

Batch = tuple[np.ndarray, ...]
SKIP = -100  # torch's label for "no lesson here"


def _picture(sample: Sample) -> np.ndarray:
    return cv2.imdecode(np.frombuffer(sample["jpeg"], np.uint8), cv2.IMREAD_COLOR)


def _mark(
    target: np.ndarray, stride: int, centre: np.ndarray, spread: float, values: list[float] | None
) -> None:
    """Draw a peak with its values around it, or with no values a patch that teaches nothing.

    The planes of `target` are heat, whether heat counts, the values' weight, then the values.
    """
    cells = np.arange(target.shape[1], dtype=np.float32) + 0.5
    x, y = centre[0] / stride - cells[None], centre[1] / stride - cells[:, None]
    bump = np.exp(-(x * x + y * y) / (2 * max(0.55, spread / stride) ** 2))
    if values is None:
        target[1] *= bump < 0.1
    elif bump.max() > 0.3:
        bump /= bump.max()
        near = (bump > 0.25) & (bump > target[0])
        target[2][near] = bump[near] / bump[near].sum()
        target[3][near], target[4][near] = (np.broadcast_to(v, near.shape)[near] for v in (x, y))
        target[5:, near] = np.array(values)[:, None]
        np.maximum(target[0], bump, out=target[0])


def finder_batch(rng: Rng, samples: list[Sample]) -> Batch:
    pictures = []
    indices = np.zeros((len(samples), 8, SCENE // 8, SCENE // 8), np.float32)
    cards = np.zeros((len(samples), 9, SCENE // 16, SCENE // 16), np.float32)
    indices[:, 1] = cards[:, 1] = 1
    for number, sample in enumerate(samples):
        picture = _picture(sample)
        points = sample["indices"][:, :4].reshape(-1, 2, 2) + 0.5
        corners = sample["cards"][:, :8].reshape(-1, 4, 2) + 0.5
        for _ in range(rng.integers(4)):
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
            points, corners = (p[..., ::-1] * (-1, 1) + (SCENE, 0) for p in (points, corners))
        gains = rng.uniform(0.85, 1.15, 3) * rng.uniform(
            0.85, max(1.1, 200 / (picture.max() + 1.0))
        )
        pictures.append(cv2.multiply(picture, np.array([*gains, 0])))
        for (rank, suit), legible in zip(points, sample["indices"][:, 4], strict=True):
            length = float(np.hypot(*(suit - rank)))
            values = [*(suit - rank) / length, np.log(length / 12)] if legible > 0.8 else None
            if legible > 0.35:
                _mark(indices[number], 8, (rank + suit) / 2, length * 0.22, values)
        for outline, (covered, showing) in zip(corners, sample["cards"][:, 8:], strict=True):
            centre, width, height, angle = crops.card_box(outline)
            shape = [np.cos(2 * angle), np.sin(2 * angle), np.log(width / 90), np.log(height / 130)]
            if covered < 0.12:
                clear = covered < 0.03 and showing > 0.55
                _mark(cards[number], 16, centre, width * 0.11, shape if clear else None)
    return np.stack(pictures).transpose(0, 3, 1, 2).astype(np.float32) / 128 - 1, indices, cards


def _peaks_loss(said: torch.Tensor, target: torch.Tensor, weights: list[float]) -> torch.Tensor:
    logit, heat = said[:, 0], target[:, 0]
    miss = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none")
    focus = (logit.sigmoid() - heat).square() * torch.maximum(target[:, 1], (heat > 0.1).float())
    errors = functional.smooth_l1_loss(said[:, 1:], target[:, 3:], reduction="none", beta=0.05)
    values = (errors * torch.tensor(weights)[:, None, None]).sum(1) * target[:, 2]
    return ((miss * focus).sum() * 1.5 + values.sum()) / (target[:, 2].sum() + 4)


def finder_loss(said: tuple[torch.Tensor, ...], *targets: torch.Tensor) -> torch.Tensor:
    indices = _peaks_loss(said[0].float(), targets[0], [0.6, 0.6, 1, 1, 1.5])
    return indices + 0.6 * _peaks_loss(said[1].float(), targets[1], [0.4, 0.4, 1, 1, 2, 2])


def namer_batch(rng: Rng, samples: list[Sample]) -> Batch:
    pieces = []
    labels = np.full((len(samples), 3), SKIP)
    places = np.zeros((len(samples), 5), np.float32)
    for number, sample in enumerate(samples):
        true, code, legible = sample["points"], sample["code"], sample["legible"]
        rough = 1.0 if rng.random() < 0.45 else 0.35  # the finder's aim, or the second look's
        turn, grow = rng.normal(0, 0.2 * rough), np.exp(rng.normal(0, 0.16 * rough))
        astray = rng.random() < 0.05
        if astray:
            turn = rng.uniform(1.2, 2 * np.pi - 1.2) if rng.random() < 0.5 else np.pi + turn
        across, down = crops.index_axes(true)
        half = (down * np.cos(turn) + across * np.sin(turn)) * grow / 2
        centre = true.mean(0) + rng.normal(0, 0.15 * rough, 2) * np.hypot(*down)
        aim = np.array([centre - half, centre + half])
        pieces.append(crops.cut_index(_picture(sample), aim, rng.uniform(0.92, 1.08)))
        if code is None or astray or legible < 0.62:
            labels[number, 0] = 0
        elif legible > 0.7:
            rank = len(RANKS) if sample["foreign"] else RANKS.index(code[:-1])
            labels[number] = 1 if legible > 0.85 else SKIP, rank, "SHDC".index(code[-1])
            axes = np.stack(crops.index_axes(aim))
            places[number] = 1, *((true - aim) @ axes.T / (axes[1] @ axes[1])).ravel()
    return crops.normalised(pieces), labels, places


def namer_loss(said: torch.Tensor, labels: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
    said, judged = said.float(), labels[:, 0] != SKIP
    real = functional.binary_cross_entropy_with_logits(said[judged, 0], labels[judged, 0].float())
    rank = functional.cross_entropy(said[:, 1:15], labels[:, 1], label_smoothing=0.003)
    suit = functional.cross_entropy(said[:, 15:19], labels[:, 2], label_smoothing=0.003)
    aim = functional.smooth_l1_loss(said[:, 19:], places[:, 1:], reduction="none", beta=0.05)
    return real + rank + suit + (aim.sum(1) * places[:, 0]).mean() * 1.2


def sorter_batch(rng: Rng, samples: list[Sample]) -> Batch:
    pieces, odds = [], np.zeros((len(samples), 5), np.float32)
    places = np.zeros((len(samples), 7), np.float32)
    for number, sample in enumerate(samples):
        true = Outline(*crops.card_box(sample["corners"]), 1)
        rough = 1.0 if rng.random() < 0.5 else 0.3  # a guess on a pile, or the second look's aim
        lost = rough == 1 and rng.random() < 0.35
        turn = rng.uniform(0, np.pi) if lost else rng.normal(0, 0.25 * rough)
        grow = np.exp(rng.normal(0, 0.03, 2) + rng.normal(0, 0.1 * rough))
        aim = Outline(
            true.centre + rng.normal(0, 0.11 * rough, 2) * true.height,
            true.width * grow[0],
            true.height * grow[1],
            true.angle - turn + np.pi * rng.integers(2),
            1,
        )
        pieces.append(aim.cut(_picture(sample)))
        if sample["colour_odds"] is None:
            odds[number, {"clutter": 0, "back": 1, "BJ": 3, "CJ": 4}.get(sample["code"], 2)] = 1
        else:
            odds[number, 3:] = 1 - sample["colour_odds"], sample["colour_odds"]
        if sample["code"] != CLUTTER:
            shift = aim.place_of(true.centre)
            places[number] = 1, *shift, np.cos(2 * turn), np.sin(2 * turn), *-np.log(grow)
    return crops.normalised(pieces), odds, places


def sorter_loss(said: torch.Tensor, odds: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
    said = said.float()
    kind = functional.cross_entropy(said[:, :5], odds, label_smoothing=0.005)
    errors = functional.smooth_l1_loss(said[:, 5:], places[:, 1:], reduction="none", beta=0.03)
    return kind + (errors @ torch.tensor([1.5, 2, 0.5, 0.5, 1, 1]) * places[:, 0]).mean()
