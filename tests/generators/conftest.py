import pytest

from tests.generators.validity import SPACES


@pytest.fixture(params=SPACES, scope="module")
def name(request):
    return request.param
