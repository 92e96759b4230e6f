"""What is said and sounded in a game of ONE PIECE. It is all public."""

from collections.abc import Sequence

from engine.onepiece.kinds import EventKind, PromptKind
from engine.onepiece.moves import Event
from pi_table.games.onepiece.table.match import Match
from pi_table.games.onepiece.watching.agenda import Concern
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.words import calls
from pi_table.games.onepiece.words.events import verdict
from pi_table.locale import _

# The first of these that happened gives a move its sound.
_SOUNDS = {
    EventKind.GAME_OVER: "finale",
    EventKind.WON_TOSS: "spin",
    EventKind.TURN: "again",
    EventKind.DAMAGE: "heartbeat",
    EventKind.KO: "heartbeat",
    EventKind.ATTACKED: "attack",
    EventKind.BLOCKED: "block",
    EventKind.STOPPED: "block",
    EventKind.COUNTERED: "counter",
    EventKind.UNDONE: "reverse",
    EventKind.PLAYED: "flip",
    EventKind.EVENT_USED: "flip",
    EventKind.DON_GIVEN: "flip",
}
_IN_BATTLE = {EventKind.ATTACKED, EventKind.BLOCKED, EventKind.COUNTERED, EventKind.CHANGED}
_USUAL_GAPS = range(1000, 6000, 1000)


def _phrases(event: Event, players: Sequence[str]) -> list[str]:
    name = players[event.seat]
    match event.kind:
        case EventKind.WON_TOSS:
            return [_("{name} chooses the turn order.", name=name)]
        case EventKind.GOES_FIRST:
            other = players[1 - event.seat]
            return [_("{name} goes first.", name=name), _("{name} goes second.", name=other)]
        case EventKind.TURN:
            return [_("{name}'s turn.", name=name)]
    return []


def announcement(match: Match, events: Sequence[Event]) -> tuple[str | None, list[str]]:
    kinds, players = {event.kind for event in events}, match.setup.players
    sound = next((sound for kind, sound in _SOUNDS.items() if kind in kinds), None)
    if match.outcome and EventKind.GAME_OVER in kinds:
        return sound, [verdict(match.outcome, players)]
    return sound, [phrase for event in events for phrase in _phrases(event, players)]


def _battle(match: Match, is_new: bool) -> list[str]:
    battle = match.view(None).battle
    if not battle or battle.step in ("damage", "end"):
        return []
    needs = _("{power} to stop it.", power=battle.needed) if battle.needed else _("It is stopped.")
    return [_("Attack!"), needs] if is_new else [needs]


def for_real_cards(match: Match, events: Sequence[Event], name: calls.Names) -> list[str]:
    """Players of real cards look at the mat, so they are told of effects and of each attack."""
    prompt, seats = match.position.prompt, match.setup.mode.real_seats
    cards = [e.number for e in events if e.kind == EventKind.EFFECT and e.seat in seats]
    if prompt and prompt.kind == PromptKind.USE and prompt.seat in seats:
        cards.append(prompt.source)
    said = [_("The effect of {card}.", card=name(number)) for number in cards[-1:]]
    kinds = {event.kind for event in events}
    return said + (_battle(match, EventKind.ATTACKED in kinds) if kinds & _IN_BATTLE else [])


def of_concern(match: Match, concern: Concern, name: calls.Names) -> list[str]:
    """A question has only its sound, so that play can go on and answer it."""
    if not isinstance(concern, Call):
        return []
    return [calls.what_is_wrong(concern, name), calls.remedy(concern, match.view(None), name)]


def likely_phrases(match: Match) -> list[str]:
    players = match.setup.players
    spoken = (EventKind.WON_TOSS, EventKind.GOES_FIRST, EventKind.TURN)
    events = [Event(kind, seat) for kind in spoken for seat in (0, 1)]
    phrases = [phrase for event in events for phrase in _phrases(event, players)]
    if match.setup.mode.real_seats:
        phrases += [_("Attack!"), _("It is stopped.")]
        phrases += [_("{power} to stop it.", power=power) for power in _USUAL_GAPS]
    return phrases + [_("{name} wins!", name=name) for name in players]
