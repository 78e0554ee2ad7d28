"""The clock, keys to actions, pause, help and quit. It talks to a view only through the view's protocol."""
