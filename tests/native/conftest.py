import pytest

from tests.native import build


@pytest.fixture(scope="session")
def built():
    build.everything()


@pytest.fixture(scope="session")
def core(built):
    return build.load()
