"""How a board becomes a frame."""
