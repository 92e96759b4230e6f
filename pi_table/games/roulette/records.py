"""A group's tally, and the table's records."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.roulette import events as ev
from pi_table.flipping.table import FlipTable
from pi_table.games.roulette.round import RouletteRound


def tally(table: FlipTable[RouletteRound], group: int, *, for_reward: bool = False) -> Counter[str]:
    """How often each was picked at roulette, or else won. A turn order does not count."""
    return Counter(pick.name for pick in table.picks(group) if pick.is_reward == for_reward)


class Best(NamedTuple):
    cards: int = 0
    name: str = ""


class Records(NamedTuple):
    stack_survived: Best
    stack_blocked: Best
    longest_round: Best


def records(rounds: Iterable[RouletteRound]) -> Records:
    survived = blocked = longest = Best()
    for played in rounds:
        if played.picked and played.ranked is None and len(played.flips) > longest.cards:
            longest = Best(len(played.flips), played.picked)
        for event in (event for flip in played.flips for event in flip.events):
            if isinstance(event, ev.Paid) and played.for_reward:
                continue  # it was a chance missed
            if isinstance(event, ev.Paid) and event.paid == event.penalty > survived.cards:
                survived = Best(event.penalty, played.players[event.seat])
            elif isinstance(event, ev.Blocked) and event.stack > blocked.cards:
                blocked = Best(event.stack, played.players[event.seat])
    return Records(survived, blocked, longest)
