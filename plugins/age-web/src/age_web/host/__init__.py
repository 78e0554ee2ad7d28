"""Serve a game that runs on this machine: to guests, or to a browser of its own."""
