"""Positions to practise: where the network, playing alone against every reply, goes against the search.

Self-play meets an odd reply too seldom to learn the answer to it. Only the rules and the network itself
are asked here, so a model stays self-taught.
"""

from typing import NamedTuple

import numpy as np

from ai.cancel import Cancel
from ai.search.forest import Evaluator, Forest, new_cache
from game.base import Game, is_over, payoffs, to_move
from game.state import Floats, Ints, States

_DRILLS_PER_POSITION = 3
_SIMULATIONS = 16
_AT_ONCE = 1024
_LEAST_ERROR = 0.0005  # what it already knows is practised too, or it would be forgotten
_LEAST_DOUBT = 0.005


class Drills(NamedTuple):
    states: States
    """The worse the network does in a position, the more often it is listed."""
    simulations: int
    """What it took to find them."""


def find_drills(
    game: Game, alone: Evaluator, quick: Evaluator, lines: int, rng: np.random.Generator, cancel: Cancel
) -> Drills:
    """The network takes the side that it expects to win, and a line ends where that win is gone.

    `alone` chooses its moves, and `quick` serves the search. Of too many lines, doubtful ones are preferred.
    """
    states = game.all_starts()
    side = int(to_move(states[0])) ^ int(alone(states)[1].mean() < 0)
    if to_move(states[0]) != side:
        states = _replies(game, quick, states, side).going_on(lines, rng)
    met, errors = [], []
    while len(states):
        judged = (_judge(game, alone, quick, some, cancel) for some in _parts(states))
        actions, error, values = map(np.concatenate, zip(*judged, strict=True))
        after = game.step(states, actions)
        followed = (values > 0) & ~is_over(after)
        replies = _replies(game, quick, after[followed], side)
        error[followed] += (values[followed] - replies.worst).clip(0) ** 2  # the search can overlook a reply
        met.append(states)
        errors.append(error)
        states = replies.going_on(lines, rng)
    if not met:
        return Drills(states, 0)
    weights = _LEAST_ERROR + np.concatenate(errors).astype(np.float64)
    drills = rng.choice(np.concatenate(met), _DRILLS_PER_POSITION * len(weights), p=weights / weights.sum())
    return Drills(drills, _SIMULATIONS * len(weights))


class _Replies(NamedTuple):
    states: States
    values: Floats
    worst: Floats
    """The lowest value that can follow each position."""

    def going_on(self, most: int, rng: np.random.Generator) -> States:
        order = np.argsort(rng.standard_exponential(len(self.values)) / (_LEAST_DOUBT + 1 - self.values))
        return self.states[order[~is_over(self.states[order])][:most]]


def _replies(game: Game, quick: Evaluator, states: States, side: int) -> _Replies:
    parents, _, children = game.children(states)
    _, distinct, places = np.unique(game.keys(children), return_index=True, return_inverse=True)
    children = children[distinct]
    values = payoffs(children, side).astype(np.float32)
    if (unfinished := ~is_over(children)).any():
        values[unfinished] = np.concatenate([quick(some)[1] for some in _parts(children[unfinished])])
    worst = np.ones(len(states), np.float32)
    np.minimum.at(worst, parents, values[places])
    return _Replies(children, values, worst)


def _parts(states: States) -> list[States]:
    return np.split(states, range(_AT_ONCE, len(states), _AT_ONCE))


def _judge(
    game: Game, alone: Evaluator, quick: Evaluator, states: States, cancel: Cancel
) -> tuple[Ints, Floats, Floats]:
    """The network's move; the squared errors of its policy and its value; and the move's value."""
    forest = Forest(game, states, _SIMULATIONS)
    forest.search(quick, new_cache(game, 0), _SIMULATIONS, cancel=cancel)
    roots, (logits, estimates) = forest.roots(), alone(states)
    logits, values = np.where(roots.legal, logits, -np.inf), np.where(roots.legal, roots.values, -1)
    policy = np.exp(logits - logits.max(axis=1, keepdims=True))
    regret = np.average((values.max(axis=1, keepdims=True) - values) ** 2, axis=1, weights=policy)
    chosen = np.arange(len(states)), logits.argmax(axis=1)
    return game.moves(states)[chosen], regret + (estimates - roots.value) ** 2, values[chosen]
