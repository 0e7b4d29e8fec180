import asyncio
import gc
import platform
import subprocess
import sys

import pytest

from intone.middleware.service.request import RestyleRequest

FOUR_THREADS = """
import ctypes, sys, threading
from intone.middleware.service.allocator import share_one_heap
if sys.argv[1] == "shared":
    share_one_heap()
together = threading.Barrier(4)
threads = [threading.Thread(target=lambda: (bytearray(10_000), together.wait())) for _ in range(4)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators keep no heap for each thread")
def test_threads_share_one_heap(monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)

    def heaps(mode):
        report = subprocess.run([sys.executable, "-c", FOUR_THREADS, mode], capture_output=True, text=True, check=True)
        return report.stderr.count("Arena")

    assert heaps("shared") == 1 < heaps("default")


def test_a_request_leaves_no_object_behind(serve):
    service = serve().service

    async def blocks_after(numbers):
        for number in numbers:
            request = RestyleRequest(
                text=f"Your order {number} is ready.",
                template="Your order {order} is ready.",
                slots={"order": number},
                conversation_id=str(number) if number % 10 == 0 else None,
            )
            assert (await service.restyle(request)).status == "restyled"
        gc.collect()
        return sys.getallocatedblocks()

    before = asyncio.run(blocks_after(range(100)))
    assert asyncio.run(blocks_after(range(100, 1100))) - before < 1000
