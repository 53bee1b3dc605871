"""Compiles the kernels that a release carries, for a baseline processor:

`python -m tools.make_kernels FOLDER`.

Numba compiles what is called, so this uses each part of the program once.
"""

import itertools
import os
import sys
import tempfile
from pathlib import Path

import numba
import numpy as np

from game import kernel_cache

LINES = range(3, 7)


def compile_for_the_baseline(folder: Path) -> None:
    """Before the first kernel is defined."""
    os.environ.update(NUMBA_CPU_NAME=kernel_cache.baseline() or "", NUMBA_CPU_FEATURES="")
    numba.config.reload_config()
    kernel_cache.KernelCache.gathering = folder


def use_each_solver() -> None:
    """There is one for each width of bitboard and length of line."""
    from ai.solvers.connectx.solver import ConnectXSolver
    from game.connectx.game import ConnectX

    for (columns, rows), line in itertools.product([(7, 6), (9, 7), (12, 12), (15, 15), (16, 16)], LINES):
        ConnectXSolver(game := ConnectX(columns, rows, line)).compile()
        print(game.name, flush=True)


def use_a_game(name: str) -> None:
    from ai.coach.analyst import Analyst
    from ai.coach.review import review_game
    from ai.games.catalog import profile_of
    from ai.judge.matches import play_game, play_match
    from ai.players.base import Player
    from ai.players.catalog import make_player
    from game.catalog import load_game
    from game.record import Record
    from ui.loading import load_rules

    game, rng = load_game(name), np.random.default_rng(0)
    load_rules()
    exact = (
        ["perfect"] if (solver := profile_of(game).solver()) and (solver.tabled or solver.has_book) else []
    )
    for player in ("rules", "mcts", "negamax", "beginner", "expert", *exact):
        players: list[Player] = [make_player(game, player, 8), make_player(game, "medium")]
        play_match(players[0], players[1], 2, rng, swap=True)
        record = play_game(Record(game), players, rng)
    review_game(record)
    Analyst(game).best_line(game.parse_position(record.position(len(record.actions) - 2)))
    print(name, flush=True)


def use_the_learners() -> None:
    from ai.games.catalog import PROFILES
    from ai.methods import METHODS
    from ai.settings.presets import presets_for
    from ai.training.loop import train
    from ai.training.plan import Plan
    from game.catalog import load_game

    for game, method in itertools.product(PROFILES, METHODS):
        for preset in {None, *presets_for(load_game(game), method)} - {"any-board"}:
            train(Plan(game, method, f"{game}-{method}-{preset}", games=40, preset=preset))


def use_the_export() -> None:
    from ai.solvers.connectx.bitboards import board_of
    from ai.solvers.connectx.book import BOOK_RULES
    from ai.solvers.connectx.opening_maker import best_openings
    from ai.solvers.connectx.solver import opening_book

    best_openings(board_of(BOOK_RULES), opening_book())


def main(folder: Path) -> None:
    compile_for_the_baseline(folder)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(FOXFOUR_HOME=home, SDL_AUDIODRIVER="dummy")
        use_each_solver()
        for game in ("fox-hounds", "fox-hounds:2v7", "connectx", "connectx:9x7x5"):
            use_a_game(game)
        use_the_learners()
        use_the_export()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
