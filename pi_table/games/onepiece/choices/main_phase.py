"""The Main Phase's question, as a list for the buttons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.onepiece.kinds import EventKind, MoveKind
from engine.onepiece.moves import Move, Prompt
from engine.onepiece.views import Seen
from pi_table.games.onepiece.choices import coach, touching
from pi_table.games.onepiece.choices.picker import Picker
from pi_table.games.onepiece.choices.questions import Option, Question, back_option
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.words.terms import say_ability
from pi_table.locale import N_, _


def _hand_picker(v: Viewer, plays: Sequence[Move]) -> Picker | None:
    unknown = [move for move in plays if v.is_unknown(move.card)]
    if not unknown:
        return None
    title, move = _("Play which card?"), unknown[0]
    return v.picker(title, move.seat, lambda _card: move, touching.playing)


def _play_question(v: Viewer, plays: Sequence[Move]) -> Question:
    known = v.unlike(move for move in plays if not v.is_unknown(move.card))
    known.sort(key=lambda moves: -v.cards[moves[0].card].cost)
    options = [v.making(v.about(v.cards[moves[0].card]), *moves) for moves in known]
    picker = _hand_picker(v, plays)
    return picker.question(*options) if picker else Question(_("Play which card?"), options)


def _give(v: Viewer, move: Move, attackers: set[int]) -> Option:
    seen, active = v.cards[move.card], v.view.sides[move.seat].active_don
    amounts = [
        v.making(
            Option(_("{count} DON!!", count=count), card=seen.card, marks=(seen.uid,)),
            move._replace(amount=count),
            detail=f"{seen.power} → {seen.power + 1000 * count}",
        )
        for count in range(1, active + 1)
    ]
    option = v.about(seen)
    if seen.uid not in attackers:
        option = replace(option, detail=f"{option.detail} · {_('cannot attack now')}")
    if active == 1:
        return v.making(option, move)
    return replace(option, then=Question(_("How many DON!!?"), amounts))


def _give_question(v: Viewer, gifts: Sequence[Move], attackers: set[int]) -> Question:
    ready = sorted(gifts, key=lambda move: move.card not in attackers)
    return Question(_("Give DON!! to which card?"), [_give(v, move, attackers) for move in ready])


def _attack(v: Viewer, attacker: Seen, moves: Sequence[Move]) -> Option:
    if len(moves) > 1:
        return replace(v.about(attacker), then=touching.target_question(v, moves))
    return replace(touching.attacking(v, moves[0]), label=v.name(attacker.card), card=attacker.card)


def attack_question(v: Viewer, attacks: Sequence[Move]) -> Question:
    """A card that has just been given DON!! comes first, and then the others that have some."""
    given = {event.card for event in v.match.news if event.kind == EventKind.DON_GIVEN}
    uids = sorted(
        dict.fromkeys(move.card for move in attacks),
        key=lambda uid: (uid not in given, not v.cards[uid].don),
    )
    options = [_attack(v, v.cards[uid], [m for m in attacks if m.card == uid]) for uid in uids]
    return Question(_("Attack with which card?"), options)


def effect_question(v: Viewer, effects: Sequence[Move]) -> Question:
    options = []
    for move in effects:
        seen = v.cards[move.card]
        about = v.say(say_ability(seen.card.abilities[move.amount]))
        options.append(v.making(replace(v.about(seen), about=about), move))
    return Question(_("Use which effect?"), options)


def _first(v: Viewer, kinds: list[MoveKind], seat: int) -> MoveKind:
    """What is most likely wanted next: after giving DON!! or attacking, an attack."""
    backwards = [event.kind for _revision, event in v.match.log][::-1]
    aggressive = (EventKind.DON_GIVEN, EventKind.ATTACKED)
    telling = (EventKind.TURN, EventKind.PLAYED, *aggressive)
    lately = next((kind for kind in backwards if kind in telling), None)
    wanted = [MoveKind.ATTACK] if lately in aggressive else []
    # A real hand always seems to hold a card to play, so there one play is expected.
    has_played = v.holds_real_cards and lately == EventKind.PLAYED
    if v.view.sides[seat].active_don and not has_played:
        wanted.append(MoveKind.PLAY)
    if MoveKind.ATTACK in kinds:
        wanted += [MoveKind.GIVE, MoveKind.ATTACK]
    return next((kind for kind in (*wanted, MoveKind.ACTIVATE) if kind in kinds), MoveKind.END)


def _lacking(v: Viewer, kind: MoveKind, seat: int) -> str:
    """Why there is no move of a kind."""
    side = v.view.sides[seat]
    match kind:
        case MoveKind.PLAY if side.hand:
            return _("No card can be played now")
        case MoveKind.PLAY:
            return _("The hand is empty")
        case MoveKind.GIVE:
            return _("No active DON!!")
        case MoveKind.ATTACK if side.turns < 2:
            return _("Not on your first turn")
        case MoveKind.ATTACK:
            return _("No card can attack now")
    return _("None is ready")


def _reminders(v: Viewer, moves: dict[MoveKind, list[Move]]) -> str:
    unused = {
        N_("Can still be played: {cards}"): MoveKind.PLAY,
        N_("Can still attack: {cards}"): MoveKind.ATTACK,
        N_("Effects not yet used: {cards}"): MoveKind.ACTIVATE,
    }
    lines = []
    for words, kind in unused.items():
        cards = [
            v.cards[move.card].card for move in moves.get(kind, ()) if not v.is_unknown(move.card)
        ]
        if cards:
            lines.append(_(words, cards=", ".join(dict.fromkeys(map(v.name, cards)))))
    return "\n".join(lines)


def _ending(v: Viewer, moves: dict[MoveKind, list[Move]]) -> Option:
    """It asks again while DON!! are spare, and the bot would still play or attack."""
    label, left, end = _("End the turn"), _reminders(v, moves), moves[MoveKind.END][0]
    may_ask = not v.holds_real_cards and v.match.setup.puzzle is None
    has_use = MoveKind.PLAY in moves or MoveKind.ATTACK in moves
    is_early = may_ask and has_use and coach.spare_don(v.view) > 0
    if not (is_early and v.advice and v.advice.move != end):
        return v.making(Option(label, about=left), end)
    answers = [back_option(_("No, go back")), v.making(label, end)]
    title = _("End with {count} DON!! unused?", count=v.view.sides[end.seat].active_don)
    return Option(label, Question(title, answers, left), about=left)


def main_question(v: Viewer, prompt: Prompt, more: Option) -> Question:
    """It always has the same six rows, so that none moves from under a finger."""
    moves: dict[MoveKind, list[Move]] = {}
    for move in prompt.options:
        moves.setdefault(move.kind, []).append(move)
    attackers = {move.card for move in moves.get(MoveKind.ATTACK, ())}
    menus: dict[MoveKind, tuple[str, Callable[[Viewer, Sequence[Move]], Question]]] = {
        MoveKind.PLAY: (_("Play a card"), _play_question),
        MoveKind.GIVE: (_("Give DON!!"), partial(_give_question, attackers=attackers)),
        MoveKind.ATTACK: (_("Attack"), attack_question),
        MoveKind.ACTIVATE: (_("Use an effect"), effect_question),
    }
    options = [
        Option(label, question(v, moves[kind]))
        if kind in moves
        else Option(label, detail=_lacking(v, kind, prompt.seat), dimmed=True)
        for kind, (label, question) in menus.items()
    ]
    rows = [*menus, None, MoveKind.END]
    return Question(
        _("Your Main Phase"),
        [*options, more, _ending(v, moves)],
        focus=rows.index(_first(v, list(moves), prompt.seat)),
        picker=_hand_picker(v, moves.get(MoveKind.PLAY, ())),
        spots=touching.main_spots(v, prompt),
    )
