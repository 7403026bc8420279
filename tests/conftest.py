import sqlite3  # noqa: F401  # first, as conda's build needs a newer C++ library than the one that NumPy loads
from contextlib import ExitStack

import pytest

import clio_summarizer as clio
from tests.stub_server import StubServer


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The default home for this test. Whatever runtime is left on it is stopped afterwards."""
    path = tmp_path / "home"
    monkeypatch.setenv("CLIO_SUMMARIZER_HOME", str(path))
    monkeypatch.delenv("CLIO_STORAGE_ROOT", raising=False)
    yield path
    clio.stop(path)


@pytest.fixture
def start(home):
    """`start(compose)` starts the home's runtime, and returns a client with `.runtime` set."""
    with ExitStack() as stack:

        def start(compose):
            runtime = stack.enter_context(clio.start(compose))
            client = stack.enter_context(clio.connect())
            client.runtime = runtime
            return client

        yield start


@pytest.fixture
def model():
    """A scripted model server."""
    with StubServer() as server:
        yield server
