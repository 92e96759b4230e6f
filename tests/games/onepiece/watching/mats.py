"""A follower, and the mats of practice cards that it watches."""

from dataclasses import replace

from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.watching.follower import PATIENCE
from pi_table.games.onepiece.watching.transcript import Transcript, is_told
from tests.games.onepiece.watching.scene import BLUE, RED, Scene

LIBRARY = Library()


class Mats(Scene):
    def __init__(self, seen=lambda board: board, library=LIBRARY):
        self.follower = Transcript([RED, BLUE], library).follower
        super().__init__(lambda board: self.follower.see(seen(board)))

    @property
    def told(self):
        """The moves of the latest turn."""
        line = [one for one in self.follower.line if is_told(one)]
        moves = (one for one in line if one.turn == self.game.turn)
        return [f"{one.move.kind} {one.card[-3:]} {one.target[-3:]}".strip() for one in moves]

    @property
    def game(self):
        return self.follower.likeliest.game

    def concern(self):
        self.follower.wait(self.board.time + PATIENCE)
        return self.follower.concern

    def play(self, seat, digits):
        return self.put(seat, digits).pay(seat, self.game.library[f"PT01-{digits}"].cost).show()


def library_with(text, like="PT01-005"):
    """In it PT01-099 is a card with this text."""
    library = Library()
    library.printed["PT01-099"] = replace(
        LIBRARY.printed[like], number="PT01-099", text=text, trigger=""
    )
    return library
