"""What can be done in the middle of a round, besides flipping."""

from functools import partial

from pi_table.flipping.moves import Close, GoVirtual
from pi_table.flipping.screens.correction import Flips
from pi_table.flipping.screens.rules import Rules
from pi_table.flipping.session import FlipSession
from pi_table.kiosk.party_screens import Seats
from pi_table.kiosk.stake_screens import Stake
from pi_table.locale import _
from pi_table.storage.journal import Status
from pi_table.ui.menu import Choice, Menu, confirm


def offer_new_round(game: FlipSession) -> None:
    detail = _("This round goes into the history as abandoned.")
    confirm(game.navigator, _("Start a new round?"), _("New round"), game.begin_round, detail)


class Options(Menu):
    def __init__(self, game: FlipSession) -> None:
        super().__init__(game.navigator)
        self._game = game

    def title(self) -> str:
        return _("Options")

    @property
    def _may_go_virtual(self) -> bool:
        real = self._game.real_deck.round
        return bool(real and real.cards_left)

    def _finish_virtually(self) -> None:
        if self._may_go_virtual:
            self._game.table.submit(GoVirtual(), answering=self._game.table.revision)
        self.close()

    def _leave(self) -> None:
        if self._game.table.unfinished:
            self._game.table.submit(Close(Status.ABANDONED), answering=self._game.table.revision)
        self.close()

    def choices(self) -> list[Choice]:
        game, navigator, show = self._game, self.navigator, self.navigator.open
        later, abandoned = (
            _("For the next round"),
            _("This round goes into the history as abandoned."),
        )
        end = partial(
            confirm, navigator, _("End the round?"), _("End the round"), self._leave, abandoned
        )
        choices = [
            Choice(_("Go on"), self.close),
            Choice(game.mute.label, game.mute.toggle),
            Choice(_("Rules"), lambda: show(Rules(game))),
            Choice(
                _("Players"), lambda: show(Seats(navigator, game.party)), _("Rename, add or leave")
            ),
            Choice(_("Stake"), lambda: show(Stake(navigator, game.party)), later),
            Choice(_("Other games"), game.stage.go_home, _("This round waits")),
            Choice(_("New round"), partial(offer_new_round, game)),
            Choice(_("End the round"), end),
        ]
        if (playing := game.table.unfinished) and playing.real_deck and playing.flips:
            choices.insert(2, Choice(_("Correct a flip"), partial(Flips.open, game)))
        if self._may_go_virtual:
            label = _("Finish virtually")
            detail = _(
                "The cards that remain are shuffled on screen. The flips so far become final."
            )
            ask = partial(confirm, navigator, label, label, self._finish_virtually, detail)
            choices.insert(2, Choice(label, ask))
        return choices
