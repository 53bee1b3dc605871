"""A game's review, worked out off the main thread."""

from ai.coach.judgement import Judgement
from ai.coach.review import review_game
from ai.jobs import Job
from game.record import Record


class Reviewing:
    def __init__(self, record: Record) -> None:
        self.judgements: list[Judgement | None] = [None] * len(record.states)
        """They come in from the end of the game."""
        self.job = Job(lambda cancel: review_game(record, None, cancel, self.judgements.__setitem__))
