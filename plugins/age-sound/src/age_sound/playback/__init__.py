"""Play sounds through this machine's device. Nothing here is imported by a bot, or in a page."""
