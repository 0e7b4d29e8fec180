from threading import Barrier, Event

import pytest

from intone.middleware import workshop
from intone.middleware.result import FallbackError


def busy():
    shop, started, release = workshop.Workshop(), Event(), Event()
    shop.submit("busy", lambda: (started.set(), release.wait()))
    started.wait()
    return shop, release


def test_equal_jobs_are_done_once_the_newest_first_and_the_oldest_is_dropped(monkeypatch):
    monkeypatch.setattr(workshop, "LONGEST_QUEUE", 2)
    (shop, release), done = busy(), []
    a, b, b_again, c = (shop.submit(key, lambda key=key: done.append(key)) for key in "abbc")
    release.set()
    assert (b.result(), c.result(), done, b_again) == (None, None, ["c", "b"], b)
    with pytest.raises(FallbackError, match="overloaded"):
        a.result()


def test_no_job_starts_after_closing():
    shop = workshop.Workshop()
    shop.close()
    with pytest.raises(FallbackError, match="overloaded"):
        shop.submit("late", lambda: "done")


def test_a_job_that_never_ends_does_not_block_the_rest(monkeypatch):
    monkeypatch.setattr(workshop, "PATIENCE", 0.1)
    shop, release = busy()
    assert shop.submit("next", lambda: "done").result(60) == "done"
    release.set()


def test_two_jobs_run_at_once_when_allowed_and_a_third_waits():
    shop, together, release = workshop.Workshop(at_once=2), Barrier(3), Event()
    for key in "ab":
        shop.submit(key, lambda: (together.wait(60), release.wait()))
    together.wait(60)
    third = shop.submit("c", release.is_set)
    with pytest.raises(TimeoutError):
        third.result(0.1)
    release.set()
    assert third.result(60)
