"""Trains a policy for `labyrinth` with PPO, and scores it on mazes that it has not seen.

pip install ./sim/python stable-baselines3
python sim/python/examples/train.py
"""

# mypy: disable-error-code="import-not-found"

import statistics

import gymnasium
import pacarena  # noqa: F401 (it registers the environments)
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

STEPS = 500_000
# Training starts on seeds below 32, and draws the rest from all 2**64.
UNSEEN_SEEDS = range(1_000_000, 1_000_200)
POINTS_PER_REWARD = 100


def make_env() -> gymnasium.Env:
    return gymnasium.make("pacarena/Labyrinth-v0", observation="paths")


def train() -> PPO:
    scaled = {"func": lambda points: points / POINTS_PER_REWARD}
    envs = make_vec_env(
        make_env,
        n_envs=32,
        seed=0,
        wrapper_class=gymnasium.wrappers.TransformReward,
        wrapper_kwargs=scaled,
    )
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        seed=0,
        verbose=1,
    )
    return model.learn(STEPS, log_interval=8)


def score(model: PPO, seed: int) -> int:
    env = make_env()
    observation, info = env.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        action, _ = model.predict(observation)
        observation, _, terminated, truncated, info = env.step(action)
    return int(info["score"])


if __name__ == "__main__":
    torch.set_num_threads(1)  # The network is too small to gain from more.
    model = train()
    model.save("labyrinth.zip")
    mean = statistics.mean(score(model, seed) for seed in UNSEEN_SEEDS)
    print(f"Mean score on {len(UNSEEN_SEEDS)} unseen mazes: {mean:.0f}. For greedy's on the same:")
    games = f"--seed {UNSEEN_SEEDS.start} --games {len(UNSEEN_SEEDS)}"
    print(f"  pacarena-sim tournament --rules labyrinth --bots greedy {games}")
