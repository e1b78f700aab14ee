import pytest

from pipeline.problems.builtin import NAMES


@pytest.fixture(params=NAMES, scope="module")
def name(request):
    return request.param
