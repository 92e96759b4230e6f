"""What phones ask of the party and the settings. It is the same on every game's page."""

from pi_table.errors import BadInput
from pi_table.flipping.phone.undo import Undo
from pi_table.flipping.session import FlipSession
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.guests import Guests
from pi_table.locale import LANGUAGES, _, in_language, tables_language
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

    def _seat_called(self, text: str) -> str | None:
        """The reader may know an animal by another name than the table does."""
        names = self._party.translated_names
        seats = (seat for seat, called in names.items() if same_name(called, text))
        return next(seats, None) or next((seat for seat in names if same_name(seat, text)), None)

    def _seated(self, body: Body, key: str = "name") -> str:
        if not (seat := self._seat_called(field_of(body, key, str))):
            raise Stale
        return seat

    def _claim(self, request: Request, seat: str, text: str) -> None:
        if self._guests.phone_of(seat) not in (None, request.phone):
            name = self._party.translated_names[seat]
            confirm_first(
                request.body,
                _("Another phone has the seat of {name}. Is that seat yours?", name=name),
                _("{name} is taken. Choose another name, or another seat.", name=name),
            )
        self._guests.claim(request.phone, seat, text)

    def join(self, request: Request) -> None:
        body, phone, text = request.body, request.phone, field_of(request.body, "name", str)
        was_counted = bool(self._party.named)
        typed = self._seat_called(text.strip()) if request.game and was_counted else None
        seat = self._seated(body, "seat") if "seat" in body else typed
        if seat and self._guests.by_phone.get(phone) != seat:
            self._claim(request, seat, text)
        else:
            self._guests.join(phone, text, self._most(request), new_seat=body.get("new") is True)
        if not was_counted and len(self._party.named) == 1:
            with in_language(tables_language()):
                self._toast(
                    _(
                        "The seats go to those who join. For friends with no phone: Players → Head count."
                    )
                )

    def leave(self, request: Request) -> None:
        self._guests.leave(request.phone)

    def language(self, request: Request) -> None:
        """Of this phone's page alone."""
        self._guests.set_language(request.phone, field_of(request.body, "language", str))

    def seats(self, request: Request) -> None:
        names = field_of(request.body, "names", list)
        if not all(isinstance(name, str) for name in names):
            raise BadInput(_("The request lacks a proper {key}.", key="names"))
        self._party.seat(clean_players(names, self._most(request)))

    def stake(self, request: Request) -> None:
        body = request.body
        is_reward = field_of(body, "reward", bool) if "reward" in body else None
        self._party.set_stake(field_of(body, "stake", str), is_reward)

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
