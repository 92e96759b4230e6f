"""Answers any prompt of a seat with virtual cards."""

from engine.onepiece import actions as do
from engine.onepiece.bot import planner
from engine.onepiece.bot.judge import Judge, body
from engine.onepiece.bot.planner import Advice
from engine.onepiece.cards import CHARACTER
from engine.onepiece.effects import Pick
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.state import Frame
from engine.onepiece.views import View

_LONGEST_TURN = 300


def _scope(judge: Judge, prompt: Prompt) -> Frame:
    """The effect that asks, as far as the view shows it."""
    sources = [seen for seen in judge.cards.values() if seen.card.number == prompt.source]
    sources.sort(key=lambda seen: (seen.owner != judge.seat, seen.area in ("hand", "trash")))
    theirs = any(
        getattr(part, "by", "") == "opponent"
        for part in (prompt.step, getattr(prompt.step, "target", None))
    )
    scope = Frame(1 - judge.seat if theirs else judge.seat, paying=prompt.paying)
    if sources:
        scope.source, scope.card = sources[0].uid, sources[0].card
    return scope


def _option(judge: Judge, prompt: Prompt, move: Move) -> float:
    """What an answer to an effect's question is worth."""
    step, scope = prompt.step, _scope(judge, prompt)
    piece = judge.game.pieces.get(move.card)
    if prompt.kind == PromptKind.MAKE_ROOM and piece:
        return -body(piece.card)
    if step is None or move.kind in (MoveKind.NO, MoveKind.DONE):
        return 0
    if move.kind == MoveKind.PICK and piece:
        return judge.gain(scope, step, piece) if prompt.kind == PromptKind.PICK else -1
    if move.kind == MoveKind.YES:
        steps = step.steps if isinstance(step, do.May) else (step,)
        saved = 2.5 if prompt.kind == PromptKind.REPLACE else 0
        willing = 0.2 if prompt.kind == PromptKind.MAY else 0
        return saved + judge.worth(scope, steps) + willing - 0.01
    if move.kind == MoveKind.OPTION and isinstance(step, do.Choose):
        return judge.worth(scope, step.options[move.amount])
    if prompt.kind == PromptKind.WHICH_COST:
        return -abs(move.amount - 4)
    if move.kind == MoveKind.AMOUNT:
        costly = isinstance(step, do.Send | do.Rest) and isinstance(step.target, Pick)
        return move.amount * (
            -1 if costly and (prompt.paying or judge.worth(scope, (step,)) <= 0) else 1
        )
    return 1 if move.kind == MoveKind.TOP else 0


def advise(view: View, judge_of: type[Judge] = Judge) -> Advice:
    """The bot's move for the view's seat, whose prompt it must be."""
    prompt = view.prompt
    if prompt is None or prompt.seat != view.seat or prompt.is_luck:
        raise ValueError("The view's seat has nothing to decide.")
    options = prompt.options
    if len(options) == 1 or prompt.kind in (PromptKind.ORDER, PromptKind.ORDER_OF_PLAY):
        return Advice(options[0], "forced" if len(options) == 1 else "no matter")
    stops = [
        move
        for move in options
        if move.kind in (MoveKind.END, MoveKind.NO, MoveKind.DONE, MoveKind.PASS)
    ]
    if stops and view.moves > _LONGEST_TURN:  # a loop that pays must still be left (R100)
        return Advice(stops[0], "nothing left")
    if prompt.kind == PromptKind.MULLIGAN:
        early = sum(seen.card.category == CHARACTER and seen.cost <= 4 for seen in view.hand)
        return Advice(
            Move(prompt.seat, MoveKind.KEEP if early >= 2 else MoveKind.MULLIGAN), "curve"
        )
    judge = judge_of(view)
    if prompt.kind == PromptKind.TRIGGER:
        seen = judge.cards[options[-1].card]
        judge.game.pieces[seen.uid].area = "trigger"  # it leaves Life either way
        better = judge.effects(seen.card, seen.uid, "Trigger") > judge.keep(seen.card) * 0.9
        return Advice(options[-1 if better else 0], "effect" if better else "not worth it")
    plans = {
        PromptKind.MAIN: planner.main_phase,
        PromptKind.BLOCK: planner.block,
        PromptKind.COUNTER: planner.counter,
    }
    if prompt.kind in plans:
        return plans[prompt.kind](judge, options)
    return Advice(max(options, key=lambda move: _option(judge, prompt, move)), "effect")


def decide(view: View) -> Move:
    return advise(view).move
