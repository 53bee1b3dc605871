"""A game against the computer, or between two people."""

import random
from typing import TYPE_CHECKING

from pygame import FRect

from ai.models.card import Card
from ai.players.catalog import MODEL
from game.base import Game, Outcome
from game.catalog import load_game
from game.record import Record
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.preferences import Side
from ui.scenes.scene import Scene
from ui.scenes.seats import Seats
from ui.scenes.table import CARD_HEIGHT, Table, draw_notice

if TYPE_CHECKING:
    from ui.app import App

HUMAN = "human"

_PAUSE = 0.45  # before the computer's move, so that the eye can follow


class PlayScene(Scene):
    def __init__(self, app: "App", game: Game, opponent: str, side: Side) -> None:
        super().__init__(app)
        self.game, self.opponent, self.asked_side = game, opponent, side
        self.side = random.randrange(2) if side == "random" else side
        self.people = (0, 1) if opponent == HUMAN else (self.side,)
        self.record = Record(game)
        self.table = Table(self.record, app.preferences)
        self.table.view.flipped = self.table.view.can_flip and self.people == (0,)
        self.seats = Seats(
            game, (None if 0 in self.people else opponent, None if 1 in self.people else opponent)
        )
        self._changed_at = app.ui.time
        self._asking: str | None = None  # "Resign" or "Leave", until the user confirms it

    def leave(self) -> None:
        self.seats.forget()

    def back(self) -> None:
        if self.record.outcome or len(self.record.actions) < 2 or self.seats.failure:
            super().back()
        else:
            self._asking = "Leave"

    def draw(self, ui: Ui) -> None:
        record = self.record
        board, panel = self.board_and_panel(ui, self.table.view.aspect(), self.game.title)
        persons_turn = not record.outcome and record.side in self.people
        action = self.table.draw_board(ui, board, accepting=persons_turn)
        if not (record.outcome or persons_turn or self.seats.failure):
            ui.moving = True
            thought = self.seats.move(record)
            action = thought if ui.time - self._changed_at >= _PAUSE and self.table.at_rest(ui) else None
        if action is not None:
            record.play(action)
            self._position_changed(ui)

        self._draw_players(ui, panel)
        self._draw_buttons(ui, panel)
        if outcome := record.outcome:
            draw_notice(ui, panel, self._verdict(outcome), outcome.reason)
        elif self.seats.failure:
            draw_notice(ui, panel, "Your opponent cannot play", words.sentence(self.seats.failure), "danger")
        self.table.draw_moves(ui, panel)

    def _position_changed(self, ui: Ui) -> None:
        self.seats.forget()
        self._changed_at, self._asking, ui.moving = ui.time, None, True

    def _draw_players(self, ui: Ui, panel: FRect) -> None:
        for side in (0, 1):
            to_move = not (self.record.outcome or self.seats.failure) and self.record.side == side
            if self.opponent == HUMAN:
                name, note = f"Player {side + 1}", "To move"
            elif side == self.side:
                name, note = "You", "Your move"
            else:
                name, note = words.player_title(self.opponent), "Thinking…"
            self.table.draw_player(
                ui, cut_top(panel, CARD_HEIGHT, PAD if side else 8), side, name, note * to_move
            )

    def _draw_buttons(self, ui: Ui, panel: FRect) -> None:
        left, right = columns(cut_bottom(panel, CONTROL), 2)
        if self._asking:
            self._confirm(ui, cut_bottom(panel, 32), left, right)
            return
        own_plies = [ply for ply in range(len(self.record.actions)) if ply % 2 in self.people]
        if button(ui, left, "Take back", "undo", enabled=bool(own_plies or self.record.conceded)):
            self.record.rewind(len(self.record.actions) if self.record.conceded else own_plies[-1])
            self.table.reviewing = None
            self._position_changed(ui)
        elif self.record.outcome:
            if button(ui, right, "Rematch", "play", "primary"):
                self.app.replace(PlayScene(self.app, self.game, self.opponent, self.asked_side))
        elif button(ui, right, "Resign", "flag"):
            self._asking = "Resign"

    def _confirm(self, ui: Ui, question: FRect, left: FRect, right: FRect) -> None:
        ui.text(f"{self._asking} this game?", question, align="centre", bold=True)
        if button(ui, left, f"Yes, {str(self._asking).lower()}"):
            if self._asking == "Leave":
                self.app.pop()
            else:
                self.record.resign(self.record.side if self.opponent == HUMAN else self.side)
                self._position_changed(ui)
        elif button(ui, right, "Play on", kind="primary"):
            self._asking = None

    def _verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None or self.opponent == HUMAN:
            return words.verdict(self.game, outcome.winner)
        return "You win!" if outcome.winner == self.side else "You lose"


def play_against(app: "App", name: str, card: Card) -> PlayScene:
    """A game against a model, in which it takes the side that it has learned; the second, if both."""
    return PlayScene(app, load_game(card.game), MODEL + name, 0 if 1 in card.sides else 1)
