"""What is said about a round. Each phrase names one player at most, so all can be made ahead."""

from itertools import product

from engine.deck.cards import is_unknown
from engine.roulette import events as ev
from pi_table.flipping.moves import Change
from pi_table.flipping.speech import say_card, say_order, say_picked, say_place, say_turn
from pi_table.flipping.words import turn_order
from pi_table.games.roulette.round import RouletteRound
from pi_table.locale import _, ngettext

_PREPARED_STACKS = 14
_ODDS_FROM = 12  # cards left
_WORDINGS = 3


def _cards(count: int) -> str:
    return ngettext("{number} card!", "{number} cards!", count, number=count)


def _to_go(count: int) -> str:
    return ngettext("{number} to go.", "{number} to go.", count, number=count)


def _one_in(count: int) -> str:
    return _("One in {number}!", number=count) if count > 1 else _("This one is the joker!")


def _about(event: ev.Event, players: tuple[str, ...], wording: int = 0) -> list[str]:
    name = players[event.seat]
    match event:
        case ev.Attacked(stack=stack):
            ways = _("{name} attacks!", name=name), _("Here it comes!"), _("No mercy!")
            return [ways[wording], _cards(stack)]
        case ev.Countered(stack=stack):
            ways = _("{name} counters!", name=name), _("Straight back!"), _("And it grows!")
            return [ways[wording], _cards(stack)]
        case ev.Blocked():
            return [(_("{name} blocks!", name=name), _("Blocked!"), _("Not this time!"))[wording]]
        case ev.Again():
            return [(_("Once more!"), _("A king. Again!"), _("You are not done yet!"))[wording]]
        case ev.Reversed():
            return [(_("Reverse!"), _("The other way!"), _("And back it goes!"))[wording]]
        case ev.Skipped(skipped=skipped):
            return [_("{name} is skipped.", name=players[skipped])]
    return []


def _call_on(name: str, wording: int, *, attacked: bool, for_reward: bool) -> str:
    if attacked and for_reward:
        return _("Your chance, {name}!", name=name)
    if attacked:
        return _("Watch out, {name}!", name=name)
    return _("Over to {name}.", name=name) if wording == 1 else say_turn(name)


def _wording(shown: RouletteRound) -> int:
    """From public facts, so that a round is told the same way after a restart."""
    return (shown.seq - 1 + len(shown.flips) // 2) % _WORDINGS


def _standing(shown: RouletteRound) -> list[str]:
    """Who must flip now, or how the round came out."""
    state = shown.state
    if shown.takes_flips:
        call = _call_on(
            shown.in_turn, _wording(shown), attacked=bool(state.attack), for_reward=shown.for_reward
        )
        odds = [_one_in(state.cards_left)] if state.cards_left <= _ODDS_FROM else []
        return [_to_go(state.owed) if state.penalty else call, *odds]
    if shown.ranked is None:
        picked = say_picked(shown.in_turn, for_reward=shown.for_reward)
        return [picked, *filter(None, [shown.translated_stake])]
    if shown.ranking_goes_on:
        return [say_place(len(shown.ranking)), *(f"{name}." for name in shown.ranking[-1:])]
    return say_order(shown.ranking)


def announcement(change: Change, shown: RouletteRound) -> list[str]:
    if change is Change.BEGAN:
        order = turn_order(shown.players, shown.state.first)
        return [_("Here is the turn order."), *(f"{name}." for name in order), *_standing(shown)]
    if change is Change.CORRECTED:
        return [_("Corrected."), *_standing(shown)]
    if change in (Change.SHUFFLED, Change.LEFT, Change.RETURNED):
        return _standing(shown)
    if change is not Change.FLIPPED:
        return []
    card, last = shown.flips[-1].card, shown.flips[-1].events[-1]
    # With real cards, hearing the card is how people notice a misreading.
    named = [say_card(card)] if shown.real_deck and not is_unknown(card) else []
    if shown.picked is not None:
        return named + _standing(shown)
    said = named + _about(last, shown.players, _wording(shown))
    return said + _standing(shown)[1 if isinstance(last, ev.Again) else 0 :]


def likely_phrases(shown: RouletteRound) -> list[str]:
    """What a round may need, the most pressing first. It tells nothing of the deck's order."""
    phrases = [say_turn(name) for name in shown.players]
    for wording, (seat, name) in product(range(_WORDINGS), enumerate(shown.players)):
        phrases += [
            _call_on(name, wording, attacked=attacked, for_reward=shown.for_reward)
            for attacked in (False, True)
        ]
        phrases.append(say_picked(name, for_reward=shown.for_reward))
        kinds = (
            ev.Attacked(seat, 0, 2),
            ev.Skipped(0, seat),
            ev.Countered(seat, 0, 2),
        )
        for event in (*kinds, ev.Blocked(seat, 0), ev.Again(0), ev.Reversed(0)):
            phrases += _about(event, shown.players, wording)
    for count in range(1, _PREPARED_STACKS + 1):
        phrases += [_to_go(count), _cards(count + 1)]
    phrases += map(_one_in, range(_ODDS_FROM, 0, -1))
    phrases += filter(None, [shown.translated_stake])
    phrases += map(say_card, shown.state.unseen) if shown.real_deck else []
    return list(dict.fromkeys(phrases))


def sound_of(change: Change, shown: RouletteRound) -> str | None:
    if change in (Change.BEGAN, Change.SHUFFLED):
        return "spin"
    if change is not Change.FLIPPED:
        return None
    if shown.took_a_blow:
        return "blow"
    names = {
        ev.Attacked: "attack",
        ev.Countered: "counter",
        ev.Blocked: "block",
        ev.Reversed: "reverse",
        ev.Skipped: "skip",
        ev.Again: "again",
        ev.Picked: "finale",
    }
    tense = shown.state.cards_left <= 10 or shown.state.owed > 0
    return names.get(type(shown.flips[-1].events[-1]), "heartbeat" if tense else "flip")
