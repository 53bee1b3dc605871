"""The Connect X engine as a `Solver`, with the opening book and a network to help it."""

import functools
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from bitbully_databases import BitBullyDatabases

from ai import hardware
from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.search.forest import Evaluator
from ai.solvers.base import Solver
from ai.solvers.connectx import bitboards
from ai.solvers.connectx.book import BOOK_RULES, NO_BOOK, Book, read_book
from ai.solvers.connectx.engine import Engine, Position
from ai.solvers.connectx.table import Table, new_table
from game.base import Game, is_over, payoffs, to_move
from game.foresight import LOSES, move_outcomes
from game.state import HEADER, NO_MOVE, Floats, Ints, Ratings, Rules, State, States

TABLE_MEGABYTES = 256

_QUICK_CELLS = 25
_LATE_CELLS = 30
_COST_OF_ANY_BOARD = 8  # how much slower that network is to ask
_SECONDS_FOR_STYLE = 0.15


class ConnectXSolver(Solver):
    tabled = False

    def __init__(
        self,
        game: Game,
        book: bool = True,
        threads: int | None = None,
        megabytes: int = TABLE_MEGABYTES,
        adviser: Callable[[], Evaluator | None] | None = None,
        least_words: int = 1,
    ) -> None:
        """`adviser` loads a network that helps to order the moves. Only a long search calls it."""
        super().__init__(game)
        self.board = bitboards.board_of(game.rules, least_words)
        self.quick = self.board.size <= _QUICK_CELLS
        self._threads, self._megabytes = threads or hardware.cores(), megabytes
        self._adviser, self.has_book = adviser and functools.cache(adviser), book and game.rules == BOOK_RULES
        self._anticipated: dict[Position, int] = {}

    @functools.cached_property
    def engine(self) -> Engine:
        book = opening_book() if self.has_book else NO_BOOK
        adviser = self._advice if self._adviser else None
        table = _table(self.game.rules, self.has_book, self._megabytes, self.board.words)
        engine = Engine(self.board, table, book, self._threads, adviser)
        engine.advised_work *= 1 if self.game.rules == BOOK_RULES else _COST_OF_ANY_BOARD
        engine.warm_up()
        return engine

    def compile(self) -> None:
        Engine(self.board, new_table(1, self.board.words), NO_BOOK, 1, self._advice).warm_up()

    def prepare(self) -> None:
        _ = self.engine

    def progress(self) -> str:
        lower, upper = self.engine.bounds
        return f"the score is from {lower} to {upper}, after {self.engine.nodes:,} positions"

    def _advice(self, position: Position) -> Floats:
        states, logits = (
            bitboards.states_of(self.board, *position),
            np.zeros(self.game.columns + 1, np.float32),
        )
        if evaluate := self._adviser and self._adviser():
            logits[self.game.moves(states)[0]] = evaluate(states)[0][0]  # NO_MOVE writes to the spare place
        return logits

    def anticipate(self, states: States, cancel: Cancel = NEVER) -> None:
        late = ~is_over(states) & (self._empty_cells(states) <= _LATE_CELLS)
        positions = [bitboards.discs_of(self.board, state) for state in states[late]]
        self._anticipated = self.engine.easy_scores(positions, cancel) if len(positions) > 1 else {}

    def _empty_cells(self, states: States) -> Ints:
        return self.board.size - np.bitwise_count(states[:, HEADER:]).sum(axis=1, dtype=np.int64)

    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        if len(states) > 1:
            self.anticipate(states, cancel)
        return np.array([self._value(state, cancel) for state in states], np.int64)

    def _value(self, state: State, cancel: Cancel) -> int:
        own, other = bitboards.discs_of(self.board, state)
        if is_over(state):
            last_ply = (own | other).bit_count() - 1
            return int(payoffs(state, to_move(state))) * bitboards.win_score(self.board, last_ply)
        known = self._anticipated.get((own, other))
        return self.engine.score((own, other), cancel) if known is None else known

    def plies(self, states: States, values: Ints) -> Ints:
        empty = self._empty_cells(states)
        latest = empty + 2 - 2 * np.abs(values)
        return np.where(values == 0, empty, latest - (latest + (values > 0)) % 2)

    def best_ratings(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        moves = self.game.moves(states)
        ratings = np.where(moves == NO_MOVE, -np.inf, 0.0)
        for row, state in enumerate(states):
            columns = moves[row][moves[row] != NO_MOVE].tolist()
            column = self.engine.best_column(bitboards.discs_of(self.board, state), columns, cancel)[0]
            ratings[row, columns.index(column)] = 1
        return ratings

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
        plausible = replies[
            (replies != NO_MOVE) & (move_outcomes(self.game.rules, after, len(replies))[0] != LOSES)
        ]
        position = bitboards.discs_of(self.board, after[0])
        verdicts = self.engine.moves_that_reach(position, plausible.tolist(), int(their_result), cancel)
        return sum(not reaches for _, reaches in verdicts) / max(1, len(plausible))


@functools.cache
def opening_book() -> Book:
    return read_book(BitBullyDatabases.get_database_path("12-ply-dist"))


@functools.lru_cache(maxsize=1)
def _table(_rules: Rules, _with_book: bool, megabytes: int, words: int) -> Table:
    """Every solver of a board shares one, so that what the opponent has worked out helps the coach."""
    return new_table(megabytes, words)
