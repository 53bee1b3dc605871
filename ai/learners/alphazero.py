"""AlphaZero (Silver et al., 2018), for any game: search improves on a network, which learns from search.

In each step the workers play one move of every game while the network trains on what came before. They
play with a copy of it and have generators of their own, so a run does not depend on how threads interleave.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ai import backend
from ai.cancel import Cancel
from ai.learners.base import Learner
from ai.learners.descent import Descent
from ai.learners.replay import ReplayBuffer
from ai.learners.self_play import Examples, SelfPlay
from ai.models.base import Model
from ai.models.keras_network import use_gpu_if_present
from ai.models.network_model import PolicyValueNetwork, for_mover
from ai.search.forest import tree_bytes
from ai.settings.learners import AlphaZeroSettings
from game.base import Game
from game.catalog import load_game
from game.state import NO_MOVE, Floats

_FORESTS_BYTES = 200 * 2**20
_MIN_WINDOW = 20_000
_WINDOW_SHARE = 0.4  # of all positions so far: early play is poor, and soon best forgotten
_VALUE_WEIGHT = 4.0
_ILLEGAL = -1.0  # marks an action in a policy target


class AlphaZeroLearner(Learner):
    saved = ("rng", "_games", "steps", "descent", "workers", "replay_buffers", "_updates_owed")

    def __init__(self, game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        super().__init__()
        self.settings, self.rng = settings, rng
        self._games = self.steps = 0
        self.boards = [
            game,
            *(load_game(f"{game.family}:{size}") for size in settings.boards.split(",") if size.strip()),
        ]
        self._actor = PolicyValueNetwork(game, settings, rng)
        self.descent = Descent(self._actor.networks[0], settings, _loss, {"value_loss": _value_loss})
        use_gpu_if_present(self._actor.networks[0])
        # Each board has a worker for each thread, and a replay buffer. Steps take the boards in turn.
        self.workers = [
            [
                SelfPlay(board, self._games_that_fit(board), settings, child)
                for child in rng.spawn(settings.workers)
            ]
            for board in self.boards
        ]
        capacity = settings.memory // len(self.boards)
        self.replay_buffers = [
            ReplayBuffer(capacity, board.start(), np.zeros(board.max_moves, np.float16), np.float32(0))
            for board in self.boards
        ]
        self._updates_owed = 0.0

    @property
    def games(self) -> int:
        return self._games

    def _games_that_fit(self, board: Game) -> int:
        share = _FORESTS_BYTES // (len(self.boards) * self.settings.workers)
        return int(
            np.clip(share // tree_bytes(board, self.settings.simulations), 1, self.settings.parallel_games)
        )

    def step(self, cancel: Cancel) -> None:
        board = self.steps % len(self.boards)
        actor = self.model()
        with ThreadPoolExecutor(self.settings.workers) as threads:
            moves = [threads.submit(worker.step, actor, cancel) for worker in self.workers[board]]
            self._train(cancel)
        for move in moves:
            examples, games = move.result()
            self.replay_buffers[board].add(*examples)
            self._games += games
            self._updates_owed += self.settings.reuse * len(examples.values) / self.settings.batch_size
        self.steps += 1

    def _train(self, cancel: Cancel) -> None:
        ready = [index for index, replay_buffer in enumerate(self.replay_buffers) if len(replay_buffer)]
        while self._updates_owed >= 1 and not cancel.is_set():
            self._updates_owed -= 1
            index = self.rng.choice(ready)
            replay_buffer = self.replay_buffers[index]
            window = max(_MIN_WINDOW, int(_WINDOW_SHARE * replay_buffer.added))
            examples = Examples(
                *replay_buffer.take(replay_buffer.draw(self.settings.batch_size, self.rng, window))
            )
            losses = self.descent.update(*self._batch(self.boards[index], examples))
            self._note("loss", losses["loss"])
            self._note("value_loss", losses["value_loss"])
            self._note("policy_loss", losses["loss"] - _VALUE_WEIGHT * losses["value_loss"])

    def _batch(self, game: Game, examples: Examples) -> tuple[Floats, Floats]:
        """Observations, and targets laid out as the network's outputs are. Half are mirrored, if possible."""
        states, policies, values = examples
        encoding, legal = game.encoding(self.settings.encoding), game.moves(states) != NO_MOVE
        targets = np.full((len(states), game.num_actions + 1), _ILLEGAL, np.float32)
        targets[np.nonzero(legal)[0], encoding.move_outputs(states)[legal]] = policies[legal]
        targets[:, -1] = (for_mover(states, values) + 1) / 2
        if game.symmetric:
            half = len(states) // 2
            states[:half] = game.mirror(states[:half])
            targets[:half, :-1] = targets[:half, -2::-1]
        return encoding.observe(states), targets

    def model(self) -> PolicyValueNetwork:
        self._actor.networks[0].set_weights(self.descent.steadiest())
        return self._actor

    def start_from(self, model: Model) -> None:
        if not isinstance(model, PolicyValueNetwork):
            raise ValueError("it is another kind of model")
        self._actor.copy_from(model)
        self.descent.start_from(model.networks[0])


def _loss(targets: Any, outputs: Any) -> Any:
    """Cross-entropy of the policy over the legal moves, plus that of the value."""
    ops = backend.keras().ops
    policies = targets[:, :-1]
    logits = ops.where(policies == _ILLEGAL, -1e4, outputs[:, :-1])
    policy_loss = -ops.sum(ops.relu(policies) * ops.log_softmax(logits), axis=1)
    return policy_loss + _VALUE_WEIGHT * _value_loss(targets, outputs)


def _value_loss(targets: Any, outputs: Any) -> Any:
    return backend.keras().ops.binary_crossentropy(targets[:, -1], outputs[:, -1], from_logits=True)
