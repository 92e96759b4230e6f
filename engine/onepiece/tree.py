"""Walks and rewrites compiled effects."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from engine.onepiece.effects import Node, Pick, Target

T = TypeVar("T")


def walk(value: object) -> Iterator[Node]:
    """Every node in a value, parents first."""
    if isinstance(value, tuple):
        for item in value:
            yield from walk(item)
    elif isinstance(value, Node):
        yield value
        for item in vars(value).values():
            if isinstance(item, Node | tuple):
                yield from walk(item)


def find(value: object, kind: type[T]) -> list[T]:
    return [node for node in walk(value) if isinstance(node, kind)]


def rewrite(value: T, change: Callable[[Any], Any]) -> T:
    """A copy with `change` applied to every node, children first."""
    result: Any = value
    if isinstance(value, tuple):
        result = tuple(rewrite(item, change) for item in value)
    elif isinstance(value, Node):
        parts = {name: rewrite(item, change) for name, item in vars(value).items()}
        result = change(replace(value, **parts))
    return result  # type: ignore[no-any-return]


def swap(value: T, old: Node, new: Node) -> T:
    return rewrite(value, lambda node: new if node == old else node)


def is_only_don(target: Target) -> bool:
    """DON!! that are picked are never what a later "that card" means."""
    pools = target.pools if isinstance(target, Pick) else ()
    return bool(pools) and all(set(pool.areas) <= {"cost", "given"} for pool in pools)
