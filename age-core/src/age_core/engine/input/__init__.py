"""What players do in a tick, and the dialogs that may take it."""
