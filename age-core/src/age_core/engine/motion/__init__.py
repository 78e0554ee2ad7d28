"""How entities come to be somewhere else: by steps, by being pushed or carried, or by a jump."""
