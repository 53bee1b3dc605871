"""Training in the background."""

from ai.jobs import Job
from ai.models.card import Card
from ai.training.checks import check
from ai.training.loop import Controls, train
from ai.training.plan import Plan
from ai.training.reports import Progress


class TrainingJob(Job[Card]):
    def __init__(self, plan: Plan) -> None:
        """Raises UserError at once for a plan that can be seen to be wrong."""
        self.plan = plan
        self.card = check(plan)
        self.progress = Progress()
        self._controls = Controls()
        super().__init__(lambda _cancel: train(plan, self._controls, self._take), must_finish=True)

    def _take(self, progress: Progress) -> None:
        self.progress = progress

    @property
    def paused(self) -> bool:
        return not self._controls.running.is_set()

    @property
    def stopping(self) -> bool:
        return self._controls.stopping.is_set()

    def pause(self) -> None:
        if not self.stopping:
            self._controls.running.clear()

    def resume(self) -> None:
        self._controls.running.set()

    def cancel(self) -> None:
        """Stops, and keeps what has been learned."""
        self._controls.stop()
