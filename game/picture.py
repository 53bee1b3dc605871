"""A plain picture of any game's position, for notebooks and environments, which have no window."""

import numpy as np
from numpy.typing import NDArray

from game.base import Game
from game.state import State

_CELL = 48
_LIGHT, _DARK, _RIM = (236, 211, 165), (169, 119, 75), (29, 23, 18)


def picture(game: Game, state: State) -> NDArray[np.uint8]:
    """[height, width, RGB].

    The second side's pieces have a dot, so that colour is not all that tells them apart.
    """
    image = np.empty((game.rows, _CELL, game.columns, _CELL, 3))
    dark = game.checkered & (np.add.outer(np.arange(game.rows)[::-1], np.arange(game.columns)) % 2 == 0)
    image[:] = np.where(dark[..., None], _DARK, _LIGHT if game.checkered else _DARK)[:, None, :, None]
    offsets = np.arange(_CELL) - (_CELL - 1) / 2
    distance, pieces = np.hypot.outer(offsets, offsets)[..., None], game.pieces(state)
    for row, column in np.ndindex(game.rows, game.columns):
        side, cell = pieces.get((column, row)), image[-1 - row, :, column]
        discs = [] if side is None and game.checkered else [(0.42, _RIM)]
        discs += [] if side is None else [(0.39, game.colours[side]), (0.08 * side, _RIM)]
        for radius, colour in discs:
            cell += (radius * _CELL - distance + 0.5).clip(0, 1) * (colour - cell)
    return image.reshape(game.rows * _CELL, game.columns * _CELL, 3).round().astype(np.uint8)
