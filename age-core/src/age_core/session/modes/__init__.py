"""One object for each state of a `Session`, which holds what matters only in that state."""
