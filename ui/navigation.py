"""Makes the screen for a route. Importing this module imports every scene."""

from typing import assert_never

from ai.models import store
from game.saved import PERSON
from ui import routes
from ui.controllers.pasting import read_pasted
from ui.routes import Page
from ui.scenes import games
from ui.scenes.help import KeysScene
from ui.scenes.model import ModelScene
from ui.scenes.models import ModelsScene, importing
from ui.scenes.progress import ProgressScene
from ui.scenes.review import ReviewScene
from ui.scenes.scene import Scene
from ui.scenes.settings import SettingsScene
from ui.scenes.setup import PlaySetupScene, WatchSetupScene
from ui.scenes.train_setup import TrainSetupScene
from ui.shell import Shell


def scene_for(app: Shell, route: routes.Route) -> Scene:
    match route:
        case Page.PLAY:
            return PlaySetupScene(app)
        case Page.WATCH:
            return WatchSetupScene(app)
        case Page.TRAIN:
            return ProgressScene(app, app.jobs.training) if app.jobs.training else TrainSetupScene(app)
        case Page.GAMES:
            return games.GamesScene(app)
        case Page.MODELS:
            return ModelsScene(app)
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
        case routes.File(path):
            return importing(app, path) if path.suffix.lower() == ".zip" else games.open_game(app, path)
        case routes.Paste(text, beside):
            return ReviewScene(
                app, read_pasted(text, beside or app.preferences.game), (PERSON, PERSON), "Analysis"
            )
        case routes.Review(record, players):
            return ReviewScene(app, record, players)
    assert_never(route)
