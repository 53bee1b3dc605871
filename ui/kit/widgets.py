"""Controls. Each draws itself, and returns what the user made of it."""

from collections.abc import Mapping
from typing import Literal, TypeVar

import pygame
from pygame import FRect

from ui.kit.frame import NO_EVENT, Ui
from ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD, RADIUS

Value = TypeVar("Value")

_MENU_ROW = 36
_MENU_ROWS = 12


def button(
    ui: Ui,
    area: FRect,
    label: str,
    icon: str | None = None,
    kind: Literal["plain", "primary", "quiet"] = "plain",
    enabled: bool = True,
    icon_only: bool = False,
    name: str | None = None,
) -> bool:
    used = enabled and ui.activated(name or label, area)
    hovered = enabled and ui.hovering(area)
    if kind == "primary" and enabled:
        ui.box(area, "accent_hover" if hovered else "accent")
    elif kind != "quiet" or hovered:
        ui.box(area, "hover" if hovered else "raised")
    ink = "faint" if not enabled else "on_accent" if kind == "primary" else "text"
    if icon and icon_only:
        ui.icon(icon, area, ink)
        ui.tip(area, label)
        return used
    bold = kind == "primary"
    content = centred(area, min(area.w - PAD, ui.width_of(label, bold=bold) + (28 if icon else 0)), area.h)
    if icon:
        ui.icon(icon, cut_left(content, 20), ink)
    ui.text(label, content, colour=ink, bold=bold)
    return used


def labelled(ui: Ui, area: FRect, label: str, height: float = CONTROL, tip: str = "") -> FRect:
    """Cuts a label and the room for its control off the top of a form."""
    heading = cut_top(area, 20, 4)
    ui.text(label, heading, "small", "muted")
    ui.tip(heading, tip)
    return cut_top(area, height, PAD)


def segmented(ui: Ui, area: FRect, options: Mapping[Value, str], value: Value) -> Value:
    """Each option is as wide as its label, plus an equal share of the rest."""
    ui.box(area, "background", border="raised")
    track = inset(area, 4)
    size = "body" if sum(ui.width_of(label) + PAD for label in options.values()) < track.w else "small"
    spare = (track.w - sum(ui.width_of(label, size) for label in options.values())) / len(options)
    chosen = value
    for option, label in options.items():
        cell = cut_left(track, ui.width_of(label, size) + spare, 0)
        if ui.activated(label, cell):
            chosen = option
        if option == value:
            ui.box(cell, "accent_dim", RADIUS - 2, border="accent")
        elif ui.hovering(cell):
            ui.box(cell, "raised", RADIUS - 2)
        ui.text(label, cell, size, "text" if option == value else "muted", "centre")
    return chosen


def dropdown(ui: Ui, area: FRect, name: str, options: Mapping[Value, str], value: Value) -> Value:
    values = list(options)
    if ui.picked and ui.picked[0] == name:
        value, ui.picked = values[ui.picked[1] % len(values)], None
    if name in (ui.focus, ui.menu) and value in values:
        step = ui.key(pygame.K_DOWN) - ui.key(pygame.K_UP)
        value = values[(values.index(value) + step) % len(values)]
    if ui.activated(name, area):
        ui.menu = name
    ui.box(area, "hover" if ui.hovering(area) or ui.menu == name else "raised")
    content = inset(area, 12, 0)
    ui.icon("down", cut_right(content, 20), "muted")
    ui.text(options.get(value, str(value)), content)
    if ui.menu == name:
        if ui.key(pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE):
            ui.menu = None
        ui.overlay = lambda: _menu(ui, area, name, options, value)
    return value


def _menu(ui: Ui, anchor: FRect, name: str, options: Mapping[Value, str], value: Value) -> None:
    box = FRect(anchor.x, anchor.bottom + 4, anchor.w, _MENU_ROW * min(len(options), _MENU_ROWS) + GAP)
    box.clamp_ip(inset(ui.area, GAP))
    ui.box(box, "raised", border="hover")
    ui.targets = {}
    with ui.scrolling(name, inset(box, 4), _MENU_ROW * len(options), in_menu=True) as content:
        for index, (option, label) in enumerate(options.items()):
            row = ui.targets[label] = cut_top(content, _MENU_ROW, 0)
            if ui.hovering(row, in_menu=True):
                ui.box(row, "hover", RADIUS - 2)
            if ui.clicked(row, in_menu=True):
                ui.picked, ui.menu = (name, index), None
            ui.text(label, inset(row, GAP, 0), colour="accent" if option == value else "text")
    if ui.clicked(ui.area, in_menu=True) and not box.collidepoint(ui.mouse):
        ui.menu = None


def stepper(ui: Ui, area: FRect, name: str, value: int, low: int, high: int) -> int:
    ui.box(area, "raised")
    less, middle, more = columns(area, 3, 0)
    ui.text(str(value), middle, align="centre")
    for cell, icon, step in ((less, "minus", -1), (more, "plus", 1)):
        label = f"{name}: {'more' if step > 0 else 'fewer'}"
        if button(ui, cell, label, icon, "quiet", low <= value + step <= high, icon_only=True):
            value += step
    return value


def switch(ui: Ui, area: FRect, name: str, on: bool) -> bool:
    """At the right end of the area."""
    track = centred(cut_right(area.copy(), 48), 48, 24)
    used = ui.activated(name, track)
    ui.box(track, "accent" if on else "hover", 12)
    ui.dot((track.right - 12 if on else track.x + 12, track.centery), 9, "on_accent" if on else "muted")
    return on != used


def text_field(ui: Ui, area: FRect, name: str, text: str, if_empty: str = "") -> str:
    content = centred(area, area.w - 24, 28)
    if ui.entry and ui.entry.name == name:
        leaving = ui.event.type == pygame.KEYDOWN and ui.event.key in (pygame.K_RETURN, pygame.K_ESCAPE)
        if leaving or (ui.pressed and not ui.hovering(area)):
            ui.entry, ui.event = None, NO_EVENT if leaving else ui.event
    elif ui.activated(name, area):
        from ui.kit.text_entry import TextEntry

        ui.entry, ui.focus = TextEntry(ui, name, content, text), name
    ui.targets[name] = area
    if ui.entry and ui.entry.name == name:
        ui.box(area, "background", border="accent")
        return ui.entry.edit(ui, content)
    ui.box(area, "background", border="hover" if ui.hovering(area) else "raised")
    ui.text(text or if_empty, content, colour="text" if text else "faint")
    return text


def progress_bar(ui: Ui, area: FRect, fraction: float | None) -> None:
    """Without a fraction, it sweeps to and fro."""
    ui.box(area, "raised", area.h / 2)
    if fraction is None:
        ui.moving = True
        sweep = abs(ui.time % 2 - 1)
        ui.box(FRect(area.x + 0.75 * area.w * sweep, area.y, area.w / 4, area.h), "accent", area.h / 2)
    elif fraction > 0:
        ui.box(FRect(area.x, area.y, max(area.h, area.w * fraction), area.h), "accent", area.h / 2)


def checklist(
    ui: Ui, area: FRect, name: str, options: Mapping[Value, str], chosen: list[Value], most: int
) -> list[Value]:
    ui.box(area, "background")
    chosen = [option for option in chosen if option in options]
    for (option, label), row in ui.listing(name, inset(area, 4), list(options.items()), _MENU_ROW):
        on = option in chosen
        usable = on or len(chosen) < most
        if usable and ui.activated(label, row):
            chosen = [other for other in chosen if other != option] if on else [*chosen, option]
        if usable and ui.hovering(row):
            ui.box(row, "panel", RADIUS - 2)
        tick = centred(cut_left(row, CONTROL, 0), 20, 20)
        ui.box(tick, "accent" if on else "background", 4, None if on else "faint")
        if on:
            ui.icon("check", tick, "on_accent", 16)
        ui.text(label, row, colour="text" if usable else "faint")
    return chosen
