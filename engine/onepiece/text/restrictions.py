"""Phrases that change what a player may do."""

from dataclasses import replace

from engine.onepiece.actions import Bind, Change, Grant, Steps
from engine.onepiece.cards import EVENT
from engine.onepiece.effects import (
    BLOCKER,
    THIS,
    UNBLOCKABLE,
    Duration,
    Is,
    Pick,
    Ref,
    Who,
)
from engine.onepiece.text.changes import OWN_TIMINGS, about, keyword
from engine.onepiece.text.nouns import Pools, category_of
from engine.onepiece.text.parser import rule, words


def _blocker_ban(player: Who, pools: Pools | None, until: Duration | None) -> Steps | None:
    change = about("no blockers", pools) if pools else Change("no blockers")
    return (Bind(player, change, until),) if change else None


def _blocks(pools: Pools) -> bool:
    return all(Is("keyword", (BLOCKER,)) in pool.traits for pool in pools)


def _discount(kind: str, pools: Pools, amount: int, until: Duration | None) -> Steps | None:
    change = about(kind, pools, amount=amount)
    from_hand = all(pool.areas == ("hand",) and pool.owner == "you" for pool in pools)
    return (Bind("you", change, until),) if change and from_hand else None


def _no_play(pools: Pools) -> Change | None:
    if pools[0].areas == ("hand",):  # only paid plays (R80)
        return about("no paid play", pools)
    return about("no play", pools) if pools[0].areas in ((), ("field",)) else None


def _counter(pools: Pools, value: int) -> Steps | None:
    change = about("counter", pools, amount=value)
    in_hand = all(pool.owner == "you" and pool.areas in ((), ("hand",)) for pool in pools)
    return (Bind("you", change),) if change and in_hand else None


words(
    "ban",
    {
        "add life card to (your | their) hand using (your | their) own effect": Change(
            "no Life to hand"
        ),
        "draw card using (your | their) own effect": Change("no draw"),
        "attack": Change("no attack"),
    },
)
rule("ban", "set don card as active <cause>", lambda cause: Change("no active DON!!", cause=cause))
rule("ban", "play [any] <cards>", _no_play)
rule(
    "ban",
    "activate <kind>",
    lambda pools: (
        about("no paid play", pools) if all(category_of(p) == EVENT for p in pools) else None
    ),
)
rule(
    "ban",
    "activate <TIMING> effect",
    lambda label: Change("timing negated", word=label) if label in OWN_TIMINGS else None,
)
rule("ban", "attack [a] <cards>", lambda pools: about("no attack", pools))
rule("ban", "attack any card other than [the] <actor>", lambda pools: about("attack only", pools))
rule(
    "clause",
    "<player> can only attack <actor> [<duration>]",
    lambda who, pools, until: (c := about("attack only", pools)) and (Bind(who, c, until),),
)
rule(
    "clause", "<player> cannot <ban> [<duration>]", lambda who, ban, until: (Bind(who, ban, until),)
)
rule(
    "clause",
    "<player> cannot <ban> or <ban> [<duration>]",
    lambda who, one, other, until: (Bind(who, one, until), Bind(who, other, until)),
)
rule("blocker", "[a | the] <KEYWORD>", lambda word: word == BLOCKER or None)
rule(
    "clause",
    "<player> cannot activate <blocker> [of (any | a) <cards>] [<duration>]",
    lambda player, _, pools, until: _blocker_ban(player, pools, until),
)
rule(
    "clause",
    "<player> cannot activate [a] <cards> [<duration>]",
    lambda player, pools, until: _blocker_ban(player, pools, until) if _blocks(pools) else None,
)
rule(
    "clause",
    "<player> cannot activate <size> <cards> <duration>",
    lambda player, size, pools, until: (
        (
            Grant(
                Pick(tuple(replace(p, owner=player) for p in pools), *size),
                (Change("no block"),),
                until,
            ),
        )
        if _blocks(pools)
        else None
    ),
)
rule(
    "clause",
    "your opponent cannot activate <blocker> (if | when) <settled> attack [<duration>]",
    lambda _, target, until: (Grant(target, (keyword(UNBLOCKABLE),), until),),
)
rule(
    "clause",
    "(if | when) <settled> attack <duration> your opponent cannot activate <blocker>",
    lambda target, until, _: (Grant(target, (keyword(UNBLOCKABLE),), until),),
)
rule(
    "clause",
    "the next time you play [a] <cards> <duration> the cost will be reduced by <NUM>",
    lambda pools, until, amount: _discount("next discount", pools, amount, until),
)
rule(
    "clause",
    "the cost of playing <cards> will be reduced by <NUM> [<duration>]",
    lambda pools, amount, until: _discount("discount", pools, amount, until),
)
rule(
    "clause",
    "<whose> <TIMING> [and <TIMING>] effect is negated [<duration>]",
    lambda owner, one, other, until: tuple(
        Bind(owner, Change("timing negated", word=label), until) for label in (one, other) if label
    ),
)
words(
    "clause",
    {"this <thing> is played rested": (Bind("you", Change("played rested", traits=(THIS,))),)},
)
rule(
    "clause",
    "<whose> <kind> is played rested [<duration>]",
    lambda owner, pools, until: (c := about("played rested", pools)) and (Bind(owner, c, until),),
)
rule(
    "clause",
    "[all [of]] <cards> (have | gain) [a] <SIGNED> counter",
    _counter,
)
rule(
    "clause",
    "the counter of [all of] <cards> become <SIGNED>",
    _counter,
)
rule(
    "clause",
    "when your deck is reduced to <NUM> you win the game instead of losing",
    lambda cards: None if cards else (Bind("you", Change("empty deck wins")),),
)
rule(
    "clause",
    "you do not lose [the game] (when | [even] if) your deck (have <NUM> card | is reduced to <NUM>)",
    lambda *cards: None if any(cards) else (Bind("you", Change("no deck loss")),),
)
rule(
    "clause",
    "you lose [the game] at the end of the turn in which your deck become <NUM> [card]",
    lambda cards: None if cards else (Bind("you", Change("late deck loss")),),
)
rule(
    "clause",
    "your face-up life card is placed at the bottom of your deck"
    " instead of being added to your hand",
    lambda: (Bind("you", Change("face-up Life to deck")),),
)
rule(
    "clause",
    "<NUM> don card placed during your don phase is given to your leader",
    lambda count: (Bind("you", Change("new DON!! to Leader", count)),),
)
rule(
    "clause",
    "this card in your hand (have | gain) [a] <SIGNED> counter",
    lambda value: (Grant(Ref("held"), (Change("own counter", value),)),),
)
