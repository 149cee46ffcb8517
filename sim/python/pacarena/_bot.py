"""A policy as an `exec:` bot."""

import json
import operator
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, SupportsIndex

import numpy as np

from pacarena import _common
from pacarena._common import DIRECTIONS, Observation
from pacarena._native import ViewReader


def run_bot(policy: Callable[[Observation], SupportsIndex], env: Any) -> None:  # noqa: ANN401
    """Plays one game on standard input and output, and returns when it is over.

    `policy` gets the observations that `env`, any of this package's environments, would give it.
    What it prints goes to standard error.
    """
    task = env.unwrapped.task
    reader, space, answers = ViewReader(task), _common.observation_space(task), sys.stdout
    with redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            observation = np.empty(space.shape, space.dtype)
            if reader.read(line.decode(), observation):
                action = operator.index(policy(observation))
                if action not in range(len(DIRECTIONS)):
                    raise ValueError(f"the policy chose {action}, and an action is from 0 to 3")
                steer = {"steer": {"dir": DIRECTIONS[action]}}
                print(json.dumps(steer), file=answers, flush=True)
