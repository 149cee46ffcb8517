"""Pacarena for reinforcement learning. Importing it registers its environments."""

import gymnasium

from pacarena._bot import run_bot
from pacarena._common import DIRECTIONS, Options
from pacarena._parallel import PacarenaParallelEnv, parallel_env
from pacarena._single import PacarenaEnv
from pacarena._vector import PacarenaVectorEnv

__all__ = [
    "DIRECTIONS",
    "Options",
    "PacarenaEnv",
    "PacarenaParallelEnv",
    "PacarenaVectorEnv",
    "parallel_env",
    "run_bot",
]

for _name in ("Classic", "Labyrinth", "Party", "Royale"):
    gymnasium.register(
        f"pacarena/{_name}-v0",
        entry_point="pacarena:PacarenaEnv",
        vector_entry_point="pacarena:PacarenaVectorEnv",
        kwargs={"rules": _name.lower()},
    )
