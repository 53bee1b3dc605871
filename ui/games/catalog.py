"""How each family of games is shown."""

from game.base import Game
from ui.games.base import BoardView, GameUi
from ui.games.connectx import CONNECT_X
from ui.games.foxhounds import FOX_AND_HOUNDS

GAME_UIS: dict[str, GameUi] = {"fox-hounds": FOX_AND_HOUNDS, "connectx": CONNECT_X}


def ui_of(game: Game) -> GameUi:
    return GAME_UIS[game.family]


def view_of(game: Game) -> BoardView:
    return ui_of(game).view(game.columns, game.rows)


def colour_of(game: Game, side: int) -> str:
    return "#{:02x}{:02x}{:02x}".format(*game.colours[side])
