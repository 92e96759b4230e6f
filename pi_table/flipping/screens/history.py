"""Past rounds, flip by flip."""

from functools import partial

from pi_table.flipping.round import AnyRound
from pi_table.flipping.screens.correction import flip_choice
from pi_table.flipping.session import FlipSession
from pi_table.locale import _, ngettext
from pi_table.ui.menu import Choice, Menu
from pi_table.ui.painter import Painter
from pi_table.ui.theme import MIDDLE, MUTED

_ROUNDS = 300


def _details(played: AnyRound) -> str:
    flips = ngettext("{count} flip", "{count} flips", len(played.flips))
    started = played.started[:16].replace("T", " ")
    return " · ".join(filter(None, (flips, started, played.translated_stake)))


class Story(Menu):
    columns = 1

    def __init__(self, game: FlipSession, played: AnyRound) -> None:
        super().__init__(game.navigator)
        self._words, self._played = game.words, played
        self._flips = [flip_choice(game.words, played, n) for n in range(len(played.flips))]

    def title(self) -> str:
        return self._words.result_line(self._played)

    def subtitle(self) -> str:
        return self._played.translated_stake

    def choices(self) -> list[Choice]:
        return self._flips


class History(Menu):
    columns = 1
    widest_column = 1400
    smallest_text = 32

    def __init__(self, game: FlipSession, *, of_every_group: bool = False) -> None:
        super().__init__(game.navigator)
        rounds = [
            game.table.translated(played)
            for played in game.table.recent(_ROUNDS)
            if of_every_group or played.group == game.party.group
        ]
        self._game, self._panel = game, game.look.history_panel(rounds)
        self.area = (700, 170, 860, 620) if self._panel else (100, 170, 1400, 620)
        self._rounds = [
            Choice(
                f"{played.seq}. {game.words.result_line(played)}",
                partial(self._open, played),
                _details(played),
            )
            for played in rounds
        ]

    def _open(self, played: AnyRound) -> None:
        self.navigator.open(Story(self._game, played))

    def title(self) -> str:
        return f"{_('History')} · {self._game.words.title()}"

    def choices(self) -> list[Choice]:
        return self._rounds

    def draw(self, p: Painter) -> None:
        super().draw(p)
        if not self._rounds:
            p.text(_("No rounds yet."), (MIDDLE, 440), 56, MUTED)
        elif self._panel:
            self._panel(p)
