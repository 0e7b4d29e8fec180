"""What is put off when a model opens: hashing its files, and the reader."""

import os
import time

import pytest

from intone.middleware.errors import FallbackError
from intone.middleware.inference import integrity
from intone.middleware.inference.integrity import STAMPS, changed_files, digest_of, stamp
from intone.middleware.inference.lazy_graphs import LazyReaderGraph
from intone.persona_store.errors import IntoneError


@pytest.fixture
def hashes(tmp_path):
    (tmp_path / "weights").write_bytes(b"sound")
    found = {"weights": digest_of(tmp_path / "weights")}
    stamp(tmp_path, found)
    return found


def test_a_stamped_file_is_hashed_only_in_a_thorough_check(tmp_path, hashes, monkeypatch):
    monkeypatch.setattr(integrity, "digest_of", lambda _: "rotten")
    assert changed_files(tmp_path, hashes, thorough=False) == []
    assert changed_files(tmp_path, hashes, thorough=True) == ["weights"]


def test_a_change_that_keeps_the_size_and_the_time_is_found(tmp_path, hashes):
    before = (tmp_path / "weights").stat()
    time.sleep(0.02)  # a tick of the file system's clock
    (tmp_path / "weights").write_bytes(b"wrong")
    os.utime(tmp_path / "weights", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert changed_files(tmp_path, hashes, thorough=False) == ["weights"]


def test_a_stamp_vouches_only_for_its_own_hash_and_a_damaged_one_for_nothing(tmp_path, hashes):
    assert changed_files(tmp_path, {"weights": "another"}, thorough=False) == ["weights"]
    (tmp_path / STAMPS).write_bytes(b"\xff\x00")
    assert changed_files(tmp_path, hashes, thorough=False) == []


def test_a_failed_download_is_named_and_tried_again(tmp_path):
    said = set()

    def open_graph():
        if not any("no route" in message for message in said):
            raise IntoneError("no route")
        (tmp_path / "reader.onnx").touch()
        return lambda tokens: [tokens]

    reader = LazyReaderGraph(open_graph, tmp_path / "reader.onnx", waits=False)
    due = time.monotonic() + 60
    while not (tmp_path / "reader.onnx").exists():
        assert time.monotonic() < due
        try:
            reader(7)
        except FallbackError as error:
            said.add(str(error))
        time.sleep(0.01)
    assert reader(7) == [7]
    assert all("being downloaded" in message for message in said)
