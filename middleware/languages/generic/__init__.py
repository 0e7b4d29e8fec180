"""One implementation of `Language` for every language but English, driven by a YAML file for each."""
