"""What loads behind the first screen. On the very first start this includes compiling the rules."""

from typing import TYPE_CHECKING

from ai.cancel import Cancel

if TYPE_CHECKING:
    from game.base import Game


def load_rules() -> None:
    """Runs each kernel that the main thread will call, since a kernel's first call can take seconds."""
    import numpy as np

    from game.catalog import FAMILIES
    from game.record import Record
    from ui import navigation, sounds  # noqa: F401

    rng = np.random.default_rng(0)
    for make_game in FAMILIES.values():
        record = Record(make_game())
        while not record.outcome:
            action = int(record.game.random_moves(record.state[None], rng)[0])
            record.game.move_cells(record.state, action)
            record.play(action)
    sounds.load()


def load_search(name: str, cancel: Cancel) -> None:
    """While the user is still choosing. One thing compiles at a time, so the game in sight comes first."""
    from game.catalog import FAMILIES, load_game

    games = load_game(name), *(make_game() for make_game in FAMILIES.values())
    for game in {game.name: game for game in games}.values():
        for load in (_load_opponent, _load_coach):
            cancel.check()
            load(game)


def _load_opponent(game: "Game") -> None:
    import numpy as np

    from ai.players.catalog import make_player

    player = make_player(game, "medium")
    for _ in range(2):  # the second search reuses the tree
        player.choose(game.start()[None], np.random.default_rng(0))


def _load_coach(game: "Game") -> None:
    from ai.games.catalog import profile_of

    if solver := profile_of(game).solver():
        solver.compile()
