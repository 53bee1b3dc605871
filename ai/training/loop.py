"""The training loop: step, measure and save, each at its own pace, until the plan is done."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
from threadpoolctl import threadpool_limits

from ai.cancel import Cancel, CancelledError, Deadline, OutOfTimeError
from ai.models import store
from ai.models.card import Card
from ai.models.sharing import training_lock
from ai.training.checks import check, source_of
from ai.training.monitor import Monitor
from ai.training.plan import Plan
from ai.training.reports import Progress
from ai.training.run import Run
from game.errors import UserError
from game.held_files import discard

_SAVE_SECONDS = 20
_SAVING_SHARE = 0.05
_MEASURING_SHARE = 0.03
_PROVING_SHARE = 0.08
_MIN_MEASURING_GAP = 0.5
_POINTS_ON_A_CHART = 100  # a long run is measured ever more seldom
_REPORT_SECONDS = 0.1
_SECONDS_TO_STOP = 1.0  # for the last measurement, once someone is waiting
_OVERRUN = 0.08  # the share of its time by which the last measurement may make a run late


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
    """Returns the card of the saved result. A stopped run is saved like a finished one.

    Raises CancelledError if it is stopped while it gets ready. `report` is called from a thread of its own.
    """
    loop, source = _Loop(plan, controls or Controls()), source_of(plan)
    # A model's products are too small to split over cores, and several threads run them side by side.
    with ExitStack() as held, threadpool_limits(1, "blas"), _reporting(loop, report):
        if source and plan.resume:
            held.enter_context(training_lock(source.folder))
            for draft in source.folder.glob(".*.draft.*"):  # left by a kill
                discard(draft)
        run = loop.get_ready(check(plan), source)
        held.callback(run.learner.close)
        if not plan.resume:
            run.create()
            held.enter_context(training_lock(run.folder))
        try:
            loop.train()
        except KeyboardInterrupt:  # in a script or a notebook, which has no handler that stops it gently
            loop.save()
            raise
    return run.card


@contextmanager
def _reporting(loop: "_Loop", report: Callable[[Progress], None]) -> Iterator[None]:
    """By the clock, however long a step takes.

    If it fails, as on a closed pipe, the run stops and is saved.
    """
    ended, failures = threading.Event(), []

    def tick() -> None:
        try:
            while not ended.wait(_REPORT_SECONDS):
                report(loop.progress())
        except Exception as error:
            failures.append(error)
            loop.controls.stop()

    (ticker := threading.Thread(target=tick)).start()
    try:
        yield
    finally:
        ended.set()
        ticker.join()
    if failures:
        raise failures[0]
    report(loop.progress())


class _Chore:
    """Something done between steps. It remembers when it was last done, and how long that took."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.done_at = self.took = 0.0

    def due(self, gap: float, share: float) -> bool:
        """Whether the gap has passed, and doing it now keeps it within its share of the time."""
        return self._clock() - self.done_at >= max(gap, self.took / share)

    @contextmanager
    def doing(self) -> Iterator[None]:
        began = self._clock()
        try:
            yield
        finally:
            self.done_at = self._clock()
            self.took = self.done_at - began


class _Loop:
    run: Run
    monitor: Monitor

    def __init__(self, plan: Plan, controls: Controls) -> None:
        self.plan, self.controls = plan, controls
        self._seconds_before, self._games_before, self._saved_games = 0.0, 0, 0
        self._clock: tuple[float, float | None] | None = (
            None  # seconds so far, and since when it has run again
        )
        self._finished, self._unsaved = False, ""
        self._measuring, self._proving, self._saving = (_Chore(self.seconds) for _ in range(3))

    def seconds(self) -> float:
        """Loading, compiling and pauses do not count."""
        counted, since = self._clock or (0.0, None)
        return counted + (time.perf_counter() - since if since else 0)

    @property
    def games(self) -> int:
        return self.run.learner.games - self._games_before

    def get_ready(self, card: Card, source: store.Stored | None) -> Run:
        """Loading and compiling cannot be interrupted, so a thread does them that can be left behind."""
        ready: Future[None] = Future()

        def work() -> None:
            try:
                self._load(card, source)
                ready.set_result(None)
            except Exception as error:
                ready.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        while not ready.done():
            self.controls.stopping.check()
            with suppress(TimeoutError):
                ready.exception(_REPORT_SECONDS)
        ready.result()
        return self.run

    def _load(self, card: Card, source: store.Stored | None) -> None:
        plan, cancel = self.plan, self.controls.stopping
        folder = source.folder if source and plan.resume else (plan.parent or store.runs_folder()) / plan.name
        self.run = run = Run(folder, card, source.folder if source else None)
        self.monitor = Monitor(run.game)
        self._seconds_before, self._games_before = card.seconds, run.learner.games
        self._saved_games = run.learner.games
        if source:  # only to compile
            self.monitor.strength(run.learner.model(), np.random.default_rng(0), cancel)
        else:
            self._measure(True, cancel)

    def train(self) -> None:
        self._clock, stopping = (0.0, time.perf_counter()), self.controls.stopping
        point = 0
        while True:
            self._wait_while_paused()
            with suppress(CancelledError, OutOfTimeError):
                self.run.learner.step(Deadline(self._seconds_left(), stopping))
            if stopping.is_set() or self._seconds_left() <= 0 or self.plan.fraction_done(0, self.games) >= 1:
                break
            gap = max(_MIN_MEASURING_GAP, (self._seconds_before + self.seconds()) / _POINTS_ON_A_CHART)
            point, passed = int(self.plan.points * self.plan.fraction_done(self.seconds(), self.games)), point
            if point > passed or self._measuring.due(gap, _MEASURING_SHARE):
                self._measure(self._proving.due(0, _PROVING_SHARE), Deadline(self._seconds_left(), stopping))
            if self._save_is_due():
                self._try_to_save()
        if stopping.is_set():
            self._measure(True, Deadline(_SECONDS_TO_STOP, Cancel()))
        else:
            left = (1 + _OVERRUN) * self.plan.time_limit + _SECONDS_TO_STOP - self.seconds()
            self._measure(True, Deadline(left, stopping))
        self.save()
        self._clock, self._finished = (self.seconds(), None), not stopping.is_set()

    def _seconds_left(self) -> float:
        """Less the last measurement and save, which count as training time."""
        ending = self._measuring.took + self._proving.took + self._saving.took
        return self.plan.time_limit - self.seconds() - min(ending, self.plan.time_limit / 5)

    def _wait_while_paused(self) -> None:
        if not self.controls.running.is_set():
            self._try_to_save()
            self._clock = (self.seconds(), None)
            self.controls.running.wait()
            self._clock = (self.seconds(), time.perf_counter())

    def _measure(self, prove: bool, cancel: Cancel) -> None:
        """Whatever is cut short is left out of the row."""
        learner, age = self.run.learner, round(self._seconds_before + self.seconds(), 2)
        rng, model = np.random.default_rng([self.run.card.seed, learner.games]), learner.model()
        metrics = {"seconds": age, "games": learner.games, **learner.metrics()}
        with suppress(CancelledError, OutOfTimeError):
            with self._measuring.doing():
                metrics |= self.monitor.strength(model, rng, cancel)
            if prove:
                with self._proving.doing():
                    metrics |= self.monitor.proof(model, rng, cancel)
        self.run.record(metrics, model)

    def _save_is_due(self) -> bool:
        every = self.run.settings.save_every_games
        by_games = every > 0 and self.run.learner.games // every > self._saved_games // every
        return by_games or self._saving.due(_SAVE_SECONDS, _SAVING_SHARE)

    def _try_to_save(self) -> None:
        """A full disk or a held file may be mended by the next save, and ending now would lose more."""
        try:
            self.save()
        except UserError as error:
            self._unsaved = str(error)

    def save(self) -> None:
        run, self._saved_games = self.run, self.run.learner.games
        with self._saving.doing():
            if run.settings.keep == "latest" and run.history[-1]["games"] != run.learner.games:
                run.keep({"games": run.learner.games}, run.learner.model())
            run.card.seconds = round(self._seconds_before + self.seconds(), 2)
            run.save()
        self._unsaved = ""

    def progress(self) -> Progress:
        if self._clock is None:
            return Progress()
        run, seconds, shown = self.run, self.seconds(), (self.monitor.recent_game, self.monitor.losing_game)
        fraction = 1.0 if self._finished else self.plan.fraction_done(seconds, self.games)
        return Progress(
            fraction,
            seconds,
            self.games,
            run.card.device,
            run.history,
            run.card.figures,
            *shown,
            self._unsaved or None,
        )
