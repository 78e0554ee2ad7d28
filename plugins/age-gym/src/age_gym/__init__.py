"""Any AGE game as a Gymnasium environment. Importing this registers `age/NAME-v0` for each installed game."""

from age_gym.environment import GameEnv
from age_gym.ids import register_games

__all__ = ["GameEnv"]

register_games()
