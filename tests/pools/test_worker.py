"""A worker's log records, also when it is stopped just as it logs."""

import logging
import multiprocessing
from contextlib import closing

import pytest

from pipeline.pools.worker import Dismissed, _LogRelay, _Outbox


def test_a_record_reaches_the_run_though_its_arguments_cannot_be_pickled():
    ours, theirs = multiprocessing.Pipe()
    with ours, theirs, closing(_LogRelay(_Outbox(theirs))) as relay:
        relay.handle(logging.makeLogRecord({"msg": "in %s", "args": (logging,)}))
        assert ours.poll(60)
        assert ours.recv().getMessage().startswith("in <module 'logging'")


def test_logging_after_the_run_has_hung_up_prints_no_traceback(capfd):
    ours, theirs = multiprocessing.Pipe()
    ours.close()
    with theirs, closing(_LogRelay(_Outbox(theirs))) as relay:
        relay.handle(logging.makeLogRecord({"msg": "too late"}))
    assert capfd.readouterr().err == ""


def test_a_dismissal_in_the_middle_of_logging_still_ends_the_worker(capfd):
    class Interrupted:
        def __str__(self):
            raise Dismissed

    with closing(_LogRelay(_Outbox(None))) as relay, pytest.raises(Dismissed):
        relay.handle(logging.makeLogRecord({"msg": "%s", "args": (Interrupted(),)}))
    assert capfd.readouterr().err == ""
