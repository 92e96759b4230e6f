"""A memoising parser for context-free grammars whose rules can veto a reading.

Card English is ambiguous until its meaning is checked, so every reading of a span is built, and a
rule's builder returns None to throw one out. Earlier rules are preferred.

A pattern has words, `<phrases>`, `[optional parts]` and `(either | or)`. The builder is called with
one value for each `<phrase>` in the pattern, None for those that were left out. A phrase in
capitals is a token with a value. No rule may start with its own phrase.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.onepiece.text.lexer import Token

Builder = Callable[..., Any]
_Symbol = tuple[str, int]  # a word with -1, or a phrase with its place among the builder's values
_READINGS = 4  # kept for each span


@dataclass
class _Branch:
    """The rules of a phrase share a tree, so that a common start is matched once."""

    words: dict[str, "_Branch"] = field(default_factory=dict)
    phrases: dict[str, "_Branch"] = field(default_factory=dict)
    ends: list[tuple[int, Builder, int, tuple[int, ...]]] = field(default_factory=list)


def _expand(parts: Iterator[str], phrases: list[str]) -> list[list[_Symbol]]:
    """Every plain sequence that a pattern stands for, up to its closing bracket."""
    done: list[list[_Symbol]] = []
    open_: list[list[_Symbol]] = [[]]
    for part in parts:
        if part in ")]":
            break
        if part == "|":
            done, open_ = done + open_, [[]]
            continue
        if part in "([":
            tails = _expand(parts, phrases) + ([[]] if part == "[" else [])
        elif part.startswith("<"):
            tails = [[(part[1:-1], len(phrases))]]
            phrases.append(part)
        else:
            tails = [[(part, -1)]]
        open_ = [head + tail for head in open_ for tail in tails]
    return done + open_


class Grammar:
    def __init__(self) -> None:
        self.phrases: dict[str, _Branch] = {}
        self.rules = 0

    def rule(self, phrase: str, pattern: str, build: Builder = lambda value: value) -> None:
        self.rules += 1
        slots: list[str] = []
        parts = iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", pattern))
        for symbols in _expand(parts, slots):
            branch = self.phrases.setdefault(phrase, _Branch())
            for name, slot in symbols:
                branch = (branch.words if slot < 0 else branch.phrases).setdefault(name, _Branch())
            places = tuple(slot for _, slot in symbols if slot >= 0)
            branch.ends.append((self.rules, build, len(slots), places))

    def words(self, phrase: str, meanings: dict[str, Any]) -> None:
        """Rules whose patterns each stand for a fixed value."""
        for pattern, meaning in meanings.items():
            self.rule(phrase, pattern, lambda *_, meaning=meaning: meaning)

    def parse(self, phrase: str, tokens: Sequence[Token]) -> list[Any]:
        """The readings of all the tokens as this phrase, the preferred one first."""
        chart = _Chart(self, [*tokens, Token("END")])
        return [value for end, value in chart.read(phrase, 0) if end == len(tokens)]


class _Chart:
    def __init__(self, grammar: Grammar, tokens: list[Token]) -> None:
        self.grammar, self.tokens = grammar, tokens
        self.known: dict[tuple[str, int], list[tuple[int, Any]]] = {}

    def read(self, phrase: str, at: int) -> list[tuple[int, Any]]:
        if phrase.isupper():
            token = self.tokens[at]
            return [(at + 1, token.value)] if token.kind == phrase else []
        if (phrase, at) not in self.known:
            found: list[tuple[int, int, Any]] = []
            self._follow(self.grammar.phrases[phrase], at, (), found)
            spans: dict[int, list[Any]] = {}
            for _, end, value in sorted(found, key=lambda reading: reading[0]):
                values = spans.setdefault(end, [])
                if len(values) < _READINGS and value not in values:
                    values.append(value)
            longest_first = sorted(spans, reverse=True)
            self.known[phrase, at] = [(end, value) for end in longest_first for value in spans[end]]
        return self.known[phrase, at]

    def _follow(
        self, branch: _Branch, at: int, values: tuple[Any, ...], found: list[tuple[int, int, Any]]
    ) -> None:
        for order, build, size, places in branch.ends:
            arguments = [None] * size
            for place, value in zip(places, values, strict=True):
                arguments[place] = value
            if (built := build(*arguments)) is not None:
                found.append((order, at, built))
        if following := branch.words.get(self.tokens[at].kind):
            self._follow(following, at + 1, values, found)
        for phrase, following in branch.phrases.items():
            for end, value in self.read(phrase, at):
                self._follow(following, end, (*values, value), found)


GRAMMAR = Grammar()
rule, words = GRAMMAR.rule, GRAMMAR.words
