"""Phrases for what lasts: bonuses, protection, restrictions, and their durations."""

from dataclasses import replace
from typing import Any

from engine.onepiece.actions import Change, Choose, Grant, Select, Send, Steps, SwapPower
from engine.onepiece.effects import (
    BLOCKER,
    IT,
    RUSH,
    RUSH_CHARACTER,
    UNBLOCKABLE,
    Ability,
    Cause,
    Duration,
    Either,
    Every,
    Lacks,
    Per,
    Pick,
    Pool,
    Ref,
    Target,
    Total,
    Trait,
)
from engine.onepiece.text.nouns import Pools, joined
from engine.onepiece.text.parser import rule, words
from engine.onepiece.text.selectors import both
from engine.onepiece.tree import rewrite

Timed = tuple[tuple[Change, Duration | None], ...]
ADDITIONAL = "additional"  # marks a bonus that lasts as long as the one before it
OWN_TIMINGS = ("On Play", "When Attacking", "On Block", "On K.O.", "Activate: Main")


def traits_of(pools: Pools) -> tuple[Trait, ...] | None:
    """One description for all the pools, where they differ in a single trait each."""
    shared = tuple(t for t in pools[0].traits if all(t in pool.traits for pool in pools))
    own = [[t for t in pool.traits if t not in shared] for pool in pools]
    if len(pools) == 1:
        return shared
    return (*shared, Either(tuple(t[0] for t in own))) if all(len(t) == 1 for t in own) else None


def about(kind: str, pools: Pools, **more: Any) -> Change | None:
    traits = traits_of(pools)
    return None if traits is None else Change(kind, traits=traits, **more)


def _cause(means: Any, pools: Pools) -> Cause | None:
    traits = traits_of(pools)
    return None if traits is None else Cause(means, pools[0].owner, traits)


def _timed(changes: tuple[Change, ...], until: Duration | None) -> Timed:
    return tuple((change, until) for change in changes)


def _boons(boons: Any, before: Any, scale: Any, after: Any) -> Timed | None:
    if before and after:
        return None
    if scale:
        if not boons[-1].amount or not all(isinstance(b.amount, int) for b in boons):
            return None
        numbers = [b for b in boons if b.amount]
        boons = tuple(
            replace(b, amount=Per(b.amount, *scale)) if b in numbers else b for b in boons
        )
    return _timed(boons, before or after)


def grants(target: Target, timed: Timed) -> Steps:
    """A duration holds for the changes before it that have none of their own."""
    groups: list[Grant] = []
    for change, until in timed:
        if groups and (
            groups[-1].until == until or (not groups[-1].until and until != "next refresh")
        ):
            groups[-1] = replace(groups[-1], changes=(*groups[-1].changes, change), until=until)
        else:
            again = target if not groups or isinstance(target, Ref | Every) else IT
            groups.append(Grant(again, (change,), until))
    return tuple(groups)


def keyword(name: str) -> Change:
    return Change("keyword", word=name)


def _one_keyword(target: Target, names: tuple[str, ...], until: Duration | None) -> Steps:
    chosen = target if isinstance(target, Ref) else IT
    choice = Choose(tuple((Grant(chosen, (keyword(name),), until),) for name in names))
    return (choice,) if chosen is target else (Select(target), choice)


def _base_power(target: Target, power: int, until: Duration | None) -> Steps:
    return (Grant(target, (Change("base power", power),), until),)


def _restated(stat: str, becoming: tuple[str, Any]) -> tuple[Change, ...] | None:
    """A number is moved "by" an amount, set "to" one, or made "like" another card's.

    Only a base number can be set, unless it is to 0 (R89, R90).
    """
    how, amount = becoming
    if how == "by":
        return None if "base" in stat else (Change(stat, amount),)
    if "base" in stat:
        copied = Total("power" if "power" in stat else "cost", amount)
        return (Change(stat, copied if how == "like" else amount),)
    return (Change(f"zero {stat}"),) if amount == 0 else None


def _restating(stat: str, target: Target, becoming: Any, until: Duration | None) -> Steps | None:
    changes = _restated(stat, becoming)
    return (Grant(target, changes, until),) if changes else None


def _only_attacking(pools: Pools) -> tuple[Change, ...] | None:
    traits = traits_of(pools) or ()
    return tuple(Change("no attack", traits=(Lacks(trait),)) for trait in traits) or None


def _one_and_other(first: Any, second: Any, until: Duration) -> Steps:
    one = Pick((Pool(("it",)),), 1, 1)
    return Grant(one, first, until), Grant(Ref("other"), second, until)


def _toll(target: Target, steps: Steps, until: Duration) -> Steps | None:
    """The attacker's player pays, so the cost is restated as that player's own."""

    def theirs(node: Any) -> Any:
        mine = {key: "you" for key in ("by", "owner") if getattr(node, key, "") == "opponent"}
        return replace(node, **mine)

    if not all(isinstance(step, Send) and step.by == "opponent" for step in steps):
        return None
    toll = Change("attack toll", ability=Ability("timed", cost=rewrite(steps, theirs)))
    return (Grant(target, (toll,), until),)


words("turn-end", {"turn | end phase": True})
words(
    "duration",
    {
        "(during | for) this battle | until [the] end of [this | the] battle": "battle",
        "(during | for) this turn | (until [the] end | for the rest) of [this | the] turn": "turn",
        "until [the start of] your next (turn | refresh phase)": "your next turn starts",
        "until the start of (opponent's | their) next turn": "opponent's next turn starts",
        "until the end of your next <turn-end>": "your next turn ends",
        "until the end of (opponent's | their) next <turn-end>": "opponent's next turn ends",
    },
)
words("cause", {"in battle": Cause("battle"), "(by | using) [a] effect": Cause("effect")})
rule("cause", "(by | using) [a] <whose> [own] effect", lambda side: Cause("effect", side))
words("cause", {"by your opponent": Cause("any", "opponent")})
rule("cause", "in battle (by | with) [a] <cards>", lambda pools: _cause("battle", pools))
rule("cause", "(by | using) [the] effect of [a] <cards>", lambda pools: _cause("effect", pools))
rule("cause", "(by | using) [a] <cards> ['s] effect", lambda pools: _cause("effect", pools))

rule("boon", "<KEYWORD>", keyword)
rule("boon", "the <ATTRIBUTE> attribute", lambda name: Change("attribute", word=name))
rule("boon", "<SIGNED> power", lambda amount: Change("power", amount))
rule("boon", "<SIGNED> cost", lambda amount: Change("cost", amount))
rule("boon", "a additional <SIGNED> power", lambda amount: Change("power", amount, ADDITIONAL))
rule(
    "boon", "<stat> equal to <amount>", lambda stat, n: None if "base" in stat else Change(stat, n)
)
rule("boons", "<boon> [[and] <boons>]", lambda one, more: (one, *(more or ())))
rule(
    "scale",
    "(for (every | each) | per) [<NUM>] [of] <counted>",
    lambda every, amount: None if every == 0 else (every or 1, amount),
)
rule("bonus", "<boons> [each] [<duration>] [<scale> [<duration>]]", _boons)
rule("bonus", "<duration> <boons> [<scale>]", lambda until, b, scale: _boons(b, until, scale, None))
words(
    "harm",
    {
        "koed": ("no K.O.",),
        "rested": ("no rest",),
        "set as active": ("no set active",),
        "removed from the field": ("no removal",),
        "returned to <home> hand": ("no return",),
        "returned to <home> hand or deck": ("no return", "no sending to deck"),
        "(returned to | placed at the bottom of) <home> deck": ("no sending to deck",),
    },
)
rule("harms", "<harm> [or <harms>]", joined)
words("on-arrival", {"on the turn in which it (is | was) played": True})

rule(
    "denial",
    "be <harms> [<cause>]",
    lambda kinds, cause: tuple(Change(k, cause=cause) for k in kinds),
)
words("denial", {"attack": (Change("no attack"),), "block": (Change("no block"),)})
words(
    "denial",
    {"be blocked": (keyword(UNBLOCKABLE),), "be played by effect": (Change("no effect play"),)},
)
rule(
    "denial",
    "activate [a | its] <KEYWORD>",
    lambda word: (Change("no block"),) if word == BLOCKER else None,
)
rule(
    "denial",
    "attack [a] <cards> [<on-arrival>]",
    lambda pools, new: (c := about("no attack when new" if new else "no attack", pools)) and (c,),
)
rule(
    "denial",
    "be <harm> <cause> or <cause>",
    lambda kinds, *causes: tuple(Change(kind, cause=c) for kind in kinds for c in causes),
)
rule(
    "denial",
    "be <harm> <cause> or <harm> <cause>",
    lambda one, cause, other, other_cause: (
        *(Change(kind, cause=cause) for kind in one),
        *(Change(kind, cause=other_cause) for kind in other),
    ),
)
rule("denial", "attack <on-arrival>", lambda _: (Change("no attack when new"),))
rule("denial", "leave the field <cause>", lambda cause: (Change("no removal", cause=cause),))
rule(
    "denial",
    "be blocked by [a] <cards>",
    lambda pools: (c := about("not blocked by", pools)) and (c,),
)
rule(
    "denial",
    "activate [its] <TIMING> effect",
    lambda label: (Change("timing negated", word=label),) if label in OWN_TIMINGS else None,
)
words("denial", {"be attacked": (Change("no target"),)})
rule("predicate", "[each | also] gain <bonus>")
rule(
    "predicate",
    "lose <KEYWORD> [<duration>]",
    lambda word, until: _timed((Change("lost keyword", word=word),), until),
)
rule(
    "predicate",
    "lose <NUM> <stat> [<duration>]",
    lambda size, stat, until: (
        (changes := _restated(stat, ("by", -size))) and _timed(changes, until)
    ),
)
rule("predicate", "cannot <denial> [<duration>]", _timed)
words(  # it could attack on no turn before that one
    "predicate",
    {
        "cannot attack (during | on) (opponent's | their) next turn": (
            (Change("no attack"), "opponent's next turn ends"),
        )
    },
)
rule(
    "predicate",
    "cannot <denial> or <denial> [<duration>]",
    lambda one, other, until: _timed(one + other, until),
)
words(
    "leave",
    {
        "can attack character <on-arrival>": (keyword(RUSH_CHARACTER),),
        "can attack <on-arrival>": (keyword(RUSH),),
        "can [also] attack [opponent's] active character": (Change("attack active"),),
        "'s effect is negated | have (their | its) effect negated": (Change("negated"),),
    },
)
words("shift", {"reduce | reduced | decrease | decreased": -1, "increase | increased": 1})
rule("becoming", "become <NUM>", lambda number: ("to", number))
rule("becoming", "become (the same as | equal to) <amount>", lambda amount: ("to", amount))
rule("becoming", "become the same as <settled>", lambda target: ("like", target))
rule("becoming", "(is | will be) <shift> by <NUM>", lambda sign, size: ("by", sign * size))
rule("setting", "to <NUM>", lambda number: ("to", number))
rule("leave", "'s <stat> <becoming>", _restated)
rule("leave", "have a base power of <NUM>", lambda power: (Change("base power", power),))
rule("leave", "cost <NUM> <more>", lambda size, op: (Change("cost", size if op == ">" else -size),))
rule("leave", "can only attack <cards>", _only_attacking)
rule("predicate", "<leave> [<duration>]", _timed)
words(
    "predicate",
    {
        "((will | do) not | cannot) become active (in | during) (<whose> | the) next refresh phase": (
            (Change("no refresh"), "next refresh"),
        ),
        "do not become active (in | during) (your [and opponent's] | the) refresh phase": (
            (Change("no refresh"), None),
        ),
    },
)
rule("predicates", "<predicate> [and <predicates>]", joined)

rule("clause", "<subject> <predicates>", grants)
rule(
    "clause",
    "<scale> <subject> gain <boons> [<duration>]",
    lambda scale, target, boons, until: (
        (timed := _boons(boons, until, scale, None)) and grants(target, timed)
    ),
)
rule(
    "clause",
    "<duration> <subject> <predicates>",
    lambda until, target, timed: grants(target, tuple((c, own or until) for c, own in timed)),
)
rule("clause", "the <stat> of <subject> <becoming> [<duration>]", _restating)
rule("verb", "(set | change) the <stat> of <subject> <setting> [<duration>]", _restating)
rule(
    "verb",
    "(set | change) <subject> 's <stat> <setting> [<duration>]",
    lambda target, stat, *rest: _restating(stat, target, *rest),
)
rule(
    "verb",
    "<shift> (the <stat> of <subject> | <subject> 's <stat>) by <NUM> [<duration>]",
    lambda sign, stat, target, owner, its, size, until: _restating(
        stat or its, target or owner, ("by", sign * size), until
    ),
)
rule(
    "clause",
    "the effect of <subject> is negated [<duration>]",
    lambda target, until: (Grant(target, (Change("negated"),), until),),
)
rule(
    "verb",
    "swap the base power of <target> [with each other] <duration>",
    lambda target, until: (SwapPower(target, until),),
)
rule(
    "clause",
    "none of <subject> can <denial> [<duration>]",
    lambda t, cs, until: grants(t, _timed(cs, until)),
)
rule(
    "clause",
    "<duration> none of <subject> can attack unless <clause> when it attack",
    lambda until, target, steps: _toll(target, steps, until),
)
rule("keywords", "<KEYWORD> or <KEYWORD>", lambda one, other: (one, other))
rule("keywords", "<KEYWORD> <keywords>", lambda one, more: (one, *more))
rule("clause", "<subject> gain <keywords> [<duration>]", _one_keyword)
rule("verb", "give <subject> <bonus>", grants)
rule(
    "verb",
    "give <bonus> to <subject> [<duration>]",
    lambda timed, target, until: grants(target, tuple((c, own or until) for c, own in timed)),
)
rule(
    "verb",
    "negate the <TIMING> effect of <subject> [<duration>]",
    lambda label, target, until: (Grant(target, (Change("timing negated", word=label),), until),),
)
rule(
    "verb",
    "give <NUM> <thing> <boons> and the other <boons> <duration>",
    lambda n, _, *rest: _one_and_other(*rest) if n == 1 else None,
)
rule(
    "verb",
    "give <subject> <bonus> and <subject> <bonus>",
    lambda one, first, other, second: grants(one, first) + grants(other, second),
)
rule(
    "verb",
    "negate the effect of <subject> [<duration>]",
    lambda target, until: (Grant(target, (Change("negated"),), until),),
)
rule(
    "clause",
    "<subject> 's base power and <subject> 's base power become <NUM> [<duration>]",
    lambda one, other, power, until: _base_power(both(one, other), power, until),
)
