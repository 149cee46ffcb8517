"""The PettingZoo environment."""

from collections.abc import Mapping
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from pacarena import _common
from pacarena._common import Info, Observation, Options
from pacarena._native import Environment, Task

Action = int | np.integer
State = tuple[Environment, tuple[str, ...]]


class PacarenaParallelEnv(ParallelEnv[str, Observation, Action]):  # type: ignore[misc]
    """Agents `paca_0`, `paca_1` and so on in the first seats, and built-in bots in any others."""

    metadata = {"name": "pacarena_v0", "render_modes": _common.RENDER_MODES}  # noqa: RUF012

    def __init__(
        self, agents: int | None = None, render_mode: str | None = None, **options: Unpack[Options]
    ) -> None:
        self.task = Task(agents, **options)
        self.metadata = self.metadata | _common.render_metadata(self.task, render_mode)
        self.render_mode = render_mode
        self.possible_agents = names = [f"paca_{seat}" for seat in range(self.task.agents)]
        self.agents: list[str] = []
        self.observation_spaces = {name: _common.observation_space(self.task) for name in names}
        self.action_spaces = {name: _common.action_space() for name in names}
        self._game = Environment(self.task)
        self._game.reset(_common.draw_seed(np.random.default_rng()))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Starts the game of `seed`. Each episode's seed then follows from the one before."""
        self._game.reset(_common.check_seed(seed))
        self.agents = list(self.possible_agents)
        return self._observe(), dict(zip(self.agents, self._game.infos(), strict=True))

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        """An agent that is given no action keeps to its last."""
        if strangers := actions.keys() - self.action_spaces.keys():
            raise ValueError(f"no such agents: {strangers}; they are {self.possible_agents}")
        if not self.agents:
            if actions:
                raise RuntimeError("no episode is running: call reset()")
            return {}, {}, {}, {}, {}
        transitions = self._game.step([actions.get(name) for name in self.possible_agents])
        of_agent = dict(zip(self.possible_agents, transitions, strict=True))
        rewards, terminated, truncated, infos = {}, {}, {}, {}
        for name in self.agents:
            rewards[name], terminated[name], truncated[name], infos[name] = of_agent[name]
        observations = self._observe()
        self.agents = [name for name in self.agents if not (terminated[name] or truncated[name])]
        return observations, rewards, terminated, truncated, infos

    def render(self) -> NDArray[np.uint8] | None:
        return self._game.render() if self.render_mode else None

    def clone_state(self) -> State:
        """All that the future depends on, the bots' plans and later episodes' seeds included."""
        return deepcopy(self._game), tuple(self.agents)

    def restore_state(self, state: State) -> dict[str, Observation]:
        """Goes back to what `clone_state` gave, here or in an environment made alike."""
        game, agents = state
        self._game.restore(game)
        self.agents = list(agents)
        return self._observe()

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Writes the episode so far as a `.pacreplay` file. It needs `record=True`."""
        Path(path).write_bytes(self._game.replay())

    def _observe(self) -> dict[str, Observation]:
        space = self.observation_spaces[self.possible_agents[0]]
        rows = np.empty((len(self.possible_agents), *self.task.shape), space.dtype)
        self._game.observe(rows)
        of_agent = dict(zip(self.possible_agents, rows, strict=True))
        return {name: of_agent[name] for name in self.agents}


parallel_env = PacarenaParallelEnv
