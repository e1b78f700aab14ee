"""Settings that every test shares."""

import gc
import os
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import HealthCheck, configuration, settings

MANY_TESTS = 100
HEAVY = ("pipeline.pools.cluster", "pipeline.pools.remote")
SCRATCH = Path(tempfile.gettempdir(), f"hardcase-tests-{os.getuid()}")
os.environ["XDG_CACHE_HOME"] = str(SCRATCH / "cache")
configuration.set_hypothesis_home_dir(SCRATCH / "hypothesis")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.harness")


def pytest_collection_finish(session):
    """Every run forks its workers from this process, and each would import the same again."""
    if len(session.items) > MANY_TESTS:
        for package in map(import_module, ("pipeline", "generators", "reports")):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                if not module.name.startswith(HEAVY):
                    import_module(module.name)
        import_module("scipy.sparse.csgraph")
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A missing compiler or browser is a skip on a user's machine, and a failure in CI."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"nothing may skip in CI: {report.longrepr}"
    return report


@pytest.fixture
def hc(tmp_path, monkeypatch, capfd, request):
    """The `hardcase` command, in an empty folder. A test that is about PyPy has it in its name."""
    from tests import savings
    from tests.harness import Hardcase

    savings.remember_the_sandboxs_probe(monkeypatch)
    if request.path.parent.name != "released" and request.path.name != "test_database.py":
        savings.copy_new_stores(monkeypatch)
    if "pypy" not in request.node.name:
        savings.keep_packages_on_cpython(monkeypatch)
    monkeypatch.chdir(tmp_path)
    return Hardcase(capfd)
