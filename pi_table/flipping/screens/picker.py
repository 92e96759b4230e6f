"""Names any card with the buttons: its rank, then its suit."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from engine.deck.cards import JOKERS, RANKS, SUITS, Card
from engine.deck.notation import NotACard, read_cards
from pi_table.flipping.words import card_name
from pi_table.locale import _
from pi_table.ui.cards import draw_photo
from pi_table.ui.menu import Choice, Menu
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator

BESIDE_PHOTO = (560, 222, 980, 580)
PHOTO = (60, 222, 470, 470)


class CardPicker(Menu):
    takes_text = True

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        cards: Collection[Card],
        take: Callable[[Card], object],
        jpeg: bytes | None = None,
    ) -> None:
        super().__init__(navigator)
        self._title, self._cards, self._take, self._jpeg = title, cards, take, jpeg
        self._rank, self._typed = "", ""
        self.area = BESIDE_PHOTO if jpeg else self.area
        self.columns = 3

    def title(self) -> str:
        return self._title

    def subtitle(self) -> str:
        return (
            _("Now its suit.") if self._rank else _("First its rank. Or type it, like AH or 10D.")
        )

    def _pick_rank(self, rank: str) -> None:
        self._rank, self._typed, self.focus, self.columns = rank, rank, 0, 2 if rank else 3

    def _pick(self, card: Card) -> None:
        super().close()
        self._take(card)

    def close(self) -> None:
        if self._rank:
            self._pick_rank("")
        else:
            super().close()

    def type(self, text: str) -> None:
        self._typed = (self._typed + text.strip())[-3:]
        for start in range(len(self._typed) - 1):
            with suppress(NotACard):
                cards = [typed.card for typed in read_cards(self._typed[start:])]
                if cards and cards[0] in self._cards:
                    self._pick(cards[0])
                    return

    def choices(self) -> list[Choice]:
        cards = [self._rank + suit for suit in SUITS] if self._rank else JOKERS
        ranks = [rank for rank in RANKS if any(rank + suit in self._cards for suit in SUITS)]
        return [
            *(Choice(rank, partial(self._pick_rank, rank)) for rank in ranks if not self._rank),
            *(
                Choice(card_name(c), partial(self._pick, c), card=c)
                for c in cards
                if c in self._cards
            ),
        ]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        if self._jpeg:
            draw_photo(p, self._jpeg, PHOTO)
