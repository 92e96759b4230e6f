"""What any game of flips says aloud. A phrase names one player at most, so it can be made ahead."""

from collections.abc import Sequence

from engine.deck.cards import JOKERS, Card, rank_of, suit_of
from pi_table.flipping.words import card_name
from pi_table.locale import _


def say_turn(name: str) -> str:
    return _("{name}'s turn.", name=name)


def say_picked(name: str, *, for_reward: bool) -> str:
    if for_reward:
        return _("{name} is the winner!", name=name)
    return _("{name} is the one!", name=name)


def say_place(place: int) -> str:
    return _("Number {number}.", number=place)


def say_order(ranking: Sequence[str]) -> list[str]:
    places = [(say_place(place), f"{name}.") for place, name in enumerate(ranking, 1)]
    return [_("The order is set!"), *(phrase for pair in places for phrase in pair)]


def say_card(card: Card) -> str:
    if card in JOKERS:
        return card_name(card) + "."
    ranks = {"A": _("ace"), "J": _("jack"), "Q": _("queen"), "K": _("king")}
    suits = {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}
    return _(
        "{rank} of {suit}.", rank=ranks.get(rank_of(card), rank_of(card)), suit=suits[suit_of(card)]
    )
