"""Takes rules and examples from a tone-of-voice guide, for a person to accept."""
