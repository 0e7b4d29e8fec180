"""What `intone lock --check` costs, beside only reading the domain."""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from intone.middleware.locked.file import Entry, Origin, entry_of, read_lock, write_lock
from intone.middleware.rasa.domain import read_responses
from intone.middleware.rasa.locking import Locker
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.types import UPSET, Mood
from intone.persona_store.store import PersonaStore

RUNS = 3
PERSONA = "concierge"
_OPENERS = {False: ("Great!", "Sure thing.", "Right you are."), True: ("I see.", "Understood.", "Very well.")}


def benchmark(domain: Path) -> dict[str, float]:
    """Check a file that is up to date. Each text has six made-up wordings, so no model is needed."""
    with tempfile.TemporaryDirectory() as scratch, closing(PersonaStore(Path(scratch, "store.db"))) as store:
        path = Path(scratch, "intone.lock")
        first = Locker(read_responses([domain]), [PERSONA], ServiceSettings(), store, None)
        write_lock(first.lock_of({key: _made_up_entry(key[2]) for key in first.keys}, broken=[]), path)

        def check() -> object:
            lock = read_lock(path)
            locker = Locker(read_responses([domain]), [PERSONA], ServiceSettings(), store, lock)
            return [*locker.differences(), *locker.broken_rules(lock.entries())]

        reading = _median_ms(lambda: read_responses([domain]))
        checking = _median_ms(check)
    return {
        "locked_texts": len(first.keys),
        "read_domain_ms": round(reading, 2),
        "lock_check_ms": round(checking, 2),
        "lock_check_ratio": round(checking / reading, 2),
    }


def _made_up_entry(source: str) -> Entry:
    return entry_of(
        {mood: {f"{opener} {source}": Origin.LOCAL.value for opener in _OPENERS[mood in UPSET]} for mood in Mood}
    )


def _median_ms(work: Callable[[], object]) -> float:
    """In processor time, so that other work on the machine counts for little."""
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        work()
        times.append((time.process_time() - started) * 1000)
    return median(times)
