"""Screens describe a frame as a list of cached sprites. Only what changed is drawn again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

import pygame

from pi_table.ui import fonts, shapes
from pi_table.ui.theme import HEIGHT, WHITE, WIDTH, Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Hit = tuple[pygame.Rect, Callable[[], object]]
Placed = tuple[pygame.Surface, tuple[int, int]]
_CACHE_BYTES = 28 << 20


def between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


class Written(NamedTuple):
    text: str
    rect: pygame.Rect
    cut: bool


class Painter:
    """Takes stage units, and works in the pixels of `surface`.

    `headroom` is kept free above the stage, which shrinks if it must.
    """

    def __init__(self, surface: pygame.Surface, headroom: float = 0) -> None:
        self.surface, self.headroom = surface, headroom
        width, height = surface.get_size()
        self.scale = min(width / WIDTH, height / (HEIGHT + headroom))
        top = (height - (HEIGHT - headroom) * self.scale) / 2
        self._origin = (width - WIDTH * self.scale) / 2, top
        # The display's own edges, which lie beyond the stage's unless it is 16:9.
        self.top, self.bottom = -top / self.scale, (height - top) / self.scale
        self._cache: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._cached_bytes = 0
        self._backdrops: dict[Hashable, pygame.Surface] = {}
        self._sky: pygame.Surface | None = None
        self._drawn: list[Placed] = []
        self._drawn_on: pygame.Surface | None = None
        # Most of a frame lies as in the one before, and is not laid out again.
        self._lines: dict[Hashable, tuple[pygame.Surface, Written]] = {}
        self._boxes: dict[Hashable, Placed] = {}
        self._parts: dict[Hashable, tuple[list[Placed], list[Written]]] = {}
        self.begin()

    def begin(self) -> None:
        self._lines_before, self._lines = self._lines, {}
        self._boxes_before, self._boxes = self._boxes, {}
        self._parts_before, self._parts = self._parts, {}
        self._sprites: list[Placed] = []
        self.hits: list[Hit] = []
        self.drops: list[Hit] = []
        self.finger: Point | None = None  # while it drags
        self.written: list[Written] = []
        self.moving = False  # a screen sets this to get another frame soon
        self._backdrop: pygame.Surface | None = None
        self.was_cleared = False

    def clear(self) -> None:
        """Drop what this frame has listed so far."""
        self._sprites, self.written, self.was_cleared = [], [], True

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(self._origin[0] + point[0] * self.scale), round(
            self._origin[1] + point[1] * self.scale
        )

    def rect(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self.pixel(box[:2]), (self.px(box[2]), self.px(box[3])))

    def backdrop(
        self,
        key: Hashable,
        decorate: Callable[[pygame.Surface], None] | None = None,
        *,
        sky: bool = True,
    ) -> None:
        """With no `sky`, `decorate` must fill it."""
        if key not in self._backdrops:
            self._backdrops[key] = shapes.night_sky(self.surface) if sky else self.surface.copy()
            if decorate:
                decorate(self._backdrops[key])
        self._backdrop = self._backdrops[key]

    def sprite(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        made = self._cache[key] = make()
        made.set_alpha(255, pygame.RLEACCEL)  # most of a sprite is wholly clear or wholly solid
        self._cached_bytes += made.get_pitch() * made.get_height() + 2000
        while (
            self._cached_bytes > _CACHE_BYTES * max(0.4, self.scale**2 / 1.44)
            and len(self._cache) > 1
        ):
            _key, old = self._cache.popitem(last=False)
            self._cached_bytes -= old.get_pitch() * old.get_height() + 2000
        return made

    def part(self, draw: Callable[..., None], *given: Hashable) -> None:
        """Calls `draw(self, *given)`, unless the last frame did. It may only place and write."""
        if known := self._parts_before.get(key := (draw, *given)):
            self._sprites += known[0]
            self.written += known[1]
        else:
            sprites, written = len(self._sprites), len(self.written)
            draw(self, *given)
            known = self._sprites[sprites:], self.written[written:]
        self._parts[key] = known

    def place(self, sprite: pygame.Surface, at: Point, anchor: str = "center") -> pygame.Rect:
        rect = sprite.get_rect(**{anchor: self.pixel(at)})
        self._sprites.append((sprite, rect.topleft))
        return rect

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour = WHITE,
        *,
        width: float = WIDTH - 60,
        anchor: str = "center",
        smallest: float = 20,
    ) -> float:
        """One line, shrunk to fit `width`, and then cut short. Returns the width that it took."""
        if not text:
            return 0
        key = text, *at, size, colour, width, anchor, smallest
        if not (line := self._lines_before.get(key)):
            least = self.px(min(size, max(smallest, size * 0.3)))
            shown, pixels = fonts.fitted(text, self.px(size), self.px(width), least)
            sprite = self.sprite(
                (shown, pixels, colour), partial(fonts.render, shown, pixels, colour)
            )
            line = sprite, Written(text, sprite.get_rect(**{anchor: self.pixel(at)}), shown != text)
        sprite, written = self._lines[key] = line
        self._sprites.append((sprite, written.rect.topleft))
        self.written.append(written)
        return written.rect.width / self.scale

    def width_of(self, text: str, size: float) -> float:
        return fonts.measure(text, self.px(size)) / self.scale

    def paragraph(
        self, text: str, box: Box, size: float, colour: Colour = WHITE, *, centred: bool = True
    ) -> None:
        """Wrapped lines, shrunk to fit a box, and in the middle of its height."""
        x, y, width, height = box
        while (
            len(lines := fonts.wrapped(text, self.px(size), self.px(width))) * size * 1.26 > height
            and size > 20
        ):
            size -= 2
        if centred:
            lines = fonts.balanced(text, self.px(size), self.px(width))
        most = max(1, int(height / (size * 1.26) + 0.01))
        lines = (*lines[: most - 1], " ".join(lines[most - 1 :])) if len(lines) > most else lines
        for number, line in enumerate(lines):
            at = (
                x + width / 2 if centred else x,
                y + height / 2 + (number - (len(lines) - 1) / 2) * size * 1.26,
            )
            self.text(
                line, at, size, colour, width=width + 2, anchor="center" if centred else "midleft"
            )

    def box(
        self,
        box: Box,
        fill: Colour,
        radius: float = 22,
        edge: Colour | None = None,
        line: float = 4,
    ) -> None:
        key = *box, fill, radius, edge, line
        if not (placed := self._boxes_before.get(key)):
            size, corner, rim = (self.px(box[2]), self.px(box[3])), self.px(radius), self.px(line)
            look = size, fill, corner, edge, rim
            placed = self.sprite(look, partial(shapes.panel, *look)), self.pixel(box[:2])
        self._boxes[key] = placed
        self._sprites.append(placed)

    def disc(self, at: Point, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        self.box((at[0] - radius, at[1] - radius, radius * 2, radius * 2), fill, radius, edge)

    def hit(self, box: Box, action: Callable[[], object]) -> None:
        """Make a box answer to touch and the mouse."""
        self.hits.append((self.rect(box), action))

    def drop(self, box: Box, action: Callable[[], object]) -> None:
        """Make a box answer to a drag that ends in it."""
        self.drops.append((self.rect(box), action))

    def follow(self, pixel: tuple[int, int] | None) -> None:
        """Tell the screen where a dragging finger is."""
        if pixel:
            left, top = self._origin
            self.finger = (pixel[0] - left) / self.scale, (pixel[1] - top) / self.scale

    def invalidate(self) -> None:
        self._drawn_on = None

    def finish(self) -> list[pygame.Rect]:
        """Draw the frame, and give the parts of the surface that changed."""
        whole = self.surface.get_rect()
        # The plain sky is quick to make, so it is kept only while it shows.
        self._sky = None if self._backdrop else self._sky or shapes.night_sky(self.surface)
        backdrop = self._backdrop or self._sky
        assert backdrop
        if backdrop is not self._drawn_on:
            dirty = [whole]
        elif self._sprites == self._drawn:
            return []
        else:
            changed = set(self._sprites) ^ set(self._drawn)
            dirty = _merged(
                [sprite.get_rect(topleft=at).clip(whole) for sprite, at in changed]
            ) or [whole]
        for rect in dirty:
            self.surface.set_clip(rect)
            self.surface.blit(backdrop, rect, rect)
            self.surface.fblits(self._sprites)
        self.surface.set_clip(None)
        self._drawn, self._drawn_on = self._sprites, backdrop
        return dirty


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    merged: list[pygame.Rect] = []
    for rect in filter(None, rects):
        while (touching := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(touching))
        merged.append(rect)
    return merged
