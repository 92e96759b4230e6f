"""Collects what the finder wrongly takes for an index or a card, for the other two to learn from."""

import time
from pathlib import Path

import cv2
import numpy as np

from models.recipe.printer import CLUTTER
from models.recipe.render import SCENE, Sample, load, save
from pi_table.vision.networks import Networks

_SCENES = 20_000


def _around(picture: np.ndarray, points: np.ndarray, reach: float) -> tuple[bytes, np.ndarray]:
    corner = np.clip(points.mean(0) - reach, 0, SCENE - 2).astype(int)
    right, bottom = corner + int(2 * reach) + 2
    part = picture[corner[1] : bottom, corner[0] : right]
    return cv2.imencode(".jpg", part)[1].tobytes(), points - corner


def collect(work: Path, weights: Path) -> None:
    files = work / "data" / "corner-mistakes.pickle", work / "data" / "whole-mistakes.pickle"
    if all(file.exists() for file in files):
        return
    cv2.setNumThreads(1)
    began = time.process_time()
    networks, corners, wholes = Networks(weights), list[Sample](), list[Sample]()
    for scene in load(work, "scene")[:_SCENES]:
        picture = cv2.imdecode(np.frombuffer(scene["jpeg"], np.uint8), cv2.IMREAD_COLOR)
        true = scene["indices"][:, :4].reshape(-1, 2, 2)
        lengths = np.linalg.norm(true[:, 1] - true[:, 0], axis=1)
        aims, outlines = networks.find(picture, 1)
        for points, _found in aims[:24]:
            length, gaps = (
                np.hypot(*(points[1] - points[0])),
                np.linalg.norm(true.mean(1) - points.mean(0), axis=1),
            )
            if length > 5.5 and (gaps > np.maximum(lengths * 0.9, 7)).all():
                jpeg, points = _around(picture, points, length * 2.3)
                corners.append({"jpeg": jpeg, "points": points, "code": None, "legible": 0})
        cards = scene["cards"][:, :8].reshape(-1, 4, 2)
        for outline in outlines:
            box = outline.corners.astype(np.float32)
            if (
                sum(cv2.intersectConvexConvex(box, card)[0] for card in cards)
                < cv2.contourArea(box) * 0.2
            ):
                jpeg, box = _around(picture, box, outline.height * 0.8)
                wholes.append({"jpeg": jpeg, "corners": box, "code": CLUTTER, "colour_odds": None})
    for file, samples in zip(files, (corners[-45_000:], wholes[-9000:]), strict=True):
        save(file, samples)
    print(f"the finder's mistakes: {time.process_time() - began:.1f} s", flush=True)
