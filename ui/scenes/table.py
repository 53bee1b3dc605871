"""A game on show: its board, its move list and its players' cards."""

import math

import pygame
from pygame import FRect

from game.base import to_move
from game.record import Record
from game.state import NO_MOVE
from ui.boards.families import view_of
from ui.boards.view import Move, Picture
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import GAP, RADIUS
from ui.kit.widgets import button
from ui.preferences import Preferences

CARD_HEIGHT = 56

_ROW = 28


class Table:
    """Shows the record's latest position, unless the user has stepped back. A step forward is animated."""

    def __init__(self, record: Record, preferences: Preferences) -> None:
        self.record, self.preferences = record, preferences
        self.view = view_of(record.game)
        self.speed = 1.0
        self.reviewing: int | None = None
        self._shown = len(record.actions)
        self._listed = -1
        self._motion = (-math.inf, 0.0)  # when it began, and how long it takes

    @property
    def ply(self) -> int:
        return len(self.record.actions) if self.reviewing is None else self.reviewing

    def show(self, ply: int) -> None:
        self.reviewing = None if ply >= len(self.record.actions) else max(ply, 0)

    def at_rest(self, ui: Ui) -> bool:
        return self._shown == self.ply and ui.time >= sum(self._motion)

    def draw_board(self, ui: Ui, area: FRect, accepting: bool = False) -> int | None:
        """Returns the action that the user has made, if moves are being accepted."""
        game, ply, record = self.record.game, self.ply, self.record
        state = record.states[ply]
        last_move = game.move_cells(record.states[ply - 1], record.actions[ply - 1]) if ply else None
        if ply != self._shown:
            animated = last_move and ply == self._shown + 1 and self.preferences.animations
            self._motion = (
                ui.time,
                self.view.seconds_for(last_move) / self.speed if animated and last_move else 0,
            )
            self._shown = ply
        began, seconds = self._motion
        arrival = min(1.0, (ui.time - began) / seconds) if seconds else 1.0
        ui.moving |= arrival < 1

        legal: dict[Move, int] = {}
        if accepting and self.reviewing is None:
            actions = game.moves(state[None])[0].tolist()
            legal = {game.move_cells(state, action): action for action in actions if action != NO_MOVE}
        outcome = game.outcome(state)
        picture = Picture(
            game.pieces(state),
            int(to_move(state)),
            legal,
            last_move,
            arrival,
            outcome.cells if outcome else (),
            self.preferences.coordinates,
            self.preferences.show_targets,
        )
        move = self.view.draw(ui, area, picture)
        return legal[move] if move else None

    def draw_player(self, ui: Ui, area: FRect, side: int, name: str, note: str = "") -> None:
        """The card of the side to move stands out."""
        active = not self.record.outcome and self.record.side == side
        ui.box(area, "accent_dim" if active else "raised", border="accent" if active else None)
        content = inset(area, GAP, 6)
        ui.art(self.view.piece_art[side], cut_left(content, 44, 12))
        note_area = cut_right(content, ui.width_of(note, bold=True) + GAP)
        ui.text(note, note_area, colour="accent" if active else "text", bold=True)
        ui.text(name, cut_top(content, 24, 0), bold=True)
        ui.text(self.record.game.sides[side], content, "small", "muted")

    def draw_moves(self, ui: Ui, area: FRect) -> None:
        """The move list, with buttons and arrow keys to step through it."""
        self._draw_steps(ui, cut_bottom(area, 32, 4))
        ui.box(area, "background")
        area, moves = inset(area, GAP), self.record.moves()
        if not moves:
            ui.text("No moves yet", area, "small", "faint", "centre")
        if self._listed != self.ply:  # keep the current move in sight
            self._listed, bottom = self.ply, _ROW * math.ceil(self.ply / 2)
            ui.scrolled["moves"] = min(max(ui.scrolled.get("moves", 0), bottom - area.h), bottom - _ROW)
        with ui.scrolling("moves", area, _ROW * math.ceil(len(moves) / 2)) as content:
            for first in range(0, len(moves), 2):
                row = cut_top(content, _ROW, 0)
                if not row.colliderect(area):
                    continue
                ui.text(f"{first // 2 + 1}.", cut_left(row, 36, 16), "small", "faint", "right")
                for ply, cell in enumerate(columns(row, 2)[: len(moves) - first], first + 1):
                    if ply == self.ply or ui.hovering(cell):
                        ui.box(cell, "raised", RADIUS - 2)
                    ui.text(
                        moves[ply - 1], inset(cell, GAP, 0), colour="text" if ply == self.ply else "muted"
                    )
                    if ui.clicked(cell):
                        self.show(ply)

    def _draw_steps(self, ui: Ui, area: FRect) -> None:
        last = len(self.record.actions)
        steps = (
            ("To the start", "first", pygame.K_HOME, 0),
            ("One move back", "previous", pygame.K_LEFT, max(self.ply - 1, 0)),
            ("One move on", "next", pygame.K_RIGHT, min(self.ply + 1, last)),
            ("To the end", "last", pygame.K_END, last),
        )
        cells = columns(area, len(steps) + self.view.can_flip)
        for cell, (label, icon, key, ply) in zip(cells, steps, strict=False):
            if button(ui, cell, label, icon, "quiet", ply != self.ply, icon_only=True) or ui.key(key):
                self.show(ply)
        if self.view.can_flip and (
            button(ui, cells[-1], "Turn the board", "flip", "quiet", icon_only=True) or ui.key(pygame.K_f)
        ):
            self.view.flipped = not self.view.flipped


def draw_notice(ui: Ui, panel: FRect, title: str, text: str, colour: str = "accent") -> None:
    """Cuts a result or a failure off the bottom of the panel."""
    area = cut_bottom(panel, 48 + ui.height_of(text, panel.w, "small"))
    ui.text(title, cut_top(inset(area, 0, 4), 32), "heading", colour, "centre", bold=True)
    cut_top(area, 38, 0)
    ui.paragraph(text, area, "small", "text", "centre")
