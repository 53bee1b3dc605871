"""The training loop: step, measure and save, each at its own pace, until the plan is done."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import numpy as np

from ai.cancel import Cancel, CancelledError
from ai.models.card import Card
from ai.training.monitor import Monitor
from ai.training.plan import Plan
from ai.training.reports import Progress
from ai.training.run import Run, open_run

_SAVE_SECONDS = 20
_MEASURING_SHARE = 0.06
_MIN_MEASURING_GAP = 1.0
_POINTS_ON_A_CHART = 100  # a long run is measured ever more seldom


class Controls:
    """How another thread steers training."""

    def __init__(self) -> None:
        self.stopping = Cancel()
        self.running = threading.Event()
        self.running.set()

    def stop(self) -> None:
        self.stopping.set()
        self.running.set()


def train(
    plan: Plan, controls: Controls | None = None, report: Callable[[Progress], None] = lambda _: None
) -> Card:
    """Returns the card of the saved result. A stopped run is saved like a finished one."""
    with open_run(plan) as run:
        _Loop(run, plan, controls or Controls(), report).train()
        return run.card


class _Chore:
    """Something done between steps. It remembers when it was last done, and how long that took."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.done_at = self.took = 0.0

    def due(self, gap: float, share: float = 1.0) -> bool:
        """Whether the gap has passed, and doing it now keeps it within its share of the time."""
        return self._clock() - self.done_at >= max(gap, self.took / share)

    @contextmanager
    def doing(self) -> Iterator[None]:
        began = self._clock()
        yield
        self.done_at = self._clock()
        self.took = self.done_at - began


class _Loop:
    def __init__(self, run: Run, plan: Plan, controls: Controls, report: Callable[[Progress], None]) -> None:
        self.run, self.plan, self.controls, self.report = run, plan, controls, report
        self.monitor = Monitor(run.game)
        self._seconds_before, self._games_before = run.card.seconds, run.learner.games
        self._saved_games = run.learner.games
        self._started: float | None = None
        self._measuring, self._proving, self._saving = (_Chore(self.seconds) for _ in range(3))

    def seconds(self) -> float:
        """The clock starts with the first step. Most of the time before it goes on loading."""
        return time.perf_counter() - self._started if self._started else 0.0

    @property
    def games(self) -> int:
        return self.run.learner.games - self._games_before

    def train(self) -> None:
        if not self.run.history:
            self._measure(prove=True)
            self._save()
        self._started = time.perf_counter()
        while True:
            self._report()
            self._wait_while_paused()
            with suppress(CancelledError):
                self.run.learner.step(self.controls.stopping)
            if self._should_stop():
                break
            gap = max(_MIN_MEASURING_GAP, (self._seconds_before + self.seconds()) / _POINTS_ON_A_CHART)
            if self._measuring.due(gap, _MEASURING_SHARE):
                self._measure(prove=self._proving.due(0, _MEASURING_SHARE))
            if self._save_is_due():
                self._save()
        self._measure(prove=True)
        self._save()
        self._report(finished=not self.controls.stopping.is_set())

    def _should_stop(self) -> bool:
        """In time for the last measurement and save, which count as training time."""
        ending = self.seconds() + self._measuring.took + self._proving.took + self._saving.took
        return self.controls.stopping.is_set() or self.plan.fraction_done(ending, self.games) >= 1

    def _wait_while_paused(self) -> None:
        if self._started and not self.controls.running.is_set():
            self._save()
            paused = time.perf_counter()
            self.controls.running.wait()
            self._started += time.perf_counter() - paused

    def _measure(self, prove: bool) -> None:
        learner, age = self.run.learner, round(self._seconds_before + self.seconds(), 2)
        rng = np.random.default_rng([self.run.card.seed, learner.games])
        with self._measuring.doing():
            model = learner.model()
            metrics = {
                "seconds": age,
                "games": learner.games,
                **learner.gauges(),
                **self.monitor.strength(model, rng),
            }
        if prove:
            with self._proving.doing():
                metrics |= self.monitor.proof(model, rng)
        self.run.record(metrics, model)

    def _save_is_due(self) -> bool:
        every = self.run.settings.save_every_games
        by_games = every > 0 and self.run.learner.games // every > self._saved_games // every
        return by_games or self._saving.due(_SAVE_SECONDS)

    def _save(self) -> None:
        run = self.run
        with self._saving.doing():
            if run.settings.keep == "latest" and run.history[-1]["games"] != run.learner.games:
                run.keep({}, run.learner.model())
            run.card.seconds = round(self._seconds_before + self.seconds(), 2)
            run.save()
        self._saved_games = run.learner.games

    def _report(self, finished: bool = False) -> None:
        card, seconds = self.run.card, self.seconds()
        fraction = 1.0 if finished else self.plan.fraction_done(seconds, self.games)
        shown = self.monitor.recent_game, self.monitor.losing_game
        self.report(
            Progress(fraction, seconds, self.games, card.device, self.run.history, card.figures, *shown)
        )
