"""A whole game, made from its parts."""

from typing import TYPE_CHECKING

from pi_table.flipping.parts import Parts
from pi_table.kiosk.game import Game, HistoryRow, OpenGame
from pi_table.storage.journal import Record

if TYPE_CHECKING:
    from pi_table.kiosk.services import Services
    from pi_table.ui.painter import Painter, Point


class FlipGame(Game):
    def __init__(self, parts: Parts) -> None:
        self.parts, self.name = parts, parts.round.GAME
        self.phone_page = f"./?game={self.name}"
        self.party_seats = parts.round.RULES.MAX_SEATS
        self.orders_party = parts.orders_party

    def title(self) -> str:
        return self.parts.words.title()

    def tagline(self) -> str:
        return self.parts.words.goal({})

    def draw_cover(self, p: "Painter", at: "Point") -> None:
        from pi_table.ui.cards import draw_card

        for number, card in enumerate(self.parts.cover):
            offset = number - (len(self.parts.cover) - 1) / 2
            draw_card(p, card, (at[0] + offset * 58, at[1] + abs(offset) * 8), 164)

    def open(self, services: "Services") -> OpenGame:
        from pi_table.flipping.open_game import OpenFlipGame

        return OpenFlipGame(self.parts, services)

    def history_heading(self) -> str:
        return self.parts.reports.HEADING

    def history(self, record: Record) -> HistoryRow:
        return self.parts.reports.history(self.parts.round.from_record(record))
