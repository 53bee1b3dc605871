"""`move` and `match`."""

import json
import sys
from typing import Annotated

import typer

from ui.cli.common import (
    AsJson,
    GameName,
    PlayerName,
    SecondsPerMove,
    Seed,
    Simulations,
    answer_positions,
    progress_bar,
)


def move(
    game_name: GameName,
    player: PlayerName,
    simulations: Simulations = None,
    seconds: SecondsPerMove = None,
    seed: Seed = None,
) -> None:
    """Read a position a line, and print the player's move for each."""
    import numpy as np

    from ai.players.catalog import make_player
    from game.catalog import load_game

    game, rng = load_game(game_name), np.random.default_rng(seed)
    mover = make_player(game, player, simulations, seconds)
    answer_positions(
        game, lambda _, states: list(map(game.format_move, mover.choose(states, rng))), playable=True
    )


def match(
    game_name: GameName,
    a: PlayerName,
    b: PlayerName,
    games: Annotated[int, typer.Option(help="How many games.")] = 100,
    swap: Annotated[bool, typer.Option("--swap", help="Take turns to move first.")] = False,
    simulations: Simulations = None,
    seconds: SecondsPerMove = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play A against B. A moves first, and the score is as A sees it."""
    import numpy as np

    from ai.judge.matches import needs_random_opening, play_match
    from ai.players.catalog import make_player
    from game.catalog import load_game

    game = load_game(game_name)
    players = make_player(game, a, simulations, seconds), make_player(game, b, simulations, seconds)
    if needs_random_opening(*players):
        print("Neither player varies, so each game opens with a few random moves.", file=sys.stderr)
    with progress_bar("Playing") as show:
        tally = play_match(
            *players, games, np.random.default_rng(seed), swap, lambda done: show(done / games, "")
        )
    low, high = tally.interval()
    if as_json:
        print(json.dumps({"game": game.name, "a": a, "b": b, **tally.as_dict()}))
    else:
        print(
            f"{a} against {b}: {tally.wins} wins, {tally.draws} draws, {tally.losses} losses. "
            f"Score {tally.score:.1%} (95% interval {low:.1%} to {high:.1%})."
        )
