"""What the commands for the games of flips share: `--game`, and how a flip is printed."""

import argparse
from typing import Any

from pi_table import games
from pi_table.commands import Args, emit
from pi_table.errors import BadInput
from pi_table.flipping.game import FlipGame
from pi_table.flipping.parts import Parts
from pi_table.flipping.round import AnyRound
from pi_table.flipping.words import card_name
from pi_table.locale import _


def _flip_games() -> dict[str, Parts]:
    return {game.name: game.parts for game in games.all_games() if isinstance(game, FlipGame)}


def add_game_flag(parser: argparse.ArgumentParser) -> None:
    names = list(_flip_games())
    parser.add_argument("--game", choices=names, default=names[0], help=f"{names[0]} if left out")


def chosen_game(args: Args) -> Parts:
    return _flip_games()[getattr(args, "game", games.NAMES[0])]


def add_rules_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="FILE|PRESET", help="house rules")


def chosen_options(args: Args, *, is_real: bool) -> dict[str, Any]:
    parts, given = chosen_game(args), getattr(args, "rules", None)
    if given is not None and not parts.house_rules:
        raise BadInput(_("--rules: this game has no house rules."))
    changes = parts.house_rules.read(given) if given is not None and parts.house_rules else {}
    return parts.options(parts.round.MODES[0], changes, is_real=is_real)


def typed_call(word: str, parts: Parts, shown: AnyRound) -> str | None:
    """A call's key or name, or the start of one."""
    fitting = [
        call
        for call in shown.calls
        if any(
            name.casefold().startswith(word.casefold()) for name in (call, parts.call_name(call))
        )
    ]
    return fitting[0] if len(fitting) == 1 else None


def emit_flip(args: Args, parts: Parts, shown: AnyRound) -> None:
    flip = shown.flips[-1]
    player, what = (
        shown.players[flip.seat],
        parts.words.reason(flip.events, shown.players, shown.terms),
    )
    record = {"card": flip.card, "player": player, **parts.reports.latest_flip(shown)}
    line = f"{len(shown.flips):2}. {player}: {card_name(flip.card)} · {what}"
    if shown.is_open:
        line += f" → {shown.in_turn}"
    else:
        line += "\n" + parts.words.result_line(shown)
    emit(args, record, line)
