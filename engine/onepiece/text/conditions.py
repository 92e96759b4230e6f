"""Phrases that follow "if"."""

from dataclasses import replace
from typing import Any

from engine.onepiece.cards import CHARACTER
from engine.onepiece.effects import (
    REMEMBERED,
    SELF,
    THIS,
    AllOf,
    Amount,
    AnyOf,
    Compare,
    Condition,
    Count,
    Every,
    Fact,
    Fits,
    Happened,
    Is,
    Lacks,
    Not,
    Op,
    Pool,
    Sum,
    Who,
)
from engine.onepiece.text.nouns import Pools, category, category_of, joined, owned, state
from engine.onepiece.text.parser import rule, words
from engine.onepiece.tree import find, rewrite

SOME = (((">=", 1),),)
NONE = ((("==", 0),),)


def all_of(*conditions: Condition) -> Condition:
    parts = [p for c in conditions for p in (c.conditions if isinstance(c, AllOf) else (c,))]
    return parts[0] if len(parts) == 1 else AllOf(tuple(parts))


def any_of(*conditions: Condition) -> Condition:
    parts = [p for c in conditions for p in (c.conditions if isinstance(c, AnyOf) else (c,))]
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def _within(amount: Amount, ranges: Any) -> Condition:
    return any_of(*(all_of(*(Compare(amount, op, n) for op, n in one)) for one in ranges))


def _holding(ranges: Any, pools: Pools) -> Condition:
    return _within(Count(Every(pools)), ranges)


def _named_cards(names: tuple[str, ...], place: Pool | None) -> Condition:
    pools = (replace(place or Pool(), traits=(Is("name", (name,)),)) for name in names)
    return all_of(*(_holding(SOME, (pool,)) for pool in pools))


def _held_by(owner: Who, condition: Any) -> Any:
    """Give the owner to every counted pool, or nothing if one belongs to the other player."""
    clashes = []

    def claim(node: Any) -> Any:
        if isinstance(node, Compare) and isinstance(node.left, Count):
            assert isinstance(node.left.target, Every)
            pools = owned(node.left.target.pools, owner)
            clashes.append(pools is None)
            return replace(node, left=Count(Every(pools or ())))
        return node

    claimed = rewrite(condition, claim)
    return None if any(clashes) else claimed


def _of(owner: Who, pools: Pools) -> Count:
    return Count(Every(tuple(replace(pool, owner=owner) for pool in pools)))


def _versus(player: Who, op: Op, pools: Pools, rival: Who, gap: int | None = None) -> Any:
    if player == rival or owned(pools, player) is None:
        return None
    return _compare(_of(player, pools), (op, gap or 0), _of(rival, pools))


def _compare(left: Amount, relation: tuple[Op, int], right: Amount) -> Compare:
    op, gap = relation
    if not gap:
        return Compare(left, op, right)
    if op == "<":
        return Compare(left, "<=", Sum((right,), (gap,)))
    return Compare(left, ">=", Sum((right, gap)))


def _compare_places(left: Amount, relation: tuple[Op, int], place: Pool) -> Compare | None:
    """ "…than the number on your opponent's field" counts the same things there."""
    if not (isinstance(left, Count) and isinstance(left.target, Every)):
        return None
    pools = tuple(replace(p, areas=place.areas, owner=place.owner) for p in left.target.pools)
    return _compare(left, relation, Count(Every(pools)))


def _only(pools: Pools, owner: Who = "you") -> Fits | None:
    if len(pools) > 1 or category_of(pools[0]) != CHARACTER:
        return None
    traits = tuple(trait for trait in pools[0].traits if trait != category(CHARACTER))
    return Fits(Every((Pool((), owner, (category(CHARACTER),)),)), traits)


def _is_a(pools: Pools) -> Any:
    if any(pool.areas or pool.owner != "any" for pool in pools):
        return None
    return AnyOf(tuple(Fits(SELF, pool.traits) for pool in pools))


def _about(target: Any, description: Condition) -> Condition:
    """Descriptions are built about this card, and then moved to their real subject."""

    def move(node: Any) -> Any:
        if isinstance(node, AnyOf):
            return any_of(*node.conditions)
        return replace(node, target=target) if isinstance(node, Fits) else node

    return rewrite(description, move)


def _fits(*traits: Any) -> Fits:
    return Fits(SELF, traits)


words("player", {"you": "you", "your opponent": "opponent"})
words("more", {"more": ">", "less": "<"})
rule(
    "ranges",
    "[a total of] <bounds> [or <bounds>]",
    lambda one, other: (
        (((("==", one[1]),), (("==", one[2]),)) if other is None else None)
        if one[0] == "one of"
        else None
        if other and other[0] == "one of"
        else joined((one,), other and (other,))
    ),
)
words("ranges", {"a | any": SOME, "no": NONE})
rule(
    "holding",
    "<NAME> and <names> [<place>]",
    lambda one, more, place: _named_cards((one, *more), place),
)
rule("holding", "<ranges> <cards>", _holding)
rule(
    "holding",
    "<names> [<place>]",
    lambda names, place: _holding(SOME, (replace(place or Pool(), traits=(Is("name", names),)),)),
)
rule("holdings", "<holding>")
rule("holdings", "<holding> and <holdings>", all_of)
rule("holdings", "<holding> or <holdings>", any_of)

rule("fact", "<player> have <holdings>", _held_by)
rule(
    "fact",
    "<player> do not have <holding>",
    # Not having 5 of something is having fewer than 5.
    lambda owner, held: (
        (mine := _held_by(owner, held))
        and (replace(mine, op="<") if getattr(mine, "op", "") == "==" else Not(mine))
    ),
)
rule("fact", "there is <holding>")
rule(
    "fact",
    "[either] you or your opponent have <holding>",
    lambda held: (
        (a := _held_by("you", held)) and (b := _held_by("opponent", held)) and any_of(a, b)
    ),
)
rule(
    "fact",
    "you and your opponent have a total of <bounds> <cards>",
    lambda bounds, pools: (
        None
        if bounds[0] == "one of"
        else _within(Sum((_of("you", pools), _of("opponent", pools))), (bounds,))
    ),
)
rule("fact", "<player> have <more> <cards> than <player> [do]", _versus)
rule(
    "fact",
    "<player> have at least <NUM> <more> <cards> than <player> [do]",
    lambda player, gap, op, pools, rival: _versus(player, op, pools, rival, gap),
)
rule(
    "fact",
    "<player> have the same number of <cards> as <player>",
    lambda player, pools, rival: _versus(player, "==", pools, rival),
)
rule("relation", "<than>", lambda op: (op, 0))
rule("relation", "at least <NUM> <more> than", lambda gap, op: (op, gap))
rule("fact", "<amount> is <relation> <amount>", _compare)
rule("fact", "<amount> is <relation> the number <place>", _compare_places)
rule("fact", "<amount> is <ranges>", _within)
rule(
    "fact",
    "the only character on <whose> field is <kind>",
    lambda owner, pools: _only(pools, owner),
)
rule("fact", "<player> (only have | have only) <kind>", lambda owner, pools: _only(pools, owner))
rule(
    "fact",
    "all [of] <cards> is <stance>",
    lambda pools, stance: _holding(
        NONE, tuple(replace(pool, traits=(*pool.traits, Lacks(stance))) for pool in pools)
    ),
)

rule("description", "have <qualities>", lambda traits: _fits(*traits))
rule("description", "do not have <qualities>", lambda traits: Not(_fits(*traits)))
rule("description", "is <names>", lambda names: _fits(Is("name", names)))
rule("description", "is not <names>", lambda names: _fits(Lacks(Is("name", names))))
rule("description", "is <stance>", _fits)
rule("description", "is <colors>", lambda colors: _fits(Is("color", colors)))
rule("description", "is a <cards>", _is_a)
rule(
    "description",
    "'s attribute (is | include) <attributes>",
    lambda names: _fits(Is("attribute", names)),
)
rule("description", "'s type include <parts>", lambda parts: _fits(Is("type part", parts)))
rule("description", "'s [card] name include <parts>", lambda parts: _fits(Is("name part", parts)))
rule("description", "'s color include <colors>", lambda colors: _fits(Is("color", colors)))
words(
    "description",
    {
        "was played (on | during) this turn": _fits(state("played this turn")),
        "(battle | battled | have battled) opponent's character during this turn": _fits(
            state("that battled a Character this turn")
        ),
    },
)
rule("description", "is not <stance>", lambda stance: _fits(Lacks(stance)))
rule("descriptions", "<description>")
rule("descriptions", "<description> or <stance>", lambda one, stance: any_of(one, _fits(stance)))
rule("descriptions", "<description> and <descriptions>", all_of)
rule("descriptions", "<description> or <descriptions>", any_of)
rule("fact", "<settled> <descriptions>", _about)
words(
    "fact",
    {
        "(you | it) do [so]": Fact("did"),
        "(you | it) do not": Not(Fact("did")),
        "it is your turn": Fact("your turn"),
        "it is opponent's turn": Fact("opponent's turn"),
        "it is your second turn or later": Fact("past first turn"),
        "[you] have not drawn a card using this <thing> 's effect during this turn": Fact("unused"),
    },
)
rule("facts", "<fact> [and] <facts>", all_of)
rule("facts", "<fact>")
rule("condition", "<facts>")
rule("condition", "<fact> or [if] <fact>", any_of)
rule(
    "fact",
    "<event> during this turn",
    lambda events: (
        Happened(events)
        if all(e.event in REMEMBERED and THIS not in find(e, Is) for e in events)
        else None
    ),
)
