import pytest

from pi_table.vision.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
