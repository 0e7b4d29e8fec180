"""Times a stream's sentences through a real service, beside the same sentences sent as replies of their own."""

import json
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from intone.export.benchmarks.pipeline import REPLIES, TIMES_AS_LONG
from intone.export.benchmarks.served import Served, served, timed
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.streaming.splitter import Splitter
from intone.persona_store.errors import IntoneError

WORDS_A_SECOND = 30  # about as fast as a hosted LLM writes
SHORT_ANSWER = 2  # sentences
DEADLINE = 30  # seconds, so that a slow sentence is timed and not dropped


class _Delay(NamedTuple):
    whole: float  # milliseconds from the sending of a sentence's last word to the arrival of its result
    own: float  # the same, less the wait for the sentences before it


def benchmark(folder: ModelFolder) -> dict[str, float]:
    splitter = Splitter()
    sentences = [piece.text for piece in splitter.feed(" ".join(REPLIES) + " ") + splitter.flush()]
    sentences = sentences[: SHORT_ANSWER * TIMES_AS_LONG]
    with (
        tempfile.TemporaryDirectory() as scratch,
        served(folder, Path(scratch), "--deadline", str(DEADLINE)) as service,
    ):
        # The first pass warms what depends only on the text. Each has its own seed, so no wording is remembered.
        _alone(service, sentences, seed=1)
        alone = _alone(service, sentences, seed=2)
        starts = range(0, len(sentences), SHORT_ANSWER)
        short = [_delays(service, sentences[start : start + SHORT_ANSWER], seed=3) for start in starts]
        long = _delays(service, sentences, seed=4)
    first_delay = median(delays[0].whole for delays in short)
    reply_time = median(alone[start] for start in starts)
    short_delay = _median([delay for delays in short for delay in delays])
    long_delay = _median(long)
    return {
        "first_sentence_cost": round(first_delay / reply_time, 2),
        "tenfold_answer_delay_growth": round(long_delay.whole / short_delay.whole, 2),
        "tenfold_answer_work_growth": round(long_delay.own / short_delay.own, 2),
        "reply_p50_ms": round(reply_time, 1),
        "first_sentence_p50_ms": round(first_delay, 1),
        "short_answer_delay_p50_ms": round(short_delay.whole, 1),
        "long_answer_delay_p50_ms": round(long_delay.whole, 1),
        "long_answer_last_delay_ms": round(long[-1].whole, 1),
        "writing_a_sentence_ms": round(mean(len(each.split()) for each in sentences) * 1000 / WORDS_A_SECOND, 1),
    }


def _median(delays: Sequence[_Delay]) -> _Delay:
    return _Delay(median(delay.whole for delay in delays), median(delay.own for delay in delays))


def _alone(service: Served, sentences: Sequence[str], seed: int) -> list[float]:
    with closing(service.connection()) as connection:
        return [timed(connection, "/v1/restyle", {"text": each.strip(), "seed": seed})[0] for each in sentences]


def _delays(service: Served, sentences: Sequence[str], seed: int) -> list[_Delay]:
    """Write one answer word by word, and return each sentence's delay."""
    with closing(service.connection()) as connection, ThreadPoolExecutor(1) as reader:
        connection.putrequest("POST", "/v1/restyle/stream")
        connection.putheader("Transfer-Encoding", "chunked")
        connection.endheaders()
        _send(connection, {"seed": seed})
        arrivals = reader.submit(_arrivals, connection.getresponse())
        sent = []
        for sentence in sentences:
            for word in sentence.split():
                time.sleep(1 / WORDS_A_SECOND)
                _send(connection, {"text": f"{word} "})
            sent.append(time.perf_counter())
        connection.send(b"0\r\n\r\n")
        arrived = arrivals.result()
    return [
        _Delay((end - start) * 1000, (end - max(start, previous)) * 1000)
        for start, end, previous in zip(sent, arrived, [0, *arrived[:-1]], strict=True)
    ]


def _send(connection: HTTPConnection, message: object) -> None:
    line = json.dumps(message).encode() + b"\n"
    connection.send(b"%x\r\n%s\r\n" % (len(line), line))


def _arrivals(response: HTTPResponse) -> list[float]:
    arrivals = []
    for line in response:
        arrivals.append(time.perf_counter())
        result = json.loads(line)
        if result["engine"] is None:
            raise IntoneError(f"No engine worked on a sentence, so its time would mislead: {result['reason']}.")
    return arrivals
