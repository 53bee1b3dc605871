"""Every game as a PettingZoo AEC environment, for other people's learners. Needs the `pettingzoo` extra."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from game.base import payoffs
from game.catalog import load_game
from game.errors import IllegalMoveError, UserError, quoted
from game.picture import picture
from game.record import Record
from game.state import NO_MOVE


def make_env(game: str, encoding: str, render_mode: str | None) -> Any:
    return wrappers.OrderEnforcingWrapper(GameEnv(game, encoding, render_mode))


class GameEnv(AECEnv):  # type: ignore[misc]
    """`player_0` moves first. A win earns 1 and a loss -1. An illegal action raises IllegalMoveError.

    Both agents are shown the position as the side to move sees it. Only that side's mask has moves.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "foxfour_v0",
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, game: str, encoding: str, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UserError(f"render_mode is ansi or rgb_array, not {quoted(render_mode)}")
        self.game, self.render_mode = load_game(game), render_mode
        self.possible_agents = ["player_0", "player_1"]
        self._encoding = self.game.encoding(encoding)
        actions, (low, high) = self._encoding.output_count(), self._encoding.span
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, self._encoding.shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so the seed is not needed."""
        self.record = Record(self.game)
        self._list_choices()
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        states, mask = self.record.state[None], np.zeros(self._encoding.output_count(), np.int8)
        if agent == self.possible_agents[self.record.side]:
            mask[list(self._choices)] = 1
        return {"observation": self._encoding.observe(states)[0], "action_mask": mask}

    def _list_choices(self) -> None:
        """The game's action for each of the environment's, which are numbered as a network's outputs are."""
        states = self.record.state[None]
        actions = self.game.moves(states, pad_with_first=True)
        outputs = [] if actions[0, 0] == NO_MOVE else self._encoding.outputs(states, actions)[0].tolist()
        self._choices = dict(zip(outputs, actions[0].tolist(), strict=False))

    def step(self, action: Any) -> None:
        """An action is a whole number, or an array that holds just one."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = action if type(action) is int else np.asarray(action).squeeze().tolist()
        if type(number) is not int or number not in self._choices:
            raise IllegalMoveError(
                f"action {quoted(action)} is illegal: choose one of {sorted(self._choices)}"
            )
        self.record.play(self._choices[number])
        self._list_choices()
        if not self._choices:
            for side, agent in enumerate(self.agents):
                self.rewards[agent], self.terminations[agent] = float(payoffs(self.record.state, side)), True
            self._accumulate_rewards()
        self.agent_selection = self.agents[self.record.side]

    def render(self) -> Any:
        """The position in the game's notation, or a picture of it."""
        if self.render_mode == "rgb_array":
            return picture(self.game, self.record.state)
        return self.record.position(len(self.record.actions)) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
