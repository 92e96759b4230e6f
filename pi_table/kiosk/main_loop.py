"""The one loop: inputs in order, then the rules and the journal, then a frame."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass

from pi_table.hardware.buttons import Buttons
from pi_table.hardware.camera_protocol import CameraStatus, CardSnapshot
from pi_table.hardware.system import notify
from pi_table.inputs import Drop, Inputs, Key, Press, Quit, Tap, Typed
from pi_table.kiosk.checks import Health
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.frames import FRAME, Frames
from pi_table.kiosk.lineup import Lineup
from pi_table.kiosk.mute import Mute
from pi_table.kiosk.notices import Notices
from pi_table.kiosk.phone_router import PhoneRouter
from pi_table.kiosk.power import Power
from pi_table.kiosk.table_camera import TableCamera
from pi_table.locale import _
from pi_table.phone.messages import BrowserLanguage, ReportRequest, Request
from pi_table.phone.service import PhoneService
from pi_table.storage.store import Store
from pi_table.ui.screen import Navigator
from pi_table.voice.speaker import Speaker

log = logging.getLogger(__name__)
POLL = 0.012  # SDL's events cannot be waited for together with ours
_POLLS_AT_REST = 4  # in one turn of the loop, while nothing moves and no input comes
ATTRACT_AFTER = 120
ATTRACT_AT_LAST = 3600  # where people think for long, and over the operator's screens
_FAILURES_IN_A_ROW = 20


@dataclass
class Loop:
    inputs: Inputs
    frames: Frames
    navigator: Navigator
    lineup: Lineup
    store: Store
    configuration: Configuration
    buttons: Buttons
    camera: TableCamera
    speaker: Speaker
    mute: Mute
    phones: PhoneService
    router: PhoneRouter
    health: Health
    power: Power
    notices: Notices
    open_menu: Callable[[], None]

    def __post_init__(self) -> None:
        self._fed_at = -math.inf
        self._working, self._failures = False, 0

    def count_crash(self) -> None:
        """A round that keeps failing is set aside."""
        game = self.lineup.current
        if game.latest is not None and self.lineup.crashes.add(game.latest):
            if game.playing:
                self.navigator.toast(_("The last round could not go on, and was set aside."))
            game.set_aside()
            self.store.settle(wait=True)

    def _recover(self) -> None:
        self._failures += 1
        self.store.settle(wait=True)
        self.navigator.toast(_("Something went wrong. Nothing was lost."))
        self.count_crash()
        if self.navigator.with_operator:
            self.navigator.close_operator()
        self.lineup.current.show(fresh=False)

    def _press(self, press: Press) -> None:
        top = self.navigator.top
        if press.key is Key.MENU and not top.takes_menu_key:
            if self.navigator.with_operator:
                self.navigator.close_operator()
            else:
                self.open_menu()
        elif press.key is Key.MUTE:
            if not top.takes_text:
                self.mute.toggle()
        else:
            top.press(press)

    def _apply(self, given: object) -> None:
        if isinstance(given, Press | Tap | Typed | Request):
            self.navigator.touch()
        match given:
            case Press():
                self._press(given)
            case Tap(place, at):
                self.frames.tap(place, at)
            case Drop(place):
                self.frames.drop(place)
            case Typed(text):
                self.navigator.top.type(text)
            case Request():
                self.lineup.wake()
                self.router.take(given)
            case BrowserLanguage():
                self.router.greet(given)
            case ReportRequest(packer):
                if packer.set_running_or_notify_cancel():
                    text, data_dir = self.health.report(), self.camera.setup.data_dir
                    packer.set_result(self.camera.clip.packer(text, data_dir))
            case CameraStatus():
                self.camera.take(given)
            case CardSnapshot():
                self.camera.snapshot = given
            case Quit():
                self.power.quit()
            case _:
                self.lineup.current.take(given)

    def _tend(self, now: float) -> None:
        navigator, top = self.navigator, self.navigator.top
        self.notices.tend()
        self.camera.is_being_taught = top.teaches_camera
        for opened in self.lineup.opened.values():
            opened.tend()
        game = self.lineup.current
        task = game.camera_task(self.camera.common_task(aiming=top.wants_camera))
        self.camera.tend(task, game.uses_camera or top.wants_camera)
        is_away = top.passes_time or navigator.with_operator
        has_music = self.configuration.settings.music and not is_away
        self.speaker.tension = game.tension if has_music else None
        self.speaker.tend()
        self.buttons.light(top.lit())
        if self.frames.count:
            self.phones.tend(self.configuration.settings)
        is_quick = navigator.base.may_idle and not navigator.with_operator
        idle = now - navigator.touched_at
        if idle > (ATTRACT_AFTER if is_quick else ATTRACT_AT_LAST) and not top.passes_time:
            self.lineup.attract()
        if now - self._fed_at > 1:
            self._fed_at, self.health.screen_size = now, self.frames.size
            notify("WATCHDOG=1")
            if self.power.is_service:
                self.health.publish()

    def _take_inputs(self, wait: float) -> list[object]:
        display = self.frames.display
        for _poll in range(_POLLS_AT_REST if wait and not self.frames.painter.moving else 1):
            inputs = self.inputs.take(wait) + display.poll()
            if inputs or display.stale:
                break
        return inputs

    def _step(self, wait: float) -> None:
        inputs = self._take_inputs(wait)
        self.store.settle()
        for given in inputs:
            self._apply(given)
        top, now = self.navigator.top, self.navigator.clock()
        top.update()
        if inputs or self.frames.is_due(now) or top is not self.navigator.top:
            self.frames.draw(now)
        self._tend(now)
        was_working, self._working = self._working, self.lineup.current.work()
        if was_working and not self._working:
            self.frames.hurry()

    def step(self, patient: bool = True) -> None:
        """One turn of the loop. With `patient`, it first waits a little for an input."""
        wait = POLL if patient and not self._working else 0
        if self.frames.painter.moving:
            wait = min(wait, self.frames.drawn_at + FRAME - self.navigator.clock())
        try:
            self._step(wait)
        except Exception:
            log.exception("%s failed", type(self.navigator.top).__name__)
            if self._failures > _FAILURES_IN_A_ROW:
                raise
            self._recover()
        else:
            self._failures = 0

    def run(self) -> None:
        self.step(patient=False)
        notify("READY=1")
        self.speaker.start()
        self.speaker.prepare(self.lineup.current.likely_phrases())
        while self.power.running:
            self.step()
