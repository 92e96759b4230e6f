"""Compiles English card text into typed effects. `compiler` is the way in."""

from importlib import import_module

# Each adds its rules to the grammar. Where two readings fit, the earlier rule is preferred.
for _phrases in "nouns selectors conditions changes restrictions verbs sentences timings".split():
    import_module(f"{__name__}.{_phrases}")
