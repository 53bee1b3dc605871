"""A game's review, worked out off the main thread."""

from ai.coach import Analyst, Judgement, TurningPoint
from ai.jobs import Job
from game.record import Record


class Review:
    def __init__(self, record: Record) -> None:
        self.judgements: list[Judgement | None] = [None] * len(record.states)
        """They come in from the end of the game."""
        analyst = Analyst(record.game)
        self.job = Job(lambda cancel: analyst.turning_points(record, cancel, self.judgements.__setitem__))

    @property
    def points(self) -> list[TurningPoint]:
        return self.job.result or []
