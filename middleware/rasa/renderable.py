"""Finds what the NLG endpoint could not render as Rasa would, so that it is refused before a customer meets it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import jinja2
import regex
from jinja2 import nodes

from intone.middleware.rasa.conditions import is_supported
from intone.middleware.rasa.domain import YAML_SUFFIXES, Responses, Variation, files_of, template_engine
from intone.middleware.rasa.rendering import FILLED_KEYS, JINJA, mapped
from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload

CURE = "Use the NLG class, intone_rasa.IntoneNLG, which lets Rasa render, and start this service with --no-nlg."
# A few of the responses that Rasa Pro adds to a domain when it trains.
PRO_ERROR_RESPONSE = "utter_internal_error_rasa"
_PRO_RESPONSES = (PRO_ERROR_RESPONSE, "utter_flow_cancelled_rasa", "utter_clarification_options_rasa")
_USES_FLOWS = regex.compile(r"(?m)^flows *+:|\b(?:type: *+[\"']?from_llm|name: *+[\"']?FlowPolicy)\b")
_COMMENT = regex.compile(r"(?m)(?<!\S)#.*+")
MOST_NAMED = 10


def require_renderable(responses: Responses, paths: Sequence[Path]) -> None:
    """Raise `IntoneError`, naming each response that only Rasa can render."""
    faults = [
        f"{name} {fault}."
        for name, variations in responses.items()
        for variation in variations
        for fault in faults_of(variation)
    ]
    missing = [name for name in _PRO_RESPONSES if name not in responses]
    if missing and _uses_flows(paths):
        advice = "Give --domain the trained model, which holds them."
        faults.insert(0, f"{missing[0]} and Rasa Pro's other built-in responses are not in these files. {advice}")
    if len(faults) > MOST_NAMED:
        faults[MOST_NAMED:] = [f"There are {len(faults) - MOST_NAMED} more."]
    if faults:
        raise IntoneError("\n".join(["The NLG endpoint cannot render this domain.", *faults, CURE]))


def faults_of(variation: Variation) -> Iterator[str]:
    if not is_supported(variation.get("condition")):
        yield f"has a condition that only Rasa can evaluate: {variation['condition']}"
    if template_engine(variation) == "jinja":
        templates: list[str] = []
        mapped([part for key, part in variation.items() if key in FILLED_KEYS], templates.append)
        yield from filter(None, map(_jinja_fault, templates))


@lru_cache(4096)
def _jinja_fault(template: str) -> str | None:
    try:
        tree = JINJA.parse(template)
        JINJA.compile(template)
    except jinja2.TemplateError as error:
        return f"is not valid Jinja: {error.message}".rstrip(".")
    if any(node.attr.startswith("__") for node in tree.find_all(nodes.Getattr)):
        return "reads Python's internals, which Jinja's sandbox forbids"
    return None


def _uses_flows(paths: Sequence[Path]) -> bool:
    """Whether these files, or the config.yml beside them, are those of a bot with flows."""
    files = [file for path in paths for file in (*files_of(path), path.parent / "config.yml")]
    texts = (Upload.read(file).text() for file in files if file.suffix in YAML_SUFFIXES and file.is_file())
    return any(_USES_FLOWS.search(_COMMENT.sub("", text)) for text in texts)
