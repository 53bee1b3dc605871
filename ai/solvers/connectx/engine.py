"""Scores and best moves, from a series of questions to the compiled search, on one thread or several.

A score is Pascal Pons's: 0 for a draw, and else 1 more than the discs that the winner has left, negative
if the side to move loses. A position is a pair of bitboards: the discs of the side to move, then the other's.
"""

import itertools
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ai.cancel import NEVER, Cancel, CancelledError
from ai.solvers.connectx import bitboards, search
from ai.solvers.connectx.bitboards import Board
from ai.solvers.connectx.book import NO_BOOK, Book
from ai.solvers.connectx.ordering import WEIGHTS, Weights
from ai.solvers.connectx.table import Table
from game.state import Floats

Position = tuple[int, int]
Adviser = Callable[[Position], Floats]
"""Gives a logit for each column."""

_NODES_ALONE = 400  # waking a thread costs about as much
_EASY_NODES = 150_000
_NO_ADVICE = 1 << 50
_ADVICE_WEIGHT = 20


@dataclass
class _Inquiry:
    """One thread's way to a position's score."""

    stack: search.Stack
    position: Position
    pause: Callable[[], None]
    """Called now and then. It may raise."""
    lower: int
    upper: int
    nodes: int = _NODES_ALONE
    """Until the next pause."""


class Engine:
    nodes_between_checks = 50_000
    advised_work = 2500
    """The adviser is asked where a position usually takes more nodes than this."""

    def __init__(
        self,
        board: Board,
        table: Table,
        book: Book = NO_BOOK,
        threads: int = 1,
        adviser: Adviser | None = None,
        weights: tuple[Weights, Weights] = WEIGHTS,
    ) -> None:
        self.board, self.table, self.adviser, self._cells = board, table, adviser, type(board.cells)
        self._shared = search.new_shared(board, table, book, threads, weights)
        self._stacks = [search.new_stack(board, thread) for thread in range(threads)]
        self._helpers = ThreadPoolExecutor(max(1, threads - 1))
        self._inquiries: list[_Inquiry] = []

    @property
    def nodes(self) -> int:
        return sum(int(stack.cursor[0].nodes) for stack in self._stacks)

    @property
    def bounds(self) -> tuple[int, int]:
        """On the score that is being searched for."""
        most, known = (self.board.size + 1) // 2, self._inquiries
        return max([-most, *(each.lower for each in known)]), min([most, *(each.upper for each in known)])

    def warm_up(self) -> None:
        """Has Numba compile or load everything that a search calls."""
        stack, empty = self._stacks[0], (self._cells(0), self._cells(0))
        search.begin(self.board, stack, *empty, 1)
        self._resume(stack, 0)
        self._final_score(empty, 0)
        if self.adviser:
            search.advise(self.board, stack, np.zeros(self.board.columns, np.float32))
            search.position(stack)

    def score(self, position: Position, cancel: Cancel = NEVER) -> int:
        """Helpers join in once the position proves hard."""
        answered, size = threading.Event(), self.board.size
        helping: list[Future[None]] = []

        def pause() -> None:
            cancel.check()
            if not helping:
                self._inquiries += [
                    _Inquiry(stack, position, give_way, -size, size) for stack in self._stacks[1:]
                ]
                helping.extend(self._helpers.submit(self._help, each) for each in self._inquiries[1:])

        def give_way() -> None:
            if answered.is_set():
                raise CancelledError

        self._inquiries = [inquiry := _Inquiry(self._stacks[0], position, pause, -size, size)]
        try:
            self._settle(inquiry)
            return inquiry.lower
        finally:
            answered.set()
            for stack in self._stacks[1 : 1 + len(helping)]:
                stack.cursor[0].limit = 0
            for helper in helping:
                helper.result()

    def easy_scores(self, positions: Sequence[Position], cancel: Cancel = NEVER) -> dict[Position, int]:
        """Of those that take few nodes. Threads gain little on such a position, so each takes its own."""
        waiting, found, size, failed = iter(list(positions)), {}, self.board.size, Cancel()

        def work(stack: search.Stack) -> None:
            for position in waiting:
                failed.check()
                inquiry = _Inquiry(stack, position, cancel.check, -size, size, self.nodes_between_checks)
                if self._narrow(inquiry, stack.cursor[0].nodes + _EASY_NODES):
                    found[position] = inquiry.lower
                cancel.check()

        helping = [self._helpers.submit(work, stack) for stack in self._stacks[1:]]
        try:
            work(self._stacks[0])
        finally:
            failed.set()
            wait(helping)
        return found

    def _help(self, inquiry: _Inquiry) -> None:
        with suppress(CancelledError):
            self._settle(inquiry)

    def _settle(self, inquiry: _Inquiry) -> None:
        """A quick win is far easier to prove than a slow one, so it first looks two plies further at a time.

        That gets more nodes the larger the whole search is likely to be, which gets a try between its steps.
        """
        board, cursor, filled = self.board, inquiry.stack.cursor[0], inquiry.position[0] | inquiry.position[1]
        ply, open_columns = (
            filled.bit_count(),
            board.columns - (filled >> board.stride - 2 & board.bottom).bit_count(),
        )
        allowance = max(1, open_columns) ** ((board.size - ply) / 6.2) / 8
        for last_ply in range(ply + 4, board.size, 2) if allowance > 5 * _NODES_ALONE else ():
            began = cursor.nodes
            for target in (
                bitboards.win_score(board, last_ply),
                1 - bitboards.win_score(board, last_ply + 1),
            ):
                if inquiry.lower < target <= inquiry.upper:
                    self._ask(inquiry, target, began + allowance)
            allowance -= (spent := cursor.nodes - began)
            if allowance <= 0 or self._narrow(inquiry, cursor.nodes + spent // 8):
                break
        self._narrow(inquiry, math.inf)

    def _narrow(self, inquiry: _Inquiry, most_nodes: float) -> bool:
        """MTD(f), from a first guess of a draw. Returns whether the score is settled."""
        while inquiry.lower < inquiry.upper:
            if not self._ask(inquiry, min(max(1, inquiry.lower + 1), inquiry.upper), most_nodes):
                return False
        return True

    def _ask(self, inquiry: _Inquiry, target: int, most_nodes: float) -> bool:
        """Returns whether it found a better bound before its count of nodes reached `most_nodes`."""
        stack, cursor = inquiry.stack, inquiry.stack.cursor[0]
        search.begin(self.board, stack, *inquiry.position, target)
        while (bound := self._resume(stack, int(min(inquiry.nodes, most_nodes - cursor.nodes + 1)))) is None:
            inquiry.pause()
            inquiry.nodes = self.nodes_between_checks
            if cursor.nodes >= most_nodes:
                return False
        if bound >= target:
            inquiry.lower = bound
        else:
            inquiry.upper = bound
        return True

    def _resume(self, stack: search.Stack, nodes: int) -> int | None:
        """The bound that answers the question, or None if the nodes run out first."""
        advised_work = self.advised_work if self.adviser else _NO_ADVICE
        status, bound = search.resume(self.board, self._shared, stack, nodes, advised_work)
        while self.adviser and status == search.WANTS_ADVICE:
            search.advise(self.board, stack, _ADVICE_WEIGHT * self.adviser(search.position(stack)))
            status, bound = search.resume(self.board, self._shared, stack, search.AS_BEFORE, advised_work)
        return None if status == search.PAUSED else bound

    def after(self, position: Position, column: int) -> Position:
        own, other = position
        move = bitboards.playable(self.board, self._cells(own | other)) & bitboards.column_cells(
            self.board, column
        )
        return other, self._cells(own | move)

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
