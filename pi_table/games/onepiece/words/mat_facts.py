"""Says what would lie on the mats, where that is in doubt. The players need only look."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from engine.onepiece.views import View
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.watching.differences import Kind, life_on_mat
from pi_table.games.onepiece.watching.explanations import Explanation
from pi_table.games.onepiece.words.calls import Names
from pi_table.locale import _


class Fact(NamedTuple):
    subject: Hashable  # the same in every line
    value: Hashable
    words: str
    uid: int = 0  # of its card
    denial: str = ""  # for a line that has no such card


def _life(player: str, count: int) -> str:
    return _("{count} Life ({name})", name=player, count=count)


def _there(card: str, is_there: bool) -> str:
    return _("{card}: on the field", card=card) if is_there else _("{card}: not there", card=card)


def _turned(card: str, is_rested: bool) -> str:
    return _("{card}: rested", card=card) if is_rested else _("{card}: active", card=card)


def _given(card: str, count: int) -> str:
    return _("{count} DON!! under {card}", card=card, count=count)


def _cost_area(player: str, active: int, rested: int) -> str:
    return _(
        "{active} active, {rested} rested DON!! ({name})", name=player, active=active, rested=rested
    )


def _facts(way: Explanation, players: Sequence[str], name: Names) -> Iterator[Fact]:
    """The plainest to see come first."""
    sides = list(enumerate(way.game.sides))
    for seat, _side in sides:
        life = life_on_mat(way.game, seat)
        yield Fact((seat, "life"), life, _life(players[seat], life))
    for piece in (piece for _seat, side in sides for piece in side.on_field()):
        uid, card = piece.uid, name(piece.card.number)
        id = way.pairing.ids.get(uid, -uid)
        yield Fact((id, "card"), piece.card.number, _there(card, True), uid, _there(card, False))
        yield Fact((id, "rested"), piece.rested, _turned(card, piece.rested), uid)
        yield Fact((id, "given"), piece.don, _given(card, piece.don), uid)
    for seat, side in sides:
        rested = sum(don.rested for don in side.areas["cost"])
        dons = len(side.areas["cost"]) - rested, rested
        yield Fact((seat, "cost area"), dons, _cost_area(players[seat], *dons))


def telling_fact(ways: Sequence[Explanation], players: Sequence[str], name: Names) -> list[Fact]:
    """The one thing to look at that best tells the ways apart, as each has it. Empty if none does."""
    known = [{fact.subject: fact for fact in _facts(way, players, name)} for way in ways]
    subjects = {subject: fact for facts in known for subject, fact in facts.items()}
    candidates = (
        [facts.get(subject, Fact(subject, None, fact.denial)) for facts in known]
        for subject, fact in subjects.items()
    )
    telling = (
        facts
        for facts in candidates
        if all(fact.words for fact in facts) and facts[0].value != facts[1].value
    )
    return max(telling, key=lambda facts: len({fact.value for fact in facts}), default=[])


def expected_and_seen(call: Call, view: View, player: str, name: Names) -> tuple[str, str] | None:
    """What the table has, and what the camera sees. None for a card's name, or for the trash."""
    found, side, card = call.difference, view.sides[call.seat], name(call.card)
    more, active, rested = found.amount, side.active_don, sum(don.rested for don in side.dons)
    match found.kind:
        case Kind.LIFE:
            life = len(view.life_pile(call.seat))
            return _life(player, life), _life(player, life + more)
        case Kind.GIVEN:
            given = sum(don.host == found.uid for don in side.dons)
            return _given(card, given), _given(card, given + more)
        case Kind.COST_AREA if active + more >= 0:
            return _cost_area(player, active, rested), _cost_area(player, active + more, rested)
        case Kind.RESTED_DON if active >= more:
            seen = active - more, rested + more
            return _cost_area(player, active, rested), _cost_area(player, *seen)
        case Kind.RESTED | Kind.ACTIVE:
            is_rested = found.kind is Kind.ACTIVE
            return _turned(card, is_rested), _turned(card, not is_rested)
        case Kind.MISSING | Kind.LINGERING | Kind.EXTRA if card:
            is_there = found.kind is Kind.MISSING
            return _there(card, is_there), _there(card, not is_there)
    return None
