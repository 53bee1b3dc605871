"""Uses the window at random. It writes only inside the given folder."""

import itertools
import random

import pygame

from ai.models import store
from game.saved import read_game
from ui.controllers import library
from ui.scenes.files import FileScene
from ui.scenes.play import PlayScene

KEYS = [
    *(pygame.K_TAB, pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_PAGEDOWN),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END),
    *(pygame.K_4, pygame.K_h, pygame.K_v, pygame.K_f, pygame.K_m, pygame.K_c, pygame.K_s, pygame.K_o),
]
TRAINING = {"Start training", "Train more", "Stop and keep", "Pause", "Train another"}
TOO_LONG = {"Start the study", "Resume"}


class Ledger:
    """Every game that has been played and every run that has been started."""

    def __init__(self, window):
        self.window, self.plays, self.jobs = window, set(), set()

    def note(self):
        self.plays |= {scene.play for scene in self.window.app.scenes if isinstance(scene, PlayScene)}
        self.jobs |= {self.window.app.jobs.training} - {None}
        assert [job for job in self.jobs if not job.done] in ([], [self.window.app.jobs.training])

    def check(self):
        """A continued game has moved on to another file, which holds the earlier play's moves."""
        kept = [read_game(path)[0] for path in library.game_files()]
        for play in self.plays:
            if len(play.record.actions) > play.set_up_plies and not play.autosave.failure:
                saved = play.saved()
                same = [game for game in kept if (game.game, game.start) == (saved.game, saved.start)]
                assert any(game.takebacks or game.moves[: len(saved.moves)] == saved.moves for game in same)
        for job in self.jobs:
            assert job.done and not job.failure
            if job.progress.games and (stored := store.find_by_name(job.plan.name)):
                assert stored.card.games >= job.progress.games


def misuse(window, events, folder, keep_training=False, detours=()):
    """Returns the kinds of screen that it reached.

    Now and then it goes home and takes the next of `detours`, which makes a screen that is hard to reach.
    In the end it quits, and no game or training may be lost.
    """
    chance, seen, ledger = random.Random(3), set(), Ledger(window)
    folder.mkdir(exist_ok=True)
    turns, due = itertools.cycle(detours), 0
    while window.sent < events:
        if detours and window.sent >= due:
            for _ in window.app.scenes[1:]:
                window.app.pop()
            window.app.push(next(turns)())
            window.send()
            due = window.sent + 200
        seen.add(type(window.scene).__name__)
        ledger.note()
        if isinstance(window.scene, FileScene):
            window.scene.folder, window.scene.entries = folder, []
            if window.scene.suffixes == (".py",) or chance.random() < 0.5:  # an export starts a process
                window.app.pop()
                window.send()
            else:
                window.scene.name = chance.choice(["", "é <b>", "a.json", "a.zip", "a\0"])
                window.click(*{"Save", "Open"} & window.app.ui.targets.keys())
            continue
        avoided = TOO_LONG | (TRAINING if keep_training else set())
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
    ledger.note()
    window.send(pygame.Event(pygame.QUIT))
    window.wait(lambda: window.app.finished)
    ledger.check()
    return seen
