"""Playing and watching as state machines: keys and times go in, and frames come out."""
