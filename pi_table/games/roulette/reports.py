"""A round of One Card Roulette, for commands and phones."""

from engine.roulette.effects import answers
from pi_table.flipping.words import card_code, verdict_on_stake
from pi_table.games.roulette.round import RouletteRound
from pi_table.games.roulette.words import no_answer_left, result_line
from pi_table.kiosk.game import HistoryRow
from pi_table.locale import _
from pi_table.spreadsheet import as_text

HEADING = "deck players first picked stake flips cards ranking"


def history(played: RouletteRound) -> HistoryRow:
    deck = "real" if played.real_deck else "virtual"
    names, first = ", ".join(played.players), played.players[played.state.first]
    cards = [card_code(flip.card) for flip in played.flips]
    picks_one = played.ranked is None
    picked, stake = (played.picked, played.stake) if picks_one else (None, "")
    keys: dict[str, object] = {
        "deck": deck,
        "players": played.players,
        "first": first,
        "stake": stake,
        "cards": cards,
        "picked": picked,
        "ranking": None if picks_one else played.ranking,
        "house_rules": played.house_rules,
    }
    texts = map(as_text, (names, first, picked or "", stake))
    line = " · ".join(filter(None, (names, result_line(played), stake)))
    ranking = as_text(", ".join(played.ranking))
    return HistoryRow(keys, [deck, *texts, len(played.flips), " ".join(cards), ranking], line)


def latest_flip(shown: RouletteRound) -> dict[str, object]:
    following = shown.in_turn if shown.picked is None else None
    return {"next": following, "owed": shown.state.owed, "picked": shown.picked}


def _outcome(shown: RouletteRound) -> dict[str, str] | None:
    if shown.ranked is None:
        caption = verdict_on_stake(for_reward=shown.for_reward)
        return {"caption": caption, "headline": shown.picked} if shown.picked else None
    if shown.ranking_goes_on:
        return {"caption": _("The places so far"), "headline": ""}
    return {"caption": _("The order is set!"), "headline": ""} if shown.state.is_over else None


def _help(shown: RouletteRound) -> dict[str, object] | None:
    state = shown.state
    if not (state.attack and shown.takes_flips):
        return None
    saviours = [card for card in answers(state.attack, state.house) if card not in state.flipped]
    return {
        "label": _("Only these cards answer the attack")
        if saviours
        else no_answer_left(for_reward=shown.for_reward),
        "cards": saviours,
    }


def phone_view(shown: RouletteRound) -> dict[str, object]:
    places = {name: _("Place {number}", number=n) for n, name in enumerate(shown.ranking, 1)}
    return {
        "help": _help(shown),
        "badges": [places.get(name, "") if shown.takes_flips else "" for name in shown.players],
        "direction": shown.state.direction,
        "owed": shown.state.owed,
        "picked": shown.picked,
        "ranking": shown.ranking,
        "outcome": _outcome(shown),
    }


def phone_words() -> dict[str, str]:
    return {
        "picked": _("PICKED!"),
        "owed": _("Cards to flip"),
        "risk": _("Joker next"),
        "ranking": _("Turn order"),
        "chances": _("Chance of getting the joker in the end"),
    }
