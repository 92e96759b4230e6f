"""Where the card lists disagree about a card, and how that is told."""

from dataclasses import replace
from typing import NamedTuple

from engine.onepiece.cards import Printed
from pi_table.locale import N_, _

_FIELDS = {
    "category": N_("the category"),
    "colors": N_("the colour"),
    "cost": N_("the cost"),
    "life": N_("the Life"),
    "power": N_("the power"),
    "counter": N_("the counter"),
    "attributes": N_("the attribute"),
    "types": N_("the type"),
    "text": N_("the effect"),
    "trigger": N_("the Trigger"),
}
_SOURCES = {"en": N_("another print"), "ja": N_("the Japanese list"), "ko": N_("the Korean list")}


class Doubt(NamedTuple):
    field: str  # of `Printed`
    ours: str  # what the card that is played has; of a text, its keywords and numbers
    theirs: str
    language: str  # of the print that says otherwise
    stand_in: str = ""  # a text with the same timings, which leaves the effect to the players


def with_stand_ins(card: Printed, doubts: list[Doubt]) -> Printed:
    texts = {doubt.field: doubt.stand_in for doubt in doubts if doubt.stand_in}
    return replace(
        card, text=texts.get("text", card.text), trigger=texts.get("trigger", card.trigger)
    )


def say_doubt(number: str, doubt: Doubt) -> str:
    found = _(
        "{number}: {field} has {ours}, but {theirs} in {source}.",
        number=number,
        field=_(_FIELDS.get(doubt.field, doubt.field)),
        ours=doubt.ours or _("nothing"),
        theirs=doubt.theirs or _("nothing"),
        source=_(_SOURCES.get(doubt.language, N_("another language's list"))),
    )
    return f"{found} {_('It is left to the players.')}" if doubt.stand_in else found


def say_known_fault(number: str) -> str:
    return _(
        "{number}: the card list is known to be wrong or out of date here."
        " Check the card and the publisher's errata.",
        number=number,
    )
