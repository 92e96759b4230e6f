"""A quick player for both seats of a sampled game, with which the search plays a turn out.

It reads the game itself, for speed, but of the hidden cards only the hand of the seat that moves.
"""

from collections.abc import Mapping
from itertools import combinations

from engine.onepiece.actions import Send
from engine.onepiece.bot import defence, player
from engine.onepiece.bot.chains import Foresight, fetchable, is_wanted_in_trash
from engine.onepiece.bot.judge import body
from engine.onepiece.bot.tactics import (
    DIG,
    Line,
    assault,
    attacks_to_come,
    blockers,
    habits,
    mills,
    ready_events,
)
from engine.onepiece.effects import BLOCKER
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.board import cost, has_keyword, power
from engine.onepiece.rules.playing import price
from engine.onepiece.state import Game, Piece
from engine.onepiece.views import view

_COUNTER_PER_CARD = 1100
_LONGEST_TURN = 120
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


def _for_events(game: Game, seat: int, funds: int) -> int:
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
        return 2 * guard + DIG * own.digs / max(card.cost, 1)
    if is_wanted_in_trash(game, piece):
        return guard / 2
    is_near = card.cost <= len(areas["cost"]) + len(areas["given"]) + 2
    return guard + card.cost * (0.08 if is_near else 0.02)


class Policy:
    """It remembers what it has worked out, so make a new one for each decision."""

    def __init__(self, reserves: Mapping[tuple[int, int], int] | None = None) -> None:
        """`reserves` are DON!! that must stay active, by the seat and the turn."""
        self._reserves = reserves or {}
        self._worths: dict[object, dict[object, float]] = {}
        self._answers: dict[object, Move] = {}

    def funds(self, game: Game, seat: int) -> int:
        """The active DON!! that the seat may pay or give."""
        return max(len(active_don(game, seat)) - self._reserves.get((seat, game.turn), 0), 0)

    def line(self, game: Game, prompt: Prompt, *, develop: bool = True) -> Line:
        """The next move or two. Unless it may `develop`, it keeps its DON!! for attacks."""
        if len(prompt.options) == 1:
            return prompt.options
        if prompt.kind == PromptKind.MAIN:
            return self._main(game, prompt, develop)
        if prompt.kind == PromptKind.COUNTER:
            return defence.counter(game, prompt)
        if prompt.kind == PromptKind.BLOCK:
            return defence.block(game, prompt)
        if prompt.kind == PromptKind.ARRANGE:
            return prompt.options[-1:]
        if _must_trash_from_hand(game, prompt):
            return (min(prompt.options, key=lambda move: _use(game, game.pieces[move.card])),)
        cards = tuple(
            game.pieces[m.card].card.number for m in prompt.options if m.card in game.pieces
        )
        key = (game.revision, prompt.kind, prompt.source, prompt.options, cards)
        if key not in self._answers:
            self._answers[key] = player.advise(view(game, prompt.seat), Foresight).move
        return (self._answers[key],)

    def _values(self, game: Game, moves: list[Move]) -> list[float]:
        """What each play or activation is worth, as the default bot judges it."""
        fields = tuple(
            (piece.card.number, piece.rested, cost(game, piece), power(game, piece))
            for piece in game.sides[1 - game.active].areas["character"]
        )
        own = tuple(piece.rested for piece in game.sides[game.active].on_field())
        dons = len(game.sides[game.active].areas["DON!! deck"])
        worths = self._worths.setdefault((game.turn, fields, own, dons), {})
        judge, values = None, []
        for move in moves:
            card = game.pieces[move.card].card
            reach = {piece.card.number for piece, _ in fetchable(game, game.pieces[move.card])}
            key = (card.number, move.kind, move.amount, frozenset(reach))
            if key not in worths:
                judge = judge or Foresight(view(game, game.active))
                worths[key] = (
                    judge.ability(card, move.card, move.amount)
                    if move.kind == MoveKind.ACTIVATE
                    else judge.playing(judge.cards[move.card])
                )
            is_dig = move.kind == MoveKind.PLAY and mills(game, move.seat)
            values.append(worths[key] + is_dig * DIG * habits(card).digs)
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
        funds, targets = self.funds(game, seat), targets_by_attacker(game, prompt)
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
        active = len(active_don(game, seat))
        return _attack(game, targets, min(funds, active - _for_events(game, seat, active))) or end
