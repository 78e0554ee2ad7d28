"""All that touches this machine: the blocking driver, signals, saves, scores, settings and messages."""
