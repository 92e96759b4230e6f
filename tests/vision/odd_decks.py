"""Decks that the networks were never taught, made from the tests' own."""

from functools import cache

import cv2
import numpy as np

from models.scenes.faces import Face
from tests.scenery import deck


def without_indices(code):
    """The card with its corners rubbed out."""
    image = deck()[code].image.copy()
    for points in deck()[code].indices.astype(int):
        cv2.line(image, *points.tolist(), (255, 255, 255, 255), 110)
    return Face(code, image)


def blank(code):
    """Nor can its pips be counted, since a ring is drawn through them."""
    face = without_indices(code)
    width, height = face.size
    cv2.circle(face.image, (width // 2, height // 2), width // 5, (0, 0, 0, 255), 9)
    return face


def lettered(code, letter):
    image = deck()[code].image.copy()
    x, y = deck()[code].indices[0, 0].astype(int)
    ink = (0, 0, 230, 255) if code[-1] in "HD" else (0, 0, 0, 255)
    for _ in range(2):
        image[y - 42 : y + 46, 12 : x + 34, :3] = 255
        font = cv2.FONT_HERSHEY_SIMPLEX if letter.isascii() else cv2.FONT_HERSHEY_COMPLEX
        cv2.putText(image, letter, (x - 30, y + 32), font, 2.9, ink, 8, cv2.LINE_AA)
        image = cv2.flip(image, -1)
    return Face(code, image)


def _paper():
    image = deck()["AS"].image.copy()
    image[8:-8, 8:-8, :3] = 255
    return image


@cache
def suit_beside_rank(code):
    """Nothing but a huge rank and suit, side by side at each end."""
    image, source = _paper(), deck()[code]
    height, width = image.shape[:2]
    (x, rank), (_x, suit) = source.indices[0].astype(int)
    for _ in range(2):
        for column, y in enumerate((rank, suit)):
            mark = source.image[y - 42 : y + 42, max(6, x - 36) : x + 34, :3]
            left = int(width * (0.05 + column * 0.48))
            mark = cv2.resize(mark, (int(width * 0.42), int(height * 0.36)))
            image[24 : 24 + len(mark), left : left + mark.shape[1], :3] = mark
        image = cv2.flip(image, -1)
    return Face(code, image)


def gold_on_black(code):
    image = deck()[code].image.copy()
    ink = 1 - image[..., :3].min(2, keepdims=True) / 255
    image[..., :3] = 20 + ink * np.array([70, 160, 200])
    return Face(code, image)


def worded_joker(code, word_ink, initial_ink=None):
    """The deck's own picture, with JOKER down two corners."""
    image = _paper()
    height, width = image.shape[:2]
    picture = cv2.resize(deck()[code].image[20:-20, 20:-20, :3], (width * 3 // 5, height * 3 // 5))
    image[height // 5 :, width // 5 :][: len(picture), : picture.shape[1], :3] = picture
    for _ in range(2):
        for row, letter in enumerate("JOKER"):
            ink = (*(initial_ink if initial_ink and row == 0 else word_ink), 255)
            cv2.putText(image, letter, (24, 76 + row * 56), cv2.FONT_HERSHEY_SIMPLEX, 1.9, ink, 7)
        image = cv2.flip(image, -1)
    return Face(code, image)
