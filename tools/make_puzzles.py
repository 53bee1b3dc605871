"""Makes a game's puzzles: `uv run python -m tools.make_puzzles GAME [COUNT]`.

They are positions from games between the levels in which exactly one move keeps the result. A rating is the
one that best explains how often each level finds the whole solution.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ai.coach.analyst import Analyst
from ai.coach.coaching import Coaching
from ai.coach.puzzles import Puzzle, most_testing, puzzle_file
from ai.games.catalog import profile_of, require_solver
from ai.players.catalog import make_player
from ai.solvers.base import Solver
from game.base import Game, is_over
from game.catalog import load_game
from game.files import write_text
from game.foresight import LOSES
from game.record import Record
from game.state import NO_MOVE, State

LEVEL_RATINGS = {"beginner": 600, "easy": 900, "medium": 1200, "hard": 1500, "expert": 1900}
_TRIES = 10
_LONGEST = 15  # plies
_SHARES = {"win-in-one": 0.08, "parity": 0.15, "double-threat": 0.15, "trap": 0.2}
_USUAL_SHARE = 0.45
"""The most that one theme may have."""
_OPEN_ENDED = {"only-defence": 1, "hold-the-line": 3}
"""Themes whose solution stops after so many of the solver's moves."""


def games(game: Game, rng: np.random.Generator) -> Iterator[Record]:
    players = [make_player(game, name) for name in ("easy", "medium", "hard")]
    while True:
        pair, siblings = rng.choice(np.array(players), 2), game.siblings()
        records = [Record(siblings[index % len(siblings)]) for index in range(100)]
        while going := [record for record in records if not record.outcome]:
            actions = pair[going[0].side].choose(np.stack([record.state for record in going]), rng)
            for record, action in zip(going, actions, strict=True):
                record.play(action)
        yield from records


def mirror_key(game: Game, state: State) -> frozenset[object]:
    """The same for a position and its mirror image."""
    pieces = game.pieces(state)
    images = pieces, {(game.columns - 1 - column, row): side for (column, row), side in pieces.items()}
    return frozenset([int(state[0]), *(frozenset(image.items()) for image in images)])


def find(game: Game, count: int, rng: np.random.Generator) -> list[Puzzle]:
    solver, analyst, coaching = require_solver(game), Analyst(game), profile_of(game).coaching()
    found: list[Puzzle] = []
    met: set[object] = set()
    themes: Counter[str] = Counter()
    for record in games(game, rng):
        taken: set[str] = set()  # of a theme, one from each game
        for ply in rng.permutation(np.arange(8, max(8, len(record.actions)))).tolist():
            state = record.states[ply]
            results = np.sign(solver.move_values(state[None])[0])
            choices = (game.moves(state[None]) != NO_MOVE).sum()
            if (results == results.max()).sum() != 1 or choices < 3 or mirror_key(game, state) in met:
                continue
            met.add(mirror_key(game, state))
            theme = coaching.theme(_best_line(solver, state), analyst.judge(state))
            if (
                theme
                and theme not in taken
                and themes[theme] < _SHARES.get(theme, _USUAL_SHARE) * count
                and _is_no_reflex(coaching, state, theme)
            ):
                taken.add(theme)
                themes[theme] += 1
                found.append(
                    Puzzle(record.position(ply), _solution(analyst, state, _OPEN_ENDED.get(theme)), theme, 0)
                )
        if len(found) >= count:
            return found[:count]
    raise AssertionError


def _best_line(solver: Solver, state: State) -> Record:
    """As far as any theme looks."""
    line = Record(solver.game, start=state)
    while not is_over(line.state) and len(line.actions) <= _LONGEST:
        line.play(solver.game.moves(line.state[None])[0, solver.best_ratings(line.state[None]).argmax()])
    return line


def _is_no_reflex(coaching: Coaching, state: State, theme: str) -> bool:
    """A defence must be more than the one move that does not lose at once."""
    return (
        theme not in _OPEN_ENDED or sum(outcome != LOSES for outcome in coaching.outcomes(state).values()) > 1
    )


def _solution(analyst: Analyst, state: State, own_moves: int | None) -> list[str]:
    record, solver = Record(analyst.game, start=state), require_solver(analyst.game)
    while not record.outcome and (own_moves is None or len(record.actions) < 2 * own_moves - 1):
        defending = len(record.actions) % 2
        record.play(most_testing(solver, record.state) if defending else analyst.best_move(record.state))
    return record.moves()[: len(record.actions) - 1 + len(record.actions) % 2]


def rate(game: Game, puzzles: list[Puzzle], rng: np.random.Generator) -> list[Puzzle]:
    owners, states = [], []
    for number, puzzle in enumerate(puzzles):
        record = Record(game, map(game.read_move, puzzle.solution), game.parse_position(puzzle.position))
        asked = [state for state in record.states[::2] if not is_over(state)]
        owners += [number] * len(asked)
        states += asked
    batch = np.stack(states)
    values, moves = require_solver(game).move_values(batch), game.moves(batch)
    ratings, likelihood = np.arange(400, 2401, 10), np.zeros((len(puzzles), 201))
    for name, level_rating in LEVEL_RATINGS.items():
        player, solved = make_player(game, name), np.zeros(len(puzzles))
        for _ in range(tries := _TRIES if player.varies else 1):
            wrong = values[moves == player.choose(batch, rng)[:, None]] < values.max(axis=1)
            solved += (np.bincount(owners, wrong) == 0) / tries
        chance = 1 / (1 + 10 ** ((ratings - level_rating) / 400))
        likelihood += np.outer(solved, np.log(chance)) + np.outer(1 - solved, np.log(1 - chance))
    return [
        p._replace(rating=int(r)) for p, r in zip(puzzles, ratings[likelihood.argmax(axis=1)], strict=True)
    ]


if __name__ == "__main__":
    chosen, generator = load_game(sys.argv[1]), np.random.default_rng(0)
    made = rate(chosen, find(chosen, int(sys.argv[2]) if sys.argv[2:] else 1200, generator), generator)
    rows = [Puzzle._fields, *((p.position, " ".join(p.solution), p.theme, str(p.rating)) for p in made)]
    write_text(puzzle_file(chosen), "".join("\t".join(row) + "\n" for row in rows))
    print(
        Counter(puzzle.theme for puzzle in made),
        np.percentile([p.rating for p in made], [0, 10, 50, 90, 100]),
    )
