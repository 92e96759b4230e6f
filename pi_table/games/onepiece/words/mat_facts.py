"""Tells lines of play apart by what they leave on the mats, which the players need only look at."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from pi_table.games.onepiece.watching.differences import life_on_mat
from pi_table.games.onepiece.watching.explanations import Explanation
from pi_table.games.onepiece.words.calls import Names
from pi_table.locale import _


class Fact(NamedTuple):
    subject: Hashable  # the same in every line
    value: Hashable
    words: str
    uid: int = 0  # of its card
    denial: str = ""  # for a line that has no such card


def _facts(way: Explanation, players: Sequence[str], name: Names) -> Iterator[Fact]:
    """The plainest to see come first."""
    sides = list(enumerate(way.game.sides))
    for seat, _side in sides:
        life = life_on_mat(way.game, seat)
        yield Fact((seat, "life"), life, _("{count} Life ({name})", name=players[seat], count=life))
    for piece in (piece for _seat, side in sides for piece in side.on_field()):
        uid, card = piece.uid, name(piece.card.number)
        id = way.pairing.ids.get(uid, -uid)
        there, gone = _("{card}: on the field", card=card), _("{card}: not there", card=card)
        yield Fact((id, "card"), piece.card.number, there, uid, gone)
        turned = _("{card}: rested", card=card) if piece.rested else _("{card}: active", card=card)
        yield Fact((id, "rested"), piece.rested, turned, uid)
        given = _("{count} DON!! under {card}", card=card, count=piece.don)
        yield Fact((id, "given"), piece.don, given, uid)
    for seat, side in sides:
        rested = sum(don.rested for don in side.areas["cost"])
        active = len(side.areas["cost"]) - rested
        words = _(
            "{active} active, {rested} rested DON!! ({name})",
            name=players[seat],
            active=active,
            rested=rested,
        )
        yield Fact((seat, "cost area"), (active, rested), words)


def telling_facts(
    ways: Sequence[Explanation], players: Sequence[str], name: Names
) -> list[tuple[Fact, ...]]:
    """For each way, just enough facts to tell it from the others. Empty if the mats cannot."""
    known = [{fact.subject: fact for fact in _facts(way, players, name)} for way in ways]
    subjects = {subject: fact for facts in known for subject, fact in facts.items()}
    told: list[tuple[Fact, ...]] = [() for _way in ways]
    for subject, any_fact in subjects.items():
        denied = any_fact._replace(value=None, words=any_fact.denial)
        sides = [facts.get(subject, denied) for facts in known]
        if len({fact.value for fact in sides if fact.words}) > 1:
            told = [
                (*earlier, fact) if fact.words else earlier
                for earlier, fact in zip(told, sides, strict=True)
            ]
        values = {tuple((fact.subject, fact.value) for fact in facts) for facts in told}
        if all(told) and len(values) == len(ways):
            return told
    return []
