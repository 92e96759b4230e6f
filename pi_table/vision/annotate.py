"""Draws what the reader saw onto a picture."""

import cv2
import numpy as np

from pi_table.vision.reading import Reading, Support

_SURE, _UNSURE, _BACK = (110, 225, 60), (30, 190, 255), (200, 200, 200)


def annotated(picture: np.ndarray, reading: Reading, scale: float = 1) -> np.ndarray:
    """`scale` is the size of `picture` against that of the one that was read."""
    drawn, pen = picture.copy(), max(1, round(max(picture.shape) / 450))

    def trace(points: np.ndarray, colour: tuple[int, int, int]) -> None:
        cv2.polylines(drawn, [(points * scale).astype(np.int32)], True, colour, pen, cv2.LINE_AA)

    for back in reading.backs:
        trace(back.corners, _BACK)
    for seen in reading.seen:
        card = None if seen.is_joker and seen.support is Support.NONE else seen.card
        colour = _SURE if card else _UNSURE
        if seen.outline:
            trace(seen.outline.corners, colour)
        for index in seen.indices:
            across = np.array([index.down[1], -index.down[0]]) * 0.65
            steps = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
            trace(index.centre + steps @ np.array([across, index.down * 1.15]), colour)
        label, at = card or f"{seen.best or ''}?", (seen.centre * scale).astype(int).tolist()
        for ink, weight in (((0, 0, 0), pen * 3 + 1), (colour, pen + 1)):
            cv2.putText(
                drawn,
                label,
                at,
                cv2.FONT_HERSHEY_SIMPLEX,
                0.3 + pen * 0.3,
                ink,
                weight,
                cv2.LINE_AA,
            )
    return drawn
