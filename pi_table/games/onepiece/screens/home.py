"""The ways to play ONE PIECE, and what lies around them."""

from collections.abc import Callable
from functools import partial

from pi_table.games.onepiece.cards.library import practice
from pi_table.games.onepiece.choices.history import history_question
from pi_table.games.onepiece.choices.more import glossary_question
from pi_table.games.onepiece.choices.questions import Question
from pi_table.games.onepiece.screens.asking import Asking
from pi_table.games.onepiece.screens.card_data import CardData
from pi_table.games.onepiece.screens.decks import DecksAndCards
from pi_table.games.onepiece.screens.download import download_choice
from pi_table.games.onepiece.screens.faces import draw_face
from pi_table.games.onepiece.screens.lesson import begin_lesson
from pi_table.games.onepiece.screens.lobby import SeatsAndDecks
from pi_table.games.onepiece.screens.puzzles import begin_puzzle
from pi_table.games.onepiece.screens.register import Register
from pi_table.games.onepiece.session import OnePieceSession
from pi_table.games.onepiece.table.match import Mode
from pi_table.games.onepiece.table.moves import Close
from pi_table.games.onepiece.words.status import MODES
from pi_table.games.onepiece.words.terms import TITLE
from pi_table.inputs import Key
from pi_table.locale import _, ngettext
from pi_table.storage.journal import Status
from pi_table.ui.menu import Choice, Menu, confirm
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Hint


class OnePieceHome(Menu):
    columns = 3
    area = (60, 250, 1480, 580)

    def __init__(self, game: OnePieceSession) -> None:
        super().__init__(game.navigator)
        self.game = game

    @property
    def may_idle(self) -> bool:
        return True

    def draw(self, p: Painter) -> None:
        self.row_height = self.area[3] // -(-len(self.choices()) // self.columns)
        for x, number in ((140, "PT01-001"), (1460, "PT01-015")):
            draw_face(p, self.game.art, practice().cards[number], (x, 124), 216)
        super().draw(p)

    def title(self) -> str:
        return _(TITLE)

    def subtitle(self) -> str:
        return _("Two players. Bring your decks, or play with none.")

    def close(self) -> None:
        self.game.stage.go_home()

    def hints(self) -> list[Hint]:
        hints = super().hints()
        return [
            *(h._replace(label=_("Home")) if h.key is Key.BACK else h for h in hints),
            self.navigator.menu_hint(),
        ]

    def _set_up(self, mode: Mode) -> None:
        table = self.game.table
        if mode is Mode.LESSON:
            begin_lesson(self.game)
            return
        if table.unfinished:
            table.submit(Close(Status.ABANDONED), answering=table.revision)
        self.game.lobby.set_mode(mode)
        self.navigator.open(SeatsAndDecks(self.game))

    def _play(self, begin: Callable[[], None]) -> None:
        if self.game.playing:
            detail = _("The game that is waiting goes into the history as abandoned.")
            confirm(
                self.navigator,
                _("Start a new game?"),
                _("New game"),
                begin,
                detail,
            )
        else:
            begin()

    def _history(self) -> Question:
        game = self.game
        return history_question(game.table, game.collection.library, game.party.played)

    def choices(self) -> list[Choice]:
        game, show = self.game, self.navigator.open
        details = {
            Mode.LESSON: ("🎓", _("A guided first game")),
            Mode.BOT: ("🤖", _("Here, or on your phone")),
            Mode.REAL: ("🎴", _("Against a friend or the bot")),
            Mode.PHONES: ("📱", _("Virtual decks, secret hands")),
            Mode.SCORE: ("♥", _("Just Life, DON!! and turns")),
        }
        choices = [
            Choice(
                _(MODES[mode]), partial(self._play, partial(self._set_up, mode)), detail, sign=sign
            )
            for mode, (sign, detail) in details.items()
        ]
        if match := game.table.unfinished:
            go_on = partial(game.show, fresh=True)
            choices.insert(0, Choice(_("Go on"), go_on, " · ".join(match.setup.players), sign="▶"))
        cards = ngettext("{count} card", "{count} cards", len(game.collection.library.store.cards))
        if game.collection.wants_download:
            choices.append(download_choice(game)._replace(sign="⬇"))
        return [
            *choices,
            Choice(
                _("Puzzles"),
                partial(self._play, partial(begin_puzzle, game)),
                _("Win this turn!"),
                sign="🎯",
            ),
            Choice(
                _("Decks and cards"),
                lambda: show(DecksAndCards(game)),
                _("Look, edit and build"),
                sign="📚",
            ),
            Choice(
                _("Register a deck"),
                lambda: show(Register(game)),
                _("Show its cards to the camera"),
                sign="📷",
            ),
            Choice(
                _("Card data"), partial(game.pin.open, partial(CardData, game)), cards, sign="💾"
            ),
            Choice(_("Glossary"), lambda: show(Asking(game, glossary_question)), sign="📖"),
            Choice(_("History"), lambda: show(Asking(game, self._history)), sign="🏆"),
        ]
