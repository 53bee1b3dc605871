"""Setting up a game to play, or a series to watch."""

from abc import abstractmethod

import pygame
from pygame import FRect

from game.base import Game
from game.catalog import load_game
from game.record import Record
from game.saved import PERSON
from ui.controllers.play import Pairing
from ui.games.catalog import ui_of
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.widgets import button, dropdown, labelled, segmented, text_field
from ui.panels.board import BoardPanel
from ui.panels.choices import Roster, pick_game
from ui.preferences import Side
from ui.scenes.help import RulesScene
from ui.scenes.play import PlayScene, new_game
from ui.scenes.scene import Scene
from ui.scenes.watch import WatchScene
from ui.shell import Shell


class _SetupScene(Scene):
    title: str
    start_label: str

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.choices, self.roster = app.preferences, Roster()
        self.board = BoardPanel(Record(load_game(self.choices.game)), self.choices)

    def draw(self, ui: Ui) -> None:
        board, form = self.board_and_panel(ui, 1, self.title)
        game = pick_game(ui, form, self.board.record.game)
        if game.name != self.choices.game:
            self.choices.game, self.board = game.name, BoardPanel(Record(game), self.choices)
        self._pick_players(ui, form, game)
        self.board.draw_board(ui, board)
        started = button(ui, cut_bottom(form, 48), self.start_label, "play", "primary")
        if button(ui, cut_bottom(form, 32), "How to play", "help", "quiet"):
            self.app.push(RulesScene(self.app, game))
        rules = ui_of(game).how_to_play(game)
        ui.paragraph(rules, cut_bottom(form, ui.height_of(rules, form.w, "small")), "small")
        if started or (ui.menu is None and ui.key(pygame.K_RETURN)):
            self.app.save_preferences()
            self.app.push(self._scene(game))

    def shown_game(self) -> Game:
        return self.board.record.game

    @abstractmethod
    def _pick_players(self, ui: Ui, form: FRect, game: Game) -> None: ...

    @abstractmethod
    def _scene(self, game: Game) -> Scene: ...


class PlaySetupScene(_SetupScene):
    title, start_label = "New game", "Start game"

    def _pick_players(self, ui: Ui, form: FRect, game: Game) -> None:
        choices, players = self.choices, self.roster.opponents(game)
        opponent = choices.opponent if choices.opponent in players else "easy"
        choices.opponent = dropdown(ui, labelled(ui, form, "Opponent"), "Opponent", players, opponent)
        if choices.opponent != PERSON:
            sides: dict[Side, str] = {0: game.sides[0], 1: game.sides[1], "random": "Either"}
            label = f"You play ({game.sides[0]} first)"
            choices.side = segmented(ui, labelled(ui, form, label), sides, choices.side)
            ui.paragraph(ui_of(game).caution(game, choices.opponent, choices.side), form, "small", "accent")
        else:
            first, second = (
                text_field(ui, labelled(ui, place, side), f"{side}'s name", name)[:40]
                for place, side, name in zip(
                    columns(cut_top(form, 64), 2), game.sides, choices.names, strict=True
                )
            )
            choices.names = (first, second)

    def _scene(self, game: Game) -> Scene:
        choices = self.choices
        if choices.opponent == PERSON:
            first, second = (
                name.strip() or side for name, side in zip(choices.names, game.sides, strict=True)
            )
            return PlayScene(self.app, Record(game), Pairing((PERSON, PERSON), (first, second)))
        return new_game(self.app, game, choices.opponent, None if choices.side == "random" else choices.side)


class WatchSetupScene(_SetupScene):
    title, start_label = "Watch", "Start watching"

    def _pick_players(self, ui: Ui, form: FRect, game: Game) -> None:
        players = self.roster.players(game)
        first, second = (
            dropdown(ui, labelled(ui, form, side), side, players, name if name in players else "medium")
            for side, name in zip(game.sides, self.choices.watched, strict=True)
        )
        self.choices.watched = (first, second)

    def _scene(self, game: Game) -> Scene:
        return WatchScene(self.app, Record(game), self.choices.watched)
