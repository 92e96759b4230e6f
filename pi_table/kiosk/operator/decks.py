"""The decks that the camera has learnt."""

from functools import partial

from engine.deck.cards import DECK, Card
from pi_table.kiosk.operator.show_deck import ShowDeck
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _, ngettext
from pi_table.storage.decks import StoredFace
from pi_table.ui.cards import draw_card, draw_photo
from pi_table.ui.menu import Choice, Menu, confirm
from pi_table.ui.painter import Painter
from pi_table.ui.screen import Navigator

Faces = dict[Card, StoredFace]
_MOST_TELLING = ("KS", "KH", "QH", "QS", "JS", "CJ", "AS", *DECK[::-1])


def _draw_deck(p: Painter, faces: Faces) -> None:
    if card := next((card for card in _MOST_TELLING if card in faces), None):
        draw_photo(p, faces[card].jpeg, (180, 240, 384, 528), "")
    else:
        draw_card(p, "KS", (372, 504), 480)


def _cards_known(faces: Faces) -> str:
    return ngettext("{count} card known", "{count} cards known", len(faces))


class _DecksMenu(Menu):
    """The decks are read from the disk again only when the operator has changed them."""

    area = (700, 222, 860, 580)

    def __init__(self, navigator: Navigator, camera: TableCamera) -> None:
        super().__init__(navigator)
        self._camera, self._read = camera, (camera.lessons, camera.learnt_decks())

    @property
    def _decks(self) -> dict[int, Faces]:
        if self._read[0] != self._camera.lessons:
            self._read = self._camera.lessons, self._camera.learnt_decks()
        return self._read[1]

    def _show_cards(self, number: int | None = None) -> None:
        self.navigator.open(ShowDeck(self.navigator, self._camera, number))


class Decks(_DecksMenu):
    columns = 2

    def title(self) -> str:
        return _("Learnt decks")

    def subtitle(self) -> str:
        return _("Every answer teaches the camera that card. Choose a deck to add to or forget.")

    def _open(self, number: int) -> None:
        self.navigator.open(LearntDeck(self.navigator, self._camera, number))

    def choices(self) -> list[Choice]:
        return [Choice(_("Show a deck"), self._show_cards)] + [
            Choice(_("Deck {number}", number=n), partial(self._open, n), _cards_known(faces))
            for n, faces in self._decks.items()
        ]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        _draw_deck(p, [{}, *self._decks.values()][self.focus])


class LearntDeck(_DecksMenu):
    columns = 1

    def __init__(self, navigator: Navigator, camera: TableCamera, number: int) -> None:
        super().__init__(navigator, camera)
        self._number = number

    def title(self) -> str:
        return _("Deck {number}", number=self._number)

    def subtitle(self) -> str:
        return _cards_known(self._decks.get(self._number, {}))

    def _forget(self) -> None:
        self.navigator.toasts.clear()
        self._camera.forget_learnt_deck(self._number)
        self.close()

    def choices(self) -> list[Choice]:
        question = _("Forget deck {number}?", number=self._number)
        forget = partial(
            confirm, self.navigator, question, _("Forget it"), self._forget, self.subtitle()
        )
        return [
            Choice(_("Show more of its cards"), partial(self._show_cards, self._number)),
            Choice(_("Forget it"), forget),
        ]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        _draw_deck(p, self._decks.get(self._number, {}))
