"""Aims the camera, sets the flip zone, and teaches the jokers."""

from functools import partial

from engine.deck.cards import BLACK_JOKER, COLOUR_JOKER, Card
from pi_table.hardware.camera_protocol import CardSnapshot
from pi_table.inputs import Key
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.operator.decks import Decks
from pi_table.kiosk.operator.report import clip_choice
from pi_table.kiosk.operator.show_deck import ShowDeck
from pi_table.kiosk.operator.teaching import Teaching
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import N_, _
from pi_table.ui.cards import draw_card, draw_photo
from pi_table.ui.menu import Choice, Menu
from pi_table.ui.painter import Painter
from pi_table.ui.preview import draw_preview
from pi_table.ui.screen import Hint, Navigator, Screen, draw_title
from pi_table.ui.theme import EDGE, GOLD, MIDDLE, MUTED, NIGHT
from pi_table.vision.detection import Zone

_SOURCE_NAMES = {
    "auto": N_("Automatic"),
    "picamera": N_("Pi camera"),
    "usb:0": N_("USB camera"),
    "none": N_("None"),
}
_SOURCES = tuple(_SOURCE_NAMES)
_STEP, _SMALLEST = 0.05, 0.2


def _source_name(source: str) -> str:
    return _(_SOURCE_NAMES[source]) if source in _SOURCE_NAMES else source[-40:]


class CameraMenu(Menu):
    wants_camera = True
    area = (900, 222, 660, 580)
    columns = 2

    def __init__(
        self, navigator: Navigator, camera: TableCamera, configuration: Configuration
    ) -> None:
        super().__init__(navigator)
        self._camera, self._configuration = camera, configuration

    def title(self) -> str:
        return _("Camera")

    def subtitle(self) -> str:
        return _(
            "Lay a card where people will flip. It should be a quarter of the picture's height, or more."
        )

    def _next_source(self) -> None:
        source = self._camera.setup.source
        following = (_SOURCES.index(source) + 1) % len(_SOURCES) if source in _SOURCES else 0
        self._configuration.change(camera=_SOURCES[following])

    def choices(self) -> list[Choice]:
        navigator, camera, turned = self.navigator, self._camera, self._camera.setup.rotation
        return [
            Choice(_("Flip zone"), lambda: navigator.open(ZoneEditor(navigator, camera))),
            Choice(_("Show a deck"), lambda: navigator.open(ShowDeck(navigator, camera))),
            Choice(_("Learnt decks"), lambda: navigator.open(Decks(navigator, camera))),
            Choice(_("Teach the jokers"), lambda: navigator.open(TeachJokers(navigator, camera))),
            Choice(_("Forget taught jokers"), partial(camera.teach_jokers, {})),
            clip_choice(navigator, camera),
            Choice(
                _("Turn the picture"),
                partial(self._configuration.change, camera_rotation=(turned + 90) % 360),
                f"{turned}°",
            ),
            Choice(_("Which camera"), self._next_source, _source_name(camera.setup.source)),
        ]

    def draw(self, p: Painter) -> None:
        super().draw(p)
        draw_preview(
            p, self._camera, (50, 222, 820, 566), _("Plug a camera in. It is found by itself.")
        )


class ZoneEditor(Screen):
    wants_camera = True

    def __init__(self, navigator: Navigator, camera: TableCamera) -> None:
        super().__init__(navigator)
        self._camera, self.side = camera, 0

    def _move(self, step: float) -> None:
        edges = list(self._camera.zone)
        edges[self.side] = round(min(1, max(0, edges[self.side] + step)), 2)
        if min(edges[2] - edges[0], edges[3] - edges[1]) > _SMALLEST - 0.01:
            self._camera.set_zone(Zone(*edges))

    def _next_side(self) -> None:
        self.side += 1
        if self.side == len(Zone._fields):
            self.close()

    def hints(self) -> list[Hint]:
        less, more = (_("Up"), _("Down")) if self.side % 2 else (_("Left"), _("Right"))
        return [
            Hint(Key.CONFIRM, _("Done") if self.side == 3 else _("Next edge"), self._next_side),
            Hint(Key.PREVIOUS, less, partial(self._move, -_STEP)),
            Hint(Key.NEXT, more, partial(self._move, _STEP)),
            Hint(Key.BACK, _("Back"), self.close),
        ]

    def draw(self, p: Painter) -> None:
        draw_title(
            p,
            _("Flip zone"),
            _("Move the bright edge. Nothing outside the zone is read, shown or stored."),
        )
        width, height = (338, 600) if self._camera.setup.rotation % 180 else (1066, 600)
        x, y, zone = MIDDLE - width / 2, 218, self._camera.zone
        p.box((x - 6, y - 6, width + 12, height + 12), NIGHT, 10, EDGE, 2)
        left, top, right, bottom = (
            x + zone.left * width,
            y + zone.top * height,
            x + zone.right * width,
            y + zone.bottom * height,
        )
        draw_photo(p, self._camera.preview, (left, top, right - left, bottom - top), _("No camera"))
        edge = (left, top, right, bottom)[self.side] - 7
        p.box(
            (left, edge, right - left, 14) if self.side % 2 else (edge, top, 14, bottom - top),
            GOLD,
            7,
        )


class TeachJokers(Teaching):
    def __init__(self, navigator: Navigator, camera: TableCamera) -> None:
        super().__init__(navigator, camera)
        self._taught: dict[Card, tuple[bytes, Card | None]] = {}

    @property
    def _joker(self) -> Card:
        return COLOUR_JOKER if self._taught else BLACK_JOKER

    def studied(self, study: CardSnapshot) -> None:
        if not self._asked:
            return
        self._asked = False
        if not study.png:
            self.navigator.toast(
                _("No card was found. Lay it flat, by itself, and take your hand away.")
            )
            return
        if self._taught and study.as_before:
            self.navigator.toast(_("That is the same card as before."))
            return
        self._taught[self._joker] = study.png, study.reads_as
        if len(self._taught) == 2:
            self._camera.teach_jokers(self._taught)
            self.close()

    def hints(self) -> list[Hint]:
        return [
            Hint(Key.CONFIRM, _("This is it"), self._capture),
            Hint(Key.BACK, _("Cancel"), self.close),
        ]

    def draw(self, p: Painter) -> None:
        title = _("Show the colour joker") if self._taught else _("Show the black joker")
        draw_title(
            p,
            title,
            _(
                "Lay it under the camera by itself. Any spare card will do, if the deck has no jokers."
            ),
        )
        draw_preview(p, self._camera, (150, 222, 820, 566), ready=_("The camera is on"))
        draw_card(p, self._joker, (1230, 470), 440)
        p.text("2 / 2" if self._taught else "1 / 2", (1230, 750), 40, MUTED)
