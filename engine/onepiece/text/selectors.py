"""Phrases that say how many of which cards, and phrases that count them."""

from dataclasses import replace

from engine.onepiece.cards import LEADER
from engine.onepiece.effects import (
    IT,
    MANY,
    SELF,
    THIS,
    Both,
    Count,
    End,
    Every,
    Is,
    Noted,
    Pick,
    Pool,
    Ref,
    Sum,
    Target,
    Top,
    Total,
    Who,
)
from engine.onepiece.text.nouns import (
    Capped,
    Pools,
    category_of,
    owned,
    share_adjectives,
    share_place,
    state,
)
from engine.onepiece.text.parser import rule, words
from engine.onepiece.tree import find

Range = tuple[int, int]
DISTINCT = state("distinct")
THIS_CARD = (Pool(owner="you", traits=(THIS,)),)
_THEIR_HAND = (Pool(("hand",), "opponent"),)  # it is always picked from unseen (R75)


def count(owner: Who, *areas: str) -> Count:
    return Count(Every((Pool(areas, owner),)))


def both(first: Target, rest: Target) -> Both:
    return Both((first, *(rest.parts if isinstance(rest, Both) else (rest,))))


def _pick(size: Range, pools: Pools) -> Target:
    if pools == (Pool(("life",), pools[0].owner),):  # Life leaves from the top (R13)
        return Top("life", pools[0].owner, size[1], up_to=not size[0])
    distinct = any(DISTINCT in pool.traits for pool in pools)
    caps = find(pools, Capped)
    marks = (DISTINCT, *caps[:1])
    pools = tuple(replace(p, traits=tuple(t for t in p.traits if t not in marks)) for p in pools)
    return Pick(pools, *size, distinct=distinct, total=caps[0].total if caps else None)


def _one_each(size: Range, pools: Pools) -> Both | None:
    """Split "1 each of A, B and C" into one pick apiece."""
    if len(pools) == 1:
        pool = pools[0]
        lists = [t for t in pool.traits if isinstance(t, Is) and len(t.values) > 1]
        if len(lists) != 1:
            return None
        others = tuple(trait for trait in pool.traits if trait != lists[0])
        singles = (Is(lists[0].key, (value,)) for value in lists[0].values)
        pools = tuple(replace(pool, traits=(single, *others)) for single in singles)
    return Both(tuple(Pick((pool,), *size) for pool in pools))


def _top(size: Range, end: End, owner: str, area: str) -> Target | None:
    if size[1] == MANY:
        return None
    owners: tuple[Who, ...] = ("you", "opponent") if owner == "each" else (owner,)  # type: ignore[assignment]
    tops = tuple(Top(area, one, size[1], not size[0], end) for one in owners)
    return Both(tops) if len(tops) > 1 else tops[0]


def _leader(pools: Pools) -> Every | None:
    return Every(pools) if all(category_of(pool) == LEADER for pool in pools) else None


def is_one_leader(target: Target) -> bool:
    if not isinstance(target, Every) or len(target.pools) > 1:
        return False
    return target.pools[0].owner != "any" and category_of(target.pools[0]) == LEADER


def _as_pick(target: Target) -> Pick | None:
    if target == SELF:
        return Pick(THIS_CARD, 1, 1)
    if isinstance(target, Every) and _leader(target.pools):
        return Pick(target.pools, 1, 1)
    return target if isinstance(target, Pick) else None


def _one_of(first: Target, second: Target) -> Pick | None:
    """ "Your Leader or 1 of your Characters" is one choice among them all."""
    one, other = _as_pick(first), _as_pick(second)
    if one is None or other is None or one.most != other.most:
        return None
    pools = share_place(one.pools, share_adjectives(one.pools, other.pools))
    if one.pools[0].owner != "any":  # "1 of your Characters" is whole as it stands
        pools = one.pools + (other.pools if other.pools[0].areas else pools[len(one.pools) :])
    return replace(one, pools=pools, least=one.least if other.least else 0)


def _together(first: Target, rest: Target) -> Both:
    """In "up to 1 A and up to 1 B from your trash", both come from the trash."""
    last = rest.parts[-1] if isinstance(rest, Both) else rest
    if isinstance(first, Pick | Every) and isinstance(last, Pick | Every):
        if first.pools[0].owner == "any":
            first = replace(first, pools=share_place(first.pools, last.pools)[: len(first.pools)])
        elif rest is last and last.pools[0].owner == "any" and _leader(first.pools):
            pools = share_adjectives(first.pools, last.pools)
            rest = replace(last, pools=owned(pools, first.pools[0].owner) or pools)
    return both(first, rest)


def _listed(first: Target, second: Target, rest: Target) -> Both | None:
    """ "1 A, 1 B and 1 C" has lost its commas."""
    are_picks = isinstance(first, Pick) and isinstance(second, Pick)
    return _together(first, _together(second, rest)) if are_picks else None


words("thing", {"card | character [card] | leader [or character] | stage | event": True})
words(
    "ref",
    {
        "this <thing> [(from | in) (your | the) trash]": SELF,
        "this card in your hand": Ref("held"),
        "it | that <thing> | the (selected | chosen) <thing>": IT,
        "the card given that don card": IT,
        "the revealed <thing>": Ref("revealed"),
        "the (returned | trashed | placed) <thing>": Ref("moved"),
        "the played <thing> | the [<NUM>] <thing> played (by | with) this effect": Ref("played"),
        "the other [<thing>]": Ref("other"),
        "the rest [of the card] | (the | any) remaining card": Ref("seen"),
        "the attacking <thing>": Ref("attacker"),
        "the <thing> being attacked | the attacked <thing> | the attack target": Ref("defender"),
        "opponent's character you battled [with]": Ref("battled"),
    },
)
rule("size", "[a total of] up to [a total of] <NUM> [total]", lambda most: (0, most))
rule("size", "[a total of] <NUM> [total]", lambda number: (number, number))
rule("size", "<NUM> or more", lambda least: (least, MANY))
words("size", {"any number": (0, MANY), "one": (1, 1), "up to one": (0, 1)})
words("end", {"top": "top", "bottom": "bottom", "top or [the] bottom": "either"})
words("pile", {"deck": "deck", "life [card | area]": "life"})
rule("pile-owner", "<whose>")
words("pile-owner", {"your or opponent's": "any", "each of your and opponent's": "each"})

rule("single", "<ref>")
rule("single", "<size> card from the <end> of <pile-owner> <pile>", _top)
rule(
    "single",
    "the <end> (card | <NUM> card) of <whose> <pile>",
    lambda end, number, owner, area: Top(area, owner, number or 1, end=end),
)
rule("single", "<size> [of] <cards>", _pick)
rule("single", "a number of <cards> equal to <amount>", lambda pools, n: _pick((n, n), pools))
rule(
    "single",
    "[a number of] card from the <end> of <whose> <pile> equal to <amount>",
    lambda end, owner, area, number: Top(area, owner, number, end=end),
)
rule("single", "<size> card at random from opponent's hand", lambda size: Pick(_THEIR_HAND, *size))
rule(
    "single",
    "this <thing> with <qualities>",
    lambda _, traits: Pick((Pool(owner="you", traits=(THIS, *traits)),), 1, 1),
)
rule("single", "<size> [of] each of <cards>", _one_each)
rule("single", "<size> of the revealed card", lambda size: Pick((Pool(("revealed",)),), *size))
rule("single", "<size> of (it | that card)", lambda size: Pick((Pool(("it",)),), *size))
rule("single", "(all [of] | each of) <cards>", Every)
rule("single", "<cards>", _leader)
rule("single", "your <NUM> <kind>", lambda n, pools: Pick(owned(pools, "you") or pools, n, n))
rule("single", "<whose> [entire | whole] hand", lambda owner: Every((Pool(("hand",), owner),)))
rule("target", "<single>")
rule("target", "<single> or [to] <single>", _one_of)
rule("target", "[both] <single> and <target>", _together)
rule("target", "<single> <single> and <target>", _listed)

# What gains or cannot do something may be named with no "all".
rule("subject", "<target>")
rule("subject", "<cards>", Every)
rule(
    "subject",
    "<single> and <cards>",
    lambda first, pools: _together(first, Every(pools)) if pools[0].owner != "any" else None,
)
rule("subject", "<cards> and <target>", lambda pools, rest: both(Every(pools), rest))

rule("settled", "<ref>")
rule("settled", "<cards>", _leader)
rule(
    "settled",
    "<cards>",
    lambda pools: Ref("attacker") if all(state("attacking") in p.traits for p in pools) else None,
)
words("done", {"trashed | returned | koed | placed": True})
words(
    "moved",
    {
        "<thing> <done> [at the bottom of your deck | to your (deck | hand)]"
        " [[in] this way | by this effect]": Count(Ref("moved")),
        "<done> <thing>": Count(Ref("moved")),
        "(don card | character | card) rested [[in] this way | by this effect]": Count(
            Ref("rested")
        ),
        "<thing> revealed [[in] this way | by this effect]": Count(Ref("revealed")),
    },
)
rule("counted", "<moved>")
rule(
    "counted",
    "<kind> <player> have",
    lambda pools, owner: (mine := owned(pools, owner)) and Count(Every(mine)),
)
rule("counted", "don card given to <settled>", lambda target: Total("DON!!", target))
rule("counted", "don card given to <cards>", lambda pools: Total("DON!!", Every(pools)))
rule("counted", "<stat> (of | on) <settled>", Total)
rule("counted", "<cards>", lambda pools: Count(Every(pools)))
rule(
    "counted",
    "different card name (among | of) <cards>",
    lambda pools: Count(Every(pools), names=True),
)
rule("amount", "the [total] number of <counted>")
rule(
    "amount",
    "the total [number] of your and opponent's <kind>",
    lambda pools: (
        Sum(tuple(Count(Every(owned(pools, who) or ())) for who in ("you", "opponent")))
        if all(pool.owner == "any" for pool in pools)
        else None
    ),
)
rule(
    "amount",
    "the total [number] of <cards> and <cards>",
    lambda *sorts: (
        Sum(tuple(Count(Every(pools)) for pools in sorts))
        if all(pool.owner != "any" for pools in sorts for pool in pools)
        else None
    ),
)
rule(
    "amount",
    "<whose> number of <kind>",
    lambda owner, pools: (mine := owned(pools, owner)) and Count(Every(mine)),
)
rule("amount", "the total <stat> of <cards>", lambda stat, pools: Total(stat, Every(pools)))
rule("amount", "the <stat> of <settled>", Total)
rule("amount", "<settled> 's <stat>", lambda target, stat: Total(stat, target))
rule("amount", "<whose> life", lambda owner: count(owner, "life"))
words(
    "amount",
    {
        "the number [of card] you <done> (to | at the bottom of) your deck": Count(Ref("moved")),
        "the chosen (cost | number)": Noted("chosen cost"),
    },
)
