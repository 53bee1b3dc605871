"""`move` and `match`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ui import words
from ui.cli.common import (
    AsJson,
    FirstColumn,
    GameName,
    PlayerName,
    SecondsPerMove,
    Seed,
    Simulations,
    answer_positions,
    print_table,
    progress_bar,
)

if TYPE_CHECKING:
    from ai.players.base import Player
    from game.lines import Entry


def move(
    game_name: GameName,
    player: PlayerName,
    simulations: Simulations = None,
    seconds: SecondsPerMove = None,
    seed: Seed = None,
    first_column: FirstColumn = 1,
) -> None:
    """Read a position a line, and print the player's move for each."""
    import numpy as np

    from ai.players.catalog import make_player
    from game.catalog import load_game

    game, rng = load_game(game_name).counting_from(first_column), np.random.default_rng(seed)
    mover = make_player(game, player, simulations, seconds)

    def answer(entries: list["Entry"]) -> list[list[str]]:
        moves = list(map(game.format_move, mover.choose(np.stack([entry.state for entry in entries]), rng)))
        _own_up(mover)
        return [moves]

    answer_positions(game, answer, playable=True)


def _own_up(player: "Player") -> None:
    if player.estimates:
        moves = words.plural(player.estimates, "move")
        print(f"perfect could not solve every position, and played an estimate for {moves}.", file=sys.stderr)
        player.estimates = 0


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
        print("Neither player varies much, so each game opens with a few random moves.", file=sys.stderr)
    with progress_bar("Playing") as show:
        tally = play_match(
            *players, games, np.random.default_rng(seed), swap, lambda done: show(done / games, "")
        )
    for player in players:
        _own_up(player)
    low, high = tally.interval()
    if as_json:
        print(json.dumps({"game": game.name, "a": a, "b": b, **tally.as_dict()}))
    else:
        print(
            f"{a} against {b}: {tally.wins} wins, {tally.draws} draws, {tally.losses} losses. "
            f"{words.plural(tally.distinct_games, 'distinct game')}. Score {tally.score:.1%} (95% interval {low:.1%} to {high:.1%})."
        )


def tournament(
    game_name: GameName,
    players: Annotated[list[str], typer.Argument(help="2 to 12 players.")],
    games: Annotated[int, typer.Option(help="Games for each pair.")] = 40,
    simulations: Simulations = None,
    seed: Seed = None,
) -> None:
    """Play everyone against everyone, and rate them."""
    import numpy as np

    from ai.judge.tournament import round_robin
    from game.catalog import load_game

    with progress_bar("Playing") as show:
        rng = np.random.default_rng(seed)
        standings = round_robin(
            load_game(game_name),
            players,
            games,
            rng,
            on_progress=lambda done: show(done, ""),
            simulations=simulations,
        )
    names = [standing.name for standing in standings]
    rows = [
        [
            name,
            words.search_effort(effort),
            f"{rating:.0f}",
            *(f"{tallies[rival].score:.0%}" if rival in tallies else "-" for rival in names),
            f"{sum(tally.distinct_games for tally in tallies.values())} of {games * len(tallies)}",
        ]
        for name, rating, effort, tallies in standings
    ]
    print_table([["Player", "Effort", "Rating", *names, "Distinct games"], *rows])
