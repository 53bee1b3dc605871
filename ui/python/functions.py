"""The functions of the Python interface. Each calls what its command calls."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, ParamSpec, TypeAlias, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.coach.review import Review, review_game
from ai.games.catalog import require_solver
from ai.judge import evaluation
from ai.judge.matches import Tally, play_match
from ai.judge.mistakes import read_positions
from ai.models import store
from ai.models.card import Card
from ai.players.base import Player
from ai.players.catalog import make_player
from ai.settings.presets import as_text
from ai.solvers.base import Solver
from ai.training import loop
from ai.training.plan import Plan
from game.base import Game
from game.catalog import load_game
from game.errors import UserError, quoted
from game.record import Record
from game.saved import read_game
from game.state import Ratings, States
from ui.python.board import Board

if TYPE_CHECKING:
    from pettingzoo import AECEnv

Mover: TypeAlias = Callable[[Board], str]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _on_one_blas_thread(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For the length of the call. A model's products are too small to split over cores."""

    @functools.wraps(function)
    def limited(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with threadpool_limits(1, "blas"):
            return function(*arguments, **options)

    return limited


class _FunctionPlayer(Player):
    varies = False  # as far as anyone can tell

    def __init__(self, game: Game, mover: Mover) -> None:
        super().__init__(game)
        self._mover = mover

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        moves = [self._mover(Board._of(Record(self.game, start=state.copy()))) for state in states]
        actions = np.array([self.game.read_move(str(move)) for move in moves])
        self.game.step(states, actions)  # refuses an illegal move
        return self._legal_only(states, self.game.moves(states) == actions[:, None])


def _player(game: Game, who: str | Mover, simulations: int | None, seconds: float | None = None) -> Player:
    return (
        make_player(game, who, simulations, seconds) if isinstance(who, str) else _FunctionPlayer(game, who)
    )


@functools.lru_cache(maxsize=1)
def _solver(game: str) -> Solver:
    return require_solver(load_game(game))


def solve(board: Board, seconds: float | None = None) -> int:
    """The exact score for the side to move, as `foxfour solve` prints it."""
    solver = _solver(board.game)
    solver.prepare()
    try:
        return int(
            solver.scores(board._record.state[None], Deadline(seconds, NEVER) if seconds else NEVER)[0]
        )
    except OutOfTimeError:
        raise UserError(f"{board.position} could not be solved in {seconds:g} s") from None


def player(
    game: str,
    name: str,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
) -> Mover:
    """A function from a board to that player's move, as `foxfour move` prints it."""
    chosen, rng = make_player(load_game(game), name, simulations, seconds), np.random.default_rng(seed)

    def move(board: Board) -> str:
        record = board._record
        if record.game.board != chosen.game.board:
            raise UserError(f"this player plays {chosen.game.name}, not {board.game}")
        if record.outcome:
            raise UserError("the game is over, so there is no move")
        return record.game.format_move(int(chosen.choose(record.state[None], rng)[0]))

    return move


@_on_one_blas_thread
def match(
    game: str,
    a: str | Mover,
    b: str | Mover,
    games: int = 100,
    swap: bool = False,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
) -> Tally:
    """As `a` sees it. `a` moves first in every game or, with `swap`, in every other one."""
    first, second = (_player(load_game(game), who, simulations, seconds) for who in (a, b))
    return play_match(first, second, games, np.random.default_rng(seed), swap)


@_on_one_blas_thread
def evaluate(
    game: str,
    player: str | Mover,
    games: int = 200,
    positions: str | os.PathLike[str] | None = None,
    simulations: int | None = None,
    seed: int | None = None,
) -> evaluation.Evaluation:
    rules = load_game(game)
    who = player if isinstance(player, str) else _FunctionPlayer(rules, player)
    chosen = read_positions(rules, Path(positions)) if positions else None
    return evaluation.evaluate(rules, who, simulations, games, np.random.default_rng(seed), chosen)


def train(
    game: str,
    method: str,
    name: str,
    seconds: float | None = None,
    games: int | None = None,
    preset: str | None = None,
    resume: bool = False,
    seed: int | None = None,
    **settings: object,
) -> Card:
    """Trains `model:NAME`, and returns what its `model.json` holds.

    Other keywords are as `--set` takes them.
    """
    changes = {key: as_text(value) for key, value in settings.items()}
    return loop.train(Plan(game, method, name, seconds, games, preset, changes, seed, resume))


@_on_one_blas_thread
def review(game: Board | str | os.PathLike[str]) -> Review:
    """Of a board's moves, or of a saved game or a Kaggle episode."""
    record = game._record if isinstance(game, Board) else read_game(Path(game))[1]
    return review_game(record)


class Model(NamedTuple):
    file: Path
    game: str
    encoding: str | None
    """What its network is shown, and so what its environment must give. None for a table."""


def model(name: str) -> Model:
    stored = store.find(store.named_model(name) or name)
    return Model(stored.file, stored.card.game, stored.card.encoding)


def env(
    game: str = "connectx",
    encoding: str | None = None,
    render_mode: str | None = None,
    *,
    for_model: str | None = None,
) -> "AECEnv":
    """A PettingZoo environment. `for_model` names a model whose observations and actions it then has."""
    if for_model:
        stored = store.find(store.named_model(for_model) or for_model)
        if not (stored.card.encoding and stored.card.plays(load_game(game))):
            raise UserError(f"model {quoted(stored.name)} has no network that plays {game}")
        if encoding not in (None, stored.card.encoding):
            raise UserError(f"model {quoted(stored.name)} needs the encoding {stored.card.encoding}")
        encoding = stored.card.encoding
    try:
        from ui.python.environment import make_env
    except ModuleNotFoundError as error:
        raise UserError(
            f"environments need the package {error.name}: install the pettingzoo extra"
        ) from error
    return make_env(game, encoding or "pieces", render_mode)
