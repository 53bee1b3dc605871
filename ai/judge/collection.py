"""Many games' files at once, and what each player in them does wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ai.cancel import NEVER, Cancel
from ai.coach.analyst import Analyst
from ai.coach.review import Review, review_game
from ai.judge.faults import Faults
from game.errors import UserError, quoted
from game.record import Record
from game.saved import SavedGame, read_game


class Opened(NamedTuple):
    path: Path
    saved: SavedGame
    record: Record
    review: Review | None


class Collection:
    def __init__(self) -> None:
        self.faults: dict[str, Faults] = defaultdict(Faults)
        self.results: dict[str, Counter[int]] = defaultdict(Counter)
        """By player: how often it has won (1), drawn (0) and lost (-1)."""

    def read(
        self, paths: Iterable[Path], reviewing: bool, cancel: Cancel = NEVER
    ) -> Iterator[Opened | UserError]:
        """A file that cannot be read gives its error, and the rest go on."""
        analyst = None
        for path in paths:
            cancel.check()
            try:
                saved, record = read_game(path)
            except UserError as error:
                yield error
                continue
            if reviewing and not (analyst and analyst.game.board == record.game.board):
                analyst = Analyst(record.game)
            review = review_game(record, analyst, cancel) if reviewing else None
            for side, name in enumerate(saved.names or saved.players):
                winner = record.outcome and record.outcome.winner
                self.results[name][0 if winner is None else 1 if winner == side else -1] += bool(
                    record.outcome
                )
                if review:
                    self.faults[name].add(record, review, side, path.name)
            yield Opened(path, saved, record, review)

    def players(self) -> list[str]:
        """Who played most comes first."""
        return sorted(self.results, key=lambda name: -self.results[name].total())

    def player(self, wanted: str | None = None) -> str:
        """The one of that name or, without a name, the one that played most."""
        names = self.players()
        if found := [
            name for name in names if wanted is None or name.strip().casefold() == wanted.strip().casefold()
        ]:
            return found[0]
        raise UserError(
            f"no game has a player {quoted(wanted)}: there are {', '.join(map(quoted, names[:8]))}"
        )
