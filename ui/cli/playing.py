"""`move`, `match` and `tournament`."""

import itertools
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from game.errors import UserError
from ui import words
from ui.cli.common import (
    AsJson,
    FirstColumn,
    GameName,
    Keep,
    PlayerName,
    SecondsPerMove,
    Seed,
    Simulations,
    answer_positions,
    print_forfeit,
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

    def answer(entries: list["Entry"]) -> Iterator[list[str]]:
        actions = mover.choose(np.stack([entry.state for entry in entries]), rng).tolist()
        _own_up(mover)
        if moves := list(map(game.format_move, itertools.takewhile(lambda action: action >= 0, actions))):
            yield moves
        if len(moves) < len(actions):
            print_forfeit(player, mover.forfeit)
            raise UserError(f"line {entries[len(moves)].line}: {player} gave no move")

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
    keep: Keep = None,
) -> None:
    """Play A against B. A moves first, and the score is as A sees it."""
    import numpy as np

    from ai.judge.keeping import Keeper
    from ai.judge.matches import needs_random_opening, play_match
    from ai.players.catalog import make_player
    from game.catalog import load_game

    game = load_game(game_name)
    players = make_player(game, a, simulations, seconds), make_player(game, b, simulations, seconds)
    if needs_random_opening(*players):
        print("Neither player varies much, so each game opens with a few random moves.", file=sys.stderr)
    keeping = Keeper(keep).of(a, b) if keep else None
    with progress_bar("Playing") as show:
        rng = np.random.default_rng(seed)
        tally = play_match(*players, games, rng, swap, lambda done: show(done / games, ""), on_game=keeping)
    for name, player in zip((a, b), players, strict=True):
        _own_up(player)
        print_forfeit(name, player.forfeit)
    low, high = tally.interval()
    if as_json:
        print(json.dumps({"game": game.name, "a": a, "b": b, **tally.as_dict()}))
    else:
        print(
            f"{a} against {b}: {tally.wins} wins, {tally.draws} draws, {tally.losses} losses. "
            f"{words.plural(tally.distinct_games, 'distinct game')}. "
            f"Score {tally.score:.1%} (95% interval {low:.1%} to {high:.1%})."
            + " Forfeits: {} and {}.".format(*tally.forfeits)
            * any(tally.forfeits)
        )


def tournament(
    game_name: GameName,
    players: Annotated[list[str], typer.Argument(help="2 to 12 players.")],
    games: Annotated[int, typer.Option(help="Games for each pair.")] = 40,
    simulations: Simulations = None,
    seed: Seed = None,
    keep: Keep = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each player and opponent.")] = False,
) -> None:
    """Play everyone against everyone, and rate them. The window's Tournament screen keeps the table."""
    import numpy as np

    from ai.judge.keeping import Keeper
    from ai.judge.tournament import round_robin
    from game.catalog import load_game

    game, rng, keeper = load_game(game_name), np.random.default_rng(seed), Keeper(keep) if keep else None
    with progress_bar("Playing") as show:
        result = round_robin(
            game,
            players,
            games,
            rng,
            on_progress=lambda done: show(done, ""),
            simulations=simulations,
            keeper=keeper,
        )
    names = [standing.name for standing in result.standings]
    rows = [
        [
            standing.name,
            words.search_effort(standing.simulations),
            f"{standing.rating:.0f} ± {standing.margin:.0f}",
            *(
                f"{standing.tallies[rival].score:.0%}" if rival in standing.tallies else "-"
                for rival in names
            ),
            f"{sum(tally.distinct_games for tally in standing.tallies.values())} of "
            f"{games * (len(names) - 1)}",
            str(sum(tally.forfeits[0] for tally in standing.tallies.values())),
        ]
        for standing in result.standings
    ]
    if as_csv:
        print(result.as_csv(), end="")
    else:
        print_table([["Player", "Effort", "Rating", *names, "Distinct games", "Forfeits"], *rows])
    result.keep()
