"""Putting a drifted board right, manual moves, and a judge's decision."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.onepiece.cards import CHARACTER, STAGE, UNKNOWN
from engine.onepiece.effects import BLOCKER, KEYWORDS
from engine.onepiece.kinds import MoveKind
from engine.onepiece.moves import Move
from engine.onepiece.rules.by_hand import MANUAL_MOVES
from engine.onepiece.views import Seen
from pi_table.games.onepiece.choices.questions import Option, Question, are_you_sure
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.words.corrections import DURATIONS, MANUAL, correction, manual
from pi_table.locale import _

_STEPS = (1, -1)
_AMOUNTS = {
    "power": [sign * n * 1000 for n in (1, 2, 3, 4, 5, 6, 10) for sign in _STEPS],
    "cost": [sign * n for n in range(1, 8) for sign in _STEPS],
}
_MOVING = {"trash", "to hand", "to top of deck", "to bottom of deck", "to Life", "to Life face-up"}
_PLAYING = {"play", "play rested"}
_ON_A_STAGE = {"K.O.", "rest", "set active", "no refresh", "negate", "no K.O.", "cost"}
_NOT_ON_A_LEADER = {"K.O.", "no K.O.", "cost", "no block", BLOCKER, "reveal", *_MOVING, *_PLAYING}


def _correcting(v: Viewer, seat: int, action: str, amount: int = 0, uid: int = 0) -> Option:
    marks = (uid,) if uid else ()
    option = Option(correction(action, amount), marks=marks, stays=action != "remove")
    return v.making(option, Move(seat, MoveKind.CORRECT, uid, amount=amount, action=action))


def _naming(v: Viewer, seat: int, action: str, uid: int = 0) -> Callable[[], Question]:
    move = Move(seat, MoveKind.CORRECT, uid, action=action)
    on_field = action == "place" or v.cards[uid].area != "trash"
    return v.picker(
        _("Which card?"),
        seat,
        lambda _card: move,
        fits=lambda card: card.category in (CHARACTER, STAGE) or not on_field,
    ).question


def _card_corrections(v: Viewer, seen: Seen) -> Question:
    changes = [("turn", 0)]
    if seen.area != "stage":
        changes += [("given", 1), ("given", -1), ("power", 1000), ("power", -1000)]
    if seen.area != "leader":
        changes.append(("remove", 0))
    options = [_correcting(v, seen.owner, action, amount, seen.uid) for action, amount in changes]
    if seen.area != "leader":
        options.append(Option(correction("name"), _naming(v, seen.owner, "name", seen.uid)))
    return Question(v.name(seen.card), options, card=seen.card)


def _trash_corrections(v: Viewer, seat: int) -> Question:
    trash = sorted(v.view.sides[seat].trash, key=lambda seen: (seen.card is not UNKNOWN, -seen.uid))
    options = [replace(v.about(s), then=_naming(v, seat, "name", s.uid)) for s in trash]
    return Question(_("Name a card in the trash"), options)


def _side_corrections(v: Viewer, seat: int) -> Question:
    counted = ["life", "active DON!!", "DON!!"]
    if seat in v.mode.real_seats:
        counted += ["hand", "trash"]
    options = [_correcting(v, seat, action, step) for action in counted for step in _STEPS]
    if seat in v.mode.real_seats:
        side = v.view.sides[seat]
        field = [seen for seen in (*side.fighters, side.stage) if seen]
        cards = [replace(v.about(s), then=partial(_card_corrections, v, s)) for s in field]
        options.insert(0, Option(_("A card on the field"), Question(_("Which card?"), cards)))
        options.append(Option(correction("place"), _naming(v, seat, "place")))
        if side.trash:
            options.append(
                Option(_("Name a card in the trash"), partial(_trash_corrections, v, seat))
            )
    return Question(
        v.players[seat], options, _("Corrections set off no effects. They go into the log.")
    )


def _by_player(v: Viewer, title: str, question: Callable[[Viewer, int], Question]) -> Question:
    options = [Option(name, partial(question, v, seat)) for seat, name in enumerate(v.players)]
    return Question(title, options, focus=v.seat or 0)


def board_question(v: Viewer) -> Question:
    if v.mode.is_mixed:
        return _side_corrections(v, v.mode.real_seats[0])
    return _by_player(v, _("Whose side?"), _side_corrections)


def _manual(v: Viewer, move: Move) -> Option:
    """Asks for the amount and the duration, where the move has them."""
    label, text = manual(move.action), MANUAL_MOVES[move.action]
    if "{n" in text and not move.amount:
        amounts = _AMOUNTS.get(move.action, range(1, 11))
        options = [
            replace(_manual(v, move._replace(amount=n)), label=manual(move.action, n))
            for n in amounts
        ]
        return Option(label, Question(label, options))
    if move.action + list(DURATIONS)[-1] not in MANUAL_MOVES:
        return v.making(label, move)
    lasting = [
        v.making(_(words), move._replace(action=move.action + end))
        for end, words in DURATIONS.items()
    ]
    return Option(label, Question(_("For how long?"), lasting))


def _can_be_done(action: str, seen: Seen | None) -> bool:
    """To a card where it lies, or with no card."""
    needs_card = "that card" in MANUAL_MOVES[action].lower()
    if not (seen and needs_card):
        return not (seen or needs_card)
    match seen.area:
        case "leader":
            return action not in _NOT_ON_A_LEADER
        case "character":
            return action not in {"reveal", *_PLAYING}
        case "stage":
            return action in _ON_A_STAGE | _MOVING
        case "hand":
            return action in {"reveal", "cost", *_MOVING, *_PLAYING} - {"to hand"}
    return action in (_MOVING | _PLAYING) - {"trash"}


def _manual_question(v: Viewer, seat: int, seen: Seen | None) -> Question:
    actions = [action for action in (*MANUAL, *KEYWORDS) if _can_be_done(action, seen)]
    options = [
        _manual(v, Move(seat, MoveKind.MANUAL, seen.uid if seen else 0, action=a)) for a in actions
    ]
    return Question(
        v.name(seen.card) if seen else _("Do what?"), options, card=seen.card if seen else None
    )


def _manual_cards(v: Viewer, seat: int, title: str, cards: list[Seen]) -> Question:
    unlike = {seen if seen.area == "character" else seen._replace(uid=0): seen for seen in cards}
    options = [
        replace(v.about(seen, placed=True), then=partial(_manual_question, v, seat, seen))
        for seen in unlike.values()
    ]
    return Question(title, options)


def _manual_moves(v: Viewer, seat: int) -> Question:
    sides = v.view.sides
    hand = v.view.hand if seat == v.seat else v.match.view(seat).hand  # then it is a real one
    piles = {
        _("A card on the field"): [s for side in sides for s in (*side.fighters, side.stage) if s],
        _("A card in the hand"): list(hand),
        _("A card in a trash"): [seen for side in sides for seen in side.trash],
    }
    options = [
        Option(label, partial(_manual_cards, v, seat, label, cards))
        for label, cards in piles.items()
        if cards
    ]
    options.append(Option(_("Deck, Life or DON!!"), partial(_manual_question, v, seat, None)))
    return Question(
        _("Apply by hand"), options, _("For text that is not automated. It goes into the log.")
    )


def manual_question(v: Viewer) -> Question:
    if v.mode is Mode.REAL:
        return _by_player(v, _("Whose effect is it?"), _manual_moves)
    assert v.seat is not None
    return _manual_moves(v, v.seat)


def _sure(v: Viewer, label: str, move: Move) -> Option:
    def make() -> None:
        v.make(move)

    return Option(label, are_you_sure(_("End the game?"), label, make))


def decision_question(v: Viewer) -> Question:
    labels = [*(_("{name} wins", name=name) for name in v.players), _("A drawn game")]
    options = [
        _sure(v, label, Move(0, MoveKind.CORRECT, amount=winner, action="result"))
        for winner, label in zip((0, 1, -1), labels, strict=True)
    ]
    return Question(_("The judge's decision"), options)


def concede_question(v: Viewer) -> Question:
    """At the kiosk, either player may be the one who is pressing."""
    is_alone = v.mode.is_virtual or v.mode.is_mixed or not v.extras
    own = [v.seat] if v.seat is not None and is_alone else [0, 1]
    options = [
        _sure(v, _("{name} concedes", name=v.players[s]), Move(s, MoveKind.CONCEDE)) for s in own
    ]
    only = options[0].then
    return (
        only
        if len(options) == 1 and isinstance(only, Question)
        else Question(_("Concede"), options)
    )
