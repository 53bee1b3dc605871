"""A series of games between two computer players."""

from game.record import Record
from game.saved import SavedGame
from ui.controllers.library import Autosave
from ui.controllers.seats import Seats

_SECONDS_PER_MOVE = 0.8
_SECONDS_ON_A_RESULT = 3.0


class Series:
    def __init__(self, record: Record, players: tuple[str, str], now: float) -> None:
        self.record, self.seats = record, Seats(record.game, players)
        self.results: dict[int | None, int] = {0: 0, 1: 0, None: 0}
        self.courses: set[int] = set()
        """A hash of each different game so far."""
        self.speed, self.paused = 1.0, False
        self.keeping = False
        """Whether finished games go among the user's."""
        self._stepping, self._moved_at = False, now

    @property
    def game_number(self) -> int:
        return sum(self.results.values()) + (not self.record.outcome)

    @property
    def running(self) -> bool:
        return not self.seats.failure and (self._stepping or not self.paused)

    def step(self) -> None:
        self.paused = self._stepping = True

    def update(self, now: float) -> bool:
        """Makes the next move, or begins the next game, when that is due. Returns whether it did."""
        record = self.record
        action = None if record.outcome else self.seats.move(record)
        wait = (_SECONDS_ON_A_RESULT if record.outcome else _SECONDS_PER_MOVE) / self.speed
        if not self.running or not (self._stepping or now - self._moved_at >= wait):
            return False
        if record.outcome:
            record.rewind(0)
            self.seats.new_game()
        elif action is None:
            return False
        else:
            self.seats.play(record, action)
            if outcome := record.outcome:
                self.results[outcome.winner] += 1
                self.courses.add(hash(tuple(record.actions)))
                self._keep()
                self.paused |= self.seats.forfeit is not None  # so that its cause can be read
        self.seats.forget()
        self._moved_at, self._stepping = now, False
        return True

    def _keep(self) -> None:
        if self.keeping:
            Autosave().save(SavedGame.of(self.record, self.seats.names), finished=True)
