"""A game, its board, its options and mods, and the driver that runs it with no terminal and no clock."""
