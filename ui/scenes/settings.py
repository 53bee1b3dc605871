"""The user's settings."""

from game.folders import data_folder
from ui.kit.frame import Ui
from ui.kit.layout import cut_top, inset
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button, switch
from ui.routes import Page
from ui.scenes.scene import Scene

_SWITCHES = {
    "sound": ("Sound", "A knock for each move, and a chime at the end."),
    "animations": ("Animations", "Pieces slide and discs drop. Turn this off for reduced motion."),
    "show_targets": ("Show legal moves", "Marks where your piece can go."),
    "coordinates": ("Coordinates", "Letters and numbers at the edge of the board."),
    "evaluation_bar": ("Evaluation bar", "Shows who is ahead, beside the board."),
    "teaching": ("Teaching mode", "Stops at a blunder, says why, and offers to take it back."),
    "dark_squares": ("Dark squares", "Fox and Hounds on the dark squares, as most rule books have it."),
    "fullscreen": ("Fullscreen", "The game fills the screen."),
}


class SettingsScene(Scene):
    def draw(self, ui: Ui) -> None:
        page, preferences = self.page(ui, "Settings", 640), self.app.preferences
        for name, (title, explanation) in _SWITCHES.items():
            card = cut_top(page, 58)
            ui.box(card, "panel")
            content = inset(card, PAD, 6)
            if (value := switch(ui, content, title, getattr(preferences, name))) != getattr(
                preferences, name
            ):
                setattr(preferences, name, value)
                self.app.save_preferences()
            ui.text(title, cut_top(content, 24, 0), bold=True)
            ui.text(explanation, content, "small", "muted")
        if button(ui, cut_top(page, CONTROL), "Keys", "help"):
            self.app.open(Page.KEYS)
        ui.paragraph(
            f"Your settings, games and models are kept in {data_folder()}",
            inset(page, PAD),
            "small",
        )
