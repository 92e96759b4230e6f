"""What a group's evening comes to: who owes or won what, the streaks, and who stands out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Pick(NamedTuple):
    """A round that picked somebody. The names are those that the guests have now."""

    seq: int
    name: str
    stake: str
    players: Sequence[str]
    is_reward: bool = False


class Streak(NamedTuple):
    rounds: int = 0
    name: str = ""


def stakes_by_guest(picks: Iterable[Pick]) -> dict[str, Counter[str]]:
    """Each picked guest's stakes, the most often picked guest first."""
    stakes: dict[str, Counter[str]] = {}
    for pick in picks:
        stakes.setdefault(pick.name, Counter())[pick.stake] += 1
    return dict(sorted(stakes.items(), key=lambda guest: -guest[1].total()))


def most_picked(picks: Sequence[Pick]) -> list[str]:
    """More than one, if they were picked equally often."""
    counts = Counter(pick.name for pick in picks)
    return [name for name, count in counts.items() if count == max(counts.values())]


def longest_streak(picks: Iterable[Pick], *, picked: bool) -> Streak:
    """Of the rounds in a row that somebody played, and was picked in, or was not.

    >>> night = [Pick(seq, name, "", "ABC") for seq, name in enumerate("AABAC")]
    >>> longest_streak(night, picked=True), longest_streak(night, picked=False)
    (Streak(rounds=2, name='A'), Streak(rounds=4, name='C'))
    """
    running: Counter[str] = Counter()
    best = Streak()
    for pick in picks:
        for name in pick.players:
            running[name] = running[name] + 1 if (name == pick.name) == picked else 0
            if running[name] > best.rounds:
                best = Streak(running[name], name)
    return best
