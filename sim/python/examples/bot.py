"""Plays the policy that train.py saved, in a contest or a live room.

pacarena-sim join LINK --name Trained --bot "exec:python sim/python/examples/bot.py"
"""

# mypy: disable-error-code="import-not-found"

import gymnasium
import pacarena
from stable_baselines3 import PPO

model = PPO.load("labyrinth.zip")
env = gymnasium.make("pacarena/Labyrinth-v0", observation="paths")
pacarena.run_bot(lambda observation: model.predict(observation)[0], env)
