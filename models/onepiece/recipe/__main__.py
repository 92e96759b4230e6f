"""Makes the shipped files anew: python -m models.onepiece.recipe [PART...]"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch

from models.onepiece.recipe import networks
from models.onepiece.recipe.band_lessons import band_lessons, mirrored
from models.onepiece.recipe.heap_lessons import heap_lessons, varied
from models.onepiece.recipe.mapper import Mapper, mapper_loss
from models.onepiece.recipe.mat_lessons import mat_lessons
from models.onepiece.recipe.networks import Course
from models.onepiece.recipe.number_lessons import number_lessons
from models.onepiece.recipe.outline_lessons import finder_lessons, outline_lessons
from models.onepiece.recipe.surveyor import Surveyor, surveyor_loss, turned
from models.onepiece.recipe.words import make_words
from pi_table.games.onepiece.vision.mat.heaps import for_mapping

SEED = 1
_NETWORKS = {
    "finder": Course(networks.finder, networks.finder_loss, finder_lessons, 45_000, 8000),
    "outliner": Course(networks.outliner, networks.outline_loss, outline_lessons, 60_000, 12_000),
    "numbers": Course(
        networks.number_reader, networks.number_loss, number_lessons, 100_000, 11_000
    ),
    "surveyor": Course(Surveyor, surveyor_loss, mat_lessons, 4500, 8000, 4, turned, bfloat16=True),
    "counter": Course(
        networks.counter,
        networks.counter_loss,
        band_lessons,
        14_000,
        6000,
        32,
        mirrored,
        bfloat16=True,
    ),
    "mapper": Course(
        Mapper,
        mapper_loss,
        heap_lessons,
        6000,
        8000,
        6,
        varied,
        prepare=for_mapping,
        orthogonal=True,
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help="words, finder, outliner, numbers, surveyor, counter or mapper",
    )
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1], metavar="DIR")
    parser.add_argument(
        "--share", type=float, default=1, help="of the pictures and steps, for a trial"
    )
    args = parser.parse_args()
    if set(args.parts) - {"words", *_NETWORKS}:
        parser.error("the parts are words, finder, outliner, numbers, surveyor, counter and mapper")
    args.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    for part in args.parts or ("words", *_NETWORKS):
        began, rng = time.process_time(), np.random.default_rng(SEED)
        torch.manual_seed(SEED)
        if part == "words":
            make_words(rng, args.out / "words.npz", args.share)
        else:
            course = _NETWORKS[part]
            network, taught = course.build(), course.render(rng, int(course.pictures * args.share))
            print(f"{part}: rendered in {time.process_time() - began:.0f} s", flush=True)
            networks.train(network, course, taught, int(course.steps * args.share), SEED)
            networks.export(network, course.prepare(taught[0][:1]), args.out / f"{part}.onnx")
        print(f"{part}: {time.process_time() - began:.0f} s of CPU time", flush=True)


if __name__ == "__main__":
    main()
