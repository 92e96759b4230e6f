"""The defender's questions: block, counter and Trigger."""

from collections.abc import Sequence
from dataclasses import replace

from engine.onepiece.cards import CHARACTER, EVENT, UNKNOWN, Card, Printed
from engine.onepiece.game import COUNTER_VALUES
from engine.onepiece.kinds import EventKind, MoveKind
from engine.onepiece.moves import Move, Prompt
from pi_table.games.onepiece.choices.picker import Picker
from pi_table.games.onepiece.choices.questions import Option, Question
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.words.status import stake_line
from pi_table.locale import _


def _of_kind(prompt: Prompt, *kinds: MoveKind) -> list[Move]:
    return [move for move in prompt.options if move.kind in kinds]


def _attacked(v: Viewer, question: Question) -> Question:
    """It names the attacker and its target, and says what a hit would cost."""
    if not v.fighters:
        return question
    attacker, target = v.fighters
    assert v.view.battle
    attack = _(
        "{attacker} ({power}) attacks {target} ({own}).",
        attacker=v.name(attacker.card),
        power=attacker.power,
        target=v.name(target.card),
        own=target.power,
    )
    about = (
        f"{attack}\n{stake_line(v.view) if v.view.battle.needed else _('The attack is stopped')}"
    )
    return replace(question, about=about, card=attacker.card, marks=(attacker.uid,))


def block_question(v: Viewer, prompt: Prompt) -> Question:
    blockers = [
        v.making(v.about(v.cards[move.card]), move) for move in _of_kind(prompt, MoveKind.BLOCK)
    ]
    passing = v.making(_("No block"), *_of_kind(prompt, MoveKind.PASS))
    question = Question(_("Block the attack?"), [passing, *blockers])
    return _attacked(v, question).confirming(_("Block with it"))


def _counter_picker(v: Viewer, moves: Sequence[Move]) -> Picker | None:
    unknown = {move.kind: move for move in moves[::-1] if v.is_unknown(move.card)}
    if not unknown:
        return None

    def move_with(card: Card) -> Move:
        wanted = MoveKind.PLAY if card.category == EVENT else MoveKind.COUNTER
        return unknown.get(wanted) or next(iter(unknown.values()))

    def deed(card: Card) -> str:
        return (
            _("Use this Event")
            if card.category == EVENT
            else _("Counter +{value}", value=card.counter)
        )

    def fits(card: Printed) -> bool:
        return card.category == CHARACTER or "[Counter]" in card.text

    return v.picker(_("Counter with which card?"), moves[0].seat, move_with, deed, fits)


def _counters(v: Viewer, moves: Sequence[Move]) -> tuple[list[Option], Picker | None]:
    options = []
    for same in v.unlike(move for move in moves if not v.is_unknown(move.card)):
        seen = v.cards[same[0].card]
        event = f"{_('Event')} · {_('Cost {cost}', cost=seen.cost)}"
        detail = (
            event if same[0].kind == MoveKind.PLAY else _("Counter +{value}", value=seen.counter)
        )
        options.append(v.making(v.about(seen), *same, detail=detail))
    for move in [m for m in moves if m.kind == MoveKind.COUNTER and v.is_unknown(m.card)][:1]:
        options += [v.making(f"+{value}", move._replace(amount=value)) for value in COUNTER_VALUES]
    if picker := _counter_picker(v, moves):
        options.append(Option(_("Name a card"), picker.question))
    return options, picker


def counter_question(v: Viewer, prompt: Prompt) -> Question:
    battle = v.view.battle
    assert battle
    moves = _of_kind(prompt, MoveKind.COUNTER, MoveKind.PLAY)
    options, picker = _counters(v, [move for move in moves if move.target in (0, battle.target)])
    others = []
    for uid in dict.fromkeys(m.target for m in moves if m.target not in (0, battle.target)):
        own, own_picker = _counters(v, [move for move in moves if move.target == uid])
        asked = Question(_("Counter with which card?"), own, picker=own_picker)
        others.append(replace(v.about(v.cards[uid]), then=asked))
    if others:
        options.append(Option(_("Boost another"), Question(_("Boost which card?"), others)))
    since = [
        event.kind
        for _revision, event in v.match.log
        if event.kind in (EventKind.ATTACKED, EventKind.COUNTERED, EventKind.EVENT_USED)
    ]
    label = _("No counter") if since[-1:] == [EventKind.ATTACKED] else _("Done")
    passing = v.making(
        label,
        *_of_kind(prompt, MoveKind.PASS),
        detail=_("You take the hit") if battle.needed else _("The attack is stopped"),
    )
    question = Question(_("Counter?"), [passing, *options], picker=picker)
    return _attacked(v, question).confirming(_("Counter with it"))


def _life_card(v: Viewer, prompt: Prompt) -> Card:
    if top := v.view.sides[prompt.seat].life[0]:
        return top.card
    seen = [s for s in v.view.shown if (s.area, s.owner) == ("life", prompt.seat)]
    return next((s for s in seen if s.uid == prompt.options[-1].card), seen[-1]).card


def _damage_line(v: Viewer) -> str:
    """What took the Life card: an effect, or else the attack."""
    if v.asking and v.asking.card is not UNKNOWN:
        return _("The effect of {card} dealt damage.", card=v.name(v.asking.card))
    if not v.fighters:
        return _("Your Leader took damage.")
    attacker, target = (v.name(seen.card) for seen in v.fighters)
    return _("{attacker} hit {target}.", attacker=attacker, target=target)


def trigger_question(v: Viewer, prompt: Prompt) -> Question:
    title = f"{_damage_line(v)} {_('Look at your top Life card')}"
    life, using = _life_card(v, prompt), _("Use its Trigger")
    keeping = v.making(_("Take it into the hand"), *_of_kind(prompt, MoveKind.PASS))
    triggers = _of_kind(prompt, MoveKind.TRIGGER)
    if life is not UNKNOWN:
        return Question(title, [keeping, *(v.making(using, move) for move in triggers)], card=life)
    picker = v.picker(
        _("Which card has the Trigger?"),
        prompt.seat,
        lambda _card: triggers[0],
        lambda _card: using,
        lambda card: bool(card.trigger) or card.text.startswith("[Trigger]"),
    )
    about = _("Keep it to yourself, unless you use its Trigger. Then show it.")
    return Question(title, [keeping, Option(using, picker.question)], about, picker=picker)
