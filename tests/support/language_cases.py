"""Sends each language's test cases through the pivot engine. Run it to score them all.

A line of a case file is: the persona's form of address | a reply | a faithful rewrite | a trap | the kind of trap.
All are model-written.
"""

import sys
import tempfile
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from intone.export.multilingual import prepared_multilingual
from intone.middleware.inference.multilingual import MultilingualReader
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Reply, Status
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.store import PersonaStore
from intone.settings import Settings
from scripted import Polite, says, scripted_llm, with_engine_and_pivot

CASES = Path(__file__).parents[1] / "middleware" / "languages" / "cases"
CODES = sorted(path.stem for path in CASES.glob("??.txt"))


class Case(NamedTuple):
    address: str
    original: str
    faithful: str
    trap: str
    kind: str


def cases_of(code):
    return [Case(*line.split("|")) for line in (CASES / f"{code}.txt").read_text(encoding="utf-8").splitlines()]


def persona_for(code, form, **fields):
    """Its examples are the faithful rewrites in this form, so the form is mined and not set."""
    examples = [Dialogue.of_reply(case.faithful) for case in cases_of(code) if case.address == form]
    return Persona.of({"name": "voice", "examples": examples, "engines": ["pivot"], "pivot": {"steps": 1}} | fields)


@cache
def multilingual_reader():
    return MultilingualReader(partial(prepared_multilingual, Settings.load().models.expanduser()), threads=1)


def pipeline_with(llm, store, model, **settings):
    loaded = Settings.load(llm_url=llm.url, llm_model="m", **settings)
    return Pipeline(store, with_engine_and_pivot(model, loaded, Polite(), multilingual_reader()))


def outcomes(pipeline, llm, code, cases):
    """Yield each case, with the results of its faithful rewrite and of its trap. The language is not stated."""
    personas = {form: persona_for(code, form) for form in {case.address for case in cases}}
    for case in cases:
        results = []
        for answer in (case.faithful, case.trap):
            llm.script = [says(answer)]
            results.append(pipeline.restyle(Reply(case.original, "voice"), persona=personas[case.address]))
        yield case, *results


def main(codes):
    model = Settings.load(device="cpu", threads=1).load_model()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(PersonaStore(Path(folder, "store.db"))) as store,
        scripted_llm() as llm,
    ):
        pipeline = pipeline_with(llm, store, model)
        for code in codes:
            found = list(outcomes(pipeline, llm, code, cases_of(code)))
            refused = [(case, good) for case, good, _ in found if good.status != Status.RESTYLED]
            missed = [case for case, _, trap in found if trap.status == Status.RESTYLED]
            print(f"{code}: of {len(found)}, caught {len(found) - len(missed)}, passed {len(found) - len(refused)}")
            for case, good in refused:
                why = [each.reasons for each in good.rejected] or (good.reason, good.detail)
                print(f"  refused {case.faithful} {why}")
            for case in missed:
                print(f"  missed ({case.kind}) {case.trap}")


if __name__ == "__main__":
    main(sys.argv[1:] or CODES)
