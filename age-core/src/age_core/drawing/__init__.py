"""Cells, colours and shapes; the screen that a game draws on; and the frame that a view is given."""
