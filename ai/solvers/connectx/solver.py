"""The Connect X engine as a `Solver`, with the opening book and the shipped network to help it."""

import functools
import os
from contextlib import suppress

import numpy as np
from bitbully_databases import BitBullyDatabases

from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.models.network_model import PolicyValueNetwork
from ai.models.store import ModelError
from ai.players.base import Ratings
from ai.players.levels import level_model
from ai.solvers.base import Solver
from ai.solvers.connectx import bitboards
from ai.solvers.connectx.book import BOOK_RULES, NO_BOOK, Book, read_book
from ai.solvers.connectx.engine import Adviser, Engine, Position
from ai.solvers.connectx.table import new_table
from game.base import Game, is_over, payoffs, to_move
from game.foresight import LOSES, fates
from game.state import HEADER, NO_MOVE, Floats, Ints, Rules, State, States

TABLE_MEGABYTES = 256

_QUICK_CELLS = 25
_SECONDS_FOR_STYLE = 0.15


class ConnectXSolver(Solver):
    tabled = False

    def __init__(
        self, game: Game, book: bool = True, threads: int | None = None, megabytes: int = TABLE_MEGABYTES
    ) -> None:
        super().__init__(game)
        self.board = bitboards.board_of(game.rules)
        self.quick = self.board.size <= _QUICK_CELLS
        self._with_book, self._threads, self._megabytes = book, threads or os.cpu_count() or 1, megabytes

    @functools.cached_property
    def engine(self) -> Engine:
        rules, standard = self.game.rules, self.game.rules == BOOK_RULES
        book = opening_book() if standard and self._with_book else NO_BOOK
        adviser = self._adviser() if standard else None
        table = _table(rules, self._with_book, self._megabytes)
        engine = Engine(self.board, table, book, self._threads, adviser)
        engine.warm_up()
        return engine

    def prepare(self) -> None:
        _ = self.engine

    def _adviser(self) -> Adviser | None:
        try:
            model = level_model(self.game)
        except ModelError:  # it only makes the search quicker
            return None
        assert isinstance(model, PolicyValueNetwork)

        def logits(position: Position) -> Floats:
            return model.outputs(self.game, bitboards.states_of(self.board, *position))[0]

        return logits

    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        return np.array([self._value(state, cancel) for state in states], np.int64)

    def _value(self, state: State, cancel: Cancel) -> int:
        own, other = bitboards.discs_of(self.board, state)
        if is_over(state):
            last_ply = (own | other).bit_count() - 1
            return int(payoffs(state, to_move(state))) * bitboards.win_score(self.board, last_ply)
        return self.engine.score((own, other), cancel)

    def plies(self, states: States, values: Ints) -> Ints:
        empty = self.board.size - np.bitwise_count(states[:, HEADER:]).sum(axis=1, dtype=np.int64)
        latest = empty + 2 - 2 * np.abs(values)
        return np.where(values == 0, empty, latest - (latest + (values > 0)) % 2)

    def preferences(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        return np.stack([self._prefer(state, cancel) for state in states])

    def _prefer(self, state: State, cancel: Cancel) -> Ratings:
        """Only moves with the best score count. The search for equals and for traps may be cut short."""
        moves = self.game.moves(state[None])[0]
        columns, ratings = moves[moves != NO_MOVE].tolist(), np.where(moves == NO_MOVE, -np.inf, 0.0)
        position = bitboards.discs_of(self.board, state)
        column, score = self.engine.best_column(position, columns, cancel)
        best = {column: 0.0}
        with suppress(OutOfTimeError):
            briefly = Deadline(_SECONDS_FOR_STYLE, cancel)
            for column, reaches in self.engine.moves_that_reach(position, columns, score, briefly):
                best |= {column: 0.0} if reaches else {}
            if score <= 0 and len(best) > 1:
                best = {column: self._traps(state, column, -np.sign(score), briefly) for column in best}
        for column, traps in best.items():
            ratings[moves == column] = 1 + traps
        return ratings

    def _traps(self, state: State, column: int, their_result: int, cancel: Cancel) -> float:
        """The share of the replies that throw that result away. Those that lose at once fool nobody."""
        after = self.game.step(state[None], np.array([column]))
        replies = self.game.moves(after)[0]
        plausible = replies[(replies != NO_MOVE) & (fates(self.game.rules, after, len(replies))[0] != LOSES)]
        position = bitboards.discs_of(self.board, after[0])
        verdicts = self.engine.moves_that_reach(position, plausible.tolist(), int(their_result), cancel)
        return sum(not reaches for _, reaches in verdicts) / max(1, len(plausible))


@functools.cache
def opening_book() -> Book:
    return read_book(BitBullyDatabases.get_database_path("12-ply-dist"))


@functools.lru_cache(maxsize=1)
def _table(_rules: Rules, _with_book: bool, megabytes: int) -> Ints:
    """Every solver of a board shares one, so that what the opponent has worked out helps the coach."""
    return new_table(megabytes)
