"""The pairs of decks that games are played with. Those for the figures are never tuned on."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from engine.onepiece.decks import Deck
from pi_table.games.onepiece.cards.checking import legal_deck
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.selfplay import random_decks

TUNING_SEEDS, FIGURE_SEEDS = 1, 21_000_001  # the first of each
_STARTERS = ("st01", "st02", "st03", "st04")


def pairings(library: Library, lists: Path, first_seed: int) -> Iterator[tuple[int, list[Deck]]]:
    """Seeds with their decks: in turn two starter decks, and two that are drawn from OP-01.

    `lists` is the folder with the starter decks' lists. A drawn deck belongs to its seed alone.
    """
    starters = [legal_deck(str(lists / f"{name}.txt"), library) for name in _STARTERS]
    booster = [library[number] for number in sorted(library) if number.startswith("OP01-")]
    for seed in count(first_seed):
        luck = Random(seed)
        drawn = random_decks(booster, luck)
        yield seed, luck.sample(starters, 2) if seed % 2 else list(islice(drawn, 2))
