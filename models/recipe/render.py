"""Pre-renders the three kinds of training picture, as JPEGs with their labels."""

import pickle
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import skimage.data

from models.recipe.jokers import JokerPrinter
from models.recipe.printer import CLUTTER
from models.recipe.sources import training_faces
from models.scenes import lens
from models.scenes.faces import BACK, JOKERS, Face, ink_mask
from models.scenes.stage import Laid, Stage, pose, project, slant
from models.scenes.tables import Rng, patch_of, table

SCENE = 288
WALLPAPERS = Path("/usr/share/backgrounds/mate")
STAMPS = Path("/usr/share/tuxpaint/stamps")
Sample = dict[str, Any]


def _photos() -> list[np.ndarray]:
    files = sorted(WALLPAPERS.rglob("*.jpg"))
    photos = [cv2.imread(str(file), cv2.IMREAD_REDUCED_COLOR_4) for file in files]
    textures = (skimage.data.brick(), skimage.data.grass(), skimage.data.gravel())
    scenes = (skimage.data.coffee(), skimage.data.chelsea(), skimage.data.astronaut())
    photos += [cv2.cvtColor(scene, cv2.COLOR_RGB2BGR) for scene in scenes]
    return photos + [cv2.cvtColor(texture, cv2.COLOR_GRAY2BGR) for texture in textures]


def _things() -> list[np.ndarray]:
    files = [file for file in sorted(STAMPS.rglob("*.png")) if "symbols" not in file.parts]
    images = (cv2.imread(str(file), cv2.IMREAD_UNCHANGED) for file in files)
    return [
        cv2.resize(
            image, (round(240 * image.shape[1] / len(image)), 240), interpolation=cv2.INTER_AREA
        )
        for image in images
        if image.shape[2:] == (4,)
        and image.dtype == np.uint8
        and 0.4 < image.shape[1] / len(image) < 2
    ]


@cache
def _materials(art: Path) -> tuple[list[Face], list[np.ndarray], list[np.ndarray]]:
    return training_faces(art), _photos(), _things()


class Studio:
    """Hands out cards and tables. Invented cards are dear, so each is used a few times."""

    def __init__(self, rng: Rng, art: Path, reuse: int) -> None:
        self.rng, self.reuse = rng, reuse
        faces, photos, things = _materials(art)
        printer = JokerPrinter(rng, faces, photos, things)
        self.tables = [table(rng, (512, 512)) for _ in range(220)] + photos
        self.art = {
            "face": [face for face in faces if len(face.indices)],
            "joker": [face for face in faces if face.code in JOKERS],
            BACK: [face for face in faces if face.code == BACK],
        }
        self.makers: dict[str, Callable[[], Face]] = {
            "face": printer.face,
            "joker": printer.joker,
            BACK: printer.back,
            CLUTTER: printer.clutter,
        }
        self.pools = {kind: [make() for _ in range(60)] for kind, make in self.makers.items()}

    def pick(self, face: float = 1, joker: float = 0, back: float = 0, clutter: float = 0) -> Face:
        rng, weights = self.rng, np.cumsum([face, joker, back, clutter])
        kind = list(self.makers)[int(np.searchsorted(weights, rng.random() * weights[-1]))]
        if kind in self.art and rng.random() < 0.27:
            return self.art[kind][rng.integers(len(self.art[kind]))]
        pool, slot = self.pools[kind], rng.integers(60)
        if rng.random() < 1 / self.reuse:
            pool[slot] = self.makers[kind]()
        return pool[slot]

    def spare(self) -> Face:
        """A face that will mostly be hidden, and so need not be a new one."""
        faces = self.art["face"] if self.rng.random() < 0.5 else self.pools["face"]
        return faces[self.rng.integers(len(faces))]

    def stage(self, side: int) -> Stage:
        ground = self.tables[self.rng.integers(len(self.tables))]
        return Stage(patch_of(self.rng, ground, (side, side)))

    def lay(self, stage: Stage, face: Face, matrix: np.ndarray, height: float) -> Laid:
        rng = self.rng
        lift = max(1, height * rng.uniform(0.002, 0.018))
        return stage.lay(face, matrix, rng.uniform(0.1, 0.6), lift, rng.uniform(0.93, 1.02))


def _covered(laid: Laid, above: list[Laid]) -> float:
    """About how much of a card lies under later ones, in or out of the picture."""
    corners = laid.corners
    shares = [cv2.intersectConvexConvex(corners, other.corners)[0] for other in above]
    return float(sum(shares) / cv2.contourArea(corners))


def scene(studio: Studio) -> Sample:
    """A piece of a table, as the finder sees it."""
    rng, stage = studio.rng, studio.stage(SCENE)
    height = float(np.exp(rng.uniform(np.log(42), np.log(620))))
    deep = rng.random() < 0.4  # a pile as in play
    if deep:
        height = rng.uniform(80, 230)
    camera = slant(rng, (SCENE / 2, SCENE / 2), max(height, SCENE) * 1.3, 52)
    things = rng.integers(1, 4)
    for _ in range(things if rng.random() < 0.5 else 0):
        thing, size = studio.pick(0, clutter=1), height * rng.uniform(0.3, 1.8)
        where = pose(thing, rng.uniform(0, SCENE, 2), min(size, 500), rng.uniform(0, 360))
        studio.lay(stage, thing, camera @ where, size)
    groups = (
        0 if rng.random() < 0.04 else int(rng.integers(1, 2 + min(8, int((SCENE / height) ** 2))))
    )
    groups = min(groups, 1) if deep else groups
    for _ in range(groups):
        centre = (
            rng.uniform(0.1, 0.9, 2) * SCENE if groups > 1 else rng.normal(0.5, 0.13, 2) * SCENE
        )
        angle = (
            rng.uniform(0, 360) if rng.random() < 0.7 else rng.integers(4) * 90 + rng.normal(0, 4)
        )
        kind = rng.random()
        count = 1 if kind < 0.5 else int(rng.integers(2, 8 if groups < 3 else 4))
        if deep:
            kind, count = 0.6, int(rng.integers(3, 13))
        scatter, spin = height * rng.uniform(0.03, 0.3), rng.choice([5, 25, 180])
        fan = rng.uniform(8, 22)
        for number in range(count):
            face = (
                studio.pick(0.5, 0.45, 0.05)
                if number == count - 1
                else studio.pick(0.9, 0.06, 0.04)
            )
            if kind > 0.88:
                grip = np.array(face.size) * (0.3, 1)
                foot = centre + height * 0.4 * np.array(
                    [-np.sin(np.radians(angle)), np.cos(np.radians(angle))]
                )
                where = pose(face, foot, height, angle + (number - count / 2) * fan, about=grip)
            else:
                shift, turn = rng.normal(0, scatter, 2), rng.normal(0, spin)
                if count == 1:
                    shift, turn = np.zeros(2), 0
                where = pose(face, centre + shift, height, angle + turn)
            studio.lay(stage, face, camera @ where, height)
    if rng.random() < 0.07:  # something lies over the cards
        thing = studio.pick(0, clutter=1)
        where = pose(thing, rng.uniform(0, SCENE, 2), min(height * 1.2, 400), rng.uniform(0, 360))
        studio.lay(stage, thing, camera @ where, height)
    if rng.random() < 0.2:
        stage.reach_in(rng, rng.uniform(0, SCENE, 2), rng.uniform(0, 360), height * 0.19)
    cards = [laid for laid in stage.cards if laid.face.code != CLUTTER]
    indices = [(*i.ravel(), stage.legible(laid, i)) for laid in cards for i in laid.indices]
    grid = np.stack(np.meshgrid(*[np.linspace(0.08, 0.92, 6)] * 2), -1).reshape(-1, 2)
    outlines = [
        (
            *laid.corners.ravel(),
            _covered(laid, cards[number + 1 :]),
            stage.showing(laid, project(laid.matrix, grid * laid.face.size)).mean(),
        )
        for number, laid in enumerate(cards)
    ]
    return {
        "jpeg": lens.photograph(rng, stage.image, min(height * 0.08, 22), 3),
        "indices": np.array(indices, np.float32).reshape(-1, 5),
        "cards": np.array(outlines, np.float32).reshape(-1, 10),
    }


def _decoy(rng: Rng, face: Face) -> np.ndarray:
    """Two points on a card that are no index, mostly on ink and upright as an index would be."""
    length = face.size[1] * np.exp(rng.uniform(np.log(0.06), np.log(0.26)))
    if face.code in JOKERS and rng.random() < 0.6:
        start = rng.uniform((14, 16), (32, 45 if rng.random() < 0.6 else 130))
        return np.array([start, start + np.array([0, rng.uniform(18, 42)])], np.float32)
    spots = np.argwhere(ink_mask(face.shrunk(4)))[:, ::-1] * 4.0
    for _ in range(20):
        start = spots[rng.integers(len(spots))] if len(spots) else rng.random(2) * face.size
        angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1 if rng.random() < 0.7 else 1)
        points = np.array([start, start + length * np.array([np.sin(angle), np.cos(angle)])])
        spans = np.linalg.norm(face.indices[:, 1] - face.indices[:, 0], axis=1)
        if (np.linalg.norm(face.indices.mean(1) - points.mean(0), axis=1) > spans * 0.9).all():
            return points.astype(np.float32)
    return np.array([[-60, -60], [-60, -30]], np.float32)


def corner(studio: Studio) -> Sample:
    """The surroundings of one index, or of a decoy, as the namer sees them."""
    rng = studio.rng
    decoy = rng.random() < 0.2
    face = studio.pick(0.55, 0.27, 0.05, 0.13) if decoy else studio.pick()
    decoy = decoy or not len(face.indices)
    points = _decoy(rng, face) if decoy else face.indices[rng.integers(len(face.indices))]
    length = float(6.5 * 4.2 ** (rng.random() ** 0.75))
    side = int(length * 4.4)
    middle = (side / 2, side / 2)
    height = length * face.size[1] / float(np.linalg.norm(points[1] - points[0]))
    stage, camera = studio.stage(side), slant(rng, middle, height * 1.5, 54)

    def neighbour(distance: float) -> None:
        other, heading = studio.pick(0.9, 0.03, 0.07), rng.uniform(0, 360)
        edge = np.array([0, rng.uniform(0, other.size[1] * 0.6)])
        at = middle + distance * np.array(
            [np.cos(np.radians(heading)), np.sin(np.radians(heading))]
        )
        studio.lay(stage, other, camera @ pose(other, at, height, heading, about=edge), height)

    if rng.random() < 0.35:
        neighbour(-length * rng.uniform(0, 4))
    where = pose(face, middle, height, rng.uniform(0, 360), about=points.mean(0))
    bare = decoy and rng.random() < 0.2
    laid = (
        Laid(face, camera @ where, 0) if bare else studio.lay(stage, face, camera @ where, height)
    )
    if rng.random() < 0.25:
        neighbour(length * rng.uniform(0, 1.7))
    elif rng.random() < 0.05:
        heading = rng.uniform(0, 2 * np.pi)
        tip = middle + length * rng.uniform(0, 1.6) * np.array([np.cos(heading), np.sin(heading)])
        stage.reach_in(rng, tip, np.degrees(heading), height * 0.19)
    points, legible = (
        project(laid.matrix, points),
        stage.legible(laid, project(laid.matrix, points)),
    )
    if rng.random() < 0.05:  # in flight, smeared past reading or nearly so
        reach = rng.uniform(0.4, 1.5)
        stage.image = lens.smear(stage.image, length * reach, rng.uniform(0, 180))
        legible = min(legible, 0.8 if reach < 0.65 else 0)
    return {
        "jpeg": lens.photograph(rng, stage.image, float(np.linalg.norm(points[1] - points[0])), 1),
        "points": points,
        "code": None if decoy else face.code,
        "foreign": face.foreign,
        "legible": legible,
    }


def _paper(face: Face) -> float:
    return float(face.image[face.size[1] // 2, 3, :3].mean()) + 1


def whole(studio: Studio) -> Sample:
    """One card on top of others, or something else, as the sorter sees it."""
    rng = studio.rng
    height = rng.uniform(48, 125) if rng.random() < 0.4 else rng.uniform(85, 120)
    side = int(height * 1.6)
    middle = np.full(2, side / 2)
    stage, camera = studio.stage(side), slant(rng, (side / 2, side / 2), height * 2, 44)
    face, angle = studio.pick(0.33, 0.46, 0.07, 0.14), rng.uniform(0, 360)
    if len(face.indices) and face.code[0] not in "AJQK":  # pips are seldom taken for a joker
        face = max(face, studio.spare(), studio.spare(), key=lambda f: f.code[0] in "AJQK")
    piled = rng.random() < (0.25 if face.code == CLUTTER else 0.7)
    scatter, spin = height * rng.uniform(0.03, 0.28), rng.choice([10, 40, 180])
    shadow, lift = rng.uniform(0.12, 0.55), max(1, height * rng.uniform(0.002, 0.018))
    beneath = rng.integers(1, 8)
    for _ in range(beneath if piled else 0):
        other = studio.spare() if rng.random() < 0.88 else studio.pick(0, 0.7, 0.3)
        widen, tone = 1.0, 1.0
        if face.code != CLUTTER:  # one deck has one shape and one paper, which hides the edges
            widen = face.size[0] / face.size[1] * other.size[1] / other.size[0]
            tone = float(np.clip(_paper(face) / _paper(other), 0.85, 1.15))
        at, turned = middle + rng.normal(0, scatter, 2), angle + rng.normal(0, spin)
        stage.lay(other, camera @ pose(other, at, height, turned, widen=widen), shadow, lift, tone)
    laid = Laid(face, camera @ pose(face, middle, height, angle), 0)
    bare = face.code == CLUTTER and not stage.cards and rng.random() < 0.35
    if not bare:
        stage.lay(face, laid.matrix, shadow, lift, 1 if piled else rng.uniform(0.93, 1.02))
    if rng.random() < (0.7 if bare else 0.16):
        heading = rng.uniform(0, 2 * np.pi)
        reach = height * (-0.4 if bare else rng.uniform(0.1, 0.5))
        tip = middle + reach * np.array([np.cos(heading), np.sin(heading)])
        stage.reach_in(rng, tip, np.degrees(heading), height * 0.19)
    if len(face.indices) and rng.random() < 0.08:  # a face in flight shows no index either
        stage.image = lens.smear(stage.image, height * rng.uniform(0.04, 0.14), rng.uniform(0, 180))
    return {
        "jpeg": lens.photograph(rng, stage.image, height * 0.09, 1),
        "corners": laid.corners,
        "code": face.code,
        "colour_odds": face.colour_odds,
    }


KINDS: dict[str, tuple[Callable[[Studio], Sample], int]] = {
    "scene": (scene, 30),
    "corner": (corner, 7),
    "whole": (whole, 10),
}


def render_shard(art: Path, work: Path, kind: str, seed: int, count: int) -> None:
    """Write one file of samples, unless an earlier run did."""
    file = work / "data" / f"{kind}-{seed:04}.pickle"
    if file.exists():
        return
    cv2.setNumThreads(1)
    make, reuse = KINDS[kind]
    studio = Studio(np.random.default_rng([seed, list(KINDS).index(kind)]), art, reuse)
    began = time.process_time()
    save(file, [make(studio) for _ in range(count)])
    print(f"{file.stem}: {count} pictures, {time.process_time() - began:.1f} s", flush=True)


def save(file: Path, samples: list[Sample]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.with_suffix(".part").write_bytes(pickle.dumps(samples))
    file.with_suffix(".part").replace(file)


def load(work: Path, kind: str) -> list[Sample]:
    files = sorted((work / "data").glob(f"{kind}-*.pickle"))
    return [sample for file in files for sample in pickle.loads(file.read_bytes())]
