"""What operators wait for: a page of a large review, and a large import."""

import base64
import logging
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from intone.export.benchmarks.pipeline import REPLIES
from intone.export.benchmarks.served import PERSONA, served, timed
from intone.middleware.admin.editing import Editor
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.web.access import SESSION_COOKIE, session_for
from intone.middleware.web.console.review import ROWS_A_PAGE
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Hints
from intone.persona_store.store import PersonaStore
from intone.persona_store.tables import written_csv
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import written_yaml

log = logging.getLogger(__name__)

MADE_UP_VARIATIONS = 1600
PAGES = 12
IMPORTS = 5


def benchmark(folder: ModelFolder, domain: Path | None) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        figures = _imports(Path(scratch)) | _review(folder, Path(scratch), domain or _made_up_domain(Path(scratch)))
    return {name: round(value, 2) for name, value in figures.items()}


def _texts(count: int) -> list[str]:
    return [f"{REPLIES[number % len(REPLIES)]} Your reference is {number}." for number in range(count)]


def _made_up_domain(scratch: Path) -> Path:
    responses = {f"utter_{number}": [{"text": text}] for number, text in enumerate(_texts(MADE_UP_VARIATIONS))}
    (scratch / "domain.yml").write_text(written_yaml({"responses": responses}), "utf-8")
    return scratch / "domain.yml"


def _imports(scratch: Path) -> dict[str, float]:
    """Time the way from a sheet's bytes to a stored persona."""
    log.info("Timing imports")
    times: dict[int, list[float]] = {1000: [], 10_000: []}
    with closing(PersonaStore(scratch / "imports.db")) as store:
        for attempt in range(IMPORTS):
            for count, taken in times.items():
                sheet = written_csv([("customer", "agent"), *(("Can you help me?", text) for text in _texts(count))])
                started = time.perf_counter()
                Editor("bench", store).add(f"p{attempt}-{count}", read_examples([Upload("sheet.csv", sheet)], Hints()))
                taken.append((time.perf_counter() - started) * 1000)
    small, large = map(median, times.values())
    return {"import_1000_ms": small, "import_10000_ms": large, "import_ratio": large / small}


def _review(folder: ModelFolder, scratch: Path, domain: Path) -> dict[str, float]:
    """Nothing is warmed, so the model is at work on the pages' suggestions all the while."""
    log.info("Timing the review")
    cookie = f"{SESSION_COOKIE}={session_for('bench', ServiceSettings())}"
    basic = f"Basic {base64.b64encode(b'bench:').decode()}"
    with served(folder, scratch, "--domain", str(domain.resolve())) as service:
        connection = service.connection()
        api = f"/v1/admin/personas/{PERSONA}/review"
        first = timed(connection, api, Authorization=basic)[1]
        rows = sum(first["counts"].values())
        starts = range(0, rows, max(ROWS_A_PAGE, rows // PAGES))
        pages = [timed(connection, f"/console/personas/{PERSONA}/review?start={at}", Cookie=cookie)[0] for at in starts]
        rejections = (f"{api}/rows/{row['key']}" for row in first["rows"][:PAGES])
        decisions = [timed(connection, path, {"action": "reject"}, Authorization=basic)[0] for path in rejections]
    return {
        "review_rows": rows,
        "review_page_ms": median(pages),
        "slowest_review_page_ms": max(pages),
        "review_decision_ms": median(decisions),
    }
