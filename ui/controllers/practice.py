"""Chooses the next puzzle: one near the user's rating, or one of their own blunders."""

import random
from contextlib import suppress
from typing import NamedTuple

from ai.cancel import Cancel
from ai.coach.analyst import Analyst
from ai.coach.puzzles import Puzzle, puzzles_of
from ai.coach.review import review_game
from game.base import Game
from game.catalog import load_game
from game.errors import UserError
from game.record import Record
from game.saved import PERSON, read_game
from ui.controllers import library
from ui.controllers.exercise import Exercise
from ui.controllers.progress import Blunder, Progress, Standing

_NEAREST = 20
_GAP = 3  # puzzles before a blunder comes again
_LATEST_GAMES = 30
_BLUNDERS_FROM_A_GAME = 2


class Task(NamedTuple):
    exercise: Exercise
    source: Puzzle | Blunder


class Practice:
    def __init__(self, game: Game) -> None:
        self.game, self.change = game, 0
        """Of the rating, by the last puzzle."""
        self.standing = Progress.load()[0].standing(game.family)
        self._after_a_blunder = False

    def next_task(self) -> Task:
        self.standing, self.change = Progress.load()[0].standing(self.game.family), 0
        due = [blunder for blunder in self.standing.blunders if blunder.due <= self.standing.tried]
        self._after_a_blunder = bool(due) and not self._after_a_blunder
        if self._after_a_blunder:
            record = Record.at(load_game(due[0].game), due[0].position)
            return Task(Exercise(record, 1, False, lambda solved: self._end(due[0], solved)), due[0])
        puzzles, seen = puzzles_of(self.game), set(self.standing.seen)
        fresh = [puzzle for puzzle in puzzles if puzzle.position not in seen] or puzzles
        nearest = sorted(random.sample(fresh, len(fresh)), key=lambda p: abs(p.rating - self.standing.rating))
        puzzle = random.choice(nearest[:_NEAREST])
        record, moves = Record.at(self.game, puzzle.position), (len(puzzle.solution) + 1) // 2
        return Task(Exercise(record, moves, on_end=lambda solved: self._end(puzzle, solved)), puzzle)

    def _end(self, source: Puzzle | Blunder, solved: bool) -> None:
        with Progress.editing() as stored:
            self.standing = standing = stored.standing(self.game.family)
            standing.tried += 1
            if isinstance(source, Blunder):
                standing.blunders = [
                    other for other in standing.blunders if other.position != source.position
                ]
                standing.blunders += (
                    [] if solved else [source.model_copy(update={"due": standing.tried + _GAP})]
                )
            elif source.position not in standing.seen:
                before = round(standing.rating)
                _rate(standing, source, solved)
                self.change = round(standing.rating) - before


def _rate(standing: Standing, puzzle: Puzzle, solved: bool) -> None:
    """Elo, with long steps at first."""
    expected = 1 / (1 + 10 ** ((puzzle.rating - standing.rating) / 400))
    standing.rating += max(24, 300 / (2 + len(standing.seen)) + 16) * (solved - expected)
    standing.seen.append(puzzle.position)


def gather_blunders(cancel: Cancel) -> None:
    """From the user's latest games against the computer. Only those that are certain are set as puzzles."""
    searched = set(Progress.load()[0].searched_games)
    for path in library.game_files()[:_LATEST_GAMES]:
        if library.is_unfinished(path) or path.name in searched:
            continue
        with suppress(UserError):
            saved, record = read_game(path)
            moves = (
                review_game(record, Analyst(record.game), cancel).moves
                if saved.players.count(PERSON) == 1
                else []
            )
            own = [m for m in moves[saved.set_up_plies :] if saved.players[m.side] == PERSON and m.exact]
            with Progress.editing() as stored:
                stored.searched_games = [*stored.searched_games[-10 * _LATEST_GAMES :], path.name]
                standing = stored.standing(record.game.family)
                for move in [move for move in own if move.grade == "blunder"][:_BLUNDERS_FROM_A_GAME]:
                    blunder = Blunder(
                        game=record.game.name, position=record.position(move.ply - 1), played=move.move
                    )
                    if all(other.position != blunder.position for other in standing.blunders):
                        standing.blunders.append(blunder)
