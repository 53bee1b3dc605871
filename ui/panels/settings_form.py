"""Every setting of a learner, each with its explanation and a control that suits its type."""

from collections.abc import Mapping
from typing import Literal, get_args, get_origin

from pygame import FRect

from ai.settings.learners import Settings
from ai.settings.presets import as_text
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import dropdown, switch, text_field

_ON_THE_MAIN_FORM = ("opponent", "side")
_CONTROL_WIDTH = 136


def draw_settings(ui: Ui, area: FRect, usual: Settings, changes: Mapping[str, str]) -> dict[str, str]:
    """Returns the text of each setting that is in sight."""
    ui.box(area, "panel", 12)
    area = inset(area, PAD, GAP)
    fields = {
        name: field for name, field in type(usual).model_fields.items() if name not in _ON_THE_MAIN_FORM
    }
    text_width = area.w - _CONTROL_WIDTH - 2 * PAD
    heights = [40 + ui.height_of(field.description or "", text_width, "small") for field in fields.values()]
    texts = {}
    with ui.scrolling("settings", area, sum(heights)) as content:
        for (name, field), height in zip(fields.items(), heights, strict=True):
            row = inset(cut_top(content, height, 0), 0, GAP)
            if not row.colliderect(area):
                continue
            control = centred(cut_right(row, _CONTROL_WIDTH, PAD), _CONTROL_WIDTH, CONTROL)
            ui.text(name, cut_top(row, 24, 0), colour="accent" if name in changes else "text")
            ui.paragraph(field.description or "", row, "small")
            text = changes.get(name, as_text(getattr(usual, name)))
            if field.annotation is bool:
                texts[name] = as_text(switch(ui, control, name, text == "true"))
            elif get_origin(field.annotation) is Literal:
                texts[name] = dropdown(
                    ui, control, name, {word: word for word in get_args(field.annotation)}, text
                )
            else:
                texts[name] = text_field(ui, control, name, text)
    return texts
