"""What is on a board: entities, their places, the rules between them, and their events."""
