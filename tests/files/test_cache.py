"""What the cache keeps, and what it evicts."""

import multiprocessing
import os
import time

import pytest

from pipeline.files import cache
from pipeline.files.cache import entry_in, make_once, use

FORK = multiprocessing.get_context("fork")


def left_by_earlier_run(root, kind, days_ago, size=0):
    entry = entry_in(root, kind, days_ago=days_ago)
    entry.mkdir(parents=True)
    with (entry / "file").open("wb") as file:
        file.truncate(size)
    then = time.time() - days_ago * 24 * 3600
    os.utime(entry, (then, then))
    return entry


def test_a_value_is_kept_for_the_same_facts(tmp_path):
    one, other = (cache.entry_in(tmp_path, "drafts", validator=each) for each in (b"1", b"2"))
    cache.keep(one, b"old")
    cache.keep(one, b"")
    assert (cache.recall(one), cache.recall(other)) == (b"", None)


def test_a_value_that_cannot_be_kept_is_no_error(tmp_path):
    (tmp_path / "drafts").touch()
    cache.keep(entry := cache.entry_in(tmp_path, "drafts"), b"made")
    assert cache.recall(entry) is None


def test_a_file_that_was_left_half_made_is_made_again(tmp_path):
    def interrupted(file):
        file.write_text("half")
        raise KeyboardInterrupt

    path = entry_in(tmp_path, "tests") / "1.in"
    with pytest.raises(KeyboardInterrupt):
        make_once(path, interrupted)
    assert make_once(path, lambda file: file.write_text("whole")).read_text() == "whole"


def test_entries_of_any_kind_are_evicted_after_a_month(tmp_path):
    entries = [left_by_earlier_run(tmp_path, k, days) for k in "ab" for days in (29, 31)]
    use(entry_in(tmp_path, "new"))
    assert [entry.exists() for entry in entries] == [True, False, True, False]


def test_a_full_cache_loses_the_entries_that_were_used_longest_ago(tmp_path):
    size = (cache.MAX_CACHE_GIB << 30) * 2 // 5
    entries = [left_by_earlier_run(tmp_path, "packages", days, size) for days in (1, 3, 2)]
    use(entry_in(tmp_path, "new"))
    assert [entry.exists() for entry in entries] == [True, False, True]


def test_an_entry_is_kept_for_as_long_as_its_user_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_GIB", 0)
    entry, begun, finish = entry_in(tmp_path, "packages"), FORK.Event(), FORK.Event()

    def long_run():
        make_once(entry / "file", lambda file: file.write_text("in use"))
        time.sleep(0.02)  # File times are coarse.
        begun.set()
        finish.wait(60)

    def survives_an_eviction():
        (tmp_path / ".evicted").unlink()
        other = FORK.Process(target=use, args=[entry_in(tmp_path, "other")])
        other.start()
        other.join()
        return entry.exists()

    user = FORK.Process(target=long_run, daemon=True)
    user.start()
    assert begun.wait(60)
    assert [survives_an_eviction(), survives_an_eviction()] == [True, True]
    finish.set()
    user.join()
    assert not survives_an_eviction()
