"""The host shows the camera a deck, card by card."""

from functools import partial

from engine.deck.cards import DECK, Card
from pi_table.hardware.camera_protocol import CardSnapshot
from pi_table.inputs import Key
from pi_table.kiosk.operator.teaching import Teaching
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.storage.decks import StoredFace
from pi_table.ui.cards import draw_card, draw_photo
from pi_table.ui.painter import Painter
from pi_table.ui.preview import draw_preview
from pi_table.ui.screen import Hint, Navigator, draw_title
from pi_table.ui.theme import MUTED


class ShowDeck(Teaching):
    """Asks for each card in turn, and saves it at once. With no `number`, the deck is a new one."""

    toast_box = 60, 130, 1480, 84

    def __init__(
        self, navigator: Navigator, camera: TableCamera, number: int | None = None
    ) -> None:
        super().__init__(navigator, camera)
        decks = camera.learnt_decks()
        self._number = number or max(decks, default=0) + 1
        self._faces = decks.get(self._number, {})
        self._place = next((at for at, card in enumerate(DECK) if card not in self._faces), 0)
        self._last_kept: Card | None = None  # while no other card has been shown since
        self._is_insisting = False

    def _step(self, by: int) -> None:
        self._place = (self._place + by) % len(DECK)
        self._asked = self._is_insisting = False

    def _keep(self, card: Card, face: StoredFace) -> None:
        is_new = card not in self._faces
        if self._camera.teach_card(self._number, card, face):
            self._faces[card], self._last_kept = face, card
            self.navigator.toasts.clear()
            self._step(1)
            if is_new and len(self._faces) == len(DECK):
                self._finish()

    def _finish(self) -> None:
        if self._faces:
            self.navigator.toast_now(_("The deck is remembered."))
        self.close()

    def studied(self, snapshot: CardSnapshot) -> None:
        if not self._asked:
            return
        self._asked = False
        card, toast = DECK[self._place], self.navigator.toast_now
        if not snapshot.jpeg:
            toast(_("No card was found. Lay it flat, by itself, and take your hand away."))
            return
        if not snapshot.as_before:
            self._last_kept, self._is_insisting = None, False
        misread_as = snapshot.reads_as if snapshot.reads_as != card else None
        if self._last_kept not in (None, card):
            toast(_("That is the same card as before. Lay the one that is shown, or skip it."))
        elif misread_as and not self._is_insisting:
            self._is_insisting = True
            toast(_("That looks like another card. Press again if it is this one."))
        else:
            self._keep(card, StoredFace(snapshot.jpeg, misread_as))

    def hints(self) -> list[Hint]:
        return [
            Hint(Key.CONFIRM, _("This is it"), self._capture),
            Hint(Key.PREVIOUS, _("Previous"), partial(self._step, -1)),
            Hint(Key.NEXT, _("Skip"), partial(self._step, 1)),
            Hint(Key.BACK, _("Done"), self._finish),
        ]

    def draw(self, p: Painter) -> None:
        draw_title(
            p,
            _("Show this card"),
            _("Lay it under the camera by itself. Skip the cards that it reads already."),
        )
        draw_preview(p, self._camera, (60, 222, 820, 566), ready=_("The camera is on"))
        card = DECK[self._place]
        draw_card(p, card, (1100, 470), 440)
        p.text(f"{len(self._faces)} / {len(DECK)}", (1100, 750), 40, MUTED)
        if card in self._faces:
            draw_photo(p, self._faces[card].jpeg, (1300, 305, 240, 330))
            p.text(_("Learnt as this"), (1420, 670), 32, MUTED, width=280)
