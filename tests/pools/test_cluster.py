"""A real Dask scheduler and real workers, on loopback, each in a folder of its own."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pipeline import __version__
from pipeline.pools import cluster as cluster_pool
from tests.files import write_files
from tests.harness import (
    ROOT,
    alive,
    descendants,
    git,
    outcomes,
    rows,
    running,
    spawn,
    stored_rows,
    summary,
    tanks_solver,
    wait_until,
)

pytest.importorskip("distributed")


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self.processes = []
        self._start(
            "scheduler",
            "--port",
            "0",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            "address.json",
        )
        self.address = wait_until(self._address)

    def add_worker(self, **environment):
        flags = ["--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
        return self._start("worker", self.address, *flags, **environment)

    def _address(self):
        try:
            return json.loads((self._folder / "0/address.json").read_text())["address"]
        except (OSError, ValueError):
            return None

    def _start(self, *arguments, **environment):
        home = self._folder / str(len(self.processes))
        home.mkdir(parents=True)
        command = [
            sys.executable,
            "-P",
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        environment = os.environ | {"XDG_CACHE_HOME": str(home / "cache")} | environment
        with (home / "log").open("wb") as log:
            self.processes.append(
                subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
            )
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_a_suite_is_compared_on_a_worker_that_has_no_copy_of_the_library(hc, cluster):
    files = {
        "config.toml": 'python_path = "src"\n[suites.all]\nproblems = ["p*"]\nsolvers = ["*.py"]',
        "p/sol.py": "import one\nprint(one.ONE)",
        "src/one.py": "ONE = 1",
    }
    write_files(Path(), files | {"p/tests/1.in": "", "p/tests/1.ans": "1"})
    for words in ("init -q", "add .", "commit -qm first"):
        git(*words.split())
    Path("src/one.py").write_text("ONE = 1 // 0")
    cluster.add_worker()
    said = hc("compare --suite all --base HEAD --scheduler", cluster.address, code=1).out
    assert "1 case newly failing" in said
    assert "(src/one.py:1: ONE = 1 // 0)" in said


@pytest.mark.slow
def test_a_late_worker_joins_a_lost_one_is_made_up_for_and_the_verdicts_are_the_local_ones(
    hc, cluster
):
    write_files(
        Path(),
        {
            "a.py": tanks_solver("import rule\ntime.sleep(0.05)\nassert len(moves) % rule.EVERY"),
            "rule.py": "EVERY = 7",
        },
    )
    plan = "grade tanks a.py --cases 120"
    first = cluster.add_worker()
    process = spawn(plan, "--scheduler", cluster.address)
    wait_until(stored_rows)
    second = cluster.add_worker()
    wait_until(lambda: len(descendants(second)) > 1)
    orphans = descendants(first)
    assert stored_rows() < 120
    first.kill()
    process.communicate(timeout=120)
    hc(plan, "--out", "local", "--jobs", 6, code=1)
    assert process.returncode == 1
    assert outcomes() == outcomes("local")
    assert {row["host"] for row in rows()} == {socket.gethostname()}
    assert alive(orphans + descendants(second)) == []

    Path("sleep.py").write_text("import time; time.sleep(99)")
    process = spawn("grade tanks sleep.py --cases 1 --time-limit 50s --scheduler", cluster.address)
    wait_until(lambda: running(second, "sleep.py"))
    process.kill()
    process.communicate()
    wait_until(lambda: not alive(descendants(second)), timeout_s=20)

    hc("init module")
    hc("stress pancakes.py greedy.py --scheduler", cluster.address, code=1)
    assert "size 2" in hc("show").out
    assert any(name.startswith("Isolation on") for name in summary()["machine"])

    process = spawn("stress tanks reference --out stopped --scheduler", cluster.address)
    wait_until(lambda: stored_rows("stopped"))
    second.send_signal(signal.SIGSTOP)
    process.terminate()
    process.communicate(timeout=20)
    assert summary("stopped")["status"] == "interrupted"


@pytest.mark.slow
def test_a_host_without_the_sandbox_runs_nothing_of_a_class(hc, cluster):
    trace = Path("ran").absolute()
    write_files(Path("class"), dict.fromkeys(["a.py", "b.py"], f"open('{trace}', 'w')"))
    cluster.add_worker(PATH=str(Path(sys.executable).parent))
    result = hc("grade tanks class --cases 1 --scheduler", cluster.address, code=3)
    assert "cannot use the sandbox" in result.out + result.err
    assert not trace.exists()


def test_another_version_of_hardcase_is_refused(hc, cluster, tmp_path):
    shutil.copytree(ROOT / "pipeline", tmp_path / "other/pipeline")
    write_files(tmp_path / "other", {"pipeline/__init__.py": '__version__ = "0.0.1"'})
    cluster.add_worker(PYTHONPATH=str(tmp_path / "other"))
    said = hc("grade tanks reference --cases 2 --scheduler", cluster.address, code=2).err
    assert f"has hardcase 0.0.1, and this is {__version__}" in said


def test_a_scheduler_that_cannot_be_reached_is_named(hc, monkeypatch):
    monkeypatch.setattr(cluster_pool, "_CONNECT_S", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert (
            f"cannot reach a Dask scheduler at {address}"
            in hc("run --scheduler", address, code=2).err
        )


@pytest.mark.slow
def test_the_workers_of_a_cluster_share_their_answers(hc, cluster):
    """This reference gives another answer each time."""
    cluster.add_worker()
    cluster.add_worker()
    Path("format.txt").write_text("n\nwhere\n1 <= n <= 1000\n")
    Path("brute.py").write_text("import os; print(os.urandom(1)[0] % 2)")
    for name in "abc":
        Path(f"{name}.sh").write_text("echo 0")
    hc("grade . a.sh b.sh c.sh --cases 16 --scheduler", cluster.address, code=None)
    assert len(rows()) == 3 * 16
    assert len({(row["case"], row["verdict"]) for row in rows()}) == 16
