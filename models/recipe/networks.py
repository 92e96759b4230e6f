"""The three networks. `pi_table.vision.networks` says what their outputs mean."""

import torch
from torch import nn
from torch.nn import functional


def conv(given: int, made: int, stride: int = 1, dilation: int = 1, size: int = 3) -> nn.Module:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(given, made, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(made),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = conv(channels, channels, dilation=dilation)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.add(x, self.body(x))


class Finder(nn.Module):
    """Marks indices on a grid of 8 pixels, and uncovered cards on one of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.to8 = nn.Sequential(
            conv(3, 16, 4, size=6), conv(16, 16), conv(16, 32, 2), Residual(32)
        )
        self.to16 = nn.Sequential(conv(32, 64, 2), Residual(64))
        self.to32 = nn.Sequential(conv(64, 80, 2), Residual(80), Residual(80, 2), Residual(80, 3))
        self.from32, self.at16 = conv(80, 64, size=1), Residual(64)
        self.from16, self.at8 = conv(64, 32, size=1), Residual(32)
        self.indices = nn.Sequential(conv(32, 48, size=1), nn.Conv2d(48, 6, 1))
        self.cards = nn.Sequential(conv(64, 64, size=1), nn.Conv2d(64, 7, 1))
        for head in (self.indices, self.cards):
            nn.init.constant_(head.get_parameter("1.bias")[:1], -4)

    def forward(self, x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        fine = self.to8(x)
        middle = self.to16(fine)
        coarse = self.from32(self.to32(middle))
        middle = self.at16(middle + functional.interpolate(coarse, scale_factor=2))
        fine = self.at8(fine + functional.interpolate(self.from16(middle), scale_factor=2))
        return self.indices(fine), self.cards(middle)


def namer() -> nn.Module:
    """From an upright index: is it one, its rank, its suit, and where exactly they lie."""
    return nn.Sequential(
        conv(3, 32, 2, size=4),
        conv(32, 48, 2),
        Residual(48),
        Residual(48),
        conv(48, 96, 2),
        Residual(96),
        Residual(96),
        conv(96, 32, size=1),
        nn.Flatten(),
        nn.Linear(32 * 7 * 5, 256, bias=False),
        nn.BatchNorm1d(256),
        nn.ReLU(),
        nn.Linear(256, 1 + 14 + 4 + 4),
    )


class KindAndPlace(nn.Module):
    """Two heads on a trunk that ends in 96 planes of 6 by 4."""

    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.trunk = nn.Sequential(*layers)
        self.kind = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(96, 5))
        self.place = nn.Sequential(
            conv(96, 32, size=1),
            nn.Flatten(),
            nn.Linear(32 * 6 * 4, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
            nn.Linear(128, 6),
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        features = self.trunk(x)
        return torch.cat([self.kind(features), self.place(features)], 1)


def sorter() -> nn.Module:
    """From a roughly cut card: clutter, a back, a face or which joker, and where exactly it lies."""
    return KindAndPlace(
        conv(3, 16, 2, size=4),
        conv(16, 32, 2),
        Residual(32),
        conv(32, 64, 2),
        Residual(64),
        Residual(64),
        conv(64, 96, 2),
        Residual(96),
        Residual(96),
    )
