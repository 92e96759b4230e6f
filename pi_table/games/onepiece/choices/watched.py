"""The watching referee's calls and questions. Each keeps the usual question one press away."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.onepiece.cards import Card, Printed
from engine.onepiece.kinds import MoveKind, PromptKind
from pi_table.games.onepiece.choices.picker import Picker, goes_with
from pi_table.games.onepiece.choices.questions import Option, Question
from pi_table.games.onepiece.choices.root import root_question
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.referee import Referee
from pi_table.games.onepiece.watching.calls import Call
from pi_table.games.onepiece.watching.differences import Kind
from pi_table.games.onepiece.watching.explanations import Inferred
from pi_table.games.onepiece.watching.questions import LastBlow, WhichCard, WhichWay
from pi_table.games.onepiece.words import calls
from pi_table.games.onepiece.words.mat_facts import expected_and_seen, telling_fact
from pi_table.locale import _

_NAMEABLE = (Kind.EXTRA, Kind.TRASHED, Kind.MISNAMED)
_MOST_OWED = 4


def _names(v: Viewer) -> Callable[[str], str]:
    return lambda number: v.name(v.library.printed[number]) if number in v.library else number


def _picker(referee: Referee, v: Viewer, seat: int, id: int, guesses: tuple[str, ...]) -> Question:
    leader = v.view.sides[seat].leader.card

    def take(card: Card) -> None:
        referee.name(id, card.number)

    def fits(card: Printed) -> bool:
        return goes_with(leader, card)

    return Picker(_("Which card is this?"), v.library, take, fits, lambda: guesses).question()


def _which_card(referee: Referee, v: Viewer, asked: WhichCard) -> Question:
    numbers = asked.numbers or v.decklists[asked.seat]
    question = _picker(referee, v, asked.seat, asked.id, numbers)
    about = _("The camera is not sure of {name}'s new card.", name=v.players[asked.seat])
    no_card = [Option(_("There is no new card"), referee.overlook)] if asked.stray else []
    return replace(question, options=[*question.options, *no_card], about=about)


def _way(v: Viewer, moves: Sequence[Inferred]) -> Option:
    deeds = [words for one in moves if (words := calls.deed(one, _names(v)))]
    uids = [uid for one in moves for uid in (one.move.target, one.move.card) if v.is_on_field(uid)]
    label, *more = deeds or [_("Nothing yet")]
    return Option(label, detail=" · ".join(more), marks=tuple(uids[:1]))


def _what_was_done(referee: Referee, v: Viewer, asked: WhichWay) -> Question:
    """Most often the ways are one attack, with different targets."""
    ways = [way.line[asked.shared :] for way in asked.ways]
    title = _("What did {name} do?", name=v.players[asked.seat])
    options = [_way(v, way) for way in ways]
    firsts = {way[0].move for way in ways if way and way[0].move.kind == MoveKind.ATTACK}
    if len(firsts) == len(ways) and len({move.card for move in firsts}) == 1:
        title = _("What does {card} attack?", card=_names(v)(ways[0][0].card))
        targets = [v.cards.get(way[0].move.target) for way in ways]
        options = [v.about(t) if t else o for t, o in zip(targets, options, strict=True)]
    answers = [replace(one, then=partial(referee.answer, [at])) for at, one in enumerate(options)]
    return Question(title, answers, _("The mat does not show it."))


def _what_lies_there(referee: Referee, v: Viewer, asked: WhichWay) -> Question | None:
    """Looking is easier than remembering. If an answer leaves several ways, it is asked again."""
    if v.mode.real_seats != (0, 1) or len({way.game.turn for way in asked.ways}) > 1:
        return None
    facts = telling_fact(asked.ways, v.players, _names(v))
    options = []
    for value in dict.fromkeys(fact.value for fact in facts):
        ways = [at for at, fact in enumerate(facts) if fact.value == value]
        fact = facts[ways[0]]
        marks = (fact.uid,) if v.is_on_field(fact.uid) else ()
        options.append(Option(fact.words, partial(referee.answer, ways), marks=marks))
    about = _("The camera cannot tell. Look at the mat, or just play on.")
    return Question(_("Which is right?"), options, about) if options else None


def _last_blow(referee: Referee, v: Viewer, asked: LastBlow) -> Question:
    won = _("{name} wins", name=v.players[1 - asked.seat])
    about = _(
        "{name} has no Life left. Block, counter, or say that it hits.", name=v.players[asked.seat]
    )
    return Question(_("Does the attack hit?"), [Option(_("It hits"), referee.answer, won)], about)


def _verdicts(call: Call, both: tuple[str, str] | None) -> tuple[Option, Option]:
    """The answers that side with the camera, and with the table. `both` is what each has."""
    logged, misread = _("It goes into the log."), _("The camera is wrong")
    if both:
        return Option(both[1], detail=_("The camera is right")), Option(both[0], detail=misread)
    label = _("Judge: allow it") if call.rule else _("The camera is right")
    return Option(label, detail=logged), Option(misread)


def _first_step(call: Call) -> Option:
    """It does nothing, as the thing to do is on the mat. In a doubt, the mat may well be right."""
    found = call.difference
    if call.rule:
        return Option(_("Put it right on the mat"), detail=_("No press is needed"))
    may_be_hidden = found.kind is Kind.GIVEN and found.amount < 0
    hint = _("Let each DON!! show") if may_be_hidden else _("Put it right, or say what is there")
    return Option(_("Look at the mat"), detail=hint)


def _call(referee: Referee, v: Viewer, call: Call) -> Question:
    found, name, player = call.difference, _names(v), v.players[call.seat]
    both = None if call.rule else expected_and_seen(call, v.view, player, name)
    for_the_camera, for_the_table = _verdicts(call, both)
    options = [_first_step(call)]
    if call.allowed:
        options.append(replace(for_the_camera, then=referee.answer))
    if found.kind in _NAMEABLE and call.card:
        naming = partial(_picker, referee, v, call.seat, found.id, ())
        options.append(Option(_("It is another card"), naming))
    if call.rule != "R30":
        options.append(replace(for_the_table, then=referee.overlook))
    marks = (found.uid,) if v.is_on_field(found.uid) else ()
    wrong = calls.what_is_wrong(call, name)
    about = wrong if both else f"{wrong}\n{calls.remedy(call, v.view, name)}"
    title = _("Stop, {name}!", name=player) if call.rule else _("Check {name}'s side", name=player)
    return Question(title, [replace(option, marks=marks) for option in options], about)


def _concern_question(referee: Referee, v: Viewer) -> Question | None:
    concern = referee.concern
    if concern is None or not (v.extras or v.seat == concern.seat):
        return None
    match concern:
        case Call():
            return _call(referee, v, concern)
        case WhichCard():
            return _which_card(referee, v, concern)
        case WhichWay():
            return _what_lies_there(referee, v, concern) or _what_was_done(referee, v, concern)
        case LastBlow():
            return _last_blow(referee, v, concern)


def yet_to_do(referee: Referee, v: Viewer) -> list[str]:
    """With the real cards, after a move that was made elsewhere."""
    lines = (calls.remedy(call, v.view, _names(v)) for call in referee.owed)
    return list(dict.fromkeys(lines))[:_MOST_OWED]


def watched_question(referee: Referee, v: Viewer) -> Question:
    """While the camera uses the decklists, the shared screen has no need to show them."""
    if referee.is_watching and v.extras:
        v.decklists = ((), ())
    usual = root_question(v)
    if question := _concern_question(referee, v):
        other = Option(_("Other moves…"), usual)
        return replace(question, options=[*question.options, other])
    if isinstance(call := referee.concern, Call) and call.rule:  # on the other player's phone
        title = _("Stop, {name}!", name=v.players[call.seat])
        return replace(usual, title=title, about=calls.what_is_wrong(call, _names(v)))
    is_phone_at_a_mat = not v.extras and v.seat in v.mode.real_seats
    if is_phone_at_a_mat and (undone := yet_to_do(referee, v)):
        return replace(usual, about="\n".join(undone))
    if referee.is_watching and v.mode.real_seats == (0, 1) and not v.match.position.turn:
        about = _("No press is needed: the first DON!! shows who begins. Just play.")
        return replace(usual, about=about)
    if not (referee.is_watching and v.prompt and v.prompt.seat in v.mode.real_seats):
        return usual
    if v.prompt.kind == PromptKind.MAIN:
        return replace(usual, title=_("Just play on the mat"))
    if v.prompt.kind == PromptKind.TRIGGER and v.mode is Mode.REAL and not referee.owed:
        about = _("Show it to use its Trigger. If it has none, keep it and play on.")
        return replace(usual, title=_("You have picked up a Life card"), about=about)
    return usual
