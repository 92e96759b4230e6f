"""Renders the crowded mats that the mapper learns from, and what it should say of them."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from models.onepiece import faces, pieces, scenes
from models.onepiece.faces import Rng, any_colour
from models.onepiece.pieces import Canvas, Piece, Shadow, Sleeve
from models.onepiece.recipe.mat_lessons import Props
from models.scenes.tables import patch_of, sometimes, table
from pi_table.games.onepiece.vision.layout import CARD_MM, PLAN_SCALE, mapped, rectangle
from pi_table.games.onepiece.vision.mat.bare import levels, unlikeness
from pi_table.games.onepiece.vision.mat.heaps import MOST_TUCKED, stacked

SIDE, _DRAWN = 256, 384  # pixels of a lesson, and of its scene before it is shrunk
_REACH = SIDE / PLAN_SCALE
_LEAST_STRIP = 170  # drawn pixels
# What a pixel shows. HOST + n is the middle of a face-up card with n cards under it.
NOTHING, TALL, WIDE, TUCKED, UNCLEAR, HOST = range(6)


class _Card(NamedTuple):
    piece: Piece
    at: np.ndarray
    turn: float
    kind: int  # one that is NOTHING lies in a pile, or was taken away since the mat was learnt
    under: tuple["_Card", ...] = ()


def _shifted(card: _Card, way: np.ndarray) -> _Card:
    return card._replace(at=card.at + way, under=tuple(_shifted(one, way) for one in card.under))


class _Player:
    """Lays cards out in a way of their own."""

    def __init__(self, rng: Rng, props: Props) -> None:
        self._rng, self._props, self._sleeve = rng, props, Sleeve.any(rng)
        self._dons, self._back = props.don(5), props.back(self._sleeve)
        self._untidy = rng.choice([0.4, 0.8, 1.2, 1.8])
        heading = np.radians(90 * rng.integers(4) + sometimes(rng, 0.35, rng.uniform(-45, 45)))
        self._tuck = np.array([np.cos(heading), np.sin(heading)])
        self._tuck_step, self._turns_don = 7.5 * 2.6 ** rng.random() ** 1.5, rng.random() < 0.5
        self.gone: list[_Card] = []

    def _put(self, piece: Piece, at: np.ndarray, turn: float, kind: int, care: float = 1) -> _Card:
        off = self._rng.normal(0, self._untidy / care, 3)
        return _Card(piece, at + off[:2], turn + off[2] * 1.2, kind)

    def _don(self) -> Piece:
        return self._dons[self._rng.integers(len(self._dons))]

    def host(self, at: np.ndarray) -> list[_Card]:
        rng, rest = self._rng, self._rng.choice([0, 0, 0, 90, -90])
        card = self._put(self._props.face(self._sleeve), at, rest, HOST, 0.3)
        count = rng.choice([0] * 8 + [1] * 6 + [2] * 4 + [3, 3, 4, 4, 5, 6, 7, rng.integers(8, 11)])
        way = self._tuck if rng.random() < 0.7 else self._tuck[::-1] * (-1, 1)
        step = min(self._tuck_step, rng.uniform(58, 75) / max(count, 1))
        turn = card.turn - (0 if self._turns_don else rest)
        out = np.ptp(CARD_MM) / 2 if turn != card.turn and abs(way[0]) > 0.9 else 0
        places = [card.at + way * (n * step + out) for n in range(count, 0, -1)]
        return [card._replace(under=tuple(self._put(self._don(), p, turn, TUCKED) for p in places))]

    def pile(self, at: np.ndarray) -> list[_Card]:
        """A trash, or a deck."""
        if self._rng.random() < 0.5:
            cards = [self._props.face(self._sleeve) for _ in range(3)]
            return [
                self._put(one, at, 0, kind, 0.4)
                for one, kind in zip(cards, (NOTHING, NOTHING, HOST), strict=True)
            ]
        return [self._put(self._back, at, 0, kind) for kind in (NOTHING, TALL)]

    def fan(self, at: np.ndarray, is_life: bool) -> list[_Card]:
        """From `at` to the right, with either end on top."""
        rng = self._rng
        turn = rng.choice([0, 0, 180] if is_life else [0, 0, 180, 90, -90])
        count = rng.integers(1, 7) if is_life else rng.choice([1, 1, 2, 2, 3, 3, *range(4, 11)])
        step = rng.uniform(10, 26) * rng.choice([1] * 10 + [2, 3.2])
        steps = step * np.exp(rng.normal(0, sometimes(rng, 0.4, 0.22), count + 3))
        way = np.array([1, sometimes(rng, 0.25, rng.normal(0, 0.15))])
        kind, slant = WIDE if turn % 180 else TALL, sometimes(rng, 0.3, rng.normal(0, 5))
        cards = [
            self._put(self._back if is_life else self._don(), at + way * far, turn + slant, kind)
            for far in np.cumsum(steps) - steps[0]
        ]
        if rng.random() < (0.7 if is_life else 0.15):
            self.gone += cards[: count + rng.choice([0, 0, 1, 1, 2, 3])]
        return cards[:count][:: rng.choice([1, -1])]

    def row(self, y: float) -> Iterator[_Card]:
        """Heaps side by side, at times a little over each other."""
        rng, x, hosts = self._rng, self._rng.uniform(15, 90), self._rng.choice([0, 0.3, 0.9, 0.9])
        while x < _REACH - 20:
            at, kind = np.array([x, y]), rng.random()
            if rng.random() < hosts:
                heap = self.host(at)
            elif kind < 0.15:
                heap = self.pile(at)
            else:
                heap = self.fan(at, is_life=kind < 0.45)
            across = [one.at[0] for card in heap for one in (card, *card.under)]
            room = np.array([max(0, x - min(across)) * rng.choice([1, 1, 1, 0.6]), 0])
            yield from (_shifted(card, room) for card in heap)
            x = max(across) + room[0] + rng.uniform(76, 106) + sometimes(rng, 0.2, 60)


def _ground(rng: Rng, props: Props, to_picture: np.ndarray, cards: list[_Card]) -> np.ndarray:
    """A mat with its rim, and boxes that are printed round the cards and elsewhere."""
    mat, beyond = (patch_of(rng, props.pick(props.mats), (_DRAWN, _DRAWN)) for _ in range(2))
    if rng.random() < 0.5:
        rim, wide = rng.integers(_DRAWN), rng.choice([3, 12, _DRAWN])
        part = np.s_[rim : rim + wide] if rng.random() < 0.5 else np.s_[:, rim : rim + wide]
        mat[part] = beyond[part]
    canvas = Canvas(mat, to_picture, Shadow.any(rng))
    ink = any_colour(rng) if rng.random() < 0.5 else faces.WHITE
    fill, pen = sometimes(rng, 0.7, rng.uniform(0, 0.5)), rng.uniform(0.5, 2)
    for n in rng.integers(len(cards), size=rng.choice([0, 3, 6])):
        size = (CARD_MM + rng.uniform(3, 14)) * (rng.choice([1, 1, 6]), 1)
        at = rng.normal(cards[n].at, rng.choice([4, 4, 60]))
        canvas.zone(rng, rectangle(at, size, 0), ink, fill, pen)
    return mat


def _fill(picture: np.ndarray, corners: np.ndarray, value: int) -> None:
    cv2.fillConvexPoly(picture, (corners * 16).astype(np.int32), (value,), cv2.LINE_8, 4)


def _shrunk(picture: np.ndarray, side: int = SIDE) -> np.ndarray:
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)


def _photographs(rng: Rng, scene: np.ndarray, mat: np.ndarray) -> list[np.ndarray]:
    """In nearly the same light. The bare mat may have been learnt a little out of place."""
    veil = pieces.glare(rng, (_DRAWN, _DRAWN), int(rng.integers(3)), 90) * rng.uniform(0.4, 1)
    white, seed = np.full_like(scene, 255), rng.integers(2**32)
    shift = np.c_[np.eye(2), rng.normal(0, rng.choice([0.3, 0.3, 0.8, 1.5]), 2)]
    mat = cv2.warpAffine(mat, shift, (_DRAWN, _DRAWN), borderMode=cv2.BORDER_REFLECT)
    earlier = np.roll(veil, rng.choice([0, 0, 0, 0, 8, 60]), rng.integers(2))
    lit = [cv2.blendLinear(white, one, v, 1 - v) for one, v in ((scene, veil), (mat, earlier))]
    return [_shrunk(scenes.photograph(np.random.default_rng(seed), one, 0.7)) for one in lit]


def _labels(cards: list[_Card], outlines: list[np.ndarray], to_picture: np.ndarray) -> np.ndarray:
    """Planes of: which card shows, its kind, whether any does, and whether one ends."""

    def is_cropped(card: _Card) -> bool:
        corners = mapped(rectangle(card.at, CARD_MM, card.turn), to_picture)
        return bool(corners.min() < -14 or corners.max() > _DRAWN + 14)

    owners = np.zeros((_DRAWN, _DRAWN), np.uint8)
    for n, corners in enumerate(outlines, 1):
        _fill(owners, corners, n)
    areas = np.bincount(owners.ravel(), minlength=len(cards) + 1)[1:]
    kinds = [
        NOTHING
        if card.kind == HOST
        else UNCLEAR
        if area < _LEAST_STRIP or is_cropped(card)
        else card.kind
        for card, area in zip(cards, areas, strict=True)
    ]
    shown = np.array([NOTHING, *kinds], np.uint8)[owners]
    for card in cards:
        if card.kind == HOST and not any(map(is_cropped, (card, *card.under))):
            middle = mapped(rectangle(card.at, np.full(2, 30), 0), to_picture)
            _fill(shown, middle, HOST + min(len(card.under), MOST_TUCKED))
    rims = cv2.morphologyEx(owners, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    soft = [_shrunk(np.uint8(255) * (one > 0), SIDE // 2) for one in (owners, rims)]
    return np.dstack([owners[1::3, 1::3], shown[1::3, 1::3], *soft])


def _lesson(rng: Rng, props: Props, is_crowded: bool) -> tuple[np.ndarray, np.ndarray]:
    player, pitch = _Player(rng, props), rng.uniform(96, 125)
    rows = rng.uniform(40, _REACH - 40 - 2 * pitch) + np.arange(3) * pitch
    rows = rng.permutation(rows)[: rng.choice([2, 3, 3]) if is_crowded else 1]
    tops = [card for y in rows for card in player.row(y)]
    if rng.random() < 0.75:  # given DON!! slide under anything
        cards = [don for card in tops for don in card.under] + tops
    else:
        cards = [one for card in tops for one in (*card.under, card)]
    turn = cv2.getRotationMatrix2D((_REACH / 2,) * 2, rng.normal(0, 1.5), rng.uniform(0.95, 1.05))
    to_picture = np.vstack([turn * _DRAWN / _REACH, (0, 0, 1)])
    is_on_a_mat = is_crowded or rng.random() < 0.4
    mat = _ground(rng, props, to_picture, cards) if is_on_a_mat else table(rng, (_DRAWN, _DRAWN))
    canvas = Canvas(mat.copy(), to_picture, Shadow.any(rng))
    for card in cards:
        canvas.lay(card.piece, card.at, card.turn)

    def outline(card: _Card, size: np.ndarray, doubt: float = 0) -> np.ndarray:
        off = rng.normal(0, doubt, 3)
        return mapped(rectangle(card.at + off[:2], size, card.turn + off[2]), to_picture)

    known, face_up = np.ones((SIDE, SIDE), np.uint8), np.zeros((SIDE, SIDE), np.uint8)
    strays = [card._replace(at=rng.uniform(0, _REACH, 2)) for card in tops[: rng.integers(4)]]
    for card in player.gone + strays[1:] + [card for card in tops if rng.random() < 0.12]:
        _fill(known, outline(card, CARD_MM + 14) * SIDE / _DRAWN, 0)
    if strays and rng.random() < 0.3:  # a card that was taken for a part of the mat
        Canvas(mat, to_picture, Shadow.any(rng)).lay(*strays[0][:3])
    for card in tops:
        if card.kind == HOST:
            _fill(face_up, outline(card, CARD_MM, 0.8) * SIDE / _DRAWN, 1)
    if not is_crowded and rng.random() < 0.5:
        known[:] = 0
    shot, bare = _photographs(rng, canvas.picture, mat)
    grain = rng.standard_normal(bare.shape, np.float32) * np.float32(rng.uniform(0, 0.04))
    unlike = unlikeness(levels(shot), levels(bare) + grain, known)
    outlines = [outline(card, card.piece.size) for card in cards]
    return stacked(shot, unlike, face_up), _labels(cards, outlines, to_picture)


def _lessons(rng: Rng, count: int, is_crowded: bool) -> tuple[np.ndarray, np.ndarray]:
    props = Props(rng, count // 30 + 2)
    pictures, labels = zip(*(_lesson(rng, props, is_crowded) for _ in range(count)), strict=True)
    return np.stack(pictures), np.stack(labels)


def heap_lessons(rng: Rng, count: int) -> tuple[np.ndarray, np.ndarray]:
    """A tenth are nearly bare, as a table is when a game begins."""
    crowded = _lessons(rng, count - count // 10, True)
    sparse = _lessons(rng.spawn(1)[0], count // 10, False)
    return np.concatenate([crowded[0], sparse[0]]), np.concatenate([crowded[1], sparse[1]])


def varied(rng: Rng, pictures: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each is turned or mirrored and recoloured, and for some the bare mat is not known."""
    for n, (picture, label) in enumerate(zip(pictures, labels, strict=True)):
        flips = np.s_[:: rng.choice([-1, 1]), :: rng.choice([-1, 1])]
        picture, label = picture[flips][..., [*rng.permutation(3), 3, 4]], label[flips].copy()
        if rng.random() < 0.5:
            picture, label = picture.swapaxes(0, 1), label.swapaxes(0, 1)
            kinds = label[..., 1]
            kinds[:] = np.where((kinds == TALL) | (kinds == WIDE), TALL + WIDE - kinds, kinds)
        if rng.random() < 0.2:
            picture[..., 3] = 0
        pictures[n], labels[n] = picture, label
    return pictures, labels
