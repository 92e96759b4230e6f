"""What the watching referee says is wrong on the mat, and how to put it right."""

from collections.abc import Callable

from engine.onepiece.kinds import MoveKind
from engine.onepiece.views import View
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.watching.differences import Kind
from pi_table.games.onepiece.watching.explanations import Inferred
from pi_table.locale import N_, _

Names = Callable[[str], str]  # of cards, by number

_BROKEN = {
    "R24": N_("There are more DON!! than the turns have given."),
    "R28": N_("A card was not paid for in full."),
    "R30": N_("Only five Characters fit on the field."),
    "R44": N_("The attack hit."),
    "R65": N_("The effect of {card} must be carried out."),
}
_REMEDIES = {
    Kind.EXTRA: N_("Take {card} back into the hand."),
    Kind.LINGERING: N_("Take {card} off the field."),
    Kind.MISSING: N_("Put {card} on the field."),
    Kind.RESTED: N_("Set {card} active."),
    Kind.ACTIVE: N_("Rest {card}."),
    Kind.MISNAMED: N_("The camera now takes one of the cards for {card}."),
    Kind.TRASHED: N_("Take {card} back from the trash."),
    Kind.TRASHED_AGAIN: N_("Take {card} back from the trash."),
    Kind.NOT_TRASHED: N_("Put {card} in the trash."),
}
_MOVES = {
    MoveKind.PLAY: N_("play {card}"),
    MoveKind.ATTACK: N_("attack {target} with {card}"),
    MoveKind.BLOCK: N_("block with {card}"),
    MoveKind.ACTIVATE: N_("effect of {card}"),
    MoveKind.TRIGGER: N_("use the Trigger of {card}"),
    MoveKind.PICK: N_("choose {card}"),
}


def _card(number: str, name: Names) -> str:
    return name(number) if number else _("the card")


def what_is_wrong(call: Call, name: Names) -> str:
    if call.reason:
        return _(call.reason)
    if call.rule:
        return _(_BROKEN[call.rule], card=_card(call.cause, name))
    return _("The camera sees something unexpected.")


def _count(call: Call, view: View, name: Names) -> str:
    found, side = call.difference, view.sides[call.seat]
    if found.kind is Kind.LIFE:
        if found.amount == 1:
            return _("Take a Life card into the hand.")
        return _("The Life should be {count}.", count=len(view.life_pile(call.seat)))
    if found.kind is Kind.GIVEN:
        given = sum(don.host == found.uid for don in side.dons)
        return _("{card} should have {count} DON!! under it.", card=name(call.card), count=given)
    rested = sum(don.rested for don in side.dons)
    return _(
        "The cost area should have {active} active and {rested} rested DON!!.",
        active=side.active_don,
        rested=rested,
    )


def remedy(call: Call, view: View, name: Names) -> str:
    """An attack that left no mark does not show what it was aimed at."""
    kind = call.difference.kind
    if call.rule == "R30":
        return _("Put one of the others in the trash.")
    could_be_aimed_at = any(seen.rested for seen in view.sides[call.seat].characters)
    if call.rule == "R44" and (could_be_aimed_at or kind is Kind.LINGERING):
        return _("Take a Life card, or trash the Character that was attacked.")
    if kind in _REMEDIES:
        return _(_REMEDIES[kind], card=_card(call.card, name))
    return _count(call, view, name)


def deed(one: Inferred, name: Names) -> str:
    """A move in a few words, or none for one that is only a step on the way."""
    move, card = one.move, _card(one.card, name)
    if move.kind == MoveKind.GIVE:
        return _("give {count} DON!! to {card}", count=move.amount, card=card)
    if move.kind == MoveKind.COUNTER:
        return _("counter with {card}", card=card)
    if move.kind == MoveKind.END:
        return _("end the turn")
    if move.kind in _MOVES:
        return _(_MOVES[move.kind], card=card, target=_card(one.target, name))
    return ""
