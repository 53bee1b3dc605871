"""Games between two players, many at a time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.players.base import Player
from game.base import is_over, payoffs
from game.errors import UserError
from game.record import Record
from game.state import Ints, States

MAX_GAMES = 10_000_000

_GAMES_AT_ONCE = 4096
_Z = 1.96
_STIR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Tally:
    """As one player sees it."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    distinct_games: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        """For series in which it had different sides, so that they share no game."""
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def reversed(self) -> "Tally":
        """As the other player sees it."""
        return replace(self, wins=self.losses, losses=self.wins)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """A draw counts half."""
        return (self.wins + self.draws / 2) / self.games

    def interval(self) -> tuple[float, float]:
        """A game that is repeated says nothing new, so it narrows nothing."""
        return wilson_interval(self.score, self.distinct_games)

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
        return player.open_at_random(states, rng, cancel)
    return player.choose(states, rng, cancel)


def play_against(
    player: Player,
    side: int,
    rivals: Sequence[Player],
    games: int,
    rng: np.random.Generator,
    on_finished: Callable[[int], None] = lambda _games: None,
    cancel: Cancel = NEVER,
) -> list[Tally]:
    """Against each rival. It meets them all in one batch."""
    game = player.game
    results = np.zeros((len(rivals), games), np.int8)
    courses = np.zeros(results.size, np.uint64)  # a hash of each game's positions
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
            courses[playing] = courses[playing] * _STIR + game.keys(states)
            over = is_over(states)
            results.flat[playing[over]] = payoffs(states[over], side)
            finished += int(over.sum())
            on_finished(finished)
            states, playing = states[~over], playing[~over]
            if not len(playing):
                break
    return [
        Tally(int((row > 0).sum()), int((row == 0).sum()), int((row < 0).sum()), _count_distinct(hashes))
        for row, hashes in zip(results, courses.reshape(results.shape), strict=True)
    ]


def _count_distinct(hashes: NDArray[np.uint64]) -> int:
    """Sorts in place, since ten million take 80 MB."""
    hashes.sort()
    return int(np.count_nonzero(hashes[1:] != hashes[:-1])) + bool(len(hashes))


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
        tally += play_against(player, side, [rival], share, rng, count_in_all, cancel)[0]
    return tally


def sample_game(player: Player, rng: np.random.Generator, cancel: Cancel = NEVER) -> Record:
    """A game of the player against itself."""
    record = Record(player.game)
    while not is_over(record.state):
        record.play(next_moves(player, player, record.state[None], len(record.actions), rng, cancel)[0])
    return record
