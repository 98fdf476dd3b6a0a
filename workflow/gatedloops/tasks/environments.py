"""Importing this module registers the project's environments with Gymnasium."""

import gymnasium

from gatedloops.tasks import control
from gatedloops.tasks.protocol import ENVIRONMENTS, TRIALS_ENVIRONMENT
from gatedloops.tasks.trial_environment import TrialEnvironment

gymnasium.register(TRIALS_ENVIRONMENT, TrialEnvironment)  # type: ignore[arg-type]
for _task, _id in ENVIRONMENTS.items():
    gymnasium.register(_id, TrialEnvironment, kwargs={"task": _task})  # type: ignore[arg-type]

for _id, _single, _vector in [
    ("gatedloops/CartPole-v0", control.CartPole, control.cart_poles),
    ("gatedloops/MountainCar-v0", control.MountainCar, control.mountain_cars),
]:
    gymnasium.register(_id, _single, max_episode_steps=200, vector_entry_point=_vector)  # type: ignore[arg-type]
