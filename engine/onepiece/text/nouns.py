"""Phrases that describe cards: "your opponent's rested Characters with a cost of 3 or less"."""

from dataclasses import dataclass, replace
from typing import Any

from engine.onepiece.cards import CHARACTER, COLORS, DON, EVENT, LEADER, STAGE
from engine.onepiece.effects import (
    THIS,
    Either,
    Is,
    Lacks,
    Measures,
    Node,
    Noted,
    Pool,
    Shares,
    Stat,
    Sum,
    Total,
    Trait,
    Who,
)
from engine.onepiece.text.parser import rule, words

Pools = tuple[Pool, ...]
FIELD = "field"  # stands for its areas until the linker knows what is done with the cards


@dataclass(frozen=True)
class Capped(Node):
    """Stands among a description's traits for a limit on the picked cards together."""

    total: Measures


def state(name: str) -> Is:
    return Is("state", (name,))


_STANCES = (state("active"), state("rested"))


def category(name: str) -> Is:
    return Is("category", (name,))


def category_of(pool: Pool) -> str:
    found = (t.values[0] for t in pool.traits if isinstance(t, Is) and t.key == "category")
    return next(found, "")


def joined(first: tuple[Any, ...] | None, rest: tuple[Any, ...] | None) -> tuple[Any, ...]:
    return (first or ()) + (rest or ())


def owned(pools: Pools, owner: Who | None) -> Pools | None:
    """The pools as someone's, unless they are already someone else's."""
    if owner in (None, "any"):
        return pools
    if any(pool.owner not in ("any", owner) for pool in pools):
        return None
    return tuple(replace(pool, owner=owner or "any") for pool in pools)


def _applies(trait: Trait, pool: Pool) -> bool:
    """In "Leader or Character cards with a cost of 5", the cost is the Character's alone."""
    if not isinstance(trait, Measures):
        return True
    without = (LEADER, DON) if "cost" in trait.stat else (DON, EVENT, STAGE)
    return category_of(pool) not in without


def described(before: Any, heads: Pools, after: Any) -> Pools | None:
    parts = joined(before, after)
    places = [part for part in parts if isinstance(part, Pool)]
    faceless = all(category_of(head) == DON or head.areas == ("life",) for head in heads)
    if faceless and any(isinstance(part, Lacks) and part != Lacks(THIS) for part in parts):
        return None  # an "other than" after such cards is about an earlier noun
    traits = [part for part in parts if not isinstance(part, Pool)]
    if any(not any(_applies(trait, head) for head in heads) for trait in traits):
        return None
    pools: Pools | None = tuple(
        replace(head, traits=(*head.traits, *(t for t in traits if _applies(t, head))))
        for head in heads
    )
    for place in places:
        if pools is None or (place.areas and any(p.areas not in ((), ("given",)) for p in pools)):
            return None
        pools = owned(tuple(replace(p, areas=p.areas or place.areas) for p in pools), place.owner)
    return pools


def _is_limit(trait: Trait) -> bool:
    if isinstance(trait, Either):
        return all(map(_is_limit, trait.traits))
    if isinstance(trait, Lacks):
        return isinstance(trait.trait, Is) and (trait.trait.key == "name" or trait.trait == THIS)
    return isinstance(trait, Measures)


def _is_leading(trait: Trait) -> bool:
    return isinstance(trait, Is) and (trait.key == "color" or trait in _STANCES)


def share_adjectives(first: Pools, rest: Pools) -> Pools:
    """In "a red A or a B" the B is red too, unless it has an owner or a colour of its own.

    The same goes for "rested". This is how the Japanese text and the official answers read it.
    """

    def shared(pool: Pool) -> Pool:
        own = {t.key for t in pool.traits if isinstance(t, Is) and _is_leading(t)}
        traits = [
            trait
            for trait in first[0].traits
            if isinstance(trait, Is) and _is_leading(trait) and trait.key not in own
            if trait.key != "color" or category_of(pool) != DON
        ]
        restated = pool.owner != "any" and not pool.areas  # "from your hand" is said of both
        return pool if restated else replace(pool, traits=(*pool.traits, *traits))

    elsewhere = first[-1].areas and first[-1].areas != rest[-1].areas
    return rest if elsewhere else tuple(map(shared, rest))


def share_place(first: Pools, rest: Pools) -> Pools:
    """An owner named first, and an area named last, hold for the alternatives that name none."""
    last = rest[-1]
    first = tuple(
        replace(p, areas=last.areas, owner=last.owner if p.owner == "any" else p.owner)
        if not p.areas and last.areas and THIS not in p.traits
        else p
        for p in first
    )
    return first + tuple(replace(p, owner=first[0].owner) if p.owner == "any" else p for p in rest)


def _alternatives(first: Pools, rest: Pools) -> Pools | None:
    """In "an A or a B with a cost of 5", the limit is on both, unless it is all that makes a B."""
    last = rest[-1]
    if first[-1].traits == () or last.traits == ():
        return None
    limits = [trait for trait in last.traits if _is_limit(trait)]
    bare = {*last.traits} - {*limits} <= {category(category_of(first[-1]))}
    if not bare and not any(_is_limit(trait) for pool in first for trait in pool.traits):
        first = tuple(
            replace(p, traits=(*p.traits, *(t for t in limits if _applies(t, p)))) for p in first
        )
    return share_place(first, share_adjectives(first, rest))


def bounded(stat: Stat, bounds: Any) -> tuple[Trait, ...]:
    if bounds[0] == "one of":
        return (Either(tuple(Measures(stat, "==", value) for value in bounds[1:])),)
    return tuple(Measures(stat, op, amount) for op, amount in bounds)


def _either(first: Trait, second: Trait) -> Trait:
    return Either((first, *(second.traits if isinstance(second, Either) else (second,))))


def _one_or_other(one: tuple[Trait, ...], other: tuple[Trait, ...]) -> tuple[Trait, ...] | None:
    return (_either(one[0], other[0]),) if len(one) == len(other) == 1 else None


def _lacking(traits: tuple[Trait, ...]) -> tuple[Trait, ...] | None:
    return (Lacks(traits[0]),) if len(traits) == 1 else None


def _apart(stat: Stat, bounds: Any, side: str, amount: Any, card: Any) -> tuple[Trait, ...] | None:
    """ "A cost 2 or more lower than that card"."""
    if len(bounds) > 1 or bounds[0][0] not in ("==", ">="):
        return None
    (op, gap), level = bounds[0], amount or Total(stat, card)
    if side == ">":
        return (Measures(stat, op, Sum((level, gap))),)
    return (Measures(stat, "<=" if op == ">=" else op, Sum((level,), (gap,))),)


words("whose", {"your": "you", "opponent's | their": "opponent"})
words("color", {color: color for color in COLORS})
words("category", {name.lower(): name for name in (LEADER, CHARACTER, EVENT, STAGE)} | {"don": DON})
words("stat", {stat: stat for stat in ("cost", "power", "base cost", "base power")})
words("or", {"or less": "<=", "or more": ">="})
words(
    "than",
    {
        "equal to or less than | less than or equal to | no more than | of up to": "<=",
        "equal to or more than | more than or equal to | no less than": ">=",
        "equal to | the same as": "==",
        "less than": "<",
        "more than": ">",
    },
)
for _list, _item in (("names", "NAME"), ("types", "TYPE"), ("attributes", "ATTRIBUTE")):
    rule(_list, f"<{_item}> [[or | and] <{_list}>]", lambda one, more: (one, *(more or ())))
rule("parts", "<QUOTE> [or <parts>]", lambda one, more: (one, *(more or ())))
rule("colors", "<color> [or <colors>]", lambda one, more: (one, *(more or ())))

# Before the noun.
rule("tag", "<types> type", lambda types: Is("type", types))
rule("tag", "<attributes> attribute", lambda attributes: Is("attribute", attributes))
# Some databases put types and attributes in square brackets too.
rule("tag", "<names> type", lambda types: Is("type", types))
rule("tag", "<names> attribute", lambda attributes: Is("attribute", attributes))
rule("tag", "<names>", lambda names: Is("name", names))
rule("tags", "<tag>")
rule(
    "tags",
    "<tag> (or | and) <tags>",
    lambda a, b: None if a.key == getattr(b, "key", "") else _either(a, b),
)
words("stance", {name: state(name) for name in ("active", "rested", "face-up", "face-down")})
words(
    "stance", {"multicolored": state("multicolored"), "monocolored": Lacks(state("multicolored"))}
)
rule("adjective", "<tags> | <stance>", lambda tags, stance: tags or stance)
rule("adjective", "<colors>", lambda colors: Is("color", colors))
rule(
    "adjective",
    "non - (<colors> | <tags>)",
    lambda colors, tags: Lacks(tags or Is("color", colors)),
)
rule("adjective", "<TIMING>", lambda label: Is("timing", (label,)))
rule(
    "adjective",
    "<measure>",
    lambda traits: traits[0] if len(traits) == 1 else None,
)
rule("adjective", "<KEYWORD>", lambda keyword: Is("keyword", (keyword,)))
words("adjective", {"other": Lacks(THIS), "attacking": state("attacking")})
words("adjective", {"[currently] given": Pool(("given",))})
rule(
    "adjectives",
    "<adjective> [<adjectives>]",
    # Two tags of a kind in a row are a list whose commas were dropped.
    lambda one, more: (
        None
        if more
        and isinstance(one, Is)
        and one.key != "state"
        and any(one.key == getattr(m, "key", "") for m in more)
        else (one, *(more or ()))
    ),
)

# The noun.
rule("categories", "<category>", lambda name: (name,))
rule(
    "categories",
    "<category> [or | and] <categories>",
    lambda name, more: None if name in more else (name, *more),
)
rule("noun", "<categories> [card]", lambda names: tuple(Pool(traits=(category(n),)) for n in names))
words("noun", {"card": (Pool(),), "life card": (Pool(("life",)),)})
rule(
    "noun",
    "character <NAME>",
    lambda name: (Pool(traits=(category(CHARACTER), Is("name", (name,)))),),
)

# After the noun.
rule("bounds", "<NUM> [<or>]", lambda number, op: ((op or "==", number),))
rule("bounds", "(at least | no less than) <NUM>", lambda number: ((">=", number),))
rule("bounds", "(at most | no more than) <NUM>", lambda number: (("<=", number),))
rule("bounds", "<NUM> to <NUM>", lambda low, high: ((">=", low), ("<=", high)))
rule("bounds", "<NUM> or <NUM>", lambda one, other: ("one of", one, other))
rule("bounds", "(between <NUM> and <NUM>)", lambda low, high: ((">=", low), ("<=", high)))
rule("bounds", "<NUM> or more and <NUM> or less", lambda low, high: ((">=", low), ("<=", high)))
rule("bounds", "<NUM> <NUM> or <NUM>", lambda *numbers: ("one of", *numbers))
rule("bounds", "<more> than <NUM>", lambda op, number: ((op, number),))
rule("bounds", "exactly <NUM>", lambda number: (("==", number),))
rule("measure", "<stat> <bounds>", bounded)
rule("measure", "<bounds> [-] <stat>", lambda bounds, stat: bounded(stat, bounds))
rule("measure", "<NUM> <stat> <or>", lambda number, stat, op: (Measures(stat, op, number),))
rule("quality", "[a] <stat> of <bounds>", bounded)
rule("quality", "[a] <measure>")
rule(
    "quality",
    "a total <stat> of <NUM> or less",
    lambda stat, cap: (Capped(Measures(stat, "<=", cap)),),
)
rule(
    "quality",
    "[a] <stat> [of <bounds> that is] <than> <amount>",
    lambda stat, bounds, op, amount: (
        *(bounded(stat, bounds) if bounds else ()),
        Measures(stat, op, amount),
    ),
)
rule(
    "quality",
    "(a | <bounds>) don card given [to it] | <bounds> given don card",
    lambda one, other: bounded("DON!!", one or other or ((">=", 1),)),
)
rule(
    "quality",
    "<more> <stat> than <settled>",
    lambda op, stat, target: (Measures(stat, op, Total(stat, target)),),
)
rule(
    "quality",
    "[a] <stat> <than> <settled>",
    lambda stat, op, target: (Measures(stat, op, Total(stat, target)),),
)
rule("quality", "[a] <stat> <bounds> <more> than (<amount> | <settled>)", _apart)
rule("quality", "a type including <parts>", lambda parts: (Is("type part", parts),))
rule("quality", "a [card] name including <parts>", lambda parts: (Is("name part", parts),))
rule(
    "quality",
    "[both] the <TYPE> and <types> type",
    lambda one, more: tuple(Is("type", (name,)) for name in (one, *more)),
)
rule("quality", "[the | a] <tag>", lambda tag: None if tag.key == "name" else (tag,))
rule("quality", "[a] <TIMING> [effect]", lambda label: (Is("timing", (label,)),))
rule("quality", "[a] <KEYWORD> [effect]", lambda keyword: (Is("keyword", (keyword,)),))
rule("quality", "a <SIGNED> counter", lambda value: (Measures("Counter", "==", value),))
rule("quality", "the same [card] name as <ref>", lambda ref: (Shares("name", ref),))
rule("quality", "the [card] name <names>", lambda names: (Is("name", names),))
rule(
    "quality",
    "the same <stat> as <settled>",
    lambda stat, target: (Measures(stat, "==", Total(stat, target)),),
)
rule(
    "quality",
    "a different [card] name (than | from) <ref>",
    lambda ref: (Lacks(Shares("name", ref)),),
)
rule("quality", "<parts> in its [card] name", lambda parts: (Is("name part", parts),))
rule("quality", "the same color as <ref>", lambda ref: (Shares("color", ref),))
words(
    "quality",
    {
        "no [base] effect": (state("without a base effect"),),
        "a counter": (Measures("Counter", ">", 0),),
        "no counter": (Measures("Counter", "==", 0),),
        "the chosen cost": (Measures("cost", "==", Noted("chosen cost")),),
        "[a] different card name": (state("distinct"),),
    },
)
rule("quality", "no <TIMING> [effect]", lambda label: (Lacks(Is("timing", (label,))),))
rule("quality", "no <KEYWORD> [effect]", lambda keyword: (Lacks(Is("keyword", (keyword,))),))
rule("quality", "no (don card given | given don card)", lambda: (Measures("DON!!", "==", 0),))
rule("qualities", "<quality> [and <qualities>]", joined)
rule("qualities", "<quality> or <quality>", _one_or_other)
words(
    "area",
    {"hand": "hand", "trash": "trash", "deck": "deck", "life [area | card]": "life"}
    | {"field": FIELD, "cost area": "cost", "character area": "character"}
    | {"don deck": "DON!! deck"},
)
rule(
    "areas",
    "<area> [(or | and) [[from | in] your] <areas>]",
    lambda one, more: (one, *(more or ())),
)
rule("place", "(from | in | on) <whose> <areas>", lambda owner, areas: Pool(areas, owner))
words("place", {"(from | on) (the | either player 's) field | in play": Pool((FIELD,))})
words("place", {"in hand": Pool(("hand",))})
words("place", {"[from] among it": Pool(("seen",))})
rule("place", "(from | in) (its | the) owner 's <areas>", lambda areas: Pool(areas))
rule("detail", "<place>", lambda place: (place,))
rule("detail", "[and] (with | that have | which have) <qualities>")
rule("detail", "[and] (without | that do not have) <quality>", _lacking)
rule(
    "detail",
    "that is a different color (than | from) <ref>",
    lambda r: (Lacks(Shares("color", r)),),
)
rule("excluded", "(other than | except) <names>", lambda names: (Lacks(Is("name", names)),))
rule(
    "excluded",
    "(other than | except) your <names>",
    lambda names: (Lacks(Is("name", names)), Pool(owner="you")),
)
words(
    "excluded", {"(other than | except) this (card | character | leader | stage)": (Lacks(THIS),)}
)
rule("detail", "<excluded> [and <qualities>]", joined)
rule("details", "<detail> [<details>]", joined)

rule("kind", "[<adjectives>] <noun> [<details>]", described)
rule(
    "kind",
    "[<adjectives>] <names> [<details>]",
    lambda before, names, after: (
        None
        if any(getattr(trait, "key", "") == "name" for trait in before or ())
        else described(before, (Pool(traits=(Is("name", names),)),), after)
    ),
)
rule("owned-kind", "[<whose>] <kind>", lambda owner, pools: owned(pools, owner))
rule("cards", "<owned-kind>")
rule("cards", "<owned-kind> or <cards>", _alternatives)
rule("detail", "(with | that have) <quality> or with <quality>", _one_or_other)
words("detail", {"given": (Pool(("given",)),)})
rule("detail", "(that | which) is <stance>", lambda stance: (stance,))
rule("detail", "(that | which) is not <stance>", lambda stance: (Lacks(stance),))
rule("detail", "whose <stat> is <bounds>", bounded)
rule("detail", "[that is] given <bounds> don card", lambda bounds: bounded("DON!!", bounds))
rule("detail", "whose [card] name include <parts>", lambda parts: (Is("name part", parts),))
rule("detail", "whose type include <parts>", lambda parts: (Is("type part", parts),))
rule(
    "detail",
    "(other than | except | (that | which) is not [a]) <tag> [card | character]",
    lambda tag: None if tag.key == "name" else (Lacks(tag),),
)
words(
    "detail", {"without a [base] effect": (state("without a base effect"),), "left | remaining": ()}
)
rule("detail", "named <names>", lambda names: (Is("name", names),))
words("detail", {"[that was] played [on | during] this turn": (state("played this turn"),)})
rule("detail", "(that | which) is not <names>", lambda names: (Lacks(Is("name", names)),))
