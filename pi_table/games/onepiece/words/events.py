"""Words for a game's events. With real cards, they are also what the player has to do."""

from collections.abc import Callable, Sequence

from engine.onepiece.cards import DON
from engine.onepiece.kinds import EventKind
from engine.onepiece.moves import Event, Outcome
from pi_table.games.onepiece.words import corrections
from pi_table.games.onepiece.words.terms import AREAS, keyword
from pi_table.locale import N_, _, ngettext

FROM_OTHER_SEAT = "other seat"  # as a ruling's `origin`: the player opposite entered it
AS_LOSER = "loser"  # as a toss's `detail`: there was none, since the last game's loser chooses
THROWS = (N_("Rock"), N_("Paper"), N_("Scissors"))
_PLAIN = {
    EventKind.GOES_FIRST: N_("go first"),
    EventKind.MULLIGAN: N_("return the hand to the deck"),
    EventKind.SHUFFLED: N_("shuffle the deck"),
    EventKind.REFRESHED: N_("take back given DON!!, set all cards active"),
    EventKind.DON_ADDED: N_("add {count} DON!!"),
    EventKind.PAID: N_("rest {count} DON!!"),
    EventKind.DON_GIVEN: N_("give {count} DON!! to {card}"),
    EventKind.PLAYED: N_("play {card}"),
    EventKind.EVENT_USED: N_("use {card}"),
    EventKind.TRIGGER_USED: N_("use the Trigger of {card}"),
    EventKind.EFFECT: N_("effect of {card}"),
    EventKind.ATTACKED: N_("attack with {card}"),
    EventKind.BLOCKED: N_("block with {card}"),
    EventKind.COUNTERED: N_("counter +{count}"),
    EventKind.HIT: N_("{card} hits"),
    EventKind.STOPPED: N_("{card} is stopped"),
    EventKind.DAMAGE: N_("take {count} damage"),
    EventKind.KO: N_("{card} is K.O.'d"),
    EventKind.REPLACED: N_("{card} is saved by an effect"),
    EventKind.RESTED: N_("rest {card}"),
    EventKind.SET_ACTIVE: N_("set {card} active"),
    EventKind.SELECTED: N_("choose {card}"),
    EventKind.REVEALED: N_("reveal {card}"),
    EventKind.TARGET_CHANGED: N_("{card} is now the target"),
    EventKind.COST_CHOSEN: N_("name a cost of {count}"),
    EventKind.EXTRA_TURN: N_("take an extra turn after this one"),
    EventKind.BOUND: N_("an effect changes what is allowed"),
    EventKind.BY_HAND: N_("{card} was applied by hand"),
    EventKind.WON_TOSS: N_("win the toss"),
    EventKind.NEW_PHONE: N_("a new code was made for this seat"),
}
# With the target's number in `detail`, which the table's log adds.
AIMED = {
    EventKind.ATTACKED: N_("attack {target} with {card}"),
    EventKind.COUNTERED: N_("counter +{count} for {target}"),
}
# A line of the log ends before each of these.
_OPENING = (
    EventKind.PAID,
    EventKind.DON_GIVEN,
    EventKind.ATTACKED,
    EventKind.EFFECT,
    EventKind.MANUAL,
    EventKind.CORRECTED,
)
# These are worded by `deed`.
_DETAILED = (
    EventKind.CHANGED,
    EventKind.LOOKED,
    EventKind.TURNED,
    EventKind.TURN,
    EventKind.THREW,
    EventKind.MANUAL,
    EventKind.CORRECTED,
    EventKind.UNDONE,
    EventKind.OVERRIDE,
    EventKind.GAME_OVER,
)
_ENDINGS = {
    "damage": N_("The final hit found no Life."),
    "deck": N_("A deck ran out."),
    "card": N_("A card decided the game."),
    "concession": N_("The other player conceded."),
    "loop": N_("Effects went round without end."),
    "judge": N_("The judge decided the game."),
}


def _moved(event: Event, card: str) -> str:
    count = max(event.amount, 1)
    if (event.origin, event.to) == ("deck", "hand") and not event.number:
        return ngettext("draw {count} card", "draw {count} cards", count)
    if (event.origin, event.to) == ("life", "hand") and count == 1:
        return _("take a Life card into the hand")
    if (event.origin, event.to) == ("deck", "life") and not event.number:
        return ngettext("deal {count} Life card", "deal {count} Life cards", count)
    what = f"{card} ×{count}" if count > 1 else card
    what = what if event.number else ngettext("{count} card", "{count} cards", count)
    to = _(AREAS[event.to])
    if event.detail and (event.to == "deck" or event.origin != "deck"):
        to = _("{pile}, top", pile=to) if event.detail == "top" else _("{pile}, bottom", pile=to)
    return f"{what} ({_(AREAS[event.origin])} → {to})"


def _changed(event: Event, card: str) -> str:
    if event.detail == "power":
        return _("{card} gets {amount:+} power", card=card, amount=event.amount)
    if event.detail == "cost":
        return _("{card} gets {amount:+} cost", card=card, amount=event.amount)
    if event.detail[:1].isupper():
        return _("{card} gets {keyword}", card=card, keyword=keyword(event.detail))
    return _("{card} is under an effect", card=card)


def deed(event: Event, card: str, target: str = "") -> str:
    """What an event's player does. `card` and `target` are names."""
    if target and event.kind in AIMED:
        return _(AIMED[event.kind], card=card, target=target, count=event.amount)
    match event.kind:
        case EventKind.GAME_OVER:
            return _(_ENDINGS[event.detail])
        case EventKind.WON_TOSS if event.detail == AS_LOSER:
            return _("lost the last game, and so chooses the turn order")
        case EventKind.MOVED:
            return _moved(event, card)
        case EventKind.CHANGED:
            return _changed(event, card)
        case EventKind.RESTED if event.number == DON:
            return _("rest {count} DON!!", count=event.amount)
        case EventKind.SET_ACTIVE if event.number == DON:
            return _("set {count} DON!! active", count=event.amount)
        case EventKind.LOOKED:
            pile = _(AREAS[event.origin])
            return _("look at {count} ({pile})", count=event.amount, pile=pile)
        case EventKind.TURNED if event.detail == "face-up":
            return _("turn {card} face up", card=card)
        case EventKind.TURNED:
            return _("turn {card} face down", card=card)
        case EventKind.TURN:
            return _("turn {number}", number=event.amount)
        case EventKind.THREW:
            return _(THROWS[event.amount])
        case EventKind.MANUAL:
            return _("by hand: {move}", move=corrections.manual(event.detail, event.amount))
        case EventKind.CORRECTED:
            change = corrections.correction(event.detail, event.amount)
            return _("judge: {change}", change=" ".join(filter(None, (card, change))))
        case EventKind.UNDONE if event.detail:
            return _("judge: a move was taken back after cards were seen")
        case EventKind.UNDONE:
            return _("a move was taken back")
        case EventKind.OVERRIDE:
            return _("judge: allowed against the rules")
    return _(_PLAIN[event.kind], card=card, count=event.amount)


def is_worded(event: Event) -> bool:
    """The others are bookkeeping, or are told by an event beside them."""
    if event.kind == EventKind.MOVED:
        return event.to not in ("character", "stage", "trigger")
    return event.kind in _PLAIN or event.kind in _DETAILED


def lines(events: Sequence[Event], players: Sequence[str], name: Callable[[str], str]) -> list[str]:
    """One line for each run of events of one player, and one for the game's end."""
    told: list[tuple[int, list[str]]] = []
    last = []
    for event in events:
        if event.kind == EventKind.GAME_OVER:
            outcome = Outcome(None if event.seat < 0 else event.seat, event.detail)
            last.append(f"{verdict(outcome, players)} {ending(outcome, players)}")
            continue
        seat, aimed = event.seat, event.kind in AIMED and event.detail
        words = deed(
            event, name(event.number) if event.number else "", name(event.detail) if aimed else ""
        )
        if event.origin == FROM_OTHER_SEAT:
            seat, words = 1 - seat, _("{deed}, on {name}'s side", deed=words, name=players[seat])
        if not told or told[-1][0] != seat:
            told.append((seat, []))
        told[-1][1].append(words)
    return [*(f"{players[seat]}: {' · '.join(deeds)}" for seat, deeds in told), *last]


def lines_by_move(
    events: Sequence[Event], players: Sequence[str], name: Callable[[str], str]
) -> list[str]:
    """As `lines`, with a new line for each move."""
    moves: list[list[Event]] = []
    for event in events:
        if event.kind in _OPENING or not moves:
            moves.append([])
        moves[-1].append(event)
    return [line for move in moves for line in lines(move, players, name)]


def verdict(outcome: Outcome, players: Sequence[str]) -> str:
    if outcome.winner is None:
        return _("The game is a draw.")
    return _("{name} wins!", name=players[outcome.winner])


def ending(outcome: Outcome, players: Sequence[str] = ()) -> str:
    if outcome.reason == "concession" and players and outcome.winner is not None:
        return _("{name} conceded.", name=players[1 - outcome.winner])
    return _(_ENDINGS[outcome.reason])
