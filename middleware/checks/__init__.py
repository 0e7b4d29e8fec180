"""Checks in any language. Each language's own exact rules are under `languages/`."""
