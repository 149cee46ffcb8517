"""The Gymnasium vector environment."""

from collections.abc import Sequence
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from pacarena import _common
from pacarena._common import Info, Observation, Options
from pacarena._native import Batch, Task


class PacarenaVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games, stepped in one call. One that has ended takes its next step to start again."""

    metadata = {"render_modes": _common.RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        threads: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        if num_envs < 1 or (threads is not None and threads < 1):
            raise ValueError("num_envs and threads are at least 1")
        self.task = Task(1, **options)
        self.metadata = self.metadata | _common.render_metadata(self.task, render_mode)
        self.metadata["autoreset_mode"] = AutoresetMode.NEXT_STEP
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = space = _common.observation_space(self.task)
        self.single_action_space = _common.action_space()
        self.observation_space = batch_space(space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._shape, self._dtype = (num_envs, *space.shape), space.dtype
        self._games = Batch(self.task, num_envs, threads)
        self._is_seeded = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """A number seeds the first game, and the next numbers the others."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported: games start again by themselves")
        seeds = self._seeds(seed)
        observations = np.empty(self._shape, self._dtype)
        self._games.reset(seeds, observations)
        self._is_seeded = True
        return observations, self._infos()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if not self._is_seeded:
            raise ResetNeeded("call reset() before step()")
        array = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
        if array.shape != (self.num_envs,):
            raise ValueError(f"actions have the shape {(self.num_envs,)}, not {array.shape}")
        observations = np.empty(self._shape, self._dtype)
        return observations, *self._games.step(array, observations), self._infos()

    def render(self) -> Any:  # noqa: ANN401
        return tuple(self._games.render()) if self.render_mode else None

    @property
    def ticks_played(self) -> int:
        """Of live play, in all episodes of all the games."""
        return self._games.ticks_played

    def clone_state(self) -> Batch:
        """All that the future of every game depends on."""
        return deepcopy(self._games)

    def restore_state(self, state: Batch) -> Observation:
        """Goes back to what `clone_state` gave, here or in an environment made alike."""
        self._games.restore(state)
        self._is_seeded = True
        observations = np.empty(self._shape, self._dtype)
        self._games.observe(observations)
        return observations

    def save_replay(self, path: str | PathLike[str], index: int = 0) -> None:
        """Writes one game's episode so far as a `.pacreplay` file. It needs `record=True`."""
        Path(path).write_bytes(self._games.replay(index))

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            seeds = range(seed, int(seed) + self.num_envs)
            super().reset(seed=_common.check_seed(int(seed)))
        else:
            seeds = seed
        if not self._is_seeded:
            seeds = [_common.draw_seed(self.np_random) if one is None else one for one in seeds]
        return [_common.check_seed(one) for one in seeds]

    def _infos(self) -> Info:
        """Beside each key, Gymnasium wants one that says which games have it."""
        infos = self._games.infos()
        everyone = np.ones(self.num_envs, np.bool_)
        return infos | {f"_{key}": everyone for key in infos}
