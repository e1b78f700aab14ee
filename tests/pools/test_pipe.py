import multiprocessing
import os
import pickle
import threading
import tracemalloc

import pytest

from pipeline.pools.pipe import Pipe


@pytest.fixture
def ends():
    ours, theirs = multiprocessing.Pipe()
    with ours, theirs:
        yield Pipe(ours), Pipe(theirs)


def test_the_next_message_stays_where_polling_sees_it(ends):
    messages = [None, "first", {"a": b"x" * 70_000, "b": 1}, list(range(5000))]
    for message in messages:
        ends[0].send(message)
    for message in messages:
        assert ends[1].poll(0)
        assert ends[1].recv() == message
    assert not ends[1].poll(0)


def test_a_large_file_is_copied_only_into_its_place(ends):
    files = {"hash": os.urandom(4 << 20)}
    sender = threading.Thread(target=ends[0].send, args=[files])
    tracemalloc.start()
    sender.start()
    received = ends[1].recv()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    sender.join()
    assert received == files
    assert peak < 5 << 20


@pytest.mark.parametrize("sent", [0, 1, 20, 69_000])
def test_a_message_that_is_cut_short_reads_as_a_closed_pipe(ends, sent):
    os.write(ends[0].fileno(), pickle.dumps([b"x" * 70_000])[:sent])
    ends[0].close()
    with pytest.raises(EOFError):
        ends[1].recv()
