"""A game in play: whose turn it is, the computer's moves, takebacks and saving."""

import itertools
import random
from pathlib import Path
from typing import NamedTuple

from ai.cancel import Cancel
from ai.coach.analyst import Analyst
from ai.coach.review import MoveReview, review_move
from ai.jobs import Job
from ai.players.levels import LEVELS
from ai.players.matching import MATCH_ME, Estimate, named_strength
from game.base import Game
from game.record import Record
from game.saved import PERSON, SavedGame
from ui.controllers.library import Autosave
from ui.controllers.progress import Progress
from ui.controllers.results import winning_run
from ui.controllers.seats import Seats

_PAUSE = 0.45  # before the computer's move, so that the eye can follow
_RUN = 3  # wins, after which the next level is suggested


class Pairing(NamedTuple):
    """Who plays, by side."""

    players: tuple[str, str]
    names: tuple[str, str] | None = None
    """Of two people."""
    points: tuple[float, float] = (0, 0)
    """Theirs, before this game."""
    either: bool = False
    """Whether a rematch draws the sides again."""

    @classmethod
    def against(cls, game: Game, opponent: str, side: int | None) -> "Pairing":
        """The user takes that side, or else one at random. Match me is given its strength for that side."""
        taken = random.randrange(2) if side is None else side
        if named_strength(opponent) is not None:
            opponent = Progress.load()[0].strengths.get(f"{game.board} {taken}", Estimate()).opponent
        return cls((opponent, PERSON) if taken else (PERSON, opponent), either=side is None)


class Play:
    def __init__(
        self, record: Record, pairing: Pairing, now: float, continued: tuple[Path, SavedGame] | None = None
    ) -> None:
        """The record's moves so far were set up, unless they are those of a saved game that is continued."""
        self.record, self.pairing, self.players, self.changed_at = record, pairing, pairing.players, now
        self.people = tuple(side for side in (0, 1) if self.players[side] == PERSON)
        self.seats, self.autosave = (
            Seats(record.game, self.players),
            Autosave(continued[0] if continued else None),
        )
        before = continued[1] if continued else None
        self.set_up_plies = before.set_up_plies if before else len(record.actions)
        self.hints, self.takebacks = (before.hints, before.takebacks) if before else (0, 0)
        self.teaching = False
        self.warning: MoveReview | None = None
        """In teaching mode, the blunder at which the game has stopped."""
        self.next_level: str | None = None
        """After a run of wins."""
        self._helped_at, self._counted = b"", False
        self._checking: Job[MoveReview] | None = None

    @property
    def points(self) -> tuple[float, float]:
        """With this game's, once it is over."""
        outcome, (first, second) = self.record.outcome, self.pairing.points
        gained = 0.5 if not outcome or outcome.winner is None else 1 - outcome.winner
        return (first + gained, second + 1 - gained) if outcome else (first, second)

    def rematch(self, opponent: str | None = None) -> Pairing:
        """Two people change sides."""
        if len(self.people) == 2:
            names = self.pairing.names
            return Pairing(self.players, names and names[::-1], self.points[::-1])
        side = None if self.pairing.either else self.people[0]
        return Pairing.against(self.record.game, opponent or self.players[1 - self.people[0]], side)

    @property
    def persons_turn(self) -> bool:
        return not (self.record.outcome or self.warning or self._checking) and self.record.side in self.people

    @property
    def computers_turn(self) -> bool:
        return not (
            self.record.outcome or self.record.side in self.people or self.seats.failure or self.warning
        )

    @property
    def can_take_back(self) -> bool:
        return bool(self._own_plies() or self.record.conceded)

    def update(self, now: float, at_rest: bool = True) -> None:
        """Makes the computer's move once it is there, and the last one has been seen."""
        if self._checking and self._checking.done:
            review, self._checking = self._checking.result, None
            self.warning = review if review and review.grade == "blunder" and review.exact else None
        action = self.seats.move(self.record) if self.computers_turn else None
        if action is not None and at_rest and now - self.changed_at >= _PAUSE and not self._checking:
            self.move(action, now)

    @property
    def waiting(self) -> bool:
        return self.computers_turn or self._checking is not None

    def move(self, action: int, now: float) -> None:
        checked = self.teaching and self.record.side in self.people
        self.seats.play(self.record, action)
        self._changed(now)
        if checked and not self.record.outcome:
            record = self.record.up_to(None)
            self._checking = Job(lambda cancel: _review_last_move(record, cancel))

    def stop(self) -> None:
        self.seats.forget()
        if self._checking:
            self._checking.cancel()
        self._checking = self.warning = None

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
        return SavedGame.of(self.record, self.players, names=self.pairing.names, **counts)

    def _own_plies(self) -> list[int]:
        return [ply for ply in range(len(self.record.actions)) if self.record.side_at(ply) in self.people]

    def _changed(self, now: float) -> None:
        self.stop()
        self.seats.forfeit = self.seats.forfeit if self.record.conceded else None
        self.changed_at, self.next_level = now, None
        self._save()
        if self.record.outcome and len(self.people) == 1 and self.saved().from_the_start:
            self._draw_lessons_from(self.record.outcome.winner)

    def _draw_lessons_from(self, winner: int | None) -> None:
        """A game moves Match me by its first result, and a win with help does not move it."""
        side, game, helped = self.people[0], self.record.game, self.hints or self.takebacks
        opponent, score = self.players[1 - side], 0.5 if winner is None else float(winner == side)
        if opponent.startswith(MATCH_ME) and not self._counted and not (helped and score):
            self._counted = True
            with Progress.editing() as stored:
                key = f"{game.board} {side}"
                stored.strengths[key] = stored.strengths.get(key, Estimate()).after(score)
        higher = dict(itertools.pairwise(LEVELS)).get(opponent)
        if higher and score == 1 and winning_run(game, opponent, _RUN):
            self.next_level = higher

    def _save(self) -> None:
        self.autosave.save(self.saved(), finished=bool(self.record.outcome))


def _review_last_move(record: Record, cancel: Cancel) -> MoveReview:
    analyst, before = Analyst(record.game), record.states[-2]
    after, best = analyst.judge(record.state, cancel), analyst.judge(before, cancel)
    return review_move(analyst, before, record.actions[-1], best, after, cancel)
