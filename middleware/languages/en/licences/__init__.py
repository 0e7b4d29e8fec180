"""The edits that the local engine may make to English, and where. `swaps.yml` and `phrases.yml` list them."""
