import pytest


@pytest.fixture
def plugins():
    return ["age_game_sokoban", "age_behaviours"]
