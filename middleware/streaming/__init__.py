"""Restyles an answer while it is still being written."""
