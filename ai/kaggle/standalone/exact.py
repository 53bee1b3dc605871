"""The solver, on Kaggle's clock."""

import threading

from ai.cancel import NEVER, Deadline, OutOfTimeError
from ai.kaggle.standalone.clock import Clock
from ai.kaggle.standalone.compiled import HAS_NUMBA
from ai.solvers.connectx import bitboards
from ai.solvers.connectx.engine import Engine
from ai.solvers.connectx.table import new_table
from game.base import Game
from game.state import State

_TABLE_MEGABYTES = 64 if HAS_NUMBA else 4  # Python's own records take twenty times as much
_WITHIN_REACH = 34 if HAS_NUMBA else 20  # empty cells; with more, only a quick win can be found
_FOR_A_QUICK_WIN = 0.2 if HAS_NUMBA else 0.05  # of a move's time


class ExactMoves:
    def __init__(self, game: Game) -> None:
        board = bitboards.board_of(game.rules)
        self._engine = Engine(board, new_table(_TABLE_MEGABYTES, board.words))
        if not HAS_NUMBA:
            self._engine.nodes_between_checks = 50
        self._ready = False  # it stays so if the host's Numba cannot compile the solver
        self._compiling = threading.Thread(target=self._compile, daemon=True)
        self._compiling.start()

    def _compile(self) -> None:
        self._engine.warm_up()
        self._ready = True

    def column(self, state: State, columns: list[int], clock: Clock) -> int | None:
        """A move with the best score, if that can be found in time."""
        position = bitboards.discs_of(self._engine.board, state)
        hopeful = self._engine.board.size - (position[0] | position[1]).bit_count() <= _WITHIN_REACH
        self._compiling.join(max(0.0, clock.left(0.2, 0.5)))
        if not self._ready:
            return None
        if hopeful:
            seconds = max(clock.left(0.75), 0) + clock.left(0, 0.15) - clock.left(0)
        else:
            seconds = clock.left(_FOR_A_QUICK_WIN)
        try:
            return self._engine.best_column(position, columns, Deadline(seconds, NEVER))[0]
        except OutOfTimeError:
            return None
