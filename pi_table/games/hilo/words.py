"""Higher or Lower's name, events and results, in words."""

from collections.abc import Sequence

from engine.deck.cards import Card, rank_of
from engine.hilo import rules
from pi_table.flipping.round import Options
from pi_table.flipping.words import change_of_pick, who_got_it
from pi_table.games.hilo.round import HiLoRound
from pi_table.locale import _, ngettext
from pi_table.locale.rounds import without_result


def title() -> str:
    return _("HIGHER OR LOWER")


def goal(terms: Options) -> str:
    if terms.get("for_reward"):
        return _("Call the next card. The last one in wins.")
    return _("Call the next card. The first one out is picked.")


def mode_name(mode: int, _terms: Options) -> str:
    return ngettext("{count} life", "{count} lives", mode)


def call_name(call: str) -> str:
    return _("Higher") if call == rules.Call.HIGHER else _("Lower")


def hearts(played: HiLoRound, seat: int) -> str:
    return ("♥" * played.state.lives[seat]).ljust(played.lives, "♡")


def reason(events: Sequence[rules.Event], players: Sequence[str], _terms: Options) -> str:
    name = players[events[-1].seat]
    match events[-1]:
        case rules.Opened():
            return _("{name} turns up the first card", name=name)
        case rules.FreePass():
            return _("A joker: {name} gets a free pass", name=name)
        case rules.Wrong(card=card, against=against) if rank_of(card) == rank_of(against):
            return _("The same rank! {name} loses a life", name=name)
        case rules.Wrong(lives=0):
            return _("Wrong! {name} is out", name=name)
        case rules.Wrong():
            return _("Wrong! {name} loses a life", name=name)
    return _("{name} called it right", name=name)


def after_the_end(card: Card) -> str:
    return _("{card} comes after the last life was lost.", card=card)


def result_line(played: HiLoRound) -> str:
    if not played.result:
        return without_result(played.status)
    return who_got_it(played.result, for_reward=played.for_reward)


def result_change(before: HiLoRound, after: HiLoRound) -> str:
    return change_of_pick(before.result, after.result, for_reward=before.for_reward)


def next_round_label(played: HiLoRound) -> str:
    return _("It is shuffled") if played.is_open else _("Play again")
