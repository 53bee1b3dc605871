"""The interface of every solver."""

from abc import ABC, abstractmethod

import numpy as np

from ai.cancel import NEVER, Cancel
from game.base import Game
from game.state import NO_MOVE, Ints, Ratings, States


class Solver(ABC):
    """One thread at a time may use it. To limit its time, give it a `Deadline` as `cancel`."""

    tabled = True
    """Whether it looks its answers up in a table that it fills once. Such a solver needs no time limit."""
    quick = True
    """Whether it can go through thousands of positions, from the start of the game, in seconds."""

    has_book = False
    """Whether early positions are easier for it than later ones."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def compile(self) -> None:  # noqa: B027
        """Has its kernels compiled ahead of any question, if that takes little memory."""

    def prepare(self) -> None:  # noqa: B027
        """Does the loading and compiling that should not count against a time limit."""

    def anticipate(self, states: States, cancel: Cancel = NEVER) -> None:  # noqa: B027
        """Says that these will be asked for one by one. It takes a short time for each."""

    def progress(self) -> str:
        """Of the search that is going on."""
        return "still searching"

    @abstractmethod
    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        """For the side to move: positive for a win, 0 for a draw, and higher for a quicker win."""

    def plies(self, states: States, values: Ints) -> Ints:
        """How long games with these values go on, or -1 where the solver does not know."""
        return np.full(len(states), -1)

    def best_ratings(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        """Highest for some move with the best value. It may be quicker than `move_values`."""
        return self.move_values(states, cancel)

    def scores(self, states: States, cancel: Cancel = NEVER) -> Ints:
        """The values as `foxfour solve` prints them."""
        return self.values(states, cancel)

    def action_scores(self, states: States, cancel: Cancel = NEVER) -> list[list[int | None]]:
        """[state, action]: the score of playing it, as the mover sees that. None where it is illegal."""
        scores: list[list[int | None]] = [[None] * self.game.num_actions for _ in states]
        parents, actions, children = self.game.children(states)
        for parent, action, score in zip(
            parents, actions, self._scores_of_moves(children, cancel).tolist(), strict=True
        ):
            scores[parent][action] = score
        return scores

    def _scores_of_moves(self, children: States, cancel: Cancel) -> Ints:
        return -self.scores(children, cancel)

    def move_values(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        """The value of each move for the side that plays it."""
        legal = self.game.moves(states) != NO_MOVE
        ratings = np.full(legal.shape, -np.inf)
        ratings[legal] = -self.values(self.game.children(states)[2], cancel)
        return ratings

    def preferences(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        """What `perfect` plays by: the quickest win, or else the move that leaves most room for a slip."""
        ratings = self.move_values(states, cancel)
        children, legal = self.game.children(states)[2], np.isfinite(ratings)
        replies = self.game.moves(children) != NO_MOVE
        slips = replies & (self.move_values(children, cancel) < 0)
        ratings[legal] += slips.sum(axis=1) / (1 + replies.sum(axis=1)) * (ratings[legal] < 0)
        return ratings
