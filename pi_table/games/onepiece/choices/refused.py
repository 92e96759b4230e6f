"""The moves that the rules refuse just now, and the rule against each."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.onepiece.cards import EVENT, UNKNOWN
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.moves import Move, Prompt
from pi_table.games.onepiece.choices.main_phase import attack_question, effect_question
from pi_table.games.onepiece.choices.questions import Option, Question
from pi_table.games.onepiece.choices.spots import Spot, SpotKind
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.locale import _

Kind = tuple[str, list[Move], Callable[[Viewer, Sequence[Move]], Question]]
_OPEN_TO_TRY = (PromptKind.MAIN, PromptKind.BLOCK, PromptKind.COUNTER)


def _card_question(v: Viewer, moves: Sequence[Move]) -> Question:
    options = [v.making(v.about(v.cards[move.card]), move) for move, *_same in v.unlike(moves)]
    return Question(_("Which card?"), options)


def _thinkable(v: Viewer, prompt: Prompt) -> list[Kind]:
    seat, battle = prompt.seat, v.view.battle
    own, other = v.view.sides[seat], v.view.sides[1 - seat]
    hand = [seen for seen in v.view.hand if seen.card is not UNKNOWN]
    if battle is None:
        attacks = [
            Move(seat, MoveKind.ATTACK, a.uid, t.uid) for a in own.fighters for t in other.fighters
        ]
        effects = [
            Move(seat, MoveKind.ACTIVATE, seen.uid, amount=index)
            for seen in (*own.fighters, own.stage)
            if seen
            for index, _when in seen.card.listeners.get("activate", ())
        ]
        return [
            (
                _("Play a card"),
                [Move(seat, MoveKind.PLAY, seen.uid) for seen in hand],
                _card_question,
            ),
            (_("Attack"), attacks, attack_question),
            (_("Use an effect"), effects, effect_question),
        ]
    if prompt.kind == PromptKind.BLOCK:
        blocks = [Move(seat, MoveKind.BLOCK, seen.uid) for seen in own.characters]
        return [(_("Block the attack?"), blocks, _card_question)]
    counters = [
        Move(seat, MoveKind.PLAY, seen.uid)
        if seen.card.category == EVENT
        else Move(seat, MoveKind.COUNTER, seen.uid, battle.target)
        for seen in hand
    ]
    return [(_("Counter?"), counters, _card_question)]


def refused_options(v: Viewer) -> list[Option]:
    prompt, options = v.prompt, []
    if prompt and prompt.kind in _OPEN_TO_TRY:
        for label, moves, question in _thinkable(v, prompt):
            if refused := [move for move in moves if move not in prompt.options]:
                options.append(Option(label, partial(question, v, refused)))
    return options


def _meant_by_drag(v: Viewer, prompt: Prompt, start: Spot, onto: Spot) -> Move | None:
    """A card that is dropped on none of the opponent's is taken to attack their Leader."""
    if start.kind is SpotKind.DON or prompt.kind not in _OPEN_TO_TRY:
        return None
    moves = [
        move
        for _label, of_a_kind, _question in _thinkable(v, prompt)
        for move in of_a_kind
        if move.card == start.of and move.kind != MoveKind.ACTIVATE
    ]
    return next((move for move in moves if move.target == onto.of), moves[0] if moves else None)


def why_not_dropped(v: Viewer, start: Spot, onto: Spot) -> str:
    """For a drag that leads nowhere. It is empty if the card was only put back."""
    if start == onto or not v.match.is_open:
        return ""
    if not v.prompt:
        return _("It is the other player's decision.")
    move = _meant_by_drag(v, v.prompt, start, onto)
    if move and (refused := v.table.refusal(move)):
        return v.against(move, refused).replace("\n", " ")
    if move and move.kind == MoveKind.ATTACK:
        return _("To attack, drop it on a card with a green outline.")
    if start.kind is SpotKind.DON and v.prompt.kind == PromptKind.MAIN:
        return _("Only your active DON!! can be given, to your Leader or one of your Characters.")
    return _("That cannot be used now. A green outline marks what can.")
