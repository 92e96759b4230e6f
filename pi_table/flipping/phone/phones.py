"""The kiosk's side of the page of a game of flips."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from engine.deck.flips import Refused
from pi_table.errors import BadInput
from pi_table.flipping.moves import Change
from pi_table.flipping.phone import views
from pi_table.flipping.phone.actions import RoundActions, why_refused
from pi_table.flipping.phone.party_actions import PartyActions
from pi_table.flipping.phone.undo import Undo
from pi_table.flipping.session import FlipSession
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.guests import Guests
from pi_table.locale import _, in_language
from pi_table.phone.messages import Page, Request


class FlipPhones:
    def __init__(self, game: FlipSession, guests: Guests, configuration: Configuration) -> None:
        self._game, self._guests, self._configuration = game, guests, configuration
        self._undo = undo = Undo(game.navigator.clock)
        game.party.on_new_group.append(undo.withdraw)
        game.table.listen(
            lambda _shown, change: undo.withdraw() if change is Change.BEGAN else None
        )
        party, played = (
            PartyActions(game, guests, configuration, undo),
            RoundActions(game, guests, undo),
        )

        def settings(request: Request) -> None:
            played.set_mode(request)
            party.settings(request)

        self._actions: dict[str, Callable[[Request], None]] = {
            "join": party.join,
            "leave": party.leave,
            "language": party.language,
            "seats": party.seats,
            "stake": party.stake,
            "rename": party.rename,
            "remove": party.remove,
            "settings": settings,
            "start": played.start,
            "draw": played.draw,
            "add": party.add,
            "take_back": undo.take_back,
            "call": played.call,
            "flip": played.flip,
            "virtual": played.virtual,
            "enter": played.enter,
            "no_card": played.no_card,
            "correct": played.correct,
        }

    def state(self) -> Hashable:
        game, shown = self._game, self._game.table.shown
        has_odds = bool(shown and game.look.chances(shown))
        stage = game.stage.on_table, game.stage.live_round, game.stage.is_resting, game.is_up
        asked = game.real_deck.question
        return (
            game.table.written,
            has_odds,
            game.peel,
            game.party.real_cards,
            stage,
            self._undo.label,
            asked and (game.real_deck.flips_settled, len(asked.together)),
            game.camera.report_contents(),
        )

    def _guests_page(self) -> Page:
        game, names = self._game, self._game.party.translated_names
        seated = {phone: names[name] for phone, name in self._guests.by_phone.items()}
        by_phone: dict[str, dict[str, object]] = {p: {"ousted": True} for p in self._guests.ousted}
        by_phone |= {phone: {"you": name} for phone, name in seated.items()}
        public = views.public_view(game) | {"with_phone": sorted(seated.values())}
        return Page(views.words(game), public, by_phone, for_host={}, pictures={})

    def _translated_page(self, code: str) -> Page:
        with in_language(code):
            return self._guests_page()

    def page(self) -> Page:
        volume, chosen = self._configuration.settings.volume, self._guests.languages
        pages = {code: self._translated_page(code) for code in set(chosen.values())}
        return replace(
            self._guests_page(),
            for_host=views.host_view(self._game, volume) | {"undo": self._undo.label},
            translated={phone: pages[code] for phone, code in chosen.items()},
        )

    def carry_out(self, request: Request) -> None:
        if request.action not in self._actions:
            raise BadInput(_("The request lacks a proper {key}.", key="action"))
        try:
            self._actions[request.action](request)
        except Refused as refusal:
            raise BadInput(why_refused(refusal)) from None
