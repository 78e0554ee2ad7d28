import pytest

from age_core import Playthrough


@pytest.fixture
def visit():
    """Start the tour at a scene, and run some actions."""

    def start(scene, actions="", seed=0):
        tour = Playthrough("showcase", seed=seed, options={"scene": scene})
        if actions:
            tour.run(actions)
        return tour

    return start
