"""The network that maps the heaps of cards on a mat. `vision/mat/heaps.py` reads its planes."""

import torch
from torch import nn
from torch.nn import functional

from models.onepiece.recipe.heap_lessons import HOST, TALL, TUCKED, UNCLEAR, WIDE
from models.onepiece.recipe.networks import Pyramid, layer
from pi_table.games.onepiece.vision.mat.heaps import COVER, DENSITY, KINDS, RIMS, UNDER

_MOST_CARDS = 256


class _Deeper(nn.Module):
    def __init__(self, channels: int, gap: int = 1) -> None:
        super().__init__()
        convolution = nn.Conv2d(channels, channels, 3, 1, gap, gap, bias=False)
        self.step = nn.Sequential(convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return planes + self.step(planes)


class Mapper(Pyramid):
    """A part of the plan -> its planes, at a quarter of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(5, 32, 4, 6, 1), _Deeper(32))
        self.middle = nn.Sequential(layer(32, 48, 2), _Deeper(48))
        self.coarse = nn.Sequential(
            layer(48, 64, 2), *(_Deeper(64, gap) for gap in (1, 2, 1, 2)), layer(64, 48, 1, 1, 0)
        )
        self.middle_up = nn.Sequential(_Deeper(48), layer(48, 32, 1, 1, 0))
        self.fine_up = nn.Sequential(_Deeper(32), head := nn.Conv2d(32, UNDER.stop, 1))
        nn.init.normal_(head.weight, std=0.02)
        head.bias.data[:], head.bias.data[DENSITY] = -2, -6


def _density_loss(
    density: torch.Tensor, owners: torch.Tensor, is_own: torch.Tensor, is_clear: torch.Tensor
) -> torch.Tensor:
    """What shows of each card must add up to one, wherever in it the network puts that."""
    cards, shown = owners + torch.arange(len(owners))[:, None, None] * _MOST_CARDS, is_own.any(1)
    sums = torch.zeros(len(owners) * _MOST_CARDS).index_add(
        0, cards[shown], (density * is_own).sum(1)[shown]
    )[cards[shown].unique()]
    stray = (density * (~is_own & is_clear)).sum()
    return ((sums - 1 - (sums + 1e-6).log()).sum() + stray) / (len(sums) + 1)


def mapper_loss(said: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The rims weigh most: a network that has learnt them learns the rest soon."""
    entropy, said = functional.binary_cross_entropy_with_logits, said.contiguous()
    owners, kinds = labels[:, ::2, ::2, 0].long(), labels[:, ::2, ::2, 1].long()
    is_own = torch.stack([kinds == kind for kind in (TALL, WIDE, TUCKED)], 1)
    is_clear = (kinds != UNCLEAR)[:, None]
    cover, rims = (
        entropy(functional.pixel_shuffle(said[:, planes], 2)[:, 0], labels[..., n] / 255)
        for n, planes in ((2, COVER), (3, RIMS))
    )
    kind = entropy(said[:, KINDS], is_own.float(), is_clear.float())
    density = _density_loss(said[:, DENSITY].clamp(max=2).exp(), owners, is_own, is_clear)
    hosts = kinds >= HOST
    under = functional.cross_entropy(
        said[:, UNDER].permute(0, 2, 3, 1)[hosts], kinds[hosts] - HOST, reduction="sum"
    ) / (hosts.sum() + 1)
    return 20 * rims + 2 * cover + 4 * kind + 0.3 * density + 0.12 * under
