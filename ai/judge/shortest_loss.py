"""Looks for a short game that a player loses, from the usual start and with no move made for it."""

from contextlib import suppress

import numpy as np

from ai.cancel import Cancel, Deadline, OutOfTimeError
from ai.games.catalog import profile_of
from ai.judge.matches import play_game
from ai.players.base import Effort, Player
from ai.players.catalog import make_player
from ai.players.searching import SearchPlayer
from game.base import is_over, payoffs
from game.record import Record
from game.state import NO_MOVE

_SECONDS = 15
_WIDTHS = (4, 60)


def find_shortest_loss(player: Player, rng: np.random.Generator, cancel: Cancel) -> Record | None:
    """One game against Perfect from each seat, and then ever wider searches for a shorter one."""
    game, perfect = player.game, make_player(player.game, "perfect")
    perfect.varies = True  # so that no opening is drawn at random
    games = [
        play_game(Record(game), (perfect, player) if side else (player, perfect), rng, cancel)
        for side in (0, 1)
    ]
    losses = [
        record for side, record in enumerate(games) if record.outcome and record.outcome.winner == 1 - side
    ]
    with suppress(OutOfTimeError):
        limit = Deadline(_SECONDS, cancel)
        for width, side in ((width, side) for width in _WIDTHS for side in (1, 0)):
            shortest = min((len(record.actions) for record in losses), default=game.max_plies + 1)
            losses += filter(None, [_beam_search(player, side, width, shortest - 1, rng, limit)])
    return min(losses, key=lambda record: (bool(record.conceded), len(record.actions)), default=None)


def _beam_search(
    player: Player, side: int, width: int, most_plies: int, rng: np.random.Generator, cancel: Cancel
) -> Record | None:
    """Tries every move against it, and goes on from the positions that look worst for it after its reply."""
    game = player.game
    judge = SearchPlayer(game, profile_of(game).level_model(), Effort(16))
    states, lines = game.start()[None], np.zeros((1, 0), np.int64)
    for ply in range(most_plies):
        if ply % 2 == side:
            actions = player.choose(states, rng, cancel)
            parents = np.flatnonzero(actions != NO_MOVE)
            actions, states = actions[parents], game.step(states[parents], actions[parents])
        else:
            parents, actions, states = game.children(states)
        lines = np.c_[lines[parents], actions]
        if (lost := payoffs(states, side) < 0).any():
            return Record(game, lines[lost.argmax()].tolist())
        if not len(kept := np.flatnonzero(~is_over(states))):
            break
        if ply % 2 == side and len(kept) > width:
            kept = kept[np.argsort(-judge.analyse(states[kept], rng, cancel).ratings().max(axis=1))[:width]]
        states, lines = states[kept], lines[kept]
    return None
