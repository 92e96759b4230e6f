import pytest

from tests.games.onepiece.watching.mats import Mats


@pytest.fixture
def m():
    return Mats()
