"""What is said about a round of High Card."""

from pi_table.flipping.moves import Change
from pi_table.flipping.speech import say_card, say_order, say_picked, say_place, say_turn
from pi_table.games.highcard.round import HighCardRound
from pi_table.games.highcard.words import goal, team_name, verdict
from pi_table.locale import _


def _standing(shown: HighCardRound) -> list[str]:
    """Who must flip now, or how the round came out."""
    if shown.picked:
        picked = say_picked(shown.picked, for_reward=shown.for_reward)
        return [picked, shown.translated_stake, *say_order(shown.result or ())]
    if not shown.teams:
        return say_order(shown.result) if shown.result else [say_turn(shown.in_turn)]
    said = [verdict(shown)]
    for number, team in enumerate(shown.teams, 1):
        said += [f"{words}." for words in (team_name(number), *team)]
    return said


def announcement(change: Change, shown: HighCardRound) -> list[str]:
    match change:
        case Change.BEGAN:
            return [goal(shown.terms), *_standing(shown)]
        case Change.FLIPPED:
            return [say_card(shown.flips[-1].card), *_standing(shown)]
        case Change.CORRECTED:
            return [_("Corrected."), *_standing(shown)]
        case Change.LEFT | Change.RETURNED:
            return _standing(shown)
    return []


def sound_of(change: Change, shown: HighCardRound) -> str | None:
    if change is not Change.FLIPPED:
        return None
    return "finale" if shown.result else "flip"


def likely_phrases(shown: HighCardRound) -> list[str]:
    """They tell nothing of the deck's order."""
    return [
        *map(say_turn, shown.players),
        *map(say_card, shown.unseen),
        *(f"{name}." for name in shown.players),
        *map(say_place, range(1, len(shown.players) + 1)),
        *(say_picked(name, for_reward=shown.for_reward) for name in shown.players if shown.stake),
    ]
