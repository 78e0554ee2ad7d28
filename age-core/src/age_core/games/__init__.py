"""A game, its options and mods; finding it, and setting it up."""
