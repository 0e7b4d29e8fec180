"""The lock file: every wording that a customer can get for a bot's responses, fixed ahead of time."""
