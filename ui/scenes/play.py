"""A game against the computer, or between two people."""

import random
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from ai.models.card import Card
from ai.players.catalog import MODEL
from game.base import Game, Outcome
from game.catalog import load_game
from game.record import Record
from game.saved import PERSON, SavedGame
from ui import sounds, words
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.library import Autosave
from ui.preferences import Side
from ui.scenes.game_scene import GameScene
from ui.scenes.move_list import draw_moves
from ui.scenes.seats import Seats
from ui.scenes.table import CARD_HEIGHT, draw_notice

if TYPE_CHECKING:
    from ui.app import App

_PAUSE = 0.45  # before the computer's move, so that the eye can follow
_LONG_THOUGHT = 3.0


class PlayScene(GameScene):
    def __init__(
        self,
        app: "App",
        record: Record,
        players: tuple[str, str],
        file: Path | None = None,
        either: bool = False,
    ) -> None:
        """`file` is the saved game that it continues. With `either`, a rematch draws the sides again."""
        super().__init__(app, record, players)
        self.people = tuple(side for side in (0, 1) if players[side] == PERSON)
        self.table.view.flipped = self.table.view.can_flip and self.people == (0,)
        self.seats, self.autosave, self._either = Seats(self.game, players), Autosave(file), either
        self._changed_at = app.ui.time
        self._resigning = False

    def leave(self) -> None:
        super().leave()
        self.seats.forget()

    def draw(self, ui: Ui) -> None:
        record = self.record
        persons_turn = not record.outcome and record.side in self.people
        action, panel = self.draw_board(ui, self.game.title, persons_turn and self.table.reviewing is None)
        if not (record.outcome or persons_turn or self.seats.failure):
            ui.moving = True
            thought = self.seats.move(record)
            action = thought if ui.time - self._changed_at >= _PAUSE and self.table.at_rest(ui) else None
        if action is not None:
            record.play(action)
            self._position_changed(ui)

        self._draw_players(ui, panel)
        self._draw_buttons(ui, panel)
        self.draw_tools(ui, panel)
        if outcome := record.outcome:
            if button(ui, cut_bottom(panel, CONTROL), "Review the game", "coach"):
                self.app.open("review", record.up_to(None), self.players)
            draw_notice(ui, panel, self._verdict(outcome), outcome.reason)
        elif self.seats.failure:
            draw_notice(ui, panel, "Your opponent cannot play", words.sentence(self.seats.failure), "danger")
        elif self.autosave.failure:
            draw_notice(ui, panel, "This game is not saved", words.sentence(self.autosave.failure), "danger")
        draw_moves(ui, panel, self.table)
        self.let_coach_work(ui)

    def _position_changed(self, ui: Ui) -> None:
        outcome = self.record.outcome
        self.seats.forget()
        self.autosave.save(SavedGame.of(self.record, self.players), finished=bool(outcome))
        self._changed_at, self._resigning, ui.moving = ui.time, False, True
        if outcome and self.app.preferences.sound:
            sounds.play("win" if outcome.winner in self.people else "end")

    def _draw_players(self, ui: Ui, panel: FRect) -> None:
        for side in (0, 1):
            to_move = not (self.record.outcome or self.seats.failure) and self.record.side == side
            name, note = self.seats.title(side), "To move" if len(self.people) == 2 else "Your move"
            if side not in self.people:
                note = (
                    "Warming up…"
                    if self.seats.cold and ui.time - self._changed_at > _LONG_THOUGHT
                    else "Thinking…"
                )
            note *= to_move and self.table.reviewing is None
            title = words.seat_title(self.players, side) if side in self.people else name
            self.table.draw_player(ui, cut_top(panel, CARD_HEIGHT, PAD if side else 8), side, title, note)

    def _draw_buttons(self, ui: Ui, panel: FRect) -> None:
        record, row = self.record, cut_bottom(panel, CONTROL)
        left, right = columns(row, 2)
        if self.table.reviewing is not None:
            if button(ui, row, "Play on from here", "play"):
                self.app.replace(PlayScene(self.app, record.up_to(self.table.ply), self.players))
            return
        if self._resigning:
            ui.text("Resign this game?", cut_bottom(panel, 32), align="centre", bold=True)
            if button(ui, left, "Yes, resign"):
                record.resign(record.side if record.side in self.people else self.people[0])
                self._position_changed(ui)
            self._resigning &= not button(ui, right, "Play on", kind="primary")
            return
        own_plies = [ply for ply in range(len(record.actions)) if record.side_at(ply) in self.people]
        can_undo = bool(own_plies or record.conceded)
        if button(ui, left, "Take back", "undo", enabled=can_undo) or (
            can_undo and ui.key(pygame.K_BACKSPACE)
        ):
            record.rewind(len(record.actions) if record.conceded else own_plies[-1])
            self._position_changed(ui)
        elif not record.outcome:
            self._resigning = button(ui, right, "Resign", "flag")
        elif button(ui, right, "Rematch", "play", "primary"):
            players = self.players[::-1] if self._either and random.randrange(2) else self.players
            self.app.replace(PlayScene(self.app, Record(self.game), players, either=self._either))

    def _verdict(self, outcome: Outcome) -> str:
        if outcome.winner is None or len(self.people) == 2:
            return words.verdict(self.game, outcome.winner)
        return "You win!" if outcome.winner in self.people else "You lose"


def seated(opponent: str, side: int) -> tuple[str, str]:
    """The user takes that side."""
    return (opponent, PERSON) if side else (PERSON, opponent)


def new_game(app: "App", game: Game, opponent: str, side: Side) -> PlayScene:
    players = seated(opponent, random.randrange(2) if side == "random" else side)
    return PlayScene(app, Record(game), players, either=side == "random")


def play_against(app: "App", name: str, card: Card) -> PlayScene:
    """A game against a model, in which it takes the side that it has learned; the second, if both."""
    return new_game(app, load_game(card.game), MODEL + name, 0 if 1 in card.sides else 1)
