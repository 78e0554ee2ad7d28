"""Playing and watching: what joins a game, a view, the controller and storage."""
