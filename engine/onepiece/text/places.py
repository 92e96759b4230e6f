"""Says in which areas the cards are that a phrase describes without naming one."""

from dataclasses import replace
from typing import Any

from engine.onepiece.cards import CHARACTER, DON, EVENT, LEADER, STAGE
from engine.onepiece.effects import (
    THIS,
    Count,
    Every,
    Is,
    Pool,
    When,
)
from engine.onepiece.text.nouns import FIELD, Pools, category, category_of, state
from engine.onepiece.text.selectors import DISTINCT
from engine.onepiece.tree import find

_AREAS = {LEADER: ("leader",), CHARACTER: ("character",), STAGE: ("stage",), DON: ("cost", "given")}
ON_FIELD = ("leader", "character", "stage", "cost", "given")


class Unclear(Exception):
    """The words were understood, but not what the engine should do about them."""


def on_field(pool: Pool) -> Pool:
    """Turn "Characters" into the Character area, and "cards" into every area that might fit."""
    if pool.areas and FIELD not in pool.areas:
        return pool
    kind = category_of(pool)
    if kind == EVENT:
        raise Unclear
    tagged = any(t == THIS or t.key != "state" for t in find(pool.traits, Is))
    areas = _AREAS[kind] if kind else ON_FIELD[:3] if tagged else ON_FIELD
    others = tuple(area for area in pool.areas if area != FIELD)
    traits = tuple(t for t in pool.traits if others or t != category(kind))
    return Pool(others + areas, pool.owner, traits)


def merged(pools: Pools) -> Pools:
    merged: dict[Any, tuple[str, ...]] = {}
    for pool in pools:
        key = (pool.owner, pool.traits)
        merged[key] = tuple(dict.fromkeys(merged.get(key, ()) + pool.areas))
    return tuple(Pool(areas, *key) for key, areas in merged.items())


def _is_secret(pool: Pool) -> bool:
    open_ = (
        not pool.traits or state("face-up") in pool.traits or pool.traits == (state("face-down"),)
    )
    return not open_ and bool({"hand", "deck", "life"} & set(pool.areas))


def placed(node: Any) -> Any:
    """Put whatever is counted, compared or listened for on the field, unless it names an area."""
    if isinstance(node, Every):
        if any(_is_secret(pool) for pool in node.pools):
            raise Unclear  # nobody could check it, and the answer would give hidden cards away
        return Every(merged(tuple(map(on_field, node.pools))))
    if isinstance(node, Count) and isinstance(node.target, Every) and DISTINCT in find(node, Is):
        pools = (
            replace(p, traits=tuple(t for t in p.traits if t != DISTINCT))
            for p in node.target.pools
        )
        return Count(Every(tuple(pools)), names=True)
    if isinstance(node, When):
        subject, other = (merged(tuple(map(on_field, p))) for p in (node.subject, node.other))
        return replace(node, subject=subject, other=other)
    return node
