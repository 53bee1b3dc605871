"""A position in which the user must find best moves: a puzzle, a lesson, or a blunder of their own."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import Enum

import numpy as np

from ai.cancel import Cancel
from ai.coach.analyst import Analyst
from ai.coach.coaching import Reason
from ai.coach.puzzles import most_testing
from ai.coach.review import FAULTS, MoveReview, review_move
from ai.games.catalog import profile_of
from ai.jobs import Job
from game.record import Record

_PAUSE = 0.5  # before the reply
_SHOWN_WRONG = 1.2


class Stage(Enum):
    ASKING = "asking"
    CHECKING = "checking"
    SOLVED = "solved"


class Exercise:
    def __init__(
        self,
        record: Record,
        moves: int,
        strict: bool = True,
        on_end: Callable[[bool], None] = lambda _solved: None,
    ) -> None:
        """`strict` asks for a best move, and else any will do that the review would not mark.

        `on_end` hears once, at the first wrong move or at the end, whether it was solved without help.
        """
        self.record, self.side, self.moves_left, self._strict = record, record.side, moves, strict
        self.stage, self.failed = Stage.ASKING, False
        self.remark: Reason | None = None
        """On the last move that was not accepted."""
        self._analyst, self._solver = Analyst(record.game), profile_of(record.game).solver()
        self._on_end, self._since = on_end, 0.0
        self._job: Job[tuple[MoveReview, bool, int | None]] | None = None

    def move(self, action: int, now: float) -> None:
        before = self.record.state
        self.record.play(action)
        after, self.stage, self.remark, self._since = self.record.state, Stage.CHECKING, None, now

        def check(cancel: Cancel) -> tuple[MoveReview, bool, int | None]:
            best, played = self._analyst.judge(before, cancel), self._analyst.judge(after, cancel)
            review = review_move(self._analyst, before, action, best, played, cancel)
            goes_on = self._solver and self.moves_left > 1 and played.plies != 0
            reply = most_testing(self._solver, after, cancel) if self._solver and goes_on else None
            still_wins = bool(np.sign(played.before_the_move().value) == np.sign(best.value) > 0)
            if still_wins and self._strict and (best.plies or math.inf) > 2 * self.moves_left:
                review = replace(review, grade="best")  # the end is out of sight, so its pace is no matter
            return review, still_wins, reply

        self._job = Job(check)

    def update(self, now: float) -> None:
        if not (self._job and self._job.done):
            return
        if self._job.result is None:
            self._take_back(Reason("", self._job.failure or ""))
            return
        review, still_wins, reply = self._job.result
        if review.grade == "best" or (not self._strict and review.grade not in FAULTS):
            if reply is None or now - self._since >= _PAUSE:
                self._accept(reply)
            return
        slower = self._strict and still_wins
        self.remark = review.reason or Reason("", "There is a better move.")
        if slower:
            self.remark = Reason("", "That wins too, but there is a quicker way.")
        else:
            self.give_up()
        if now - self._since >= _SHOWN_WRONG:
            self._take_back(self.remark)

    def give_up(self) -> None:
        """The user may still finish it."""
        if not self.failed and self.stage is not Stage.SOLVED:
            self.failed = True
            self._on_end(False)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _take_back(self, remark: Reason) -> None:
        self.record.rewind(len(self.record.actions) - 1)
        self.stage, self.remark, self._job = Stage.ASKING, remark, None

    def _accept(self, reply: int | None) -> None:
        self.moves_left, self._job = self.moves_left - 1, None
        if reply is not None:
            self.record.play(reply)
        self.stage = Stage.SOLVED if reply is None or self.record.outcome else Stage.ASKING
        if self.stage is Stage.SOLVED and not self.failed:
            self._on_end(True)
