import pytest


@pytest.fixture
def plugins():
    return ["age_game_pig"]


@pytest.fixture
def play(playthrough):
    return lambda actions="", **options: playthrough("pig", actions, options=options)
