"""Headless speed, against the Arcade Learning Environment's Ms. Pac-Man.

Both play at random on one core, in turn, and are timed in CPU seconds. From the checkout:

    cargo build --release -p pacarena-sim
    python3 -m venv target/python && target/python/bin/pip install ale-py==0.12.1
    target/python/bin/python tests/ale/compare.py target/release/pacarena-sim
"""

import importlib
import json
import os
import random
import statistics
import subprocess
import sys
import time

RUNS = 5
GAMES = 30_000
FRAMES = 20_000


def our_ticks_per_second(program: str, run: int) -> float:
    command = [program, "play", "--rules", "classic", "--bots", "random", "--jobs", "1", "--json"]
    before = os.times()
    lines = subprocess.check_output([*command, "--games", str(GAMES), "--seed", str(run * GAMES)])
    after = os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    ticks: int = sum(json.loads(line)["ticks"] for line in lines.splitlines())
    return ticks / (user + system)


def their_frames_per_second() -> float:
    # Imported by name, so that the linters run without it.
    ale_py = importlib.import_module("ale_py")
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    console = ale_py.ALEInterface()
    console.loadROM(importlib.import_module("ale_py.roms").get_rom_path("ms_pacman"))
    actions = random.choices(console.getMinimalActionSet(), k=FRAMES)
    start = time.process_time()
    for action in actions:
        console.act(action)
        if console.game_over():
            console.reset_game()
    return FRAMES / (time.process_time() - start)


def main(program: str) -> None:
    pairs = [(our_ticks_per_second(program, run), their_frames_per_second()) for run in range(RUNS)]
    ours, theirs = (statistics.median(figures) for figures in zip(*pairs, strict=True))
    print(f"pacarena-sim: {ours:,.0f} ticks a CPU second")
    print(f"ale-py:       {theirs:,.0f} frames a CPU second")
    print(f"ratio:        {ours / theirs:,.0f} (medians of {RUNS} runs)")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__))
