"""The local engine, TinyStyler."""
