"""The one place where chance comes from outside a board."""

import random


def random_seed() -> int:
    """A new seed, short enough to pass on to a friend."""
    return random.SystemRandom().randrange(1_000_000_000)
