"""What the three kinds of environment share."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pacarena._native import Task

Observation = NDArray[Any]
Info = dict[str, Any]

DIRECTIONS = ("up", "left", "down", "right")
"""The meaning of each action."""

TICKS_PER_SECOND = 60
RENDER_MODES = ["rgb_array"]
SEED_LIMIT = 2**64


class Options(TypedDict, total=False):
    """The keywords that every environment takes."""

    rules: Literal["classic", "labyrinth", "party", "royale"]
    maze: str | PathLike[str]
    seats: int
    bots: str | Sequence[str]
    difficulty: Literal["gentle", "normal", "hard"]
    round_seconds: int
    teams: int
    pickups: bool
    max_levels: int
    observation: Literal["features", "grid", "paths"]
    ticks_per_step: int
    skip_countdowns: bool
    record: bool


def observation_space(task: Task) -> spaces.Box:
    if task.is_grid:
        return spaces.Box(0, 255, task.shape, np.uint8)
    return spaces.Box(-1.0, 1.0, task.shape, np.float32)


def action_space() -> spaces.Discrete[np.int64]:
    return spaces.Discrete(len(DIRECTIONS))


def render_metadata(task: Task, render_mode: str | None) -> Info:
    """A video then runs at the game's own speed."""
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
    return {"render_fps": TICKS_PER_SECOND / task.ticks_per_step}


def check_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed < SEED_LIMIT:
        raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")
    return seed


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(SEED_LIMIT, dtype=np.uint64))
