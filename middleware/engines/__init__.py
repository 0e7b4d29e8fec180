"""The engines that propose wordings, and what wraps them all: checks, storage, a queue and the deadline."""
