"""The look, as read from `assets/theme.json`. Sizes are in layout units, on a grid of 8."""

import json

from game.folders import PROGRAM

ASSETS = PROGRAM / "assets"

_THEME = json.loads((ASSETS / "theme.json").read_text(encoding="utf-8"))


class _Colours(dict[str, str]):
    """By name. One that is spelled out, as in #f0913f, stands for itself."""

    def __missing__(self, colour: str) -> str:
        return colour


COLOURS = _Colours(_THEME["colours"])
TYPE: dict[str, int] = _THEME["type"]
RADIUS: int = _THEME["radius"]

GAP = 8
PAD = 16
MARGIN = 24
CONTROL = 40
"""The height of a button or a field."""
PANEL_WIDTH = 352
LEAST_ROOM = (984, 720)
"""The window is scaled so that it always has at least this many units."""
