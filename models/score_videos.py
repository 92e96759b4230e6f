"""Scores the flip tracker on rendered piles: python -m models.score_videos DECK_FOLDER…"""

import argparse
import csv
import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import repeat
from pathlib import Path

import cv2
import numpy as np

from engine.deck.cards import DECK
from models.scenes.faces import BACK, Face, cut_out, load_deck
from models.scenes.film import Film, Frames
from models.score_designs import designs_in
from pi_table.vision.crops import CARD_MARGIN, cut_card
from pi_table.vision.detection import DetectedFlip
from pi_table.vision.photos import open_photo
from pi_table.vision.reader import Reader
from pi_table.vision.tracker import Tracker

SIZES = ((640, 480), (960, 540), (1280, 720), (800, 600))
VERDICTS = "right unasked", "asked", "needless question", "missed", "doubled", "invented", "wrong"
WHOLE, PHOTOS, DESIGNS = "whole decks", "cut from photos", "mixed designs"
TUNING = "mixed designs, tuning half"
_MIX = (WHOLE, WHOLE, WHOLE, PHOTOS, WHOLE, WHOLE, WHOLE, DESIGNS)


def _comes_next(flips: list[DetectedFlip], cards: list[str]) -> bool:
    """Whether a flip offers the first of these cards, before any offers the second."""
    offers = (flip.guesses[0] for flip in flips if flip.guesses and flip.guesses[0] in cards[:2])
    return next(offers, None) in cards[:1]


def judge(
    landed: list[tuple[float, str]], flips: list[DetectedFlip]
) -> list[tuple[str, float, str]]:
    """A verdict for each card and each spare flip, with its time and card. Order counts.

    A flip that does not offer the card that is due is a spare one if that card comes after all.
    """
    verdicts, played, place = [], set[str](), 0
    for number, flip in enumerate(flips):
        due = [code for t, code in landed[place:] if t <= flip.t + 0.2]
        named = flip.card or next(iter(flip.guesses), None)
        for _ in range(due.index(named) if named in due else 0):
            verdicts.append(("missed", *landed[place]))
            place += 1
        card = landed[place][1] if due else None
        offered = card in ((flip.card,) if flip.card else flip.guesses)
        comes_later = _comes_next(flips[number + 1 :], [code for _t, code in landed[place:]])
        if flip.card in played:
            verdict, card = "doubled", flip.card
        elif card is None or (not offered and comes_later):
            verdict, card = "invented" if flip.card else "needless question", None
        else:
            verdict = "right unasked" if flip.card == card else "wrong" if flip.card else "asked"
            played.add(card)
            place += 1
        verdicts.append((verdict, flip.t, f"{card or 'nothing'} as {flip.guesses} {flip.doubt}"))
    return verdicts + [("missed", *flip) for flip in landed[place:]]


@cache
def _reader() -> Reader:
    cv2.setNumThreads(1)
    return Reader()


_deck = cache(load_deck)


@cache
def _photographed(photos: Path) -> list[Face]:
    """The cards that lie alone in real photos, cut out along the edges of their paper.

    The finder must see a card there too, since a tile or a large letter can be an oblong.
    """
    with (photos / "labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["scene"] == "single"]
    faces = []
    for row in rows:
        photo = open_photo(photos / row["file"])
        for card in (outline for outline in _reader().outlines(photo)[:1] if outline.edged):
            whole = 1.02 + 2 * CARD_MARGIN
            sides = card.width / whole, card.height / whole
            cut = cut_card(photo, card.centre, *sides, card.angle, (300, 420))
            faces.append(cut_out(row["cards"], cut))
    return faces


@cache
def _scanned(footage: Path, held_out: bool) -> list[Face]:
    return [d.face for d in designs_in(footage) if d.is_held_out == held_out and d.card in DECK]


def _faces(kind: str, shared: Path, rng: np.random.Generator) -> dict[str, Face]:
    """One face for each card that the source has, from any of its decks."""
    photos, footage = shared / "photos", shared / "footage"
    faces = _photographed(photos) if kind == PHOTOS else _scanned(footage, kind == DESIGNS)
    return {faces[n].code: faces[n] for n in rng.permutation(len(faces))}


def party(seed: int, kind: str, folder: Path, shared: Path) -> tuple[Film, Frames]:
    """A third of the films have a lettered cloth, and a quarter a tidy stack."""
    rng, deck = np.random.default_rng(seed), _deck(folder)
    faces = deck if kind == WHOLE else _faces(kind, shared, rng)
    film = Film(rng, {**faces, BACK: deck[BACK]}, SIZES[rng.integers(len(SIZES))])
    if rng.random() < 1 / 3:
        film.letter_the_cloth()
    if rng.random() < 1 / 4:
        film.spin, film.scatter = 2, film.height * 0.015
    order = [DECK[n] for n in rng.permutation(len(DECK)) if DECK[n] in faces]
    return film, film.party(order, accidents=True)


def _score(seed: int, kind: str, folder: Path, shared: Path) -> list[tuple[str, float, str]]:
    (film, frames), tracker = party(seed, kind, folder, shared), Tracker(_reader())
    flips = [flip for t, frame in frames for flip in tracker.see(t, frame)]
    return judge(film.landed, flips)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="+", type=Path, help="folders of pictures named by card")
    parser.add_argument("--videos", type=int, default=100)
    parser.add_argument("--seed", type=int, default=110000, help="of the first video")
    parser.add_argument(
        "--shared",
        type=Path,
        help="holds photos/ and footage/, to cut every fourth film's cards from",
    )
    parser.add_argument("--cores", type=int, help="all of them, unless told")
    parser.add_argument("--tuning", action="store_true", help="film no held-out design")
    args = parser.parse_args()
    seeds, designs = range(args.seed, args.seed + args.videos), TUNING if args.tuning else DESIGNS
    mix = [designs if kind == DESIGNS else kind for kind in _MIX] if args.shared else [WHOLE]
    kinds = [mix[seed % len(mix)] for seed in seeds]
    folders = [args.decks[seed % len(args.decks)] for seed in seeds]
    tallies = {kind: Counter[str]() for kind in dict.fromkeys(mix)}
    with ProcessPoolExecutor(args.cores, multiprocessing.get_context("spawn")) as cores:
        scores = cores.map(_score, seeds, kinds, folders, repeat(args.shared))
        for seed, kind, folder, verdicts in zip(seeds, kinds, folders, scores, strict=True):
            source = folder.name if kind == WHOLE else kind
            for verdict, t, what in verdicts:
                tallies[kind][verdict] += 1
                if verdict != "right unasked":
                    print(f"seed {seed}, {source}, {t:.1f} s: {verdict}: {what}", flush=True)
    print("| | films | " + " | ".join(VERDICTS) + " |\n" + "|---" * (len(VERDICTS) + 2) + "|")
    for kind, tally in tallies.items():
        print(f"| {kind} | {kinds.count(kind)} |", *(f"{tally[v]} |" for v in VERDICTS))


if __name__ == "__main__":
    main()
