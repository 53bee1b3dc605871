"""Asks for the side and the opponent, before a game goes on from some position."""

import pygame

from game.record import Record
from game.saved import PERSON
from ui.controllers.play import Pairing
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD
from ui.kit.widgets import button, dropdown, labelled, segmented
from ui.panels.choices import Roster
from ui.scenes.play import PlayScene
from ui.scenes.scene import Scene
from ui.shell import Shell


class PlayOnScene(Scene):
    modal = True

    def __init__(self, app: Shell, record: Record, players: tuple[str, str]) -> None:
        """It suggests the side to move, and the opponent of the game if that was one of the user's."""
        super().__init__(app)
        self.record, self.side, self.opponents = record, record.side, Roster().opponents(record.game)
        met = [player for player in players if player != PERSON and player in self.opponents]
        self.opponent = met[0] if met and PERSON in players else "expert"

    def draw(self, ui: Ui) -> None:
        card, game = centred(ui.area, 400, 304), self.record.game
        ui.box(card, "panel", 12, border="raised")
        form = inset(card, MARGIN)
        ui.text("Play on from here", cut_top(form, 32, PAD), "heading", bold=True)
        self.opponent = dropdown(
            ui, labelled(ui, form, "Opponent"), "Opponent", self.opponents, self.opponent
        )
        if self.opponent != PERSON:
            label = f"You play ({game.sides[self.record.side]} to move)"
            self.side = segmented(ui, labelled(ui, form, label), dict(enumerate(game.sides)), self.side)
        buttons = cut_bottom(form, CONTROL)
        if button(ui, cut_right(buttons, 144), "Start game", "play", "primary") or ui.key(pygame.K_RETURN):
            self.app.replace(
                PlayScene(self.app, self.record, Pairing.against(game, self.opponent, self.side))
            )
        elif button(ui, cut_right(buttons, 112), "Cancel") or ui.key(pygame.K_ESCAPE):
            self.app.pop()
