"""Reads the number that is printed in a card's bottom right corner."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from pi_table.games.onepiece.vision.layout import NUMBER, View, grey, height_of, standardised
from pi_table.vision.networks import log_softmax, network

ALPHABET = " 0123456789-BEOPRST"  # the space stands for no character
LONGEST = 9
_LEAST_HEIGHT = 200  # pixels of a card, at which the digits are little over two high
_SHIFTS = list(product((-7, 0, 7), (-12, -8, -4, 0, 4, 8, 12)))
_STRIPS, _SHORTLIST = 4, 80


def spelled(number: str) -> list[int]:
    return [ALPHABET.index(character) for character in number] + [0] * (LONGEST - len(number))


def _chances(strips: np.ndarray, spellings: np.ndarray) -> np.ndarray:
    """How likely each strip is to say each spelling: the forward pass of CTC."""
    states = np.zeros((len(spellings), 2 * LONGEST + 1), int)
    states[:, 1::2] = spellings
    may_skip = states[:, 2:] != states[:, :-2]
    reached = np.zeros((len(strips), *states.shape))
    reached[..., 0] = 1
    for column in strips.transpose(2, 0, 1):
        before = reached.copy()
        reached[..., 1:] += before[..., :-1]
        reached[..., 2:] += before[..., :-2] * may_skip
        reached *= column[:, states]
    each, ends = np.arange(len(spellings)), 2 * np.count_nonzero(spellings, axis=1)
    return np.asarray(reached[:, each, ends] + reached[:, each, ends - 1])


class NumberReader:
    def __init__(self) -> None:
        self._network = network("onepiece/numbers")
        self.expect(())

    def expect(self, numbers: Iterable[str]) -> None:
        self._numbers = sorted(n for n in numbers if set(n) < set(ALPHABET) and len(n) <= LONGEST)
        self._spellings = np.array([spelled(number) for number in self._numbers], int)
        self._counts = np.array([[n.count(c) for c in ALPHABET[1:]] for n in self._numbers])

    def _strips(self, view: View, corners: np.ndarray) -> np.ndarray:
        """The chance of each character in each column, for the cuts that are most legible."""
        parts = (NUMBER._replace(left=NUMBER.left + x, top=NUMBER.top + y) for x, y in _SHIFTS)
        cuts = np.stack([grey(view.cut(corners, part)) for part in parts])[..., None]
        (said,) = self._network.run(None, {"pictures": standardised(cuts)})
        strips = np.exp(log_softmax(said.swapaxes(1, 2))).swapaxes(1, 2)
        inked = (1 - strips[:, 0]).sum(1)
        doubt = (1 - strips[:, 0] - strips[:, 1:].max(1)).sum(1)
        return np.asarray(strips[np.argsort(doubt + (5 - inked).clip(0) * 2)[:_STRIPS]])

    def read(self, view: View, corners: np.ndarray) -> dict[str, float]:
        """The chance of the likeliest expected numbers. A number that is not expected gets none."""
        if not self._numbers or height_of(corners) < _LEAST_HEIGHT:
            return {}
        strips = self._strips(view, corners)
        counts = (strips[:, 1:, 1:] * (1 - strips[:, 1:, :-1])).sum(2).mean(0)
        shortlist = np.argsort(np.square(self._counts - counts).sum(1))[:_SHORTLIST]
        chances = _chances(strips, self._spellings[shortlist]).mean(0)
        return {self._numbers[n]: float(p) for n, p in zip(shortlist, chances, strict=True)}
