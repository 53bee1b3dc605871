"""Deep Q-learning (Mnih et al., 2015) and Double DQN (van Hasselt et al., 2016), for any game.

Biel's agents and ours are this one learner with different settings. While one thread takes gradient
steps, the other prepares batches and plays. It uses `online`, a copy that is refreshed after every step,
so a run does not depend on how the threads interleave.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ai import backend
from ai.arrays import Arrays, nested, part
from ai.cancel import Cancel
from ai.learners.base import Learner
from ai.learners.placement import devices_in_words
from ai.learners.replay import PrioritisedBuffer
from ai.learners.trainer import Batch, Trainer, bytes_to_train
from ai.learners.vector_env import Transitions, VectorEnv, discounts
from ai.models.base import Model, reward_scales
from ai.models.network_model import QNetwork
from ai.players.base import Player, best_moves, best_slots
from ai.settings.learners import DqnSettings, side_numbers
from game.base import Game, to_move
from game.state import Floats, Ints, Mask, States

_UPDATES_IN_A_STEP = 8
_MOST_PLIES_IN_A_STEP = 16


class DqnLearner(Learner):
    double = False

    def __init__(
        self, game: Game, settings: DqnSettings, opponent: Player | None, rng: np.random.Generator
    ) -> None:
        super().__init__(settings, rng)
        self.game, self.settings = game, settings
        self.env = VectorEnv(game, settings, opponent, rng)
        self.online, self.target, self._result = (QNetwork(game, settings, rng) for _ in range(3))
        self.target.copy_from(self.online)
        self.encoding = self.online.encoding
        boards, threads = (
            self.encoding.compact(game.start()[None].repeat(settings.batch_size, 0)),
            self.threads // 2,
        )
        # These lists have one item for each network: one in all, or one for each side.
        self.trainers = [
            Trainer(net, settings, _losses, max(1, threads), [(boards, np.zeros_like(net(boards)))])
            for net in self.online.networks
        ]
        self.replay_buffers = [_replay_buffer(game, settings) for _ in self.trainers]
        self._batches: list[list[Batch]] = [[] for _ in self.trainers]  # for the next step
        self._updates_owed = 0.0
        self.devices = devices_in_words(self.trainers[0].device)

    @staticmethod
    def bytes_needed(game: Game, settings: DqnSettings) -> int:
        networks = QNetwork(game, settings, np.random.default_rng(0)).networks
        training = bytes_to_train(networks[0], settings, game.columns * game.rows)
        return training + len(networks) * _replay_buffer(game, settings).most_bytes

    @property
    def games(self) -> int:
        return self.env.games

    @property
    def gamma(self) -> float:
        """A short horizon finds good play sooner, and a long one tells a slow win from a slow loss."""
        settings = self.settings
        if self.env.age >= settings.gamma_games:
            return settings.gamma
        return (
            settings.gamma_start
            + (settings.gamma - settings.gamma_start) * self.env.age / settings.gamma_games
        )

    def step(self, cancel: Cancel) -> None:
        games_before = self.games
        batches, self._batches = self._batches, [[] for _ in self.trainers]
        with ThreadPoolExecutor(1) as thread:
            training = thread.submit(self._train, batches, cancel)
            if self.threads == 1:
                training.result()
            self._play(cancel)
            self._prepare_batches(cancel)
        for network, weights in training.result().items():
            self.online.networks[network].set_weights(weights)
        sync = self.settings.target_sync_games
        if sync and self.games // sync > games_before // sync:
            self.target.copy_from(self.online)

    def _train(self, batches: list[list[Batch]], cancel: Cancel) -> dict[int, list[Floats]]:
        """The new weights of each network that has learned."""
        learned = {}
        for network, trainer in enumerate(self.trainers):
            if readings := trainer.train(batch for batch in batches[network] if not cancel.is_set()):
                self._note("loss", readings["loss"])
                learned[network] = trainer.latest()
        return learned

    def _play(self, cancel: Cancel) -> None:
        for _ in range(_MOST_PLIES_IN_A_STEP):
            if self._updates_owed >= _UPDATES_IN_A_STEP or cancel.is_set():
                return
            games_before, played = self.games, self.env.step(self._act, cancel)
            outputs = self.encoding.outputs(played.states, played.actions[:, None])[:, 0]
            self._remember(played._replace(actions=outputs))
            self._updates_owed += (self.games - games_before) * self.settings.updates_per_game

    def _prepare_batches(self, cancel: Cancel) -> None:
        """A trained network would forget much if it learned from a few moves alone.

        So it first plays many.
        """
        settings = self.settings
        least = max(settings.batch_size, min(settings.memory, self.env.inherited_games))
        for _ in range(min(int(self._updates_owed), _UPDATES_IN_A_STEP)):
            self._updates_owed -= 1
            for network, replay_buffer in enumerate(self.replay_buffers):
                if len(replay_buffer) >= least and not cancel.is_set():
                    self._batches[network].append(self._batch(network))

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
        networks = to_move(transitions.states) % len(self.replay_buffers)
        for network, replay_buffer in enumerate(self.replay_buffers):
            replay_buffer.add(*(field[networks == network] for field in transitions))

    def _batch(self, index: int) -> Batch:
        """Observations from the replay buffer, and a target for each output that has one."""
        settings, buffer, rows = (
            self.settings,
            self.replay_buffers[index],
            np.arange(self.settings.batch_size),
        )
        places = buffer.draw_by_error(settings.batch_size, self.rng, settings.priority)
        states, outputs, returns, next_states = buffer.take(places)
        discount = discounts(states, next_states, self.gamma)
        if (going_on := discount != 0).any():
            returns[going_on] += discount[going_on] * self._best_values(index, next_states[going_on])
        if settings.priority:
            errors = returns - self.online.q_values(states)[rows, outputs]
            buffer.set_errors(places, errors / reward_scales(settings)[index])

        targets = np.full((len(rows), self.encoding.output_count()), np.nan, np.float32)
        if settings.illegal_moves == "zero":
            targets[~self.encoding.legal(states)] = 0
        targets[rows, outputs] = returns
        if settings.mirror and self.game.symmetric:
            half = len(rows) // 2
            states[:half], targets[:half] = self.game.mirror(states[:half]), targets[:half, ::-1]
        return self.encoding.compact(states), targets[:, : self.online.networks[index].shape.outputs]

    def _best_values(self, index: int, states: States) -> Floats:
        """DQN takes the target network's highest value. Double DQN lets the online network pick the move."""
        settings = self.settings
        lags = settings.target_sync_games and (
            len(self.trainers) == 1 or index in side_numbers(settings.target_side)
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

    def metrics(self) -> dict[str, float]:
        return {**super().metrics(), **self.env.metrics()}

    def model(self) -> Model:
        for network, trainer in zip(self._result.networks, self.trainers, strict=True):
            network.set_weights(trainer.averaged())
        return self._result

    def start_from(self, model: Model, games: int) -> None:
        if not isinstance(model, QNetwork) or len(model.networks) != len(self.trainers):
            raise ValueError("it is another kind of model")
        for index in side_numbers(self.settings.start_side)[: len(self.trainers)]:
            self.online.networks[index].set_weights(model.networks[index].weights)
            self.trainers[index].start_from(
                model.networks[index], int(games * self.settings.updates_per_game)
            )
        self.target.copy_from(self.online)
        self.env.inherited_games = games

    def state(self) -> Arrays:
        """A target network that is not in use is left out, since it is stale."""
        arrays = super().state() | self.env.state() | {"updates_owed": np.array(self._updates_owed)}
        for index, (trainer, replay_buffer) in enumerate(
            zip(self.trainers, self.replay_buffers, strict=True)
        ):
            arrays |= nested(f"trainer.{index}", trainer.state()) | nested(
                f"replay.{index}", replay_buffer.state()
            )
        return arrays | (nested("target", self.target.state()) if self.settings.target_sync_games else {})

    def load_state(self, arrays: Arrays) -> None:
        super().load_state(arrays)
        self.env.load_state(arrays)
        self._updates_owed = float(arrays["updates_owed"])
        for index, (trainer, replay_buffer) in enumerate(
            zip(self.trainers, self.replay_buffers, strict=True)
        ):
            trainer.load_state(part(f"trainer.{index}", arrays))
            replay_buffer.load_state(part(f"replay.{index}", arrays))
            self.online.networks[index].set_weights(trainer.latest())
        self.target.load_state(part("target", arrays) or self.online.state())


class DoubleDqnLearner(DqnLearner):
    double = True


def _replay_buffer(game: Game, settings: DqnSettings) -> PrioritisedBuffer:
    state = game.start()
    return PrioritisedBuffer(
        settings.memory, states=state, outputs=np.int16(0), rewards=np.float32(0), next_states=state
    )


def _losses(targets: Any, q_values: Any) -> dict[str, Any]:
    """The squared error, summed over the outputs that have a target. The others are NaN."""
    ops = backend.keras().ops
    errors = ops.where(ops.isnan(targets), 0.0, targets - q_values)
    return {"loss": ops.sum(ops.square(errors), axis=1)}
