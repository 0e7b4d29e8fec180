"""Puts messages that were written for the command line into the console's own words."""

import regex

from intone.persona_store.persona import Persona

_FLAGS = {
    "--agent": "Agents' names",
    "--text-column": "Column of replies",
    "--encoding": "Encoding",
    "--format lines": "Format: One reply a line",
    "--format table": "Format: Table",
    "--format": "Format",
}
_SETTINGS = {
    "max_length": "Longest reply",
    "sms_safe": "Keep to the SMS alphabet",
    "approved_only": "Send only approved wordings",
    "rotates": "Vary a reply that recurs",
    "engines": "Written by",
    "pivot": "The LLM's settings",
    "pivot.shots": "How many",
    "pivot.guidance": "Guidance for the LLM",
    "habits.emoji_share": "Share of replies with one",
    "guide": "Tone-of-voice guide",
    "pairs": "Examples in plain words",
}
_VALUES = {"true": "yes", "false": "no", "null": "not set", "tinystyler": "the local model", "pivot": "the LLM"}
_FLAG = regex.compile(rf"`?({'|'.join(_FLAGS)})\b(?: [A-Z]{{3,10}}\b)?`?")
_FLAG_ASIDE = regex.compile(r" \(--[a-z-]{1,30}\)")
_SENTENCE_GAP = regex.compile(r"(?<=[.?]) ")
_SETTING = regex.compile(r"\APersona [^:]{1,80}: ([a-z_.]{1,40})\b")


def label_of(setting: str) -> str:
    return _SETTINGS.get(setting) or setting.rpartition(".")[2].replace("_", " ").capitalize()


def value_in_words(line: str, setting: str) -> str:
    """Reword a line of a `Change`, which has values as a persona's file does."""
    if setting == "engines":
        return ", else ".join(_VALUES.get(engine, engine) for engine in line.split(", then "))
    if setting == "guide":
        return line
    if setting in {"habits", "pivot"}:
        name, _, value = line.partition(": ")
        return f"{label_of(f'{setting}.{name}')}: {_VALUES.get(value, value)}"
    return line if isinstance(Persona.model_fields[setting].default, tuple) else _VALUES.get(line, line)


def with_labels(message: object) -> str:
    """Name the example form's fields in place of flags, and a setting by its label."""
    text = _FLAG_ASIDE.sub("", str(message).replace("(--guide)", "(on its Guide tab)"))
    text = _FLAG.sub(lambda flag: f"the field “{_FLAGS[flag[1]]}”", text)
    return _SETTING.sub(lambda setting: f"“{label_of(setting[1])}”", text) if _is_about_setting(text) else text


def without_flags(message: object) -> str:
    """For a form that has no field for any flag: leave out the advice to use one."""
    sentences = _SENTENCE_GAP.split(str(message))
    kept = [sentence for sentence in sentences if not _FLAG.search(sentence)] or sentences
    if "--encoding" in str(message):
        kept.append("Save the file as UTF-8, and try again.")
    return with_labels(" ".join(kept))


def _is_about_setting(text: str) -> bool:
    setting = _SETTING.match(text)
    return setting is not None and setting[1].partition(".")[0] in Persona.model_fields
