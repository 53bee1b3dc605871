"""Choosing a game and a player, for the screens that set something up."""

from pygame import FRect

from ai.models import store
from ai.players.catalog import MODEL, NAMES
from ai.solvers.catalog import find_solver
from game.base import Game
from game.catalog import FAMILIES as GAMES
from game.catalog import load_game
from ui import words
from ui.boards.families import FAMILIES
from ui.kit.frame import Ui
from ui.kit.widgets import labelled, segmented


def pick_game(ui: Ui, form: FRect, game: Game) -> Game:
    titles = {family: load_game(family).title for family in GAMES}
    family = segmented(ui, labelled(ui, form, "Game"), titles, game.family)
    game = game if family == game.family else load_game(family)
    return load_game(FAMILIES[family].pick_variant(ui, form, game))


class Roster:
    """The players on offer. The models are read from disk once, when a screen opens."""

    def __init__(self) -> None:
        models = sorted(store.all_models(), key=lambda stored: stored.shipped)
        self._models = [stored for stored in models if not stored.problem()]

    def players(self, game: Game) -> dict[str, str]:
        """Titles by name."""
        names = [name for name in NAMES if name != "perfect" or find_solver(game)]
        names += [MODEL + stored.name for stored in self._models if stored.card.plays(game)]
        return {name: words.player_title(name) for name in names}
