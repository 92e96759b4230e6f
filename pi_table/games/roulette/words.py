"""One Card Roulette's name, events and results, in words."""

from collections.abc import Sequence

from engine.deck.cards import Card
from engine.roulette import events as ev
from pi_table.flipping.round import Options
from pi_table.flipping.words import who_got_it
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


def mode_name(mode: int) -> str:
    return _("Turn order") if mode else _("Pick one")


def reason(events: Sequence[ev.Event], players: Sequence[str]) -> str:
    """One line on what a flip did."""
    last = events[-1]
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
    if isinstance(events[1], ev.Paid):
        return _("{name} survives all {penalty} cards", name=name, penalty=events[1].penalty)
    return _("{name} is safe", name=name)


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
    nobody = _("nobody yet")
    if before.ranked is not None:
        return _("It would be: {result}", result=places(after) or nobody)
    return _(
        "Picked before: {old}. Picked now: {new}.",
        old=before.picked or nobody,
        new=after.picked or nobody,
    )


def next_round_label(played: RouletteRound) -> str:
    if played.ranking_goes_on:
        return _("Play for place {number}", number=len(played.ranking) + 1)
    return _("Play again")
