"""Every setting of a learner, in groups that fold, each with its explanation and a control that suits it."""

from collections.abc import Mapping
from typing import Literal, get_args, get_origin

from pygame import FRect

from ai.settings.groups import grouped
from ai.settings.learners import Settings
from ai.settings.presets import as_text
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import dropdown, switch, text_field

_ON_THE_MAIN_FORM = ("opponent", "side")
_CONTROL_WIDTH = 136
_HEADER = 44


def draw_settings(ui: Ui, area: FRect, usual: Settings, changes: Mapping[str, str]) -> dict[str, str]:
    """Returns the text of each setting that is in sight."""
    ui.box(area, "panel", 12)
    area, fields, texts = inset(area, PAD, GAP), type(usual).model_fields, {}
    groups = {
        title: [name for name in names if name not in _ON_THE_MAIN_FORM]
        for title, names in grouped(type(usual)).items()
    }
    unfolded = [title for index, title in enumerate(groups) if (title in ui.switched) == bool(index)]
    heights = {
        name: 40 + ui.height_of(fields[name].description or "", area.w - _CONTROL_WIDTH - 2 * PAD, "small")
        for title in unfolded
        for name in groups[title]
    }
    with ui.scrolling("settings", area, _HEADER * len(groups) + sum(heights.values())) as content:
        for title, names in groups.items():
            _draw_header(
                ui, cut_top(content, _HEADER, 0), title, title in unfolded, len(changes.keys() & {*names})
            )
            for name in names * (title in unfolded):
                if (row := inset(cut_top(content, heights[name], 0), 0, GAP)).colliderect(area):
                    texts[name] = _draw_setting(ui, row, usual, name, changes.get(name))
    return texts


def _draw_header(ui: Ui, row: FRect, title: str, unfolded: bool, changed: int) -> None:
    if ui.activated(f"Settings: {title}", row := inset(row, 0, 2)):
        ui.switched ^= {title}
    ui.box(row, "hover" if ui.hovering(row) else "raised")
    ui.icon("down" if unfolded else "next", cut_left(row, CONTROL, 0), "muted")
    ui.text(title, row, bold=True)
    ui.text(f"{changed} changed" * bool(changed), inset(row, PAD, 0), "small", "accent", "right")


def _draw_setting(ui: Ui, row: FRect, usual: Settings, name: str, changed: str | None) -> str:
    field, text = type(usual).model_fields[name], as_text(getattr(usual, name))
    control = centred(cut_right(row, _CONTROL_WIDTH, PAD), _CONTROL_WIDTH, CONTROL)
    title, line = name.replace("_", " ").capitalize(), cut_top(row, 24, 0)
    ui.text(title, cut_left(line, ui.width_of(title)), colour="text" if changed is None else "accent")
    ui.text("" if changed is None else f"usually {text or 'empty'}", line, "small", "muted")
    ui.paragraph(field.description or "", row, "small")
    text = text if changed is None else changed
    if field.annotation is bool:
        return as_text(switch(ui, control, name, text == "true"))
    if get_origin(field.annotation) is Literal:
        return dropdown(ui, control, name, {word: word for word in get_args(field.annotation)}, text)
    return text_field(ui, control, name, text)
