"""Phrases that say when an effect happens, and the first sentence of a paragraph."""

from dataclasses import replace
from functools import partial
from typing import Any

from engine.onepiece.actions import Bind, Change, May, Steps
from engine.onepiece.cards import DON, EVENT
from engine.onepiece.effects import (
    BLOCKER,
    THIS,
    Ability,
    Cause,
    Condition,
    Duration,
    Lacks,
    When,
    Who,
)
from engine.onepiece.text.nouns import Pools, category_of, joined, owned
from engine.onepiece.text.parser import rule, words
from engine.onepiece.text.selectors import THIS_CARD

Whens = tuple[When, ...]
KEYWORD_TIMINGS = {
    "On Play": When("played", THIS_CARD),
    "When Attacking": When("attacks", THIS_CARD),
    "On Block": When("blocks", THIS_CARD),
    "On K.O.": When("K.O.", THIS_CARD),
    "On Your Opponent's Attack": When("attacks", player="opponent"),
    "End of Your Turn": When("turn ends", player="you"),
    "End of Your Opponent's Turn": When("turn ends", player="opponent"),
    "Start of Your Turn": When("turn starts", player="you"),
    "Activate: Main": When("activate"),
    "Main": When("main"),
    "Counter": When("counter"),
    "Trigger": When("trigger"),
}


def _about(subject: Pools, events: Whens) -> Whens:
    return tuple(replace(event, subject=subject) for event in events)


def _fates(events: tuple[str, ...], cause: Cause | None, more: Whens | None) -> Whens:
    """A cause that is named last is that of them all. But beside a removal, which takes in a K.O.
    by that cause already, "K.O.'d" means any K.O."""
    if more and not cause and (events, more[0].event) != (("K.O.",), "removed"):
        cause = more[0].cause
    return joined(tuple(When(event, cause=cause) for event in events), more)


def _played(player: Who, pools: Pools, cause: Cause | None) -> Whens | None:
    mine = owned(pools, player)
    if mine is None or len(pools[0].areas) > 1:
        return None
    subject = tuple(replace(pool, areas=()) for pool in mine)
    return (When("played", subject, cause=cause, origin="".join(pools[0].areas)),)


def _event_used(player: Who, pools: Pools) -> Whens | None:
    if any(category_of(pool) != EVENT or pool.areas for pool in pools):
        return None
    return (When("Event used", tuple(replace(pool, areas=("trash",)) for pool in pools), player),)


def _don_returned(least: int, pools: Pools, home: Who, cause: Cause | None) -> Whens | None:
    """DON!! "on the field" are either player's, whichever DON!! deck the text goes on to name."""
    (pool, *others) = pools
    if others or category_of(pool) != DON or len(pool.traits) > 1:
        return None
    player = pool.owner if pool.areas or pool.owner != "any" else home
    return (When("DON!! returned", player=player, cause=cause, least=least),)


def _trashed(least: int, owner: Who, area: str, cause: Cause) -> Whens | None:
    if area not in ("hand", "deck") or least > 1:
        return None
    return (When(f"{area} trashed", player=owner, cause=cause),)


def _done_to(event: str, player: Who, pools: Pools, cause: Cause) -> Whens | None:
    is_theirs = cause.means == "effect" and cause.side in ("any", player)
    return (When(event, pools, cause=replace(cause, side=player)),) if is_theirs else None


def _returning(player: Who, pools: Pools, _: Who, cause: Cause | None) -> Whens | None:
    return _done_to("returned", player, pools, cause or Cause("effect"))


def _replacement(gate: Condition | None, events: Whens, may: Any, steps: Steps, *_: Any) -> Ability:
    return Ability("replacement", events, optional=bool(may), gate=gate, cost=steps)


def _lasting(events: Whens, until: Duration, may: Any, steps: Steps) -> Ability:
    change = Change("replacement", ability=_replacement(None, events, may, steps))
    return Ability("timed", steps=(Bind("you", change, until),))


def _once(events: Whens) -> Ability:
    return Ability("replacement", events, once=True)


rule("one-actor", "this <thing>", lambda _: THIS_CARD)
rule(
    "one-actor",
    "[a | (any | one | <NUM>) of] <cards>",
    lambda n, pools: pools if n in (None, 1) else None,
)
rule("actor", "<one-actor>")
rule(
    "actor",
    "a other of <cards>",
    lambda pools: tuple(replace(pool, traits=(*pool.traits, Lacks(THIS))) for pool in pools),
)
rule("actor", "this <thing> or <one-actor>", lambda _, pools: THIS_CARD + pools)
rule("actor", "<one-actor> or this <thing>", lambda pools, _: THIS_CARD + pools)
words(
    "fate",
    {
        "koed": ("K.O.",),
        "removed from the field": ("removed",),
        "rested": ("rested",),
        "set as active": ("set active",),
        "trashed": ("trashed",),
        "returned to <home> hand": ("returned",),
        "returned to <home> hand or deck": ("returned", "sent to deck"),
        "(returned to | placed at the bottom of) <home> deck": ("sent to deck",),
    },
)
rule("fates", "<fate> [<cause>] [or <fates>]", _fates)
rule(
    "fates",
    "<fate> <cause> or <cause>",
    lambda events, *causes: tuple(When(event, cause=c) for event in events for c in causes),
)
rule("deed", "(is | become | was | have been) <fates>")
rule("deed", "attack [<actor>]", lambda other: (When("attacks", other=other or ()),))
rule("deed", "battle [<actor>]", lambda other: (When("battles", other=other or ()),))
rule("deed", "activate <blocker>", lambda _: (When("blocks"),))
rule(
    "deed",
    "(is | was | have been) played [on <whose> field] [from <whose> <area>] [<cause>]",
    lambda field, owner, area, cause: (
        When("played", player=field or owner or "any", cause=cause, origin=area or ""),
    ),
)
rule("deed", "leave the field [<cause>]", lambda cause: (When("removed", cause=cause),))
rule("deed", "become active <cause>", lambda cause: (When("set active", cause=cause),))
rule(
    "deed",
    "(battle and | 's attack) ko <actor> | ko <actor> in battle",
    lambda a, b: (When("wins battle", other=a or b),),
)
words(
    "deed",
    {
        "is attacked | (is | become) the target of (a | opponent's) attack": (When("attacked"),),
        "is given a don card": (When("given DON!!"),),
        "[have] attacked": (When("attacks"),),
        "block | blocks": (When("blocks"),),
        "['s attack] deal damage [to (opponent's (life | leader) | your opponent)]": (
            When("deals damage"),
        ),
    },
)
rule("deeds", "<deed> [or <deeds>]", joined)
rule("event", "<actor> <deeds>", _about)
words("anyone", {"either player | a player | [either] you or your opponent": "any"})
rule("doer", "<player> | <anyone>", lambda one, other: one or other)
rule("event", "<doer> [-s] play [a] <cards> [<cause>]", _played)
rule(
    "event",
    "<player> [-s] play [a] <cards> or activate a <cards>",
    lambda who, one, other: (
        (a := _played(who, one, None)) and (b := _event_used(who, other)) and a + b
    ),
)
rule(
    "event", "<player> (attack | [have] attacked)", lambda player: (When("attacks", player=player),)
)
rule(
    "event",
    "<player> (ko | [have] koed) <actor>",
    lambda player, pools: (When("K.O.", pools, cause=Cause("any", player)),),
)
rule("event", "<player> [-s] rest <actor> <cause>", partial(_done_to, "rested"))
rule("event", "<player> [-s] return <actor> to <home> hand [<cause>]", _returning)
rule(
    "event",
    "<whose> leader (take | have taken) damage",
    lambda player: (When("takes damage", player=player),),
)
rule(
    "event",
    "<player> ([-s] trash | [have] trashed) a card from (your | their) hand <cause>",
    lambda player, cause: (When("hand trashed", player=player, cause=cause),),
)
rule(
    "event",
    "(you give a don card | a don card is given) to <actor>",
    lambda pools: (When("given DON!!", pools),),
)
rule(
    "event",
    "<player> [-s] draw a card outside [of] (your | their | the) draw phase",
    lambda player: (When("draws", player=player),),
)
rule(
    "event",
    "<player> (take | have taken) damage",
    lambda player: (When("takes damage", player=player),),
)
rule("activated", "[a] <KEYWORD>", lambda word: "blocks" if word == BLOCKER else None)
rule(
    "activated",
    "[a] <TIMING> [effect]",
    lambda label: "Trigger used" if label == "Trigger" else None,
)
words("activated", {"a event": "Event used"})
rule(
    "event",
    "<doer> activate <activated> [[<activated>] or <activated>]",
    lambda player, *events: tuple(When(event, player=player) for event in events if event),
)
rule("event", "<doer> (activate | [have] activated) a <cards>", _event_used)
rule("event", "<player> [have] played [a] <cards> [<cause>]", _played)
rule("event", "<activated> (activate | is activated)", lambda event: (When(event),))
# What a player has or has not done this turn, once the player is known.
rule("feat", "played [a | any] <cards>", lambda pools: partial(_played, pools=pools, cause=None))
rule("feat", "activated (a | any) <cards>", lambda pools: partial(_event_used, pools=pools))
words("feat", {"attacked": lambda player: (When("attacks", player=player),)})
rule("some", "a | any | <NUM> or more", lambda least: least or 1)
words("passive", {"is | was | have been": True})
rule(
    "event",
    "<some> <cards> <passive> returned to <home> don deck [<cause>]",
    lambda least, pools, _, home, cause: _don_returned(least, pools, home, cause),
)
rule(
    "event",
    "<player> ([-s] return | [have] returned) <some> <cards> to <home> don deck",
    lambda player, least, pools, _: (
        (own := owned(pools, player)) and _don_returned(least, own, player, None)
    ),
)
rule(
    "event",
    "a card <passive> removed from <pile-owner> life [card | area] [<cause>]",
    lambda _, owner, cause: (
        None if owner == "each" else (When("Life removed", player=owner, cause=cause),)
    ),
)
rule(
    "event",
    "a card is added to <whose> life [card | area] [<cause>]",
    lambda owner, cause: (When("Life added", player=owner, cause=cause),),
)
rule(
    "event",
    "<whose> deck (become | is reduced to) <NUM> [card]",
    lambda owner, left: None if left else (When("deck emptied", player=owner),),
)
rule(
    "event",
    "<whose> ([number of] life card | life) become <NUM>",
    lambda owner, left: None if left else (When("Life emptied", player=owner),),
)
rule(
    "event",
    "<some> card <passive> trashed from <whose> <area> <cause>",
    lambda least, _, owner, area, cause: _trashed(least, owner, area, cause),
)
words(
    "event",
    {
        "you deal damage [to opponent's life]": (When("deals damage", player="you"),),
        "(a card is added | you add a card) (to your hand from your life [area | card]"
        " | from your life [area | card] to your hand)": (When("Life to hand", player="you"),),
    },
)
rule(
    "event",
    "a card in <whose> hand (is | was) trashed <cause>",
    lambda owner, cause: (When("hand trashed", player=owner, cause=cause),),
)
rule("timing", "when <event> [or [when] <event>]", joined)
rule(
    "timing",
    "(at the end of a battle in which | if) this <thing> battle <actor>",
    lambda _, other: (When("battle ends", THIS_CARD, other=other),),
)
rule(
    "timing",
    "at the end of a battle in which <actor> battle [<actor>]",
    lambda pools, other: (When("battle ends", pools, other=other or ()),),
)
rule(
    "timing",
    "if <actor> is rested <cause>",
    lambda pools, cause: (When("rested", pools, cause=cause),),
)
rule("timing", "at the start of <whose> turn", lambda owner: (When("turn starts", player=owner),))
rule("timing", "at the end of <whose> turn", lambda owner: (When("turn ends", player=owner),))
rule(
    "timing",
    "at the start of <whose> main phase",
    lambda owner: (When("main starts", player=owner),),
)
words("timing", {"at the start of the game": (When("game starts", player="you"),)})

rule("peril", "be <fates> [or would <peril>]", joined)
rule("peril", "leave the field [<cause>]", lambda cause: (When("removed", cause=cause),))
rule("threat", "<actor> would <peril>", _about)
rule(
    "threat",
    "you have a <cards> that would <peril>",
    lambda pools, events: (mine := owned(pools, "you")) and _about(mine, events),
)

# The first sentence of a paragraph is an `Ability`, of the kind "timed" until the linker knows.
rule(
    "opening",
    "if <threat> (and | if) <condition> [<may>] <acts> instead",
    lambda events, gate, may, steps: _replacement(gate, events, may, steps),
)
rule(
    "opening",
    "if [<condition> and] <threat> [<may>] <acts> instead [of <ref> being <fate>]",
    _replacement,
)
rule("opening", "if [<condition> and] <threat> [<may>] instead <acts>", _replacement)
rule(
    "opening",
    "<timing> <payments> to activate this effect",
    lambda events, cost: Ability("timed", events, cost=cost),
)
rule("opening", "if <threat> <duration> [<may>] <acts> instead", _lasting)
rule(
    "opening",
    "once per turn <actor> cannot be <fates>",
    lambda pools, events: _once(_about(pools, events)),
)
rule("paid", "<sentence>", lambda steps: Ability("timed", steps=steps))
rule(
    "paid",
    "[if <condition>] <payments> : <sentence>",
    lambda gate, cost, steps: Ability("timed", gate=gate, cost=cost, steps=steps),
)
rule("opening", "<paid>")
rule("opening", "<timing> <paid>", lambda events, ability: replace(ability, timings=events))
rule(
    "opening",
    "<payments> : <timing> <sentence>",
    lambda cost, events, steps: Ability("timed", events, cost=cost, steps=steps),
)
rule("opening", "<clause> <timing>", lambda steps, events: Ability("timed", events, steps=steps))
rule(
    "opening",
    "you may <clause> <timing>",
    lambda steps, events: Ability("timed", events, steps=(May(steps),)),
)
rule(
    "opening",
    "this effect can be activated (<timing> | when <condition>)",
    lambda events, gate: Ability("timed", events or (), optional=True, gate=gate),
)
rule(
    "opening",
    "under the rules of this game <acts> and <timing> <acts>",
    lambda rules, events, steps: Ability("timed", events, steps=(*rules, *steps)),
)
rule("unless", "if <condition> this effect is negated")
