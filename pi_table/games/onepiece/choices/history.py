"""Past games, and a tally of them by player and by Leader."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from engine.onepiece.cards import Printed
from pi_table.games.onepiece.cards.library import Library
from pi_table.games.onepiece.choices.afterwards import reviewing
from pi_table.games.onepiece.choices.more import log_question
from pi_table.games.onepiece.choices.questions import Option, Question
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.records import Summary
from pi_table.games.onepiece.table.table import GAMES_SHOWN, OnePieceTable
from pi_table.games.onepiece.words.status import MODES, result_line
from pi_table.locale import _, language, ngettext

_GAMES_TALLIED = 300
_MOST_LINES = 12
Ours = Callable[[int], bool]  # whether the party at the table played the round of this number


class Result(NamedTuple):
    """One seat's, in one game."""

    player: str
    leader: str
    end: Literal["won", "lost", "drawn"]
    card: Printed | None  # the Leader


def _card_name(told: Summary, library: Library, number: str) -> str:
    printed = library.printed.get(number)
    stored = told.names.get(number) or (printed.name if printed else "")
    return library.overlay(number, language()).name or stored


def _results(games: Iterable[Summary], library: Library) -> Iterator[Result]:
    for told in games:
        if not told.outcome or told.setup.mode is Mode.LESSON:
            continue
        for seat, player in enumerate(told.setup.players):
            number, winner = told.leaders[seat] if told.leaders else "", told.outcome.winner
            leader = number and f"{_card_name(told, library, number)} {number}"
            yield Result(
                player,
                leader,
                "drawn" if winner is None else "won" if winner == seat else "lost",
                library.printed.get(number),
            )


def _record(results: Sequence[Result]) -> str:
    ends = Counter(result.end for result in results)
    line = _("{won} won, {lost} lost", won=ends["won"], lost=ends["lost"])
    return _("{record}, {drawn} drawn", record=line, drawn=ends["drawn"]) if ends["drawn"] else line


def _grouped(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    """The most wins first, and then the fewest games."""
    groups = defaultdict(list)
    for result in filter(key, results):
        groups[key(result)].append(result)
    order = sorted(groups, key=lambda k: (-sum(r.end == "won" for r in groups[k]), len(groups[k])))
    return {name: groups[name] for name in order}


def _tally(
    title: str, results: list[Result], rows: Callable[[Result], str], lines: Callable[[Result], str]
) -> Option:
    options = []
    for name, own in _grouped(results, rows).items():
        parts = [f"{part}: {_record(some)}" for part, some in _grouped(own, lines).items()]
        about = "\n".join([_record(own), *parts[:_MOST_LINES]])
        options.append(Option(name, None, _record(own), own[0].card, about))
    return Option(title, Question(title, options)) if options else Option(title, dimmed=True)


def _tally_question(table: OnePieceTable, library: Library, is_ours: Ours) -> Question:
    games = (told for told in table.recent(_GAMES_TALLIED) if is_ours(told.seq))
    results = list(_results(games, library))
    options = [
        _tally(_("By player"), results, lambda r: r.player, lambda r: r.leader),
        _tally(_("By Leader"), results, lambda r: r.leader, lambda r: r.player),
    ]
    about = _("The results of this party's games. Lessons do not count.")
    return Question(_("Tally"), options, about)


def _past_game(table: OnePieceTable, library: Library, told: Summary) -> Option:
    players, name = told.setup.players, partial(_card_name, told, library)
    sides = [f"{player} ({name(n)})" for player, n in zip(players, told.leaders, strict=False)]
    turns = ngettext("{count} turn", "{count} turns", told.turns)
    about = "\n".join([*(sides or players), f"{_(MODES[told.setup.mode])} · {turns}"])
    log = partial(log_question, [event for _revision, event in told.log], players, name)
    result = result_line(told.setup, told.outcome, told.status)
    label = result if told.outcome else result.capitalize()
    asked = Question(label, reviewing(table, told.seq, log), about)
    winner = told.outcome.winner if told.outcome else None
    leader = library.printed.get(told.leaders[winner or 0]) if told.leaders else None
    return Option(label, asked, told.started[:16].replace("T", " "), leader, about)


def history_question(table: OnePieceTable, library: Library, is_ours: Ours) -> Question:
    played = (told for told in table.recent(GAMES_SHOWN) if told.setup.puzzle is None)
    games = [_past_game(table, library, told) for told in played if is_ours(told.seq)]
    if not games:
        return Question(_("History"), [Option(_("Back"), lambda: None)], _("No rounds yet."))
    tally = Option(
        _("Tally"), partial(_tally_question, table, library, is_ours), _("By player and Leader")
    )
    return Question(_("History"), [tally, *games], focus=1)
