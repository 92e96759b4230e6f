"""The home screen: the games side by side. One press starts the first."""

from functools import partial

from pi_table.kiosk.checks import Health
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.evening_screen import WrapUp
from pi_table.kiosk.game import Game
from pi_table.kiosk.lineup import Lineup
from pi_table.kiosk.mute import Mute
from pi_table.kiosk.party import Party
from pi_table.kiosk.party_screens import Seats
from pi_table.kiosk.stake_screens import Stake
from pi_table.kiosk.venue_profile import stake_with_kind
from pi_table.locale import LANGUAGES, _, next_language
from pi_table.phone.links import Links
from pi_table.ui.animals import draw_face
from pi_table.ui.codes import SMALL_CODE, draw_code
from pi_table.ui.menu import Ask, Choice, Menu, Submenu, draw_choice
from pi_table.ui.names import draw_name
from pi_table.ui.painter import Box, Painter
from pi_table.ui.screen import Hint, Navigator
from pi_table.ui.theme import (
    CYAN,
    EDGE,
    GLOW,
    GOLD,
    MUTED,
    NIGHT,
    PANEL,
    RED,
    WHITE,
    stake_colour,
)

_LEFT, _WIDE = 40, 1520
_TILE_TOP, _TILE_HEIGHT = 268, 436
_MOST_IN_PILLS = 8  # more names go above and below their faces by turns
_NOTICE_HEIGHT = 84  # which the tiles give up, with their taglines


def _draw_tile(p: Painter, game: Game, goal: str, button: str, box: Box, *, focused: bool) -> None:
    x, y, width, height = box
    middle = x + width / 2
    p.box(box, GLOW if focused else PANEL, 28, GOLD if focused else EDGE, 8 if focused else 3)
    is_short = height < _TILE_HEIGHT
    top = y - 10 if is_short else y
    game.draw_cover(p, (middle, top + 112))
    title_size = 42 if game.title().isupper() else 54  # so that a long one in capitals is no dwarf
    p.text(
        game.title(), (middle, top + 240), title_size, GOLD if focused else WHITE, width=width - 32
    )
    if not is_short:
        p.paragraph(goal, (x + 20, y + 274, width - 40, 72), 28, MUTED)
    p.box(
        (x + 22, y + height - 84, width - 44, 64),
        GOLD if focused else NIGHT,
        32,
        None if focused else EDGE,
        2,
    )
    p.text(button, (middle, y + height - 52), 38, NIGHT if focused else WHITE, width=width - 84)


class Modes(Menu):
    def __init__(self, navigator: Navigator, lineup: Lineup) -> None:
        super().__init__(navigator)
        self._lineup = lineup

    def title(self) -> str:
        return _("Mode")

    def subtitle(self) -> str:
        return _("Choose a game to change how it is played.")

    def choices(self) -> list[Choice]:
        modes = [game.mode_choice() for game in self._lineup.opened.values()]
        more = [c for game in self._lineup.opened.values() for c in game.more_mode_choices()]
        return [*filter(None, modes), *more, Choice(_("Done"), self.close)]


class Home(Menu):
    closable = False
    toast_box = (
        60,
        _TILE_TOP + 90,
        1480,
        100,
    )  # clear of the codes, which the next guest is scanning

    def __init__(
        self,
        navigator: Navigator,
        lineup: Lineup,
        party: Party,
        links: Links,
        mute: Mute,
        health: Health,
        configuration: Configuration,
    ) -> None:
        super().__init__(navigator)
        self._lineup, self._party, self._links, self._mute = lineup, party, links, mute
        self._health, self._configuration = health, configuration

    @property
    def may_idle(self) -> bool:
        return True

    def update(self) -> None:
        self.wants_camera = self._health.should_try_camera(needed=self._party.real_cards)

    def _enter(self, name: str) -> None:
        self._lineup.open(name).enter()

    def _goal(self, game: Game) -> str:
        opened = self._lineup.opened.get(game.name)
        return (opened and opened.goal()) or game.tagline()

    def _button(self, name: str) -> str:
        """What choosing a game would do."""
        if self._lineup.playing(name):
            return _("A game is waiting")
        opened = self._lineup.opened.get(name)
        mode = opened.mode_choice() if opened else None
        return f"{_('START')} · {mode.detail}" if mode else _("START")

    def _ask_rules(self) -> None:
        answers = self._lineup.choice_of_games(lambda game: game.rules_screen())
        self.navigator.open(Ask(self.navigator, _("Rules"), answers))

    def _ask_history(self) -> None:
        wrap_up = WrapUp(self.navigator, self._party, self._lineup.picks())
        tonight = Choice(_("Tonight"), partial(self.navigator.open, wrap_up), _("Who owes what"))
        games = self._lineup.choice_of_games(lambda game: game.history_screen())
        self.navigator.open(Submenu(self.navigator, _("History"), [tonight, *games]))

    def choices(self) -> list[Choice]:
        navigator, party, show = self.navigator, self._party, self.navigator.open
        return [
            *(
                Choice(game.title(), partial(self._enter, name), self._button(name))
                for name, game in self._lineup.games.items()
            ),
            Choice(_("Players"), lambda: show(Seats(navigator, party)), str(len(party.players))),
            Choice(
                _("Stake"),
                lambda: show(Stake(navigator, party)),
                party.stake or _("None"),
            ),
            Choice(
                _("Deck"), party.switch_deck, _("Real cards") if party.real_cards else _("Virtual")
            ),
            Choice(_("Mode"), lambda: show(Modes(navigator, self._lineup))),
            Choice(_("Rules"), self._ask_rules),
            Choice(_("History"), self._ask_history),
            Choice(_("Sound"), self._mute.toggle, _("Off") if self._mute.is_on else _("On")),
            Choice(LANGUAGES[next_language()], self._configuration.lend_next_language),
        ]

    def choose(self, number: int | None = None) -> None:
        super().choose(number)
        if self.navigator.top is not self:  # on coming back, one press starts
            self.focus = 0

    def hints(self) -> list[Hint]:
        return [*super().hints(), self.navigator.menu_hint()]

    def _draw_codes(self, p: Painter) -> float:
        """From the right. Returns the width that is left for the party."""
        link, wifi = self._links.guest_link, self._links.wifi_code
        codes = [(link, _("Join by phone"))] if link else []
        if link and wifi:
            codes = [(link, "2. " + _("Join by phone")), (wifi, "1. " + _("Join the Wi-Fi"))]
        room = _WIDE
        for text, caption in codes:
            x = _LEFT + room - SMALL_CODE / 2 - 8
            draw_code(p, text, (x, 4 + SMALL_CODE / 2), SMALL_CODE)
            p.text(caption, (x, SMALL_CODE + 24), 28, MUTED, width=SMALL_CODE + 20)
            room -= SMALL_CODE + 38
        return room

    def _draw_party(self, p: Painter, room: float) -> None:
        middle, players = _LEFT + room / 2, self._party.players
        heading = self._party.venue_profile.name.get()
        if stake := self._party.stake:
            heading = stake_with_kind(stake, is_reward=self._party.stake_is_reward)
        ink = stake_colour(is_reward=self._party.stake_is_reward)
        p.text(heading or _("What shall we play?"), (middle, 52), 72, ink, width=room)
        animals = self._party.animals(players)
        if all(p.width_of(name, 24) < room / len(players) - 8 for name in players):
            pitch = min(190, room / len(players))
            for seat, (name, animal) in enumerate(zip(players, animals, strict=True)):
                x = middle + (seat - (len(players) - 1) / 2) * pitch
                draw_face(p, animal, (x, 146), min(92, pitch - 6))
                p.text(name, (x, 214), 34, WHITE, width=pitch - 6)
            return
        if len(players) > _MOST_IN_PILLS:
            pitch = room / (len(players) + 1)
            for seat, (name, animal) in enumerate(zip(players, animals, strict=True)):
                x, is_low = _LEFT + (seat + 1) * pitch, seat % 2
                draw_face(p, animal, (x, 168), min(68, pitch - 2))
                p.text(name, (x, 220 if is_low else 114), 28, WHITE, width=pitch * 2 - 10)
            return
        across = -(-len(players) // 2)
        pitch = min(340, room / across)
        for seat, (name, animal) in enumerate(zip(players, animals, strict=True)):
            row, column = divmod(seat, across)
            in_row = min(across, len(players) - row * across)
            x, y = middle + (column - (in_row - 1) / 2) * pitch, 130 + row * 78
            p.box((x - pitch / 2 + 3, y - 37, pitch - 6, 74), NIGHT, 20, animal.colour, 3)
            face = 46 if pitch > 300 else 0
            if face:
                draw_face(p, animal, (x - pitch / 2 + 34, y), face)
            draw_name(p, name, (x + face / 2, y), pitch - 32 - face, WHITE, 38)

    def _draw_notices(self, p: Painter) -> float:
        """A fault, and the hotspot's name and password. Returns the height that they take."""
        warning = self._health.warning(camera_needed=self._party.real_cards)
        notices = [(warning, RED), (self._links.wifi_advice, CYAN)]
        shown = [(words, colour) for words, colour in notices if words]
        for number, (words, colour) in enumerate(shown):
            pitch = _WIDE / len(shown)
            x, height = _LEFT + number * pitch + 8, _NOTICE_HEIGHT - 10
            p.box((x, _TILE_TOP, pitch - 16, height), colour, 20)
            line = words.replace(".\n", ". ").replace("\n", " · ") if len(shown) == 1 else words
            p.paragraph(line, (x + 16, _TILE_TOP + 2, pitch - 48, height - 4), 34, NIGHT)
        return _NOTICE_HEIGHT if shown else 0

    def draw(self, p: Painter) -> None:
        self._draw_party(p, self._draw_codes(p))
        lowered = self._draw_notices(p)
        choices, games = self.choices(), list(self._lineup.games.values())
        for number, choice in enumerate(choices):
            focused = number == self.focus
            if number < len(games):
                pitch = _WIDE / len(games)
                box: Box = (
                    _LEFT + number * pitch + 8,
                    _TILE_TOP + lowered,
                    pitch - 16,
                    _TILE_HEIGHT - lowered,
                )
                _draw_tile(
                    p, games[number], self._goal(games[number]), choice.detail, box, focused=focused
                )
            else:
                pitch = _WIDE / (len(choices) - len(games))
                box = _LEFT + (number - len(games)) * pitch + 8, 720, pitch - 16, 104
                draw_choice(p, choice, box, focused, 40)
            p.hit(box, partial(self.choose, number))
        if self._links.should_offer_hotspot:
            advice = _("Phones cannot connect? Turn on the hotspot: Menu → Phones.")
            p.text(advice, (_LEFT + 8, 251), 22, MUTED, anchor="midleft", width=1000)
