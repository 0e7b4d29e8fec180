"""The service under load: a warmed reply, large bodies, a crowd of callers, and memory over a long run."""

import json
import logging
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from intone.export.benchmarks.pipeline import REPLIES
from intone.export.benchmarks.served import Served, served, timed
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.slots import filled

log = logging.getLogger(__name__)

CALLERS = 40
ROUNDS = 5
WARM_PAIRS = 500
LONG_RUN_CALLERS = 4
NEW_REPLY_EVERY = 2000
CONVERSATION_EVERY = 10
TEMPLATE = "Your order {order} is ready. You can collect it from the front desk."
PATH = "/v1/restyle"


def benchmark(folder: ModelFolder, requests: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, served(folder, Path(scratch)) as service:
        figures = _warmed(service) | _long_run(service, requests) | _large_bodies(service) | _crowd(service)
    return {name: round(value, 2) for name, value in figures.items()}


def _from_template(number: int) -> dict[str, Any]:
    slots = {"order": number}
    return {"text": filled(TEMPLATE, slots), "response": "utter_ready", "template": TEMPLATE, "slots": slots}


def _warmed(service: Served) -> dict[str, float]:
    """Time a stored wording against a reply that is left alone. Each request has its own slot value."""
    log.info("Timing a warmed reply")
    connection = service.connection()
    while timed(connection, PATH, _from_template(0))[1]["reason"] == "deadline passed":
        time.sleep(0.1)
    warmed = []
    untouched = []
    for number in range(WARM_PAIRS):
        warmed.append(timed(connection, PATH, _from_template(number) | {"strength": 1}))
        untouched.append(timed(connection, PATH, _from_template(number) | {"strength": 0}))
    turns = ([{"speaker": "customer", "text": f"Is order {number} ready?"}] for number in range(20))
    with_new_turn = [timed(connection, PATH, _from_template(0) | {"turns": each}) for each in turns]
    return {
        "warmed_ms": _median_ms(warmed),
        "strength_0_ms": _median_ms(untouched),
        "warmed_over_strength_0": _median_ms(warmed) / _median_ms(untouched),
        "warmed_restyled": sum(answer["status"] == "restyled" for _, answer in warmed) / WARM_PAIRS,
        "warmed_with_new_turn_ms": _median_ms(with_new_turn),
    }


def _median_ms(calls: list[tuple[float, Any]]) -> float:
    return median(ms for ms, _ in calls)


def _large_bodies(service: Served) -> dict[str, float]:
    """Time a large request, and the slowest warmed reply that another caller gets meanwhile."""
    log.info("Timing replies beside large bodies")
    ranking = [{"name": f"intent_{number}", "confidence": number / 11} for number in range(10)]
    event = {"event": "user", "text": "Where is my order?", "parse_data": {"intent_ranking": ranking}}
    requests = {
        "14_mb_tracker": ("/nlg", {"response": "utter_ready", "tracker": {"events": [event] * 22_000}}),
        "300_000_bad_turns": (PATH, {"text": "Hello.", "turns": [{"speaker": 1}] * 300_000}),
    }
    figures = {}
    for name, (path, body) in requests.items():
        sent = json.dumps(body).encode()
        with ThreadPoolExecutor(1) as pool, closing(service.connection()) as connection:
            large = pool.submit(timed, service.connection(), path, sent)
            beside = [timed(connection, PATH, _from_template(0))[0]]
            while not large.done():
                beside.append(timed(connection, PATH, _from_template(0))[0])
        figures[f"{name}_ms"] = large.result()[0]
        figures[f"slowest_beside_{name}_ms"] = max(beside)
    return figures


def _crowd(service: Served) -> dict[str, float]:
    log.info("Timing %d callers with new replies", CALLERS)

    def call(caller: int) -> list[float]:
        text = REPLIES[caller % len(REPLIES)]
        seeds = range(1 + caller * ROUNDS, 1 + (caller + 1) * ROUNDS)
        with closing(service.connection()) as connection:
            return [timed(connection, PATH, {"text": text, "seed": seed})[0] for seed in seeds]

    with ThreadPoolExecutor(CALLERS) as pool:
        slowest = max(map(max, pool.map(call, range(CALLERS))))
    return {"callers": CALLERS, "slowest_in_deadlines": slowest / 1000 / ServiceSettings().deadline}


def _long_run(service: Served, requests: int) -> dict[str, float]:
    """Send mostly warmed replies, with new conversations and new replies among them."""
    log.info("Watching memory over %d requests", requests)

    def call(numbers: range) -> None:
        with closing(service.connection()) as connection:
            for number in numbers:
                timed(connection, PATH, _long_run_request(number))

    megabytes = []
    started = time.perf_counter()
    with ThreadPoolExecutor(LONG_RUN_CALLERS) as pool:
        for tenth in range(10):
            numbers = range(tenth * requests // 10, (tenth + 1) * requests // 10)
            list(pool.map(call, (numbers[caller::LONG_RUN_CALLERS] for caller in range(LONG_RUN_CALLERS))))
            megabytes.append(service.process.memory_info().rss / 1e6)
            log.info("%.0f MB after %d requests", megabytes[-1], numbers.stop)
    return {
        "requests": requests,
        "requests_a_second": requests / (time.perf_counter() - started),
        "memory_after_a_tenth_mb": megabytes[0],
        "memory_after_half_mb": megabytes[4],
        "memory_at_the_end_mb": megabytes[-1],
    }


def _long_run_request(number: int) -> dict[str, Any]:
    if number % NEW_REPLY_EVERY == 0:
        return {"text": REPLIES[0], "seed": -number}
    if number % CONVERSATION_EVERY == 0:
        return _from_template(number) | {"conversation_id": str(number)}
    return _from_template(number)
