"""The few lines that are worth trying at a prompt, out of all that are legal."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from engine.onepiece.actions import Grant
from engine.onepiece.bot.defence import defences
from engine.onepiece.bot.policy import (
    Policy,
    at_the_leader,
    short,
    strike,
    targets_by_attacker,
)
from engine.onepiece.bot.tactics import Line, assault, blockers, habits, shields
from engine.onepiece.cards import Card
from engine.onepiece.effects import Fits
from engine.onepiece.game import play
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.board import bound, power
from engine.onepiece.rules.playing import price
from engine.onepiece.state import FIELD, Game

_MOST_DEFENCES, _MOST_ANSWERS = 3, 4
_MERE_NEWS = (EventKind.EFFECT, EventKind.SELECTED, EventKind.RESOLVED)
_IN_ATTACKS = ("attacks", "deals damage")


class Candidate(NamedTuple):
    """Moves to make at once. The policy then plays on, with or without playing more cards."""

    line: Line
    develop: bool = True


def _likeness(game: Game, line: Line) -> object:
    """Equal for lines that differ only in which copy of a card they use."""

    def of(uid: int) -> object:
        piece = game.pieces.get(uid)
        if piece is None:
            return uid
        might = power(game, piece) if piece.area in FIELD else piece.host
        return (
            piece.card.number,
            piece.owner,
            piece.area,
            piece.rested,
            might,
            piece.arrived == game.turn and piece.area in FIELD,
        )

    return tuple((move.kind, of(move.card), of(move.target), move.amount) for move in line)


def _unlike(game: Game, lines: list[Line]) -> list[Line]:
    firsts: dict[object, Line] = {}
    for line in lines:
        firsts.setdefault(_likeness(game, line), line)
    return list(firsts.values())


def _only_for_attacks(card: Card) -> bool:
    """Whether DON!! on the card do nothing until it attacks."""
    needing = (a for a in card.abilities if any(isinstance(c, Fits) for c in a.conditions))
    return all(a.timings and all(w.event in _IN_ATTACKS for w in a.timings) for a in needing)


def _preparations(game: Game, prompt: Prompt, funds: int) -> list[Line]:
    """Plays, activations, and the gifts that meet a [DON!! xN] which needs no attack."""
    lines: list[Line] = []
    for move in prompt.options:
        if move.kind == MoveKind.ACTIVATE or (
            move.kind == MoveKind.PLAY and price(game, game.pieces[move.card]) <= funds
        ):
            lines.append((move,))
        elif move.kind == MoveKind.GIVE:
            piece = game.pieces[move.card]
            wanted = habits(piece.card).wants - piece.don
            if 0 < wanted <= funds and not _only_for_attacks(piece.card):
                lines.append((move._replace(amount=wanted),))
    return _unlike(game, lines)


def _attacks(game: Game, prompt: Prompt, funds: int) -> Iterator[Line]:
    """With just enough DON!!, with two more to outgrow a Counter, and the last with them all."""
    targets = targets_by_attacker(game, prompt)
    for uid, aims in targets.items():
        attacker = game.pieces[uid]
        for aim in aims:
            least = short(game, attacker, aim)
            sizes = {least, least + 2, *((least + 1, funds) if len(targets) == 1 else ())}
            wanted = max(habits(attacker.card).wants - attacker.don, 0)
            # An effect may be worth a lost battle.
            sizes.add(wanted if "attacks" in attacker.card.listeners else max(wanted, least))
            yield from (strike(attacker, aim, size) for size in sorted(sizes) if size <= funds)


def _in_the_battle(game: Game, prompt: Prompt) -> list[Move]:
    """Power that lasts for one battle is of use only on a card that is in it."""
    step, battle = prompt.step, game.battle
    if not (battle and isinstance(step, Grant) and step.until == "battle"):
        return []
    if any(change.kind != "power" for change in step.changes):
        return []
    return [move for move in prompt.options if move.card in (battle.attacker, battle.target)]


def _answers(game: Game, prompt: Prompt) -> list[Line]:
    """To any prompt but the Main Phase's."""
    if prompt.kind == PromptKind.COUNTER:
        sets = _unlike(game, [line for _, line in defences(game, prompt)])[:_MOST_DEFENCES]
        others = [move for move in prompt.options if move.kind != MoveKind.COUNTER]
        return [*sets, *((move,) for move in others)]
    return [(move,) for move in _in_the_battle(game, prompt) or prompt.options]


def _comes_to_nothing(game: Game, move: Move, policy: Policy) -> bool:
    """An effect that finds nothing to work on would only be used up."""
    if move.kind != MoveKind.ACTIVATE:
        return False
    for _answer in range(_MOST_ANSWERS):
        game, events = play(game, move)
        prompt = game.prompt
        if any(event.kind not in _MERE_NEWS for event in events) or not prompt:
            return False
        if prompt.kind == PromptKind.MAIN:
            return True
        if prompt.is_luck or prompt.seat != move.seat:
            return False
        move = policy.line(game, prompt)[0]
    return False


def candidates(game: Game, prompt: Prompt, policy: Policy) -> list[Candidate]:
    """The policy's own line is the first."""
    usual = policy.line(game, prompt)
    if prompt.kind == PromptKind.MAIN:
        funds, end = policy.funds(game, prompt.seat), prompt.options[-1:]
        preparations = _preparations(game, prompt, funds)
        useful = [line for line in preparations if not _comes_to_nothing(game, line[0], policy)]
        lines = [*useful, end, *_attacks(game, prompt, funds)]
    else:
        lines = _answers(game, prompt)
    if prompt.kind == PromptKind.COUNTER:  # it names only the first card of a set
        usual = next((line for line in lines if line[0] == usual[0]), usual)
    found = [Candidate(line) for line in _unlike(game, [usual, *lines])]
    if (
        prompt.kind == PromptKind.MAIN
        and (fierce := policy.line(game, prompt, develop=False)) != usual
    ):
        found.insert(1, Candidate(fierce, develop=False))
    return found


def replies(game: Game, prompt: Prompt) -> list[Move]:
    """Every answer of the opponent's that differs from the others, the most stubborn first."""
    target = game.battle.target if game.battle else 0
    lines: list[Line] = [(move,) for move in prompt.options if move.target in (0, target)]
    return sorted((line[0] for line in _unlike(game, lines)), key=lambda m: m.kind == MoveKind.PASS)


def last_attacks(game: Game, prompt: Prompt, policy: Policy) -> list[Line]:
    """Ways to go on with an all-out attack. None, if the Counters in the hand are sure to stop it."""
    usual = policy.line(game, prompt, develop=False)
    if prompt.kind != PromptKind.MAIN:
        return _unlike(game, [usual, *_answers(game, prompt)])
    foe, funds = 1 - prompt.seat, len(active_don(game, prompt.seat))
    attackers = at_the_leader(game, targets_by_attacker(game, prompt))
    uses = [(move,) for move in prompt.options if move.kind == MoveKind.ACTIVATE]
    hoped = assault(game, attackers, funds + 1, walls=0).toll
    if hoped <= shields(game, foe, 0)[0] and (attackers or not uses):
        return []
    leader, lines = game.sides[foe].leader, [usual, *uses]
    for attacker in sorted(attackers, key=lambda piece: power(game, piece)):
        least = short(game, attacker, leader)
        sizes = sorted({least, max(habits(attacker.card).wants - attacker.don, least), funds})
        lines += [strike(attacker, leader, size) for size in sizes if least <= size <= funds]
    return _unlike(game, lines)


def _toll(game: Game, prompt: Prompt) -> int:
    foe = 1 - prompt.seat
    walls = [p for p in blockers(game, foe) if not bound(game, foe, "no blockers", p)]
    attackers = at_the_leader(game, targets_by_attacker(game, prompt))
    return assault(game, attackers, len(active_don(game, prompt.seat)), len(walls)).toll


def finishers(game: Game, seat: int, positions: int) -> tuple[list[Candidate], int]:
    """The line of plays and effects that makes an all-out attack dearest to survive, if any does.

    Also how many positions were looked at. A line that the opponent must answer ends there.
    """
    order = count()
    best: Line = ()
    first, looked = game.prompt, 0
    best_toll = max(_toll(game, first), 0) if first and first.kind == PromptKind.MAIN else 0
    queue: list[tuple[int, int, int, Game, Line]] = [(0, 0, next(order), game, ())]
    while queue and looked < positions:
        *_, before, line = heappop(queue)
        prompt = before.prompt
        assert prompt
        is_main = prompt.kind == PromptKind.MAIN
        options: list[Move] = [
            moves[0]
            for moves in (
                _preparations(before, prompt, len(active_don(before, seat)))
                if is_main
                else _unlike(before, _answers(before, prompt))
            )
        ]
        for move in options[-1:] if prompt.kind == PromptKind.ARRANGE else options:
            after, looked = play(before, move)[0], looked + 1
            asked, longer = after.prompt, (*line, move)
            if after.outcome and after.outcome.winner == seat:
                return [Candidate(longer)], looked
            if not asked or asked.seat != seat or asked.is_luck:
                continue
            if asked.kind != PromptKind.MAIN:  # an effect is seen through before anything else
                heappush(queue, (-(10**6), len(longer), next(order), after, longer))
                continue
            if (toll := _toll(after, asked)) > best_toll:
                best, best_toll = longer, toll
            heappush(queue, (-toll, len(longer), next(order), after, longer))
    return [Candidate(best, develop=False)] if best else [], looked
