import pytest

from pipeline.problems.kit import Options
from pipeline.problems.package import load_package
from tests.problems.folder.conftest import machine
from tests.problems.folder.files import LANGUAGES, write
from tests.problems.package.files import SMALLEST

__all__ = ["machine"]


@pytest.fixture
def package(tmp_path):
    """Loads the smallest package with these files added, or taken out where they are None."""

    def load(files=(), own=(), **options):
        kept = {name: text for name, text in (SMALLEST | dict(files)).items() if text is not None}
        root = write(tmp_path / "double", kept)
        return load_package(root, Options(**options), LANGUAGES, own)

    return load
