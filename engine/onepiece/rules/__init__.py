"""The steps that a game is made of: phases, battles and the actions of effects."""

from engine.onepiece.rules import acting, branching, lasting, turn

__all__ = ["acting", "branching", "lasting", "turn"]  # importing them registers their steps
