"""The Python package's speed, against ale-py's Ms. Pac-Man and Jumanji's PacMan.

All play at random on one core, in turn, and are timed in CPU seconds. On Linux, from the checkout:

    python3 -m venv target/python
    target/python/bin/pip install ./sim/python ale-py==0.12.1 jumanji==1.1.2 dm-tree
    target/python/bin/python tests/ale/compare.py
"""

import itertools
import os
import statistics
import time
from collections.abc import Callable
from importlib import import_module

import gymnasium
import numpy as np
import pacarena

RUNS = 5
RUN_SECONDS = 1.0
BATCH = 1024
JUMANJI_BATCHES = (16, 128, 1024)
ACTION_ROWS = 997

Rates = dict[str, float]
Trial = Callable[[], Rates]


def random_actions(count: int, batch: int) -> np.ndarray:
    return np.random.default_rng().integers(count, size=(ACTION_ROWS, batch))


def calls_per_second(call: Callable[[], object]) -> tuple[float, float]:
    """The rate, and the seconds that it was measured over."""
    start, calls = time.process_time(), 0
    while (seconds := time.process_time() - start) < RUN_SECONDS:
        for _ in range(10):
            call()
        calls += 10
    return calls / seconds, seconds


def ours(rules: str, observation: str) -> Trial:
    envs = gymnasium.make_vec(f"pacarena/{rules}-v0", BATCH, observation=observation, threads=1)
    assert isinstance(envs, pacarena.PacarenaVectorEnv)
    envs.reset()
    actions = itertools.cycle(random_actions(4, BATCH))

    def trial() -> Rates:
        before = envs.ticks_played
        rate, seconds = calls_per_second(lambda: envs.step(next(actions)))
        name = f"{rules} {observation}"
        ticks = envs.ticks_played - before
        return {f"{name} steps": rate * BATCH, f"{name} ticks": ticks / seconds}

    return trial


def ours_singly() -> Trial:
    env = gymnasium.make("pacarena/Classic-v0")
    env.reset()
    actions = itertools.cycle(random_actions(4, 100).ravel().tolist())

    def step() -> None:
        _, _, terminated, truncated, _ = env.step(next(actions))
        if terminated or truncated:
            env.reset()

    return lambda: {"one Classic features steps": calls_per_second(step)[0]}


def ale() -> Trial:
    """The bare emulator, which is its fastest: it makes no observation."""
    ale_py = import_module("ale_py")  # By name, so that the linters run without the peers.
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    console = ale_py.ALEInterface()
    console.loadROM(import_module("ale_py.roms").get_rom_path("ms_pacman"))
    choices = console.getMinimalActionSet()
    actions = itertools.cycle(choices[one] for one in random_actions(len(choices), 10).ravel())

    def step() -> None:
        console.act(next(actions))
        if console.game_over():
            console.reset_game()

    return lambda: {"ale-py frames": calls_per_second(step)[0]}


def jumanji(batch: int) -> Trial:
    """Compiled beforehand, and with no resets to slow it."""
    jax, env = import_module("jax"), import_module("jumanji").make("PacMan-v1")
    state, _ = jax.jit(jax.vmap(env.reset))(jax.random.split(jax.random.PRNGKey(0), batch))
    compiled = jax.jit(jax.vmap(env.step))
    actions = itertools.cycle([jax.device_put(row) for row in random_actions(4, batch)])

    def step() -> None:
        nonlocal state
        state, _ = jax.block_until_ready(compiled(state, next(actions)))

    step()
    step()
    return lambda: {f"Jumanji steps, {batch} at once": calls_per_second(step)[0] * batch}


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    trials = [ale(), *map(jumanji, JUMANJI_BATCHES), ours_singly()]
    trials += [ours("Classic", observation) for observation in ("features", "grid", "paths")]
    trials += [ours(rules, "features") for rules in ("Labyrinth", "Party", "Royale")]
    runs = [{key: rate for trial in trials for key, rate in trial().items()} for _ in range(RUNS)]
    rates = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    print(f"Each CPU second, as medians of {RUNS} runs:")
    for key, rate in rates.items():
        print(f"  {key:32}{rate:14,.0f}")
    best_jumanji = max(rate for key, rate in rates.items() if key.startswith("Jumanji"))
    ticks_ratio = rates["Classic features ticks"] / rates["ale-py frames"]
    print(f"features' ticks to ale-py's frames: {ticks_ratio:,.0f}")
    print(f"grid's steps to Jumanji's best:     {rates['Classic grid steps'] / best_jumanji:,.1f}")


if __name__ == "__main__":
    main()
