"""The games. The first one's screen is the home screen, which offers the others."""

from pi_table.screens.game import Game
from pi_table.screens.onepiece.game import OnePiece
from pi_table.screens.roulette.game import Roulette

GAMES: tuple[type[Game], ...] = (Roulette, OnePiece)
