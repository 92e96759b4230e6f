"""How the quick player blocks and counters, with the rest of the turn's attacks in mind."""

from itertools import combinations

from engine.onepiece.bot.judge import body
from engine.onepiece.bot.tactics import (
    DIG,
    LIFE_COUNTER,
    Line,
    assault,
    blockers,
    habits,
    logistic,
    mills,
    shields,
)
from engine.onepiece.effects import DOUBLE_ATTACK
from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.battle import why_not_attacker
from engine.onepiece.rules.board import counter_value, has_keyword, power
from engine.onepiece.rules.playing import price
from engine.onepiece.state import Game

# Losses are in cards of the hand.
_LIFE = (1000.0, 2.7, 1.7, 1.1, 0.8)  # a hit, by the Life there is
_DEFEAT = 12.0
_BODY = 0.6
_BLOCKER = 0.7
_MOST_CHOICES = 9  # cards among which every combination is weighed


def _needed(game: Game) -> int:
    """The power that the target still needs, to stop the attack."""
    battle, pieces = game.battle, game.pieces
    if not battle or battle.attacker not in pieces or battle.target not in pieces:
        return 0
    gap = power(game, pieces[battle.attacker]) - power(game, pieces[battle.target])
    return max(gap // 1000 + 1, 0) * 1000


def defences(game: Game, prompt: Prompt) -> list[tuple[float, Line]]:
    """The sets of counters that just stop the attack, with what each costs, the cheapest first."""
    needed = _needed(game)
    if not needed or not game.battle:
        return []
    cards, dig = [], DIG * mills(game, prompt.seat)
    for move in prompt.options:
        if move.kind == MoveKind.PLAY:
            piece = game.pieces[move.card]
            own = habits(piece.card)
            cards.append((own.boost, price(game, piece), max(0.9 - dig * own.digs, 0.1), move))
        elif move.target == game.battle.target:
            piece = game.pieces[move.card]
            boost = counter_value(game, piece)
            cards.append((boost, 0, 0.7 + boost / 6000 + 0.04 * piece.card.cost, move))
    cards = sorted((card for card in cards if card[0]), key=lambda card: (-card[0], card[2]))
    if sum(card[0] for card in cards) < needed:
        return []
    funds, found = len(active_don(game, prompt.seat)), []
    weighed = cards[:_MOST_CHOICES]
    for size in range(1, len(weighed) + 1):
        for group in combinations(weighed, size):
            total = sum(card[0] for card in group)
            if needed <= total < needed + group[-1][0] and sum(c[1] for c in group) <= funds:
                found.append((sum(card[2] for card in group), tuple(card[3] for card in group)))
        if found and size > len(found[0][1]):
            break
    return sorted(found, key=lambda defence: defence[0])


def _peril(game: Game, *, hits: int = 0, blocks: int = 0, spent: int = 0) -> float:
    """What the attacks that are still to come threaten, once this battle has taken its due."""
    seat, side = 1 - game.active, game.sides[game.active]
    life = len(game.sides[seat].areas["life"]) - hits
    fighters = [piece for piece in (side.leader, *side.areas["character"]) if not piece.rested]
    if life < 0 or len(fighters) <= life:
        return 0
    fighters = [piece for piece in fighters if not why_not_attacker(game, piece)]
    walls = len(blockers(game, seat)) - blocks
    toll = assault(game, fighters, len(active_don(game, game.active)), walls, life).toll
    if toll <= 0:
        return 0
    guard = sum(shields(game, seat, len(active_don(game, seat)))) - spent
    guard += LIFE_COUNTER * (life + hits)
    return _DEFEAT * logistic((toll - guard - 500) / 700)


def _losing(game: Game) -> float:
    """What it would cost to lose the battle."""
    assert game.battle
    target = game.pieces[game.battle.target]
    if target.area != "leader":
        return body(target.card) * _BODY + _peril(game)
    life = len(game.sides[target.owner].areas["life"])
    double = life > 1 and has_keyword(game, game.pieces[game.battle.attacker], DOUBLE_ATTACK)
    hit = _LIFE[min(life, len(_LIFE) - 1)] * (1.8 if double else 1)
    return hit + _peril(game, hits=1 + double)


def counter(game: Game, prompt: Prompt) -> Line:
    for spent, line in defences(game, prompt)[:1]:
        plenty = 0.15 * max(len(game.sides[prompt.seat].areas["hand"]) - 4, 0)
        if spent + _peril(game, spent=_needed(game)) < _losing(game) + plenty:
            return line[:1]
    return (Move(prompt.seat, MoveKind.PASS),)


def block(game: Game, prompt: Prompt) -> Line:
    assert game.battle
    needed = _needed(game)
    if not needed:
        return prompt.options[-1:]
    might = power(game, game.pieces[game.battle.attacker])

    def loss(move: Move) -> float:
        blocker = game.pieces[move.card]
        return 0 if power(game, blocker) > might else body(blocker.card) * _BLOCKER

    best, otherwise = min(prompt.options[:-1], key=loss), _losing(game)
    if needed <= sum(shields(game, prompt.seat, len(active_don(game, prompt.seat)))):
        otherwise = min(otherwise, 0.5 + needed / 2000 + _peril(game, spent=needed))
    return (best if loss(best) + _peril(game, blocks=1) < otherwise else prompt.options[-1],)
