"""What loads behind the first screen. On the very first start this includes compiling the rules."""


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


def load_search() -> None:
    """While the user is still choosing a game, so that the first opponent need not wait for the compiler."""
    import numpy as np

    from ai.players.catalog import make_player
    from game.catalog import FAMILIES

    for make_game in FAMILIES.values():
        game = make_game()
        player = make_player(game, "medium")
        for _ in range(2):  # the second search reuses the tree
            player.choose(game.start()[None], np.random.default_rng(0))
