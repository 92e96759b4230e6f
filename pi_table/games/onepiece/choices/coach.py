"""What the lesson asks the learner to think about. It never gives the answer unasked."""

from engine.onepiece.bot.planner import Advice
from engine.onepiece.bot.player import advise
from engine.onepiece.kinds import MoveKind, PromptKind
from engine.onepiece.views import Seen, View
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.words.terms import name_of
from pi_table.locale import N_, _

_TASKS = {
    PromptKind.ORDER_OF_PLAY: N_("The first player attacks first. The second starts with more."),
    PromptKind.MULLIGAN: N_("Look at the costs. Will you have cards to play in your first turns?"),
    PromptKind.BLOCK: N_("Compare your Blocker's power with the attacker's. Is a block worth it?"),
    PromptKind.TRIGGER: N_("Which helps you more: its Trigger now, or the card in your hand?"),
}


def _saved_for(view: View) -> Seen | None:
    """The Counter Event that the learner could use against the bot's next attack."""
    assert view.seat is not None
    active, may_attack = view.sides[view.seat].active_don, view.sides[1 - view.seat].turns > 0
    events = [s for s in view.hand if "counter" in s.card.listeners and s.cost <= active]
    return min(events, key=lambda seen: seen.cost, default=None) if may_attack else None


def reserve(view: View) -> int:
    """The DON!! that the lesson says to keep active in the learner's turn, for a Counter Event."""
    event = _saved_for(view)
    return event.cost if event and view.active == view.seat else 0


def spare_don(view: View) -> int:
    assert view.seat is not None
    return view.sides[view.seat].active_don - reserve(view)


def advice(view: View) -> Advice:
    """The rule of thumb, but for the DON!! that the lesson says to keep, which only a win may spend."""
    prompt, usual, event = view.prompt, advise(view), _saved_for(view)
    if not (prompt and prompt.kind == PromptKind.MAIN and event) or usual.reason == "lethal":
        return usual
    side, cards = view.sides[prompt.seat], view.cards()
    kept = [don.uid for don in side.dons if don.area == "cost" and not don.rested][: event.cost]
    side = side._replace(dons=tuple(don for don in side.dons if don.uid not in kept))
    options = tuple(
        move
        for move in prompt.options
        if (move.kind != MoveKind.PLAY or cards[move.card].cost <= side.active_don)
        and (move.kind != MoveKind.GIVE or side.active_don)
    )
    sides = tuple(side if seat == prompt.seat else view.sides[seat] for seat in (0, 1))
    return advise(view._replace(sides=sides, prompt=prompt._replace(options=options)))


def _main_task(view: View, library: Library) -> str:
    assert view.prompt
    options, cards = view.prompt.options, view.cards()
    to_beat = view.sides[1 - view.prompt.seat].leader.power
    active, event = spare_don(view), _saved_for(view)
    saving = ""
    if event:
        name = name_of(event.card, library)
        saving = _("Keep {count} active for {card}", count=event.cost, card=name)
    plays = [move.card for move in options if move.kind == MoveKind.PLAY]
    powers = [cards[move.card].power for move in options if move.kind == MoveKind.ATTACK]
    if any(seen.uid in plays and seen.cost <= active for seen in view.hand):
        task = _("What can you play with {count} DON!!?", count=active)
    elif powers and max(powers) + 1000 * active >= to_beat:
        task = _("Which of your cards can reach {power}?", power=to_beat)
    else:
        task = _("If nothing is left to do, end the turn.")
    return f"{task} {saving}".strip()


def task(view: View, library: Library) -> str:
    if not view.prompt or view.prompt.seat != view.seat:
        return ""
    if view.prompt.kind == PromptKind.MAIN:
        return _main_task(view, library)
    if view.prompt.kind == PromptKind.COUNTER and view.battle and view.battle.needed:
        return _("Add up your Counters. Is +{power} worth the cards?", power=view.battle.needed)
    return _(_TASKS.get(view.prompt.kind, ""))
