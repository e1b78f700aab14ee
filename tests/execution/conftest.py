import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine


@pytest.fixture(scope="session")
def sandbox():
    isolation = choose_isolation("auto")
    if not isolation.confined:
        pytest.skip(isolation.description)
    return isolation


@pytest.fixture(scope="session", params=["confined", "unconfined"])
def isolation(request):
    if request.param == "confined":
        return request.getfixturevalue("sandbox")
    return choose_isolation("off")


@pytest.fixture(scope="module")
def machine():
    """Confined where that works, and shared, for tests to which isolation is beside the point."""
    with Machine(choose_isolation("auto")) as machine:
        yield machine


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where unconfined launchers make their folders."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder
