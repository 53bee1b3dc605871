"""The interface of every solver."""

from abc import ABC, abstractmethod

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.players.base import Player, Ratings
from game.base import Game
from game.state import NO_MOVE, Ints, States


class Solver(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        """For the side to move: positive for a win, 0 for a draw, and higher for a quicker win."""

    def scores(self, states: States) -> Ints:
        """The values as `foxfour solve` prints them."""
        return self.values(states)

    def move_values(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        """The value of each move for the side that plays it."""
        legal = self.game.moves(states) != NO_MOVE
        ratings = np.full(legal.shape, -np.inf)
        ratings[legal] = -self.values(self.game.children(states)[2], cancel)
        return ratings


class PerfectPlayer(Player):
    """Wins as fast as it can, and loses as slowly."""

    fixed_ratings = True

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.game)
        self.solver = solver

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        return self.solver.move_values(states, cancel)
