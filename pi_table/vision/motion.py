"""Tells cheaply whether anything on the table moved, whatever the light does."""

import cv2
import numpy as np

from pi_table.vision import crops
from pi_table.vision.seen import Reading
from pi_table.vision.sighting import Cue

_THUMB_AREA = 160 * 90


def thumbnail(frame: np.ndarray) -> np.ndarray:
    """Small and logarithmic, so that a change of light only adds to it."""
    height, width = frame.shape[:2]
    scale = (_THUMB_AREA / (height * width)) ** 0.5
    size = max(4, round(width * scale)), max(4, round(height * scale))
    sampled = cv2.resize(frame, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_LINEAR)
    grey = cv2.resize(cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    return cv2.log(grey.astype(np.float32) + 24)


def moved(before: np.ndarray, after: np.ndarray) -> bool:
    if before.shape != after.shape:
        return True
    change = after - before
    change -= change.mean(axis=1, keepdims=True)  # a lamp's flicker shows as bands along the rows
    change -= cv2.blur(change, (9, 1))
    return int(np.count_nonzero(np.abs(change) > 0.13)) >= 4


def hindrance(frame: np.ndarray, reading: Reading) -> Cue | None:
    """What a host could do to make the picture easier to read."""
    if np.percentile(frame[::16, ::16], 99.5) < (55 if reading.seen else 22):
        return Cue.DARK
    indices = [index for seen in reading.seen for index in seen.indices]
    lengths = [index.length for index in indices] or [seen.height / 10 for seen in reading.seen]
    if lengths and max(lengths) < 8:
        return Cue.FAR
    if indices:
        pieces = [crops.cut_index(frame, index.points) for index in indices[:4]]
    else:
        pieces = [seen.outline.cut(frame) for seen in reading.seen[:2] if seen.outline]
    detail = (
        [cv2.Laplacian(piece.mean(0), cv2.CV_32F).std() for piece in crops.normalised(pieces)]
        if pieces
        else [1]
    )
    return Cue.BLURRED if max(detail) < 0.2 else None
