"""What shows when nobody plays: a demo, and over it the way back in. It shows no guest's name."""

from collections.abc import Callable
from functools import partial

from pi_table.kiosk.party import Party
from pi_table.kiosk.party_screens import HowMany
from pi_table.locale import _
from pi_table.phone.links import Links
from pi_table.ui.codes import SMALL_CODE, draw_code
from pi_table.ui.menu import Choice, Menu, draw_choice
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator, Screen
from pi_table.ui.theme import GOLD, MIDDLE, MUTED, WHITE

_LONG_GONE = 900  # seconds


class Attract(Menu):
    """`is_used` tells whether a group has anything here to go on with."""

    passes_time = True
    closable = False

    def __init__(
        self,
        navigator: Navigator,
        party: Party,
        links: Links,
        *,
        title: Callable[[], str],
        demo: Screen | None,
        is_used: bool,
        has_a_round_waiting: bool = False,
    ) -> None:
        super().__init__(navigator)
        self._party, self._links, self._title, self._demo = party, links, title, demo
        self.is_used, self._has_a_round_waiting = is_used, has_a_round_waiting
        self._idle_since = navigator.touched_at

    def update(self) -> None:
        """After a long time it is likelier to be other people, if nothing would be lost."""
        is_long = self.navigator.clock() - self.navigator.touched_at > _LONG_GONE
        if is_long and self.is_used and not self._has_a_round_waiting:
            self.focus = 1

    def _count_heads(self) -> None:
        self.close()
        if self.is_used:
            self._party.new_group()
        self.navigator.open(HowMany(self.navigator, self._party))

    def choices(self) -> list[Choice]:
        if not self.is_used:
            return [Choice(_("START"), self._count_heads)]
        minutes = int(self.navigator.clock() - self._idle_since) // 60
        last_group = _(
            "The {count} who played {minutes} min ago",
            count=len(self._party.players),
            minutes=minutes,
        )
        return [
            Choice(_("Go on"), self.close, last_group),
            Choice(_("New group"), self._count_heads, _("We have just come")),
        ]

    def draw(self, p: Painter) -> None:
        if self._demo:
            self._demo.draw(p)
        venue = self._party.venue_profile.name.get()
        p.text(venue, (MIDDLE, 40), 46, WHITE, width=1100)
        p.text(self._title(), (MIDDLE, 134 if venue else 108), 112, GOLD, width=1100)
        if link := self._links.guest_link:
            draw_code(p, link, (1480, 116), SMALL_CODE)
            p.text(_("Join by phone"), (1480, 248), 28, MUTED, width=220)
        choices = self.choices()
        for number, choice in enumerate(choices):
            box = MIDDLE + (number - len(choices) / 2) * 560 + 10, 745, 540, 96
            draw_choice(p, choice, box, number == self.focus, 42 if choice.detail else 56)
            p.hit(box, partial(self.choose, number))
