"""What phones ask of the party and the settings. It is the same on every game's page."""

from pi_table.errors import BadInput
from pi_table.flipping.phone.undo import Undo
from pi_table.flipping.session import FlipSession
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.guests import Guests
from pi_table.locale import LANGUAGES, _
from pi_table.names import FEWEST_PLAYERS, clean_players, same_name
from pi_table.phone.messages import Body, Request, Stale, confirm_first, field_of


class PartyActions:
    def __init__(
        self, game: FlipSession, guests: Guests, configuration: Configuration, undo: Undo
    ) -> None:
        self._party, self._table, self._guests = game.party, game.table, guests
        self._configuration, self._undo = configuration, undo
        self._toast = game.navigator.toast

    def _most(self, request: Request) -> int:
        """The addresses that name no game seat only as many as their own game."""
        return self._party.most if request.game else self._table.kind.RULES.MAX_SEATS

    def _seated(self, body: Body, key: str = "name") -> str:
        name = field_of(body, key, str)
        if name not in self._party.players:
            raise Stale
        return name

    def join(self, request: Request) -> None:
        body, phone, text = request.body, request.phone, field_of(request.body, "name", str)
        was_counted = bool(self._party.named)
        typed = (
            name for name in self._party.named if request.game and same_name(name, text.strip())
        )
        seat = self._seated(body, "seat") if "seat" in body else next(typed, None)
        if seat and self._guests.by_phone.get(phone) != seat:
            if self._guests.phone_of(seat) not in (None, phone):
                confirm_first(
                    body, _("Another phone has the seat of {name}. Is that seat yours?", name=seat)
                )
            self._guests.claim(phone, seat, text)
        else:
            self._guests.join(phone, text, self._most(request), new_seat=body.get("new") is True)
        if not was_counted and len(self._party.named) == 1:
            self._toast(
                _(
                    "The seats go to those who join. For friends with no phone: Players → Head count."
                )
            )

    def leave(self, request: Request) -> None:
        self._guests.leave(request.phone)

    def language(self, request: Request) -> None:
        """Of this phone's page alone."""
        code = field_of(request.body, "language", str)
        if code not in LANGUAGES:
            raise BadInput(_("The request lacks a proper {key}.", key="language"))
        self._guests.set_language(request.phone, code)

    def seats(self, request: Request) -> None:
        names = field_of(request.body, "names", list)
        if not all(isinstance(name, str) for name in names):
            raise BadInput(_("The request lacks a proper {key}.", key="names"))
        self._party.seat(clean_players(names, self._most(request)))

    def stake(self, request: Request) -> None:
        self._party.set_stake(field_of(request.body, "stake", str))

    def rename(self, request: Request) -> None:
        self._party.rename(self._seated(request.body), field_of(request.body, "to", str))

    def add(self, request: Request) -> None:
        text = field_of(request.body, "name", str)
        if text.strip():
            self._party.add(text, spared=list(self._guests.by_phone.values()))
        else:
            self._party.add_seat()

    def remove(self, request: Request) -> None:
        name, party, playing = self._seated(request.body), self._party, self._table.unfinished
        if (
            request.game
            and playing
            and name in playing.present
            and len(playing.present) <= FEWEST_PLAYERS
        ):
            confirm_first(request.body, _("This round goes into the history as abandoned."))
        guest, seat, phone = (
            party.seats[name],
            party.players.index(name),
            self._guests.phone_of(name),
        )

        def take_back() -> None:
            party.put_back(name, guest, seat)
            self._table.take_back_leaving(name)
            if phone and phone not in self._guests.by_phone:
                self._guests.give(phone, name)

        party.remove(name)
        self._undo.offer(_("{name} was removed.", name=name), take_back)

    def settings(self, request: Request) -> None:
        body = request.body
        if "volume" in body:
            self._configuration.change(volume=min(100, max(0, field_of(body, "volume", int))))
        if "language" in body and field_of(body, "language", str) in LANGUAGES:
            self._configuration.change(language=body["language"])
        if "real_deck" in body:
            self._party.real_cards = field_of(body, "real_deck", bool)
