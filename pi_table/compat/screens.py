"""The kiosk's own screens, as they took a `venue`."""

from collections.abc import Callable
from typing import Any

from pi_table.compat.adapters import screen, taking_venue
from pi_table.compat.parts import HasApp
from pi_table.kiosk import home, party_screens, stake_screens
from pi_table.kiosk.operator import camera, checks, guide, phones, pin
from pi_table.kiosk.operator import menu as operator_menu
from pi_table.ui import hints, keyboard, menu, preview
from pi_table.ui import screen as base
from pi_table.ui.painter import Painter

Screen = screen(base.Screen, "venue")
Menu = screen(menu.Menu, "venue")
Ask = screen(menu.Ask, "venue question answers detail")
Keyboard = screen(keyboard.Keyboard, "venue title limit accept text")
confirm = taking_venue(menu.confirm, "venue question yes action detail")
camera_state = taking_venue(preview.camera_state, "venue ready")
draw_preview = taking_venue(preview.draw_preview, "p venue box otherwise ready")

Home = screen(home.Home, "venue")
Seats = screen(party_screens.Seats, "venue")
Names = screen(party_screens.Names, "venue old")
Stake = screen(stake_screens.Stake, "venue")

OperatorMenu = screen(operator_menu.OperatorMenu, "venue")
Pin = screen(pin.Pin, "venue guarded")
CameraMenu = screen(camera.CameraMenu, "venue")
ZoneEditor = screen(camera.ZoneEditor, "venue", side=0)
TeachJokers = screen(camera.TeachJokers, "venue")
Checks = screen(checks.Checks, "venue")
Guide = screen(guide.Guide, "venue")
PhoneMenu = screen(phones.PhoneMenu, "venue", host=False)


def draw_hints(p: Painter, screen: Any) -> None:
    hints.draw_hints(p, screen, has_buttons=screen.venue.buttons.present)


def open_guarded(venue: HasApp, screen: Callable[[], base.Screen]) -> None:
    venue.app.pin.open(screen)


def open_operator_menu(venue: HasApp) -> None:
    venue.app.open_menu()
