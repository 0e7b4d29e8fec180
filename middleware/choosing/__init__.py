"""From an engine's proposals to the one that goes out."""
