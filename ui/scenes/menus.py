"""The screens that can be opened by name. Importing this module imports every scene."""

from collections.abc import Callable

from ai.models import store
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

MENUS: dict[str, Callable[..., Scene]] = {
    "play": PlaySetupScene,
    "watch": WatchSetupScene,
    "train": lambda app: ProgressScene(app, app.training) if app.training else TrainSetupScene(app),
    "models": ModelsScene,
    "model": lambda app, name: ModelScene(app, store.find(name)),
    "games": games.GamesScene,
    "continue": games.resume,
    "choose": games.choose_game,
    "paste": games.pasted,
    "file": lambda app, path: (importing if path.suffix.lower() == ".zip" else games.open_game)(app, path),
    "review": ReviewScene,
    "keys": KeysScene,
    "settings": SettingsScene,
}
