"""A report that tells a player's author what to fix, from its games against our levels."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ai.agents.player import AgentPlayer, Clock
from ai.cancel import NEVER, Cancel
from ai.coach.analyst import Analyst
from ai.coach.review import review_game
from ai.judge.faults import Faults
from ai.judge.matches import Tally, play_game, tally_of
from ai.judge.shortest_loss import find_shortest_loss
from ai.judge.statistics import Mean, paired_p
from ai.players.base import Forfeit, Player
from ai.players.catalog import make_player
from ai.players.levels import LEVELS
from game.base import Game
from game.record import Record

USUAL_ROUNDS = 20
"""In a round it plays each level once from each seat."""
SECONDS = 120
"""Unless the rounds are given, a slow player gets no new one after so long."""

_REVIEWED_ROUNDS = 5
_PLACES = np.linspace(-2, len(LEVELS) + 1, 701)
_STEEPNESS = 1.3  # log-odds of a win for each level of advantage


class Strength(NamedTuple):
    """A place among the levels, from 0 for Beginner: that of the opponent which it would hold even."""

    place: float
    low: float
    high: float


class Comparison(NamedTuple):
    difference: Mean
    """In score for a game: the player's less the other's, on the same openings against the same levels."""
    p_value: float
    games: int


@dataclass
class Report:
    tallies: dict[tuple[int, str], Tally]
    """By seat and level."""
    faults: Faults
    shortest_loss: Record | None
    clock: Clock | None = None
    forfeits: Counter[str] = field(default_factory=Counter)
    last_forfeit: Forfeit | None = None
    comparison: Comparison | None = None

    def strength(self, side: int) -> Strength:
        """By the likelihood of its scores, were each level so much stronger than the last."""
        likelihood = np.zeros(len(_PLACES))
        for place, name in enumerate(LEVELS):
            tally, chance = self.tallies[side, name], 1 / (1 + np.exp(_STEEPNESS * (place - _PLACES)))
            likelihood += tally.distinct_games * (
                tally.score * np.log(chance) + (1 - tally.score) * np.log(1 - chance)
            )
        likely = _PLACES[likelihood >= likelihood.max() - 1.92]
        return Strength(float(_PLACES[likelihood.argmax()]), float(likely[0]), float(likely[-1]))


def make_report(
    player: Player,
    rng: np.random.Generator,
    rounds: int | None = None,
    other: Player | None = None,
    on_stage: Callable[[float, str], None] = lambda _fraction, _stage: None,
    cancel: Cancel = NEVER,
) -> Report:
    """`other` is another version, which plays the same openings."""
    game, analyst, began = player.game, Analyst(player.game), time.monotonic()
    levels = {name: make_player(game, name) for name in LEVELS}
    records: dict[tuple[int, str], list[Record]] = {(side, name): [] for side in (0, 1) for name in LEVELS}
    report, differences = (
        Report({}, Faults(), None, player.clock if isinstance(player, AgentPlayer) else None),
        [],
    )
    for number in range(rounds or USUAL_ROUNDS):
        for (side, name), played in records.items():
            waited = 0 if rounds else (time.monotonic() - began) / SECONDS
            on_stage(0.9 * min(1, max(waited, number / (rounds or USUAL_ROUNDS))), f"playing {name}")
            opening, seed = _opening(game, rng), int(rng.integers(2**63))
            record, *others = _games(
                opening, side, [player, other] if other else [player], levels[name], seed, cancel
            )
            played.append(record)
            differences += [
                tally_of([record], side).score - tally_of([theirs], side).score for theirs in others
            ]
            if record.conceded and player.forfeit:
                report.forfeits[player.forfeit.cause] += 1
                report.last_forfeit = player.forfeit
            if number < _REVIEWED_ROUNDS:
                report.faults.add(record, review_game(record, analyst, cancel), side, name, len(opening))
        if not rounds and time.monotonic() - began > SECONDS:
            break
    on_stage(0.9, "looking for a short loss")
    report.tallies = {key: tally_of(played, key[0]) for key, played in records.items()}
    report.shortest_loss = find_shortest_loss(player, rng, cancel)
    report.comparison = (
        Comparison(Mean.of(differences), paired_p(differences), len(differences)) if other else None
    )
    return report


def _opening(game: Game, rng: np.random.Generator) -> list[int]:
    """A random move for each side that can afford one."""
    record, first_of_each = Record(game), (0, 1) if 1 in game.opening_plies else (0,)
    for _ in first_of_each:
        record.play(game.random_moves(record.state[None], rng)[0])
    return record.actions


def _games(
    opening: list[int], side: int, players: Sequence[Player], level: Player, seed: int, cancel: Cancel
) -> Iterator[Record]:
    for player in players:
        seated = (level, player) if side else (player, level)
        yield play_game(Record(player.game, opening), seated, np.random.default_rng(seed), cancel)
