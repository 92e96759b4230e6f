"""Plays piles to the tracker with a reader that sees what it is told to."""

from dataclasses import replace

import numpy as np

from engine.deck.cards import DECK
from pi_table.vision.networks import Index, Outline
from pi_table.vision.reader import Reader
from pi_table.vision.reading import ODDS_SIZE, DetectedCard, Reading
from pi_table.vision.tracker import Tracker
from tests.scenery import photo

HEIGHT = 230


def view(laid, name=None, odds=1.0, corners=0, *, doubted=False, inferred=False):
    """What a reader might say of a card in a `photo`. With no name, it is an unread face."""
    _face, x, y, degrees = laid
    outline = Outline(np.array([x * 960, y * 540]), 164, HEIGHT, np.radians(degrees + 90), 0.9)
    index = np.array([(-68, -98), (-68, -74)]) @ outline.axes
    said = np.zeros(ODDS_SIZE)
    if name:
        said[: len(DECK)] = (1 - odds) / (len(DECK) - 1)
        said[DECK.index(name)] = odds
    table = said[:52].reshape(4, 13) + 1e-9
    ranks, suits = np.log([*table.sum(0), 1e-9]), np.log(table.sum(1))
    indices = [
        Index(outline.centre + index * end, 1 if inferred else 0.9, 1, ranks, suits)
        for end in (1, -1)[:corners]
    ]
    return DetectedCard(said, indices, outline, doubted=doubted or not name)


class Scripted(Reader):
    """Sees what it is told to, and a search finds only `found`."""

    seen, found = (), None

    def read(self, _picture, **_hints):
        return Reading([replace(seen) for seen in self.seen])

    def search(self, *_where):
        return self.found

    def identify(self, *_where):
        return None


def played(*steps):
    """Each step is a pile, its number of frames, what is read in it, and any find of a search."""
    reader, flips, t = Scripted(), [], 0
    tracker = Tracker(reader)
    for pile, frames, reader.seen, *found in [([], 6, []), *steps]:
        reader.found, picture = next(iter(found), None), photo(*pile)
        for _ in range(frames):
            t += 1 / 15
            flips += [flip.card or "?" for flip in tracker.see(t, picture.copy())]
    return flips


FIRST, LAST = ("KD", 0.5, 0.5, 0), ("3S", 0.5, 0.5, 100)
OPENING = [FIRST], 8, [view(FIRST, "KD", corners=2)]


def closing(*pile):
    return [FIRST, *pile, LAST], 8, [view(LAST, "3S", corners=2)]
