"""English wording that is too grave to leave to a classifier."""

import regex

ALWAYS_SENSITIVE = regex.compile(
    r"(?i)\b(?:(?:call|dial|ring|phone) (?:911|999|112|000)|emergency (?:services?|room|department)|ambulance"
    r"|suicid\w+|self-harm|overdos\w+|anaphyla\w+|evacuate|legal advice"
    r"|dos(?:e|es|age)|(?:take|give) [^.!?]{0,30}(?:tablets?|pills?|capsules?|\d ?m[gl])"
    r"|(?:never|not|don['’]t) (?:share|give|tell) [^.!?]{0,40}(?:code|pin|password)s?)\b"
)
