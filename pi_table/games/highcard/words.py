"""High Card's name, events and results, in words."""

from collections.abc import Sequence

from engine.deck.cards import Card
from engine.highcard.rules import Placed
from pi_table.games.highcard.round import HighCardRound
from pi_table.locale import _
from pi_table.locale.rounds import without_result


def title() -> str:
    return _("HIGH CARD")


def tagline() -> str:
    return _("One card each. The highest wins.")


def goal(played: HighCardRound) -> str:
    if not played.stake:
        return _("One card each. The highest goes first.")
    return tagline() if played.for_reward else _("One card each. The lowest is picked.")


def mode_name(mode: int) -> str:
    return _("{number} teams", number=mode) if mode else _("Order")


def team_name(number: int) -> str:
    return _("Team {number}", number=number)


def reason(events: Sequence[Placed], players: Sequence[str]) -> str:
    placed = events[-1]
    if placed.place == 1:
        return _("{name} takes the lead", name=players[placed.seat])
    return _("{name} comes in at number {place}", name=players[placed.seat], place=placed.place)


def after_the_end(card: Card) -> str:
    return _("{card} is one too many: everybody has a card already.", card=card)


def verdict(played: HighCardRound) -> str:
    return _("The teams are set!") if played.team_count else _("The order is set!")


def result_line(played: HighCardRound) -> str:
    if played.teams:
        return " / ".join(", ".join(team) for team in played.teams)
    if played.picked:
        return _("{name} was picked", name=played.picked) + " · " + " → ".join(played.result or ())
    return " → ".join(played.result) if played.result else without_result(played.status)


def result_change(_before: HighCardRound, after: HighCardRound) -> str:
    if not after.result:
        return _("The round would go on.")
    return _("It would be: {result}", result=result_line(after))


def next_round_label(_played: HighCardRound) -> str:
    return _("Play again")
