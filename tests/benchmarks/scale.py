"""How many cases a second the main process can take, if 200 workers have their records ready.

This module is also that main process: `python -m tests.benchmarks.scale ARGUMENTS` is hardcase
with workers that run nothing. Each reports what 10 ms cases would come to in one slice of time.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from pipeline.judging.batch import Batch
from pipeline.judging.tasks import Outcome
from pipeline.model.records import Record
from pipeline.runs import driver
from tests.benchmarks.timing import PROGRAMS

CORES = 200
CASE_S = 0.01
_CASES = 200_000
_DASK_WORKERS = 4
_ROOT = Path(__file__).resolve().parents[2]


def measure():
    """cases for each second of CPU time; the baseline is what 200 cores make of 10 ms cases"""
    _show("main process, local workers", _main_cpu_s("--jobs", CORES)["main"])
    with _cluster() as (address, scheduler):
        used = _main_cpu_s("--scheduler", address, watched=scheduler)
    _show("main process, Dask", used["main"])
    _show("Dask's scheduler", used["watched"])


def _show(who, cpu_s):
    rate, needed = _CASES / cpu_s, CORES / CASE_S
    print(f"{who:30}{rate:>9,.0f} against {needed:,.0f}: {rate / needed:.2f}", flush=True)


def _main_cpu_s(*flags, watched=None):
    words = f"stress tanks --cases {_CASES} --size 5..10 --out out".split()
    command = [sys.executable, "-m", __name__, *words, PROGRAMS / "solver.cpp", *map(str, flags)]
    environment = os.environ | {"PYTHONPATH": str(_ROOT), "WATCHED": str(watched or os.getpid())}
    printed = subprocess.check_output(command, env=environment, text=True)
    assert f"{_CASES:,} AC" in printed, printed
    return json.loads(Path("cpu.json").read_text())


@contextmanager
def _cluster():
    """A real scheduler and real workers on loopback, with a thread for each core."""
    dask, quiet = Path(sys.executable).with_name("dask"), {"stderr": subprocess.DEVNULL}
    common = ["--scheduler-file", "scheduler.json", "--host", "127.0.0.1", "--no-dashboard"]
    common += ["--dashboard-address", "127.0.0.1:0"]
    worker = [dask, "worker", *common, "--no-nanny", "--nthreads", str(CORES // _DASK_WORKERS)]
    worker += ["--preload", __name__]
    environment = os.environ | {"PYTHONPATH": str(_ROOT)}
    started = [subprocess.Popen([dask, "scheduler", *common, "--port", "0"], **quiet)]
    try:
        started += [
            subprocess.Popen(worker, env=environment, **quiet) for _ in range(_DASK_WORKERS)
        ]
        from distributed import Client

        with Client(scheduler_file="scheduler.json") as client:
            client.wait_for_workers(_DASK_WORKERS, timeout=120)
            address = client.scheduler.address
        yield address, started[0].pid
    finally:
        for process in started:
            process.kill()
            process.wait()


def ready_outcome(task):
    if not isinstance(task, Batch):
        return Outcome()
    count = int(task.slice_s / CASE_S)
    facts = "AC", "", "", "", 20, 20, 20, None, CASE_S, CASE_S, 3.5, False, "", "host"
    records = [Record(task.solver.id, *case, *facts) for case in task.cases[:count]]
    return Outcome(records, rest=task.cases[count:], seconds=len(records) * CASE_S)


def dask_setup(_):
    """Dask calls this in each worker, whose threads then answer in place of their processes."""
    from pipeline.pools import remote

    class Ready:
        def __init__(self, setup):
            self.connection = self.process = self

        def send(self, task):
            self._outcome = ready_outcome(task)

        def poll(self, timeout_s=None):
            return True if timeout_s else None  # A message waits, and the process lives.

        def recv(self):
            return self._outcome

        def close(self):
            pass

    remote._Child = Ready


def _run_as_main_process():
    from pipeline.cli import main
    from pipeline.pools import worker

    drain, watched = driver.Driver.drain, psutil.Process(int(os.environ["WATCHED"]))

    def clocks():
        return {"main": time.process_time(), "watched": sum(watched.cpu_times()[:2])}

    def timed_drain(self, schedule, handle, progress=None, *more, **named):
        if not progress or progress.label != "running":
            drain(self, schedule, handle, progress, *more, **named)
            return
        while self.chores:  # Imports for the report, which are no cost of a case.
            self.chores.pop()()
        before = clocks()
        drain(self, schedule, handle, progress)
        used = {name: seconds - before[name] for name, seconds in clocks().items()}
        Path("cpu.json").write_text(json.dumps(used))

    driver.Driver.drain = timed_drain
    worker._perform = lambda task, *_: ready_outcome(task)
    main()


if __name__ == "__main__":
    _run_as_main_process()
