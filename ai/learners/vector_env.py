"""Where a Q-learner gains experience: many games side by side, turned into rewarded transitions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Arrays, fill, nested
from ai.cancel import Cancel
from ai.players.base import Player
from ai.settings.learners import SIDE_NAMES, QSettings, side_numbers
from game.base import Game, is_over, payoffs, to_move
from game.state import DRAWN, FIRST_WINS, NO_MOVE, RESULT, Floats, Ints, Mask, States

_LEAST_GAMES = 100  # in a win rate


class Transitions(NamedTuple):
    states: States
    actions: Ints
    rewards: Floats
    next_states: States


def discounts(states: States, next_states: States, gamma: float) -> Floats:
    """The factor of the next state's value: 0 after the end, and negative on the other side's turn."""
    view = np.where(to_move(states) == to_move(next_states), gamma, -gamma)
    return (view * ~is_over(next_states)).astype(np.float32)


class VectorEnv:
    def __init__(
        self, game: Game, settings: QSettings, opponent: Player | None, rng: np.random.Generator
    ) -> None:
        """Without an opponent, the learner plays both sides."""
        self.game, self.settings, self.opponent, self.rng = game, settings, opponent, rng
        self.games = 0
        self.inherited_games = 0
        """Those of the model that the learner started from."""
        self._results = np.zeros(DRAWN + 1, np.int64)  # of the games since the metrics were last read
        self._starts = game.all_starts() if settings.starts == "all" else game.start()[None]
        count = settings.parallel_games
        self.states = self._starts[:1].repeat(count, axis=0)
        # The rest is [game, side]. A side's last move stays open until its transition is complete.
        self._learning = np.ones((count, 2), np.bool_)
        self._open_states = np.zeros((count, 2, self.states.shape[1]), np.uint16)
        self._open_actions = np.full((count, 2), NO_MOVE)
        self._open_rewards = np.zeros((count, 2), np.float32)
        self._restart(np.arange(count))

    @property
    def age(self) -> int:
        """The games by which schedules go."""
        return self.games + self.inherited_games

    @property
    def exploration(self) -> NDArray[np.float64]:
        """Each side's chance of a random move."""
        settings = self.settings
        epsilon = np.maximum(settings.epsilon * settings.epsilon_decay**self.age, settings.epsilon_min)
        return epsilon if settings.epsilon_is == "random" else 1 - epsilon

    def metrics(self) -> dict[str, float]:
        """Exploration now, and each side's share of wins in the games since that was last given.

        The first games to end are the shortest, which one side may mostly win. So there is no share until
        they are outnumbered.
        """
        metrics = {"exploration": float(self.exploration[list(side_numbers(self.settings.side))].mean())}
        if (games := self._results.sum()) >= _LEAST_GAMES and self.games >= 2 * len(self.states):
            for side, name in enumerate(SIDE_NAMES):
                metrics[f"{name}_in_training"] = float(self._results[FIRST_WINS + side] / games)
            self._results.fill(0)
        return metrics

    def _in_progress(self) -> Arrays:
        return {
            "results": self._results,
            "states": self.states,
            "learning": self._learning,
            "open_states": self._open_states,
            "open_actions": self._open_actions,
            "open_rewards": self._open_rewards,
        }

    def close(self) -> None:
        if self.opponent:
            self.opponent.close()

    def state(self) -> Arrays:
        counts = {"games": np.array(self.games), "inherited_games": np.array(self.inherited_games)}
        return counts | nested("env", self._in_progress())

    def load_state(self, arrays: Arrays) -> None:
        self.games, self.inherited_games = int(arrays["games"]), int(arrays["inherited_games"])
        for name, array in self._in_progress().items():
            fill(array, arrays[f"env.{name}"])

    def step(self, act: Callable[[States, Mask], Ints], cancel: Cancel) -> Transitions:
        """One ply in every game. `act` is given the learner's positions, and in which of them to explore."""
        before, rows = self.states, np.arange(len(self.states))
        sides = to_move(before)
        own = self._learning[rows, sides]
        chance = self.rng.random(len(rows))
        actions = np.empty(len(rows), np.int64)
        slips = ~own & (chance < self.settings.opponent_slips)
        if self.opponent and (thinking := ~own & ~slips).any():
            actions[thinking] = self.opponent.choose(before[thinking], self.rng, cancel)
        actions[slips] = self.game.random_moves(before[slips], self.rng)
        if own.any():
            actions[own] = act(before[own], (chance < self.exploration[sides])[own])
        forfeited = actions == NO_MOVE
        after = before.copy()
        after[~forfeited] = self.game.step(before[~forfeited], actions[~forfeited])
        after[forfeited, RESULT] = FIRST_WINS + 1 - sides[forfeited]
        over = is_over(after)

        # A negamax target is as true of the opponent's moves as of the learner's own.
        negamax = self.settings.target == "negamax"
        opened = (rows, sides) if negamax else (rows[own], sides[own])
        self._open_states[opened] = before[opened[0]]
        self._open_actions[opened] = actions[opened[0]]
        self._open_rewards[opened] = 0
        self._open_rewards += self._event_rewards(before, after)

        complete = (over[:, None] | (sides[:, None] != (0, 1)) | negamax) & (self._open_actions != NO_MOVE)
        closed = games, movers = np.nonzero(complete)
        rewards = self._open_rewards[closed] + np.take(self.settings.move_reward, movers) * ~over[games]
        transitions = Transitions(
            self._open_states[closed], self._open_actions[closed], rewards.astype(np.float32), after[games]
        )
        self._open_actions[closed] = NO_MOVE
        self.states = after
        self.games += int(over.sum())
        self._results += np.bincount(after[over, RESULT], minlength=DRAWN + 1)
        self._restart(rows[over])
        return transitions

    def _event_rewards(self, before: States, after: States) -> Floats:
        """[game, side]: what the last ply earns each side."""
        settings = self.settings
        first, advance = payoffs(after, 0), self.game.advance(before, after)
        events = np.stack([first > 0, first < 0, after[:, RESULT] == DRAWN, advance > 0, advance < 0], axis=1)
        worth = [
            (settings.win_reward[0], settings.loss_reward[1]),
            (settings.loss_reward[0], settings.win_reward[1]),
            settings.draw_reward,
            settings.forward_reward,
            settings.back_reward,
        ]
        return events @ np.array(worth, np.float32)

    def _restart(self, rows: Ints) -> None:
        self.states[rows] = self._starts[self.rng.integers(len(self._starts), size=len(rows))]
        if longest := int(self.settings.random_opening * self.game.max_plies):
            self.states[rows] = self._opened(
                self.states[rows], self.rng.integers(1 + longest, size=len(rows))
            )
        if self.opponent:
            seats = self.rng.choice(side_numbers(self.settings.side), len(rows))
            self._learning[rows] = seats[:, None] == (0, 1)

    def _opened(self, states: States, plies: Ints) -> States:
        """After so many random moves each, leaving out any that would end the game."""
        for ply in range(plies.max(initial=0)):
            after = self.game.step(states, self.game.random_moves(states, self.rng))
            states = np.where(((plies > ply) & ~is_over(after))[:, None], after, states)
        return states
