"""Keeps the changes of permanent effects up to date."""

from engine.onepiece.actions import Bind, Change, Grant
from engine.onepiece.rules.board import holds, in_force, is_negated, seats, settled, value
from engine.onepiece.state import Frame, Game, Modifier, player_key


def modifier(game: Game, scope: Frame, key: int, change: Change) -> Modifier:
    return Modifier(key, change, value(game, scope, change.amount), scope.seat, scope.source)


def _standing(game: Game) -> list[Modifier]:
    found: list[Modifier] = []
    for seat in (game.active, 1 - game.active):
        for piece in game.sides[seat].on_field():
            if not piece.card.permanents or is_negated(game, piece):
                continue
            scope = Frame(seat, piece.uid)
            for ability in piece.card.permanents:
                for condition in ability.conditions:  # much faster than `all`
                    if not holds(game, scope, condition):
                        break
                else:
                    for step in in_force(game, scope, ability.steps):
                        found += _modifiers(game, scope, step)
    return found


def _modifiers(game: Game, scope: Frame, step: Grant | Bind) -> list[Modifier]:
    if isinstance(step, Bind):
        return [
            modifier(game, scope, player_key(seat), step.change)
            for seat in seats(scope, step.player)
        ]
    parts = getattr(step.target, "parts", (step.target,))
    uids = {piece.uid: None for part in parts for piece in settled(game, scope, part)}  # type: ignore[arg-type]
    return [modifier(game, scope, uid, change) for uid in uids for change in step.changes]


def settle(game: Game) -> None:
    """Apply permanent effects, starting from those in place, until nothing changes (R85)."""
    for _ in range(8):  # effects that undo one another would go on for ever
        standing = _standing(game)
        if standing == game.standing:
            return
        game.standing = standing
        game.index_modifiers()
