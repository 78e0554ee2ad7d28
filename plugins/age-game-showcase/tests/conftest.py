import pytest


@pytest.fixture
def plugins():
    return ["age_game_showcase", "age_behaviours"]


@pytest.fixture
def visit(playthrough):
    """Start the tour at a scene, and run some actions."""
    return lambda scene, actions="", seed=0: playthrough("showcase", actions, seed=seed, options={"scene": scene})
