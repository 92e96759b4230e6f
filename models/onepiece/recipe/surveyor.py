"""The network that finds the cards on a mat by their sides. `mat/survey.py` reads its planes."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.onepiece.recipe.mat_lessons import EITHER, YES
from models.onepiece.recipe.networks import Pyramid, layer
from pi_table.games.onepiece.vision.layout import CARD_MM, PLAN_SCALE

_SQUARE = float(np.sqrt(CARD_MM.prod()) * PLAN_SCALE)
_NEAR = torch.cartesian_prod(torch.arange(-5, 6), torch.arange(-5, 6))


class Surveyor(Pyramid):
    """A plan of a mat -> 30 planes, at a quarter of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 4, 6, 1), layer(32, 32), layer(32, 32))
        self.middle = nn.Sequential(layer(32, 64, 2), layer(64, 64))
        self.coarse = nn.Sequential(
            layer(64, 96, 2), layer(96, 96), layer(96, 96), layer(96, 64, 1, 1, 0)
        )
        self.middle_up = nn.Sequential(layer(64, 64), layer(64, 32, 1, 1, 0))
        self.fine_up = nn.Sequential(layer(32, 48), head := nn.Conv2d(48, 30, 1))
        nn.init.normal_(head.weight, std=0.02)
        head.bias.data[:17], head.bias.data[17:] = -5, 0


def turned(
    rng: np.random.Generator, pictures: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A batch, turned or mirrored in one of eight ways."""
    corners = labels[..., :8].reshape(len(labels), -1, 4, 2).copy()
    for axis in (0, 1):
        if rng.random() < 0.5:
            pictures = np.flip(pictures, 2 - axis)
            corners[..., axis] = pictures.shape[1] - 1 - corners[..., axis]
    if rng.random() < 0.5:
        pictures, corners = pictures.swapaxes(1, 2), corners[..., ::-1]
    return pictures, np.concatenate([corners.reshape(len(labels), -1, 8), labels[..., 8:]], 2)


def _cells(points: torch.Tensor, step: int, side: int) -> tuple[torch.Tensor, ...]:
    """For the cells round each point: their place in a plane, the way there, and which exist."""
    cells = (points / step).long()[:, None] + _NEAR
    ways = points[:, None] - (cells * step + (step - 1) / 2)
    inside = ((cells >= 0) & (cells < side)).all(2)
    return (cells[..., 1] * side + cells[..., 0]) * inside, ways, inside


def _heat_loss(
    said: torch.Tensor, places: torch.Tensor, heat: torch.Tensor, shows: torch.Tensor
) -> torch.Tensor:
    said = said.flatten()
    wanted, doubted = (
        torch.zeros_like(said).scatter_reduce(
            0, places[shows == kind].ravel(), heat[shows == kind].ravel(), "amax"
        )
        for kind in (YES, EITHER)
    )
    counts = (doubted < 0.05) | (wanted > doubted)
    wanted = (wanted * 1.4).clamp(max=1)
    each = functional.binary_cross_entropy_with_logits(said, wanted, reduction="none")
    return (each * (said.sigmoid() - wanted).abs() * counts).sum() / (wanted.sum() + 1)


def _slant(along: torch.Tensor) -> torch.Tensor:
    """Radians from the nearest axis."""
    return (torch.atan2(along[:, 1], along[:, 0]) + np.pi / 4) % (np.pi / 2) - np.pi / 4


def _off(said: torch.Tensor, wanted: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    off = functional.smooth_l1_loss(said, wanted.expand_as(said), reduction="none", beta=0.1)
    return (off * weights).sum() / (weights.sum() + 1)


def _side_loss(said: torch.Tensor, corners: torch.Tensor, shows: torch.Tensor) -> torch.Tensor:
    picture, card, first = torch.nonzero(shows, as_tuple=True)
    start, end = corners[picture, card, first], corners[picture, card, (first + 1) % 4]
    middle, length, shows = (start + end) / 2, (end - start).norm(dim=1), shows[shows != 0]
    out = middle - corners[picture, card].mean(1)
    facing = (torch.atan2(out[:, 0], -out[:, 1]) / (np.pi / 2)).round().long() % 4
    side, along = said.shape[2], (end - start) / length[:, None]

    def near(step: int, size: int, spread: float) -> tuple[torch.Tensor, torch.Tensor]:
        places, ways, inside = _cells(middle, step, size)
        lengthwise = (ways * along[:, None]).sum(2).square()
        heat = torch.exp(-lengthwise / 40 - (ways.square().sum(2) - lengthwise) / spread) * inside
        return places + ((picture * 4 + facing) * size * size)[:, None], heat

    loss = _heat_loss(functional.pixel_shuffle(said[:, :16], 2), *near(2, 2 * side, 4), shows)
    places, heat = near(4, side, 10)
    heat = heat * (shows == YES)[:, None]
    is_long = (length > 2 * out.norm(dim=1)).float()[:, None].expand_as(heat)
    long = functional.binary_cross_entropy_with_logits(
        said[:, 22:26].flatten()[places], is_long, heat, reduction="sum"
    )
    slant = _off(said[:, 26:30].flatten()[places], _slant(along)[:, None] * 4, heat)
    return 2 * loss + 0.5 * long / (heat.sum() + 1) + 0.3 * slant


def _card_loss(said: torch.Tensor, corners: torch.Tensor, whole: torch.Tensor) -> torch.Tensor:
    picture, side = torch.nonzero(whole)[:, 0], said.shape[2]
    corners, whole = corners[whole != 0], whole[whole != 0]
    places, ways, inside = _cells(corners.mean(1), 4, side)
    places = places + (picture * side * side)[:, None]
    heat = torch.exp(-ways.square().sum(2) / 50) * inside
    one, other = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 1]
    level = (one[:, 0].abs() > one[:, 1].abs())[:, None]
    across, down = torch.where(level, one, other), torch.where(level, other, one)
    sizes = [(way.norm(dim=1, keepdim=True) / _SQUARE).log() * 4 for way in (across, down)]
    wanted = [ways[..., 0] / 8, ways[..., 1] / 8, *sizes, _slant(one)[:, None] * 4]
    weights = heat * (whole == YES)[:, None]
    offs = (_off(said[:, 17 + n].flatten()[places], one, weights) for n, one in enumerate(wanted))
    return _heat_loss(said[:, 16], places, heat, whole) + 0.5 * sum(offs)


def surveyor_loss(said: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    corners, said = labels[..., :8].unflatten(2, (4, 2)), said.contiguous()
    return _side_loss(said, corners, labels[..., 8:12]) + _card_loss(said, corners, labels[..., 12])
