"""Draws the top screen, with its hints and the notices over it, when a frame is due."""

import math
from collections.abc import Callable, Sequence

from pi_table.inputs import Tap
from pi_table.kiosk.display import Display
from pi_table.ui.hints import draw_hints
from pi_table.ui.painter import Hit, Painter
from pi_table.ui.screen import Navigator
from pi_table.ui.theme import GOLD, MIDDLE, NIGHT, RED, WHITE, WIDTH

FRAME = 1 / 60
AT_REST = 0.25  # between frames while nothing moves
TOAST_FOR = 4.5
_REACH = 60
_BANNER = 48  # a warning's strip lies above the stage, so that it hides nothing


class Frames:
    """`trouble` gives a warning that stays on every screen, if there is one."""

    def __init__(
        self,
        display: Display,
        navigator: Navigator,
        trouble: Callable[[], str],
        *,
        has_buttons: bool,
    ) -> None:
        self.display, self.painter = display, Painter(display.surface)
        self.size = display.surface.get_size()
        self.count = 0
        self.is_muted: Callable[[], bool] = lambda: False
        self.drawn_at = -math.inf
        self._navigator, self._trouble, self._has_buttons = navigator, trouble, has_buttons
        self._toast: tuple[str, float] | None = None  # the one that is up, and since when
        self._last_tap = Tap((0, 0), -math.inf)

    def _draw_notices(self, now: float) -> None:
        p, toasts = self.painter, self._navigator.toasts
        if trouble := self._trouble():
            p.box((8, 2 - _BANNER, WIDTH - 16, _BANNER - 6), RED, 20)
            p.text(trouble, (MIDDLE, -1 - _BANNER / 2), 28, NIGHT)
        if self.is_muted():
            p.disc((1570, 868), 26, RED)
            p.text("🔇", (1570, 868), 32, NIGHT)
        if toasts:
            if not self._toast or self._toast[0] != toasts[0]:
                self._toast = toasts[0], now
            x, y, width, height = box = self._navigator.top.toast_box
            p.box(box, WHITE, 26, GOLD, min(6, height / 16))
            p.paragraph(toasts[0], (x + 30, y + 1, width - 60, height - 2), 38, NIGHT)
            if now - self._toast[1] > TOAST_FOR:
                toasts.popleft()
                self._toast = None
        else:
            self._toast = None

    def compose(self, now: float) -> None:
        """Describe the frame. Nothing is drawn yet."""
        headroom = _BANNER if self._trouble() else 0
        if self.display.stale or headroom != self.painter.headroom:
            self.display.stale, surface = False, self.display.surface
            is_same = surface is self.painter.surface and surface.get_size() == self.size
            if not is_same or headroom != self.painter.headroom:
                self.painter, self.size = Painter(surface, headroom), surface.get_size()
            self.painter.invalidate()
        self.painter.begin()
        self.painter.follow(self.display.dragged_to)
        self._navigator.top.draw(self.painter)
        draw_hints(self.painter, self._navigator.top, has_buttons=self._has_buttons)
        self._draw_notices(now)

    def is_due(self, now: float) -> bool:
        interval = FRAME - 0.002 if self.painter.moving or self.display.dragged_to else AT_REST
        return self.display.stale or now - self.drawn_at >= interval

    def hurry(self) -> None:
        """Something has changed that no input told of."""
        if not self.painter.moving:
            self.drawn_at = -math.inf

    def draw(self, now: float) -> None:
        self.drawn_at = now
        self.compose(now)
        if dirty := self.painter.finish():
            self.display.present(dirty)
            self.count += 1

    def _act(self, areas: Sequence[Hit], place: tuple[int, int]) -> None:
        under = (action for rect, action in reversed(areas) if rect.collidepoint(place))
        if action := next(under, None):
            self.painter.hits, self.painter.drops = [], []  # of a frame that no longer holds
            action()

    def tap(self, place: tuple[int, int], at: float) -> None:
        last, top = self._last_tap, self._navigator.top
        near = math.dist(place, last.place) < self.painter.px(_REACH)
        if not (top.drops_double_taps and near and at - last.at < top.double_tap_within):
            self._last_tap = Tap(place, at)
            self._act(self.painter.hits, place)

    def drop(self, place: tuple[int, int]) -> None:
        self.compose(self._navigator.clock())  # the tap that began the drag may not be drawn yet
        self._act(self.painter.drops, place)
