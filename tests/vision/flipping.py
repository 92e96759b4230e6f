"""Plays rendered scenes to the tracker."""

from itertools import chain

from pi_table.vision.tracker import Tracker
from tests.scenery import photo


def flips(reader, *scenes):
    tracker = Tracker(reader)
    return [
        flip.card or (flip.doubt, *flip.guesses[:1])
        for t, frame in chain(*scenes)
        for flip in tracker.see(t, frame)
    ]


def laid(f, *cards, pause=0.9):
    for card in cards:
        yield from f.toss(card)
        yield from f.rest(pause)


def stills(*shots):
    t = 0
    for picture, frames in shots:
        for _ in range(frames):
            t += 1 / 15
            yield t, picture.copy()


def piling(*cards, frames=15):
    """Each card appears on those before it, with no hand."""
    return stills((photo(), 15), *((photo(*cards[: n + 1]), frames) for n in range(len(cards))))
