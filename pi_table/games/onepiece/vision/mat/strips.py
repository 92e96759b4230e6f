"""Weighs how many cards stick out from under a card, by their edges and by how far they reach."""

import numpy as np

MOST = 11  # strips
COUNTS = np.arange(MOST + 1)
_SURE = 0.7
_MEASURED = 2.6  # millimetres by which a reach is off
NARROWEST, _WIDEST = 5.5, 70
_ANY_STEP = 0.42  # how far steps spread round the usual one, in their logarithm
_LEAST_CHANCE, _USUAL_ODDS = 0.015, 0.2  # of an edge, at any millimetre


def _normal(off: np.ndarray, spread: np.ndarray | float) -> np.ndarray:
    return np.asarray(np.exp(-0.5 * np.square(off / spread)) / (spread * np.sqrt(2 * np.pi)))


def _by_edges(edges: np.ndarray, strips: int) -> float:
    """How much better some about even strips fit the edges than chance does."""
    reach, step = len(edges) - 1, (len(edges) - 1) / strips
    spread = 1.4 + 0.15 * step
    gaps = _normal(np.arange(round(2 * step) + 1) - step, spread)
    gaps[: int(NARROWEST)] = 0
    chances = edges.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    gains, paths = chances / (1 - chances) / _USUAL_ODDS, np.eye(1, reach + 1)[0]
    for _ in range(strips - 1):
        paths = np.convolve(paths, gaps)[: reach + 1] * gains
    return float(np.convolve(paths, gaps)[reach] / _normal(np.zeros(1), spread * strips**0.5)[0])


def sure(likely: np.ndarray) -> int | None:
    return int(likely.argmax()) if likely.max() > _SURE * likely.sum() else None


def exact_reach(rough: float, edges: np.ndarray) -> float:
    """Moved on to the last card's edge, if that shows."""
    near = edges * np.exp(-0.5 * np.square((np.arange(len(edges)) - rough) / NARROWEST))
    return float(near.argmax()) if near.max() > 0.4 else rough


class Habit:
    """How one player spreads one kind of card."""

    def __init__(
        self, usual_step: float, steady: float, seamless: float, is_across_the_rows: bool = False
    ) -> None:
        """`steady` is the chance that they keep their step, and `seamless` that no edge shows."""
        self._usual, self._steady, self._seamless = usual_step, steady, seamless
        self.is_across_the_rows, self.step = is_across_the_rows, 0.0

    def _by_reach(self, reach: float) -> np.ndarray:
        strips, far = COUNTS[1:], max(reach, 1)
        likely = _normal(np.log(far / strips / self._usual), _ANY_STEP) / far
        if self.step:
            spread = np.hypot(_MEASURED, 0.045 * strips * self.step)
            own = _normal(reach - strips * self.step, spread)
            likely = self._steady * own + (1 - self._steady) * likely
        alone = _normal(np.full(2, max(reach, 0)), np.array([1, 2.3]) * _MEASURED) @ (0.85, 0.15)
        return np.append(alone, likely)

    def weigh(self, reach: float, edges: np.ndarray) -> np.ndarray:
        """The likelihood of each number of strips. `edges` has a chance for each millimetre."""
        likely = self._by_reach(reach)
        for strips in range(2, MOST + 1):
            is_possible = NARROWEST < reach / strips < _WIDEST
            fit = _by_edges(edges[: round(reach) + 1], strips) if is_possible else 0
            likely[strips] *= self._seamless + (1 - self._seamless) * fit
        return likely

    def note(self, reach: float, strips: int) -> None:
        if strips > 1:
            share = strips / (strips + 4) if self.step else 1
            self.step += (reach / strips - self.step) * share

    def distrust_edges(self) -> None:
        """They have misled, as art on the backs can."""
        self._seamless = 1
