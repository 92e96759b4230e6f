"""A round of High Card, for commands and phones."""

from pi_table.flipping.words import card_name, verdict_on_stake
from pi_table.games.highcard.round import HighCardRound
from pi_table.games.highcard.words import forfeit_note, result_line, team_name, tie_note, verdict
from pi_table.kiosk.game import HistoryRow
from pi_table.locale import _
from pi_table.spreadsheet import as_text

HEADING = "deck players cards ranking teams stake picked"


def history(played: HighCardRound) -> HistoryRow:
    deck, cards = "real" if played.real_deck else "virtual", played.state.flipped
    keys: dict[str, object] = {
        "deck": deck,
        "players": played.players,
        "cards": cards,
        "ranking": played.result,
        "teams": played.teams,
        "stake": played.stake,
        "picked": played.picked,
    }
    names, ranking = ", ".join(played.players), ", ".join(played.result or ())
    teams = result_line(played) if played.teams else ""
    texts = names, " ".join(cards), ranking, teams, played.stake, played.picked or ""
    line = ("" if played.result else names, result_line(played), played.stake)
    return HistoryRow(keys, [deck, *map(as_text, texts)], " · ".join(filter(None, line)))


def latest_flip(shown: HighCardRound) -> dict[str, object]:
    return {"ranking": shown.result, "teams": shown.teams}


def _badge(shown: HighCardRound, seat: int) -> str:
    card, name = shown.state.card_of(seat), shown.players[seat]
    teams = [team_name(n) for n, team in enumerate(shown.teams or (), 1) if name in team]
    return " · ".join([card_name(card), *teams]) if card else ""


def _deciding(shown: HighCardRound) -> dict[str, object] | None:
    """The flip of whoever the result names."""
    if not shown.result or shown.teams or shown.front_seat is None:
        return None
    return {
        "flip": [flip.seat for flip in shown.flips].index(shown.front_seat),
        "reason": _("The lowest card") if shown.for_forfeit else _("The highest card"),
    }


def phone_view(shown: HighCardRound) -> dict[str, object]:
    headline = shown.picked or (shown.result[0] if shown.result and not shown.teams else "")
    caption = verdict_on_stake(for_reward=shown.for_reward) if shown.picked else verdict(shown)
    return {
        "note": " · ".join(filter(None, (forfeit_note(shown), tie_note(shown)))),
        "deciding": _deciding(shown),
        "ranking": shown.result or [],
        "badges": [_badge(shown, seat) for seat in range(len(shown.players))],
        "outcome": shown.result and {"caption": caption, "headline": headline},
    }


def phone_words() -> dict[str, str]:
    return {}
