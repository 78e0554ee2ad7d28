"""Copy a running game, and say when the copy cannot be vouched for. A game that is never copied imports none of it."""
