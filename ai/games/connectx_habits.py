"""How beginners play Connect X: they add to lines, and miss some threats, slanting ones most."""

import numpy as np

from ai.players.levels import Level
from game.base import Game, to_move
from game.connectx.planes import DIRECTIONS, LANDING, SHORT
from game.connectx.rules import Size, landing, run_length
from game.jit import kernel
from game.state import NO_MOVE, SIDE, Ints, Ratings, States, word

_MISSED = np.array([0.35, 1, 1, 0.1])  # how readily a line is, in each of DIRECTIONS
_WINS, _BLOCKS, _GIVES_AWAY = 0, 1, 2
_WORTH = np.array([100, 30, -10])


def leanings(game: Game, states: States) -> Ratings:
    """Towards the middle, and towards cells that add to a line, one's own above all."""
    planes, rows, own = game.encoding("full").compact(states), np.arange(len(states)), to_move(states)
    lines = (planes[..., SHORT + 2 : SHORT + 6] * planes[..., LANDING, None]).sum(axis=1)
    worth = 0.5 * lines[rows, :, own] + 0.25 * lines[rows, :, 1 - own] + 0.15 * lines[rows, :, 2 + own]
    worth += 0.3 * (1 - np.abs(np.linspace(-1, 1, game.columns)))
    return np.take_along_axis(worth, game.moves(states, pad_with_first=True), axis=1)


def overlook(game: Game, states: States, ratings: Ratings, level: Level, rng: np.random.Generator) -> Ratings:
    """Where something has escaped it, it plays by what it has seen and by habit."""
    moves = game.moves(states)
    events = _events(game.rules, np.ascontiguousarray(states), moves)
    blind = (rng.random((len(states), 1)) < level.overlooks * _MISSED) @ (1 << np.arange(len(DIRECTIONS)))
    seen = events & ~blind[:, None, None] != 0
    if not level.overlooks_wins:  # nor does it miss both of two threats
        seen[..., _WINS] = events[..., _WINS] != 0
        seen[..., _BLOCKS] |= (events[..., _BLOCKS] != 0) & (
            np.count_nonzero(events[..., _BLOCKS], axis=1) > 1
        )[:, None]
    escaped = (seen != (events != 0)).any(axis=(1, 2))
    by_habit = seen @ _WORTH + leanings(game, states) + 0.3 * rng.standard_normal(moves.shape)
    by_habit -= 2 * ((events[..., :_GIVES_AWAY] != 0) & ~seen[..., :_GIVES_AWAY]).any(axis=2)
    return np.where(escaped[:, None] & (moves != NO_MOVE), by_habit, ratings)


@kernel
def _events(rules: Size, states: States, moves: Ints) -> Ints:
    """[state, move, event]: a bit for each direction in which the move does that."""
    events = np.zeros((*moves.shape, 3), np.int64)
    for row, slot in np.ndindex(moves.shape):
        state, column = states[row], int(moves[row, slot])
        for event in range(3 if column != NO_MOVE else 0):
            side = word(state, SIDE) ^ (event != _WINS)
            cell = landing(rules, state, column) << (event == _GIVES_AWAY) & (1 << rules.rows) - 1
            for direction, (east, north) in enumerate(DIRECTIONS):
                length = run_length(rules, state, side, column, cell, east, north)
                length += run_length(rules, state, side, column, cell, -east, -north)
                events[row, slot, event] |= (length + 1 >= rules.in_a_row) << direction
    return events
