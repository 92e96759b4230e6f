"""A quick player for both seats of a sampled game, with which the search plays a turn out.

It reads the game itself, for speed, but of the hidden cards only the hand of the seat that moves.
"""

from itertools import combinations

from engine.onepiece.actions import Send
from engine.onepiece.bot import player
from engine.onepiece.bot.judge import Judge, body
from engine.onepiece.bot.tactics import (
    assault,
    attacks_to_come,
    blockers,
    habits,
    mills,
    ready_events,
)
from engine.onepiece.effects import BLOCKER, DOUBLE_ATTACK
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.board import cost, counter_value, has_keyword, power
from engine.onepiece.rules.playing import price
from engine.onepiece.state import Game, Piece
from engine.onepiece.views import view

Line = tuple[Move, ...]
_LIFE = (1000.0, 2.7, 1.7, 1.1, 0.8)  # a hit, in cards of the hand, by the Life there is
_COUNTER_PER_CARD = 1100
_LONGEST_TURN = 120
_DIG = 0.35  # a card off the deck, to a player who wins by emptying it
_MOST_CHOICES = 7  # cards among which every combination is weighed


def short(game: Game, attacker: Piece, target: Piece) -> int:
    """How many DON!! the attacker needs to win the battle."""
    return max(-((power(game, attacker) - power(game, target)) // 1000), 0)


def strike(attacker: Piece, target: Piece, dons: int) -> Line:
    attack = Move(attacker.owner, MoveKind.ATTACK, attacker.uid, target.uid)
    return (Move(attacker.owner, MoveKind.GIVE, attacker.uid, amount=dons), attack)[not dons :]


def targets_by_attacker(game: Game, prompt: Prompt) -> dict[int, list[Piece]]:
    found: dict[int, list[Piece]] = {}
    for move in prompt.options:
        if move.kind == MoveKind.ATTACK:
            found.setdefault(move.card, []).append(game.pieces[move.target])
    return found


def at_the_leader(game: Game, targets: dict[int, list[Piece]]) -> list[Piece]:
    return [game.pieces[uid] for uid, aims in targets.items() if aims[0].area == "leader"]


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
    cards, dig = [], _DIG * mills(game, prompt.seat)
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
    weighed = cards[: _MOST_CHOICES + 2]
    for size in range(1, len(weighed) + 1):
        for group in combinations(weighed, size):
            total = sum(card[0] for card in group)
            if needed <= total < needed + group[-1][0] and sum(c[1] for c in group) <= funds:
                found.append((sum(card[2] for card in group), tuple(card[3] for card in group)))
        if found and size > len(found[0][1]):
            break
    return sorted(found, key=lambda defence: defence[0])


def _stake(game: Game) -> float:
    """What it would cost to lose the battle."""
    assert game.battle
    target = game.pieces[game.battle.target]
    if target.area != "leader":
        return body(target.card) * 0.6
    life = len(game.sides[target.owner].areas["life"])
    double = life > 1 and has_keyword(game, game.pieces[game.battle.attacker], DOUBLE_ATTACK)
    return _LIFE[min(life, len(_LIFE) - 1)] * (1.8 if double else 1)


def _counter(game: Game, prompt: Prompt) -> Line:
    for spent, line in defences(game, prompt)[:1]:
        plenty = 0.15 * max(len(game.sides[prompt.seat].areas["hand"]) - 4, 0)
        if spent < _stake(game) + plenty:
            return line[:1]
    return (Move(prompt.seat, MoveKind.PASS),)


def _block(game: Game, prompt: Prompt) -> Line:
    assert game.battle
    might = power(game, game.pieces[game.battle.attacker])

    def loss(move: Move) -> float:
        blocker = game.pieces[move.card]
        return 0 if power(game, blocker) > might else body(blocker.card) * 0.7

    best = min(prompt.options[:-1], key=loss)
    return (best if _needed(game) and loss(best) < _stake(game) else prompt.options[-1],)


def _reserve(game: Game, seat: int, funds: int) -> int:
    """The DON!! to leave active for Counter Events, once Life is low or attacks gain little."""
    if len(game.sides[seat].areas["life"]) > 2 and not mills(game, seat):
        return 0
    wanted = ready_events(game, seat, funds)[: attacks_to_come(game, 1 - seat)]
    return sum(card.cost for card in wanted)


def _attack(game: Game, targets: dict[int, list[Piece]], funds: int) -> Line:
    """The first of the turn's attacks. Each has the DON!! that it needs, and the rest level them."""
    mine, theirs = game.sides[game.active].areas, game.sides[1 - game.active].areas
    in_danger = len(mine["life"]) <= len(theirs["character"])
    is_miller = mills(game, game.active)  # to whom a hit on the Leader is worth little
    face = 1.0 if is_miller else 2.0 if len(theirs["life"]) > 1 else 2.6
    team: list[tuple[Piece, Piece]] = []
    gifts: list[int] = []
    for attacker in sorted((game.pieces[uid] for uid in targets), key=lambda p: -power(game, p)):
        if in_danger and attacker.area != "leader" and has_keyword(game, attacker, BLOCKER):
            continue
        prizes = [
            ((face if aim.area == "leader" else body(aim.card)) - 0.4 * due, aim.uid, due)
            for aim in targets[attacker.uid]
            if (due := short(game, attacker, aim)) <= funds
            and (aim.area == "leader" or all(aim is not taken for _, taken in team))
        ]
        if prizes and (not is_miller or max(prizes)[0] > 0):
            _, uid, due = max(prizes)
            wanted = habits(attacker.card).wants - attacker.don
            gifts.append(wanted if due < wanted <= funds else due)
            team.append((attacker, game.pieces[uid]))
            funds -= gifts[-1]
    if not team:
        return ()
    leads = [
        (power(game, a) - power(game, t)) // 1000 + n for (a, t), n in zip(team, gifts, strict=True)
    ]
    for _ in range(funds):
        least = leads.index(min(leads))
        leads[least], gifts[least] = leads[least] + 1, gifts[least] + 1
    first = min(range(len(team)), key=lambda at: (team[at][1].area == "leader", leads[at]))
    return strike(*team[first], gifts[first])


def _must_trash_from_hand(game: Game, prompt: Prompt) -> bool:
    step = prompt.step
    if prompt.kind != PromptKind.PICK or not isinstance(step, Send) or step.to != "trash":
        return False
    pieces = (game.pieces.get(move.card) for move in prompt.options)
    return all(piece and (piece.area, piece.owner) == ("hand", prompt.seat) for piece in pieces)


def _use(game: Game, piece: Piece) -> float:
    """What a card in the hand is worth keeping for."""
    card, own, areas = piece.card, habits(piece.card), game.sides[piece.owner].areas
    guard = max(card.counter, own.boost - 500 * card.cost) / 8000
    if mills(game, piece.owner):
        return 2 * guard + _DIG * own.digs / max(card.cost, 1)
    is_near = card.cost <= len(areas["cost"]) + len(areas["given"]) + 2
    return guard + card.cost * (0.08 if is_near else 0.02)


class Policy:
    """It remembers what it has worked out, so make a new one for each decision."""

    def __init__(self) -> None:
        self._worths: dict[object, dict[tuple[str, int], float]] = {}
        self._answers: dict[object, Move] = {}

    def line(self, game: Game, prompt: Prompt, *, develop: bool = True) -> Line:
        """The next move or two. Unless it may `develop`, it keeps its DON!! for attacks."""
        if len(prompt.options) == 1:
            return prompt.options
        if prompt.kind == PromptKind.MAIN:
            return self._main(game, prompt, develop)
        if prompt.kind == PromptKind.COUNTER:
            return _counter(game, prompt)
        if prompt.kind == PromptKind.BLOCK:
            return _block(game, prompt)
        if prompt.kind == PromptKind.ARRANGE:
            return prompt.options[-1:]
        if _must_trash_from_hand(game, prompt):
            return (min(prompt.options, key=lambda move: _use(game, game.pieces[move.card])),)
        cards = tuple(
            game.pieces[m.card].card.number for m in prompt.options if m.card in game.pieces
        )
        key = (game.revision, prompt.kind, prompt.source, prompt.options, cards)
        if key not in self._answers:
            self._answers[key] = player.decide(view(game, prompt.seat))
        return (self._answers[key],)

    def _values(self, game: Game, moves: list[Move]) -> list[float]:
        """What each play or activation is worth, as the default bot judges it."""
        fields = tuple(
            (piece.card.number, piece.rested, cost(game, piece), power(game, piece))
            for piece in game.sides[1 - game.active].areas["character"]
        )
        own = tuple(piece.rested for piece in game.sides[game.active].on_field())
        worths = self._worths.setdefault((game.turn, fields, own), {})
        judge, values = None, []
        for move in moves:
            card = game.pieces[move.card].card
            key = (card.number, move.amount if move.kind == MoveKind.ACTIVATE else -1)
            if key not in worths:
                judge = judge or Judge(view(game, game.active))
                worths[key] = (
                    judge.ability(card, move.card, move.amount)
                    if move.kind == MoveKind.ACTIVATE
                    else judge.playing(judge.cards[move.card])
                )
            is_dig = move.kind == MoveKind.PLAY and mills(game, move.seat)
            values.append(worths[key] + is_dig * _DIG * habits(card).digs)
        return values

    def _play(self, game: Game, plays: list[Move], funds: int) -> Line:
        """The dearest card of the most valuable set that the DON!! can pay for."""
        valued = zip(self._values(game, plays), plays, strict=True)
        cards = [(worth - 0.6, price(game, game.pieces[m.card]), m) for worth, m in valued]
        cards = sorted((card for card in cards if card[0] > 0), reverse=True)[:_MOST_CHOICES]
        sets = (
            group
            for size in (1, 2, 3)
            for group in combinations(cards, size)
            if sum(card[1] for card in group) <= funds
        )
        best = max(sets, key=lambda group: sum(card[0] for card in group), default=())
        return (max(best, key=lambda card: card[1])[2],) if best else ()

    def _main(self, game: Game, prompt: Prompt, develop: bool) -> Line:
        seat, end = prompt.seat, prompt.options[-1:]
        if game.revision - game.turn_began > _LONGEST_TURN:
            return end
        funds, targets = len(active_don(game, seat)), targets_by_attacker(game, prompt)
        mine, theirs = game.sides[seat].areas, game.sides[1 - seat].areas
        if len(targets) * 2 > len(theirs["life"]):
            walls = len(blockers(game, 1 - seat))
            toll, gifts = assault(game, at_the_leader(game, targets), funds, walls)
            cards = len(theirs["hand"]) + len(theirs["life"]) / 2
            desperate = len(mine["life"]) + 1 < len(theirs["character"])
            if toll > 0 and (desperate or not develop or toll > _COUNTER_PER_CARD * cards):
                return strike(gifts[0][0], theirs["leader"][0], gifts[0][1])
        plays = [move for move in prompt.options if move.kind == MoveKind.PLAY]
        if develop and plays and (line := self._play(game, plays, funds)):
            return line
        uses = [move for move in prompt.options if move.kind == MoveKind.ACTIVATE]
        for worth, move in zip(self._values(game, uses) if uses else (), uses, strict=True):
            if worth > 0.1:
                return (move,)
        return _attack(game, targets, funds - _reserve(game, seat, funds)) or end
