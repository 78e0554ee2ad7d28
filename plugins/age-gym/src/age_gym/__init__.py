"""Any AGE game as a Gymnasium environment. Importing this registers the ids of each installed game."""

from age_gym.environment import GameEnv
from age_gym.ids import register_games
from age_gym.planes_environment import PlanesEnv
from age_gym.policy_bot import PolicyBot
from age_gym.zoo.factories import aec_env, parallel_env

__all__ = ["GameEnv", "PlanesEnv", "PolicyBot", "aec_env", "parallel_env"]

register_games()
