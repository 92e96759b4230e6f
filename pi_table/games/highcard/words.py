"""High Card's name, events and results, in words."""

from collections import Counter
from collections.abc import Sequence

from engine.deck.cards import JOKERS, Card, rank_of
from engine.highcard.rules import Placed
from pi_table.flipping.round import Options
from pi_table.flipping.words import who_got_it
from pi_table.games.highcard.round import HighCardRound
from pi_table.locale import _
from pi_table.locale.rounds import without_result


def title() -> str:
    return _("HIGH CARD")


def goal(terms: Options) -> str:
    if terms.get("team_count"):
        return _("One card each. The cards make the teams.")
    if not terms.get("stake"):
        return _("One card each. The highest goes first.")
    if terms["for_reward"]:
        return _("One card each. The highest wins.")
    return _("One card each. The lowest is picked.")


def tie_note(played: HighCardRound) -> str:
    """Why two of a rank lie as they do: for the last card, or at the end for any."""
    cards = (played.state.card_of(seat) for seat in played.state.standings)
    ranks = Counter(rank_of(card) for card in cards if card and card not in JOKERS)
    newest = [rank_of(flip.card) for flip in played.flips[-1:] if flip.card not in JOKERS]
    is_tied = any(ranks[rank] > 1 for rank in (ranks if played.result else newest))
    return _("Ties go by suit: ♠ > ♦ > ♥ > ♣") if is_tied else ""


def forfeit_note(played: HighCardRound) -> str:
    """Who is about to pay."""
    if not (played.for_forfeit and played.is_open) or played.front_seat is None:
        return ""
    return _("Lowest so far: {name}", name=played.players[played.front_seat])


def mode_name(mode: int, terms: Options) -> str:
    if mode:
        return _("{number} teams", number=mode)
    return _("Pick one") if terms["stake"] else _("Order")


def team_name(number: int) -> str:
    return _("Team {number}", number=number)


def reason(events: Sequence[Placed], players: Sequence[str], terms: Options) -> str:
    placed, lead_counts = events[-1], terms["for_reward"] or not terms["stake"]
    if placed.place == 1 and lead_counts:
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
        order = " → ".join(played.result or ())
        return f"{who_got_it(played.picked, for_reward=played.for_reward)} · {order}"
    return " → ".join(played.result) if played.result else without_result(played.status)


def result_change(_before: HighCardRound, after: HighCardRound) -> str:
    if not after.result:
        return _("The round would go on.")
    return _("It would be: {result}", result=result_line(after))


def next_round_label(_played: HighCardRound) -> str:
    return _("Play again")
