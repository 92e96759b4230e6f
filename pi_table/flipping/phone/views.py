"""What phones are shown. It is built from public facts alone."""

from base64 import b64encode
from typing import Any

from pi_table.flipping.questions import FlipQuestion
from pi_table.flipping.round import AnyRound
from pi_table.flipping.session import FlipSession
from pi_table.flipping.words import card_code, card_name
from pi_table.kiosk.venue_profile import kind_of_stake
from pi_table.locale import LANGUAGES, _
from pi_table.phone.messages import language_view


def _flips(shown: AnyRound) -> list[dict[str, str]]:
    return [
        {"card": card_code(f.card), "name": card_name(f.card), "player": shown.players[f.seat]}
        for f in shown.flips
    ]


def _is_past(game: FlipSession, shown: AnyRound) -> bool:
    """The table has left its result. Programs may still read it, but a page waits for the next."""
    return not (shown.is_open or shown.sequel() or game.is_up)


def _round(game: FlipSession, played: AnyRound) -> dict[str, Any]:
    chances, shown = game.look.chances(played), game.table.translated(played)
    return {
        "round": shown.seq,
        "revision": shown.revision,
        "open": shown.takes_flips,
        "goes_on": shown.is_open or bool(shown.sequel()),
        "next": game.words.next_round_label(shown),
        "peeling": bool(game.peel),
        "put_aside": not game.is_up,
        "past": _is_past(game, shown),
        "real_deck": shown.real_deck,
        "players": shown.players,
        "stake": shown.translated_stake,
        "reward": shown.for_reward,
        "animals": [animal.key for animal in game.table.animals(played)],
        "gone": shown.state.gone,
        "turn": shown.in_turn if shown.takes_flips else None,
        "calls": [
            {"call": call, "name": game.parts.call_name(call), "safe": chance}
            for call, chance in shown.calls.items()
        ],
        "called": shown.called,
        "flipped": [card_code(card) for card in shown.state.flipped],
        "cards_left": shown.cards_left,
        "risk": shown.risk,
        "flips": _flips(shown),
        "reason": game.words.reason(shown.flips[-1].events, shown.players, shown.terms)
        if shown.flips
        else "",
        "chances": chances or None,
        **game.reports.phone_view(shown),
    }


def _worth_showing(game: FlipSession) -> AnyRound | None:
    """The group's round in play, or its result until another game is played."""
    shown = game.table.shown
    if not shown or shown.group != game.party.group:
        return None
    is_news = shown.state.is_over and (game.is_up or game.table.has_the_last_round)
    return shown if shown.is_open or is_news else None


def public_view(game: FlipSession) -> dict[str, Any]:
    shown, party, names = _worth_showing(game), game.party, game.party.translated_names
    return {
        **language_view(),
        "game": game.name,
        "games": game.stage.phone_pages(),
        "on_table": game.stage.on_table,
        "live_round": game.stage.live_round,
        "resting": game.stage.is_resting,
        "goal": game.words.goal(shown.terms if shown and not _is_past(game, shown) else game.terms),
        "rules": game.look.rules_pages(game.terms),
        "seats": list(names.values()),
        "animals": [guest.animal for guest in party.seats.values()],
        "counted": bool(party.named),
        "waiting": [names[name] for name in game.waiting],
        "stake": party.stake,
        "reward": party.stake_is_reward,
        "round": _round(game, shown) if shown else None,
        "you": None,
    }


def _correctable(game: FlipSession) -> AnyRound | None:
    shown = game.table.shown
    # Looking further back reads the disk, so that waits until no virtual round is being played.
    may_look = shown and (shown.real_deck or not shown.is_open) and game.party.real_cards
    return game.table.correctable() if may_look else None


def correctable_view(played: AnyRound | None) -> dict[str, Any] | None:
    if not played:
        return None
    return {"round": played.seq, "revision": played.revision, "flips": _flips(played)}


def _advice(asked: FlipQuestion) -> str:
    if asked.repeated:
        return _("If the earlier one was misread, change it under Correct a flip.")
    return _("Or choose any card below.") if asked.offered else _("Choose the card below.")


def _question(game: FlipSession) -> dict[str, Any] | None:
    if not (asked := game.real_deck.question):
        return None
    jpeg = asked.picture
    return {
        "question": game.real_deck.flips_settled,
        "title": asked.title,
        "advice": _advice(asked),
        "cards": [{"card": card, "name": card_name(card)} for card in asked.offered],
        "picture": "data:image/jpeg;base64," + b64encode(jpeg).decode() if jpeg else None,
    }


def host_view(game: FlipSession, volume: int) -> dict[str, Any]:
    chosen = game.mode.get()
    return {
        "volume": volume,
        "real_deck": game.party.real_cards,
        game.mode_key: chosen,
        "modes": [
            {"name": game.mode_name(m), "chosen": m == chosen, "settings": {game.mode_key: m}}
            for m in game.table.kind.MODES
        ],
        "correctable": correctable_view(_correctable(game)),
        "languages": LANGUAGES,
        "question": _question(game),
        "report": game.camera.report_contents(),
    }


def words(game: FlipSession) -> dict[str, str]:
    return {
        **{page["name"]: page["title"] for page in game.stage.phone_pages()},
        **game.reports.phone_words(),
        "title": game.words.title(),
        "name": _("Your name"),
        "join": _("Join"),
        "leave": _("Leave the table"),
        "you": _("You"),
        "draw": _("Draw"),
        "turn": _("It is your turn!"),
        "wait": _("Wait for your turn"),
        "next_round": _("You play from the next round."),
        "flip_real": _("Flip a real card at the table"),
        "waiting": _("Waiting for a round to start"),
        "left": _("Cards left"),
        "players": _("Players"),
        "stake": _("Stake"),
        "forfeit": kind_of_stake(is_reward=False),
        "prize": kind_of_stake(is_reward=True),
        "which_kind": _("A forfeit or a prize?"),
        "save_forfeit": _("Save as a forfeit"),
        "save_prize": _("Save as a prize"),
        "ousted": _("Another phone has taken your seat. Choose it again, or take another."),
        "offline": _("Reconnecting…"),
        "host": _("Host"),
        "report": _("Problem report"),
        "save_report": _("Save the report"),
        "no_card": _("No new card"),
        "start": _("New round"),
        "abandon": _("This round goes into the history as abandoned."),
        "add": _("Add a player"),
        "rename": _("Rename"),
        "remove": _("Remove"),
        "earlier": _("Move one seat earlier"),
        "save": _("Save"),
        "volume": _("Volume"),
        "real_deck": _("Real cards"),
        "mode": _("Mode"),
        "correct": _("Correct a flip"),
        "enter": _("Enter a card"),
        "change": _("Change"),
        "insert": _("Insert before"),
        "which": _("Which card?"),
        "optional": _("Your name (optional)"),
        "whose_seat": _("Which one are you?"),
        "new_seat": _("I need a new seat"),
        "has_phone": _("On another phone"),
        "resting": _("At the table, choose Go on or New group."),
        "put_aside": _("The game is waiting. Go on with it at the table."),
        "in_turn": _("Up now"),
        "last_card": _("Just flipped"),
        "call_first": _("Make your call"),
        "safe": _("{chance} safe", chance="{}"),
        "place": _("#{number}", number="{}"),
        "unseated": _("You have no seat now."),
        "leave_sure": _("Leave the table?"),
        "delete": _("Delete"),
        "peel": _("Tap, or slide up to peel it"),
        "peeling": _("Look at the table!"),
        "waits": _("Next round"),
        "next_stake": _("Next round:"),
        "rules": _("Rules"),
        "invite": _("Let a friend join"),
        "flip_for": _("Flip for them"),
        "virtual": _("Finish virtually"),
        "undo": _("Undo"),
        "cancel": _("Cancel"),
        "black_joker": _("Black joker"),
        "colour_joker": _("Colour joker"),
    }
