"""Makes positions as in `assets/positions`:

`uv run --group peers python -m tools.make_positions FILE [SEED]`.

They come from games of the rules player. BitBully scores them, so the tests can hold our solver against them.
"""

import sys
from pathlib import Path

import numpy as np

from ai.players.baselines import BASELINES
from game.catalog import load_game
from game.files import write_text
from game.foresight import OPEN, move_outcomes
from game.record import Record

_STAGES = ((1200, range(2, 15)), (800, range(15, 29)))
"""How many, after how many plies: openings, then middle games."""
_HEADING = """\
# Connect Four positions for measuring during training: reached by the rules player from a seed, never trained on.
# A line: the columns played, the score, then the score of each column. Scores computed with BitBully 0.0.79.
"""


def positions(rng: np.random.Generator) -> list[Record]:
    """All different, and each with a choice to make."""
    game = load_game("connectx")
    player, found = BASELINES["rules"](game), dict[bytes, Record]()
    for count, plies in _STAGES:
        wanted = len(found) + count
        while len(found) < wanted:
            record, length = Record(game), rng.choice(plies)
            while not record.outcome and len(record.actions) < length:
                record.play(player.choose(record.state[None], rng)[0])
            if (
                not record.outcome
                and (move_outcomes(game.rules, record.state[None], game.max_moves) == OPEN).sum() > 1
            ):
                found.setdefault(record.state.tobytes(), record)
    return list(found.values())


if __name__ == "__main__":
    import bitbully

    peer, lines = bitbully.BitBully(), []
    for made in positions(np.random.default_rng(int(sys.argv[2]) if sys.argv[2:] else 0)):
        scores = peer.score_all_moves(bitbully.Board(list(map(int, made.actions))))
        columns = (str(scores.get(column, "-")) for column in range(made.game.columns))
        lines.append(f"{''.join(made.moves())} {max(scores.values())} {' '.join(columns)}\n")
    write_text(Path(sys.argv[1]), _HEADING + "".join(lines))
