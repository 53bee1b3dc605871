"""A game in play: whose turn it is, the computer's moves, takebacks and saving."""

from pathlib import Path

from game.record import Record
from game.saved import PERSON, SavedGame
from ui.controllers.library import Autosave
from ui.controllers.seats import Seats

_PAUSE = 0.45  # before the computer's move, so that the eye can follow


class Play:
    def __init__(
        self,
        record: Record,
        players: tuple[str, str],
        now: float,
        continued: tuple[Path, SavedGame] | None = None,
    ) -> None:
        """The record's moves so far were set up, unless they are those of a saved game that is continued."""
        self.record, self.players, self.changed_at = record, players, now
        self.people = tuple(side for side in (0, 1) if players[side] == PERSON)
        self.seats, self.autosave = Seats(record.game, players), Autosave(continued[0] if continued else None)
        before = continued[1] if continued else None
        self.set_up_plies = before.set_up_plies if before else len(record.actions)
        self.hints, self.takebacks = (before.hints, before.takebacks) if before else (0, 0)
        self._helped_at = b""

    @property
    def persons_turn(self) -> bool:
        return not self.record.outcome and self.record.side in self.people

    @property
    def computers_turn(self) -> bool:
        return not (self.record.outcome or self.persons_turn or self.seats.failure)

    @property
    def can_take_back(self) -> bool:
        return bool(self._own_plies() or self.record.conceded)

    def update(self, now: float, at_rest: bool = True) -> None:
        """Makes the computer's move once it is there, and the last one has been seen."""
        action = self.seats.move(self.record) if self.computers_turn else None
        if action is not None and at_rest and now - self.changed_at >= _PAUSE:
            self.move(action, now)

    def move(self, action: int, now: float) -> None:
        self.record.play(action)
        self._changed(now)

    def take_back(self, now: float) -> None:
        """The person's last move and the reply to it, or a resignation."""
        self.record.rewind(len(self.record.actions) if self.record.conceded else self._own_plies()[-1])
        self.takebacks += 1
        self._changed(now)

    def resign(self, now: float) -> None:
        self.record.resign(self.record.side if self.record.side in self.people else self.people[0])
        self._changed(now)

    def note_help(self) -> None:
        """The coach has shown something. It counts once for each position, and not after the end."""
        if not self.record.outcome and self._helped_at != (position := self.record.state.tobytes()):
            self._helped_at, self.hints = position, self.hints + 1
            if len(self.record.actions) > self.set_up_plies:
                self._save()

    def saved(self) -> SavedGame:
        counts = {"set_up_plies": self.set_up_plies, "hints": self.hints, "takebacks": self.takebacks}
        return SavedGame.of(self.record, self.players, **counts)

    def _own_plies(self) -> list[int]:
        return [ply for ply in range(len(self.record.actions)) if self.record.side_at(ply) in self.people]

    def _changed(self, now: float) -> None:
        self.seats.forget()
        self.changed_at = now
        self._save()

    def _save(self) -> None:
        self.autosave.save(self.saved(), finished=bool(self.record.outcome))


def seated(opponent: str, side: int) -> tuple[str, str]:
    """The user takes that side."""
    return (opponent, PERSON) if side else (PERSON, opponent)
