"""Scores and best moves, from a series of questions to the compiled search, on one thread or several.

A score is Pascal Pons's: 0 for a draw, and else 1 more than the discs that the winner has left, negative
if the side to move loses. A position is a pair of bitboards: the discs of the side to move, then the other's.
"""

import itertools
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ai.cancel import NEVER, Cancel, CancelledError
from ai.solvers.connectx import bitboards, ordering, search
from ai.solvers.connectx.bitboards import Board
from ai.solvers.connectx.book import NO_BOOK, Book
from game.state import Floats, Ints

Position = tuple[int, int]
Adviser = Callable[[Position], Floats]
"""Gives a logit for each column."""

_NODES_ALONE = 400  # waking a thread costs about as much
_ADVISED_WORK = 2500
_NO_ADVICE = 1 << 50
_ADVICE_WEIGHT = 20


class Engine:
    nodes_between_checks = 50_000

    def __init__(
        self,
        board: Board,
        table: Ints,
        book: Book = NO_BOOK,
        threads: int = 1,
        adviser: Adviser | None = None,
    ) -> None:
        self.board, self.table, self.adviser = board, table, adviser
        busy = np.zeros((threads, board.size + 2), np.int64)
        self._shared = search.Shared(table, book, ordering.lines_through_cells(board), busy)
        self._stacks = [search.new_stack(board, thread) for thread in range(threads)]
        self._helpers = ThreadPoolExecutor(max(1, threads - 1))

    def warm_up(self) -> None:
        """Has Numba compile or load everything that a search calls."""
        search.begin(self.board, self._stacks[0], 0, 0, 1)
        self._resume(self._stacks[0], 0)
        self._final_score((0, 0), 0)
        if self.adviser:
            self._stacks[0].frames["left"] = 0
            search.advise(self.board, self._stacks[0], self.adviser((0, 0)))

    def score(self, position: Position, cancel: Cancel = NEVER) -> int:
        """MTD(f), from a first guess of a draw. Helpers join in once the position proves hard."""
        answered = threading.Event()
        helping: list[Future[None]] = []

        def call_helpers() -> None:
            helping.extend(
                self._helpers.submit(self._help, stack, position, answered) for stack in self._stacks[1:]
            )

        try:
            return self._narrow(self._stacks[0], position, cancel.check, call_helpers)
        finally:
            answered.set()
            for stack in self._stacks[1:]:
                stack.cursor["limit"] = 0
            for helper in helping:
                helper.result()

    def _help(self, stack: search.Stack, position: Position, answered: threading.Event) -> None:
        def check() -> None:
            if answered.is_set():
                raise CancelledError

        try:
            self._narrow(stack, position, check, None)
        except CancelledError:
            return

    def _narrow(
        self,
        stack: search.Stack,
        position: Position,
        check: Callable[[], None],
        call_helpers: Callable[[], None] | None,
    ) -> int:
        lower, upper, target = -self.board.size, self.board.size, 1
        nodes = _NODES_ALONE
        while lower < upper:
            search.begin(self.board, stack, *position, target)
            while (bound := self._resume(stack, nodes)) is None:
                check()
                if call_helpers:
                    call_helpers()
                nodes, call_helpers = self.nodes_between_checks, None
            lower, upper, target = (bound, upper, bound + 1) if bound >= target else (lower, bound, bound)
        return lower

    def _resume(self, stack: search.Stack, nodes: int) -> int | None:
        """The bound that answers the question, or None if the nodes run out first."""
        stack.cursor["limit"] = stack.cursor["nodes"] + nodes
        advised_work = _ADVISED_WORK if self.adviser else _NO_ADVICE
        while (status := search.resume(self.board, self._shared, stack, advised_work)) == search.WANTS_ADVICE:
            assert self.adviser
            frame = stack.frames[stack.cursor[0]["ply"]]
            search.advise(
                self.board, stack, _ADVICE_WEIGHT * self.adviser((int(frame["own"]), int(frame["other"])))
            )
        return None if status == search.PAUSED else int(stack.frames[stack.cursor[0]["root"]]["best"])

    def after(self, position: Position, column: int) -> Position:
        own, other = position
        move = bitboards.playable(self.board, own | other) & bitboards.column_cells(self.board, column)
        return other, own | move

    def best_column(
        self, position: Position, columns: Sequence[int], cancel: Cancel = NEVER
    ) -> tuple[int, int]:
        """One of the best of all the open columns, and its score."""
        score = self.score(position, cancel)
        verdicts = self.moves_that_reach(position, columns, score, cancel)
        return next(column for column, reaches in verdicts if reaches), score

    def moves_that_reach(
        self, position: Position, columns: Sequence[int], target: int, cancel: Cancel = NEVER
    ) -> Iterator[tuple[int, bool]]:
        """Each column, and whether it scores at least the target. Those that are easy to tell come first."""
        stack, unsure = self._stacks[0], list(columns)
        for effort in itertools.count(1):
            for column in list(unsure):
                if (score := self._final_score(position, column)) is None:
                    search.begin(self.board, stack, *self.after(position, column), 1 - target)
                    bound = self._spend(stack, 4**effort, cancel)
                    score = None if bound is None else -bound
                if score is not None:
                    unsure.remove(column)
                    yield column, score >= target
            if not unsure:
                return

    def _spend(self, stack: search.Stack, nodes: int, cancel: Cancel) -> int | None:
        for _ in range(0, nodes, self.nodes_between_checks):
            cancel.check()
            if (bound := self._resume(stack, min(nodes, self.nodes_between_checks))) is not None:
                return bound
        return None

    def _final_score(self, position: Position, column: int) -> int | None:
        """For the mover, if the move wins."""
        if bitboards.has_line(self.board, self.after(position, column)[1]):
            return bitboards.win_score(self.board, (position[0] | position[1]).bit_count())
        return None
