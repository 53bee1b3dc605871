"""Makes the screen for a route. Importing this module imports every scene."""

import os
from pathlib import Path
from typing import assert_never

from ai.models import store
from game.catalog import load_game
from game.record import Record
from ui import routes
from ui.controllers.pasting import read_pasted
from ui.routes import Page
from ui.scenes import games
from ui.scenes.agent import dropped_agent
from ui.scenes.analysis import AnalysisScene
from ui.scenes.collection import CollectionScene
from ui.scenes.help import KeysScene
from ui.scenes.learn import LearnScene
from ui.scenes.model import ModelScene
from ui.scenes.models import ModelsScene, importing
from ui.scenes.review import ReviewScene
from ui.scenes.scene import Scene
from ui.scenes.settings import SettingsScene
from ui.scenes.setup import PlaySetupScene, WatchSetupScene
from ui.scenes.studies import StudiesScene
from ui.scenes.train_setup import TrainSetupScene
from ui.scenes.training import TrainingScene
from ui.shell import Shell


def scene_for(app: Shell, route: routes.Route) -> Scene:
    match route:
        case Page.PLAY:
            return PlaySetupScene(app)
        case Page.LEARN:
            return LearnScene(app)
        case Page.ANALYSE:
            return AnalysisScene(app, Record(load_game(app.preferences.game)))
        case Page.WATCH:
            return WatchSetupScene(app)
        case Page.TRAIN:
            return TrainingScene(app, app.jobs.training) if app.jobs.training else TrainSetupScene(app)
        case Page.GAMES:
            return games.GamesScene(app)
        case Page.MODELS:
            return ModelsScene(app)
        case Page.STUDIES:
            return StudiesScene(app)
        case Page.SETTINGS:
            return SettingsScene(app)
        case Page.KEYS:
            return KeysScene(app)
        case Page.OPEN:
            return games.choose_game(app)
        case routes.Model(name):
            return ModelScene(app, store.find(name))
        case routes.Continue(path):
            return games.resume(app, path)
        case routes.Files(paths):
            return _opening(app, paths)
        case routes.Analysis(record):
            return AnalysisScene(app, record.up_to(None))
        case routes.Paste(text, beside):
            return AnalysisScene(app, read_pasted(text, beside or app.preferences.game))
        case routes.Review(record, players, names):
            return ReviewScene(app, record, players, names=names)
    assert_never(route)


def _opening(app: Shell, paths: tuple[Path, ...]) -> Scene:
    if len(paths) > 1 or os.path.isdir(paths[0]):  # noqa: PTH112
        return CollectionScene(app, paths)
    opener = {".zip": importing, ".py": dropped_agent}.get(paths[0].suffix.lower(), games.open_game)
    return opener(app, paths[0])
