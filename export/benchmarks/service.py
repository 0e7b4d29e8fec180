"""The service under load: a warmed reply, a crowd of callers with new replies, and memory over a long run."""

import logging
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from intone.export.benchmarks.pipeline import REPLIES
from intone.export.benchmarks.served import Served, served, timed
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.slots import filled

log = logging.getLogger(__name__)

CALLERS, ROUNDS, WARM_PAIRS, LONG_RUN_CALLERS = 40, 5, 500, 4
NEW_REPLY_EVERY, CONVERSATION_EVERY = 2000, 10
TEMPLATE = "Your order {order} is ready. You can collect it from the front desk."
PATH = "/v1/restyle"


def benchmark(folder: ModelFolder, requests: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, served(folder, Path(scratch)) as service:
        figures = _warmed(service) | _long_run(service, requests) | _crowd(service)
    return {name: round(value, 2) for name, value in figures.items()}


def _from_template(number: int) -> dict[str, Any]:
    slots = {"order": number}
    return {"text": filled(TEMPLATE, slots), "response": "utter_ready", "template": TEMPLATE, "slots": slots}


def _warmed(service: Served) -> dict[str, float]:
    """Each request has its own slot value."""
    log.info("Timing a warmed reply")
    connection = service.connection()
    while timed(connection, PATH, _from_template(0))[1]["reason"] == "deadline passed":
        time.sleep(0.1)
    pairs = [[timed(connection, PATH, _from_template(n) | {"strength": s}) for s in (1, 0)] for n in range(WARM_PAIRS)]
    warmed, untouched = (median(ms for ms, _ in side) for side in zip(*pairs, strict=True))
    asked = (
        _from_template(0) | {"turns": [{"speaker": "customer", "text": f"Is order {n} ready?"}]} for n in range(20)
    )
    return {
        "warmed_ms": warmed,
        "strength_0_ms": untouched,
        "warmed_over_strength_0": warmed / untouched,
        "warmed_restyled": sum(answer["status"] == "restyled" for (_, answer), _ in pairs) / WARM_PAIRS,
        "warmed_with_new_turn_ms": median(timed(connection, PATH, ask)[0] for ask in asked),
    }


def _crowd(service: Served) -> dict[str, float]:
    log.info("Timing %d callers with new replies", CALLERS)

    def call(caller: int) -> list[float]:
        connection, text = service.connection(), REPLIES[caller % len(REPLIES)]
        asks = ({"text": text, "seed": 1 + caller * ROUNDS + each} for each in range(ROUNDS))
        return [timed(connection, PATH, ask)[0] for ask in asks]

    with ThreadPoolExecutor(CALLERS) as pool:
        slowest = max(map(max, pool.map(call, range(CALLERS))))
    return {"callers": CALLERS, "slowest_in_deadlines": slowest / 1000 / ServiceSettings().deadline}


def _long_run(service: Served, requests: int) -> dict[str, float]:
    """Mostly warmed replies, with new conversations and new replies among them."""
    log.info("Watching memory over %d requests", requests)

    def call(numbers: range) -> None:
        connection = service.connection()
        for number in numbers:
            ask = _from_template(number) | ({} if number % CONVERSATION_EVERY else {"conversation_id": str(number)})
            is_new = number % NEW_REPLY_EVERY == 0
            timed(connection, PATH, {"text": REPLIES[0], "seed": -number} if is_new else ask)

    megabytes, started = [], time.perf_counter()
    with ThreadPoolExecutor(LONG_RUN_CALLERS) as pool:
        for tenth in range(10):
            numbers = range(tenth * requests // 10, (tenth + 1) * requests // 10)
            list(pool.map(call, (numbers[caller::LONG_RUN_CALLERS] for caller in range(LONG_RUN_CALLERS))))
            megabytes.append(service.process.memory_info().rss / 1e6)
    return {
        "requests": requests,
        "requests_a_second": requests / (time.perf_counter() - started),
        "memory_after_a_tenth_mb": megabytes[0],
        "memory_at_the_end_mb": megabytes[-1],
    }
