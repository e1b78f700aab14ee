"""A worker that is stopped just as it logs."""

import logging
import multiprocessing

import pytest

from pipeline.pools.worker import Dismissed, _PipeHandler


def test_logging_after_the_run_has_hung_up_prints_no_traceback(capfd):
    ours, theirs = multiprocessing.Pipe()
    ours.close()
    with theirs:
        _PipeHandler(theirs).handle(logging.makeLogRecord({"msg": "too late"}))
    assert capfd.readouterr().err == ""


def test_a_dismissal_in_the_middle_of_logging_still_ends_the_worker(capfd):
    class Interrupted:
        def send(self, record):
            raise Dismissed

    with pytest.raises(Dismissed):
        _PipeHandler(Interrupted()).handle(logging.makeLogRecord({"msg": "half sent"}))
    assert capfd.readouterr().err == ""
