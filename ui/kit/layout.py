"""Layout by cutting: each function takes a strip off a rectangle, which shrinks in place."""

from pygame import FRect

from ui.kit.theme import GAP


def cut_top(area: FRect, height: float, gap: float = GAP) -> FRect:
    strip = FRect(area.x, area.y, area.w, height)
    area.update(area.x, area.y + height + gap, area.w, area.h - height - gap)
    return strip


def cut_bottom(area: FRect, height: float, gap: float = GAP) -> FRect:
    area.h -= height + gap
    return FRect(area.x, area.bottom + gap, area.w, height)


def cut_left(area: FRect, width: float, gap: float = GAP) -> FRect:
    strip = FRect(area.x, area.y, width, area.h)
    area.update(area.x + width + gap, area.y, area.w - width - gap, area.h)
    return strip


def cut_right(area: FRect, width: float, gap: float = GAP) -> FRect:
    area.w -= width + gap
    return FRect(area.right + gap, area.y, width, area.h)


def inset(area: FRect, across: float, down: float | None = None) -> FRect:
    return area.inflate(-2 * across, -2 * (across if down is None else down))


def columns(area: FRect, count: int, gap: float = GAP) -> list[FRect]:
    width = (area.w - gap * (count - 1)) / count
    return [FRect(area.x + index * (width + gap), area.y, width, area.h) for index in range(count)]


def rows(area: FRect, count: int, gap: float = GAP) -> list[FRect]:
    height = (area.h - gap * (count - 1)) / count
    return [FRect(area.x, area.y + index * (height + gap), area.w, height) for index in range(count)]


def centred(area: FRect, width: float, height: float) -> FRect:
    return FRect(area.centerx - width / 2, area.centery - height / 2, width, height)
