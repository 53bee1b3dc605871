"""Uses the window at random. It writes only inside the given folder."""

import random

import pygame

from ui.scenes.files import FileScene

KEYS = [
    *(pygame.K_TAB, pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_PAGEDOWN),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END),
    *(pygame.K_4, pygame.K_h, pygame.K_v, pygame.K_f, pygame.K_m, pygame.K_c, pygame.K_s, pygame.K_o),
]
TRAINING = {"Start training", "Train more", "Stop and keep", "Pause", "Train another"}


def misuse(window, events, folder, keep_training=False):
    """Returns the kinds of screen that it reached."""
    chance, seen = random.Random(3), set()
    folder.mkdir(exist_ok=True)
    while window.sent < events:
        seen.add(type(window.scene).__name__)
        if isinstance(window.scene, FileScene):
            window.scene.folder, window.scene.entries = folder, []
            if window.scene.suffixes == (".py",) or chance.random() < 0.5:  # an export starts a process
                window.app.pop()
                window.send()
            else:
                window.scene.name = chance.choice(["", "é <b>", "a.json", "a.zip", "a\0"])
                window.click(*{"Save", "Open"} & window.app.ui.targets.keys())
            continue
        avoided = TRAINING if keep_training else {"Start training", "Train more"}
        targets = window.app.ui.targets
        anywhere = pygame.FRect(chance.uniform(0, 1000), chance.uniform(0, 740), 1, 1)
        area = chance.choice(list(targets.values())) if targets and chance.random() < 0.6 else anywhere
        if (
            any(area.colliderect(targets[name]) for name in avoided & targets.keys())
            or window.app.ui.focus in avoided
        ):
            window.app.ui.focus = None
        elif (kind := chance.random()) < 0.55:
            window.drag(area, area if chance.random() < 0.9 else anywhere)
        elif kind < 0.9:
            modifier = pygame.KMOD_LCTRL if chance.random() < 0.1 else 0
            window.send(pygame.Event(pygame.KEYDOWN, key=chance.choice(KEYS), mod=modifier, unicode=""))
        elif kind < 0.93:
            window.send(pygame.Event(pygame.TEXTINPUT, text=chance.choice("?9é<")))
        else:
            window.scroll(area, chance.choice((-3, 3)))
    return seen
