import pytest

from tests.live import servers


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """A real model server on loopback: a `servers.LiveServer`."""
    with servers.start(tmp_path_factory.mktemp("live")) as server:
        yield server
