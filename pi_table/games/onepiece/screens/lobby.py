"""Before a game: the two seats with their decks and codes."""

from functools import partial

from engine.onepiece.kinds import EventKind
from engine.onepiece.moves import Event
from pi_table.errors import BadInput
from pi_table.games.onepiece.choices.decks import deck_question, deck_title
from pi_table.games.onepiece.screens.asking import Asking, SeesCards
from pi_table.games.onepiece.screens.download import download_choice
from pi_table.games.onepiece.screens.faces import draw_face
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.bot import Level, Pace
from pi_table.games.onepiece.table.match import BOT_SEAT, Mode, Setup
from pi_table.games.onepiece.table.moves import Note
from pi_table.games.onepiece.words.status import MODES, series_line
from pi_table.hardware.camera_protocol import Link, ShownCard
from pi_table.locale import N_, _, ngettext
from pi_table.names import NAME_LIMIT
from pi_table.ui.codes import draw_code
from pi_table.ui.keyboard import Keyboard
from pi_table.ui.menu import Ask, Choice, Menu, confirm
from pi_table.ui.painter import Painter, Point
from pi_table.ui.theme import EDGE, GOLD, GREEN, MIDDLE, MUTED, NIGHT, PANEL, SEATS

_LEVELS = {
    Level.EASY: N_("bot::Easy"),
    Level.DEFAULT: N_("bot::Normal"),
    Level.STRONG: N_("bot::Strong"),
}
_PACES = {Pace.SLOW: N_("bot::Slow"), Pace.STEADY: N_("bot::Steady"), Pace.QUICK: N_("bot::Quick")}
_PANEL_TOP, _PANEL_HEIGHT = 212, 372
_OPPONENTS = {
    Mode.REAL: N_("A friend"),
    Mode.REAL_AND_BOT: N_("Bot"),
    Mode.REAL_AND_PHONE: N_("A phone"),
}


def _draw_seat(p: Painter, game: OnePieceSession, seat: int, name: str) -> tuple[float, float]:
    """An empty panel with its player's name. Returns its left edge and its width."""
    width = 630 if game.links.wifi_code else 750
    left = 1560 - width if seat else 40
    p.box((left, _PANEL_TOP, width, _PANEL_HEIGHT), PANEL, 26, SEATS[seat])
    p.text(name, (left + 24, _PANEL_TOP + 40), 44, SEATS[seat], width=width - 360, anchor="midleft")
    return left, width


def _draw_phone(p: Painter, game: OnePieceSession, seat: int, at: Point) -> None:
    box = at[0] - 145, at[1] - 120, 290, 240
    if game.lobby.seats.is_taken(seat):
        p.paragraph("✓\n" + _("A phone has this seat"), box, 40, GREEN)
    elif link := game.phones.seat_link(seat):
        draw_code(p, link, at, 296)
        p.text(_("Scan it: it works once"), (at[0], at[1] + 172), 26, MUTED, width=300)
    else:
        off = not game.links.switched_on
        p.paragraph(
            _("Phones are switched off.") if off else _("There is no network."), box, 34, MUTED
        )
    if seat == 0 and (wifi := game.links.wifi_code):
        draw_code(p, wifi, (MIDDLE, _PANEL_TOP + 118), 236)
        p.text(_("Join the Wi-Fi"), (MIDDLE, _PANEL_TOP + 262), 28, GOLD, width=240)
        for line, words in enumerate((game.links.hotspot.name, game.links.hotspot.password)):
            p.text(words, (MIDDLE, _PANEL_TOP + 306 + line * 38), 28, width=240)


class _Seated(Menu):
    area = (32, 598, 1536, 236)
    drops_double_taps = True

    def __init__(self, game: OnePieceSession) -> None:
        super().__init__(game.navigator)
        self.game, self.lobby = game, game.lobby

    def _renew(self, seat: int) -> None:
        self.lobby.seats.renew(seat)
        if self.game.table.unfinished:
            self.game.table.apply(Note(Event(EventKind.NEW_PHONE, seat)))

    def renewals(self, players: tuple[str, ...], seats: tuple[int, ...]) -> list[Choice]:
        label, detail = _("New code"), _("The phone that has this seat loses it.")
        return [
            Choice(
                label,
                partial(confirm, self.navigator, label, label, partial(self._renew, seat), detail),
                players[seat],
            )
            for seat in seats
            if self.lobby.seats.is_taken(seat)
        ]


class SeatCodes(_Seated):
    """In a game, for a phone that joins late, or that takes the place of a dead one."""

    columns = 3

    def __init__(self, game: OnePieceSession, setup: Setup) -> None:
        super().__init__(game)
        self._setup = setup

    def title(self) -> str:
        return _("Phones")

    def choices(self) -> list[Choice]:
        renewals = self.renewals(self._setup.players, self._setup.mode.people)
        return [Choice(_("Back to the game"), self.close), *renewals]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        for seat in self._setup.mode.people:
            left, width = _draw_seat(p, self.game, seat, self._setup.players[seat])
            p.text("📱", (left + (width - 320) / 2, _PANEL_TOP + 206), 180, SEATS[seat])
            _draw_phone(p, self.game, seat, (left + width - 172, _PANEL_TOP + 170))


class SeatsAndDecks(_Seated, SeesCards):
    def title(self) -> str:
        return _(MODES[self.lobby.mode])

    @property
    def _lacks_cards(self) -> bool:
        return bool(self.lobby.mode.real_seats) and not self.game.collection.library.store.cards

    @property
    def _without_leader(self) -> list[int]:
        return [seat for seat in self.lobby.mode.real_seats if not self.lobby.deck(seat)]

    def subtitle(self) -> str:
        if self._lacks_cards and self.lobby.lacking:
            return _("This table does not know the real cards yet. Download them first.")
        if self._without_leader and self.game.camera.link is Link.LIVE:
            name = self.lobby.players[self._without_leader[0]]
            return _("{name}: choose your Leader, or show it to the camera.", name=name)
        last = self.lobby.last_of_series
        if not self.lobby.lacking and (news := self.lobby.waiting or (last and series_line(last))):
            return news
        if self.lobby.mode is Mode.PHONES or self.lobby.lacking:
            return self.lobby.lacking or _("Each hand is shown on its own phone alone.")
        if self.lobby.mode is Mode.BOT:
            return _("Play with an open hand on this screen, or scan the code to use your phone.")
        if self.lobby.mode.is_mixed:
            return _("This screen is the other half of the table.")
        return _("Phones are optional: each seat can also act from its own.")

    def _start_anyway(self) -> None:
        self.lobby.choosing.clear()
        self._start()

    def _start(self) -> None:
        if self.lobby.waiting and not self.lobby.lacking:
            confirm(self.navigator, self.lobby.waiting, _("Start anyway"), self._start_anyway)
            return
        try:
            self.lobby.start()
        except BadInput as error:
            self.navigator.toast(str(error))

    def _rename(self, seat: int) -> None:
        navigator, take = self.navigator, partial(self.lobby.rename, seat)
        title = _("Rename {name}", name=self.lobby.players[seat])
        keyboard = Keyboard(navigator, title, NAME_LIMIT, take)
        known = [*self.game.party.named, *self.game.party.recent_names]
        answers = [Choice(_("Type a name"), partial(navigator.open, keyboard))]
        answers += [Choice(name, partial(take, name)) for name in known if self.lobby.is_free(name)]
        navigator.open(Ask(navigator, title, answers))

    def _ask_deck(self, seat: int) -> Asking:
        self.game.collection.refresh()
        self.navigator.open(asking := Asking(self.game, partial(deck_question, self.lobby, seat)))
        return asking

    @property
    def sees_cards(self) -> bool:
        return bool(self.lobby.mode.real_seats)

    def see(self, shown: ShownCard) -> None:
        """A card shown here is the Leader of the first seat that has none."""
        if lacking := self._without_leader:
            self._ask_deck(lacking[0]).see(shown)

    def choices(self) -> list[Choice]:
        lobby, mode = self.lobby, self.lobby.mode
        choices = [Choice(_("START"), self._start)]
        if self._lacks_cards:
            choices.insert(0, download_choice(self.game)._replace(detail=""))
        if mode.real_seats:
            choices.append(Choice(_("Opponent"), lobby.switch_opponent, _(_OPPONENTS[mode])))
        for seat, name in enumerate(lobby.players):
            if mode is not Mode.SCORE:
                label = _("Leader") if seat in mode.real_seats else _("pile::Deck")
                choices.append(Choice(label, partial(self._ask_deck, seat), name))
            if seat in mode.people:
                choices.append(Choice(_("Name"), partial(self._rename, seat), name))
        if BOT_SEAT not in mode.people:
            bot = self.game.bot
            choices.append(Choice(_("Bot's level"), bot.switch_level, _(_LEVELS[bot.level])))
            choices.append(Choice(_("Bot's pace"), bot.switch_pace, _(_PACES[bot.pace])))
        if mode is Mode.BOT:
            where = _("On this screen") if lobby.open_hand else _("On the phone")
            choices.append(
                Choice(_("Hand"), partial(lobby.set_open_hand, not lobby.open_hand), where)
            )
        else:
            minutes = ngettext("{count} minute", "{count} minutes", lobby.minutes)
            timer = minutes if lobby.minutes else _("Off")
            choices.append(Choice(_("Round timer"), lobby.switch_timer, timer))
        games = _("Best of three") if lobby.best_of_three else _("One game")
        choices.append(Choice(_("Match"), lobby.switch_series, games))
        return choices + self.renewals(lobby.players, mode.people)

    def _draw_deck(self, p: Painter, seat: int, x: float, room: float) -> None:
        deck, library, y = self.lobby.deck(seat), self.game.collection.library, _PANEL_TOP + 196
        slot = x - 85, y - 118, 170, 236
        if deck and deck.leader in library:
            draw_face(p, self.game.art, library.printed[deck.leader], (x, y), slot[3])
        else:
            p.box(slot, NIGHT, 14, EDGE, 3)
            p.text("?", (x, y), 110, EDGE)
        p.hit(slot, partial(self._ask_deck, seat))
        p.text(deck_title(deck, library), (x, _PANEL_TOP + 342), 28, width=room)

    def draw(self, p: Painter) -> None:
        self.columns = max(5, -(-len(self.choices()) // 2))  # there is room for two rows
        super().draw(p)
        lobby = self.lobby
        for seat, name in enumerate(lobby.players):
            left, width = _draw_seat(p, self.game, seat, name)
            beside, middle = (left + width - 172, _PANEL_TOP + 170), left + (width - 320) / 2
            if seat in lobby.mode.people:
                _draw_phone(p, self.game, seat, beside)
            else:
                p.text("🤖", beside, 170, SEATS[seat])
                p.text(_(_LEVELS[self.game.bot.level]), (beside[0], _PANEL_TOP + 300), 36, MUTED)
            if lobby.mode is Mode.SCORE:
                p.text("★", (middle, _PANEL_TOP + 196), 200, SEATS[seat])
            else:
                self._draw_deck(p, seat, middle, width - 350)
