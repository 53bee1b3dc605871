"""Sets a position up, as from a physical board."""

from collections.abc import Callable

from pygame import FRect

from game.base import Game
from game.errors import UserError
from game.record import Record
from ui import words
from ui.games.base import Picture
from ui.games.catalog import view_of
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom
from ui.kit.theme import CONTROL
from ui.kit.widgets import button, labelled, segmented
from ui.panels.choices import pick_game
from ui.scenes.scene import Scene
from ui.shell import Shell


class EditorScene(Scene):
    def __init__(self, app: Shell, record: Record, then: Callable[[Record], None]) -> None:
        """It closes itself before `then` acts."""
        super().__init__(app)
        self.then, self.placing = then, 0
        self._begin(record)

    def _begin(self, record: Record) -> None:
        self.game, self.view, self._record = record.game, view_of(record.game), record
        self.pieces, self.side = record.game.pieces(record.state), record.side
        self._checked: tuple[object, Record | str] | None = None

    def shown_game(self) -> Game:
        return self.game

    def draw(self, ui: Ui) -> None:
        area, form = self.board_and_panel(ui, self.view.aspect(), "Set up a position")
        if (game := pick_game(ui, form, self.game)).name != self.game.name:
            self._begin(Record(game))
        self._draw_board(ui, area)
        sides = dict(enumerate(game.sides))
        self.placing = segmented(ui, labelled(ui, form, "A click places, or takes away"), sides, self.placing)
        result = self._result()
        if not game.pieces_show_the_turn:
            movers = {side: f"{name} to move" for side, name in sides.items()}
            self.side = segmented(ui, labelled(ui, form, "Turn"), movers, self.side)
        if button(ui, cut_bottom(form, 48), "Analyse", "analyse", "primary", isinstance(result, Record)):
            assert isinstance(result, Record)
            self.app.pop()
            self.then(result)
        clear, restart = columns(cut_bottom(form, CONTROL), 2)
        if button(ui, clear, "Empty", "delete"):
            self.pieces = {}
        if button(ui, restart, "The start", "first"):
            self._begin(Record(game))
        with ui.clipped(form):
            if isinstance(result, str):
                ui.paragraph(words.sentence(result), form, "small", "danger")
            else:
                ui.paragraph(
                    result.outcome.reason if result.outcome else f"{game.sides[result.side]} to move.",
                    form,
                    "small",
                )

    def _draw_board(self, ui: Ui, area: FRect) -> None:
        shown = self.app.preferences
        self.view.draw(ui, area, Picture(self.pieces, coordinates=True, dark_squares=shown.dark_squares))
        if (cell := self.view.cell_under(ui)) and self.game.can_hold(cell):
            if cell not in self.pieces:
                ui.art(self.view.piece_art[self.placing], self.view.cell_area(cell).scale_by(0.8), alpha=110)
            if ui.clicked(self.view.cell_area(cell)) and self.pieces.pop(cell, None) != self.placing:
                self.pieces[cell] = self.placing

    def _result(self) -> Record | str:
        """The position, or what is wrong with it."""
        setting = (dict(self.pieces), self.side)
        if setting == (self.game.pieces(self._record.state), self._record.side):
            return self._record
        if not self._checked or self._checked[0] != setting:
            try:
                self._checked = setting, Record(self.game, start=self.game.position_of(*setting))
            except UserError as error:
                self._checked = setting, str(error)
        return self._checked[1]
