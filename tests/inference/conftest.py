import pytest

from tests.stub_server import StubServer


@pytest.fixture
def server():
    with StubServer() as stub:
        yield stub
