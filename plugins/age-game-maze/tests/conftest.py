import pytest


@pytest.fixture
def plugins():
    return ["age_game_maze", "age_behaviours", "age_steering"]
