"""Tells which language a text is in, and sorts a persona's examples by it.

The detector takes a second to load, so a count of common words first decides whether there is anything to detect.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from threading import Condition
from typing import Any

import regex
from cachetools import cached

ENGLISH = "en"
UNDETERMINED = "und"
LONGEST_SAMPLE = 600  # characters
LIKELY = 0.6
CERTAIN = 0.9
DIALOGUE_WEIGHT = 5  # how much likelier a reply is to be in the language of its dialogue than in another

# No word here is common on the other side.
_ENGLISH_WORDS = regex.compile(
    r"(?i)(?<![\w'’])(?:the|you|your|ur|and|it|its|this|that|with|have|has|are|can|could|would|what|where|when|how|why"
    r"|which|please|thanks|thank|not|our|my|from|they|there|been|were|to|get|got|just|yes|at|if|up|out|by|any|now"
    r"|\pL{1,10}(?:n['’]t|['’](?:ll|re|ve|m)))(?!\w)"
)
_FOREIGN_WORDS = regex.compile(
    r"(?<![\w'’-])(?:(?i:el|los|las|una|por|para|que|tu|tus|su|sus|es|mi|muy|pero|quiero|gracias|hola|y"
    r"|le|les|une|des|du|et|est|vous|votre|vos|nous|je|pas|avec|merci|bonjour|oui|ce|mon"
    r"|der|das|und|ist|nicht|ich|sie|wir|ihr|ihre|dein|deine|mein|meine|ein|eine|kein|keine|zu|mit|bitte|danke"
    r"|sind|wird|wurde|werden|auf|nach|bei|kann|haben|kommt|naar|wordt|kunt|heeft|hebben|dans|tem|gli|stato|stata"
    r"|het|een|ik|jij|uw|niet|wat|dat|dit|mijn|voor|zijn|wij|geen|bedankt|graag"
    r"|il|di|che|sono|tuo|tua|suo|mio|della|grazie|ciao|uma|seu|sua|meu|minha|foi|obrigad[oa])"
    r"|de|la|en|te|un)(?![\w'’.@-]\w|\w)"
    r"|(?<!\w)(?=\p{Ll})\pL{0,30}?[^\P{L}a-zA-Z]\pL{0,30}+|[¿¡]|-(?:je|vous|tu|nous|moi)\b|[^\P{L}\p{Latin}]"
)
_NOT_WORDS = regex.compile(r"\{[^{}]{0,200}+\}|⟦\w{1,20}+⟧|<[^<>]{0,200}+>|\[\w{1,20}+\]|https?://\S++|[@#]\w++|\d++")


def english_lead(text: str) -> int:
    """How many more plainly English words the text has than plainly foreign ones. It loads nothing."""
    sample = _sample(text)
    return len(_ENGLISH_WORDS.findall(sample)) - len(_FOREIGN_WORDS.findall(sample))


def chances_of(text: str) -> Mapping[str, float]:
    """The detector's probability for each of the likeliest languages, by ISO 639 code."""
    # A lone surrogate cannot be encoded, and capitals mislead the detector.
    sample = _sample(text).encode(errors="ignore").decode().lower()
    if not any(map(str.isalpha, sample)):
        return {}
    return {code: float(chance) for code, chance in _detector().rank(sample)[:20]}


def likeliest(text: str, weights: Mapping[str, float]) -> str:
    """The text's language, given how much likelier some languages are than the rest."""
    chances = chances_of(text)
    return max(chances, key=lambda code: chances[code] * weights.get(code, 1), default=UNDETERMINED)


def sorted_by_language(dialogues: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    """Sort the replies of these dialogues by language, with the commonest language first.

    A reply that is too short to tell goes with its dialogue, and into no language that the other replies lack.
    """
    replies = [reply for dialogue in dialogues for reply in dialogue]
    leads = {reply: english_lead(reply) for reply in replies}
    english = sum(lead > 0 for lead in leads.values())
    if not replies or (min(leads.values()) >= 0 and english >= len(leads) / 2):
        return {ENGLISH: replies} if replies else {}

    present = _present([reply for reply, lead in leads.items() if lead <= 0])
    if english or not present:
        present[ENGLISH] += english + 1
    found: dict[str, list[str]] = {}
    for dialogue in dialogues:
        own = _best_of(present, " ".join(dialogue), None) if len(dialogue) > 1 else None
        for reply in dialogue:
            code = ENGLISH if leads[reply] > 0 else _best_of(present, reply, own)
            found.setdefault(code, []).append(reply)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def _present(replies: Sequence[str]) -> Counter[str]:
    """The languages that several replies are likely in, or one reply certainly, with the count of such replies."""
    likely: Counter[str] = Counter()
    certain = set()
    for reply in replies:
        for code, chance in chances_of(reply).items():
            likely[code] += chance >= LIKELY
            if chance >= CERTAIN:
                certain.add(code)
    enough = min(2, len(replies) / 2)
    return Counter({code: count for code, count in likely.items() if count >= enough or code in certain})


def _best_of(present: Counter[str], text: str, dialogues_own: str | None) -> str:
    chances = chances_of(text)

    def score(code: str) -> tuple[float, bool, int]:
        is_own = code == dialogues_own
        weight = math.sqrt(present[code]) * (DIALOGUE_WEIGHT if is_own else 1)
        return chances.get(code, 0) * weight, is_own, present[code]

    return max(present, key=score)


def _sample(text: str) -> str:
    return _NOT_WORDS.sub(" ", text[:LONGEST_SAMPLE])


@cached({}, condition=Condition())
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
