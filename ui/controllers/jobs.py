"""The one owner of all work that outlives a screen. Nothing that it holds is dropped while it runs."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from ai.cancel import Cancel
from ai.jobs import Job
from game.errors import UserError
from ui.controllers import library

if TYPE_CHECKING:
    from pathlib import Path

    from ai.studies.study import Study
    from ai.training.job import TrainingJob
    from ai.training.plan import Plan
    from ui.controllers.studies import StudyJob

Result = TypeVar("Result")


@dataclass
class _Errand:
    job: Job[Any]
    what: str
    success: Callable[[Any], str]
    watched: bool = True


class Jobs:
    def __init__(self) -> None:
        self._training: TrainingJob | None = None
        self._errands: list[_Errand] = []
        self._study: StudyJob | None = None

    @property
    def training(self) -> "TrainingJob | None":
        """The latest run, until it has ended and been dismissed."""
        return self._training

    @property
    def is_training(self) -> bool:
        return self._training is not None and not self._training.done

    @property
    def running(self) -> bool:
        return self.is_training or bool(self._errands)

    def start_training(self, plan: "Plan") -> "TrainingJob":
        from ai.training.job import TrainingJob

        if self._training and self.is_training:
            raise UserError(f"{self._training.plan.name} is still training: stop it first")
        if self.study and self.study.study.seconds:
            raise UserError(
                "a study is running on a budget of time, which this would make unfair: stop it first"
            )
        self._training = TrainingJob(plan)
        return self._training

    @property
    def study(self) -> "StudyJob | None":
        """While one is running."""
        return self._study if self._study and not self._study.done else None

    def start_study(self, study: "Study", folder: "Path") -> None:
        from ui.controllers.studies import StudyJob

        if self.study:
            raise UserError("another study is running: stop it first")
        if study.seconds and self.is_training:
            raise UserError("a model is training, which would make a budget of time unfair: stop it first")
        self._study = StudyJob(study, folder)
        self._errands.append(
            _Errand(
                self._study, "The study", lambda whole: "Its results are in Studies." * whole, watched=False
            )
        )

    def dismiss_training(self, name: str) -> None:
        """If that is the latest run, and it has ended."""
        if self._training and self._training.done and self._training.plan.name == name:
            self._training = None

    def start(
        self, what: str, work: Callable[[Cancel], Result], success: Callable[[Result], str]
    ) -> Job[Result]:
        """Work that writes the user's files, such as "The export". A screen is taken to be waiting for it."""
        self._errands.append(_Errand(job := Job(work, must_finish=True), what, success))
        return job

    def stop_watching(self, job: Job[Any], seen_its_end: bool) -> None:
        """Its end becomes news, unless the screen has shown that."""
        for errand in [errand for errand in self._errands if errand.job is job]:
            errand.watched = False
            if seen_its_end:
                self._errands.remove(errand)

    def news(self) -> list[tuple[str, str]]:
        """A title and a message for each errand that has ended unwatched, once."""
        ended = [errand for errand in self._errands if errand.job.done and not errand.watched]
        self._errands = [errand for errand in self._errands if errand not in ended]
        news = [
            (f"{errand.what} failed", _logged(errand.what, errand.job.failure))
            if errand.job.failure
            else (f"{errand.what} is done", errand.success(errand.job.result))
            for errand in ended
        ]
        return [(title, message) for title, message in news if message]

    def wind_up(self) -> Job[list[str]]:
        """For quitting: stops training and studying, and waits for every save.

        Its result is what has failed.
        """
        waited: list[tuple[str, Job[Any]]] = [(errand.what, errand.job) for errand in self._errands]
        self._errands = []
        if self.study:
            self.study.cancel()
        if self._training and self.is_training:
            self._training.cancel()
            waited.append((f"Saving {self._training.plan.name}", self._training))

        def wait(_cancel: Cancel) -> list[str]:
            for _, job in waited:
                job.wait()
            failures = [(what, job.failure) for what, job in waited if job.failure]
            failures += [("Saving a game", failure) for failure in library.take_failures()]
            return [f"{what} failed: {_logged(what, failure)}" for what, failure in failures]

        return Job(wait, must_finish=True)


def _logged(what: str, failure: str) -> str:
    logging.getLogger("foxfour").error("%s failed: %s", what, failure)
    return failure
