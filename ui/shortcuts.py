"""The keys that work on every screen."""

import pygame

from ui.kit.frame import Ui
from ui.routes import Page
from ui.scenes.notices import WaitingScene
from ui.scenes.scene import Scene
from ui.shell import Shell


def answer_shortcuts(app: Shell, ui: Ui) -> None:
    """After the scene, which may have used the event up."""
    if isinstance(app.scene, WaitingScene):
        return
    if ui.event.type == pygame.TEXTINPUT and ui.event.text == "?" and not ui.entry:
        if not (isinstance(app.scene, Scene) and app.scene.lists_keys):
            app.open(Page.KEYS)
    elif ui.command(pygame.K_o):
        app.open(Page.OPEN)
    elif ui.command(pygame.K_v):
        app.paste()
    elif ui.key(pygame.K_F11):
        app.preferences.fullscreen = not app.preferences.fullscreen
        app.save_preferences()
    elif ui.key(pygame.K_m):
        app.preferences.sound = not app.preferences.sound
        app.flash("Sound on" if app.preferences.sound else "Sound off")
        app.save_preferences()
