"""Films a round: hands toss cards on a pile under a flickering lamp, then sweep them away."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from models.scenes import lens
from models.scenes.faces import BACK, Face
from models.scenes.stage import HAND, Stage, pose, slant
from models.scenes.tables import Rng, lettered, noise, sometimes, table

Frames = Iterator[tuple[float, np.ndarray]]
Spot = np.ndarray  # x, y and degrees


def _hand(rng: Rng) -> Face:
    """A hand and arm as a cut-out, fingers up."""
    stage = Stage(np.full((520, 220, 3), 110, np.uint8))
    stage.reach_in(rng, np.array([110, 12]), 90, 22)
    solid = (stage.owner == HAND).astype(np.uint8) * 255
    hull = cv2.convexHull(cv2.findNonZero(cv2.dilate(solid, np.ones((7, 7), np.uint8))))
    return Face("hand", np.dstack([stage.image, solid]), hull=hull.reshape(-1, 2))


class Film:
    """Each method plays one scene and yields its frames. `landed` lists the cards and their times."""

    def __init__(
        self, rng: Rng, deck: dict[str, Face], size: tuple[int, int], rate: float = 15
    ) -> None:
        self.rng, self.deck, self.size, self.rate = rng, deck, size, rate
        self.t, self.landed = 0.0, list[tuple[float, str]]()
        self.height = size[1] * rng.uniform(0.3, 0.52)
        self.middle = np.array(size) / 2
        self.scatter = min(
            self.height * rng.uniform(0.03, 0.2), (size[1] / 2 - self.height * 0.63) / 2
        )
        self.spin = float(rng.choice([8, 30, 180]))
        self._camera = slant(rng, (size[0] / 2, size[1] / 2), size[0], 25)
        self._table = self._ground = table(rng, size)
        self._jolted = np.zeros(2)
        self._pile: list[tuple[str, Spot]] = []
        self._hands = [_hand(rng) for _ in range(3)]
        self._leaving: list[tuple[Face, Spot, float, float]] = []
        self._flicker = sometimes(rng, 0.6, rng.uniform(0.03, 0.16)), rng.uniform(12, 60)
        grain = rng.standard_normal((size[1] + 32, size[0], 3), np.float32) * rng.uniform(1, 4)
        self._grain = cv2.convertScaleAbs(grain, beta=16)
        self._blur = rng.uniform(0.4, 0.9) * size[1] / 600
        self.change_light()

    def change_light(self) -> None:
        self._lit: tuple[np.ndarray, np.ndarray] | None = None  # the table at rest, and it lit
        field = np.exp(noise(self.rng, self.size, (1, 1)) * 0.08) * self.rng.uniform(0.45, 1.05)
        gains = lens.light_colour(self.rng)
        self._light = cv2.merge(
            [cv2.convertScaleAbs(field, alpha=128 * float(gain)) for gain in gains]
        )

    def letter_the_cloth(self) -> None:
        self._table = lettered(self.rng, self._table)
        self._restack()

    def _put(
        self, stage: Stage, face: Face, spot: Spot, lift: float = 0, squeeze: float = 1
    ) -> None:
        matrix = pose(face, spot[:2], self.height * (1 + lift * 0.25), spot[2], widen=squeeze)
        stage.lay(face, self._camera @ matrix, 0.35, max(1, self.height * (0.008 + lift * 0.05)))

    def _reach(self, stage: Stage, hand: Face, at: np.ndarray, heading: float) -> None:
        matrix = pose(hand, at[:2], self.height * 4.2, heading - 90, about=np.array([110, 30]))
        stage.lay(hand, self._camera @ matrix, 0.3, self.height * 0.03)

    def _restack(self) -> None:
        stage = Stage(self._table)
        for code, spot in self._pile:
            self._put(stage, self.deck[code], spot)
        self._ground = stage.image

    def _away(self, heading: float) -> np.ndarray:
        reach = self.size[0] * 0.5 + self.height * 0.6
        return np.array([np.cos(np.radians(heading)), np.sin(np.radians(heading)), 0]) * reach

    def _shoot(
        self, stage: Stage, smear: float = 0, heading: float = 0
    ) -> tuple[float, np.ndarray]:
        self._leaving = [hand for hand in self._leaving if self.t - hand[3] < 0.35]
        for hand, spot, way, since in self._leaving:
            self._reach(stage, hand, spot + self._away(way) * ((self.t - since) / 0.35) ** 1.6, way)
        picture = stage.image
        if smear > 2 and stage.cards:  # only the moving card is smeared
            corners = stage.cards[0].corners
            left, top = np.maximum(corners.min(0) - smear, 0).astype(int)
            right, bottom = np.maximum(corners.max(0) + smear, 0).astype(int)
            if (part := picture[top:bottom, left:right]).size:
                shift = self._away(heading)[:2] / np.hypot(*self._away(heading)[:2]) * smear / 8
                for step in (1, 2, 4):
                    moved = cv2.warpAffine(
                        part,
                        np.column_stack([np.eye(2), shift * step]),
                        part.shape[1::-1],
                        borderMode=cv2.BORDER_REPLICATE,
                    )
                    part[:] = cv2.addWeighted(part, 0.5, moved, 0.5, 0)
        depth, period = self._flicker
        at_rest = not stage.cards
        if at_rest and self._lit and self._lit[0] is self._ground:
            picture = self._lit[1]
        else:
            picture = cv2.multiply(
                cv2.GaussianBlur(picture, (3, 3), self._blur), self._light, scale=1 / 128
            )
            self._lit = (self._ground, picture) if at_rest else None
        if self._jolted.any():
            matrix = np.column_stack([np.eye(2), self._jolted])
            picture = cv2.warpAffine(picture, matrix, self.size, borderMode=cv2.BORDER_REFLECT)
        if depth:
            bands = 128 + 128 * depth * np.sin(np.arange(self.size[1]) / period + self.t * 47)
            rows = np.broadcast_to(
                bands.astype(np.uint8)[:, None], (self.size[1], self.size[0] * 3)
            )
            picture = cv2.multiply(picture, rows.reshape(picture.shape), scale=1 / 128)
        start = self.rng.integers(32)
        self.t += 1 / self.rate
        return self.t, cv2.addWeighted(
            picture, 1, self._grain[start : start + self.size[1]], 1, -16
        )

    def _steps(self, seconds: float) -> np.ndarray:
        count = max(1, round(seconds * self.rate))
        return np.arange(1, count + 1) / count

    def rest(self, seconds: float) -> Frames:
        for _ in self._steps(seconds):
            yield self._shoot(Stage(self._ground))

    def toss(self, *codes: str, seconds: float = 0.4, hold: float = 0) -> Frames:
        """A hand brings a card in, turning it over, and lets go. Several cards land together.

        Its fingers stay on the card for `hold` seconds, while its arm sways.
        """
        rng, heading, hand = self.rng, self.rng.uniform(0, 360), self._hands[self.rng.integers(3)]
        where = self.middle + rng.normal(0, self.scatter, 2).clip(
            -2 * self.scatter, 2 * self.scatter
        )
        end, twist = np.array([*where, rng.normal(0, self.spin)]), rng.normal(0, 25)
        spots = [end + np.array([self.height * 0.3, 0, 14]) * n for n in range(len(codes))]
        grip = self._away(heading) / np.hypot(*self._away(heading)[:2]) * self.height * 0.3
        for share in self._steps(seconds)[:-1]:
            stage, left = Stage(self._ground), (1 - share) ** 1.7
            offset = (self._away(heading) + np.array([0, 0, twist])) * left
            turned = float(np.cos(np.pi * min(1, max(0, 1 - share * 1.8))))
            for code, spot in zip(codes, spots, strict=True):
                face = self.deck[code if turned > 0 else BACK]
                self._put(stage, face, spot + offset, left, max(0.1, abs(turned)))
            self._reach(stage, hand, end + offset + grip, heading)
            yield self._shoot(stage, (1 - share) ** 0.7 * self.size[0] * 0.012 / seconds, heading)
        stage = Stage(self._ground)
        for code, spot in zip(codes, spots, strict=True):
            self._put(stage, self.deck[code], spot)
            self._pile.append((code, spot))
            if code != BACK:
                self.landed.append((self.t + 1 / self.rate, code))
        self._ground = stage.image
        for _ in range(round(hold * self.rate)):
            stage, heading = Stage(self._ground), heading + rng.normal(0, 1)
            self._reach(stage, hand, end + grip, heading)
            yield self._shoot(stage)
        self._leaving.append((hand, end + grip, heading, self.t))

    def wave(self, linger: float = 0) -> Frames:
        """A hand passes over the pile, and may stop there."""
        heading, over = self.rng.uniform(0, 360), np.array([*self.middle, 0])
        path = [*(1 - self._steps(0.4)), *[0] * round(linger * self.rate), *self._steps(0.4)]
        for left in path:
            stage = Stage(self._ground)
            self._reach(
                stage, self._hands[0], over + self._away(heading) * (left * 1.2 - 0.17), heading
            )
            yield self._shoot(stage)

    def _push(self, step: Spot, count: int, seconds: float, heading: float) -> Frames:
        steps = self._steps(seconds)
        for _ in steps:
            self._pile[-count:] = [
                (code, spot + step / len(steps)) for code, spot in self._pile[-count:]
            ]
            self._restack()
            stage, finger = Stage(self._ground), self._pile[-1][1] + self._away(heading) * 0.08
            self._reach(stage, self._hands[1], finger, heading)
            yield self._shoot(stage)
        self._leaving.append((self._hands[1], finger, heading, self.t))

    def nudge(self) -> Frames:
        """A finger shifts the top card, or the whole pile."""
        back = (self.middle - self._pile[-1][1][:2]) * 0.3
        step = np.array(
            [*(back + self.rng.normal(0, self.height * 0.06, 2)), self.rng.normal(0, 6)]
        )
        yield from self._push(
            step, int(self.rng.choice([1, len(self._pile)])), 0.25, self.rng.uniform(0, 360)
        )

    def jolt(self) -> Frames:
        """Someone knocks the camera, which shakes and comes to rest a little off."""
        end = self.rng.normal(0, self.height * 0.07, 2).round()
        for share in self._steps(0.3):
            self._jolted = end + self.rng.normal(0, self.height * 0.08, 2) * (1 - share)
            yield self._shoot(Stage(self._ground))

    def take(self, count: int = 1) -> Frames:
        """A hand pulls the top cards off the table."""
        heading = self.rng.uniform(0, 360)
        yield from self._push(self._away(heading) * 1.3, count, 0.6, heading)
        del self._pile[-count:]
        self._restack()

    def sweep_and_shuffle(self, seconds: float = 2) -> Frames:
        """The pile is swept up, and shuffled in view with faces showing."""
        if self._pile:
            yield from self.take(len(self._pile))
        codes = list(self.deck)
        for number, _ in enumerate(self._steps(seconds)):
            if number % 4 == 0:
                shown = [codes[n] for n in self.rng.integers(len(codes), size=3)]
                spots = self.rng.normal([*self.middle, 0], [self.height * 0.3] * 2 + [40], (3, 3))
            stage = Stage(self._ground)
            for code, spot in zip(shown, spots, strict=True):
                self._put(stage, self.deck[code], spot, 0.3)
            self._reach(stage, self._hands[2], spots[0] + self._away(70) * 0.1, 70)
            yield self._shoot(stage)

    def _accident(self) -> Frames:
        """The camera is knocked, the top card is taken off, or a card lands face down."""
        kind = self.rng.integers(3)
        yield from self.jolt() if kind == 0 else self.take() if kind == 1 else self.toss(BACK)
        yield from self.rest(0.8)

    def party(self, codes: Sequence[str], *, accidents: bool = False) -> Frames:
        """Flips as guests make them: in bursts too, with waves, nudges and the light changing."""
        rng, burst = self.rng, 0
        yield from self.rest(0.6)
        for code in codes:
            if not burst and rng.random() < 0.12:
                burst = int(rng.integers(2, 8))
            yield from self.toss(
                code, seconds=rng.uniform(0.22, 0.35) if burst else rng.uniform(0.3, 0.6)
            )
            burst = max(0, burst - 1)
            yield from self.rest(rng.uniform(0.25, 0.45) if burst else rng.uniform(0.6, 1.1))
            mishap = 1 if burst else rng.random()
            if mishap < 0.06:
                yield from self.wave(float(rng.choice([0, 0.9])))
            elif mishap < 0.12:
                yield from self.nudge()
            elif mishap < 0.17:
                self.change_light()
            if mishap < 0.17:
                yield from self.rest(0.5)
            elif accidents and mishap < 0.27:
                yield from self._accident()
        yield from self.rest(1)


DEMO_CARDS = "7H KS 4D AH 2H 9C 5S JD 8C QH 2C 3C 10D AS 6H 9D CJ".split()


def demo_round(deck: dict[str, Face]) -> Frames:
    """A short round at an easy pace, with an attack, a counter and a block in it."""
    film = Film(np.random.default_rng(11), deck, (960, 540))
    yield from film.rest(3.5)
    for code in DEMO_CARDS:
        yield from film.toss(code, seconds=0.55)
        yield from film.rest(1.9)
