"""Finds the rules and the examples that an English tone-of-voice guide states plainly."""
