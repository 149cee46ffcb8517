"""The Gymnasium environment."""

from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import gymnasium
import numpy as np

from pacarena import _common
from pacarena._common import Info, Observation, Options
from pacarena._native import Environment, Task


class PacarenaEnv(gymnasium.Env[Observation, int | np.integer]):
    """One agent in the first seat, and built-in bots in any others."""

    metadata = {"render_modes": _common.RENDER_MODES}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self.task = Task(1, **options)
        self.metadata = self.metadata | _common.render_metadata(self.task, render_mode)
        self.render_mode = render_mode
        self.observation_space = space = _common.observation_space(self.task)
        self.action_space = _common.action_space()
        self._shape, self._dtype = space.shape, space.dtype
        self._game = Environment(self.task)
        self._is_seeded = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts the game of `seed`. Each episode's seed then follows from the one before."""
        super().reset(seed=_common.check_seed(seed))
        if seed is None and not self._is_seeded:
            seed = _common.draw_seed(self.np_random)
        self._game.reset(seed)
        self._is_seeded = True
        return self._observe(), self._game.infos()[0]

    def step(self, action: int | np.integer) -> tuple[Observation, float, bool, bool, Info]:
        if action is None:
            raise TypeError("an action is an integer, not None")
        (transition,) = self._game.step((action,))
        return self._observe(), *transition

    def render(self) -> Any:  # noqa: ANN401
        return self._game.render() if self.render_mode else None

    def clone_state(self) -> Environment:
        """All that the future depends on, the bots' plans and later episodes' seeds included."""
        return deepcopy(self._game)

    def restore_state(self, state: Environment) -> Observation:
        """Goes back to what `clone_state` gave, here or in an environment made alike."""
        self._game.restore(state)
        self._is_seeded = True
        return self._observe()

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Writes the episode so far as a `.pacreplay` file. It needs `record=True`."""
        Path(path).write_bytes(self._game.replay())

    def messages(self) -> list[str]:
        """The `maze` and `view` that an outside bot would be sent now, as JSON."""
        return self._game.messages()

    def _observe(self) -> Observation:
        observation = np.empty(self._shape, self._dtype)
        self._game.observe(observation)
        return observation
