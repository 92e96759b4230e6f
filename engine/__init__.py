"""The rules of the games: no clock, no I/O and no randomness of their own."""
