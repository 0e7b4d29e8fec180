from threading import Barrier, Event

import pytest

from intone.middleware.engines import work_queue
from intone.middleware.errors import FallbackError


def busy():
    queue, started, release = work_queue.WorkQueue(), Event(), Event()
    queue.submit("busy", lambda: (started.set(), release.wait()))
    started.wait()
    return queue, release


def test_equal_jobs_are_done_once_the_newest_first_and_the_oldest_is_dropped(monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_QUEUE", 2)
    (queue, release), done = busy(), []
    a, b, b_again, c = (queue.submit(key, lambda key=key: done.append(key)) for key in "abbc")
    release.set()
    assert (b.result(), c.result(), done, b_again) == (None, None, ["c", "b"], b)
    with pytest.raises(FallbackError, match="overloaded"):
        a.result()


def test_no_job_starts_after_closing():
    queue = work_queue.WorkQueue()
    queue.close()
    with pytest.raises(FallbackError, match="overloaded"):
        queue.submit("late", lambda: "done")


def test_a_job_that_never_ends_does_not_block_the_rest(monkeypatch):
    monkeypatch.setattr(work_queue, "PATIENCE", 0.1)
    queue, release = busy()
    assert queue.submit("next", lambda: "done").result(60) == "done"
    release.set()


def test_two_jobs_run_at_once_when_allowed_and_a_third_waits():
    queue, together, release = work_queue.WorkQueue(workers=2), Barrier(3), Event()
    for key in "ab":
        queue.submit(key, lambda: (together.wait(60), release.wait()))
    together.wait(60)
    third = queue.submit("c", release.is_set)
    with pytest.raises(TimeoutError):
        third.result(0.1)
    release.set()
    assert third.result(60)


def test_background_jobs_wait_for_live_ones_and_never_push_them_out(monkeypatch):
    monkeypatch.setattr(work_queue, "LONGEST_QUEUE", 2)
    (queue, release), done = busy(), []
    queue.submit("live", lambda: done.append("live"))
    waiting = [queue.submit(key, lambda key=key: done.append(key), background=True) for key in "abc"]
    release.set()
    waiting[1].result(60)
    assert done == ["live", "c", "b"]
