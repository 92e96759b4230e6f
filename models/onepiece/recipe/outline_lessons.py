"""Renders the scenes that the finder and the outliner learn from."""

import cv2
import numpy as np

from models.onepiece import scenes
from models.onepiece.faces import Rng
from models.onepiece.recipe.props import Props
from pi_table.vision.onepiece.layout import (
    CORNERS,
    HEIGHT,
    OFFSET_UNIT,
    SURROUNDINGS,
    WIDTH,
    mapped,
    overlap,
)

_SCENE, _SHOWN = 144, 96  # pixels that the finder's scenes are drawn and shown at
_MIDDLE = CORNERS.mean(0)


def _cut_off(scene: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """As if the picture ended there, and its edge were drawn out."""
    for axis in (0, 1):
        length = scene.shape[1 - axis]
        kept = np.arange(length).clip(low[axis], high[axis]).clip(0, length - 1)
        scene = scene.take(kept.astype(int), 1 - axis)
    return scene


def finder_lessons(rng: Rng, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Tables. A label has two faces' middles and the ways to their tops, or zeros."""
    props = Props(rng, count)
    pictures = np.empty((count, _SHOWN, _SHOWN, 3), np.uint8)
    labels = np.zeros((count, 2, 4), np.float32)
    for n in range(count):
        scene, height = props.table((_SCENE, _SCENE)), 44 * 2.7 ** rng.random()
        middle = rng.uniform(20, _SCENE - 20, 2)
        for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 2])):  # a pile underneath
            corners = scenes.pose(rng, (400, 400), height, 10)
            corners += middle - corners.mean(0) + rng.normal(0, height * 0.18, 2)
            scenes.lay(scene, props.face(), corners)
        for place in range(rng.choice([1, 1, 2])):
            corners = scenes.pose(rng, (400, 400), height * rng.uniform(0.9, 1.1), 45)
            if rng.random() < 0.15:
                upright = np.roll(CORNERS, 2 * rng.integers(2), 0) * height / HEIGHT
                corners = upright[:, ::-1] * (1, -1) if rng.random() < 0.3 else upright
            corners = corners - corners.mean(0) + middle
            if rng.random() < 0.9:
                scenes.place(rng, scene, props.face(), corners)
                labels[n, place] = *middle, *(corners[:2].mean(0) - middle)
            else:
                scenes.place(rng, scene, props.other_card(), corners)
            turn, apart = rng.uniform(0, 2 * np.pi), height * rng.uniform(0.7, 1.2)
            middle = middle + np.array([np.cos(turn), np.sin(turn)]) * apart
        if rng.random() < 0.2 and not place:
            inset = rng.uniform(-0.3, 0.2, (2, 2)) * height * (rng.random() < 0.7)
            scene = _cut_off(scene, corners.min(0) + inset[0], corners.max(0) - inset[1])
        small = cv2.resize(scene, (_SHOWN, _SHOWN), interpolation=cv2.INTER_AREA)
        pictures[n] = scenes.photograph(rng, small, 0.4)
    return pictures, labels * (_SHOWN / _SCENE)


def _astray(rng: Rng, spread: float) -> np.ndarray:
    """Corners that a guess at an outline might have: sides moved, turned, and each corner off."""
    left, top, right, bottom = rng.normal(0, spread, 4) * (1, 1.3, 1, 1.3)
    points = CORNERS + np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), rng.normal(0, spread / 9), 1)
    return np.asarray(points @ turn[:, :2].T + turn[:, 2] + rng.normal(0, spread / 2.4, (4, 2)))


def _across(rng: Rng, corners: np.ndarray) -> np.ndarray:
    """Another card of a pile, which shares much of its place with this one."""
    while True:
        other = (
            scenes.pose(rng, (2000, 2000), HEIGHT, 10) if rng.random() < 0.7 else _astray(rng, 20)
        )
        other = other - other.mean(0) + _MIDDLE + rng.normal(0, 200, 2)
        if 0.3 < overlap(other, corners) < 0.7:
            return other


def _misjudged(rng: Rng, corners: np.ndarray) -> np.ndarray:
    """The card is upside down, on its side, or much larger than the guess."""
    kind, around = rng.random(), corners - _MIDDLE
    if kind < 0.5:
        return np.roll(corners, 2, 0)
    if kind < 0.75:
        turned = around[:, ::-1] * (1, -1) * rng.choice([-1, 1])
        return turned * rng.uniform(0.7, 2) + _MIDDLE + rng.normal(0, 120, 2)
    return around * rng.uniform(1.7, 2.6) + rng.random(2) * (WIDTH, HEIGHT)


def outline_lessons(rng: Rng, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Cuts round a guess. A label is 1 for an uncovered upright face, then its corners' offsets."""
    props, double = Props(rng, count), SURROUNDINGS._replace(scale=SURROUNDINGS.scale * 2)
    to_scene = np.linalg.inv(double.to_card)
    pictures = np.empty((count, *SURROUNDINGS.size[::-1], 3), np.uint8)
    labels = np.zeros((count, 9), np.float32)
    for n in range(count):
        scene, kind = props.table(double.size), rng.random()
        corners = _astray(rng, rng.choice([5, 10, 22, 36]))
        for _ in range(rng.choice([0, 0, 0, 1, 2]) * (kind < 0.88)):  # neighbours, and a pile
            away = rng.choice([-1, 1], 2) * rng.permutation(rng.uniform((330, 0), (640, 300)))
            beside = _astray(rng, 25) + away if rng.random() < 0.6 else _across(rng, corners)
            scenes.lay(scene, props.face(), mapped(beside, to_scene))
        if kind < 0.62:
            labels[n] = 1, *((corners - CORNERS) / OFFSET_UNIT).ravel()
        placed = mapped(_misjudged(rng, corners) if 0.68 < kind < 0.8 else corners, to_scene)
        if kind < 0.88:
            scenes.place(rng, scene, props.face() if kind < 0.8 else props.other_card(), placed)
        elif kind < 0.9:
            scenes.fingers(rng, scene, placed)
        if 0.62 < kind < 0.68:
            scenes.lay(scene, props.face(), mapped(_across(rng, corners), to_scene))
        if rng.random() < (0.2 if kind < 0.88 else 0.5):
            inset = rng.uniform(-40, 24 if kind < 0.88 else 50, (2, 2)) * (rng.random() < 0.7)
            scene = _cut_off(scene, placed.min(0) + inset[0], placed.max(0) - inset[1])
        small = cv2.resize(scene, SURROUNDINGS.size, interpolation=cv2.INTER_AREA)
        pictures[n] = scenes.photograph(rng, small, 0.5)
    return pictures, labels
