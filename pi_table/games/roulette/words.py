"""One Card Roulette's name, events and results, in words."""

from collections.abc import Sequence

from engine.deck.cards import Card
from engine.roulette import events as ev
from pi_table.flipping.round import Options
from pi_table.flipping.words import change_of_pick, who_got_it
from pi_table.games.roulette.round import RouletteRound
from pi_table.locale import _
from pi_table.locale.rounds import without_result


def title() -> str:
    return _("ONE CARD ROULETTE")


def goal(terms: Options) -> str:
    if terms.get("ranked") is not None:
        return _("Each colour joker gives the next place.")
    if terms.get("for_reward"):
        return _("Whoever flips the colour joker wins.")
    return _("Whoever flips the colour joker is picked.")


def mode_name(mode: int, _terms: Options) -> str:
    return _("Turn order") if mode else _("Pick one")


def penalty_name(*, for_reward: bool) -> str:
    """For a prize, each card of it is one more chance."""
    return _("Extra cards") if for_reward else _("Penalty")


def no_answer_left(*, for_reward: bool) -> str:
    return _("Nothing answers it") if for_reward else _("No way out!")


def _no_effect(events: Sequence[ev.Event], name: str, *, for_reward: bool) -> str:
    paid = events[1]
    if not isinstance(paid, ev.Paid):
        return _("No joker for {name}", name=name) if for_reward else _("{name} is safe", name=name)
    if for_reward:
        return _("No joker for {name} in {penalty} cards", name=name, penalty=paid.penalty)
    return _("{name} survives all {penalty} cards", name=name, penalty=paid.penalty)


def reason(events: Sequence[ev.Event], players: Sequence[str], terms: Options | None = None) -> str:
    """One line on what a flip did."""
    last, for_reward = events[-1], bool(terms and terms["for_reward"])
    name = players[last.seat]
    match last:
        case ev.Attacked(_seat, target, stack):
            return _(
                "{name} attacks {target} for {stack}",
                name=name,
                target=players[target],
                stack=stack,
            )
        case ev.Countered(_seat, target, stack):
            return _("Counter! {stack} cards go to {target}", target=players[target], stack=stack)
        case ev.Blocked(_seat, stack):
            return _("Block! {name} wipes out {stack} cards", name=name, stack=stack)
        case ev.Failed(_seat, penalty):
            return _("No answer: {name} takes all {penalty} cards", name=name, penalty=penalty)
        case ev.Paid(_seat, paid, penalty) if for_reward:
            return _("Extra card {paid} of {penalty}: no effect", paid=paid, penalty=penalty)
        case ev.Paid(_seat, paid, penalty):
            return _("Penalty card {paid} of {penalty}: no effect", paid=paid, penalty=penalty)
        case ev.Again():
            return _("King: {name} flips again", name=name)
        case ev.Reversed():
            return _("Queen: the direction reverses")
        case ev.Skipped(_seat, skipped):
            return _("Jack: {name} is skipped", name=players[skipped])
        case ev.Picked():
            return _("{name} flipped the colour joker!", name=name)
    return _no_effect(events, name, for_reward=for_reward)


def after_the_end(card: Card) -> str:
    return _("{card} comes after the colour joker, which ended the round.", card=card)


def outcome(picked: str | None, status: str, *, for_reward: bool = False) -> str:
    """How a stored round ended."""
    return without_result(status) if picked is None else who_got_it(picked, for_reward=for_reward)


def places(played: RouletteRound) -> str:
    return " → ".join(played.ranking)


def result_line(played: RouletteRound) -> str:
    if played.ranked is None:
        return outcome(played.picked, played.status, for_reward=played.for_reward)
    is_whole = played.state.is_over and not played.ranking_goes_on
    ending = "" if is_whole else "…" if played.state.is_over else without_result(played.status)
    return _("Turn order: {names}", names=" · ".join(filter(None, (places(played), ending))))


def result_change(before: RouletteRound, after: RouletteRound) -> str:
    if before.ranked is not None:
        return _("It would be: {result}", result=places(after) or _("nobody yet"))
    return change_of_pick(before.picked, after.picked, for_reward=before.for_reward)


def next_round_label(played: RouletteRound) -> str:
    if played.ranking_goes_on:
        return _("Play for place {number}", number=len(played.ranking) + 1)
    return _("Play again")
