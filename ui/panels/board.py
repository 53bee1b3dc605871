"""A game on show: its board and its players' cards."""

import math

import pygame
from pygame import FRect

from ai.coach.coaching import Reason
from game.base import to_move
from game.record import Record
from game.state import NO_MOVE, State
from ui import sounds
from ui.games.base import Move, Picture
from ui.games.catalog import view_of
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import GAP
from ui.preferences import Preferences

CARD_HEIGHT = 56

_LANDED = 0.75  # of a move's time


class BoardPanel:
    """Shows the record's latest position, unless the user has stepped back. A step forward is animated."""

    def __init__(self, record: Record, preferences: Preferences) -> None:
        self.record, self.preferences = record, preferences
        self.view = view_of(record.game)
        self.speed = 1.0
        self.reviewing: int | None = None
        self.share = 0.5
        """What the evaluation bar last showed."""
        self.listed = -1
        """The ply that the move list last scrolled to."""
        self._shown = len(record.actions)
        self._motion = (-math.inf, 0.0)  # when it began, and how long it takes
        self._sound_due = False
        self._picked: int | None = None  # the action that the keyboard points at

    @property
    def ply(self) -> int:
        return len(self.record.actions) if self.reviewing is None else self.reviewing

    @property
    def state(self) -> State:
        return self.record.states[self.ply]

    def show(self, ply: int) -> None:
        self.reviewing = None if ply >= len(self.record.actions) else max(ply, 0)

    def at_rest(self, ui: Ui) -> bool:
        return self._shown == self.ply and ui.time >= sum(self._motion)

    def draw_board(self, ui: Ui, area: FRect, accepting: bool = False, hint: int | None = None) -> int | None:
        """Returns the action that the user has made, if moves are being accepted."""
        game, ply, record, state = self.record.game, self.ply, self.record, self.state
        last_move = game.move_cells(record.states[ply - 1], record.actions[ply - 1]) if ply else None
        arrival = self._animate(ui, last_move)
        actions = [
            action for action in game.moves(state[None])[0].tolist() if action != NO_MOVE and accepting
        ]
        legal = {game.move_cells(state, action): action for action in actions}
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
            self.preferences.dark_squares,
        )
        move = self.view.draw(ui, area, picture)
        keyed = self._pick_by_key(ui, actions)
        if (marked := hint if self._picked is None else self._picked) is not None:
            self.view.mark(ui, game.move_cells(state, marked), picture.side)
        return legal[move] if move else keyed

    def point_out(self, ui: Ui, reason: Reason | None) -> None:
        """A path of more than two cells is numbered."""
        for number, cell in enumerate(reason.cells if reason and self.at_rest(ui) else (), 1):
            self.view.point_out(ui, cell, "hint", number if reason and len(reason.cells) > 2 else None)

    def _animate(self, ui: Ui, last_move: Move | None) -> float:
        if self.ply != self._shown:
            stepped = last_move if self.ply == self._shown + 1 else None
            seconds = self.view.seconds_for(stepped) if stepped and self.preferences.animations else 0
            self._motion, self._shown, self._picked = (ui.time, seconds / self.speed), self.ply, None
            self._sound_due = bool(stepped) and self.preferences.sound and self.speed < 5
        began, seconds = self._motion
        arrival = min(1.0, (ui.time - began) / seconds) if seconds else 1.0
        if self._sound_due and arrival >= _LANDED:
            self._sound_due = False
            sounds.play("move")
        ui.moving |= arrival < 1
        return arrival

    def _pick_by_key(self, ui: Ui, actions: list[int]) -> int | None:
        """Up and Down go through the legal moves, and Enter plays one."""
        if self._picked not in actions or ui.pressed:
            self._picked = None
        if not actions:
            return None
        if step := ui.key(pygame.K_DOWN) - ui.key(pygame.K_UP):
            place = (len(actions) - 1) // 2 if self._picked is None else actions.index(self._picked) + step
            self._picked, ui.focus, ui.moving = actions[place % len(actions)], None, True
        chosen = self._picked is not None and ui.focus is None and ui.key(pygame.K_RETURN, pygame.K_KP_ENTER)
        return self._picked if chosen else None

    def draw_player(self, ui: Ui, area: FRect, side: int, name: str, note: str = "") -> None:
        """The card of the side to move stands out."""
        ended = self.record.outcome and self.reviewing is None
        active = not ended and to_move(self.state) == side
        ui.box(area, "accent_dim" if active else "raised", border="accent" if active else None)
        content = inset(area, GAP, 6)
        ui.art(self.view.piece_art[side], cut_left(content, 44, 12))
        note_area = cut_right(content, ui.width_of(note, bold=True) + GAP)
        ui.text(note, note_area, colour="accent" if active else "text", bold=True)
        ui.text(name, cut_top(content, 24, 0), bold=True)
        ui.text(self.record.game.sides[side], content, "small", "muted")


def draw_notice(ui: Ui, panel: FRect, title: str, text: str, colour: str = "accent") -> None:
    """Cuts a result or a failure off the bottom of the panel."""
    area = cut_bottom(panel, 48 + min(120, ui.height_of(text, panel.w, "small")))
    ui.text(title, cut_top(inset(area, 0, 4), 32), "heading", colour, "centre", bold=True)
    cut_top(area, 38, 0)
    with ui.clipped(area):
        ui.paragraph(text, area, "small", "text", "centre")
