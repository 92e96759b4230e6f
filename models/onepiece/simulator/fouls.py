"""The mistakes that can be planted in a game. Each is left on the mat, and then put right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from engine.onepiece.cards import CHARACTER, DON
from engine.onepiece.effects import BLOCKER
from engine.onepiece.kinds import EventKind, MoveKind, PromptKind
from engine.onepiece.rules.areas import active_don
from engine.onepiece.rules.battle import why_not_attacker, why_not_counter
from engine.onepiece.rules.board import has_keyword
from engine.onepiece.rules.playing import why_not_play
from engine.onepiece.state import MAX_CHARACTERS, Piece
from models.onepiece.simulator.script import Step, physical
from pi_table.games.onepiece.watching.board import Mat, MatCard, Place

_STRAY_ID = 100_000  # added to a uid, for a card that the true game never put down
_RARE = "effect missed"  # few effects that show on the mat are compulsory
_APART = 6  # steps between two mistakes
_GOING_ON = (MoveKind.PLAY, MoveKind.ATTACK, MoveKind.END)


class Mistake(NamedTuple):
    """`spoil` is what it does to a mat.

    Something done wrong comes before step `first`, and `last` is None. Something left undone stays
    so from step `first` until the players have gone on to step `last`.
    """

    kind: str
    rule: str
    seat: int
    spoil: Callable[[Mat], Mat]
    first: int
    last: int | None = None


def _turned(uid: int, rested: bool, mat: Mat) -> Mat:
    cards = (replace(card, rested=rested) if card.id == uid else card for card in mat.cards)
    return replace(mat, cards=tuple(cards))


def _stray(piece: Piece, place: Place) -> MatCard:
    return MatCard.named(_STRAY_ID + piece.uid, place, piece.card.number, don=0)


def _played(piece: Piece, mat: Mat) -> Mat:
    active, rested = mat.active_don or 0, mat.rested_don or 0
    paid = min(piece.card.cost, active)
    cards = (*mat.cards, _stray(piece, Place.CHARACTER))
    return replace(mat, cards=cards, active_don=active - paid, rested_don=rested + paid)


def _discarded(piece: Piece, mat: Mat) -> Mat:
    return replace(mat, trash=_stray(piece, Place.TRASH))


def _in_main_phase(step: Step, at: int) -> Iterator[Mistake]:
    game, seat = step.before, step.prompt.seat
    areas, funds = game.sides[seat].areas, len(active_don(game, seat))
    for piece in areas["leader"] + areas["character"]:
        refusal = why_not_attacker(game, piece)
        if refusal and refusal.rule in ("R26", "R29") and "activate" not in piece.card.listeners:
            kind = "attack on the first turn" if refusal.rule == "R26" else "attack too soon"
            if not piece.rested:
                yield Mistake(kind, refusal.rule, seat, partial(_turned, piece.uid, True), at)
    is_full = len(areas["character"]) == MAX_CHARACTERS
    for piece in (piece for piece in areas["hand"] if piece.card.category == CHARACTER):
        refusal = why_not_play(game, piece, funds)
        if is_full and not refusal:
            yield Mistake("sixth Character", "R30", seat, partial(_played, piece), at)
        elif refusal and refusal.rule == "R28" and funds and not is_full:
            yield Mistake("too little DON!!", "R28", seat, partial(_played, piece), at)


def _in_defence(step: Step, at: int) -> Iterator[Mistake]:
    game, seat = step.before, step.prompt.seat
    areas = game.sides[seat].areas
    for piece in areas["character"]:
        if not piece.rested and not has_keyword(game, piece, BLOCKER):
            yield Mistake(
                "block with no Blocker", "R41", seat, partial(_turned, piece.uid, True), at
            )
    for piece in areas["hand"] if step.prompt.kind == PromptKind.COUNTER else ():
        if piece.card.category == CHARACTER and why_not_counter(game, piece):
            yield Mistake("counter with no Counter", "R42", seat, partial(_discarded, piece), at)


def _kept(card: MatCard, before: Mat, after: Mat, mat: Mat) -> Mat:
    return _untrashed(before, after, replace(mat, cards=(*mat.cards, replace(card, don=0))))


def _untrashed(before: Mat, after: Mat, mat: Mat) -> Mat:
    return replace(mat, trash=before.trash) if mat.trash == after.trash else mat


def _one_more_life(mat: Mat) -> Mat:
    return replace(mat, life=(mat.life or 0) + 1)


def _left_undone(steps: Sequence[Step], at: int) -> Iterator[Mistake]:
    step = steps[at]
    last = next(
        (
            later
            for later in range(at + 1, len(steps))
            if steps[later].prompt.kind == PromptKind.MAIN and steps[later].move.kind in _GOING_ON
        ),
        None,
    )
    if last is None:
        return
    before, after = physical(step.before).mats, physical(step.after).mats
    following = steps[at + 1]
    if following.prompt.kind == PromptKind.TRIGGER and following.move.kind == MoveKind.PASS:
        yield Mistake("Life not taken", "R44", following.prompt.seat, _one_more_life, at, last)
    chosen = step.move.kind in (MoveKind.PICK, MoveKind.YES, MoveKind.AMOUNT, MoveKind.ACTIVATE)
    forced = not step.prompt.paying and all(m.kind == MoveKind.PICK for m in step.prompt.options)
    for event in step.events:
        seat = event.seat
        if event.kind == EventKind.KO and event.detail == "battle":
            card = next(card for card in before[seat].cards if card.id == event.card)
            spoil = partial(_kept, card, before[seat], after[seat])
            yield Mistake("K.O. not trashed", "R44", seat, spoil, at, last)
        elif event.kind == EventKind.SET_ACTIVE and event.number != DON and not chosen:
            yield Mistake(_RARE, "R65", seat, partial(_turned, event.card, True), at, last)
        elif (event.origin, event.to) == ("hand", "trash") and forced:
            if (top := after[seat].trash) and top.id != event.card:
                continue  # a Trigger lands on it at once, so the mat is the same without it
            spoil = partial(_untrashed, before[seat], after[seat])
            yield Mistake(_RARE, "R65", seat, spoil, at, last)


def _chances(steps: Sequence[Step]) -> Iterator[Mistake]:
    for at, step in enumerate(steps):
        if step.prompt.kind == PromptKind.MAIN:
            yield from _in_main_phase(step, at)
        elif at and steps[at - 1].move.kind == MoveKind.ATTACK:
            yield from _in_defence(step, at) if step.prompt.seat != step.before.active else ()
        for mistake in _left_undone(steps, at):
            shown = physical(steps[mistake.last or at].after).mats[mistake.seat]
            if mistake.spoil(shown) != shown:  # or going on has covered it up
                yield mistake


def _are_apart(one: Mistake, other: Mistake) -> bool:
    early, late = sorted((one, other), key=lambda mistake: mistake.first)
    return late.first - (early.last or early.first) >= _APART


def plant(steps: Sequence[Step], count: int, luck: Random) -> list[Mistake]:
    """Up to `count` mistakes. They are of different kinds, with the rare one if it has a chance."""
    chances = list(_chances(steps)) if count else []
    planted: list[Mistake] = []
    while chances and len(planted) < count:
        kinds = sorted({chance.kind for chance in chances} - {one.kind for one in planted})
        if not kinds:
            break
        kind = _RARE if _RARE in kinds else luck.choice(kinds)
        planted.append(luck.choice([chance for chance in chances if chance.kind == kind]))
        chances = [chance for chance in chances if _are_apart(chance, planted[-1])]
    return planted
