"""Choosing a game and a player, for the screens that set something up."""

from pygame import FRect

from ai.games.catalog import profile_of
from ai.models import store
from ai.models.store import MODEL
from ai.players.catalog import NAMES
from game.base import Game
from game.catalog import FAMILIES, load_game
from ui import words
from ui.games.catalog import ui_of
from ui.kit.frame import Ui
from ui.kit.widgets import dropdown, labelled, segmented

_DURATIONS = (20, 60, 120, 300, 600, 1800, 3600, 3 * 3600)


def pick_game(ui: Ui, form: FRect, game: Game) -> Game:
    titles = {family: load_game(family).title for family in FAMILIES}
    family = segmented(ui, labelled(ui, form, "Game"), titles, game.family)
    game = game if family == game.family else load_game(family)
    return load_game(ui_of(game).pick_variant(ui, form, game))


def pick_duration(ui: Ui, form: FRect, seconds: int) -> int:
    options = {option: words.duration(option) for option in sorted({*_DURATIONS, seconds})}
    return dropdown(ui, labelled(ui, form, "Duration"), "Duration", options, seconds)


class Roster:
    """The players on offer. The models are read from disk once, when a screen opens."""

    def __init__(self) -> None:
        models = sorted(store.all_models(), key=lambda stored: stored.shipped)
        self._models = [stored for stored in models if not stored.problem()]

    def players(self, game: Game) -> dict[str, str]:
        """Titles by name."""
        names = [name for name in NAMES if name != "perfect" or profile_of(game).solver()]
        names += [MODEL + stored.name for stored in self._models if stored.card.plays(game)]
        return {name: words.player_title(name) for name in names}
