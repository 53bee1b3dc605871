"""Deep Q-learning (Mnih et al., 2015) and Double DQN (van Hasselt et al., 2016), for any game.

Biel's agents and ours are this one learner with different settings. While one thread takes gradient
steps, the other prepares batches and plays. It uses `online`, a copy that is refreshed after every step,
so a run does not depend on how the threads interleave.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ai import backend
from ai.cancel import Cancel
from ai.learners.arena import Arena, Transitions, discounts
from ai.learners.base import Learner
from ai.learners.descent import Descent
from ai.learners.replay import PrioritisedBuffer
from ai.models.base import Model, reward_scales
from ai.models.keras_network import use_gpu_if_present
from ai.models.network_model import QNetwork
from ai.players.base import Player, best_moves, best_slots
from ai.settings.learners import DqnSettings, side_numbers
from game.base import Game, to_move
from game.state import Floats, Ints, Mask, States

_MOST_UPDATES_IN_A_STEP = 16


class DqnLearner(Learner):
    saved = ("rng", "arena", "replay_buffers", "descents", "online", "target", "_updates_owed")

    def __init__(
        self,
        game: Game,
        settings: DqnSettings,
        double: bool,
        opponent: Player | None,
        rng: np.random.Generator,
    ) -> None:
        super().__init__()
        self.game, self.settings, self.double, self.rng = game, settings, double, rng
        self.arena = Arena(game, settings, opponent, rng)
        self.online, self.target, self._result = (QNetwork(game, settings, rng) for _ in range(3))
        self.target.copy_from(self.online)
        for network in (*self.online.networks, *self.target.networks):
            use_gpu_if_present(network)
        self.encoding = self.online.encoding
        # These lists have one item for each network: one in all, or one for each side.
        self.descents = [Descent(network, settings, _squared_error) for network in self.online.networks]
        self.replay_buffers = [
            PrioritisedBuffer(settings.memory, game.start(), np.int16(0), np.float32(0), game.start())
            for _ in self.descents
        ]
        self._updates_owed = 0.0
        self._batches: list[tuple[int, tuple[Floats, Floats]]] = []  # for the next step, by network

    @property
    def games(self) -> int:
        return self.arena.games

    @property
    def gamma(self) -> float:
        """A short horizon finds good play sooner, and a long one tells a slow win from a slow loss."""
        settings = self.settings
        if self.games >= settings.gamma_games:
            return settings.gamma
        return (
            settings.gamma_start + (settings.gamma - settings.gamma_start) * self.games / settings.gamma_games
        )

    def step(self, cancel: Cancel) -> None:
        settings, games_before = self.settings, self.games
        batches, self._batches = self._batches, []
        with ThreadPoolExecutor(1) as thread:
            updates = [thread.submit(self.descents[part].update, *batch) for part, batch in batches]
            if self._updates_owed < 1:
                played = self.arena.step(self._act, cancel)
                outputs = self.encoding.outputs(played.states, played.actions[:, None])[:, 0]
                self._remember(played._replace(actions=outputs))
                self._updates_owed += (self.games - games_before) * settings.updates_per_game
            rounds = min(int(self._updates_owed), _MOST_UPDATES_IN_A_STEP)
            self._updates_owed -= rounds
            ready = [
                part for part, buffer in enumerate(self.replay_buffers) if len(buffer) >= settings.batch_size
            ]
            self._batches = [(part, self._batch(part)) for part in ready * rounds]
        for update in updates:
            self._note("loss", update.result()["loss"])

        for part in {part for part, _ in batches}:
            self.online.networks[part].set_weights(self.descents[part].latest())
        sync = settings.target_sync_games
        if sync and self.games // sync > games_before // sync:
            self.target.copy_from(self.online)

    def _act(self, states: States, exploring: Mask) -> Ints:
        q_values = self.online.q_values(states)
        q_values[exploring] = 0  # all moves tie, and ties are broken at random
        if self.settings.illegal_moves == "penalty":
            self._punish_illegal_tries(states, q_values)
        return best_moves(
            self.game,
            states,
            np.take_along_axis(q_values, self.encoding.move_outputs(states), axis=1),
            self.rng,
        )

    def _punish_illegal_tries(self, states: States, q_values: Floats) -> None:
        """Where its first choice is illegal, it is punished and stays where it is. Then it moves legally."""
        tried = best_slots(np.where(self._existing_outputs(states), q_values, -np.inf), self.rng)
        wrong = ~self.encoding.legal(states)[np.arange(len(states)), tried]
        rewards = np.full(wrong.sum(), self.settings.illegal_reward, np.float32)
        self._remember(Transitions(states[wrong], tried[wrong], rewards, states[wrong]))

    def _remember(self, transitions: Transitions) -> None:
        parts = to_move(transitions.states) % len(self.replay_buffers)
        for part, replay_buffer in enumerate(self.replay_buffers):
            replay_buffer.add(*(field[parts == part] for field in transitions))

    def _batch(self, part: int) -> tuple[Floats, Floats]:
        """Observations from the replay buffer, and a target for each output that has one."""
        settings, buffer, rows = self.settings, self.replay_buffers[part], np.arange(self.settings.batch_size)
        places = buffer.draw_by_error(settings.batch_size, self.rng, settings.priority)
        states, outputs, returns, next_states = buffer.take(places)
        discount = discounts(states, next_states, self.gamma)
        if (going_on := discount != 0).any():
            returns[going_on] += discount[going_on] * self._best_values(part, next_states[going_on])
        if settings.priority:
            errors = returns - self.online.q_values(states)[rows, outputs]
            buffer.set_errors(places, errors / reward_scales(settings)[part])

        targets = np.full((len(rows), self.encoding.output_count()), np.nan, np.float32)
        if settings.illegal_moves == "zero":
            targets[~self.encoding.legal(states)] = 0
        targets[rows, outputs] = returns
        return self.encoding.observe(states), targets[:, : self.online.networks[part].shape.outputs]

    def _best_values(self, part: int, states: States) -> Floats:
        """DQN takes the target network's highest value. Double DQN lets the online network pick the move."""
        settings = self.settings
        lags = settings.target_sync_games and (
            len(self.descents) == 1 or part in side_numbers(settings.target_side)
        )
        values = self._as_seen(self.target if lags else self.online, states)
        picker = self._as_seen(self.online, states) if self.double and lags else values
        return values[np.arange(len(states)), picker.argmax(axis=1)]

    def _as_seen(self, network: QNetwork, states: States) -> Floats:
        """The Q-values that a target may choose from."""
        q_values = network.q_values(states)
        if self.settings.illegal_moves == "mask":
            return np.take_along_axis(q_values, self.encoding.move_outputs(states), axis=1)
        if self.settings.illegal_moves == "zero":
            q_values *= self.encoding.legal(states)
        return np.where(self._existing_outputs(states), q_values, -np.inf)

    def _existing_outputs(self, states: States) -> Mask:
        counts = np.array([self.encoding.output_count(side) for side in (0, 1)])
        return np.arange(self.encoding.output_count()) < counts[to_move(states), None]

    def gauges(self) -> dict[str, float]:
        return {**super().gauges(), **self.arena.gauges()}

    def model(self) -> Model:
        for network, descent in zip(self._result.networks, self.descents, strict=True):
            network.set_weights(descent.steadiest())
        return self._result

    def start_from(self, model: Model) -> None:
        if not isinstance(model, QNetwork) or len(model.networks) != len(self.descents):
            raise ValueError("it is another kind of model")
        for part in side_numbers(self.settings.start_side)[: len(self.descents)]:
            self.online.networks[part].set_weights(model.networks[part].weights)
            self.descents[part].start_from(model.networks[part])
        self.target.copy_from(self.online)


def _squared_error(targets: Any, q_values: Any) -> Any:
    """Summed over the outputs that have a target. The others are NaN."""
    ops = backend.keras().ops
    errors = ops.where(ops.isnan(targets), 0.0, targets - q_values)
    return ops.sum(ops.square(errors), axis=1)
