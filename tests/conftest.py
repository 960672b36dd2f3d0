import pytest

from factcheck import FactChecker


@pytest.fixture(scope="session")
def checker():
    return FactChecker.load()
