"""A game against the computer, or between two people."""

from collections.abc import Callable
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
from ui.controllers.play import Pairing, Play
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.panels.board import CARD_HEIGHT, draw_notice
from ui.panels.move_list import draw_moves
from ui.scenes.game_scene import GameScene
from ui.shell import Shell

_LONG_THOUGHT = 3.0


class PlayScene(GameScene):
    def __init__(
        self,
        app: Shell,
        record: Record,
        pairing: Pairing,
        continued: tuple[Path, SavedGame] | None = None,
        on_win: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(app, record, pairing.players)
        self.play, self._on_win = Play(record, pairing, app.ui.time, continued), on_win
        self.board.view.flipped = self.board.view.can_flip and self.play.people == (0,)
        self._resigning, self._heard = False, record.outcome

    def leave(self) -> None:
        super().leave()
        self.play.stop()
        self.play.seats.close()

    def saved(self) -> SavedGame:
        return self.play.saved()

    def update(self, ui: Ui) -> None:
        play, heard = self.play, self._heard
        play.teaching = self.app.preferences.teaching
        play.update(ui.time, self.board.at_rest(ui))
        if self.coach_is_showing:
            play.note_help()
        self._heard, ui.moving = self.record.outcome, play.waiting
        if self._heard and not heard:
            won = self._heard.winner in play.people
            if self.app.preferences.sound:
                sounds.play("win" if won else "end")
            if won:
                self._on_win()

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
                self.app.open(routes.Review(record.up_to(None), self.players, play.pairing.names))
            self.offer_traceback(ui, panel, play.seats.forfeit)
            run = " Three wins in a row!" * bool(play.next_level)
            draw_notice(ui, panel, self._verdict(outcome), outcome.reason + run)
        elif play.warning:
            self.board.point_out(ui, play.warning.reason)
            why = play.warning.reason.sentence if play.warning.reason else "There was a much better move."
            draw_notice(ui, panel, "That is a blunder", why, "blunder")
        elif play.seats.failure:
            draw_notice(ui, panel, "Your opponent cannot play", words.sentence(play.seats.failure), "danger")
        if play.autosave.failure:
            draw_notice(ui, panel, "This game is not saved", words.sentence(play.autosave.failure), "danger")
        draw_moves(ui, panel, self.board)
        self.let_coach_work(ui)

    def _draw_players(self, ui: Ui, panel: FRect) -> None:
        play = self.play
        for side in (0, 1):
            name, note = play.seats.title(side), ""
            if side in play.people:
                name = words.seat_title(self.players, side, play.pairing.names)
                name += f" · {play.points[side]:g}" * (len(play.people) == 2 and any(play.points))
                note = ("To move" if len(play.people) == 2 else "Your move") * play.persons_turn
            elif play.computers_turn:
                note = (
                    "Warming up…"
                    if play.seats.cold and ui.time - play.changed_at > _LONG_THOUGHT
                    else "Thinking…"
                )
            note *= self.record.side == side and self.board.reviewing is None
            self.board.draw_player(ui, cut_top(panel, CARD_HEIGHT, PAD if side else 8), side, name, note)

    def _draw_buttons(self, ui: Ui, panel: FRect) -> None:
        record, play, row = self.record, self.play, cut_bottom(panel, CONTROL)
        left, right = columns(row, 2)
        if self.board.reviewing is not None:
            if button(ui, row, "Play on from here", "play"):
                self.app.replace(PlayScene(self.app, record.up_to(self.board.ply), play.pairing))
            return
        if self._resigning:
            ui.text("Resign this game?", cut_bottom(panel, 32), align="centre", bold=True)
            if button(ui, left, "Yes, resign"):
                play.resign(ui.time)
            self._resigning = not (button(ui, right, "Play on", kind="primary") or record.outcome)
            return
        undo = button(
            ui, left, "Take back", "undo", "primary" if play.warning else "plain", play.can_take_back
        )
        if undo or (play.can_take_back and ui.key(pygame.K_BACKSPACE)):
            play.take_back(ui.time)
        elif play.warning:
            play.warning = None if button(ui, right, "Play on") else play.warning
        elif not record.outcome:
            self._resigning = button(ui, right, "Resign", "flag")
        elif button(ui, right, "Rematch", "play", "plain" if play.next_level else "primary"):
            self._again(None)
        level = play.next_level
        if level and button(
            ui, cut_bottom(panel, CONTROL), f"Try {words.player_title(level)}", "up", "primary"
        ):
            self.app.preferences.opponent = level
            self.app.save_preferences()
            self._again(level)

    def _again(self, opponent: str | None) -> None:
        self.app.replace(PlayScene(self.app, Record(self.game), self.play.rematch(opponent)))

    def _verdict(self, outcome: Outcome) -> str:
        if outcome.winner is not None and (names := self.play.pairing.names):
            return f"{names[outcome.winner]} wins"
        if outcome.winner is None or len(self.play.people) == 2:
            return words.verdict(self.game, outcome.winner)
        return "You win!" if outcome.winner in self.play.people else "You lose"


def new_game(app: Shell, game: Game, opponent: str, side: int | None) -> PlayScene:
    return PlayScene(app, Record(game), Pairing.against(game, opponent, side))


def play_against(app: Shell, name: str, card: Card) -> PlayScene:
    """A game against a model, in which it takes the side that it has learned; the second, if both."""
    return new_game(app, load_game(card.game), MODEL + name, 0 if 1 in card.sides else 1)
