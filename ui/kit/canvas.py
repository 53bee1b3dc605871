"""Smooth drawing in layout units, sharp at any scale. Text is always plain text, never markup."""

import bisect
import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import pygame
import pygame.gfxdraw
from pygame import FRect, Rect, Surface

from ui.kit.theme import ASSETS, COLOURS, LEAST_ROOM, RADIUS, TYPE
from ui.words import printable

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]

LINE_HEIGHT = 1.4


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.use(surface)

    def use(self, surface: Surface) -> None:
        self.surface = surface
        fit = min(have / need for have, need in zip(surface.get_size(), LEAST_ROOM, strict=True))
        self.scale = max(math.floor(16 * fit), 4) / 16

    @property
    def area(self) -> FRect:
        return FRect(0, 0, self.surface.get_width() / self.scale, self.surface.get_height() / self.scale)

    def pixels(self, area: FRect) -> Rect:
        left, top = round(area.x * self.scale), round(area.y * self.scale)
        return Rect(left, top, round(area.right * self.scale) - left, round(area.bottom * self.scale) - top)

    def units(self, box: Rect) -> FRect:
        return FRect([number / self.scale for number in box])

    @contextmanager
    def clipped(self, area: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def box(self, area: FRect, colour: str, radius: float = RADIUS, border: str | None = None) -> None:
        box, corner = self.pixels(area), round(radius * self.scale)
        if border:
            rounded_box(self.surface, box, border, corner)
            width = max(1, round(1.5 * self.scale))
            box, corner = box.inflate(-2 * width, -2 * width), corner - width
        rounded_box(self.surface, box, colour, corner)

    def dot(self, centre: Point, radius: float, colour: str, alpha: int = 255, width: float = 0) -> None:
        image = circle(round(radius * self.scale), colour, alpha, math.ceil(width * self.scale))
        self.surface.blit(image, image.get_rect(center=[round(self.scale * part) for part in centre]))

    def line(self, points: Sequence[Point], colour: str, width: float = 2) -> None:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        for start, end in itertools.pairwise(scaled):
            pygame.draw.aaline(self.surface, COLOURS[colour], start, end, max(1, round(width * self.scale)))

    def shade(self, outline: Sequence[Point], colour: str) -> None:
        if len(outline) > 2:
            ink = pygame.Color(COLOURS[colour])
            ink.a = 44
            pygame.gfxdraw.filled_polygon(
                self.surface, [(x * self.scale, y * self.scale) for x, y in outline], ink
            )

    def art(self, name: str, area: FRect, alpha: int = 255) -> None:
        self._centre(picture(f"art/{name}", round(area.h * self.scale), None, alpha), area)

    def icon(self, name: str, area: FRect, colour: str, size: float = 20) -> None:
        self._centre(picture(f"icons/{name}", round(size * self.scale), colour), area)

    def _centre(self, image: Surface, area: FRect) -> None:
        self.surface.blit(image, image.get_rect(center=self.pixels(area).center))

    def text(
        self,
        text: str,
        area: FRect,
        size: str = "body",
        colour: str = "text",
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """One line, centred vertically, and cut short with an ellipsis if it does not fit."""
        box = self.pixels(area)
        image = _line(text, self._font(size, bold), colour, box.w + 1)
        left = {
            "left": box.x,
            "centre": box.centerx - image.get_width() // 2,
            "right": box.right - image.get_width(),
        }
        self.surface.blit(image, (left[align], box.centery - image.get_height() // 2))

    def width_of(self, text: str, size: str = "body", bold: bool = False) -> float:
        return self._font(size, bold).size(printable(text))[0] / self.scale

    def paragraph(
        self, text: str, area: FRect, size: str = "body", colour: str = "muted", align: Align = "left"
    ) -> None:
        step = LINE_HEIGHT * TYPE[size]
        for number, line in enumerate(_wrapped(text, self._font(size), int(area.w * self.scale))):
            self.text(line, FRect(area.x, area.y + number * step, area.w, step), size, colour, align)

    def height_of(self, text: str, width: float, size: str = "body") -> float:
        return LINE_HEIGHT * TYPE[size] * len(_wrapped(text, self._font(size), int(width * self.scale)))

    def _font(self, size: str, bold: bool = False) -> pygame.Font:
        return _font(round(TYPE[size] * self.scale), bold)


def rounded_box(surface: Surface, box: Rect, colour: str, radius: int) -> None:
    radius = max(0, min(radius, box.w // 2, box.h // 2))
    for band in (box.inflate(-2 * radius, 0), box.inflate(0, -2 * radius)):
        pygame.draw.rect(surface, COLOURS[colour], band)
    for x, source_x in ((box.left, 0), (box.right - radius, radius)):
        for y, source_y in ((box.top, 0), (box.bottom - radius, radius)):
            surface.blit(circle(radius, colour), (x, y), (source_x, source_y, radius, radius))


@functools.lru_cache(maxsize=256)
def circle(radius: int, colour: str, alpha: int = 255, width: int = 0) -> Surface:
    """Drawn four times too large and shrunk, for a smooth edge."""
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    ink = pygame.Color(COLOURS[colour])
    large.fill((ink.r, ink.g, ink.b, 0))
    pygame.draw.circle(large, (ink.r, ink.g, ink.b, alpha), large.get_rect().center, 4 * radius, 4 * width)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius)) if radius else large


@functools.lru_cache(maxsize=128)
def picture(name: str, size: int, tint: str | None = None, alpha: int = 255) -> Surface:
    image = pygame.image.load_sized_svg(ASSETS / f"{name}.svg", (max(1, size), max(1, size)))
    ink = pygame.Color(COLOURS[tint] if tint else "white")
    image.fill((ink.r, ink.g, ink.b, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def font_file(bold: bool = False) -> Path:
    return ASSETS / "fonts" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


@functools.lru_cache(maxsize=32)
def _font(pixels: int, bold: bool) -> pygame.Font:
    return pygame.Font(font_file(bold), pixels)


def _fitting(text: str, font: pygame.Font, width: int, ending: str = "") -> int:
    """How many characters of the text fit."""
    return max(
        0, bisect.bisect(range(len(text) + 1), width, key=lambda n: font.size(text[:n] + ending)[0]) - 1
    )


@functools.lru_cache(maxsize=1024)
def _line(text: str, font: pygame.Font, colour: str, width: int) -> Surface:
    text = printable(text)
    if font.size(text)[0] > width:
        text = text[: _fitting(text, font, width, "…")].rstrip() + "…"
    return font.render(text, True, COLOURS[colour]) if font.size(text)[0] else Surface((0, 0))


@functools.lru_cache(maxsize=256)
def _wrapped(text: str, font: pygame.Font, width: int) -> list[str]:
    """Breaks at spaces, or inside a word such as a path that is longer than a line."""
    lines, text = [], printable(text)
    while text:
        end = max(1, _fitting(text, font, width))
        if end < len(text) and " " in text[1 : end + 1]:
            end = text.rindex(" ", 0, end + 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines
