"""A game through time: its inputs, going back in it, and its recording."""
