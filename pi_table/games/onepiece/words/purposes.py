"""What the cards that an effect asks for are for."""

from engine.onepiece import actions as do
from engine.onepiece.effects import Pick, Step, Top
from pi_table.games.onepiece.words.terms import keyword
from pi_table.locale import N_, _

_FOR_CARDS: dict[type, str] = {
    do.Select: N_("Card to select"),
    do.Look: N_("Card to look at"),
    do.Reveal: N_("Card to reveal"),
    do.KO: N_("Card to K.O."),
    do.Play: N_("Card to play"),
    do.ActivateEvent: N_("Event to use"),
    do.Rest: N_("Card to rest"),
    do.SetActive: N_("Card to set active"),
    do.TurnLife: N_("Life card to turn over"),
    do.GiveDon: N_("Card to get DON!!"),
    do.Redirect: N_("Card to take the attack"),
    do.SwapPower: N_("Card to swap power"),
    do.Draw: N_("Card to draw"),
    do.AddDon: N_("DON!! to add"),
}
_FOR_DON: dict[type, str] = {
    do.Rest: N_("DON!! to rest"),
    do.SetActive: N_("DON!! to set active"),
    do.GiveDon: N_("DON!! to give"),
    do.Send: N_("DON!! to return"),
}
_SENT = {
    "trash": N_("Card to trash"),
    "hand": N_("Card to put in the hand"),
    "deck": N_("Card to put in the deck"),
    "life": N_("Card to put in Life"),
}


def _areas(step: do.Targeted) -> set[str]:
    if isinstance(step.target, Pick):
        return {area for pool in step.target.pools for area in pool.areas}
    return {step.target.area} if isinstance(step.target, Top) else set()


def _sent(step: do.Send) -> str:
    if step.to == "trash" and _areas(step) == {"hand"}:
        return _("Card to discard")
    if step.to == "hand" and _areas(step) & {"character", "stage"}:
        return _("Card to return to the hand")
    return _(_SENT.get(step.to, _FOR_DON[do.Send]))


def _changed(change: do.Change) -> str:
    if change.kind == "power" and isinstance(change.amount, int):
        return _("Card to get {amount:+} power", amount=change.amount)
    if change.kind == "cost" and isinstance(change.amount, int):
        return _("Card to get {amount:+} cost", amount=change.amount)
    if change.kind == "keyword":
        return _("Card to get {keyword}", keyword=keyword(change.word))
    return _("Card to be affected")


def purpose(step: Step | None, *, of_don: bool = False) -> str:
    """Such as "Card to discard". `of_don` says that it is DON!! that are being chosen."""
    if of_don and type(step) in _FOR_DON:
        return _(_FOR_DON[type(step)])
    if isinstance(step, do.Send):
        return _sent(step)
    if isinstance(step, do.Grant):
        return _changed(step.changes[0])
    return _(_FOR_CARDS.get(type(step), _FOR_CARDS[do.Select]))
