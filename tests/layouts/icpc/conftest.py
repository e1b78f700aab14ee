import pytest

from pipeline.layouts.icpc import load as load_package
from pipeline.settings.request import ProblemOptions
from tests.layouts.icpc.files import SMALLEST
from tests.problems.files import LANGUAGES, write


@pytest.fixture
def package(tmp_path):
    """Loads the smallest package with these files added, or taken out where they are None."""

    def load(files=(), **options):
        kept = {name: text for name, text in (SMALLEST | dict(files)).items() if text is not None}
        root = write(tmp_path / "double", kept)
        return load_package(root, ProblemOptions(**options), LANGUAGES)

    return load
