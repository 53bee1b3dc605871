"""The screens that Home leads to. Importing this module imports every scene."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ui.scenes.models import ModelsScene
from ui.scenes.progress import ProgressScene
from ui.scenes.scene import Scene
from ui.scenes.settings import SettingsScene
from ui.scenes.setup import PlaySetupScene, WatchSetupScene
from ui.scenes.train_setup import TrainSetupScene

if TYPE_CHECKING:
    from ui.app import App

MENUS: dict[str, Callable[["App"], Scene]] = {
    "play": PlaySetupScene,
    "watch": WatchSetupScene,
    "train": lambda app: ProgressScene(app, app.training) if app.training else TrainSetupScene(app),
    "models": ModelsScene,
    "settings": SettingsScene,
}
