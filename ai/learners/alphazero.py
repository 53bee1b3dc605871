"""AlphaZero (Silver et al., 2018), for any game: search improves on a network, which learns from search.

In each step the workers play on while the network trains on what came before. They play with a copy of it
and have generators of their own, so a run does not depend on how threads interleave.
"""

import functools
import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ai import backend
from ai.arrays import Arrays, nested, part
from ai.cancel import Cancel
from ai.learners.actor import Actor
from ai.learners.base import Learner, thread_count
from ai.learners.drills import find_drills
from ai.learners.placement import devices_in_words
from ai.learners.replay import ReplayBuffer
from ai.learners.self_play import ROUNDS, Examples, SelfPlay, game_bytes
from ai.learners.trainer import Batch, Trainer, bytes_to_train
from ai.models.base import Model
from ai.models.network_model import PolicyValueNetwork, for_mover, mirror_outputs, sample_positions
from ai.search.forest import Evaluator
from ai.settings.learners import AlphaZeroSettings
from game.base import Game
from game.catalog import load_game
from game.state import NO_MOVE

_TURNS = 6  # calls of each worker's `play` in a step
_GAME_BYTES = 200 * 2**10  # what each of `parallel_games` may take, on all boards together
_LEAST_WORKER_BYTES = 100 * 2**20
_DOUBLING = 5000  # updates. The optimiser's own work is serial, and the same for a batch of any size
_PLAY_PER_DRILL_SEARCH = 2  # simulations in games from drills, for each that is spent on finding them
_MIN_WINDOW = 20_000
_WINDOW_SHARE = 0.4  # of all positions so far: early play is poor, and soon best forgotten
_VALUE_WEIGHT = 4.0
_ILLEGAL = -1.0  # marks an action in a policy target


class AlphaZeroLearner(Learner):
    def __init__(self, game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        super().__init__(settings, rng)
        self.settings, self.boards = settings, _boards(game, settings)
        self._games = self.steps = self._least_positions = 0
        self._updates_owed = 0.0
        self._drills, self._drills_due = game.all_starts()[:0], 0
        self._model = PolicyValueNetwork(game, settings, rng)
        # Each board has its workers and a replay buffer. Steps take the boards in turn.
        self.workers = [
            [
                SelfPlay(board, _games_that_fit(board, settings), settings, rng)
                for _ in range(_workers(settings))
            ]
            for board in self.boards
        ]
        self.replay_buffers = [_replay_buffer(board, settings) for board in self.boards]
        examples = [self._batch(board, _blank_examples(board, settings.batch_size)) for board in self.boards]
        self.trainer = Trainer(
            self._model.networks[0], settings, _losses, max(1, self.threads // 2), examples
        )
        self._actor = Actor(self._model, [workers[0] for workers in self.workers], self.threads)
        self.devices = devices_in_words(self.trainer.device, self._actor.device)
        self._evaluate = self._next_evaluator()
        SelfPlay(game, 1, settings, np.random.default_rng(0)).play(
            functools.partial(self._model.evaluate, game)
        )

    @staticmethod
    def bytes_needed(game: Game, settings: AlphaZeroSettings) -> int:
        boards, network = (
            _boards(game, settings),
            PolicyValueNetwork(game, settings, np.random.default_rng(0)),
        )
        games = sum(_games_that_fit(board, settings) * game_bytes(board, settings) for board in boards)
        buffers = sum(_replay_buffer(board, settings).most_bytes for board in boards)
        cells = max(board.columns * board.rows for board in boards)
        grown = settings.model_copy(update={"batch_size": settings.batch_size * settings.batch_growth})
        return 2 * _workers(settings) * games + buffers + bytes_to_train(network.networks[0], grown, cells)

    @property
    def games(self) -> int:
        return self._games

    def step(self, cancel: Cancel) -> None:
        """The threads that train join the self-play once they are done, so no core stands idle."""
        board, evaluate = self.steps % len(self.boards), self._evaluate
        if self.settings.drill and not board and self.steps >= self._drills_due:
            self._renew_drills(cancel)
        deeper = self._growth(self.settings.search_growth, lag=1)
        for worker in self.workers[board]:
            worker.search_with(deeper * self.settings.simulations)
        played: list[list[tuple[Examples, int]]] = [[] for _ in self.workers[board]]
        waiting = deque(zip(self.workers[board], played, strict=True))

        def play() -> None:
            while not cancel.is_set():
                try:
                    worker, turns = waiting.popleft()
                except IndexError:
                    return
                turns.append(worker.play(evaluate, cancel, None if board else self._drills))
                if len(turns) < _TURNS:
                    waiting.append((worker, turns))

        self.steps += 1
        with ThreadPoolExecutor(self.threads) as pool:
            helpers = [pool.submit(play) for _ in range(self.threads - self.trainer.shards)]
            for name, reading in self.trainer.train(self._batches(pool, cancel)).items():
                self._note(name, reading)
            self._evaluate = self._next_evaluator()
            helpers += [pool.submit(play) for _ in range(self.trainer.shards - 1)]
            play()
        for helper in helpers:
            helper.result()
        for examples, games in (turn for turns in played for turn in turns):
            self.replay_buffers[board].add(*examples)
            self._games += games
            if sum(map(len, self.replay_buffers)) >= self._least_positions:
                reuse = self.settings.reuse * math.sqrt(deeper)
                self._updates_owed += reuse * len(examples.values) / self.settings.batch_size

    def _growth(self, most: int, lag: int = 0) -> int:
        return min(most, 1 << int(np.clip(self.trainer.updates // _DOUBLING - lag, 0, 4)))

    def _renew_drills(self, cancel: Cancel) -> None:
        """They are for the run's own board."""
        game, lines = self.boards[0], self.settings.drill_lines
        alone = functools.partial(self.model().evaluate, game)
        self._drills, spent = find_drills(game, alone, self._evaluate, lines, self.rng, cancel)
        each_step = _TURNS * ROUNDS * sum(len(worker.leaves) for worker in self.workers[0])
        self._drills_due = self.steps + int(_PLAY_PER_DRILL_SEARCH * spent / self.settings.drill / each_step)

    def _next_evaluator(self) -> Evaluator:
        return self._actor.evaluator(self.boards[self.steps % len(self.boards)], self.model())

    def _batches(self, pool: ThreadPoolExecutor, cancel: Cancel) -> Iterator[Batch]:
        """With threads to spare, one of them prepares the next batch while this one is learned."""
        ready = [index for index, replay_buffer in enumerate(self.replay_buffers) if len(replay_buffer)]
        ahead, growth = [], self._growth(self.settings.batch_growth)
        while self._updates_owed >= growth and not cancel.is_set():
            self._updates_owed -= growth
            index = ready[self.rng.integers(len(ready))]
            replay_buffer = self.replay_buffers[index]
            window = max(_MIN_WINDOW, self._least_positions, int(_WINDOW_SHARE * replay_buffer.added))
            places = replay_buffer.draw(growth * self.settings.batch_size, self.rng, window)
            if self.threads <= 2:
                yield self._replay(index, places)
                continue
            ahead.append(pool.submit(self._replay, index, places))
            if len(ahead) > 2:
                yield ahead.pop(0).result()
        yield from (batch.result() for batch in ahead)

    def _replay(self, index: int, places: Any) -> Batch:
        return self._batch(self.boards[index], Examples(*self.replay_buffers[index].take(places)))

    def _batch(self, game: Game, examples: Examples) -> Batch:
        """Observations, and targets laid out as the network's outputs are. Half are mirrored, if possible."""
        states, policies, values = examples
        encoding, legal = game.encoding(self.settings.encoding), game.moves(states) != NO_MOVE
        targets = np.full((len(states), game.num_actions + 1), _ILLEGAL, np.float32)
        # A slot without a move writes to the value's place, which is filled in next.
        np.put_along_axis(targets, np.where(legal, encoding.move_outputs(states), -1), policies, axis=1)
        targets[:, -1] = (for_mover(states, values) + 1) / 2
        if game.symmetric:
            half = len(states) // 2
            states[:half] = game.mirror(states[:half])
            targets[:half] = mirror_outputs(targets[:half])
        return encoding.compact(states), targets

    def model(self) -> PolicyValueNetwork:
        self._model.networks[0].set_weights(self.trainer.averaged())
        return self._model

    def start_from(self, model: Model, games: int) -> None:
        """A trained network would forget much if it learned from a few games alone.

        So it first plays many.
        """
        if not isinstance(model, PolicyValueNetwork):
            raise ValueError("it is another kind of model")
        self._model.copy_from(model)
        positions = games * self.boards[0].max_plies // 2
        self.trainer.start_from(
            model.networks[0], int(positions * self.settings.reuse / self.settings.batch_size)
        )
        self._least_positions = min(positions // 10, self.settings.memory // 10, 5 * _MIN_WINDOW)
        self._evaluate = self._next_evaluator()

    def state(self) -> Arrays:
        counts = {
            "games": self._games,
            "steps": self.steps,
            "updates_owed": self._updates_owed,
            "least_positions": self._least_positions,
        }
        arrays = super().state() | {name: np.array(count) for name, count in counts.items()}
        if len(self._drills):
            arrays |= nested("drills", {"states": self._drills, "due": self._drills_due})
        for index, (replay_buffer, workers) in enumerate(zip(self.replay_buffers, self.workers, strict=True)):
            arrays |= nested(f"replay.{index}", replay_buffer.state())
            for number, worker in enumerate(workers):
                arrays |= nested(f"in_progress.{index}.{number}", worker.state())
        return arrays | nested("trainer.0", self.trainer.state())

    def load_state(self, arrays: Arrays) -> None:
        super().load_state(arrays)
        self._games, self.steps = int(arrays["games"]), int(arrays["steps"])
        self._updates_owed, self._least_positions = (
            float(arrays["updates_owed"]),
            int(arrays["least_positions"]),
        )
        if drills := part("drills", arrays):
            self._drills, self._drills_due = (
                np.vstack([self._drills[:0], drills["states"]]),
                int(drills["due"]),
            )
        self.trainer.load_state(part("trainer.0", arrays))
        for index, (replay_buffer, workers) in enumerate(zip(self.replay_buffers, self.workers, strict=True)):
            replay_buffer.load_state(part(f"replay.{index}", arrays))
            for number, worker in enumerate(workers):
                worker.load_state(part(f"in_progress.{index}.{number}", arrays))
        self._evaluate = self._next_evaluator()


def _boards(game: Game, settings: AlphaZeroSettings) -> list[Game]:
    return [
        game,
        *(load_game(f"{game.family}:{size}") for size in settings.boards.split(",") if size.strip()),
    ]


def _workers(settings: AlphaZeroSettings) -> int:
    return settings.workers or thread_count(settings)


def _games_that_fit(board: Game, settings: AlphaZeroSettings) -> int:
    share = max(_LEAST_WORKER_BYTES, _GAME_BYTES * settings.parallel_games) // len(_boards(board, settings))
    return int(np.clip(share // game_bytes(board, settings), 1, settings.parallel_games))


def _replay_buffer(board: Game, settings: AlphaZeroSettings) -> ReplayBuffer:
    capacity = settings.memory // len(_boards(board, settings))
    policy = np.zeros(board.max_moves, np.float16)
    return ReplayBuffer(capacity, states=board.start(), policies=policy, values=np.float32(0))


def _blank_examples(board: Game, count: int) -> Examples:
    states = np.resize(sample_positions(board), (count, len(board.start())))
    return Examples(states, np.zeros((count, board.max_moves), np.float32), np.zeros(count, np.float32))


def _losses(targets: Any, outputs: Any) -> dict[str, Any]:
    """Cross-entropy of the policy over the legal moves, plus that of the value."""
    ops = backend.keras().ops
    policies = targets[:, :-1]
    logits = ops.where(policies == _ILLEGAL, -1e4, outputs[:, :-1])
    policy = -ops.sum(ops.relu(policies) * ops.log_softmax(logits), axis=1)
    value = ops.softplus(outputs[:, -1]) - targets[:, -1] * outputs[:, -1]
    return {"loss": policy + _VALUE_WEIGHT * value, "value_loss": value, "policy_loss": policy}
