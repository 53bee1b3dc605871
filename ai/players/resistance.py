"""What to play when every move loses at once."""

import numpy as np

from game.base import Game
from game.foresight import LOSES, WINS, move_outcomes
from game.state import NO_MOVE, Ratings, States


def resisting(game: Game, states: States, ratings: Ratings) -> Ratings:
    """There a person still blocks one of the threats, in case the other has not been seen."""
    legal = game.moves(states) != NO_MOVE
    doomed = np.flatnonzero(
        ((move_outcomes(game.rules, states, game.max_moves) == LOSES) == legal).all(axis=1)
    )
    if not len(doomed):
        return ratings
    parents, actions, children = game.children(states[doomed])
    wins, replies = move_outcomes(game.rules, children, game.max_moves) == WINS, game.moves(children)
    wanted = np.zeros((len(doomed), game.num_actions), np.bool_)  # by the other side, after some other move
    rows, slots = np.nonzero(wins & (replies != actions[:, None]))
    wanted[parents[rows], replies[rows, slots]] = True
    ratings, part = ratings.copy(), np.full((len(doomed), game.max_moves), -np.inf)
    part[legal[doomed]] = 2 * wanted[parents, actions] - wins.sum(axis=1) - game.max_moves
    ratings[doomed] = part
    return ratings
