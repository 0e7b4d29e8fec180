"""Digests that stand for a text."""

import hashlib


def key_of(text: str) -> str:
    """Digest a text that is too long for PostgreSQL to index, or too personal to keep."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
