"""`play`: a virtual-deck round in the terminal."""

import sys
from contextlib import closing

from pi_table import games
from pi_table.cli.flip_games import (
    add_game_flag,
    add_rules_flag,
    chosen_game,
    chosen_options,
    emit_flip,
    typed_call,
)
from pi_table.commands import Args, Commands, add_command, players_flag, warn
from pi_table.errors import BadInput
from pi_table.flipping.moves import Begin, Call, Draw, Shuffle
from pi_table.flipping.parts import Parts
from pi_table.flipping.round import AnyRound
from pi_table.flipping.table import FlipTable
from pi_table.flipping.words import percent, turn_order
from pi_table.kiosk.party import Party
from pi_table.locale import _
from pi_table.names import clean_stake
from pi_table.storage.preferences import Preference
from pi_table.storage.store import Store


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "play", play, "play a round in the terminal")
    parser.add_argument(
        "--players", metavar="A,B,C", help="in seat order; the last ones if left out"
    )
    parser.add_argument("--stake", metavar="TEXT", help="what the picked player gets or owes")
    parser.add_argument("--auto", action="store_true", help="draw to the end without waiting")
    add_game_flag(parser)
    add_rules_flag(parser)


def _say(args: Args, text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr if args.json else sys.stdout, flush=True)


def _stake_flag(text: str | None) -> str | None:
    try:
        return None if text is None else clean_stake(text)
    except BadInput as error:
        raise BadInput(f"--stake: {error}") from None


def _begin_or_go_on(
    args: Args, table: FlipTable[AnyRound], players: list[str] | None, stake: str | None
) -> None:
    left, options = table.unfinished, chosen_options(args, is_real=False)
    is_same = left and players in (None, list(left.players)) and stake in (None, left.stake)
    if left and getattr(args, "rules", None) is not None:
        is_same = is_same and left.options.get("house_rules") == options.get("house_rules")
    if left and is_same and not left.real_deck:
        _say(args, _("Going on with the unfinished round."))
        return
    if players:
        table.party.seat(players)
    if stake is not None:
        table.party.set_stake(stake)
    table.apply(Begin(options=options))
    if left:
        warn(_("The unfinished round is recorded as abandoned."))


def _wait_for_player(args: Args, parts: Parts, table: FlipTable[AnyRound]) -> bool:
    """False once there is nobody to wait for."""
    shown = table.shown
    assert shown
    prompt = _("{name}, press Enter to draw.", name=shown.in_turn)
    if shown.calls:
        odds = [
            f"{parts.call_name(call)} {percent(chance)}" for call, chance in shown.calls.items()
        ]
        prompt = _("{name}, type your call: {calls}.", name=shown.in_turn, calls=" / ".join(odds))
    while True:
        _say(args, prompt, " ")
        line = sys.stdin.buffer.readline()
        if not (line.strip() and shown.calls):
            return bool(line)
        if call := typed_call(line.decode(errors="replace").strip(), parts, shown):
            table.apply(Call(call))
            return True


def play(args: Args) -> int:
    parts = chosen_game(args)
    most = parts.round.RULES.MAX_SEATS
    players = None if args.players is None else players_flag(args.players, most)
    stake = _stake_flag(args.stake)
    waits = not args.auto and sys.stdin is not None and sys.stdin.isatty()
    with closing(Store(args.data_dir)) as store:
        if store.refusal:
            raise store.refusal
        table, warned = FlipTable(parts.round, store, Party(store, games.most_seats())), {""}
        _begin_or_go_on(args, table, players, stake)
        store.settle(wait=True)
        assert table.shown
        order = turn_order(table.shown.players, table.shown.state.first)
        _say(args, _("Turn order: {names}", names=" → ".join(order)))
        while table.shown.is_open:
            if table.shown.state.needs_shuffle:
                table.apply(Shuffle())
                store.settle(wait=True)
            waits = waits and _wait_for_player(args, parts, table)
            table.apply(Draw())
            store.settle(wait=True)
            for problem in {store.notice, store.trouble} - warned:
                warn(problem)
                warned.add(problem)
            emit_flip(args, parts, table.shown)
        if table.shown.stake:
            _say(args, _("Stake: {stake}", stake=table.shown.stake))
        Preference(store, parts.seen_key, 0).set(table.shown.seq)
    return 0
