"""What is at hand at any decision: a hint, the cards, the glossary, the log and the judge."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.onepiece.bot.planner import Advice
from engine.onepiece.cards import UNKNOWN
from engine.onepiece.kinds import EventKind, PromptKind
from engine.onepiece.moves import Event
from engine.onepiece.rules.by_hand import OPEN_PROMPTS
from engine.onepiece.state import Game
from engine.onepiece.views import Seen
from pi_table.games.onepiece.choices import coach, judge, reasons
from pi_table.games.onepiece.choices.questions import Option, Question, are_you_sure, back_option
from pi_table.games.onepiece.choices.refused import refused_options
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.puzzles import PUZZLES
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Undo
from pi_table.games.onepiece.words import events, glossary, thoughts
from pi_table.locale import _, ngettext

_LINES_A_PAGE = 12


def reason_for(v: Viewer) -> str:
    assert v.advice
    blind = _("The bot cannot see your hand.") if v.holds_real_cards else ""
    return f"{reasons.why(v, v.advice)} {blind}".strip()


def _hint(v: Viewer, root: Callable[[], Question]) -> Question:
    """The search advises on a virtual hand. In the lesson, the learner follows the stars."""
    if (puzzle := v.match.setup.puzzle) is not None:
        return Question(_("Hint"), [back_option()], _(PUZZLES[puzzle].tip))
    move, reason = (v.advice.move, reason_for(v)) if v.advice else (None, "")
    position, is_lesson = v.match.position, v.mode is Mode.LESSON
    if not v.holds_real_cards and v.seat is not None and isinstance(position, Game):
        also, reserve = (move, coach.reserve(v.view)) if is_lesson else (None, 0)
        thought = v.table.thinker.thought(v.match, v.seat, also, reserve)
        if thought is None:
            return Question(_("Hint"), [back_option(_("Not now"))], _("Thinking…"))
        if searched := thoughts.reason(thought, position, v.seat):
            move = thought.line[0]
            reason = f"{reasons.why(v, Advice(move, 'effect'))}\n{searched}"
    if not move or not (way := root().way_to(move)):
        return Question(_("Hint"), [back_option()], _("The bot cannot see your hand."))
    about = " → ".join(option.label for option in way) + "\n" + reason
    if is_lesson:
        return root().suggesting(move, about)
    follow = v.making(Option(_("Do that"), marks=way[-1].marks), move)
    return Question(_("Hint"), [follow, back_option()], about)


def glossary_question() -> Question:
    def terms(group: str) -> Question:
        entries = glossary.GROUPS[group].items()
        return Question(_(group), [Option(_(term), about=_(meaning)) for term, meaning in entries])

    return Question(
        _("Glossary"), [Option(_(group), partial(terms, group)) for group in glossary.GROUPS]
    )


def _cards(v: Viewer) -> Question:
    view = v.view
    piles: dict[str, Sequence[Seen | None]] = {
        _("Your hand"): view.hand,
        _("Cards being looked at"): view.shown,
    }
    for name, side in zip(v.players, view.sides, strict=True):
        piles[f"{name}: {_('Field')}"] = (*side.fighters, side.stage, *side.life, *side.trigger)
        piles[f"{name}: {_('Trash')}"] = side.trash[::-1]
    options = []
    for label, pile in piles.items():
        if cards := [v.about(seen) for seen in pile if seen and seen.card is not UNKNOWN]:
            count = ngettext("{count} card", "{count} cards", len(cards))
            options.append(Option(label, Question(label, cards), count))
    return Question(_("Look at the cards"), options)


def log_question(
    log: Sequence[Event], players: Sequence[str], name: Callable[[str], str]
) -> Question:
    """Turn by turn, the latest first."""
    turns: list[list[Event]] = []
    for event in log:
        if event.kind == EventKind.TURN or not turns:
            turns.append([])
        turns[-1].append(event)
    options = []
    for turn in turns[::-1]:
        first, lines = turn[0], events.lines_by_move(turn, players, name)
        begins = first.kind == EventKind.TURN
        label = _("Turn {number}", number=first.amount) if begins else _("Earlier")
        pages = [lines[at : at + _LINES_A_PAGE] for at in range(0, len(lines), _LINES_A_PAGE)]
        for number, page in enumerate(pages, 1):
            part = f" ({number}/{len(pages)})" if len(pages) > 1 else ""
            whose = players[first.seat] if begins else ""
            options.append(Option(label + part, None, whose, about="\n".join(page)))
    return Question(_("Game log"), options or [back_option()])


def _takes_manual_moves(v: Viewer) -> bool:
    """With virtual decks, only while text that is not automated is in play."""
    if v.mode is Mode.SCORE or v.seat is None or v.match.asks not in OPEN_PROMPTS:
        return False
    unread = (not seen.card.automated for seen in v.cards.values())
    return v.holds_real_cards or v.match.asks == PromptKind.BY_HAND or any(unread)


def undo_question(v: Viewer) -> Question | None:
    """Takes the last move back, or asks first where that needs a judge."""
    earlier, undo = v.undoable, partial(v.submit, Undo())
    if earlier and earlier.sealed:
        about = _(
            "A card has been drawn or seen since, so it needs a judge, and goes into the log."
        )
        return are_you_sure(_("Take the move back?"), _("Judge: take it back"), undo, about)
    if earlier:
        undo()
    return None


def _more(v: Viewer, root: Callable[[], Question]) -> Question:
    options, has_cards = [], v.mode is not Mode.SCORE
    if v.prompt and has_cards and not v.prompt.is_luck:
        options.append(Option(_("Hint"), partial(_hint, v, root)))
    if not v.mode.is_virtual and v.match.asks in OPEN_PROMPTS:
        options.append(Option(_("Put the board right"), partial(judge.board_question, v)))
    if has_cards:
        options.append(Option(_("Look at the cards"), partial(_cards, v)))
    if has_cards and (tries := refused_options(v)):
        asked = Question(
            _("Why can't I…?"), tries, _("Choose the move, to see the rule against it.")
        )
        options.append(Option(asked.title, asked))
    if _takes_manual_moves(v):
        options.append(Option(_("Apply by hand"), partial(judge.manual_question, v)))
    log = [event for _revision, event in v.match.log]
    options.append(Option(_("Glossary"), glossary_question))
    options.append(Option(_("Game log"), partial(log_question, log, v.players, v.name_of_number)))
    if v.seat is not None:
        options.append(Option(_("Concede"), partial(judge.concede_question, v)))
    if v.extras and len(v.mode.people) > 1:
        options.append(Option(_("The judge's decision"), partial(judge.decision_question, v)))
    return Question(_("More…"), [*options, *(v.extras() if v.extras else ())])


def more_option(v: Viewer, root: Callable[[], Question]) -> Option:
    return Option(_("More…"), partial(_more, v, root), lasts=True)


def with_more(question: Question, v: Viewer, root: Callable[[], Question]) -> Question:
    options = list(question.options)
    if v.prompt and v.prompt.kind == PromptKind.BY_HAND:
        applied = any(event.kind == EventKind.MANUAL for event in v.match.news)
        question = replace(question, focus=1 if applied else 0)
        options.insert(0, Option(_("Apply by hand"), partial(judge.manual_question, v)))
    return replace(question, options=[*options, more_option(v, root)])
