"""Separates a reply's words from the structure around them, which must stay as it is.

An engine gets `passages_of` a reply, which are its running prose. The rules get `views_of` it, which are all its words.
"""

from intone.middleware.parsing.passages import passages_of, replaced
from intone.middleware.parsing.views import View, views_of

__all__ = ["View", "passages_of", "replaced", "views_of"]
