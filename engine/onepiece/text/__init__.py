"""Compiles English card text into typed effects. `compiler` is the way in."""
