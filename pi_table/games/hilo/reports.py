"""A round of Higher or Lower, for commands and phones."""

from pi_table.flipping.words import verdict_on_stake
from pi_table.games.hilo.round import HiLoRound
from pi_table.games.hilo.words import hearts, result_line
from pi_table.kiosk.game import HistoryRow
from pi_table.locale import _
from pi_table.spreadsheet import as_text

HEADING = "deck players picked stake lives cards"


def history(played: HiLoRound) -> HistoryRow:
    deck, cards = "real" if played.real_deck else "virtual", [flip.card for flip in played.flips]
    keys: dict[str, object] = {
        "deck": deck,
        "players": played.players,
        "stake": played.stake,
        "lives": played.lives,
        "cards": cards,
        "calls": [flip.call for flip in played.flips],
        "picked": played.result,
    }
    names = ", ".join(played.players)
    texts = map(as_text, (names, played.result or "", played.stake))
    line = " · ".join(filter(None, (names, result_line(played), played.stake)))
    return HistoryRow(keys, [deck, *texts, played.lives, as_text(" ".join(cards))], line)


def latest_flip(shown: HiLoRound) -> dict[str, object]:
    flip = shown.flips[-1]
    return {
        "call": flip.call,
        "lives": shown.state.lives[flip.seat],
        "next": shown.in_turn if shown.is_open else None,
        "picked": shown.result,
    }


def phone_view(shown: HiLoRound) -> dict[str, object]:
    caption = verdict_on_stake(for_reward=shown.for_reward)
    outcome = shown.result and {"caption": caption, "headline": shown.result}
    if shown.state.needs_shuffle:
        outcome = {
            "caption": _("The deck is empty. Shuffle all but the last card."),
            "headline": "",
        }
    is_under_a_joker = shown.calls and shown.flips[-1].card != shown.state.standing
    return {
        "note": _("The last one in!") if shown.result and shown.for_reward else "",
        "picked": shown.result,
        "ranking": [],
        "badges": [hearts(shown, seat) for seat in range(len(shown.players))],
        "outcome": outcome,
        "help": {"label": _("The card to beat"), "cards": [shown.state.standing]}
        if is_under_a_joker
        else None,
    }


def phone_words() -> dict[str, str]:
    return {}
