"""The 54 cards and their order of play, in words."""

import math
from collections.abc import Sequence
from typing import TypeVar

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER, SIGNS, Card, is_unknown, rank_of, suit_of
from pi_table.errors import quoted
from pi_table.locale import _

Player = TypeVar("Player")


def card_name(card: Card) -> str:
    if card == BLACK_JOKER:
        return _("Black joker")
    if card == COLOUR_JOKER:
        return _("Colour joker")
    return _("Unknown card") if is_unknown(card) else SIGNS[suit_of(card)] + rank_of(card)


def card_code(card: Card) -> str:
    """For programs."""
    return "??" if is_unknown(card) else card


def not_a_card(word: str) -> str:
    return _("{word} is not a card. Write cards like AH, 10D, ♠K, BJ or CJ.", word=quoted(word))


def percent(share: float) -> str:
    """A half goes up, as on the phones' page.

    >>> percent(1 / 8), percent(0.1249)
    ('13%', '12%')
    """
    return f"{math.floor(share * 100 + 0.5)}%"


def verdict_on_stake(*, for_reward: bool) -> str:
    """Over the name of whoever gets it."""
    return _("WINNER!") if for_reward else _("PICKED!")


def who_got_it(name: str, *, for_reward: bool) -> str:
    return _("stake::{name} won", name=name) if for_reward else _("{name} was picked", name=name)


def change_of_pick(old: str | None, new: str | None, *, for_reward: bool) -> str:
    old, new = old or _("nobody yet"), new or _("nobody yet")
    if for_reward:
        return _("Winner before: {old}. Winner now: {new}.", old=old, new=new)
    return _("Picked before: {old}. Picked now: {new}.", old=old, new=new)


def turn_order(players: Sequence[Player], first: int) -> list[Player]:
    return [*players[first:], *players[:first]]
