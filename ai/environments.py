"""Every game as a PettingZoo AEC environment, for other people's learners. Needs the `pettingzoo` extra."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from game.base import is_over, payoffs
from game.catalog import load_game
from game.record import Record


def env(game: str = "connectx", encoding: str = "pieces", render_mode: str | None = None) -> Any:
    return wrappers.OrderEnforcingWrapper(GameEnv(game, encoding, render_mode))


class GameEnv(AECEnv):  # type: ignore[misc]
    """`player_0` moves first. A win earns 1 and a loss -1. An illegal action raises IllegalMoveError.

    Both agents are shown the position as the side to move sees it. Only that side's mask has moves.
    """

    metadata: ClassVar = {"name": "foxfour_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, game: str, encoding: str, render_mode: str | None) -> None:
        super().__init__()
        if encoding not in ("pieces", "threats", "full"):
            raise ValueError(f"encoding is pieces, threats or full, not {encoding!r}")
        self.game, self.render_mode = load_game(game), render_mode
        self.possible_agents = ["player_0", "player_1"]
        self._encoding = self.game.encoding(encoding)
        self.action_spaces = {agent: spaces.Discrete(self.game.num_actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, self._encoding.shape, np.float32),
                action_mask=spaces.Box(0, 1, (self.game.num_actions,), np.int8),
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
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        states = self.record.state[None]
        mask = self.game.legal(states)[0] & (agent == self.possible_agents[self.record.side])
        return {"observation": self._encoding.observe(states)[0], "action_mask": mask.astype(np.int8)}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.record.play(action)
        for side, agent in enumerate(self.agents):
            self.rewards[agent] = float(payoffs(self.record.state, side))
            self.terminations[agent] = bool(is_over(self.record.state))
        self._accumulate_rewards()
        self.agent_selection = self.agents[self.record.side]

    def render(self) -> str | None:
        """The position, in the game's notation."""
        return self.record.position(len(self.record.actions)) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
