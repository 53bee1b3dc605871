"""Games between two players, many at a time."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.players.base import Player
from game.base import Outcome, is_over, payoffs
from game.errors import UserError
from game.record import Record
from game.state import DRAWN, FIRST_WINS, NO_MOVE, RESULT, SECOND_WINS, Ints, States

MAX_GAMES = 10_000_000

_GAMES_AT_ONCE = 4096
_Z = 1.96
_WINNERS = {FIRST_WINS: 0, SECOND_WINS: 1, DRAWN: None}
OnGame = Callable[[Record, int], None]
_STIR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Tally:
    """As one player sees it."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    distinct_games: int = 0
    forfeits: tuple[int, int] = (0, 0)
    """Its own, and the other player's. They are among the losses and the wins."""

    def __add__(self, other: "Tally") -> "Tally":
        """For series in which it had different sides, so that they share no game."""
        wins, draws, losses, distinct = map(sum, zip(astuple(self)[:4], astuple(other)[:4], strict=True))
        forfeits = self.forfeits[0] + other.forfeits[0], self.forfeits[1] + other.forfeits[1]
        return Tally(wins, draws, losses, distinct, forfeits)

    def reversed(self) -> "Tally":
        """As the other player sees it."""
        return replace(self, wins=self.losses, losses=self.wins, forfeits=self.forfeits[::-1])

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


def play_move(record: Record, player: Player, action: int) -> None:
    """Or ends the game, if the player has forfeited."""
    if action != NO_MOVE:
        record.play(action)
    elif player.forfeit:
        record.conceded = Outcome(
            1 - record.side, f"{record.game.sides[record.side]} {player.forfeit.cause}."
        )


def play_game(
    record: Record, players: Sequence[Player], rng: np.random.Generator, cancel: Cancel = NEVER
) -> Record:
    """Plays the record on to its end. A record that has moves already needs no random opening."""
    opened = bool(record.actions)
    for player in players:
        player.begin_game()
    try:
        while not (record.conceded or record.state[RESULT]):
            cancel.check()
            side, ply = record.side, -1 if opened else len(record.actions)
            action = next_moves(players[side], players[1 - side], record.state[None], ply, rng, cancel)[0]
            play_move(record, players[side], action)
    finally:
        for player in players:
            player.end_game()
    return record


def sample_game(player: Player, rng: np.random.Generator, cancel: Cancel = NEVER) -> Record:
    """A game of the player against itself."""
    return play_game(Record(player.game), (player, player), rng, cancel)


def tally_of(records: Iterable[Record], side: int) -> Tally:
    results, forfeits, courses = Counter[int | None](), Counter[int](), set()
    for record in records:
        winner = record.conceded.winner if record.conceded else _WINNERS[int(record.state[RESULT])]
        results[winner] += 1
        forfeits[record.side] += bool(record.conceded)
        courses.add(hash(tuple(record.actions)))
    return Tally(
        results[side], results[None], results[1 - side], len(courses), (forfeits[side], forfeits[1 - side])
    )


def play_against(
    player: Player,
    side: int,
    rivals: Sequence[Player],
    games: int,
    rng: np.random.Generator,
    on_finished: Callable[[int], None] = lambda _games: None,
    cancel: Cancel = NEVER,
    on_game: OnGame | None = None,
) -> list[Tally]:
    """Against each rival. `on_game` is given every game, and the player's side in it."""
    if not any(other.remembers for other in (player, *rivals)):
        return _play_together(player, side, rivals, games, rng, on_finished, cancel, on_game)

    def records(index: int) -> Iterator[Record]:
        players = (rivals[index], player) if side else (player, rivals[index])
        for number in range(games):
            yield (record := play_game(Record(player.game), players, rng, cancel))
            on_finished(index * games + number + 1)
            if on_game:
                on_game(record, side)

    return [tally_of(records(index), side) for index in range(len(rivals))]


def _play_together(
    player: Player,
    side: int,
    rivals: Sequence[Player],
    games: int,
    rng: np.random.Generator,
    on_finished: Callable[[int], None],
    cancel: Cancel,
    on_game: OnGame | None,
) -> list[Tally]:
    """It meets all its rivals in one batch."""
    game = player.game
    results = np.zeros((len(rivals), games), np.int8)
    courses = np.zeros(results.size, np.uint64)  # a hash of each game's positions
    finished = 0
    for first in range(0, results.size, _GAMES_AT_ONCE):
        playing = np.arange(first, min(first + _GAMES_AT_ONCE, results.size))
        states, played = (
            game.start()[None].repeat(len(playing), axis=0),
            np.zeros((len(playing), game.max_plies), np.int16),
        )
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
            states, played[playing - first, ply] = game.step(states, actions), actions
            courses[playing] = courses[playing] * _STIR + game.keys(states)
            over = is_over(states)
            results.flat[playing[over]] = payoffs(states[over], side)
            finished += int(over.sum())
            on_finished(finished)
            if on_game:
                for line in played[playing[over] - first, : ply + 1].tolist():
                    on_game(Record(game, line), side)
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
    on_game: OnGame | None = None,
) -> Tally:
    """The player moves first in every game or, with `swap`, in every other one."""
    if not 1 <= games <= MAX_GAMES:
        raise UserError(f"a match has 1 to {MAX_GAMES:,} games, not {games}")
    shares = (games - games // 2, games // 2) if swap else (games,)
    tally = Tally()

    def count_in_all(finished: int) -> None:
        on_finished(tally.games + finished)

    for side, share in enumerate(shares):
        tally += play_against(player, side, [rival], share, rng, count_in_all, cancel, on_game)[0]
    return tally
