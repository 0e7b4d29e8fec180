"""Reads and writes Rasa's NLU training files, keeping their comments, order and entity annotations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex
from ruamel.yaml.scalarstring import LiteralScalarString

from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Record
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import read_yaml, written_yaml
from intone.training.json_files import read_rows

# [text](entity), [text]{"entity": ...} and [text][{"entity": ...}, ...]
ENTITY = regex.compile(r"\[([^\[\]]++)\](?:\([^()]++\)|\{[^{}]++\}|\[\{[^\[\]]++\])")
_EXAMPLE = regex.compile(r"(?m)^[ \t]*+- *+(\S.*+)")


class Example(Record):
    intent: str
    text: str  # with its annotations

    @property
    def spoken(self) -> str:
        return ENTITY.sub(r"\1", self.text)


@dataclass(frozen=True)
class NluFile:
    document: Any

    @classmethod
    def read(cls, path: Path) -> "NluFile":
        """Read Rasa's NLU data, or JSON Lines of {"intent", "text"}."""
        if path.suffix.lower() == ".jsonl":
            nlu = cls.of(read_rows(Example, path))
        else:
            nlu = cls(read_yaml(Upload.read(path).text(), path, keep_layout=True))
        try:
            if nlu.examples():
                return nlu
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise IntoneError(
                f"{path} is not a Rasa NLU file: it needs `nlu:`, a list of intents with examples."
            ) from error
        raise IntoneError(f"{path} holds no example of an intent.")

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "NluFile":
        intents = dict.fromkeys(example.intent for example in examples)
        nlu = cls({"version": "3.1", "nlu": [{"intent": intent, "examples": ""} for intent in intents]})
        nlu.add(examples)
        return nlu

    def examples(self) -> list[Example]:
        return [
            Example(intent=str(block["intent"]), text=text.strip())
            for block in self._intents()
            for text in _texts(block)
        ]

    def add(self, examples: Sequence[Example]) -> None:
        """Add the examples after each intent's own."""
        for intent, block in {str(block["intent"]): block for block in self._intents()}.items():
            texts = [" ".join(example.text.split()) for example in examples if example.intent == intent]
            if isinstance(block["examples"], list):
                block["examples"].extend({"text": text} for text in texts)
            elif texts:
                lines = [*(block["examples"] or "").splitlines(), *(f"- {text}" for text in texts)]
                block["examples"] = LiteralScalarString("\n".join(lines) + "\n")

    def text(self) -> str:
        return written_yaml(self.document)

    def _intents(self) -> Iterator[Any]:
        return (block for block in self.document["nlu"] if "intent" in block)


def _texts(block: Mapping[str, Any]) -> list[str]:
    examples = block["examples"] or ""
    return _EXAMPLE.findall(examples) if isinstance(examples, str) else [example["text"] for example in examples]
