"""The package as its users call it. It must be installed, not imported from the checkout."""

# ruff: noqa: ANN001, ANN002, ANN003, ANN201
# mypy: ignore-errors

import copy
import inspect
import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pacarena
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

NAMES = ["Classic", "Labyrinth", "Party", "Royale"]
OBSERVATIONS = ["features", "grid", "paths"]
pytestmark = pytest.mark.filterwarnings("error")


def make(name, **options):
    return gymnasium.make(f"pacarena/{name}-v0", **options).unwrapped


def sim(*arguments):
    program = Path(os.environ["PACARENA_PROGRAMS"], "pacarena-sim")
    return subprocess.check_output([program, *arguments], text=True)


def wander(env, steps, seed=0):
    """The transitions of random actions, to the episode's end at most."""
    transitions = []
    for action in np.random.default_rng(seed).integers(4, size=steps):
        observation, *rest = env.step(action)
        transitions.append((observation.tobytes(), *rest))
        if rest[1] or rest[2]:
            break
    return transitions


@pytest.mark.parametrize("observation", OBSERVATIONS)
@pytest.mark.parametrize("name", NAMES)
def test_gymnasium_accepts_it(name, observation):
    check_env(make(name, observation=observation, render_mode="rgb_array"))


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "party", "seats": 4, "round_seconds": 20},
        {"rules": "royale", "seats": 6, "teams": 2, "agents": 3, "observation": "grid"},
        {"rules": "classic", "seats": 3, "observation": "paths"},
        {"rules": "labyrinth", "seats": 2},
    ],
)
def test_pettingzoo_accepts_it(options):
    parallel_api_test(pacarena.parallel_env(**options), num_cycles=2000)
    parallel_seed_test(lambda: pacarena.parallel_env(**options))


@pytest.mark.parametrize("name", NAMES)
def test_an_episode_ends_and_its_rewards_sum_to_what_it_scored(name):
    env = make(name, bots="random")
    _, start = env.reset(seed=3)
    transitions = wander(env, 5000)
    _, _, terminated, truncated, info = transitions[-1]
    assert terminated and not truncated
    assert sum(reward for _, reward, *_ in transitions) == info["score"] - start["score"] > 0


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", ["Classic", "Labyrinth", "Royale"])
def test_a_batch_plays_as_single_environments_do_across_episodes(name, threads):
    options = {"num_envs": 5, "ticks_per_step": 30, "bots": "random"}
    ours = gymnasium.make_vec(f"pacarena/{name}-v0", threads=threads, **options)
    plain = gymnasium.make_vec(f"pacarena/{name}-v0", vectorization_mode="sync", **options)
    assert isinstance(ours, pacarena.PacarenaVectorEnv)
    np.testing.assert_equal(ours.reset(seed=7), plain.reset(seed=7))
    ends = 0
    for actions in np.random.default_rng(0).integers(4, size=(300, 5)):
        result = ours.step(actions)
        np.testing.assert_equal(result, plain.step(actions))
        assert result[0] in ours.observation_space
        ends += result[2].sum()
    assert ends >= 5


def test_a_restored_state_plays_on_alike_with_its_bots():
    env = make("Party", bots=["careful", "random", "pacer"])
    env.reset(seed=1)
    before = wander(env, 100)[-1][0]
    state, twin, other = (
        env.clone_state(),
        copy.deepcopy(env),
        make("Party", bots="careful,random,pacer"),
    )
    future = wander(env, 300, seed=1)
    for one in (env, other):
        assert one.restore_state(state).tobytes() == before
    assert future == wander(env, 300, seed=1) == wander(twin, 300, seed=1) == wander(other, 300, 1)


def test_batches_and_parallel_games_restore_too():
    envs = gymnasium.make_vec("pacarena/Labyrinth-v0", num_envs=3, ticks_per_step=60)
    many = pacarena.parallel_env(rules="party", agents=2)
    for env, action in [(envs, [2, 3, 2]), (many, {"paca_0": 1, "paca_1": 2})]:
        first, _ = env.reset(seed=0)
        state = env.clone_state()
        future = [env.step(action) for _ in range(80)]
        np.testing.assert_equal(env.restore_state(state), first)
        np.testing.assert_equal([env.step(action) for _ in range(80)], future)


def test_unseeded_environments_differ():
    mazes = {make("Labyrinth").reset()[0].tobytes() for _ in range(3)}
    mazes |= {row.tobytes() for row in gymnasium.make_vec("pacarena/Labyrinth-v0", 3).reset()[0]}
    assert len(mazes) == 6


def test_countdowns_are_skipped_unless_asked_for():
    for skip, phase in [(True, "playing"), (False, "countdown")]:
        env = make("Classic", skip_countdowns=skip)
        env.reset(seed=0)
        assert json.loads(env.messages()[1])["view"]["phase"] == phase


def test_a_game_in_which_nothing_is_eaten_is_truncated(tmp_path):
    maze = tmp_path / "apart.lay"
    maze.write_text("########\n#P  #G #\n###.####\n########\n")
    env = make("Labyrinth", maze=maze, ticks_per_step=3600)
    env.reset(seed=0)
    ends = [env.step(0)[2:4] for _ in range(7)]
    assert ends[0] == (False, False) and ends[-1] == (False, True)


def test_a_recorded_episode_is_a_replay_that_verifies(tmp_path):
    env = make("Party", record=True, round_seconds=20)
    env.reset(seed=5)
    score = wander(env, 1000)[-1][-1]["score"]
    env.save_replay(tmp_path / "mine.pacreplay")
    assert f"recorded game, with scores {score}," in sim("verify", tmp_path / "mine.pacreplay")


def test_a_picture_shows_the_game_move():
    env = make("Classic", render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    env.step(1)
    assert first.shape == (31 * 16, 28 * 16, 3)
    assert 0 < (first != env.render()).mean() < 0.05


def policy(observation):
    return zlib.crc32(observation.tobytes()) % 4


@pytest.mark.parametrize("observation", ["grid", "paths"])
def test_a_policy_plays_the_same_game_as_an_outside_bot(tmp_path, observation):
    options = {"observation": observation, "teams": 2, "round_seconds": 40, "ticks_per_step": 3}
    bot = tmp_path / "bot.py"
    bot.write_text(
        f"import pacarena, zlib\n{inspect.getsource(policy)}\n"
        f"pacarena.run_bot(policy, pacarena.PacarenaEnv(rules='royale', **{options}))"
    )
    bots = f"exec:'{sys.executable}' '{bot}',careful,careful,careful"
    game = ["--rules", "royale", "--teams", "2", "--round-seconds", "40", "--seed", "4"]
    outside = json.loads(sim("play", "--json", "--bots", bots, *game))["players"][0]

    env = make("Royale", bots="careful", skip_countdowns=False, **options)
    seen, _ = env.reset(seed=4)
    # An outside bot is asked once in the countdown, which is 60 steps here.
    action, terminated, steps = policy(seen), False, 0
    while not terminated:
        seen, _, terminated, _, info = env.step(action)
        steps += 1
        action = policy(seen) if steps >= 60 else action
    assert "forfeit" not in outside
    assert info["score"] == outside["score"] > 0


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"observation": "pixels"}, ValueError, "choose from features, grid, paths"),
        ({"rules": "chess"}, ValueError, "choose from party"),
        ({"bots": ["acee"]}, ValueError, "unknown bot"),
        ({"bots": "exec:true"}, ValueError, "unknown bot"),
        ({"maze": "no-such.lay"}, ValueError, "cannot read no-such.lay"),
        ({"seats": 5}, ValueError, "1 to 4 seats"),
        ({"seats": -1}, ValueError, "seats cannot be negative"),
        ({"teams": 2}, ValueError, "teams is only for rules with rivals"),
        ({"ticks_per_step": 0}, ValueError, "ticks_per_step is from 1"),
        ({"ticks_per_step": 2**40}, ValueError, "ticks_per_step is from 1"),
        ({"max_levels": 256}, ValueError, "max_levels is from 1"),
        ({"render_mode": "ansi"}, ValueError, "render_mode"),
        ({"seats": "4"}, TypeError, "integer"),
        ({"colour": "red"}, TypeError, "colour"),
    ],
)
def test_bad_arguments_name_their_cause(options, error, cause):
    for kind in (pacarena.PacarenaEnv, pacarena.PacarenaVectorEnv, pacarena.parallel_env):
        with pytest.raises(error, match=cause):
            kind(**{"rules": "classic", **options})


def test_bad_calls_raise_and_disturb_nothing(tmp_path):
    env, envs = make("Classic"), gymnasium.make_vec("pacarena/Classic-v0", num_envs=2)
    many = pacarena.parallel_env(rules="party")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    for one in (env, envs, many):
        one.reset(seed=0)
    for call, error in [
        (lambda: env.step(4), ValueError),
        (lambda: env.step(-1), ValueError),
        (lambda: env.step(1.5), TypeError),
        (lambda: env.step(None), TypeError),
        (lambda: env.reset(seed=2**64), ValueError),
        (lambda: env.save_replay(tmp_path / "none"), ValueError),
        (lambda: env.restore_state(make("Party").clone_state()), ValueError),
        (lambda: env.restore_state(None), TypeError),
        (lambda: envs.step([1, 4]), ValueError),
        (lambda: envs.step([1]), ValueError),
        (lambda: envs.step([1.5, 1]), TypeError),
        (lambda: envs.reset(seed=[1]), ValueError),
        (lambda: many.step({"nobody": 1}), ValueError),
        (lambda: pacarena.parallel_env(rules="party", agents=5), ValueError),
        (lambda: pacarena.PacarenaVectorEnv(0), ValueError),
    ]:
        with pytest.raises(error):
            call()
    np.testing.assert_equal(envs.step([1, 1])[0][0], env.step(1)[0])
    assert not list(tmp_path.iterdir())
