"""The analyst, off the main thread. A scene asks for what it wants to show, and gets it once it is there."""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ai.cancel import Cancel
from ai.coach.analyst import Analyst, Line
from ai.coach.judgement import Judgement
from ai.jobs import Job
from ai.players.base import Thoughts
from ai.players.catalog import make_player
from game.base import Game, is_over
from game.state import NO_MOVE, State

Answer = TypeVar("Answer")
_Question = tuple[Callable[[Analyst, State, Cancel], Any], bytes]
"""A method of the analyst, and a position."""
_MOST_ANSWERS = 20_000


class Coach:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.failure: str | None = None
        self._analyst = Analyst(game)
        self._answers: dict[_Question, Any] = {}
        self._wanted: dict[_Question, None] = {}  # in the order of asking
        self._asked: list[_Question] = []
        self._job: Job[None] | None = None
        self._one_at_a_time = threading.Lock()

    def judgement(self, state: State) -> Judgement | None:
        return self._ask(Analyst.judge, state)

    def best_move(self, state: State) -> int | None:
        return None if is_over(state) else self._ask(Analyst.best_move, state)

    def best_line(self, state: State) -> Line | None:
        return self._ask(Analyst.best_line, state)

    def opinion(self, player: str, state: State) -> Thoughts | None:
        """What that model makes of each move, without search."""
        return {} if is_over(state) else self._ask(_opinion_of(player), state)

    def move_judgements(self, state: State) -> dict[int, Judgement | None]:
        """By action, as the side to move sees them."""
        _, actions, children = self.game.children(state[None])
        judgements = map(self.judgement, children)
        return {int(a): seen and seen.before_the_move() for a, seen in zip(actions, judgements, strict=True)}

    def _ask(self, method: Callable[[Analyst, State, Cancel], Answer], state: State) -> Answer | None:
        question = (method, state.tobytes())
        if question not in self._answers:
            self._wanted[question] = None
        return self._answers.get(question)

    def work(self) -> bool:
        """Sets to work on what has been asked since the last call. Returns whether an answer is awaited."""
        wanted, self._wanted = list(self._wanted), {}
        if self._job and self._job.done:
            self.failure, self._job = self.failure or self._job.failure, None
        if self.failure or not wanted:
            self.stop()
            return False
        if not self._job or wanted[0] not in self._asked:
            self.stop()
            if len(self._answers) > _MOST_ANSWERS:
                self._answers = {}
            self._asked, self._job = wanted, Job(lambda cancel: self._answer(wanted, cancel))
        return True

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _answer(self, questions: list[_Question], cancel: Cancel) -> None:
        with self._one_at_a_time:
            for method, position in questions:
                cancel.check()
                if (method, position) not in self._answers:
                    state = np.frombuffer(position, np.uint16).copy()
                    self._answers[method, position] = method(self._analyst, state, cancel)


@functools.lru_cache(maxsize=8)
def _opinion_of(name: str) -> Callable[[Analyst, State, Cancel], Thoughts]:
    def opinion(analyst: Analyst, state: State, _cancel: Cancel) -> Thoughts:
        player = make_player(analyst.game, name, simulations=0)
        player.rate(state[None], np.random.default_rng(0))
        if (logits := player.thoughts.get("logit")) is None:
            return player.thoughts
        liking = np.exp(np.where(analyst.game.moves(state[None]) == NO_MOVE, -np.inf, logits - logits.max()))
        return {"prior": liking / liking.sum()}

    return opinion
