"""Every English word list and rule. `english.py` offers them to the pipeline."""
