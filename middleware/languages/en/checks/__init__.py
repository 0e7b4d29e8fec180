"""Exact rules for English rewrites. `rules.py` lists those that every rewrite must pass."""
