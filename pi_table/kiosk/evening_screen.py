"""The evening's wrap-up."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pi_table.inputs import Key
from pi_table.kiosk.evening import Pick, longest_streak, most_picked, stakes_by_guest
from pi_table.kiosk.party import Party
from pi_table.locale import _, ngettext
from pi_table.ui import shapes
from pi_table.ui.animals import draw_face
from pi_table.ui.names import draw_name
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Navigator, Screen
from pi_table.ui.theme import EDGE, GOLD, MIDDLE, MUTED, PANEL, WHITE, stake_colour

_ROWS = 6  # on a page, which leaves room for two headings


class _Row(NamedTuple):
    is_reward: bool
    name: str
    stakes: Counter[str]


def _listed(stakes: Counter[str]) -> str:
    return " · ".join(f"{stake or _('Picked')} ×{count}" for stake, count in stakes.most_common())


class WrapUp(Screen):
    """The left side is about the forfeits, unless there were only prizes."""

    def __init__(self, navigator: Navigator, party: Party, picks: Sequence[Pick]) -> None:
        super().__init__(navigator)
        forfeits = [pick for pick in picks if not pick.is_reward]
        prizes = [pick for pick in picks if pick.is_reward]
        self._party, self._page = party, 0
        self._picks, self._wins = len(forfeits), len(prizes)
        self._featured, self._features_prizes = forfeits or prizes, not forfeits
        self._rows = [
            _Row(is_reward, name, stakes)
            for is_reward, of_a_kind in ((False, forfeits), (True, prizes))
            for name, stakes in stakes_by_guest(of_a_kind).items()
        ]

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % -(-len(self._rows) // _ROWS)

    def hints(self) -> list[Hint]:
        more = [Hint(Key.NEXT, _("Next"), self._turn_page)] if len(self._rows) > _ROWS else []
        return [Hint(Key.CONFIRM, _("Done"), self.close), *more, Hint(Key.BACK, "", self.close)]

    def _draw_most_picked(self, p: Painter) -> None:
        names, is_lucky = most_picked(self._featured)[:3], self._features_prizes
        title = _("Tonight's luckiest hand") if is_lucky else _("Tonight's unluckiest hand")
        ink = stake_colour(is_reward=is_lucky)
        p.box((40, 140, 560, 450), PANEL, 26, ink, 5)
        p.text(title, (320, 186), 46, ink, width=510)
        if len(names) == 1:
            halo = p.sprite("wrap-up", lambda: shapes.polygon(p.px(290), shapes.BURST, EDGE))
            p.place(halo, (320, 362))
        pitch = 530 / len(names)
        for number, animal in enumerate(self._party.animals(names)):
            x = 55 + (number + 0.5) * pitch
            draw_face(p, animal, (x, 362), min(220, pitch - 16))
            draw_name(p, names[number], (x, 546), pitch - 10, WHITE, 58)

    def _draw_streaks(self, p: Painter) -> None:
        labels = _("Picked in a row"), _("Safe in a row")
        if self._features_prizes:
            labels = _("Won in a row"), _("Longest wait for a win")
        longest = (longest_streak(self._featured, picked=picked) for picked in (True, False))
        streaks = [pair for pair in zip(labels, longest, strict=True) if pair[1].rounds > 1]
        if streaks:
            p.box((40, 604, 560, 12 + 104 * len(streaks)), PANEL, 26, EDGE, 2)
        for y, (label, streak) in zip((634, 738), streaks, strict=False):
            p.text(label, (68, y), 28, MUTED, anchor="midleft", width=420)
            p.text(streak.name, (68, y + 44), 40, anchor="midleft", width=430)
            p.text(str(streak.rounds), (546, y + 24), 68, GOLD)

    def _draw_rows(self, p: Painter) -> None:
        y, page = 140, self._rows[self._page * _ROWS :][:_ROWS]
        names = list(dict.fromkeys(row.name for row in page))
        animals = dict(zip(names, self._party.animals(names), strict=True))
        for is_reward, rows in groupby(page, lambda row: row.is_reward):
            heading = _("Who won what") if is_reward else _("Who owes what")
            p.text(heading, (630, y + 20), 34, MUTED, anchor="midleft")
            y, ink = y + 50, stake_colour(is_reward=is_reward)
            for row in rows:
                animal = animals[row.name]
                p.box((620, y, 940, 84), PANEL, 20, animal.colour, 3)
                draw_face(p, animal, (668, y + 42), 68)
                draw_name(p, row.name, (826, y + 42), 230, WHITE, 40)
                p.paragraph(_listed(row.stakes), (956, y + 4, 590, 76), 34, ink, centred=False)
                y += 93
            y += 20

    def draw(self, p: Painter) -> None:
        picks = ngettext("{count} pick", "{count} picks", self._picks) if self._picks else ""
        wins = ngettext("{count} win", "{count} wins", self._wins) if self._wins else ""
        p.text(" · ".join(filter(None, (_("Tonight"), picks, wins))), (MIDDLE, 70), 72, GOLD)
        if not self._rows:
            p.text(_("Nobody has been picked yet."), (MIDDLE, 440), 56, MUTED)
            return
        self._draw_most_picked(p)
        self._draw_streaks(p)
        self._draw_rows(p)
