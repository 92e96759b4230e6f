"""What the ONE PIECE page is sent. It is made from one viewer's view, and nothing else."""

from collections.abc import Iterable
from typing import Any

from engine.onepiece.cards import CHARACTER, LEADER, UNKNOWN, Printed
from engine.onepiece.effects import BLOCKER
from engine.onepiece.kinds import MoveKind
from engine.onepiece.scorekeeper import Score
from engine.onepiece.state import FIELD
from engine.onepiece.views import Seen
from pi_table.games.onepiece.cards.collection import Collection
from pi_table.games.onepiece.cards.emblems import emblem_of
from pi_table.games.onepiece.choices.questions import Chooser, Option
from pi_table.games.onepiece.choices.spots import card_spot
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.table import series
from pi_table.games.onepiece.words import events, status
from pi_table.games.onepiece.words.terms import (
    PHASES,
    TITLE,
    category_of,
    colours_of,
    facts_of,
    keyword,
    name_of,
    text_of,
    traits_of,
)
from pi_table.locale import _, ngettext

Json = dict[str, Any]


def _card(card: Printed, collection: Collection) -> Json:
    return {
        "number": card.number,
        "name": name_of(card, collection.library),
        "colour": next(iter(card.colors), ""),
        "facts": facts_of(card),
        "text": text_of(card, collection.library),
        "picture": card.number in collection.imported_pictures,
        "colours": card.colors,
        "emblem": emblem_of(card),
        "kind": f"{colours_of(card.colors)} {category_of(card)}",
        "traits": traits_of(card, collection.library),
        "cost": None if card.category == LEADER else card.cost,
        "power": card.power if card.category in (LEADER, CHARACTER) else None,
        "counter": card.counter,
    }


def _now(v: Viewer, seen: Seen) -> str:
    """What the card is like now, where `facts` are as printed."""
    changed = seen.area in FIELD and seen.cost != seen.card.cost
    cost = [_("Cost {cost}", cost=seen.cost)] if changed else []
    given = [f"{_('DON!!')} +{seen.don}"] if seen.don else []
    return " · ".join([v.describe(seen), *cost, *given, *map(keyword, seen.keywords)])


def _on_table(v: Viewer, collection: Collection, seen: Seen) -> Json:
    battle, printed = v.view.battle, _card(seen.card, collection)
    return printed | {
        "now": _now(v, seen),
        "rested": seen.rested,
        "fighting": bool(battle and seen.uid in (battle.attacker, battle.target)),
        "spot": card_spot(seen.uid).name,
        "area": seen.area,
        "cost": None if printed["cost"] is None else seen.cost,
        "power": None if printed["power"] is None else seen.power,
        "counter": seen.counter,
        "cost_change": seen.cost - seen.card.cost,
        "power_change": seen.power - seen.card.power,
        "don": seen.don,
        "blocker": seen.area in FIELD and BLOCKER in seen.keywords,
    }


def _cards(v: Viewer, collection: Collection, cards: Iterable[Seen | None]) -> list[Json]:
    return [_on_table(v, collection, seen) for seen in cards if seen and seen.card is not UNKNOWN]


def _counts(life: int, active: int, dons: int, piles: Iterable[str] = ()) -> Json:
    return {
        "counts": [_("Life {count}", count=life), f"{_('DON!!')} {active} / {dons}", *piles],
        "life": life,
        "active": active,
        "dons": dons,
    }


def _side(v: Viewer, collection: Collection, seat: int) -> Json:
    side = v.view.sides[seat]
    piles = (
        _("Hand {count}", count=side.hand),
        f"{_('pile::Deck')} {side.deck}",
        f"{_('Trash')} {len(side.trash)}",
    )
    counts = _counts(len(v.view.life_pile(seat)), side.active_don, len(side.dons), piles)
    given = len([don for don in side.dons if don.host])
    return counts | {"given": given, "cards": _cards(v, collection, (*side.fighters, side.stage))}


def _attack(v: Viewer) -> Json | None:
    if not v.fighters or v.match.outcome:
        return None
    assert v.view.battle
    attacker, target = v.fighters
    return {
        "from": card_spot(attacker.uid).name,
        "to": card_spot(target.uid).name,
        "names": f"{v.name(attacker.card)} → {v.name(target.card)}",
        "hits": bool(v.view.battle.needed),
    }


def _headline(v: Viewer, deciding: int | None) -> str:
    if v.match.outcome:
        return events.verdict(v.match.outcome, v.players)
    return _("Replay") if deciding is None else _("{name} decides", name=v.players[deciding])


def match(
    v: Viewer, collection: Collection, minutes_left: int | None, asked: int | None = None
) -> Json:
    """`asked` is the seat that the watching referee has a question for."""
    played, position = v.match, v.match.position
    deciding = played.deciding if asked is None else asked
    sides: list[Json]
    if isinstance(position, Score):
        sides = [_counts(s.life, s.active, s.dons) | {"cards": []} for s in position.sides]
        cards: Json = {"hand": [], "shown": [], "battle": "", "attack": None}
    else:
        sides = [_side(v, collection, seat) for seat in (0, 1)]
        cards = {
            "hand": _cards(v, collection, v.view.hand),
            "shown": _cards(v, collection, v.view.shown),
            "battle": "" if played.outcome else status.battle_line(v.view),
            "attack": _attack(v),
        }
    where = [status.turn_line(played), _(PHASES.get(position.phase, ""))]
    if played.setup.series is not None:
        won = series.winners(played)
        where.append(f"{won.count(v.seat or 0)} – {won.count(1 - (v.seat or 0))}")
    if minutes_left is not None:
        left = ngettext("{count} minute", "{count} minutes", minutes_left)
        where.append(left if minutes_left else _("Time!"))
    return cards | {
        "where": " · ".join(filter(None, where)),
        "deciding": deciding,
        "headline": _headline(v, deciding),
        "over": played.outcome is not None,
        "scorekeeper": isinstance(position, Score),
        "turn_of": position.active if position.turn else None,
        "news": [events.ending(played.outcome, v.players)]
        if played.outcome
        else status.news_lines(played, v.name_of_number),
        "sides": [side | {"name": name} for side, name in zip(sides, v.players, strict=True)],
    }


def _option(option: Option, collection: Collection) -> Json:
    """A card's text goes with it where it is there to be read, played or picked."""
    to_read = not option.then or any(
        move.kind in (MoveKind.PLAY, MoveKind.PICK) for move in option.moves
    )
    text = text_of(option.card, collection.library) if option.card and to_read else ""
    about = option.about or text
    return {
        "label": option.label,
        "detail": option.detail,
        "about": about,
        "inert": not option.then,
        "dimmed": option.dimmed,
        "chip": option.chip,
    }


def question(chooser: Chooser, collection: Collection) -> Json:
    asked = chooser.question
    return {
        "stamp": chooser.stamp,
        "title": asked.title,
        "about": asked.about,
        "card": asked.card and _card(asked.card, collection),
        "options": [_option(option, collection) for option in asked.options],
        "depth": chooser.depth,
        "search": chooser.picker is not None,
        "marks": [card_spot(uid).name for uid in asked.marks],
        "glowing": [spot.name for spot in chooser.glowing],
        "touchable": [spot.name for spot in chooser.touchable],
        "held": chooser.held and chooser.held.name,
        "replay": asked.board is not None,
    }


def card_data(collection: Collection) -> Json:
    progress = collection.progress
    return {
        "counts": collection.counts,
        "importing": collection.importing,
        "report": collection.report,
        "download": progress and {"words": progress.say(), "share": progress.share},
    }


def words() -> dict[str, str]:
    return {
        "title": _(TITLE),
        "roulette": _("ONE CARD ROULETTE"),
        "no_seat": _("This phone has no seat. Scan your code at the table."),
        "name": _("Your name"),
        "save": _("Save"),
        "paste": _("Or paste a decklist"),
        "use": _("Use this deck"),
        "back": _("Back"),
        "close": _("Close"),
        "life": _("Life"),
        "can_be_chosen": _("Can be chosen"),
        "in_use": _("In use"),
        "turn_round": _("Turn the far half round"),
        "printed": _("As printed"),
        "undo": _("Undo"),
        "search": _("Card number or name"),
        "find": _("Find"),
        "hand": _("Your hand"),
        "shown": _("Cards being looked at"),
        "data": _("Card data"),
        "files": _(
            "Card databases (JSON), pictures named by card number, or a ZIP archive of them."
        ),
        "download": _("Download cards"),
        "stop_download": _("Stop the download"),
        "upload": _("Upload"),
        "sending": _("Sending…"),
        "importing": _("Importing…"),
        "offline": _("Reconnecting…"),
    }
