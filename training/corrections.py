"""Reads the styler's own mistakes, in the layout that `training/corrections/README.md` describes."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from intone.persona_store.errors import IntoneError
from intone.training.corpus import PlainReply, TrainingPair, naming_faults, read_replies, rows, voices_in

CORRECTIONS = Path(__file__).with_name("corrections")
FIT_LABEL = "fit"
FAULT_LABELS = ("meaning", "grammar", "tone", "unprompted", "clumsy")
UNREAD = "?"  # where a draft awaits its label or its correction


@dataclass(frozen=True)
class Verdict:
    """Whether the change from one wording to another is fit to send."""

    before: str
    after: str
    is_fit: bool


@dataclass(frozen=True)
class Corrections:
    voices: list[list[TrainingPair]]  # the samples, as corrected
    verdicts: dict[PlainReply, list[Verdict]]


def read_corrections(folder: Path) -> Corrections:
    replies = read_replies(folder)
    edits = list(rows(folder, "edits-*.tsv", 3))
    sampled_voices = voices_in(folder, "samples-*.tsv", 3)
    samples = [row for voice in sampled_voices for row in voice]
    unread = [row[0] for row in (*edits, *samples) if UNREAD in row]
    if unread:
        raise IntoneError(f"{folder}: a draft of reply {unread[0]} still has {UNREAD} for its label or correction.")
    for key, label, _ in edits:
        if label not in (FIT_LABEL, *FAULT_LABELS):
            raise IntoneError(
                f"{folder}: reply {key} has the label {label!r}. Use {FIT_LABEL}, {', '.join(FAULT_LABELS)}."
            )

    verdicts = defaultdict[PlainReply, list[Verdict]](list)
    with naming_faults(folder):
        for key, label, edited in edits:
            verdicts[replies[key]].append(Verdict(replies[key].text, edited, label == FIT_LABEL))
        for key, sample, corrected in samples:
            if sample != corrected:
                verdicts[replies[key]] += [Verdict(corrected, sample, False), Verdict(sample, corrected, True)]
        voices = [[TrainingPair(replies[key], corrected) for key, _, corrected in voice] for voice in sampled_voices]
    return Corrections(voices, verdicts)
