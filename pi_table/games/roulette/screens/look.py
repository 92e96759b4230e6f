"""What One Card Roulette draws into the shared screens."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.roulette.house import HouseRules
from pi_table.animals import Animal
from pi_table.flipping.look import Look, Moment, RulesPage
from pi_table.flipping.round import Options
from pi_table.flipping.screens.close_up import TURN_OVER
from pi_table.flipping.table import FlipTable
from pi_table.games.roulette.live_odds import LiveOdds
from pi_table.games.roulette.records import Records, records, tally
from pi_table.games.roulette.round import RouletteRound
from pi_table.games.roulette.screens.demo import Demo
from pi_table.games.roulette.screens.finale import Finale
from pi_table.games.roulette.screens.rules_pages import pages
from pi_table.games.roulette.screens.scene import (
    DECK_AT,
    SPIN,
    Scene,
    fills_the_screen,
    flip_seconds,
    risk_label,
)
from pi_table.kiosk.evening import Pick
from pi_table.kiosk.venue_profile import sign_of_stake
from pi_table.locale import _
from pi_table.ui.animals import draw_face
from pi_table.ui.names import draw_name
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator, Screen
from pi_table.ui.theme import EDGE, GOLD, MUTED, PANEL, WHITE, stake_colour

_TALLY_LINES = 4


class _TallyRow(NamedTuple):
    name: str
    animal: Animal
    picks: int
    wins: int


def _draw_records(rows: Sequence[_TallyRow], best_of: Records, p: Painter) -> None:
    p.box((48, 170, 630, 350), PANEL, 22, EDGE, 2)
    p.text(_("This group's roulette: 💣 picked, 🏆 won"), (363, 204), 32, GOLD, width=590)
    columns = 1 if len(rows) <= _TALLY_LINES else 2
    width = 616 // columns
    for number, row in enumerate(rows):
        x, y = 60 + number % columns * width, 268 + number // columns * 68
        draw_face(p, row.animal, (x + 24, y), 48)
        draw_name(p, row.name, (x + width / 2 - 13, y), width - 128, WHITE, 34)
        counts = [(kind, n) for kind, n in ((False, row.picks), (True, row.wins)) if n]
        for line, (is_reward, count) in enumerate(counts):
            at = x + width - 42, y + (line - (len(counts) - 1) / 2) * 32
            sign, ink = sign_of_stake(is_reward=is_reward), stake_colour(is_reward=is_reward)
            p.text(f"{sign}{count}", at, 30, ink, width=68)
    p.box((48, 534, 630, 280), PANEL, 22, EDGE, 2)
    labels = _("Biggest stack survived"), _("Biggest stack blocked"), _("Longest round")
    for number, (label, best) in enumerate(zip(labels, best_of, strict=True)):
        y = 566 + number * 88
        p.text(label, (76, y), 28, MUTED, anchor="midleft", width=470)
        p.text(best.name or "–", (76, y + 38), 34, anchor="midleft", width=480)
        p.text(str(best.cards or "–"), (616, y + 18), 60, GOLD)


class RouletteLook(Look[RouletteRound]):
    deck_box = DECK_AT[0] - 150, 300, 560, 310
    deck_at = DECK_AT
    preview_box = 394, 336, 284, 232

    def __init__(self, table: FlipTable[RouletteRound], picks: Callable[[], list[Pick]]) -> None:
        super().__init__(table, picks)
        self.odds = LiveOdds()
        self._last_known: dict[object, list[float]] = {}  # shown until a flip's own are worked out

    def seconds(self, shown: RouletteRound) -> float:
        return flip_seconds(shown) if shown.state.flipped else SPIN

    def draw_play(self, p: Painter, moment: Moment[RouletteRound]) -> None:
        shown = moment.shown
        deal = shown.seq, len(shown.asides)
        is_face_up = moment.age >= TURN_OVER  # or the new odds would give the card away
        if is_face_up and (known := self.chances(shown)):
            self._last_known = {deal: known}
        scene = Scene(
            shown,
            moment.age,
            moment.before,
            self._last_known.get(deal),
            moment.lifted,
            moment.note,
            moment.peel,
            self.table.animals(shown),
        )
        scene.draw(p)

    def risk_label(self, shown: RouletteRound) -> str:
        return risk_label(shown)

    def risk_is_welcome(self, shown: RouletteRound) -> bool:
        return shown.for_reward

    def fills_the_screen(self, shown: RouletteRound) -> bool:
        return fills_the_screen(shown)

    def finale(self, shown: RouletteRound) -> Callable[[Painter, float], None]:
        animals = self.table.animals
        picks = Counter(pick.name for pick in self.picks() if pick.is_reward == shown.for_reward)
        return Finale(shown, animals(shown), animals(shown, shown.ranking), self.odds, picks).draw

    def rules_pages(self, terms: Options) -> list[RulesPage]:
        house = HouseRules(**terms.get("house_rules", {}))
        return pages(house, for_reward=bool(terms.get("for_reward")))

    def history_panel(self, rounds: Sequence[RouletteRound]) -> Callable[[Painter], None]:
        party = self.table.party
        picks, wins = (tally(self.table, party.group, for_reward=kind) for kind in (False, True))
        names = [name for name, _count in (picks + wins).most_common(2 * _TALLY_LINES)]
        rows = [
            _TallyRow(name, animal, picks[name], wins[name])
            for name, animal in zip(names, party.animals(names), strict=True)
        ]
        return partial(_draw_records, rows, records(rounds))

    def attract_screen(self, navigator: Navigator) -> Screen:
        return Demo(navigator)

    def chances(self, shown: RouletteRound) -> list[float] | None:
        return self.odds.after(shown, len(shown.flips))

    def work(self, shown: RouletteRound) -> bool:
        return self.odds.work(shown)
