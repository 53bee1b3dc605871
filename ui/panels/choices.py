"""Choosing a game and a player, for the screens that set something up."""

from pygame import FRect

from ai.agents.registry import AGENT, Agents
from ai.games.catalog import profile_of
from ai.models import store
from ai.models.store import MODEL
from ai.players.catalog import NAMES
from ai.players.levels import LEVELS
from ai.players.matching import MATCH_ME
from game.base import Game
from game.catalog import FAMILIES, load_game
from game.saved import PERSON
from ui import words
from ui.games.catalog import ui_of
from ui.kit.frame import Ui
from ui.kit.widgets import labelled, segmented


def pick_family(ui: Ui, area: FRect, family: str) -> str:
    return segmented(ui, area, {name: load_game(name).title for name in FAMILIES}, family)


def pick_game(ui: Ui, form: FRect, game: Game) -> Game:
    family = pick_family(ui, labelled(ui, form, "Game"), game.family)
    game = game if family == game.family else load_game(family)
    return load_game(ui_of(game).pick_variant(ui, form, game))


class Roster:
    """The players on offer. The models are read from disk once, when a screen opens."""

    def __init__(self) -> None:
        models = sorted(store.all_models(), key=lambda stored: stored.shipped)
        self._models = [stored for stored in models if not stored.problem()]
        self._agents = [AGENT + file for file in Agents.load()[0].files]

    def opponents(self, game: Game) -> dict[str, str]:
        """For a person: the levels first."""
        players = self.players(game)
        levels = {name: players.pop(name) for name in LEVELS}
        return {**levels, MATCH_ME: words.player_title(MATCH_ME), PERSON: "Another person", **players}

    def players(self, game: Game) -> dict[str, str]:
        """Titles by name."""
        names = [name for name in NAMES if name != "perfect" or profile_of(game).solver()]
        names += self._agents
        names += [MODEL + stored.name for stored in self._models if stored.card.plays(game)]
        return words.player_titles(names)
