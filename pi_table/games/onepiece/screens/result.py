"""Who won, and why."""

from functools import partial

from engine.onepiece.state import Game
from pi_table.games.onepiece.choices.afterwards import looking_back
from pi_table.games.onepiece.choices.viewer import Viewer
from pi_table.games.onepiece.screens.asking import Asking
from pi_table.games.onepiece.screens.faces import draw_face
from pi_table.games.onepiece.screens.lobby import SeatsAndDecks
from pi_table.games.onepiece.screens.puzzles import begin_puzzle
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table import series
from pi_table.games.onepiece.table.match import Match, Mode
from pi_table.games.onepiece.table.moves import Undo
from pi_table.games.onepiece.words import events
from pi_table.games.onepiece.words.status import series_line
from pi_table.inputs import Key, Press
from pi_table.kiosk.table import revision_of
from pi_table.locale import _, ngettext
from pi_table.ui import shapes
from pi_table.ui.menu import confirm
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint, Screen
from pi_table.ui.theme import GLOW, GOLD, MIDDLE, MUTED, NIGHT, PANEL, SEATS, VIOLET, WHITE, mix

LOCKED_FOR = 2.0
_SEEN_AFTER = 10


class Verdict(Screen):
    def __init__(self, game: OnePieceSession, match: Match) -> None:
        super().__init__(game.navigator)
        self.game, self.match = game, match

    @property
    def may_idle(self) -> bool:
        return True

    def update(self) -> None:
        if self.game.table.shown is None:
            self.game.enter()
        elif self.age > _SEEN_AFTER:
            self._seen()

    def _seen(self) -> None:
        self.game.verdict_seen.set(self.match.seq)

    def press(self, press: Press) -> None:
        if press.at - self.opened_at >= LOCKED_FOR:
            super().press(press)

    def _leave(self) -> None:
        self._seen()
        self.game.enter()

    def _again(self) -> None:
        mode = self.match.setup.mode
        if mode is Mode.LESSON:
            begin_puzzle(self.game)
            return
        self._leave()
        self.game.lobby.set_mode(mode)
        self.navigator.open(SeatsAndDecks(self.game))

    @property
    def _viewer(self) -> Viewer:
        seat = 0 if self.match.setup.open_hand else None
        return Viewer(self.game.table, self.game.collection.library, seat, list, self.match)

    def _look_back(self) -> None:
        root, thinker = partial(looking_back, self._viewer), self.game.table.thinker
        self.navigator.open(Asking(self.game, root, lambda: thinker.answered))

    def _take_back(self) -> None:
        if self._viewer.undoable:
            self.game.table.submit(Undo(), answering=revision_of(self.match))

    def hints(self) -> list[Hint]:
        if self.age < LOCKED_FOR:
            return []
        lesson = self.match.setup.mode is Mode.LESSON
        again = _("Next game") if series.goes_on(self.match) else _("Play again")
        hints = [
            Hint(Key.CONFIRM, _("Puzzles") if lesson else again, self._again),
            Hint(Key.NEXT, _("Replay and log"), self._look_back),
        ]
        if self._viewer.undoable:
            ask = partial(
                confirm, self.navigator, _("Take the move back?"), _("Undo"), self._take_back
            )
            hints.insert(1, Hint(Key.PREVIOUS, _("Undo"), ask))
        return [*hints, Hint(Key.BACK, _("Back"), self._leave), self.navigator.menu_hint()]

    def draw(self, p: Painter) -> None:
        match, outcome = self.match, self.match.outcome
        assert outcome
        players, position = match.setup.players, match.position
        for side, ink, degrees in ((620, mix(GLOW, VIOLET, 0.3), 15), (540, GOLD, 0)):
            burst = partial(shapes.polygon, p.px(side), shapes.BURST, ink, degrees)
            p.place(p.sprite(("verdict", side, p.scale), burst), (MIDDLE, 316))
        winners = (0, 1) if outcome.winner is None else (outcome.winner,)
        for place, seat in enumerate(winners):
            x = MIDDLE + (place - (len(winners) - 1) / 2) * 340
            if isinstance(position, Game):
                draw_face(p, self.game.art, position.sides[seat].leader.card, (x, 316), 420)
            else:
                p.disc((x, 316), 160, PANEL, SEATS[seat])
                p.text("★", (x, 316), 230, SEATS[seat])
        ink = WHITE if outcome.winner is None else SEATS[outcome.winner]
        p.text(events.verdict(outcome, players), (MIDDLE, 686), 112, ink)
        turns = ngettext("{count} turn", "{count} turns", position.turn)
        p.text(f"{turns} · {events.ending(outcome, players)}", (MIDDLE, 790), 40, MUTED)
        if score := series_line(match):
            p.box((MIDDLE - 480, 548, 960, 64), NIGHT, 32, GOLD)
            p.text(score, (MIDDLE, 580), 42, GOLD, width=920)
