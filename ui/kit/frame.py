"""One pass over a scene: the canvas, the event being handled, and what widgets remember between passes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame import FRect, Surface

from ui.kit.canvas import Canvas, Point
from ui.kit.layout import inset
from ui.kit.theme import GAP, RADIUS

if TYPE_CHECKING:
    from ui.kit.text_entry import TextEntry

Item = TypeVar("Item")

NO_EVENT = pygame.Event(pygame.NOEVENT)

_NOWHERE = (-1.0, -1.0)
_TIP_DELAY = 0.35
_TIP_WIDTH = 288
_WHEEL_STEP = 48
_DIMMED = (72, 72, 72)


class Ui(Canvas):
    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self.time = 0.0
        self.event = NO_EVENT
        self.mouse: Point = _NOWHERE
        self.moving = False
        """Set during a pass by whatever needs the next one soon."""
        self.waiting = False
        """Set during a pass by whatever expects news from another thread."""
        self.targets: dict[str, FRect] = {}
        """Each control that can be used now, by its name, in the order of the Tab key."""
        self.focus: str | None = None
        self.menu: str | None = None
        """The open drop-down list. While there is one, nothing else answers the mouse."""
        self.entry: TextEntry | None = None
        self.overlay: Callable[[], None] | None = None
        self.scrolled: dict[str, float] = {}
        self.switched: set[str] = set()
        """The names of what the user has unfolded or turned on, where no scene needs to know."""
        self.picked: tuple[str, int] | None = None
        self._pressed_at: Point | None = None
        self._still_since = 0.0
        self._tip: tuple[str, FRect] | None = None

    def begin(self, event: pygame.Event) -> None:
        self.event = event
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse = (event.pos[0] / self.scale, event.pos[1] / self.scale)
            self._still_since = self.time
        elif event.type == pygame.WINDOWLEAVE:
            self.mouse = _NOWHERE
        if self.pressed:
            self._pressed_at, self.focus = self.mouse, None
        if self.key(pygame.K_TAB):
            self._move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        self.targets, self.overlay, self._tip, self.moving, self.waiting = {}, None, None, False, False

    def end(self) -> None:
        menu, self.menu = self.menu, None
        if self.overlay and menu:
            self.menu = menu
            self.overlay()
        elif self._tip:
            self._draw_tip(*self._tip)
        if self.entry and self.entry.name not in self.targets:
            self.entry = None
        if self.released:
            self._pressed_at = None

    @contextmanager
    def backdrop(self) -> Iterator[None]:
        """What is drawn inside is dimmed, and answers nothing."""
        kept = dict(vars(self))
        self.event, self.mouse, self.targets, self.scrolled = NO_EVENT, _NOWHERE, {}, {}
        self.focus = self.menu = self.entry = self.picked = self._pressed_at = None
        try:
            yield
        finally:
            vars(self).update(kept)
        self.surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)

    def forget(self) -> None:
        """For a change of scene."""
        self.focus = self.menu = self.entry = self.picked = self._pressed_at = None
        self.scrolled.clear()

    @property
    def pressed(self) -> bool:
        return self.event.type == pygame.MOUSEBUTTONDOWN and self.event.button == pygame.BUTTON_LEFT

    @property
    def released(self) -> bool:
        return self.event.type == pygame.MOUSEBUTTONUP and self.event.button == pygame.BUTTON_LEFT

    @property
    def held(self) -> bool:
        return self._pressed_at is not None and not self.released

    def command(self, key: int) -> bool:
        """A key with Ctrl, or on a Mac with Command."""
        return self.key(key, command=True)

    def key(self, *keys: int, command: bool = False) -> bool:
        """Whether one of the keys was pressed. It is then used up."""
        typing = (
            self.entry is not None and self.event.type == pygame.KEYDOWN and self.event.key != pygame.K_TAB
        )
        if self.event.type != pygame.KEYDOWN or self.event.key not in keys or typing:
            return False
        if bool(self.event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) != command:
            return False
        self.event = NO_EVENT
        return True

    def hovering(self, area: FRect, in_menu: bool = False) -> bool:
        visible = area.clip(self.units(self.surface.get_clip()))
        return (in_menu or self.menu is None) and visible.collidepoint(self.mouse)

    def clicked(self, area: FRect, in_menu: bool = False) -> bool:
        """Pressed and released inside the area. The click is then used up."""
        if not (self.released and self._pressed_at and self.hovering(area, in_menu)):
            return False
        if not area.collidepoint(self._pressed_at):
            return False
        self.event, self._pressed_at = NO_EVENT, None
        return True

    def activated(self, name: str, area: FRect) -> bool:
        """Makes the area a control, which the mouse or the keyboard can use."""
        if visible := area.clip(self.units(self.surface.get_clip())):
            self.targets[name] = visible
        if self.focus == name and self.menu is None:
            self.box(inset(area, -3), "background", RADIUS + 3, border="text")
            if self.key(pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE):
                return True
        return self.clicked(area)

    def _move_focus(self, step: int) -> None:
        names = list(self.targets)
        here = names.index(self.focus) if self.focus in names else (-1 if step > 0 else 0)
        self.focus = names[(here + step) % len(names)] if names else None
        self.entry = self.menu = None

    def tip(self, area: FRect, text: str) -> None:
        if text and self.hovering(area) and not self.held:
            if self.time - self._still_since >= _TIP_DELAY:
                self._tip = (text, area)
            else:
                self.moving = True

    def _draw_tip(self, text: str, about: FRect) -> None:
        width = min(_TIP_WIDTH, self.width_of(text, "small") + 2)
        box = inset(FRect(0, 0, width, self.height_of(text, width, "small")), -12, -GAP)
        box.midtop = (self.mouse[0], min(about.bottom, self.mouse[1] + 24) + 4)
        if box.bottom > self.area.bottom - GAP:
            box.bottom = max(about.top, self.mouse[1] - 24) - 4
        box.clamp_ip(inset(self.area, GAP))
        self.box(box, "background", border="hover")
        self.paragraph(text, inset(box, 12, GAP), "small", "text")

    @contextmanager
    def scrolling(self, name: str, area: FRect, height: float, in_menu: bool = False) -> Iterator[FRect]:
        """Yields where to draw content of the given height. The wheel or the bar moves it."""
        spare = max(0, height - area.h)
        offset = self.scrolled.get(name, 0)
        if self.event.type == pygame.MOUSEWHEEL and self.hovering(area, in_menu):
            offset -= _WHEEL_STEP * self.event.y
        if spare and (in_menu or not self.menu):
            offset += 0.8 * area.h * (self.key(pygame.K_PAGEDOWN) - self.key(pygame.K_PAGEUP))
        track = FRect(area.right - 12, area.y, 12, area.h)
        thumb = max(32, area.h * area.h / max(height, area.h, 1))
        if spare and self.held and self._pressed_at and track.collidepoint(self._pressed_at):
            offset = spare * (self.mouse[1] - area.y - thumb / 2) / max(1, area.h - thumb)
        offset = self.scrolled[name] = min(max(offset, 0), spare)
        if spare:
            self.box(FRect(area.right - 6, area.y + (area.h - thumb) * offset / spare, 6, thumb), "hover", 3)
        with self.clipped(area):
            yield FRect(area.x, area.y - offset, area.w - (16 if spare else 0), height)

    def listing(
        self, name: str, area: FRect, items: Sequence[Item], row: float
    ) -> Iterator[tuple[Item, FRect]]:
        """A scrolling list of rows of one height. Yields those in sight, so its length costs nothing."""
        with self.scrolling(name, area, row * len(items)) as content:
            first = int((area.y - content.y) / row)
            for index, item in enumerate(items[first : first + int(area.h / row) + 2], first):
                if (place := FRect(content.x, content.y + index * row, content.w, row)).y < area.bottom:
                    yield item, place
