"""A game against the computer, or between two people."""

import random
from pathlib import Path

import pygame
from pygame import FRect

from ai.models.card import Card
from ai.models.store import MODEL
from game.base import Game, Outcome
from game.catalog import load_game
from game.record import Record
from game.saved import SavedGame
from ui import routes, sounds, words
from ui.controllers.play import Play, seated
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.panels.board import CARD_HEIGHT, draw_notice
from ui.panels.move_list import draw_moves
from ui.preferences import Side
from ui.scenes.game_scene import GameScene
from ui.shell import Shell

_LONG_THOUGHT = 3.0


class PlayScene(GameScene):
    def __init__(
        self,
        app: Shell,
        record: Record,
        players: tuple[str, str],
        continued: tuple[Path, SavedGame] | None = None,
        either: bool = False,
    ) -> None:
        """With `either`, a rematch draws the sides again."""
        super().__init__(app, record, players)
        self.play, self._either = Play(record, players, app.ui.time, continued), either
        self.board.view.flipped = self.board.view.can_flip and self.play.people == (0,)
        self._resigning, self._heard = False, record.outcome

    def leave(self) -> None:
        super().leave()
        self.play.seats.forget()

    def saved(self) -> SavedGame:
        return self.play.saved()

    def update(self, ui: Ui) -> None:
        self.play.update(ui.time, self.board.at_rest(ui))
        if self.coach_is_showing:
            self.play.note_help()
        if (outcome := self.record.outcome) and not self._heard and self.app.preferences.sound:
            sounds.play("win" if outcome.winner in self.play.people else "end")
        self._heard, ui.moving = outcome, self.play.computers_turn

    def draw(self, ui: Ui) -> None:
        record, play = self.record, self.play
        action, panel = self.draw_board(
            ui, self.game.title, play.persons_turn and self.board.reviewing is None
        )
        if action is not None:
            play.move(action, ui.time)
            self._resigning = False
        self._draw_players(ui, panel)
        self._draw_buttons(ui, panel)
        self.draw_tools(ui, panel)
        if outcome := record.outcome:
            if button(ui, cut_bottom(panel, CONTROL), "Review the game", "coach"):
                self.app.open(routes.Review(record.up_to(None), self.players))
            draw_notice(ui, panel, self._verdict(outcome), outcome.reason)
        elif self.play.seats.failure:
            draw_notice(
                ui, panel, "Your opponent cannot play", words.sentence(self.play.seats.failure), "danger"
            )
        elif play.autosave.failure:
            draw_notice(ui, panel, "This game is not saved", words.sentence(play.autosave.failure), "danger")
        draw_moves(ui, panel, self.board)
        self.let_coach_work(ui)

    def _draw_players(self, ui: Ui, panel: FRect) -> None:
        for side in (0, 1):
            to_move = not (self.record.outcome or self.play.seats.failure) and self.record.side == side
            name, note = self.play.seats.title(side), "To move" if len(self.play.people) == 2 else "Your move"
            if side not in self.play.people:
                note = (
                    "Warming up…"
                    if self.play.seats.cold and ui.time - self.play.changed_at > _LONG_THOUGHT
                    else "Thinking…"
                )
            note *= to_move and self.board.reviewing is None
            title = words.seat_title(self.players, side) if side in self.play.people else name
            self.board.draw_player(ui, cut_top(panel, CARD_HEIGHT, PAD if side else 8), side, title, note)

    def _draw_buttons(self, ui: Ui, panel: FRect) -> None:
        record, row = self.record, cut_bottom(panel, CONTROL)
        left, right = columns(row, 2)
        if self.board.reviewing is not None:
            if button(ui, row, "Play on from here", "play"):
                self.app.replace(PlayScene(self.app, record.up_to(self.board.ply), self.players))
            return
        if self._resigning:
            ui.text("Resign this game?", cut_bottom(panel, 32), align="centre", bold=True)
            if button(ui, left, "Yes, resign"):
                self.play.resign(ui.time)
            self._resigning = not (button(ui, right, "Play on", kind="primary") or record.outcome)
            return
        can_undo = self.play.can_take_back
        if button(ui, left, "Take back", "undo", enabled=can_undo) or (
            can_undo and ui.key(pygame.K_BACKSPACE)
        ):
            self.play.take_back(ui.time)
        elif not record.outcome:
            self._resigning = button(ui, right, "Resign", "flag")
        elif button(ui, right, "Rematch", "play", "primary"):
            players = self.players[::-1] if self._either and random.randrange(2) else self.players
            self.app.replace(PlayScene(self.app, Record(self.game), players, either=self._either))

    def _verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None or len(self.play.people) == 2:
            return words.verdict(self.game, outcome.winner)
        return "You win!" if outcome.winner in self.play.people else "You lose"


def new_game(app: Shell, game: Game, opponent: str, side: Side) -> PlayScene:
    players = seated(opponent, random.randrange(2) if side == "random" else side)
    return PlayScene(app, Record(game), players, either=side == "random")


def play_against(app: Shell, name: str, card: Card) -> PlayScene:
    """A game against a model, in which it takes the side that it has learned; the second, if both."""
    return new_game(app, load_game(card.game), MODEL + name, 0 if 1 in card.sides else 1)
