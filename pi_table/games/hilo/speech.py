"""What is said about a round of Higher or Lower."""

from engine.hilo import rules
from pi_table.flipping.moves import Change
from pi_table.flipping.speech import say_card, say_picked, say_turn
from pi_table.games.hilo.round import HiLoRound
from pi_table.games.hilo.words import call_name
from pi_table.locale import _


def _ask(name: str) -> str:
    return _("{name}, higher or lower?", name=name)


def _verdicts() -> dict[type, str]:
    return {rules.Right: _("Right!"), rules.Wrong: _("Wrong!"), rules.FreePass: _("A free pass!")}


def _standing(shown: HiLoRound) -> list[str]:
    if shown.result:
        picked = say_picked(shown.result, for_reward=shown.for_reward)
        return [picked, *filter(None, [shown.translated_stake])]
    if not shown.takes_flips:
        return [_("The deck is empty. Shuffle all but the last card.")]
    return [_ask(shown.in_turn) if shown.calls else say_turn(shown.in_turn)]


def announcement(change: Change, shown: HiLoRound) -> list[str]:
    match change:
        case Change.CALLED:
            return [f"{call_name(shown.called or '')}!"]
        case Change.FLIPPED:
            verdict = _verdicts().get(type(shown.flips[-1].events[-1]))
            return [say_card(shown.flips[-1].card), *filter(None, [verdict]), *_standing(shown)]
        case Change.CORRECTED:
            return [_("Corrected."), *_standing(shown)]
        case Change.BEGAN | Change.SHUFFLED | Change.LEFT | Change.RETURNED:
            return _standing(shown)
    return []


def sound_of(change: Change, shown: HiLoRound) -> str | None:
    if change is not Change.FLIPPED:
        return None
    sounds = {rules.Right: "block", rules.Wrong: "attack", rules.FreePass: "skip"}
    return "finale" if shown.result else sounds.get(type(shown.flips[-1].events[-1]), "flip")


def likely_phrases(shown: HiLoRound) -> list[str]:
    """They tell nothing of the deck's order."""
    calls = [f"{call_name(call)}!" for call in rules.Call]
    about_cards = [*_verdicts().values(), *map(say_card, shown.unseen)]
    endings = [say_picked(name, for_reward=shown.for_reward) for name in shown.players]
    return [*map(_ask, shown.players), *calls, *about_cards, *endings]
