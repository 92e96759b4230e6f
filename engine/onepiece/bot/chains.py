"""Cards that lead to other cards: what an effect would play, or take back from the trash."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.onepiece.actions import Play, Send
from engine.onepiece.bot.judge import Judge
from engine.onepiece.cards import CHARACTER, Card
from engine.onepiece.effects import Ability, Count, Noted, Pool, Ref, Step, Total
from engine.onepiece.rules.board import fits
from engine.onepiece.state import FIELD, Frame, Game, Piece
from engine.onepiece.tree import find, walk
from engine.onepiece.views import CardView, View

_NOWHERE = Game([])  # in which a card is as printed
_AT_HAND = 0.5  # a card in the trash that an effect can fetch, in cards of the hand


class _Fetch(NamedTuple):
    pool: Pool  # with only the traits that no position changes
    plays: bool  # else the card goes to the hand
    lasts: bool  # the effect can still be used once its card is on the field
    fitting: dict[str, tuple[Card, bool]]  # remembered, by a card's number

    def finds(self, card: Card) -> bool:
        kept = self.fitting.get(card.number)
        if kept is None or kept[0] is not card:
            is_kind = not self.plays or card.category == CHARACTER
            has_traits = fits(_NOWHERE, Frame(0), Piece(1, 0, card, "trash"), self.pool.traits)
            kept = self.fitting[card.number] = card, is_kind and has_traits
        return kept[1]


# By number, with the card that they are of: hashing a card's effects would be too slow.
_FETCHES: dict[str, tuple[Card, list[_Fetch]]] = {}


def _fetches_of(ability: Ability) -> Iterable[_Fetch]:
    label = ability.timings[-1].label if ability.timings else ""
    for step in walk(ability.steps) if label != "Trigger" else ():
        if isinstance(step, Play) or (isinstance(step, Send) and step.to == "hand"):
            for pool in find(step.target, Pool):
                areas = tuple(area for area in pool.areas if area in ("hand", "trash"))
                traits = tuple(
                    trait
                    for trait in pool.traits
                    if not any(isinstance(n, Ref | Count | Total | Noted) for n in walk(trait))
                )
                if areas and pool.owner != "opponent":
                    yield _Fetch(
                        Pool(areas, "you", traits), isinstance(step, Play), label != "On Play", {}
                    )


def _fetches(piece: Piece) -> list[_Fetch]:
    card = piece.card
    kept = _FETCHES.get(card.number)
    if kept is None or kept[0] is not card:
        found = [fetch for ability in card.abilities for fetch in _fetches_of(ability)]
        kept = _FETCHES[card.number] = card, found
    return [f for f in kept[1] if f.lasts] if kept[1] and piece.area in FIELD else kept[1]


def _sources(game: Game, seat: int) -> list[Piece]:
    side = game.sides[seat]
    return [piece for piece in side.on_field() + side.areas["hand"] if _fetches(piece)]


def fetchable(game: Game, source: Piece) -> list[tuple[Piece, bool]]:
    """The cards that its effects could fetch now, each with whether it would be played."""
    areas = game.sides[source.owner].areas
    return [
        (piece, fetch.plays)
        for fetch in _fetches(source)
        for area in fetch.pool.areas
        for piece in areas[area]
        if piece is not source and fetch.finds(piece.card)
    ]


def is_wanted_in_trash(game: Game, piece: Piece) -> bool:
    """Whether another card of the hand or field could fetch it from there, and has no copy yet."""
    trash, number = game.sides[piece.owner].areas["trash"], piece.card.number
    return all(other is piece or other.card.number != number for other in trash) and any(
        source is not piece and "trash" in fetch.pool.areas and fetch.finds(piece.card)
        for source in _sources(game, piece.owner)
        for fetch in _fetches(source)
    )


class Prospects(NamedTuple):
    """What the effects of a hand and field could fetch. Copies count once."""

    plays: int  # the cost of the dearest Character that each could play
    recalls: int  # cards in the trash that one of them could use


def prospects(game: Game, seat: int) -> Prospects:
    plays, recalls = {}, set()
    for source in _sources(game, seat):
        found = fetchable(game, source)
        plays[source.card.number] = max((p.card.cost for p, is_play in found if is_play), default=0)
        recalls |= {piece.card.number for piece, _ in found if piece.area == "trash"}
    return Prospects(sum(plays.values()), len(recalls))


class Foresight(Judge):
    """A judge that also counts the next link of a chain."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._is_ahead = False

    def _having(self, piece: Piece, area: str) -> float:
        if area == "trash" and piece.owner == self.seat and is_wanted_in_trash(self.game, piece):
            return _AT_HAND
        return super()._having(piece, area)

    def _next_link(self, piece: Piece, *, on_play: bool) -> float:
        """What a card's effects would be worth as soon as it is on the field."""
        if self._is_ahead:
            return 0
        card, area = piece.card, piece.area
        self._is_ahead, piece.area = True, "character"
        uses = [self.ability(card, piece.uid, at) for at, _ in card.listeners.get("activate", ())]
        worth = max([0, *uses]) + (self.effects(card, piece.uid, "On Play") if on_play else 0)
        self._is_ahead, piece.area = False, area
        return worth

    def gain(self, scope: Frame, step: Step, piece: Piece) -> float:
        is_own_play = isinstance(step, Play) and piece.owner == self.seat
        following = self._next_link(piece, on_play=True) if is_own_play else 0
        return super().gain(scope, step, piece) + following

    def playing(self, seen: CardView) -> float:
        return super().playing(seen) + self._next_link(self.game.pieces[seen.uid], on_play=False)
