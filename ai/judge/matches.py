"""Games between two players, many at a time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.players.base import Player
from game.base import is_over, payoffs
from game.errors import UserError
from game.record import Record
from game.state import Ints, States

MAX_GAMES = 10_000_000

_GAMES_AT_ONCE = 4096
_Z = 1.96


@dataclass(frozen=True)
class Tally:
    """As one player sees it."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, results: Ints) -> "Tally":
        return cls(*(int((results == result).sum()) for result in (1, 0, -1)))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """A draw counts half."""
        return (self.wins + self.draws / 2) / self.games

    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.score, self.games)

    def as_dict(self) -> dict[str, object]:
        return {**asdict(self), "games": self.games, "score": self.score, "interval": self.interval()}


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The 95% confidence interval of a proportion."""
    centre = share + _Z**2 / (2 * trials)
    spread = _Z * math.sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2))
    scale = 1 + _Z**2 / trials
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def needs_random_opening(first: Player, second: Player) -> bool:
    """Two players that never vary would play one game over and over."""
    return not (first.varies or second.varies)


def next_moves(
    player: Player, rival: Player, states: States, ply: int, rng: np.random.Generator, cancel: Cancel = NEVER
) -> Ints:
    """The player's moves at one ply of a series of games."""
    if needs_random_opening(player, rival) and ply in player.game.opening_plies:
        return player.game.random_moves(states, rng)
    return player.choose(states, rng, cancel)


def play_against(
    player: Player,
    side: int,
    rivals: Sequence[Player],
    games: int,
    rng: np.random.Generator,
    on_finished: Callable[[int], None] = lambda _games: None,
    cancel: Cancel = NEVER,
) -> Ints:
    """[rivals, games]: the player's results, as 1, 0 or -1. It meets all its rivals in one batch."""
    game = player.game
    results = np.zeros((len(rivals), games), np.int64)
    finished = 0
    for first in range(0, results.size, _GAMES_AT_ONCE):
        playing = np.arange(first, min(first + _GAMES_AT_ONCE, results.size))
        states = game.start()[None].repeat(len(playing), axis=0)
        for ply in range(game.max_plies):
            cancel.check()
            if ply % 2 == side:
                actions = next_moves(player, rivals[0], states, ply, rng, cancel)
            else:
                shares = ((rival, states[playing // games == index]) for index, rival in enumerate(rivals))
                moves = [
                    next_moves(rival, player, share, ply, rng, cancel)
                    for rival, share in shares
                    if len(share)
                ]
                actions = np.concatenate(moves)
            states = game.step(states, actions)
            over = is_over(states)
            results.flat[playing[over]] = payoffs(states[over], side)
            finished += int(over.sum())
            on_finished(finished)
            states, playing = states[~over], playing[~over]
            if not len(playing):
                break
    return results


def play_match(
    player: Player,
    rival: Player,
    games: int,
    rng: np.random.Generator,
    swap: bool = False,
    on_finished: Callable[[int], None] = lambda _games: None,
    cancel: Cancel = NEVER,
) -> Tally:
    """The player moves first in every game or, with `swap`, in every other one."""
    if not 1 <= games <= MAX_GAMES:
        raise UserError(f"a match has 1 to {MAX_GAMES:,} games, not {games}")
    shares = (games - games // 2, games // 2) if swap else (games,)
    tally = Tally()

    def count_in_all(finished: int) -> None:
        on_finished(tally.games + finished)

    for side, share in enumerate(shares):
        tally += Tally.of(play_against(player, side, [rival], share, rng, count_in_all, cancel))
    return tally


def sample_game(player: Player, rng: np.random.Generator) -> Record:
    """A game of the player against itself."""
    record = Record(player.game)
    while not is_over(record.state):
        record.play(next_moves(player, player, record.state[None], len(record.actions), rng)[0])
    return record
