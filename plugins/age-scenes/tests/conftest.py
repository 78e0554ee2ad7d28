import pytest


@pytest.fixture
def plugins():
    return ["age_behaviours"]
