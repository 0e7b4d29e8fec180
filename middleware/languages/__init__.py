"""The languages that Intone can check. To add one, follow `protocol.py` and list it in `LANGUAGES`."""

from functools import lru_cache

from intone.middleware.errors import SkipError
from intone.middleware.languages.en.english import English
from intone.middleware.languages.protocol import Language
from intone.middleware.types import Reason

ENGLISH: Language = English()
LANGUAGES = {language.code: language for language in [ENGLISH]}


@lru_cache(2048)
def language_of(reply: str, stated: str | None = None) -> Language:
    """The `stated` language, such as en or en-GB, or else the one that the reply is in."""
    for code, language in LANGUAGES.items():
        if stated.lower()[:2] == code if stated else language.is_language_of(reply):
            return language
    raise SkipError(Reason.NOT_ENGLISH)
