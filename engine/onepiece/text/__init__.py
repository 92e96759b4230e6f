"""Compiles English card text into typed effects. `compiler` is the way in."""

from engine.onepiece.text import changes, conditions, nouns, selectors, timings, verbs

# Importing them adds their rules to the grammar.
__all__ = ["changes", "conditions", "nouns", "selectors", "timings", "verbs"]
