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
    Ref,
    Sum,
    Total,
    When,
    Who,
)
from engine.onepiece.text.nouns import (
    FIELD,
    Pools,
    bounded,
    category,
    category_of,
    described,
    joined,
    owned,
    state,
)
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


def exclude_each_other(one: Condition, other: Condition) -> bool:
    """Whether they are plainly alternatives: a fact and its denial, or one card under two names."""
    if Not(one) == other or one == Not(other):
        return True
    if not (isinstance(one, Fits) and isinstance(other, Fits) and one.target == other.target):
        return False
    match one.traits, other.traits:
        case [Is("name" | "category" as key, these)], [Is(other_key, those)]:
            return key == other_key and set(these).isdisjoint(those)
    return False


def within(amount: Amount, ranges: Any) -> Condition:
    return any_of(*(all_of(*(Compare(amount, op, n) for op, n in one)) for one in ranges))


def _holding(ranges: Any, pools: Pools) -> Condition:
    return within(Count(Every(pools)), ranges)


def _named_cards(groups: list[tuple[str, ...]], noun: Pools | None, details: Any) -> Any:
    """There is a card of each group of names, and each is as described."""
    kinds = [described((Is("name", names),), noun or (Pool(),), details) for names in groups]
    return all_of(*(_holding(SOME, pools) for pools in kinds if pools)) if all(kinds) else None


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


def _held_by_both(held: Condition) -> Condition | None:
    mine, theirs = _held_by("you", held), _held_by("opponent", held)
    return all_of(mine, theirs) if mine and theirs else None


def _also_there(owner: Who, held: Condition, there: Condition) -> Condition | None:
    """After "you have A on your field", "there is B" is about that field too."""
    if not any(FIELD in pool.areas for pool in find(held, Pool)):
        return None
    both: Condition | None = _held_by(owner, all_of(held, there))
    return None if any(pool.areas for pool in find(there, Pool)) else both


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
    pools = tuple(
        replace(p, areas=place.areas or p.areas, owner=place.owner) for p in left.target.pools
    )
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


def _how_many_fit(ranges: Any, pools: Pools, description: Condition) -> Condition | None:
    if not isinstance(description, Fits):
        return None
    fitting = described(None, pools, description.traits)
    return _holding(ranges, fitting) if fitting else None


def _attacking(attacker: Any, aims: Pools) -> Condition:
    """The target is always the other player's, so only what it is needs testing."""
    aimed = any_of(*(Fits(Ref("defender"), pool.traits) for pool in aims))
    return all_of(Fits(attacker, (state("attacking"),)), aimed)


def _happened(events: tuple[When, ...]) -> Happened | None:
    """The game remembers neither which very card it was, nor how many, nor against what."""
    kept = all(
        e.event in REMEMBERED and THIS not in find(e, Is) and e.least == 1 and not e.other
        for e in events
    )
    return Happened(events) if kept else None


def _fits(*traits: Any) -> Fits:
    return Fits(SELF, traits)


words("player", {"you": "you", "your opponent": "opponent"})
words("more", {"more": ">", "less": "<"})
rule("gap", "at least <NUM> | <NUM> or more", lambda one, other: one or other)
rule(
    "ranges",
    "[a total of] <bounds> [or <bounds>]",
    lambda one, other: (
        (tuple((("==", number),) for number in one[1:]) if other is None else None)
        if one[0] == "one of"
        else None
        if other and other[0] == "one of"
        else joined((one,), other and (other,))
    ),
)
words("ranges", {"a | any": SOME, "no": NONE})
rule(
    "holding",
    "[both] <NAME> and <names> [<noun>] [<details>]",
    lambda one, more, *rest: _named_cards([(name,) for name in (one, *more)], *rest),
)
rule("holding", "<ranges> <cards>", _holding)
rule("holding", "<names> [<noun>] [<details>]", lambda names, *rest: _named_cards([names], *rest))
rule("holding", "<ranges> life", lambda ranges: _holding(ranges, (Pool(("life",)),)))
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
    "<whose> <area> have <ranges> <kind>",
    lambda owner, area, ranges, pools: (
        (there := described(None, pools, (Pool((area,), owner),))) and _holding(ranges, there)
    ),
)
rule(
    "fact",
    "(both you and your opponent | you and your opponent each | (both | each) player) have <holding>",
    _held_by_both,
)
rule(
    "fact",
    "neither (you nor your opponent | player) have <holding>",
    lambda held: _held_by_both(Not(held)),
)
rule(
    "fact",
    "([either] you or your opponent | either player) have <holding>",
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
        else within(Sum((_of("you", pools), _of("opponent", pools))), (bounds,))
    ),
)
rule("fact", "<player> have <more> <cards> than <player> [do]", _versus)
rule(
    "fact",
    "<player> have (equal [to] | the same [number]) <or> <cards> (than | as) <player> [do]",
    _versus,
)
rule(
    "fact",
    "<player> have (as many | the same number of) <cards> as <player> <or>",
    lambda player, pools, rival, op: _versus(player, op, pools, rival),
)
rule(
    "fact",
    "<player> have <gap> <more> <cards> than <player> [do]",
    lambda player, gap, op, pools, rival: _versus(player, op, pools, rival, gap),
)
rule(
    "fact",
    "<player> have <gap> <cards> <more> than <player> [do]",
    lambda player, gap, pools, op, rival: _versus(player, op, pools, rival, gap),
)
rule(
    "fact",
    "<player> have the same number of <cards> as <player>",
    lambda player, pools, rival: _versus(player, "==", pools, rival),
)
rule("relation", "<than>", lambda op: (op, 0))
rule("relation", "<gap> <more> than", lambda gap, op: (op, gap))
rule("fact", "<amount> is <relation> <amount>", _compare)
rule("fact", "<amount> is <relation> the number <place>", _compare_places)
rule(
    "fact",
    "<amount> is <relation> <whose>",
    lambda left, relation, owner: _compare_places(left, relation, Pool(owner=owner)),
)
rule("fact", "<amount> is <ranges>", within)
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
rule("description", "(is | 's [card] name is) <names>", lambda names: _fits(Is("name", names)))
rule("description", "is not <names>", lambda names: _fits(Lacks(Is("name", names))))
rule("description", "is neither <NAME> nor <NAME>", lambda *names: _fits(Lacks(Is("name", names))))
rule("description", "is <stance>", _fits)
rule("description", "is <colors>", lambda colors: _fits(Is("color", colors)))
rule("description", "is a <cards>", _is_a)
rule("description", "is a <types> type", lambda types: _fits(Is("type", types)))
rule("description", "is not a <cards>", lambda pools: (kind := _is_a(pools)) and Not(kind))
rule(
    "description",
    "(is | have been) given (a | <bounds>) don card",
    lambda bounds: _fits(*bounded("DON!!", bounds or SOME[0])),
)
rule(
    "description",
    "'s attribute (is | include) <attributes>",
    lambda names: _fits(Is("attribute", names)),
)
rule("description", "'s type include <parts>", lambda parts: _fits(Is("type part", parts)))
rule("description", "'s [card] name include <parts>", lambda parts: _fits(Is("name part", parts)))
rule("description", "'s color include <colors>", lambda colors: _fits(Is("color", colors)))
rule(
    "description",
    "('s color include | is) [both] <color> and <color>",
    lambda *colors: _fits(*(Is("color", (color,)) for color in colors)),
)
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
rule(
    "fact",
    "the attacking <category> <descriptions>",
    lambda name, description: _about(Ref("attacker"), all_of(_fits(category(name)), description)),
)
rule("fact", "<settled> <descriptions>", _about)
words("quantity", {"any | one": SOME, "none": NONE})
rule("fact", "<quantity> of <cards> <description>", _how_many_fit)
rule("fact", "<settled> is attacking <actor>", _attacking)
rule(
    "fact",
    "you have <ranges> don card given to <cards>",
    lambda ranges, pools: within(Total("DON!!", Every(pools)), ranges),
)
rule("fact", "all [of] <cards> have <qualities>", lambda pools, traits: Fits(Every(pools), traits))
rule(
    "fact",
    "all [of] <cards> is <kind>",
    lambda pools, kind: (
        Fits(Every(pools), kind[0].traits) if kind == (Pool(traits=kind[0].traits),) else None
    ),
)
rule(
    "fact",
    "you <done> a <thing> | a <thing> (is | was) <done> (by this effect | this way)",
    lambda *_: Compare(Count(Ref("moved")), ">=", 1),
)
words(
    "fact",
    {
        "(you | it) do [so]": Fact("did"),
        "(you | it) do not": Not(Fact("did")),
        "it is your turn": Fact("your turn"),
        "it is opponent's turn | it is not your turn": Fact("opponent's turn"),
        "it is your second turn or later": Fact("past first turn"),
        "[you] have not drawn a card using this <thing> 's effect during this turn": Fact("unused"),
    },
)
rule("facts", "<player> have <holding> and there is <holding>", _also_there)
rule("facts", "<fact> [and] <facts>", all_of)
rule("facts", "<fact>")
rule("condition", "<facts>")
rule(
    "some-fact",
    "<fact> or [if] (<fact> | <some-fact>)",
    lambda one, *more: any_of(one, *filter(None, more)),
)
rule("condition", "<some-fact>")
rule("fact", "<event> [during] this turn", _happened)
rule(
    "fact",
    "<player> have not <feat> [during] this turn",
    lambda player, feat: (events := feat(player)) and (done := _happened(events)) and Not(done),
)
rule(
    "fact",
    "<actor> have not (attacked | been <fates>) [during] this turn",
    lambda pools, fates: (
        (done := _happened(tuple(replace(e, subject=pools) for e in fates or (When("attacks"),))))
        and Not(done)
    ),
)
