"""Work for one screen that says how far it has got."""

from collections.abc import Callable

from ai.cancel import Cancel
from ai.jobs import Job, Result

Tell = Callable[[float, str], None]


class StagedJob(Job[Result]):
    def __init__(self, work: Callable[[Tell, Cancel], Result], must_finish: bool = False) -> None:
        self.fraction, self.stage = 0.0, "getting ready"
        super().__init__(lambda cancel: work(self._note, cancel), must_finish)

    def _note(self, fraction: float, stage: str) -> None:
        self.fraction, self.stage = fraction, stage
